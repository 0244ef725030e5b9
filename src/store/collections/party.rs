//! The party: the entries of the roster whose wounds are carried from one encounter to the next.

use sqlx::types::Json;
use uuid::Uuid;

use super::listing::StoredText;
use super::roster::RosterEntry;
use crate::rules::encounter::{Combatant, Creature, Encounter, EncounterError};
use crate::rules::{limits, typed};
use crate::store::db::bounded::{Budget, INLINE_BYTES};
use crate::store::db::scope::Scope;
use crate::store::{Owner, Result, Store};

/// One more than an encounter holds, so that a party too large to join one is refused as such.
const MEMBERS_READ: u32 = limits::COMBATANTS as u32 + 1;
/// Several times the text that an encounter holds, since some members may be in it already.
const JOINING_BYTES: i64 = 4 * 1024 * 1024;

/// Members of the party without their text, in the order that they were added.
#[derive(Default)]
pub(super) struct Party {
    ids: Vec<Uuid>,
    members: Vec<Creature>,
}

impl Party {
    /// The member that a row of this encounter stands for, with their id.
    pub fn member_for(&self, encounter: &Encounter, row: &Combatant) -> Option<(Uuid, &Creature)> {
        let place = encounter.member_of(row, &self.members)?;
        self.ids.get(place).copied().zip(self.members.get(place))
    }
}

impl Store {
    /// The members who may be in this encounter, without their text.
    pub async fn party_in(&self, owner: &Owner, encounter: &Encounter) -> Result<Vec<Creature>> {
        Ok(self.read(owner).await?.scope().party_in(encounter).await?.members)
    }

    /// The party with its text, to add to an encounter.
    pub async fn joining_party(&self, owner: &Owner) -> Result<Vec<Creature>> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let (mut members, mut budget) = (Vec::new(), Budget::of(JOINING_BYTES));
        for (id, inline) in scope.party_rows(&[]).await? {
            let text = scope.text_of(id, inline).await?;
            if !budget.spend(text.0.len()) {
                return Err(EncounterError::TooManyStatBlocks.into());
            }
            members.extend(creature_in(&text));
        }
        Ok(members)
    }
}

impl Scope<'_> {
    pub(super) async fn party_in(&mut self, encounter: &Encounter) -> Result<Party> {
        let rows = encounter.tracker.combatants.iter().filter(|row| row.is_party());
        let names = rows.flat_map(|row| {
            let joined_as = encounter.stat_block(row).map(Creature::search_name);
            joined_as.into_iter().chain([typed::words(&row.name).join(" ")])
        });
        let names: Vec<_> = names.collect();
        self.party(&names).await
    }

    /// Fails if another member of the party has this one's name, since wounds are carried by name.
    pub(super) async fn check_party_name(&mut self, id: Uuid, creature: &Creature) -> Result<()> {
        if !creature.is_party() {
            return Ok(());
        }
        let Party { ids, members } = self.party(&[creature.search_name()]).await?;
        let identity = creature.identity();
        if ids.iter().zip(members).any(|(other, it)| *other != id && it.identity() == identity) {
            return Err(EncounterError::InPartyAlready(creature.name.clone()).into());
        }
        Ok(())
    }

    /// Reads the members of [`Self::party_rows`] that are not damaged.
    async fn party(&mut self, search_names: &[String]) -> Result<Party> {
        let mut party = Party::default();
        for (id, inline) in self.party_rows(search_names).await? {
            if let Some(member) = creature_in(&self.text_of(id, inline).await?) {
                party.ids.push(id);
                party.members.push(member.without_text());
            }
        }
        Ok(party)
    }

    /// Finds the first members, and any later ones with these names. A wound looks for its member
    /// in the writer, which must not wait while thousands are read.
    async fn party_rows(
        &mut self,
        search_names: &[String],
    ) -> Result<Vec<(Uuid, Option<Vec<u8>>)>> {
        let find = sqlx::query_as(
            "SELECT uuid, iif(octet_length(state) <= ?1, state, NULL) FROM documents WHERE id IN (
                 SELECT id FROM (
                     SELECT id FROM documents INDEXED BY roster_party
                     WHERE player_id = ?2 AND kind = 'creature' AND deleted_at IS NULL AND state ->> 'side' = 'party'
                     ORDER BY id LIMIT ?3)
                 UNION ALL SELECT id FROM (
                     SELECT id FROM documents INDEXED BY roster_by_name
                     WHERE player_id = ?2 AND kind = 'creature' AND deleted_at IS NULL AND state ->> 'side' = 'party'
                       AND state ->> 'search_name' IN (SELECT value FROM json_each(?4)) LIMIT ?3))
             ORDER BY id",
        );
        let find = find.bind(INLINE_BYTES).bind(self.player).bind(MEMBERS_READ);
        Ok(find.bind(Json(search_names)).fetch_all(&mut *self.db).await?)
    }
}

fn creature_in(text: &StoredText) -> Option<Creature> {
    text.parse().map(|entry: RosterEntry| entry.creature)
}
