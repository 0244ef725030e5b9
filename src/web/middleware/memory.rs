//! Admits requests by the memory that they may need, which grows with what their player stores.

use std::array;
use std::sync::Arc;

use axum::Extension;
use axum::body::{Bytes, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use crate::store::Owner;
use crate::web::error::{RequestError, Result};
use crate::web::route::Policy;
use crate::web::server::CLIENT_TIMEOUT;
use crate::web::state::App;

/// Parsed and drawn, a player's data takes up to this many times its stored size.
const GROWTH: u64 = 8;
/// No page needs more than this, however much its player stores.
const MOST_PER_REQUEST: u32 = 32 << 20;
/// A request or a reply below this size is not counted, so that most never wait.
const SMALL_BYTES: u32 = 128 << 10;
const WORK_BYTES: u32 = 2 * MOST_PER_REQUEST;
const REPLY_BYTES: u32 = 24 << 20;
/// A player's requests go one at a time if each needs more than this, so that none takes the whole budget.
const LARGE_BYTES: u32 = 1 << 20;
const TURNS: usize = 256;

pub struct Budget {
    /// A permit for each byte that handlers may use at once.
    work: Arc<Semaphore>,
    /// A permit for each byte of the replies that have not been sent yet.
    replies: Arc<Semaphore>,
    /// Players share these by their ids.
    turns: [Mutex<()>; TURNS],
}

impl Default for Budget {
    fn default() -> Self {
        let [work, replies] =
            [WORK_BYTES, REPLY_BYTES].map(|bytes| Arc::new(Semaphore::new(bytes as usize)));
        Self { work, replies, turns: array::from_fn(|_| Mutex::default()) }
    }
}

pub async fn admit(
    State((app, budget)): State<(App, Arc<Budget>)>,
    Extension(policy): Extension<Policy>,
    Extension(owner): Extension<Owner>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let usage = app.store.usage(&owner).await?;
    let stored = if policy.has_own_queue { 0 } else { usage.bytes };
    let need = u32::try_from(stored * GROWTH).unwrap_or(u32::MAX).min(MOST_PER_REQUEST);
    let turn = budget
        .turns
        .get(usize::try_from(usage.player).unwrap_or(0) % TURNS)
        .filter(|_| need > LARGE_BYTES);
    let _turn = match turn {
        Some(turn) => {
            Some(timeout(CLIENT_TIMEOUT, turn.lock()).await.map_err(|_| RequestError::Busy)?)
        }
        None => None,
    };
    let _work = take(&budget.work, need).await?;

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
