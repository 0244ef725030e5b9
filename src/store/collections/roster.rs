//! The roster: a player's creatures and party, each a document without a journal.

use serde::{Deserialize, Serialize};
use sqlx::QueryBuilder;
use sqlx::types::Json;
use uuid::Uuid;

use super::shelf::Listed;
use crate::rules::encounter::{Combatant, Creature, Encounter, EncounterError};
use crate::rules::player_data::QuotaError;
use crate::rules::{Seen, typed};
use crate::store::db::scope::Scope;
use crate::store::documents::trash_cutoff;
use crate::store::{Author, Document, Owner, Result, Store};

/// How many words of a search count.
const SEARCH_WORDS: usize = 8;
/// How many of the latest deleted entries are offered for restoring.
const TRASH_LISTED: u32 = 50;
/// How many entries of one name are compared with a foe that is saved.
const NAMESAKES: u32 = 100;

/// A creature, with what the store needs in order to find it.
#[derive(Serialize, Deserialize)]
pub struct RosterEntry {
    #[serde(flatten)]
    pub creature: Creature,
    search_name: String,
    /// Its [identity](Creature::identity) when it was imported, so that an import knows it even after an edit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::store) imported_as: Option<String>,
}

impl Document for RosterEntry {
    const KIND: &'static str = "creature";
    const VERSION: i64 = 1;
    const QUOTA: QuotaError = QuotaError::Creatures;
}

impl RosterEntry {
    pub(in crate::store) fn new(creature: Creature, imported_as: Option<String>) -> Self {
        Self { search_name: creature.search_name(), creature, imported_as }
    }
}

/// One page of a search, for the roster's own page.
pub struct RosterSearch {
    pub found: Vec<(Uuid, Creature)>,
    /// How many entries the whole roster has.
    pub count: i64,
    pub deleted: Vec<Listed<Creature>>,
}

/// The roster's party, in the order that its members were added.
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
    pub async fn roster_page(
        &self,
        owner: &Owner,
        query: &str,
        skip: u32,
        count: u32,
    ) -> Result<RosterSearch> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let found = scope.search_roster(query, skip, count).await?;
        let count = sqlx::query_scalar(
            "SELECT count(*) FROM documents INDEXED BY roster_by_name
             WHERE player_id = ? AND kind = 'creature' AND deleted_at IS NULL",
        );
        let count = count.bind(scope.player).fetch_one(&mut *scope.db).await?;
        let deleted = sqlx::query_as(
            "SELECT uuid, state, played_at, deleted_at FROM documents INDEXED BY roster_trash
             WHERE player_id = ? AND kind = 'creature' AND deleted_at > ? ORDER BY deleted_at DESC LIMIT ?",
        );
        let deleted = deleted.bind(scope.player).bind(trash_cutoff()).bind(TRASH_LISTED);
        let deleted = deleted.fetch_all(scope.db).await?.into_iter().map(Listed::of_row).collect();
        Ok(RosterSearch { found, count, deleted })
    }

    /// The best few matches.
    pub async fn search_roster(
        &self,
        owner: &Owner,
        query: &str,
        count: u32,
    ) -> Result<Vec<(Uuid, Creature)>> {
        self.read(owner).await?.scope().search_roster(query, 0, count).await
    }

    pub async fn party(&self, owner: &Owner) -> Result<Vec<Creature>> {
        Ok(self.read(owner).await?.scope().party().await?.members)
    }

    pub async fn add_creature(&self, author: &Author, creature: Creature) -> Result<()> {
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let id = Uuid::new_v4();
                scope.check_party_name(id, &creature).await?;
                scope.insert(id, RosterEntry::new(creature, None)).await.map(drop)
            })
        });
        write.await.map(drop)
    }

    /// Replaces a creature with what `edit` makes of it, given what the author's editor showed.
    pub async fn edit_creature(
        &self,
        author: &Author,
        id: Uuid,
        edit: impl FnOnce(&Creature, &Seen) -> Result<Creature, EncounterError> + Send + 'static,
    ) -> Result<()> {
        let seen = author.page.seen.clone();
        let write = self.write_to(author, Some(id), move |mut scope| {
            Box::pin(async move { scope.update_creature(id, |it| edit(it, &seen)).await })
        });
        write.await.map(drop)
    }

    /// Saves a combatant of an encounter. A party member who is in the roster gets the row's numbers.
    /// Returns its name there, or `None` if the idempotency key was used before.
    pub async fn save_combatant(
        &self,
        author: &Author,
        id: Uuid,
        combatant: String,
    ) -> Result<Option<String>> {
        let write = self.write(author, move |mut scope| {
            Box::pin(async move {
                let encounter = scope.load::<Encounter>(id).await?.state;
                let combatant = encounter.tracker.find(&combatant)?;
                let creature = Creature::of(combatant, encounter.stat_block(combatant));
                match scope.party().await?.member_for(&encounter, combatant) {
                    Some((id, member)) => {
                        scope.update_creature(id, |it| Ok(it.with_numbers_of(&creature))).await?;
                        Ok(member.name.clone())
                    }
                    None => scope.insert_unless_known(creature).await,
                }
            })
        });
        write.await
    }
}

