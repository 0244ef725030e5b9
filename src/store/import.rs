//! Adding what a file held: all of it or none, and over nothing.

use std::collections::HashMap;

use sqlx::QueryBuilder;
use uuid::Uuid;

use super::columns::id_column;
use super::players::Scope;
use super::{Author, Document, Result, RulebookCopy, Store};
use crate::rules::belongings::{Attempt, Belongings, Chart, Journal};
use crate::rules::trail::Visit;

const STEPS_PER_INSERT: usize = 1000;

#[derive(Default)]
pub struct Imported {
    pub heroes: Vec<Uuid>,
    /// How many sections had no room for the file's note or choices beside their own.
    pub crowded_sections: usize,
}

impl Store {
    /// Returns `None` for a repeated request.
    pub async fn import(&self, author: &Author, all: Belongings) -> Result<Option<Imported>> {
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let (mut imported, mut documents) = (Imported::default(), Vec::new());
                for (id, text) in all.copies {
                    scope.keep_copy(RulebookCopy { id, text }).await?;
                }
                for (id, rulebook) in all.rulebooks {
                    scope.insert(id, rulebook).await?;
                }
                for learner in all.learners {
                    scope.insert(Uuid::new_v4(), learner).await?;
                }
                for (encounter, journal) in all.encounters {
                    scope.insert_with_journal(Uuid::new_v4(), encounter, &journal).await?;
                }
                for hero in all.heroes {
                    let (uuid, place) = (Uuid::new_v4(), hero.state.place.clone());
                    let id = scope.insert_with_journal(uuid, hero.state, &hero.journal).await?;
                    scope.start_notes(id, &hero.notes).await?;
                    for bookmark in &hero.bookmarks {
                        scope.put_bookmark(id, bookmark).await?;
                    }
                    imported.heroes.push(uuid);
                    documents.push((id, place));
                }
                let heroes: Vec<_> = documents.iter().map(|(id, _)| *id).collect();
                for chart in all.charts {
                    imported.crowded_sections += scope.add_chart(chart, &heroes).await?;
                }
                // A file need not have a map.
                for (id, place) in documents {
                    let attempt = scope.attempt(id, place.reading).await?;
                    scope
                        .put_visits(
                            attempt.id,
                            &Vec::from_iter(place.visit.map(|it| (it, place.has_died.into()))),
                        )
                        .await?;
                }
                Ok(imported)
            })
        });
        write.await
    }
}

impl Scope<'_> {
    async fn insert_with_journal<D: Document>(
        &mut self,
        uuid: Uuid,
        state: D,
        journal: &Journal,
    ) -> Result<i64> {
        let mut row = self.insert(uuid, state).await?;
        let numbered: Vec<_> = (journal.forgotten + 1..).zip(&journal.steps).collect();
        for chunk in numbered.chunks(STEPS_PER_INSERT) {
            let mut insert = QueryBuilder::new(
                "INSERT INTO steps (document_id, number, created_at, changes, visit, section) ",
            );
            insert.push_values(chunk, |mut values, (number, step)| {
                values
                    .push_bind(row.id)
                    .push_bind(number)
                    .push_bind(step.at.as_microsecond())
                    .push_bind(&step.changes);
                values.push_bind(step.heading.as_ref().map(|(visit, _)| id_column(*visit)));
                values.push_bind(step.heading.as_ref().map(|(_, section)| section.as_str()));
            });
            insert.build().persistent(false).execute(&mut *self.db).await?;
        }
        let standing = numbered.iter().rev().nth(journal.undone);
        row.cursor = standing.map_or(journal.forgotten, |(number, _)| *number);
        self.update(&row, None).await.map(|()| row.id)
    }

    /// Joins it to the player's map of that title, if there is one. Returns how many sections were too full.
    async fn add_chart(&mut self, chart: Chart, heroes: &[i64]) -> Result<usize> {
        let title = self.title_named(&chart.family, &chart.title).await?.id;
        let find = sqlx::query_as(
            "SELECT id, number, document_id IS NULL FROM attempts WHERE title_id = ? ORDER BY number",
        );
        let rows: Vec<(i64, u32, bool)> = find.bind(title).fetch_all(&mut *self.db).await?;
        let (is_new, mut stored, mut numbers) = (rows.is_empty(), Vec::new(), HashMap::new());
        for (id, number, is_heroless) in rows {
            stored.push((id, number, is_heroless, self.visits(id).await?));
        }

        for Attempt { number, hero, reading, visits } in chart.attempts {
            let document = hero.and_then(|place| heroes.get(place)).copied();
            // Each hero's file holds the other attempts too, and those must not be counted twice.
            let same = stored.iter().position(|(_, _, is_heroless, theirs)| match document {
                None => is_part(&visits, theirs),
                Some(_) => *is_heroless && is_part(theirs, &visits),
            });
            let (id, new_number) = match same.map(|place| stored.remove(place)) {
                Some((_, known, ..)) if document.is_none() => {
                    numbers.insert(number, known);
                    continue;
                }
                Some((id, known, ..)) => (id, known),
                None => {
                    let begun = self.begin_attempt(title, None, reading).await?;
                    (begun.id, if is_new { number } else { begun.number })
                }
            };
            let claim = sqlx::query(
                "UPDATE attempts SET number = ?, document_id = ?, reading = ? WHERE id = ?",
            );
            claim
                .bind(new_number)
                .bind(document)
                .bind(reading)
                .bind(id)
                .execute(&mut *self.db)
                .await?;
            self.put_visits(id, &visits).await?;
            numbers.insert(number, new_number);
        }

        let mut crowded = 0;
        for (section, lore) in chart.lore {
            let mut own = self.lore(title, &section).await?;
            crowded +=
                usize::from(own.absorb(lore.renumbered(|old| numbers.get(&old).copied())).is_err());
            self.put_lore(title, &section, &own).await?;
        }
        Ok(crowded)
    }
}

/// Whether `whole` is the same attempt as `part`, perhaps played further.
fn is_part(part: &[(Visit, u32)], whole: &[(Visit, u32)]) -> bool {
    part.is_empty() == whole.is_empty() && whole.starts_with(part)
}
