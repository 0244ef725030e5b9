//! What a list shows of each hero, and a cache of it.
//!
//! A card needs the hero's rulebook, which can take a tenth of a second to parse. With the cards
//! cached, a shelf is quick however many rulebooks its heroes have, and needs only one at a time.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::Cache;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::AppState;
use crate::rules::Refusal;
use crate::rules::character::{Character, Stat};
use crate::rules::encounter::Status;
use crate::rules::rulebook::{Icon, Rulebook, Text, family_of};
use crate::rules::trail::Section;
use crate::rules::typed::truncated;
use crate::store::{self, Listed, Owner, Shelf, StoredText, Trash};
use crate::web::error::{Error, Result};
use crate::web::locale::Locale;

const CACHE_BYTES: u64 = 4 * 1024 * 1024;
/// About what a card and its entry take, apart from its texts.
const CARD_BYTES: usize = 512;
/// A card cuts a rulebook's texts to this many characters, since an old one may have any length.
const TEXT_LENGTH: usize = 200;

pub struct HeroCard {
    pub name: String,
    /// The id of the hero's rulebook, whichever version of it they play.
    pub family: String,
    pub book_title: Text,
    /// Which of the hero's titles they are in.
    pub reading: u32,
    pub section: Option<Section>,
    pub status: Option<Status>,
    /// The stat's icon, name and value.
    pub health: Option<(Icon, String, Stat)>,
    /// The icon and the pick of the book's first choice.
    pub pick: Option<(Icon, String)>,
}

impl HeroCard {
    fn of(hero: &Character, book: &Rulebook, locale: Locale) -> Self {
        let cut = |text: &str| truncated(text, TEXT_LENGTH);
        let is_short = book.title.all().concat().len() <= 4 * TEXT_LENGTH;
        let choice =
            book.choices.iter().take(1).find(|it| it.pick == 1 && !it.is_spent_at_creation());
        Self {
            name: cut(&hero.name),
            family: family_of(&book.id).to_owned(),
            book_title: if is_short {
                book.title.clone()
            } else {
                Text::plain(cut(locale.text(&book.title)))
            },
            reading: hero.place.reading,
            section: hero.place.section().cloned(),
            status: hero.status(book),
            health: book.health().map(|it| (it.icon, cut(locale.text(&it.name)), hero.stat(it))),
            pick: choice.map(|it| (it.icon, cut(&locale.picks(&hero.choices, it)))),
        }
    }
}

/// A hero's id, and a language's code.
type Key = (Uuid, &'static str);
/// A card, with the digest of the text that it was made from. That text names an unchanging rulebook.
type Entry = ([u8; 32], Arc<HeroCard>);

#[derive(Clone)]
struct BySize;

impl Weighter<Key, Entry> for BySize {
    fn weight(&self, _: &Key, (_, card): &Entry) -> u64 {
        let health = card.health.iter().map(|(_, name, _)| name.as_str());
        let pick = card.pick.iter().map(|(_, pick)| pick.as_str());
        let texts = health.chain(pick).chain(card.book_title.all()).chain([card.name.as_str()]);
        (CARD_BYTES + texts.map(str::len).sum::<usize>()) as u64
    }
}

pub struct HeroCards(Cache<Key, Entry, BySize>);

impl Default for HeroCards {
    fn default() -> Self {
        let count = usize::try_from(CACHE_BYTES).unwrap_or(0) / CARD_BYTES;
        Self(Cache::with_weighter(count, CACHE_BYTES, BySize))
    }
}

impl AppState {
    /// The book that one of the owner's heroes names. A hero whose book is missing, or does not
    /// load, is damaged.
    pub async fn book_of_hero(&self, owner: &Owner, id: &str) -> Result<Arc<Rulebook>> {
        self.stored_book(owner, id).await.map_err(|error| match error {
            Error::Store(store::Error::Refused(Refusal::Rulebook(cause))) => {
                store::Error::Damaged(format!("a hero's rulebook: {cause}")).into()
            }
            error => error,
        })
    }

    pub async fn hero_shelf(&self, owner: &Owner, locale: Locale) -> Result<Shelf<Arc<HeroCard>>> {
        let mut all = Shelf::default();
        for listed in self.store.unread_shelf::<Character>(owner).await? {
            let stored = self.store.read_listed(owner, listed).await?;
            all.push(&stored, self.hero_card(owner, locale, &stored).await?);
        }
        Ok(all)
    }

    pub async fn hero_trash(&self, owner: &Owner, locale: Locale) -> Result<Trash> {
        let unread = self.store.unread_trash::<Character>(owner).await?;
        let mut latest = Vec::new();
        for listed in unread.latest {
            let stored = self.store.read_listed(owner, listed).await?;
            latest.push(stored.labelled(self.hero_card(owner, locale, &stored).await?.is_none()));
        }
        Ok(Trash { latest, count: unread.count })
    }

    /// Returns `None` if the hero is damaged.
    async fn hero_card(
        &self,
        owner: &Owner,
        locale: Locale,
        stored: &Listed<StoredText>,
    ) -> Result<Option<Arc<HeroCard>>> {
        let (key, digest) = ((stored.id, locale.code()), Sha256::digest(&stored.state.0).into());
        if let Some((_, card)) = self.hero_cards.0.get(&key).filter(|(known, _)| *known == digest) {
            return Ok(Some(card));
        }
        let Some(hero) = stored.state.parse::<Character>() else { return Ok(None) };
        let card = match self.book_of_hero(owner, &hero.book).await {
            Err(error) if error.is_damaged() => return Ok(None),
            book => Arc::new(HeroCard::of(&hero, &*book?, locale)),
        };
        self.hero_cards.0.insert(key, (digest, card.clone()));
        Ok(Some(card))
    }
}
