//! The part of the start message that says where to point a browser.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// Returns the address at which this computer reaches a server that listens on `bound`.
pub fn local_address(bound: SocketAddr) -> SocketAddr {
    let ip = match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        ip => ip,
    };
    SocketAddr::new(ip, bound.port())
}

/// Returns the addresses at which other devices reach the server, if it listens on every interface.
pub fn lan_addresses(bound: SocketAddr, interfaces: &[IpAddr]) -> Vec<SocketAddr> {
    let reachable =
        interfaces.iter().filter(|_| bound.ip().is_unspecified()).filter(|ip| match ip {
            IpAddr::V4(ip) => !ip.is_loopback() && !ip.is_link_local(),
            IpAddr::V6(ip) => bound.is_ipv6() && !ip.is_loopback() && !ip.is_unicast_link_local(),
        });
    reachable.map(|ip| SocketAddr::new(*ip, bound.port())).collect()
}

/// Returns the lines to print at the start.
pub fn describe(bound: SocketAddr, interfaces: &[IpAddr]) -> Vec<String> {
    let mut lines = vec![format!("Harp is ready at http://{}", local_address(bound))];
    lines.extend(
        lan_addresses(bound, interfaces)
            .iter()
            .map(|it| format!("On a phone on the same network, open http://{it}")),
    );
    if bound.ip().is_loopback() {
        lines.push(format!("To play on a phone, start it with --listen 0.0.0.0:{}", bound.port()));
    } else if bound.ip().is_unspecified() && lines.len() == 1 {
        lines.push("This computer has no network address that a phone could reach".to_owned());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(bound: &str, interfaces: &[&str]) -> Vec<String> {
        describe(
            bound.parse().unwrap(),
            &interfaces.iter().map(|ip| ip.parse().unwrap()).collect::<Vec<_>>(),
        )
    }

    #[test]
    fn listening_everywhere_prints_the_addresses_that_a_phone_can_use() {
        assert_eq!(
            message("0.0.0.0:3000", &["127.0.0.1", "192.0.2.7", "fe80::1", "2001:db8::7"]),
            [
                "Harp is ready at http://127.0.0.1:3000",
                "On a phone on the same network, open http://192.0.2.7:3000"
            ]
        );
        assert!(
            message("[::]:80", &["fe80::1", "2001:db8::7"])[1].ends_with("http://[2001:db8::7]:80")
        );
        assert!(message("0.0.0.0:80", &["127.0.0.1"])[1].contains("no network address"));
    }

    #[test]
    fn listening_on_loopback_gives_the_flag() {
        assert!(message("127.0.0.1:8080", &["192.0.2.7"])[1].ends_with("--listen 0.0.0.0:8080"));
    }
}
