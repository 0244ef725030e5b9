//! Which player a device belongs to, as its pages are told, and its subscription to their changes.

use crate::store::db::scope::find_player;
use crate::store::{Owner, Result, Store, Subscription};

/// Who a device is signed in as.
#[derive(Clone, Default)]
pub struct Identity {
    /// The player's public id, then those of any players merged into them, separated by spaces.
    /// It is empty for a device with no player. A child's device has an id of its own.
    pub player_ids: String,
    /// Whether it has no player because another device signed it out.
    pub is_signed_out: bool,
}

impl Identity {
    pub fn has_id(&self, id: &str) -> bool {
        self.player_ids.split(' ').any(|own| own == id)
    }
}

impl Store {
    pub async fn identity(&self, owner: &Owner) -> Result<Identity> {
        let find = sqlx::query_as(
            "SELECT (SELECT public_ids FROM devices JOIN players ON players.id = player_id
                     WHERE token_hash = ?1),
                    EXISTS (SELECT 1 FROM signed_out WHERE token_hash = ?1)",
        );
        let (ids, was_signed_out): (Option<String>, bool) =
            find.bind(owner.token_hash.as_slice()).fetch_one(&self.readers).await?;
        let is_signed_out = was_signed_out && ids.is_none();
        let prefix = if owner.is_child { "child-" } else { "" };
        let ids = ids.iter().flat_map(|all| all.split(' ')).map(|id| format!("{prefix}{id}"));
        Ok(Identity { player_ids: ids.collect::<Vec<_>>().join(" "), is_signed_out })
    }

    /// Subscribes to the changes of this device's player, if it has one. `since` is as for
    /// [`crate::store::db::events::Events::subscribe`].
    pub async fn subscribe(&self, owner: &Owner, since: i64) -> Result<Option<Subscription>> {
        let player = find_player(&mut *self.readers.acquire().await?, owner).await?;
        let Some(player) = player else { return Ok(None) };
        let subscription = self.events.subscribe(player, since);
        // A sign-out between the query and subscribing would otherwise go unheard.
        Ok(self.may_hear(owner, &subscription).await?.then_some(subscription))
    }

    /// Whether this device still belongs to the subscription's player.
    pub async fn may_hear(&self, owner: &Owner, subscription: &Subscription) -> Result<bool> {
        let player = find_player(&mut *self.readers.acquire().await?, owner).await?;
        Ok(player == Some(subscription.player()))
    }

    /// Ends all subscriptions, so that their streams do not delay a shutdown.
    pub fn end_subscriptions(&self) {
        self.events.close();
    }
}
