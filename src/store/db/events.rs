//! Publish and subscribe: tells a player's open pages that a write has been committed.
//!
//! An event carries no data. A page that gets one fetches its regions again, so it does not matter
//! if several are missed or merged.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::broadcast::{self, error::RecvError};
use uuid::Uuid;

use crate::store::now;

/// A subscriber that falls this far behind gets one event in place of those that it missed.
const BACKLOG: usize = 8;
/// The times of the latest writes are kept in this many slots, which players share so that memory
/// is bounded. Sharing a slot only causes a needless refresh.
const TIME_SLOTS: i64 = 4096;

/// One committed write.
#[derive(Clone)]
pub struct Event {
    pub player: i64,
    /// The one document that it changed. `None` means that anything may have changed.
    pub document: Option<Uuid>,
    /// The browser tab that made it.
    pub tab: Option<String>,
}

impl Event {
    pub fn anything_of(player: i64) -> Self {
        Self { player, document: None, tab: None }
    }
}

/// A handle on the subscribers, which is cheap to clone.
#[derive(Clone)]
pub struct Events(Arc<Mutex<Channels>>);

struct Channels {
    /// A channel for each player who has a subscriber.
    by_player: HashMap<i64, broadcast::Sender<Event>>,
    written_at: HashMap<i64, i64>,
    started_at: i64,
    is_closed: bool,
}

pub struct Subscription {
    events: Events,
    player: i64,
    receiver: broadcast::Receiver<Event>,
    has_missed: bool,
}

impl Events {
    pub fn new() -> Self {
        let (by_player, written_at) = (HashMap::new(), HashMap::new());
        let channels = Channels { by_player, written_at, started_at: now(), is_closed: false };
        Self(Arc::new(Mutex::new(channels)))
    }

    pub fn publish(&self, event: Event) {
        let mut channels = self.lock();
        channels.written_at.insert(event.player % TIME_SLOTS, now());
        if let Some(sender) = channels.by_player.get(&event.player) {
            drop(sender.send(event));
        }
    }

    /// Subscribes to a player's writes. If there may have been one after the time `since`, the
    /// first event comes at once.
    pub fn subscribe(&self, player: i64, since: i64) -> Subscription {
        let mut channels = self.lock();
        let written_at = channels.written_at.get(&(player % TIME_SLOTS));
        let has_missed = *written_at.unwrap_or(&channels.started_at) >= since;
        let receiver = if channels.is_closed {
            broadcast::channel(1).1
        } else {
            let channel = channels.by_player.entry(player);
            channel.or_insert_with(|| broadcast::Sender::new(BACKLOG)).subscribe()
        };
        Subscription { events: self.clone(), player, receiver, has_missed }
    }

    /// Ends every subscription, now and from now on.
    pub fn close(&self) {
        let mut channels = self.lock();
        channels.is_closed = true;
        channels.by_player.clear();
    }

    fn lock(&self) -> MutexGuard<'_, Channels> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Subscription {
    /// Waits for the next event. Returns `None` once Harp is stopping.
    pub async fn next(&mut self) -> Option<Event> {
        if std::mem::take(&mut self.has_missed) {
            return Some(Event::anything_of(self.player));
        }
        match self.receiver.recv().await {
            Ok(event) => Some(event),
            Err(RecvError::Lagged(_)) => Some(Event::anything_of(self.player)),
            Err(RecvError::Closed) => None,
        }
    }

    pub fn player(&self) -> i64 {
        self.player
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut channels = self.events.lock();
        // Leaves the channel under the lock, so that two subscribers cannot each count the other.
        self.receiver = broadcast::channel(1).1;
        if channels.by_player.get(&self.player).is_some_and(|it| it.receiver_count() == 0) {
            channels.by_player.remove(&self.player);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn has_event(subscription: &mut Subscription) -> bool {
        subscription.next().now_or_never().flatten().is_some()
    }

    #[test]
    fn only_the_players_own_subscribers_hear_and_the_last_removes_the_channel() {
        let events = Events::new();
        let mut all = [1, 1, 2].map(|player| events.subscribe(player, i64::MAX));
        events.publish(Event::anything_of(1));
        assert_eq!(all.each_mut().map(has_event), [true, true, false]);
        drop(all);
        assert!(events.lock().by_player.is_empty());
    }

    #[test]
    fn a_write_or_a_restart_before_subscribing_is_not_missed() {
        let before_start = now();
        let events = Events::new();
        assert!(has_event(&mut events.subscribe(1, before_start)));
        events.lock().started_at = 0;
        let drawn = now();
        events.publish(Event::anything_of(1));
        assert_eq!([1, 2].map(|it| has_event(&mut events.subscribe(it, drawn))), [true, false]);
    }

    #[test]
    fn closing_ends_present_and_later_subscriptions() {
        let events = Events::new();
        let early = events.subscribe(1, i64::MAX);
        events.close();
        for mut subscription in [early, events.subscribe(1, i64::MAX)] {
            assert!(subscription.next().now_or_never().is_some_and(|it| it.is_none()));
        }
    }
}
