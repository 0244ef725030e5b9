//! Adds an imported list to the roster, without the creatures that are there already.

use std::collections::HashMap;

use futures_util::TryStreamExt;
use sha2::{Digest, Sha256};
use sqlx::QueryBuilder;
use sqlx::types::Json;
use uuid::Uuid;

use super::roster::RosterEntry;
use crate::rules::encounter::Creature;
use crate::store::db::columns::to_json;
use crate::store::db::scope::Scope;
use crate::store::{Document, Result, now};

const ROWS_PER_INSERT: usize = 500;

impl Scope<'_> {
    /// Adds the creatures that the player does not have, and returns how many that was. Each entry
    /// stands for only one, since a list may hold two variants with the same name and numbers.
    pub(in crate::store) async fn import_roster(&mut self, all: Vec<Creature>) -> Result<usize> {
        if all.is_empty() {
            return Ok(0);
        }
        let find = sqlx::query_scalar(
            "SELECT state FROM documents WHERE player_id = ? AND kind = 'creature' AND deleted_at IS NULL",
        );
        let mut known: HashMap<_, usize> = HashMap::new();
        let mut own = find.bind(self.player).fetch(&mut *self.db);
        while let Some::<Json<RosterEntry>>(Json(entry)) = own.try_next().await? {
            let RosterEntry { creature, imported_as, .. } = entry;
            // What the player wrote stands only for an exact copy.
            let text =
                (imported_as.is_none() && !creature.is_party()).then(|| text_digest(&creature));
            let identity = creature.identity();
            for identity in imported_as.filter(|it| *it != identity).into_iter().chain([identity]) {
                *known.entry((identity, text)).or_default() += 1;
            }
        }
        drop(own);

        let mut states = Vec::new();
        for creature in all {
            let identity = creature.identity();
            let is_known = [Some(text_digest(&creature)), None].into_iter().any(|text| {
                let count = known.get_mut(&(identity.clone(), text)).filter(|count| **count > 0);
                count.map(|count| *count -= 1).is_some()
            });
            if !is_known {
                states.push(to_json(&RosterEntry::new(creature, Some(identity)))?);
            }
        }
        for chunk in states.chunks(ROWS_PER_INSERT) {
            let mut insert = QueryBuilder::new(
                "INSERT INTO documents (uuid, player_id, kind, version, state, created_at, played_at) ",
            );
            insert.push_values(chunk, |mut values, state| {
                values.push_bind(Uuid::new_v4()).push_bind(self.player);
                values
                    .push_bind(RosterEntry::KIND)
                    .push_bind(RosterEntry::VERSION)
                    .push_bind(state);
                values.push_bind(now()).push_bind(now());
            });
            insert.build().persistent(false).execute(&mut *self.db).await?;
        }
        self.check_limit::<RosterEntry>().await?;
        Ok(states.len())
    }
}

fn text_digest(creature: &Creature) -> [u8; 32] {
    let Creature { hp_dice, traits, actions, .. } = creature;
    Sha256::digest(format!("{hp_dice}\0{traits}\0{actions}")).into()
}
