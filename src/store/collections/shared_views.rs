//! The players' view of an encounter. Its secret is the authority, so reads by it name no owner.

use rand::distr::{Alphanumeric, SampleString};
use sqlx::types::Json;
use uuid::Uuid;

use crate::rules::encounter::Encounter;
use crate::store::{Author, Error, Result, Store, Subscription};

/// 142 random bits, in few enough characters to type on a television.
const SECRET_LENGTH: usize = 24;

impl Store {
    /// Gives an encounter a players' view, unless it has one, or takes it away.
    pub async fn set_shared(&self, author: &Author, id: Uuid, is_shared: bool) -> Result<()> {
        let secret = Alphanumeric.sample_string(&mut rand::rng(), SECRET_LENGTH);
        // The write names no document, so that each open stream checks whether it must end.
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let row = scope.load::<Encounter>(id).await?;
                let query = if is_shared {
                    sqlx::query(
                        "INSERT OR IGNORE INTO shared_views (document_id, secret) VALUES (?, ?)",
                    )
                    .bind(row.id)
                    .bind(secret)
                } else {
                    sqlx::query("DELETE FROM shared_views WHERE document_id = ?").bind(row.id)
                };
                query.execute(scope.db).await?;
                Ok(())
            })
        });
        write.await.map(drop)
    }

    pub async fn shared_encounter(&self, secret: &str) -> Result<Encounter> {
        let find = sqlx::query_scalar(
            "SELECT state FROM shared_views JOIN documents ON id = document_id
             WHERE secret = ? AND deleted_at IS NULL",
        );
        let found = find.bind(secret).fetch_optional(&self.readers).await?;
        found.map(|Json(encounter)| encounter).ok_or(Error::NotFound)
    }

    /// Subscribes to the changes of a shared encounter's player, and returns that encounter's id too.
    /// `since` is as for [`crate::store::db::events::Events::subscribe`].
    pub async fn subscribe_to_view(
        &self,
        secret: &str,
        since: i64,
    ) -> Result<(Subscription, Uuid)> {
        let (player, id) = self.view_source(secret).await?.ok_or(Error::NotFound)?;
        let subscription = self.events.subscribe(player, since);
        // A stop between the query and subscribing would otherwise go unheard.
        let may_hear = self.view_may_hear(secret, &subscription).await?;
        may_hear.then_some((subscription, id)).ok_or(Error::NotFound)
    }

    /// Whether this view is still shared, by the subscription's player.
    pub async fn view_may_hear(&self, secret: &str, subscription: &Subscription) -> Result<bool> {
        Ok(self.view_source(secret).await?.is_some_and(|(it, _)| it == subscription.player()))
    }

    /// The player and the encounter that a view shows.
    async fn view_source(&self, secret: &str) -> Result<Option<(i64, Uuid)>> {
        let find = sqlx::query_as(
            "SELECT player_id, uuid FROM shared_views JOIN documents ON id = document_id
             WHERE secret = ? AND deleted_at IS NULL",
        );
        Ok(find.bind(secret).fetch_optional(&self.readers).await?)
    }
}
