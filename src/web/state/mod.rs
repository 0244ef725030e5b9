//! The application's state: what all requests share.

mod books;
pub mod hero_cards;
pub mod rate_limits;
pub mod workers;

use std::sync::Arc;

use ipnet::IpNet;
use tokio::sync::Semaphore;

use super::server::max_connections;
use super::urls::{PublicUrl, Urls};
use crate::store::{self, Owner, Store};
use books::Books;
use hero_cards::HeroCards;
use rate_limits::RateLimits;
use workers::Workers;

const SMALL_TRANSFER_BYTES: u64 = 256 << 10;

/// What the host has chosen on the command line.
pub struct Settings {
    pub public_url: Option<PublicUrl>,
    pub trusted_proxies: Vec<IpNet>,
    pub access_code: Option<String>,
    /// The rate limit for one address. 0 turns off every rate limit.
    pub writes_a_second: u32,
    pub has_arithmancy: bool,
}

/// Axum clones its state for every layer and extractor, so it is behind an `Arc`.
pub type App = Arc<AppState>;

pub struct AppState {
    pub store: Store,
    pub books: Books,
    hero_cards: HeroCards,
    pub urls: Urls,
    pub settings: Settings,
    pub rate_limits: RateLimits,
    /// For the odds pages, which anyone can ask for at any size.
    pub odds_workers: Workers,
    /// For what a sheet waits on: its fight's odds, and parsing a built-in rulebook.
    pub sheet_workers: Workers,
    /// For laying out maps.
    pub map_workers: Workers,
    /// For imports and exports. Small ones have a queue of their own, so that they do not wait behind a large one.
    small_transfers: Workers,
    large_transfers: Workers,
    /// A permit for each open stream of events. They leave a quarter of the connections for requests.
    pub streams: Arc<Semaphore>,
}

impl AppState {
    pub fn new(store: Store, settings: Settings) -> Self {
        Self {
            store,
            books: Books::default(),
            hero_cards: HeroCards::default(),
            urls: Urls::new(settings.public_url.as_ref()),
            rate_limits: RateLimits::new(settings.writes_a_second),
            settings,
            odds_workers: Workers::new(1, 64),
            sheet_workers: Workers::new(4, 512),
            map_workers: Workers::new(1, 64),
            small_transfers: Workers::new(1, 32),
            large_transfers: Workers::new(1, 8),
            streams: Arc::new(Semaphore::new(max_connections() / 4 * 3)),
        }
    }

    /// The queue for an import or an export of about this many bytes.
    pub fn transfer_workers(&self, bytes: u64) -> &Workers {
        if bytes <= SMALL_TRANSFER_BYTES { &self.small_transfers } else { &self.large_transfers }
    }

    /// Whether this visitor must still give the access code.
    pub async fn needs_access_code(&self, owner: &Owner) -> store::Result<bool> {
        Ok(self.settings.access_code.is_some() && !self.store.knows(owner).await?)
    }
}
