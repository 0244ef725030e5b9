//! Signs a device in to a player, by a link or a key. What the device had under another player is
//! either merged in, or left where it can still be reached.

use crate::store::db::events::Event;
use crate::store::db::scope::{Scope, add_device};
use crate::store::{Author, Error, Label, Owner, Pass, PassKind, Result, Store};

/// What joining would mean for one device.
pub struct JoinPreview {
    pub is_for_child: bool,
    pub is_same_player: bool,
    /// The first few documents that it has under another player, the last played first.
    pub things: Vec<Label>,
    /// Whether that player could still sign in without this device. If not, the two are merged.
    pub can_leave: bool,
}

impl JoinPreview {
    /// Whether the device's old player may be merged into the new one. A child's device may not
    /// decide that. Nor may a child's link, if a merge would sign in the old player's other
    /// devices.
    pub fn can_merge(&self, from_child: bool) -> bool {
        !(from_child || (self.is_for_child && self.can_leave))
    }
}

impl Store {
    /// Tells what joining by `pass` would do, without using it up. `None` stands for a recovery key
    /// that has not been typed yet.
    pub async fn joining(&self, owner: &Owner, pass: Option<Pass>) -> Result<JoinPreview> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let target = match pass {
            Some(pass) => Some(scope.find_pass(pass).await?),
            None => None,
        };
        scope.join_preview(owner, target).await
    }

    /// Moves the author's device to the pass's player, under the token of `new`. That must be a
    /// child's token if the pass is a child's link.
    ///
    /// If neither its player nor its access would change, the device keeps its old token. A
    /// home-screen app on iOS shares that token with Safari, which a new one would sign out.
    pub async fn join(
        &self,
        author: &Author,
        pass: Pass,
        new: Owner,
        wants_to_leave: bool,
    ) -> Result<()> {
        let (owner, label) = (author.owner.clone(), author.label.clone());
        let write = self.run_long_write(Box::new(move |write| {
            Box::pin(async move {
                let old = write.lock_player_of(&owner).await?;
                let mut transaction = write.read().await?;
                let (player, kind) = transaction.scope().find_pass(pass).await?;
                let preview =
                    transaction.scope().join_preview(&owner, Some((player, kind))).await?;
                drop(transaction);
                let leaves = preview.can_leave
                    && (wants_to_leave
                        || !preview.can_merge(owner.is_child)
                        || preview.things.is_empty());

                write.player = Some(player);
                if let Some(old) = old.filter(|_| !preview.is_same_player && !leaves) {
                    write.lock(player).await?;
                    write.merge_player(old).await?;
                }
                let mut scope = write.same_scope().await?;
                // Another device may have used the link meanwhile, or its player may have been merged.
                if scope.find_pass(pass).await?.0 != player {
                    return Err(Error::Locked);
                }
                scope.consume_link(pass).await?;
                if preview.is_same_player && owner.is_child == new.is_child {
                    return Ok(());
                }
                sqlx::query("DELETE FROM devices WHERE token_hash IN (?, ?)")
                    .bind(owner.token_hash.as_slice())
                    // The new token is there already if a key is sent twice.
                    .bind(new.token_hash.as_slice())
                    .execute(&mut *scope.db)
                    .await?;
                add_device(scope.db, player, &new, &label).await?;
                scope.check_not_locked_out().await?;
                old.into_iter()
                    .chain([player])
                    .for_each(|it| write.publish(Event::anything_of(it)));
                Ok(())
            })
        }));
        write.await
    }
}

impl Scope<'_> {
    async fn join_preview(
        &mut self,
        owner: &Owner,
        target: Option<(i64, PassKind)>,
    ) -> Result<JoinPreview> {
        let is_for_child = target.is_some_and(|(_, kind)| kind == PassKind::ChildLink);
        let is_same_player = target.is_some_and(|(player, _)| Some(player) == self.player);
        let player = self.player.filter(|_| !is_same_player && !owner.is_child);
        let things = Scope { db: self.db, player }.latest_documents().await?;
        let can_leave = owner.is_child || self.can_sign_in(Some(owner)).await?;
        Ok(JoinPreview { is_for_child, is_same_player, things, can_leave })
    }
}
