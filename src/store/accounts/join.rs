//! A device joins a player, by a link or a key. What it had before is never dropped.

use crate::rules::arithmancy::Learner;
use crate::rules::character::Character;
use crate::rules::encounter::Encounter;
use crate::rules::player_data::OwnRulebook;
use crate::store::db::scope::{Scope, add_device, find_player};
use crate::store::{Author, Owner, Pass, PassKind, Result, Store};

/// What joining would mean for one device.
pub struct JoinPreview {
    pub is_for_child: bool,
    pub is_same_player: bool,
    /// The names of what it has under another player, the last played first.
    pub things: Vec<String>,
    /// Whether they can stay behind within reach. If not, they come along.
    pub can_leave: bool,
}

impl JoinPreview {
    /// A child's device has no say over its player. And a child's link must not
    /// let the old player's other devices in, as they would be if they came along.
    pub fn can_bring(&self, from_child: bool) -> bool {
        !(from_child || (self.is_for_child && self.can_leave))
    }
}

impl Store {
    /// With no pass, as for any key. Nothing is used up.
    pub async fn joining(&self, owner: &Owner, pass: Option<Pass>) -> Result<JoinPreview> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let target = match pass {
            Some(pass) => Some(scope.follow(pass).await?),
            None => None,
        };
        scope.joining(owner, target).await
    }

    /// The author's device takes the token of `new`, which is a child's if the pass is.
    pub async fn join(
        &self,
        author: &Author,
        pass: Pass,
        new: Owner,
        wants_to_leave: bool,
    ) -> Result<()> {
        let (owner, label) = (author.owner.clone(), author.label.clone());
        let job = self.writer.run(Box::new(move |db| {
            Box::pin(async move {
                let old = find_player(db, &owner).await?;
                let mut scope = Scope { db, player: old };
                let (player, kind) = scope.follow(pass).await?;
                let joining = scope.joining(&owner, Some((player, kind))).await?;
                let leaves = joining.can_leave
                    && (wants_to_leave
                        || !joining.can_bring(owner.is_child)
                        || joining.things.is_empty());

                scope.player = Some(player);
                if let Some(old) = old.filter(|_| !joining.is_same_player && !leaves) {
                    scope.absorb_player(old).await?;
                }
                scope.use_up(pass).await?;
                sqlx::query("DELETE FROM devices WHERE token_hash IN (?, ?)")
                    .bind(owner.token_hash.as_slice())
                    // It is there already if a key is sent twice.
                    .bind(new.token_hash.as_slice())
                    .execute(&mut *scope.db)
                    .await?;
                add_device(scope.db, player, &new, &label).await?;
                scope.require_way_in().await
            })
        }));
        job.await
    }
}

impl Scope<'_> {
    async fn joining(
        &mut self,
        owner: &Owner,
        target: Option<(i64, PassKind)>,
    ) -> Result<JoinPreview> {
        let is_for_child = target.is_some_and(|(_, kind)| kind == PassKind::ChildLink);
        let is_same_player = target.is_some_and(|(player, _)| Some(player) == self.player);
        let find = sqlx::query_scalar(
            "SELECT state ->> 'name' FROM documents WHERE player_id = ? ORDER BY deleted_at, played_at DESC",
        );
        let things = find
            .bind(self.player.filter(|_| !is_same_player && !owner.is_child))
            .fetch_all(&mut *self.db)
            .await?;
        let can_leave = owner.is_child || self.has_way_in(Some(owner)).await?;
        Ok(JoinPreview { is_for_child, is_same_player, things, can_leave })
    }

    /// Takes over all that another player has, their devices and key too.
    async fn absorb_player(&mut self, old: i64) -> Result<()> {
        self.absorb_titles(old).await?;
        for sql in [
            "UPDATE documents SET player_id = ?1 WHERE player_id = ?2",
            "UPDATE devices SET player_id = ?1 WHERE player_id = ?2",
            "UPDATE passes SET player_id = ?1 WHERE player_id = ?2 AND kind = 'key'",
            "UPDATE OR IGNORE drafts SET player_id = ?1 WHERE player_id = ?2",
            "UPDATE OR IGNORE request_keys SET player_id = ?1 WHERE player_id = ?2",
            "UPDATE OR IGNORE rulebook_copies SET player_id = ?1 WHERE player_id = ?2",
        ] {
            sqlx::query(sql).bind(self.player).bind(old).execute(&mut *self.db).await?;
        }
        sqlx::query("DELETE FROM players WHERE id = ?").bind(old).execute(&mut *self.db).await?;
        self.check_limit::<Character>().await?;
        self.check_limit::<Encounter>().await?;
        self.check_limit::<Learner>().await?;
        self.check_limit::<OwnRulebook>().await
    }
}
