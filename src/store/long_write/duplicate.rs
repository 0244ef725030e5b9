//! Copies a document, with all that is stored beside it.

use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::LongWrite;
use crate::store::db::chunks::{BOOKMARKS, Children, STEPS, VISITS};
use crate::store::documents::Row;
use crate::store::{Author, Decision, Result, Store, WithJournal};

impl Store {
    /// The changes that `rename` returns become the copy's next step.
    pub async fn duplicate<D: WithJournal>(
        &self,
        author: &Author,
        id: Uuid,
        rename: impl FnOnce(&D) -> Decision<D> + Send + 'static,
    ) -> Result<()> {
        let write = self.long_write(author, move |write| {
            Box::pin(async move {
                let mut scope = write.scope().await?;
                let Row { id: original, state, cursor, .. } = scope.load::<D>(id).await?;
                let changes = rename(&state)?;
                let mut copy = Row { cursor, ..scope.insert(Uuid::new_v4(), state).await? };
                write.copy_details(original, copy.id, cursor).await?;

                let mut scope = write.scope().await?;
                scope.update(&mut copy, None).await?;
                scope.append(&mut copy, &changes, None).await
            })
        });
        write.await.map(drop)
    }
}

impl LongWrite {
    /// Copies the steps up to `cursor`, the notes, the bookmarks and the last time of play. The copy
    /// gets a new attempt at each title, with the same visits but no deaths, since each happened once.
    async fn copy_details(&mut self, original: i64, copy: i64, cursor: i64) -> Result<()> {
        for sql in [
            "UPDATE documents SET played_at = (SELECT played_at FROM documents WHERE id = ?1) WHERE id = ?2",
            "INSERT INTO notes (document_id, revision, serial, text)
             SELECT ?2, revision, 0, text FROM notes WHERE document_id = ?1",
        ] {
            sqlx::query(sql).bind(original).bind(copy).execute(self.scope().await?.db).await?;
        }
        let columns = "number, created_at, changes, visit, section";
        self.copy_children(&STEPS, columns, [original, copy], cursor).await?;
        self.copy_children(&BOOKMARKS, "name, created_at, state", [original, copy], i64::MAX)
            .await?;

        let find =
            sqlx::query_as("SELECT id, title_id, reading FROM attempts WHERE document_id = ?");
        let attempts: Vec<(i64, i64, u32)> =
            find.bind(original).fetch_all(self.scope().await?.db).await?;
        for (old, title, reading) in attempts {
            let new = self.scope().await?.begin_attempt(title, Some(copy), reading).await?;
            let columns = "id, section, came_from, parent, events";
            self.copy_children(&VISITS, columns, [old, new.id], i64::MAX).await?;
        }
        Ok(())
    }

    /// Copies these columns of one parent's rows to another, up to the key `last`.
    async fn copy_children(
        &mut self,
        children: &Children,
        columns: &'static str,
        [from, to]: [i64; 2],
        last: i64,
    ) -> Result<()> {
        let Children { table, parent, key, .. } = children;
        let sql = format!(
            "INSERT INTO {table} ({parent}, {columns})
             SELECT ?, {columns} FROM {table} WHERE {parent} = ? AND {key} BETWEEN ? AND ? ORDER BY {key}"
        );
        for chunk in self.chunks(children, from).await? {
            let insert = sqlx::query(AssertSqlSafe(sql.as_str())).bind(to).bind(from);
            let insert = insert.bind(chunk.start()).bind(last.min(*chunk.end()));
            insert.execute(self.scope().await?.db).await?;
        }
        Ok(())
    }
}
