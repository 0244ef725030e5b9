//! Names a few of a player's documents, whatever their kind.

use super::listing::{Label, StoredText};
use super::roster::RosterEntry;
use crate::rules::arithmancy::Learner;
use crate::rules::character::Character;
use crate::rules::encounter::Encounter;
use crate::rules::player_data::OwnRulebook;
use crate::store::db::scope::Scope;
use crate::store::{Document, Result};

/// More than a page names, so that it can tell when there are others.
const DOCUMENTS_NAMED: u32 = 10;

impl Scope<'_> {
    /// The last played come first, and those in the trash last.
    pub(in crate::store) async fn latest_documents(&mut self) -> Result<Vec<Label>> {
        let find = sqlx::query_as(
            "SELECT id, kind FROM documents WHERE player_id = ? ORDER BY deleted_at, played_at DESC LIMIT ?",
        );
        let rows: Vec<(i64, String)> =
            find.bind(self.player).bind(DOCUMENTS_NAMED).fetch_all(&mut *self.db).await?;
        let mut labels = Vec::new();
        for (id, kind) in rows {
            let find = sqlx::query_scalar("SELECT state FROM documents WHERE id = ?");
            let text = StoredText(find.bind(id).fetch_one(&mut *self.db).await?);
            labels.push(Label { name: text.name(), is_damaged: !is_sound(&kind, &text) });
        }
        Ok(labels)
    }
}

fn is_sound(kind: &str, text: &StoredText) -> bool {
    match kind {
        Character::KIND => text.parse::<Character>().is_some(),
        Encounter::KIND => text.parse::<Encounter>().is_some(),
        Learner::KIND => text.parse::<Learner>().is_some(),
        OwnRulebook::KIND => text.parse::<OwnRulebook>().is_some(),
        RosterEntry::KIND => text.parse::<RosterEntry>().is_some(),
        _ => false,
    }
}