impl Scope<'_> {
    /// Finds the names that hold every word of `query`. The exact name comes first, then those that
    /// begin with it, then those with a word that does. With no query, the party comes first.
    async fn search_roster(
        &mut self,
        query: &str,
        skip: u32,
        count: u32,
    ) -> Result<Vec<(Uuid, Creature)>> {
        let words: Vec<_> = typed::words(query).into_iter().take(SEARCH_WORDS).collect();
        if words.is_empty() && !query.trim().is_empty() {
            return Ok(Vec::new());
        }
        let mut sql = QueryBuilder::new(
            "SELECT uuid, state FROM (
                 SELECT id AS found, state ->> 'search_name' AS name, ",
        );
        if words.is_empty() {
            sql.push("state ->> 'side' != 'party'");
        } else {
            sql.push("CASE instr(' ' || (state ->> 'search_name'), ");
            sql.push_bind(format!(" {}", words.join(" ")));
            sql.push(") WHEN 1 THEN 0 WHEN 0 THEN 2 ELSE 1 END");
        }
        sql.push(
            " AS rank FROM documents INDEXED BY roster_by_name
             WHERE kind = 'creature' AND deleted_at IS NULL AND player_id = ",
        );
        sql.push_bind(self.player);
        for word in words {
            sql.push(" AND instr(state ->> 'search_name', ").push_bind(word).push(")");
        }
        sql.push(" ORDER BY rank, name, id LIMIT ")
            .push_bind(count)
            .push(" OFFSET ")
            .push_bind(skip);
        sql.push(") JOIN documents ON id = found ORDER BY rank, name, id");
        let rows = sql.build_query_as().fetch_all(&mut *self.db).await?;
        Ok(rows.into_iter().map(|(id, Json(creature))| (id, creature)).collect())
    }

    /// Returns the creature's name.
    async fn insert_unless_known(&mut self, creature: Creature) -> Result<String> {
        let (namesakes, name) =
            (self.search_roster(&creature.name, 0, NAMESAKES).await?, creature.name.clone());
        if namesakes.iter().all(|(_, it)| it.identity() != creature.identity()) {
            self.insert(Uuid::new_v4(), RosterEntry::new(creature, None)).await?;
        }
        Ok(name)
    }

    pub(super) async fn party(&mut self) -> Result<Party> {
        let find = sqlx::query_as(
            "SELECT uuid, state FROM documents INDEXED BY roster_party
             WHERE player_id = ? AND kind = 'creature' AND deleted_at IS NULL AND state ->> 'side' = 'party'
             ORDER BY id",
        );
        let rows = find.bind(self.player).fetch_all(&mut *self.db).await?;
        let (ids, members) =
            rows.into_iter().map(|(id, Json(member)): (Uuid, Json<Creature>)| (id, member)).unzip();
        Ok(Party { ids, members })
    }

    /// Fails if another member of the party has this one's name, since wounds are carried by name.
    async fn check_party_name(&mut self, id: Uuid, creature: &Creature) -> Result<()> {
        if !creature.is_party() {
            return Ok(());
        }
        let (Party { ids, members }, identity) = (self.party().await?, creature.identity());
        if ids.iter().zip(members).any(|(other, it)| *other != id && it.identity() == identity) {
            return Err(EncounterError::InPartyAlready(creature.name.clone()).into());
        }
        Ok(())
    }

    pub(super) async fn update_creature(
        &mut self,
        id: Uuid,
        edit: impl FnOnce(&Creature) -> Result<Creature, EncounterError>,
    ) -> Result<()> {
        let mut row = self.load::<RosterEntry>(id).await?;
        let creature = edit(&row.state.creature)?;
        if creature.identity() != row.state.creature.identity() {
            self.check_party_name(id, &creature).await?;
        }
        row.state = RosterEntry::new(creature, row.state.imported_as);
        self.update(&mut row, None).await
    }
}
