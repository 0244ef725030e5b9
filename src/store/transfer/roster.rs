//! Adds an imported list to the roster, without the creatures that are there already.

use std::collections::HashMap;

use futures_util::TryStreamExt;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::rules::encounter::Creature;
use crate::store::db::columns::{Lossy, from_json, to_json};
use crate::store::db::scope::Scope;
use crate::store::{Document, Result, RosterEntry};

/// How many entries the roster had with each identity. One that the player wrote also has a digest
/// of its text, since it stands only for an exact copy.
pub struct KnownCreatures(HashMap<(String, Option<[u8; 32]>), usize>);

impl KnownCreatures {
    pub async fn of(scope: Scope<'_>) -> Result<Self> {
        let find = sqlx::query_scalar(
            "SELECT state FROM documents WHERE player_id = ? AND kind = 'creature' AND deleted_at IS NULL",
        );
        let mut known: HashMap<_, usize> = HashMap::new();
        let mut own = find.bind(scope.player).fetch(scope.db);
        while let Some::<Lossy>(Lossy(state)) = own.try_next().await? {
            let Ok(RosterEntry { creature, imported_as, .. }) = from_json(&state) else { continue };
            let text =
                (imported_as.is_none() && !creature.is_party()).then(|| text_digest(&creature));
            let identity = creature.identity();
            for identity in imported_as.filter(|it| *it != identity).into_iter().chain([identity]) {
                *known.entry((identity, text)).or_default() += 1;
            }
        }
        Ok(Self(known))
    }

    /// Whether an entry stands for this creature. Each stands for only one, since a list may hold
    /// two variants with the same name and numbers.
    pub fn take(&mut self, creature: &Creature) -> bool {
        [Some(text_digest(creature)), None].into_iter().any(|text| {
            let count = self.0.get_mut(&(creature.identity(), text)).filter(|count| **count > 0);
            count.map(|count| *count -= 1).is_some()
        })
    }
}

impl Scope<'_> {
    /// The caller checks the roster's limit, once for the whole list.
    pub(super) async fn insert_imported(&mut self, creature: Creature) -> Result<()> {
        let identity = creature.identity();
        let state = to_json(&RosterEntry::new(creature, Some(identity)))?;
        self.insert_json(RosterEntry::KIND, RosterEntry::VERSION, Uuid::new_v4(), state)
            .await
            .map(drop)
    }
}

fn text_digest(creature: &Creature) -> [u8; 32] {
    let Creature { hp_dice, traits, actions, .. } = creature;
    Sha256::digest(format!("{hp_dice}\0{traits}\0{actions}")).into()
}
