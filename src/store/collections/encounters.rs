//! Encounters as documents with a journal, and what their steps leave for the next encounter.

use uuid::Uuid;

use crate::rules::encounter::{CONDITIONS, Cause, Change, Combatant, Encounter, TrackerChange};
use crate::rules::limits;
use crate::rules::player_data::QuotaError;
use crate::store::db::scope::Scope;
use crate::store::documents::Row;
use crate::store::journal::hooks::Direction;
use crate::store::{Document, Owner, Result, Store, WithJournal, now};

impl Document for Encounter {
    const KIND: &'static str = "encounter";
    const VERSION: i64 = 1;
    const QUOTA: QuotaError = QuotaError::Encounters;
}

impl WithJournal for Encounter {
    async fn after_step(
        scope: &mut Scope<'_>,
        row: &Row<Self>,
        changes: &[Change],
        direction: Direction,
    ) -> Result<()> {
        let mut wounded = Vec::new();
        for change in changes.iter().filter_map(Change::in_tracker) {
            let TrackerChange::Updated { cause, before, after } = change else { continue };
            if after.is_party() && after.hp != before.hp && *cause != Cause::Carried {
                wounded.push((*cause, before, after));
            }
            if direction == Direction::Forward && *cause == Cause::Edit {
                scope.remember_conditions(before, after).await?;
            }
        }
        scope.carry_wounds(&row.state, &wounded, direction).await
    }
}

/// What an encounter's page shows besides the encounter.
pub struct EncounterExtras {
    /// The secret of its players' view, if it is shared.
    pub view_secret: Option<String>,
    /// The player's own conditions, the latest first.
    pub recent_conditions: Vec<String>,
}

impl Store {
    pub async fn encounter_extras(&self, owner: &Owner, id: Uuid) -> Result<EncounterExtras> {
        let mut transaction = self.read(owner).await?;
        let scope = transaction.scope();
        let secret = sqlx::query_scalar(
            "SELECT secret FROM shared_views JOIN documents ON id = document_id WHERE uuid = ? AND player_id = ?",
        );
        let view_secret = secret.bind(id).bind(scope.player).fetch_optional(&mut *scope.db).await?;
        let recent = sqlx::query_scalar(
            "SELECT text FROM recent_conditions WHERE player_id = ? ORDER BY used_at DESC",
        );
        let recent_conditions = recent.bind(scope.player).fetch_all(scope.db).await?;
        Ok(EncounterExtras { view_secret, recent_conditions })
    }
}

impl Scope<'_> {
    /// Gives the roster's party the HP that they have in this encounter. An undo or a reset leaves
    /// alone a member whose HP has changed elsewhere since.
    async fn carry_wounds(
        &mut self,
        encounter: &Encounter,
        wounded: &[(Cause, &Combatant, &Combatant)],
        direction: Direction,
    ) -> Result<()> {
        if wounded.is_empty() {
            return Ok(());
        }
        let party = self.party_in(encounter).await?;
        for &(cause, before, after) in wounded {
            let Some((id, member)) = party.member_for(encounter, after) else { continue };
            let is_forward = direction == Direction::Forward;
            let (old, new) = if is_forward { (before, after) } else { (after, before) };
            if (is_forward && cause != Cause::Reset) || member.with_hp_of(old) == *member {
                self.update_creature(id, |member| Ok(member.with_hp_of(new))).await?;
            }
        }
        Ok(())
    }

    async fn remember_conditions(&mut self, before: &Combatant, after: &Combatant) -> Result<()> {
        let is_new = |text: &&String| !before.conditions.contains(text);
        let is_own = |text: &&String| !CONDITIONS.contains(&text.as_str());
        let Some(text) = after.conditions.iter().filter(is_new).find(is_own) else { return Ok(()) };
        let insert = sqlx::query(
            "REPLACE INTO recent_conditions (player_id, text, used_at) VALUES (?, ?, ?)",
        );
        insert.bind(self.player).bind(text).bind(now()).execute(&mut *self.db).await?;
        let trim = sqlx::query(
            "DELETE FROM recent_conditions WHERE player_id = ?1 AND text NOT IN (
                 SELECT text FROM recent_conditions WHERE player_id = ?1 ORDER BY used_at DESC LIMIT ?2)",
        );
        trim.bind(self.player).bind(limits::RECENT_CONDITIONS).execute(&mut *self.db).await?;
        Ok(())
    }
}
