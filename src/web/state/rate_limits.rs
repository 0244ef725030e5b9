//! Rate limits: how often one address may write, become a player, or guess a code.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::HeaderMap;
use ipnet::IpNet;

pub const NEW_PLAYERS_AN_HOUR: u32 = 300;
pub const WRONG_CODES_A_MINUTE: u32 = 10;
const BURST_SECONDS: u32 = 3;
/// When a limit knows more addresses than this, it forgets those that have their whole allowance.
const PURGE_ABOVE: usize = 1024;

/// The IP address that a request's rate limits count against.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClientAddress(IpAddr);

impl ClientAddress {
    /// Walks `X-Forwarded-For` back from the peer, for as long as each hop is a trusted proxy.
    pub fn of(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> Self {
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

/// Allows a burst of `count`, and then `count` in each `period` (the generic cell rate algorithm).
/// Unlike the `governor` crate's, it can be asked without being charged, which the limit on wrong codes needs.
pub struct RateLimit {
    /// How long one use takes to come back, or `None` if there is no limit.
    cost: Option<Duration>,
    period: Duration,
    /// When each address will have its whole allowance again, and how many addresses call for a purge.
    refilled_at: Mutex<(HashMap<ClientAddress, Instant>, usize)>,
}

impl RateLimit {
    fn new(count: u32, period: Duration) -> Self {
        Self { cost: period.checked_div(count), period, refilled_at: Mutex::default() }
    }

    pub fn has_room(&self, address: ClientAddress) -> bool {
        self.charge(address, Instant::now(), false)
    }

    /// Counts one use, and returns whether there was room for it.
    pub fn take(&self, address: ClientAddress) -> bool {
        self.charge(address, Instant::now(), true)
    }

    fn charge(&self, address: ClientAddress, now: Instant, is_charged: bool) -> bool {
        let Some(cost) = self.cost else { return true };
        let (refilled_at, purge_at) =
            &mut *self.refilled_at.lock().unwrap_or_else(PoisonError::into_inner);
        if refilled_at.len() > *purge_at {
            refilled_at.retain(|_, full_at| *full_at > now);
            *purge_at = PURGE_ABOVE.max(2 * refilled_at.len());
        }
        let full_at = refilled_at.get(&address).map_or(now, |at| now.max(*at)) + cost;
        let has_room = full_at <= now + self.period;
        refilled_at.extend((has_room && is_charged).then_some((address, full_at)));
        has_room
    }
}

pub struct RateLimits {
    pub writes: RateLimit,
    pub new_players: RateLimit,
    pub wrong_codes: RateLimit,
}

impl RateLimits {
    /// 0 turns off all three limits.
    pub fn new(writes_a_second: u32) -> Self {
        let unless_off = |count| if writes_a_second == 0 { 0 } else { count };
        Self {
            writes: RateLimit::new(
                writes_a_second.saturating_mul(BURST_SECONDS),
                Duration::from_secs(BURST_SECONDS.into()),
            ),
            new_players: RateLimit::new(unless_off(NEW_PLAYERS_AN_HOUR), Duration::from_hours(1)),
            wrong_codes: RateLimit::new(unless_off(WRONG_CODES_A_MINUTE), Duration::from_mins(1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(peer: &str, forwarded: &[&str]) -> String {
        let headers = forwarded
            .iter()
            .map(|line| ("x-forwarded-for".parse().unwrap(), line.as_bytes().try_into().unwrap()))
            .collect();
        ClientAddress::of(peer.parse().unwrap(), &headers, &["10.0.0.0/8".parse().unwrap()])
            .0
            .to_string()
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
        let (limits, start) = (RateLimits::new(100), Instant::now());
        let [one, other] = [1, 2].map(|last| ClientAddress([192, 0, 2, last].into()));
        for (limit, burst, seconds, then) in [
            (&limits.writes, 300, 1, 100),
            (&limits.new_players, 300, 60, 5),
            (&limits.wrong_codes, 10, 60, 10),
        ] {
            let allowed =
                |address, now| (0..1000).filter(|_| limit.charge(address, now, true)).count();
            assert!((0..1000).all(|_| limit.charge(one, start, false)));
            assert_eq!(
                [
                    allowed(one, start),
                    allowed(other, start),
                    allowed(one, start + Duration::from_secs(seconds))
                ],
                [burst, burst, then]
            );
        }
        let off = RateLimits::new(0);
        assert!((0..1000).all(|_| off.writes.take(one)
            && off.new_players.take(one)
            && off.wrong_codes.take(one)));
    }

    #[test]
    fn addresses_with_their_whole_allowance_are_forgotten() {
        let (limit, start) = (RateLimits::new(100).writes, Instant::now());
        for number in 0..10_000 {
            limit.charge(
                ClientAddress(std::net::Ipv4Addr::from_bits(number).into()),
                start + Duration::from_secs(number.into()),
                true,
            );
        }
        assert!(limit.refilled_at.lock().unwrap().0.len() <= PURGE_ABOVE + 1);
    }
}
