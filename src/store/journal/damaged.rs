//! Deletes a damaged step, with the steps before it, which no undo can reach any more.

use uuid::Uuid;

use super::hooks::WithJournal;
use crate::store::db::chunks::STEPS;
use crate::store::{Author, Error, Result, Store};

impl Store {
    /// Does nothing unless step `number` is damaged and in effect.
    ///
    /// It needs no rollback. The oldest steps go first and the damaged one last, so the journal is
    /// whole after each slice, and asking again finishes what was cut off.
    pub async fn drop_damaged_step<D: WithJournal>(
        &self,
        author: &Author,
        id: Uuid,
        number: i64,
    ) -> Result<()> {
        let write = self.long_write(author, move |write| {
            Box::pin(async move {
                let mut scope = write.scope().await?;
                let row = scope.load::<D>(id).await?;
                match scope.step::<D::Change>(row.id, number).await {
                    Err(Error::Damaged(_)) if number <= row.cursor => {}
                    Ok(_) | Err(Error::Damaged(_)) => return Ok(()),
                    Err(error) => return Err(error),
                }
                scope.touch(row.id, None).await?;
                let chunks = write.chunks(&STEPS, row.id).await?;
                for chunk in chunks.into_iter().filter(|it| *it.start() <= number) {
                    let numbers = *chunk.start()..=number.min(*chunk.end());
                    write.scope().await?.delete_steps(row.id, numbers).await?;
                }
                Ok(())
            })
        });
        write.await.map(drop)
    }
}
