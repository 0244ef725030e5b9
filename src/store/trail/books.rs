//! Which rulebook a hero was under at an earlier step of their journal.

use uuid::Uuid;

use crate::rules::character::{Change, Character};
use crate::store::db::bounded::parse;
use crate::store::{Owner, Result, Store};

impl Store {
    /// Returns the id of the hero's rulebook after this step, if a later step has changed it.
    pub async fn book_after_step(
        &self,
        owner: &Owner,
        id: Uuid,
        step: i64,
    ) -> Result<Option<String>> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let row = scope.load::<Character>(id).await?;
        // Quotes in a player's text are escaped, so only a snapshot that names its book matches.
        let find = sqlx::query_scalar(
            r#"SELECT changes FROM steps WHERE document_id = ? AND number > ? AND number <= ?
               AND instr(changes, '"before":{"book":') ORDER BY number LIMIT 1"#,
        );
        let next: Option<Vec<u8>> =
            find.bind(row.id).bind(step).bind(row.cursor).fetch_optional(scope.db).await?;
        let changes: Option<Vec<Change>> = next.and_then(|json| parse(&json));
        Ok(changes.and_then(|changes| Some(Change::books(&changes)?.0.to_owned())))
    }
}
