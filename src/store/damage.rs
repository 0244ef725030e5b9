//! Tells a sound record from a damaged one. A sound one can be read, and an import would take it.

use std::path::Path;
use std::sync::Arc;

use futures_util::TryStreamExt;
use serde::de::DeserializeOwned;
use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::db::columns::from_json;
use super::db::files::{self, FileError};
use super::db::scope::Scope;
use super::{Document, Result, RosterEntry};
use crate::rules::arithmancy::Learner;
use crate::rules::character::{Change, Character};
use crate::rules::encounter::{self, Encounter};
use crate::rules::player_data::{OwnRulebook, Record};
use crate::rules::rulebook::{self, Library, Rulebook};
use crate::rules::trail::{Events, SectionNotes};
use crate::rules::validate::Validate;

/// Reads stored JSON, and gives `None` for what is damaged. It parses rulebooks, and so needs a thread that may block.
pub struct Inspector {
    library: Library,
    /// The last hero's rulebook, and its text if it is a copy.
    book: Option<(Arc<Rulebook>, Option<String>)>,
}

impl Inspector {
    pub fn new(library: Library) -> Self {
        Self { library, book: None }
    }

    /// A hero's record has no notes yet.
    pub async fn document(
        &mut self,
        scope: &mut Scope<'_>,
        kind: &str,
        id: Uuid,
        json: &str,
    ) -> Result<Option<Record>> {
        Ok(match kind {
            Character::KIND => {
                let Ok(state) = from_json::<Character>(json) else { return Ok(None) };
                self.load_book(scope, &state.book).await?;
                let rulebook = self.book.as_ref().and_then(|(_, text)| text.clone());
                self.is_valid(&state).then(|| Record::Hero {
                    state: state.into(),
                    notes: String::new(),
                    rulebook,
                })
            }
            Encounter::KIND => {
                let is_valid =
                    |it: &Encounter| it.check(&()).and_then(|()| it.check_stat_blocks()).is_ok();
                sound(json, is_valid).map(|it| Record::Encounter(it.into()))
            }
            RosterEntry::KIND => sound(json, |it: &RosterEntry| it.creature.tidied().is_ok())
                .map(|it| Record::Creature(it.creature.into())),
            Learner::KIND => {
                sound(json, |it: &Learner| it.check().is_ok()).map(|it| Record::Learner(it.into()))
            }
            OwnRulebook::KIND => {
                let is_valid = |it: &OwnRulebook| rulebook::load_stored(&it.text).is_ok();
                sound(json, is_valid).map(|it| Record::Rulebook(id, it))
            }
            _ => None,
        })
    }

    /// A bookmark of the last hero.
    pub fn bookmark(&self, json: &str) -> Option<Character> {
        sound(json, |state| self.is_valid(state))
    }

    /// An earlier state may be of another built-in book, from which the hero was carried over.
    fn is_valid(&self, state: &Character) -> bool {
        let book = self.library.get(&state.book).ok().or(self.book.as_ref().map(|it| it.0.clone()));
        book.is_some_and(|book| {
            let mut state = state.clone();
            state.tidy(&book);
            state.check(&book).is_ok()
        })
    }

    async fn load_book(&mut self, scope: &mut Scope<'_>, id: &str) -> Result<()> {
        let text = scope.rulebook_copy(id).await?;
        if text.is_some() && self.book.as_ref().is_some_and(|(_, last)| *last == text) {
            return Ok(());
        }
        let book = match &text {
            Some(text) => rulebook::load_stored(text).ok().map(|it| Arc::new(it.book)),
            None => self.library.get(id).ok(),
        };
        self.book = book.map(|book| (book, text));
        Ok(())
    }
}

pub fn section_notes(json: &str) -> Option<SectionNotes> {
    sound(json, |it: &SectionNotes| it.check().is_ok())
}

pub fn events(json: &str) -> Option<Events> {
    sound(json, |it: &Events| it.check().is_ok())
}

