//! Lists a player's documents. Each is read in turn and only a summary is kept, so a list needs
//! little memory, and a damaged document spoils only its own entry.

use jiff::Timestamp;
use serde::Deserialize;
use uuid::Uuid;

use crate::rules::limits;
use crate::rules::typed::truncated;
use crate::store::db::bounded::{INLINE_BYTES, parse};
use crate::store::db::scope::Scope;
use crate::store::documents::trash_cutoff;
use crate::store::{DAY, Document, Owner, Result, Store, timestamp};

/// How many of the latest deleted documents of one kind are offered for restoring.
const TRASH_LISTED: u32 = 500;

/// A player's documents of one kind. The most recently played come first, and a copy comes right
/// after its original.
pub struct Shelf<S> {
    pub live: Vec<Listed<S>>,
    pub damaged: Vec<Listed<Label>>,
}

/// The latest deleted documents of one kind, and how many there are in all.
pub struct Trash<S = Label> {
    pub latest: Vec<Listed<S>>,
    pub count: usize,
}

/// One document in a list. `state` is as much of it as the list needs.
pub struct Listed<S> {
    pub id: Uuid,
    pub state: S,
    pub played_at: Timestamp,
    /// For one that is deleted, the days left in which to restore it.
    pub days_left: i64,
}

/// All that is shown of a document that is deleted or damaged.
pub struct Label {
    /// It is empty if the damage has taken it.
    pub name: String,
    pub is_damaged: bool,
}

/// A document's text if it was small enough to come with its row: see [`Store::read_listed`].
pub struct Unread(Option<Vec<u8>>);

/// A document's state as it is stored, which may not be JSON, or even UTF-8.
pub struct StoredText(pub Vec<u8>);

/// A document's `uuid`, its `state` if that is small, `played_at` and `deleted_at`.
pub(super) type ListedRow = (Uuid, Option<Vec<u8>>, i64, Option<i64>);

impl<S> Default for Shelf<S> {
    fn default() -> Self {
        Self { live: Vec::new(), damaged: Vec::new() }
    }
}

