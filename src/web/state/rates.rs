//! How often one address may write, become a player, or guess a code.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, Request, State};
use axum::http::HeaderMap;
use axum::middleware::Next;
use axum::response::Response;
use ipnet::IpNet;

use crate::web::App;
use crate::web::error::{Denial, Result};

pub const NEW_PLAYERS_AN_HOUR: u32 = 300;
pub const WRONG_CODES_A_MINUTE: u32 = 10;
const BURST_SECONDS: u32 = 3;
/// When a rate knows more addresses than this, it forgets those that owe nothing.
const FEW_ADDRESSES: usize = 1024;

/// Who is asking, as far as rates go.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl Address {
    /// Each trusted proxy is believed about the hop before it, and nobody else is.
    fn of(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> Self {
        let lines = headers.get_all("x-forwarded-for").into_iter().rev();
        let mut hops =
            lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b',')).map(|hop| {
                let hop = str::from_utf8(hop).ok()?.trim();
                hop.parse().or_else(|_| hop.parse().map(|it: SocketAddr| it.ip())).ok()
            });
        let mut ip = peer.to_canonical();
        while proxies.iter().any(|proxy| proxy.contains(&ip))
            && let Some(Some(hop)) = hops.next()
        {
            ip = hop.to_canonical();
        }
        match ip {
            // One household has a whole /64 to choose from.
            IpAddr::V6(ip) => Self(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()),
            IpAddr::V4(_) => Self(ip),
        }
    }
}

/// `count` at once, and then `count` in each `period`. Unlike `governor`'s, it
/// can be asked without being charged, which a limit on wrong codes needs.
pub struct Rate {
    /// `None` if there is no limit.
    cost: Option<Duration>,
    period: Duration,
    /// When each address will have its whole allowance again, and how many addresses call for a purge.
    debts: Mutex<(HashMap<Address, Instant>, usize)>,
}

impl Rate {
    fn new(count: u32, period: Duration) -> Self {
        Self { cost: period.checked_div(count), period, debts: Mutex::default() }
    }

    pub fn has_room(&self, address: Address) -> bool {
        self.charge(address, Instant::now(), false)
    }

    /// Whether there was room.
    pub fn take(&self, address: Address) -> bool {
        self.charge(address, Instant::now(), true)
    }

    fn charge(&self, address: Address, now: Instant, is_for_real: bool) -> bool {
        let Some(cost) = self.cost else { return true };
        let (debts, purge_at) = &mut *self.debts.lock().unwrap_or_else(PoisonError::into_inner);
        if debts.len() > *purge_at {
            debts.retain(|_, clear_at| *clear_at > now);
            *purge_at = FEW_ADDRESSES.max(2 * debts.len());
        }
        let clear_at = debts.get(&address).map_or(now, |at| now.max(*at)) + cost;
        let has_room = clear_at <= now + self.period;
        debts.extend((has_room && is_for_real).then_some((address, clear_at)));
        has_room
    }
}

pub struct Rates {
    writes: Rate,
    pub new_players: Rate,
    pub wrong_codes: Rate,
}

impl Rates {
    /// With 0, nothing is limited.
    pub fn new(writes_a_second: u32) -> Self {
        let unless_off = |count| if writes_a_second == 0 { 0 } else { count };
        Self {
            writes: Rate::new(
                writes_a_second.saturating_mul(BURST_SECONDS),
                Duration::from_secs(BURST_SECONDS.into()),
            ),
            new_players: Rate::new(unless_off(NEW_PLAYERS_AN_HOUR), Duration::from_hours(1)),
            wrong_codes: Rate::new(unless_off(WRONG_CODES_A_MINUTE), Duration::from_mins(1)),
        }
    }
}

/// Gives each request an [`Address`], and counts its writes.
pub async fn limit(
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let address = Address::of(peer.ip(), request.headers(), &app.settings.trusted_proxies);
    if !request.method().is_safe() && !app.rates.writes.take(address) {
        return Err(Denial::TooManyWrites(app.settings.writes_a_second).into());
    }
    request.extensions_mut().insert(address);
    Ok(next.run(request).await)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(peer: &str, forwarded: &[&str]) -> String {
        let headers = forwarded
            .iter()
            .map(|line| ("x-forwarded-for".parse().unwrap(), line.as_bytes().try_into().unwrap()))
            .collect();
        Address::of(peer.parse().unwrap(), &headers, &["10.0.0.0/8".parse().unwrap()]).0.to_string()
    }

    #[test]
    fn only_a_trusted_proxy_is_believed() {
        assert_eq!(address("192.0.2.1", &["192.0.2.9"]), "192.0.2.1");
        assert_eq!(
            address("::ffff:10.0.0.1", &["192.0.2.8", "192.0.2.9:443, 10.0.0.2"]),
            "192.0.2.9"
        );
        assert_eq!(address("10.0.0.1", &["é, 192.0.2.8, 192.0.2.9"]), "192.0.2.9");
        assert_eq!(address("10.0.0.1", &["192.0.2.9, unknown"]), "10.0.0.1");
        assert_eq!(address("10.0.0.1", &["2001:db8:1:2:3:4:5:6"]), "2001:db8:1:2::");
    }

    #[test]
    fn each_rate_allows_its_burst_and_then_its_pace() {
        let (rates, start) = (Rates::new(100), Instant::now());
        let [one, other] = [1, 2].map(|last| Address([192, 0, 2, last].into()));
        for (rate, burst, seconds, then) in [
            (&rates.writes, 300, 1, 100),
            (&rates.new_players, 300, 60, 5),
            (&rates.wrong_codes, 10, 60, 10),
        ] {
            let allowed =
                |address, now| (0..1000).filter(|_| rate.charge(address, now, true)).count();
            assert!((0..1000).all(|_| rate.charge(one, start, false)));
            assert_eq!(
                [
                    allowed(one, start),
                    allowed(other, start),
                    allowed(one, start + Duration::from_secs(seconds))
                ],
                [burst, burst, then]
            );
        }
        let off = Rates::new(0);
        assert!((0..1000).all(|_| off.writes.take(one)
            && off.new_players.take(one)
            && off.wrong_codes.take(one)));
    }

    #[test]
    fn addresses_that_owe_nothing_are_forgotten() {
        let (rate, start) = (Rates::new(100).writes, Instant::now());
        for number in 0..10_000 {
            rate.charge(
                Address(std::net::Ipv4Addr::from_bits(number).into()),
                start + Duration::from_secs(number.into()),
                true,
            );
        }
        assert!(rate.debts.lock().unwrap().0.len() <= FEW_ADDRESSES + 1);
    }
}