fn sound<T: DeserializeOwned>(json: &str, is_valid: impl FnOnce(&T) -> bool) -> Option<T> {
    from_json(json).ok().filter(is_valid)
}

/// Reads every record of a database, and calls `report` with the player and a description of each that is damaged.
pub async fn find_damage(
    path: &Path,
    mut report: impl FnMut(i64, String),
) -> Result<(), FileError> {
    files::with_connection(files::base_options(path), async |db| {
        let mut scope = Scope { db, player: None };
        let found = async {
            sqlx::query("BEGIN").execute(&mut *scope.db).await?;
            scope.find_damaged_documents(&mut report).await?;
            scope.find_damaged_details(&mut report).await
        };
        found.await.map_err(|error| FileError::Other(error.to_string()))
    })
    .await
}

impl Scope<'_> {
    async fn find_damaged_documents(&mut self, report: &mut impl FnMut(i64, String)) -> Result<()> {
        let (mut inspector, mut after) = (Inspector::new(Library::default()), 0);
        let next = "SELECT id, player_id, kind, uuid, state FROM documents WHERE id > ? ORDER BY id LIMIT 1";
        while let Some::<(i64, i64, String, Uuid, Vec<u8>)>((id, player, kind, uuid, state)) =
            sqlx::query_as(next).bind(after).fetch_optional(&mut *self.db).await?
        {
            (after, self.player) = (id, Some(player));
            let state = str::from_utf8(&state).unwrap_or_default();
            if inspector.document(self, &kind, uuid, state).await?.is_none() {
                report(player, format!("{kind} {uuid}"));
            }
        }
        Ok(())
    }

    async fn find_damaged_details(&mut self, report: &mut impl FnMut(i64, String)) -> Result<()> {
        type IsSound = fn(&str) -> bool;
        fn reads_as<T: DeserializeOwned>(json: &str) -> bool {
            from_json::<T>(json).is_ok()
        }
        let of_kind =
            |kind| format!("steps JOIN documents ON id = document_id WHERE kind = '{kind}'");
        let details: [(_, _, _, IsSound); 5] = [
            (
                "'step ' || number || ' of character'",
                "changes",
                of_kind(Character::KIND),
                reads_as::<Vec<Change>>,
            ),
            (
                "'step ' || number || ' of encounter'",
                "changes",
                of_kind(Encounter::KIND),
                reads_as::<Vec<encounter::Change>>,
            ),
            (
                "'a bookmark of character'",
                "bookmarks.state",
                "bookmarks JOIN documents ON documents.id = document_id".into(),
                reads_as::<Character>,
            ),
            (
                "'the notes on section ' || section || ' of map'",
                "state",
                "lore JOIN titles ON id = title_id".into(),
                |json| section_notes(json).is_some(),
            ),
            (
                "'the foes and items of section ' || section || ' of map'",
                "events",
                "visits JOIN attempts ON attempts.id = attempt_id JOIN titles ON titles.id = title_id
                 WHERE events IS NOT NULL"
                    .into(),
                |json| events(json).is_some(),
            ),
        ];
        // A check upgrades nothing, and an older database has no events.
        let find = sqlx::query("SELECT 1 FROM pragma_table_info('visits') WHERE name = 'events'");
        let has_events = find.fetch_optional(&mut *self.db).await?.is_some();
        for (what, column, from, is_sound) in details {
            if column == "events" && !has_events {
                continue;
            }
            let find =
                AssertSqlSafe(format!("SELECT player_id, {what}, uuid, {column} FROM {from}"));
            let mut rows = sqlx::query_as(find).fetch(&mut *self.db);
            while let Some::<(i64, String, Uuid, Vec<u8>)>((player, what, uuid, json)) =
                rows.try_next().await?
            {
                if !str::from_utf8(&json).is_ok_and(is_sound) {
                    report(player, format!("{what} {uuid}"));
                }
            }
        }
        Ok(())
    }
}
