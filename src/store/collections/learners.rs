//! Arithmancy's learners: documents with no journal, since an answer cannot be undone.

use uuid::Uuid;

use crate::rules::arithmancy::ArithmancyError;
use crate::rules::arithmancy::Learner;
use crate::rules::player_data::QuotaError;
use crate::store::documents::Row;
use crate::store::{Author, Document, Result, Store, now};

impl Document for Learner {
    const KIND: &'static str = "learner";
    const VERSION: i64 = 1;
    const QUOTA: QuotaError = QuotaError::Learners;
}

impl Store {
    /// Changes a learner by `edit`, unless that refuses. Returns `edit`'s value, or the default if
    /// the idempotency key was used before.
    pub async fn edit_learner<T: Default + Send + 'static>(
        &self,
        author: &Author,
        id: Uuid,
        edit: impl FnOnce(&mut Learner) -> Result<T, ArithmancyError> + Send + 'static,
    ) -> Result<T> {
        let write = self.edit(author, id, move |mut scope, mut row: Row<Learner>| {
            Box::pin(async move {
                let (before, done) = (row.state.progress.clone(), edit(&mut row.state)?);
                let has_played = row.state.progress != before;
                scope.update(&mut row, has_played.then(now)).await.map(|()| done)
            })
        });
        Ok(write.await?.unwrap_or_default())
    }
}
