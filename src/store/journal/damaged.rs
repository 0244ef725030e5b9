//! Deletes a damaged step, with the steps before it, which no undo can reach any more.

use uuid::Uuid;

use super::hooks::WithJournal;
use crate::store::documents::Row;
use crate::store::{Author, Error, Result, Store};

impl Store {
    /// Does nothing unless step `number` is damaged and in effect.
    ///
    /// It takes many short writes, oldest steps first. The journal is whole after each, and the
    /// damaged step goes last, so asking again finishes what was cut off.
    pub async fn drop_damaged_step<D: WithJournal>(
        &self,
        author: &Author,
        id: Uuid,
        number: i64,
    ) -> Result<()> {
        // With the idempotency key, each write after the first would count as a repeat.
        let Author { owner, label, page, .. } = author.clone();
        let author = Author::new(owner, label, page, None, || false);
        loop {
            let write = self.edit(&author, id, move |mut scope, row: Row<D>| {
                Box::pin(async move {
                    match scope.step::<D::Change>(row.id, number).await {
                        Err(Error::Damaged(_)) if number <= row.cursor => {}
                        Ok(_) | Err(Error::Damaged(_)) => return Ok(true),
                        Err(error) => return Err(error),
                    }
                    scope.touch(row.id, None).await?;
                    scope.drop_oldest(row.id, number).await
                })
            });
            if write.await? != Some(false) {
                return Ok(());
            }
        }
    }
}
