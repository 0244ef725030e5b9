//! Admits requests by the memory that they may need, which grows with what their player stores.

use std::sync::Arc;

use axum::Extension;
use axum::body::{Bytes, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use tokio::sync::{Mutex, MutexGuard, OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use crate::store::Owner;
use crate::web::error::{RequestError, Result};
use crate::web::route::{Policy, Work};
use crate::web::server::CLIENT_TIMEOUT;
use crate::web::state::App;

/// Parsed and drawn, a player's data takes up to this many times its stored size. So does a form.
const GROWTH: u64 = 8;
/// A request or a reply below this size is not counted, so that most never wait.
const SMALL_BYTES: u32 = 128 << 10;
/// Requests that need more than this wait apart from the others, and one at a time for each player.
const LARGE_BYTES: u32 = 4 << 20;
/// No page needs more than this, however much its player stores.
const MOST_PER_REQUEST: u32 = 32 << 20;
const REPLY_BYTES: u32 = 24 << 20;
const TURNS: usize = 1024;

/// Each semaphore has a permit for each byte.
pub struct Budget {
    medium_requests: Arc<Semaphore>,
    large_requests: Arc<Semaphore>,
    /// Those that have not been sent yet.
    replies: Arc<Semaphore>,
    /// Players share these by their ids.
    turns: Vec<Mutex<()>>,
}

impl Default for Budget {
    fn default() -> Self {
        let permits = |bytes: u32| Arc::new(Semaphore::new(bytes as usize));
        Self {
            medium_requests: permits(6 * LARGE_BYTES),
            large_requests: permits(2 * MOST_PER_REQUEST),
            replies: permits(REPLY_BYTES),
            turns: (0..TURNS).map(|_| Mutex::default()).collect(),
        }
    }
}

impl Budget {
    /// Waits for the player's other large requests, if this is one.
    async fn turn(&self, player: i64, need: u32) -> Result<Option<MutexGuard<'_, ()>>> {
        match self.turns.get(usize::try_from(player).unwrap_or(0) % TURNS) {
            Some(turn) if need > LARGE_BYTES => Ok(Some(
                timeout(CLIENT_TIMEOUT, turn.lock()).await.map_err(|_| RequestError::Busy)?,
            )),
            _ => Ok(None),
        }
    }

    async fn reserve(&self, need: u32) -> Result<Option<OwnedSemaphorePermit>> {
        take(if need > LARGE_BYTES { &self.large_requests } else { &self.medium_requests }, need)
            .await
    }
}

pub async fn admit(
    State((app, budget)): State<(App, Arc<Budget>)>,
    Extension(policy): Extension<Policy>,
    Extension(owner): Extension<Owner>,
    request: Request,
    next: Next,
) -> Result<Response> {
    if policy.work == Work::Transfer {
        return Ok(next.run(request).await);
    }
    let usage = app.store.usage(&owner).await?;
    let need = (usage.bytes + request.body().size_hint().lower()) * GROWTH;
    let need = u32::try_from(need).unwrap_or(u32::MAX).min(MOST_PER_REQUEST);
    let _turn = budget.turn(usage.player, need).await?;
    // A request must not hold memory while it waits for its player's import.
    if usage.is_locked && need > SMALL_BYTES {
        app.store.until_unlocked(&owner).await?;
    }
    let _permit = budget.reserve(if policy.work == Work::Page { need } else { 0 }).await?;

    let response = next.run(request).await;
    let size = response.body().size_hint().exact().unwrap_or(0);
    let size = u32::try_from(size).unwrap_or(u32::MAX).min(REPLY_BYTES);
    let Some(permit) = take(&budget.replies, size).await? else { return Ok(response) };
    let (parts, body) = response.into_parts();
    let bytes = to_bytes(body, usize::MAX).await.map_err(|_| RequestError::Busy)?;
    Ok(Response::from_parts(parts, Bytes::from_owner(Counted { bytes, _permit: permit }).into()))
}

async fn take(budget: &Arc<Semaphore>, bytes: u32) -> Result<Option<OwnedSemaphorePermit>> {
    if bytes <= SMALL_BYTES {
        return Ok(None);
    }
    let permit = timeout(CLIENT_TIMEOUT, budget.clone().acquire_many_owned(bytes)).await;
    Ok(permit.map_err(|_| RequestError::Busy)?.ok())
}

/// A reply that keeps its permit until the last of it has been sent.
struct Counted {
    bytes: Bytes,
    _permit: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_request_waits_only_behind_those_of_its_own_size() {
        let (budget, mut held) = (Budget::default(), Vec::new());
        for (need, at_once) in [(MOST_PER_REQUEST, 2), (LARGE_BYTES, 6)] {
            for _ in 0..at_once {
                held.push(budget.reserve(need).now_or_never().unwrap().unwrap());
            }
            assert!(budget.reserve(need).now_or_never().is_none());
        }
        assert!(budget.reserve(SMALL_BYTES).now_or_never().is_some());
        held.clear();
        assert!(budget.reserve(MOST_PER_REQUEST).now_or_never().is_some());
    }

    #[tokio::test]
    async fn one_player_has_one_large_request_at_a_time() {
        let budget = Budget::default();
        let _first = budget.turn(1, MOST_PER_REQUEST).await.unwrap();
        let others = [(1, MOST_PER_REQUEST), (1, LARGE_BYTES), (2, MOST_PER_REQUEST)];
        let admitted =
            others.map(|(player, need)| budget.turn(player, need).now_or_never().is_some());
        assert_eq!(admitted, [false, true, true]);
    }
}
