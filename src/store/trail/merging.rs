//! Moves attempts, with their visits and notes, from one title to another.

use std::collections::HashMap;

use uuid::Uuid;

use crate::rules::trail::TitleName;
use crate::store::Result;
use crate::store::long_write::LongWrite;

/// An attempt's id, number, hero and id in exports.
type AttemptRow = (i64, u32, Option<i64>, Option<Uuid>);

impl LongWrite {
    /// Moves all that is on another player's maps to this one's, merging those that are for the same book.
    pub async fn merge_titles_of(&mut self, other: i64) -> Result<()> {
        let find = sqlx::query_as(
            "SELECT id, family, name, is_untitled FROM titles WHERE player_id = ? ORDER BY id",
        );
        let theirs: Vec<(i64, String, TitleName, bool)> =
            find.bind(other).fetch_all(self.scope().await?.db).await?;
        let known = self.read().await?.scope().known_books().await?;
        for (id, family, name, is_untitled) in theirs {
            let mut scope = self.scope().await?;
            let own = if is_untitled {
                scope.create_untitled(&family, &name).await?
            } else if let Some(shared) = scope.shared_title(&known, &family, &name).await? {
                shared
            } else {
                scope.find_or_create_title(&family, &name).await?
            };
            self.move_attempts(id, own.id, None).await?;
        }
        Ok(())
    }

    /// Moves the attempt `only`, or else all, with the section notes that they wrote. The last
    /// attempt to leave a title takes all the other notes too. Returns whether `from` is then empty.
    pub async fn move_attempts(&mut self, from: i64, to: i64, only: Option<i64>) -> Result<bool> {
        if from == to {
            return Ok(false);
        }
        let mut moved = self.attempts_at(from).await?;
        let count = moved.len();
        moved.retain(|(id, ..)| only.is_none_or(|only| only == *id));
        let takes_all = moved.len() == count;

        // Rows of one attempt share its number. They have the same hero, or the same id in exports.
        let (mut of_hero, mut of_export) = (HashMap::new(), HashMap::new());
        for (id, _, hero, uuid) in self.attempts_at(to).await? {
            of_hero.extend(hero.map(|it| (it, id)));
            of_export.extend(uuid.map(|it| (it, id)));
        }
        let (mut numbers, mut last) = (HashMap::new(), None);
        for (id, old, hero, uuid) in moved {
            let mut scope = self.scope().await?;
            let known =
                hero.and_then(|it| of_hero.get(&it)).or(uuid.and_then(|it| of_export.get(&it)));
            let number = match known {
                Some(same) => scope.attempt_number(*same).await?,
                None => scope.take_attempt_number(to).await?,
            };
            let update = sqlx::query("UPDATE attempts SET title_id = ?, number = ? WHERE id = ?");
            update.bind(to).bind(number).bind(id).execute(scope.db).await?;
            of_hero.extend(hero.map(|it| (it, id)));
            of_export.extend(uuid.map(|it| (it, id)));
            numbers.entry(old).or_insert(number);
            last = Some((old, number));
        }
        self.scope().await?.check_attempts(to).await?;

        let renumber = |old| numbers.get(&old).copied().or(last.map(|it| it.1)).unwrap_or(old);
        let mut after = None;
        while let Some((section, _)) =
            self.scope().await?.section_notes_after(from, after.as_ref()).await?
        {
            let mut scope = self.same_scope().await?;
            let mut left = scope.section_notes(from, &section).await?;
            let taken = match last.filter(|_| !takes_all) {
                Some((old, _)) => left.take_from(old),
                None => std::mem::take(&mut left),
            };
            if !taken.is_empty() {
                scope.add_section_notes(to, &section, taken, renumber).await?;
                scope.put_section_notes(from, &section, &left).await?;
            }
            after = Some(section);
        }
        Ok(takes_all)
    }

    /// Deletes an attempt, by moving it to a title in the [bin](Self::bin).
    pub async fn discard_attempt(&mut self, attempt: i64) -> Result<()> {
        let bin = self.bin().await?;
        let title = sqlx::query(
            "INSERT OR IGNORE INTO titles (uuid, player_id, family, name, folded) VALUES (?, ?, '', '', '')",
        );
        let db = self.same_scope().await?.db;
        title.bind(Uuid::new_v4()).bind(bin).execute(&mut *db).await?;
        let update = sqlx::query(
            "UPDATE attempts SET title_id = (SELECT id FROM titles WHERE player_id = ?) WHERE id = ?",
        );
        update.bind(bin).bind(attempt).execute(db).await?;
        Ok(())
    }

    async fn attempts_at(&mut self, title: i64) -> Result<Vec<AttemptRow>> {
        let find = sqlx::query_as(
            "SELECT id, number, document_id, export_id FROM attempts WHERE title_id = ? ORDER BY number",
        );
        Ok(find.bind(title).fetch_all(self.read().await?.scope().db).await?)
    }
}
