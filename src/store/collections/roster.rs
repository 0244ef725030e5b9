//! The roster: a player's creatures and party, each a document without a journal.

use serde::{Deserialize, Serialize};
use sqlx::QueryBuilder;
use uuid::Uuid;

use super::listing::{Listed, ListedRow, Shelf, Trash, Unread};
use crate::rules::encounter::{Creature, Encounter, EncounterError};
use crate::rules::player_data::QuotaError;
use crate::rules::{Seen, typed};
use crate::store::db::bounded::INLINE_BYTES;
use crate::store::db::scope::Scope;
use crate::store::documents::trash_cutoff;
use crate::store::{Author, Document, Error, Owner, Result, Store, timestamp};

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
    /// Without their text.
    pub found: Shelf<Creature>,
    /// Whether another page follows.
    pub has_more: bool,
    /// How many entries the whole roster has.
    pub count: i64,
    pub trash: Trash,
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
        let mut rows = scope.search_roster(query, skip, count + 1).await?;
        let has_more = rows.len() > count as usize;
        rows.truncate(count as usize);
        let found = scope.read_creatures(rows, Creature::without_text).await?;
        let count = sqlx::query_scalar(
            "SELECT count(*) FROM documents INDEXED BY roster_by_name
             WHERE player_id = ? AND kind = 'creature' AND deleted_at IS NULL",
        );
        let count = count.bind(scope.player).fetch_one(&mut *scope.db).await?;
        let trash = scope.roster_trash().await?;
        drop(transaction);
        let trash = self.read_trash::<RosterEntry>(owner, trash).await?;
        Ok(RosterSearch { found, has_more, count, trash })
    }

    /// The best few matches that are not damaged.
    pub async fn search_roster(
        &self,
        owner: &Owner,
        query: &str,
        count: u32,
    ) -> Result<Vec<(Uuid, Creature)>> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        let rows = scope.search_roster(query, 0, count).await?;
        let found = scope.read_creatures(rows, |creature| creature).await?;
        Ok(found.live.into_iter().map(|it| (it.id, it.state)).collect())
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
                match scope.party_in(&encounter).await?.member_for(&encounter, combatant) {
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
    ) -> Result<Vec<ListedRow>> {
        let words: Vec<_> = typed::words(query).into_iter().take(SEARCH_WORDS).collect();
        if words.is_empty() && !query.trim().is_empty() {
            return Ok(Vec::new());
        }
        let mut sql = QueryBuilder::new("SELECT uuid, iif(octet_length(state) <= ");
        sql.push_bind(INLINE_BYTES).push(
            ", state, NULL), played_at, deleted_at FROM (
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
        Ok(sql.build_query_as().fetch_all(&mut *self.db).await?)
    }

    async fn read_creatures(
        &mut self,
        rows: Vec<ListedRow>,
        summarize: fn(Creature) -> Creature,
    ) -> Result<Shelf<Creature>> {
        let mut all = Shelf::default();
        for (id, inline, played_at, _) in rows {
            let state = self.text_of(id, inline).await?;
            let creature = state.parse().map(|entry: RosterEntry| summarize(entry.creature));
            let stored = Listed { id, state, played_at: timestamp(played_at), days_left: 0 };
            all.push(&stored, creature);
        }
        Ok(all)
    }

    /// Unlike that of other kinds, it is found by an index, since each letter of a search reads it.
    async fn roster_trash(&mut self) -> Result<Trash<Unread>> {
        let find = sqlx::query_as(
            "SELECT uuid, iif(octet_length(state) <= ?, state, NULL), played_at, deleted_at
             FROM documents INDEXED BY roster_trash
             WHERE player_id = ? AND kind = 'creature' AND deleted_at > ? ORDER BY deleted_at DESC LIMIT ?",
        );
        let find = find.bind(INLINE_BYTES).bind(self.player).bind(trash_cutoff());
        let rows = find.bind(TRASH_LISTED).fetch_all(&mut *self.db).await?;
        let count = sqlx::query_scalar(
            "SELECT count(*) FROM documents INDEXED BY roster_trash
             WHERE player_id = ? AND kind = 'creature' AND deleted_at > ?",
        );
        let count: u32 =
            count.bind(self.player).bind(trash_cutoff()).fetch_one(&mut *self.db).await?;
        Ok(Trash { latest: rows.into_iter().map(Listed::of_row).collect(), count: count as usize })
    }

    /// Fails for a deleted creature that is not JSON, which the roster's indexes cannot hold.
    pub(super) async fn check_restorable(&mut self, id: Uuid) -> Result<()> {
        let find = sqlx::query(
            "SELECT 1 FROM documents
             WHERE uuid = ? AND player_id = ? AND kind = 'creature' AND NOT json_valid(state)",
        );
        let found = find.bind(id).bind(self.player).fetch_optional(&mut *self.db).await?;
        found.map_or(Ok(()), |_| Err(Error::Damaged("a creature is not JSON".to_owned())))
    }

    /// Returns the creature's name.
    async fn insert_unless_known(&mut self, creature: Creature) -> Result<String> {
        let rows = self.search_roster(&creature.name, 0, NAMESAKES).await?;
        let namesakes = self.read_creatures(rows, Creature::without_text).await?.live;
        let name = creature.name.clone();
        if namesakes.iter().all(|it| it.state.identity() != creature.identity()) {
            self.insert(Uuid::new_v4(), RosterEntry::new(creature, None)).await?;
        }
        Ok(name)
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