impl<S> Shelf<S> {
    /// Adds a document, which is damaged if it has no `summary`.
    pub fn push(&mut self, stored: &Listed<StoredText>, summary: Option<S>) {
        match summary {
            Some(summary) => self.live.push(stored.with(summary)),
            None => self.damaged.push(stored.labelled(true)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.live.is_empty() && self.damaged.is_empty()
    }
}

impl<S> Listed<S> {
    fn with<T>(&self, state: T) -> Listed<T> {
        Listed { id: self.id, state, played_at: self.played_at, days_left: self.days_left }
    }
}

impl Listed<Unread> {
    pub(super) fn of_row((id, text, played_at, deleted_at): ListedRow) -> Self {
        let days_left = deleted_at.map_or(0, |at| (at - trash_cutoff() + DAY - 1) / DAY);
        Self { id, state: Unread(text), played_at: timestamp(played_at), days_left }
    }
}

impl Listed<StoredText> {
    pub fn labelled(&self, is_damaged: bool) -> Listed<Label> {
        self.with(Label { name: self.state.name(), is_damaged })
    }
}

impl StoredText {
    /// Returns `None` if it is damaged.
    pub fn parse<D: Document>(&self) -> Option<D> {
        parse(&self.0)
    }

    /// The document's name, if it can be had. Every kind stores its own before any other.
    pub fn name(&self) -> String {
        const KEY: &[u8] = b"\"name\":";
        let start = self.0.windows(KEY.len()).position(|it| it == KEY);
        let rest = start.and_then(|start| self.0.get(start + KEY.len()..)).unwrap_or_default();
        let name = String::deserialize(&mut serde_json::Deserializer::from_slice(rest));
        truncated(name.unwrap_or_default().trim(), limits::NAME_LENGTH)
    }
}

impl Store {
    /// Lists the documents that are not deleted, each as `summarize` leaves it.
    pub async fn shelf<D: Document, S>(
        &self,
        owner: &Owner,
        summarize: impl Fn(D) -> S,
    ) -> Result<Shelf<S>> {
        let mut all = Shelf::default();
        for listed in self.unread_shelf::<D>(owner).await? {
            let stored = self.read_listed(owner, listed).await?;
            all.push(&stored, stored.state.parse().map(&summarize));
        }
        Ok(all)
    }

    pub async fn trash<D: Document>(&self, owner: &Owner) -> Result<Trash> {
        let unread = self.unread_trash::<D>(owner).await?;
        self.read_trash::<D>(owner, unread).await
    }

    pub(super) async fn read_trash<D: Document>(
        &self,
        owner: &Owner,
        unread: Trash<Unread>,
    ) -> Result<Trash> {
        let mut latest = Vec::new();
        for listed in unread.latest {
            let stored = self.read_listed(owner, listed).await?;
            latest.push(stored.labelled(stored.state.parse::<D>().is_none()));
        }
        Ok(Trash { latest, count: unread.count })
    }

    /// Like [`Self::shelf`], for a caller whose summary has more to wait for.
    pub async fn unread_shelf<D: Document>(&self, owner: &Owner) -> Result<Vec<Listed<Unread>>> {
        let mut transaction = self.read(owner).await?;
        let scope = transaction.scope();
        let find = sqlx::query_as(
            "SELECT uuid, iif(octet_length(state) <= ?, state, NULL), played_at, deleted_at FROM documents
             WHERE player_id = ? AND kind = ? AND deleted_at IS NULL ORDER BY played_at DESC, id",
        );
        let find = find.bind(INLINE_BYTES).bind(scope.player).bind(D::KIND);
        Ok(find.fetch_all(scope.db).await?.into_iter().map(Listed::of_row).collect())
    }

    /// The same for [`Self::trash`].
    pub async fn unread_trash<D: Document>(&self, owner: &Owner) -> Result<Trash<Unread>> {
        let mut transaction = self.read(owner).await?;
        let scope = transaction.scope();
        let find = sqlx::query_as(
            "SELECT uuid, iif(octet_length(state) <= ?, state, NULL), played_at, deleted_at FROM documents
             WHERE player_id = ? AND kind = ? AND deleted_at > ?
             ORDER BY deleted_at DESC, played_at DESC, id LIMIT ?",
        );
        let find = find.bind(INLINE_BYTES).bind(scope.player).bind(D::KIND).bind(trash_cutoff());
        let rows = find.bind(TRASH_LISTED).fetch_all(&mut *scope.db).await?;
        let count = sqlx::query_scalar(
            "SELECT count(*) FROM documents WHERE player_id = ? AND kind = ? AND deleted_at > ?",
        );
        let count = count.bind(scope.player).bind(D::KIND).bind(trash_cutoff());
        let count: u32 = count.fetch_one(scope.db).await?;
        Ok(Trash { latest: rows.into_iter().map(Listed::of_row).collect(), count: count as usize })
    }

    /// Gives a listed document its text. No connection is held between two, so a long list does not
    /// keep others waiting. One that has been swept meanwhile has no text.
    pub async fn read_listed(
        &self,
        owner: &Owner,
        mut listed: Listed<Unread>,
    ) -> Result<Listed<StoredText>> {
        let text = match listed.state.0.take() {
            Some(text) => Some(StoredText(text)),
            None => self.read(owner).await?.scope().stored_text(listed.id).await?,
        };
        Ok(listed.with(text.unwrap_or(StoredText(Vec::new()))))
    }

    /// The text of a document of any kind, even a damaged one or one in the trash.
    pub async fn stored_text(&self, owner: &Owner, id: Uuid) -> Result<StoredText> {
        let mut transaction = self.read(owner).await?;
        let mut scope = transaction.scope();
        scope.stored_text(id).await?.ok_or_else(|| scope.not_found())
    }
}

impl Scope<'_> {
    async fn stored_text(&mut self, id: Uuid) -> Result<Option<StoredText>> {
        let find = sqlx::query_scalar(
            "SELECT state FROM documents
             WHERE uuid = ? AND player_id = ? AND (deleted_at IS NULL OR deleted_at > ?)",
        );
        let find = find.bind(id).bind(self.player).bind(trash_cutoff());
        Ok(find.fetch_optional(&mut *self.db).await?.map(StoredText))
    }

    /// A document's text: `inline` if that came with its row, or else read now.
    pub(super) async fn text_of(
        &mut self,
        id: Uuid,
        inline: Option<Vec<u8>>,
    ) -> Result<StoredText> {
        match inline {
            Some(text) => Ok(StoredText(text)),
            None => Ok(self.stored_text(id).await?.unwrap_or(StoredText(Vec::new()))),
        }
    }
}
