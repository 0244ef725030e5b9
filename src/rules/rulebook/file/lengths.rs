//! Keeps each text, key and list of a file within its limit, since a page repeats them many times.

use std::collections::HashSet;

use toml::Spanned;
use toml::de::{DeArray, DeString, DeTable, DeValue};

use super::Age;
use crate::rules::rulebook::mistake::{Cause, Valid};
use crate::rules::typed::truncated;
use crate::rules::{limits, typed};

/// What a value is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// One line, which may be empty.
    Name,
    /// A name that is either empty or fit for a hero.
    HeroName,
    ItemName,
    Sentence,
    Paragraph,
    /// A list of ids, in which a second mention says nothing.
    Ids,
}

/// The kind of the value at a path. The path has no step for a place in a list.
fn kind_at(path: &[&str]) -> Option<Kind> {
    Some(match path {
        ["fights", _, within @ ..] | ["fight", within @ ..] => match within {
            ["name"]
            | ["names", _]
            | ["foe" | "values" | "steps", _, "name"]
            | ["steps", _, "cases" | "options", "name"] => Kind::Name,
            ["steps", _, "say"] | ["steps", _, "cases" | "options", "say"] => Kind::Sentence,
            ["help"] => Kind::Paragraph,
            ["fighters"] => Kind::Ids,
            _ => return None,
        },
        ["tables", ..] => return None,
        ["companions", _, within @ ..] if within.len() > 1 => return kind_at(within),
        ["choices", _, "options", id, key] => return kind_at(&["bonuses", id, key]),
        ["default_name"] => Kind::HeroName,
        ["items", _, "name"] | ["lists", _, "words"] => Kind::ItemName,
        ["choices", _, "prompt"] | ["checks", _, "cases", "say"] => Kind::Sentence,
        ["premise" | "caveat"]
        | ["dice" | "carry_over", "help"]
        | ["carry_over", "from", _, "help"]
        | [_, _, "help"] => Kind::Paragraph,
        ["carry_over", "again"] | ["unsure"] | [_, _, "other_stats" | "counts_as"] => Kind::Ids,
        ["carry_over", ..] => return None,
        ["title" | "aliases"]
        | ["lists", _, "slots", _]
        | [_, _, "name" | "aliases" | "passed" | "failed"] => Kind::Name,
        _ => return None,
    })
}

impl Kind {
    fn limit(self) -> usize {
        match self {
            Self::Name | Self::HeroName | Self::Ids => limits::NAME_LENGTH,
            Self::ItemName => limits::ITEM_NAME_LENGTH,
            Self::Sentence => limits::RULEBOOK_SENTENCE_LENGTH,
            Self::Paragraph => limits::RULEBOOK_PARAGRAPH_LENGTH,
        }
    }
}

/// Refuses a new file that passes a limit, and mends a stored one.
pub fn fit(book: &mut DeTable<'_>, age: Age) -> Valid {
    // Some entries take long to read, so they are counted before any is.
    for section in ["items", "choices", "fights"] {
        let count = book.get(section).and_then(|it| it.get_ref().as_table()).map(DeTable::len);
        let limit = if section == "items" { limits::ITEMS } else { limits::RULEBOOK_ENTRIES };
        Cause::at_most(limit, count.unwrap_or(0), section)?;
    }
    Walk { age, keys: Vec::new(), path: Vec::new() }.table(book)
}

struct Walk<'i> {
    age: Age,
    /// The keys that lead to the value in hand.
    keys: Vec<DeString<'i>>,
    /// The same with the places in lists, for a mistake.
    path: Vec<DeString<'i>>,
}

impl<'i> Walk<'i> {
    /// Whether the value in hand must be mended. In a new file, that is a mistake.
    fn must_mend(&self, is_sound: bool, cause: impl FnOnce() -> Cause) -> Valid<bool> {
        match self.age {
            Age::New if !is_sound => Err(cause().at(&self.path.join("."))),
            _ => Ok(!is_sound),
        }
    }

    fn table(&mut self, table: &mut DeTable<'i>) -> Valid {
        // No formula could name a key that is longer than itself, so a stored book does not miss it.
        let can_be_named = |key: &Spanned<DeString>| key.get_ref().len() <= limits::FORMULA_LENGTH;
        if self.age == Age::Stored && !table.keys().all(can_be_named) {
            *table = std::mem::take(table).into_iter().filter(|it| can_be_named(&it.0)).collect();
        }
        for (key, value) in table.iter_mut() {
            self.keys.push(key.get_ref().clone());
            self.path.push(key.get_ref().clone());
            let limit = limits::NAME_LENGTH;
            let cause = || Cause::new("mistake-long-key").with("limit", limit);
            self.must_mend(key.get_ref().len() <= limit, cause)?;
            let kind = kind_at(&self.keys.iter().map(AsRef::as_ref).collect::<Vec<_>>());
            self.value(value.get_mut(), kind)?;
            self.keys.pop();
            self.path.pop();
        }
        Ok(())
    }

    fn value(&mut self, value: &mut DeValue<'i>, kind: Option<Kind>) -> Valid {
        match (value, kind) {
            (DeValue::Array(ids), Some(Kind::Ids)) => {
                let mut seen = HashSet::new();
                let is_new = |id: &Spanned<DeValue<'_>>| {
                    id.get_ref().as_str().is_none_or(|id| seen.insert(id.to_owned()))
                };
                *ids = std::mem::replace(ids, DeArray::new()).into_iter().filter(is_new).collect();
            }
            (DeValue::Array(values), _) => {
                for (place, value) in values.iter_mut().enumerate() {
                    self.path.push(place.to_string().into());
                    self.value(value.get_mut(), kind)?;
                    self.path.pop();
                }
            }
            (DeValue::Table(table), None) => self.table(table)?,
            (DeValue::Table(languages), Some(kind)) if !languages.is_empty() => {
                self.languages(languages, kind)?;
            }
            (value @ DeValue::Table(_), Some(kind @ Kind::ItemName)) => {
                *value = DeValue::String("".into());
                self.value(value, Some(kind))?;
            }
            (DeValue::String(text), Some(kind)) => self.text(text, kind)?,
            _ => {}
        }
        Ok(())
    }

    fn languages(&mut self, texts: &mut DeTable<'i>, kind: Kind) -> Valid {
        let limit = limits::RULEBOOK_LANGUAGES;
        let is_code = |code: &str| code.len() <= limits::NAME_LENGTH;
        let is_sound = texts.len() <= limit && texts.keys().all(|code| is_code(code.get_ref()));
        if self.must_mend(is_sound, || Cause::new("mistake-many-languages").with("limit", limit))? {
            let cut = |(code, text): (Spanned<DeString<'i>>, _)| {
                let short = truncated(code.get_ref(), limits::NAME_LENGTH);
                (Spanned::new(code.span(), short.into()), text)
            };
            let mut all: Vec<_> = std::mem::take(texts).into_iter().collect();
            all.sort_by_key(|(code, _)| code.get_ref() != "en");
            *texts = all.into_iter().take(limit).map(cut).collect();
        }
        for (code, text) in texts.iter_mut() {
            if let DeValue::String(text) = text.get_mut() {
                self.path.push(code.get_ref().clone());
                self.text(text, kind)?;
                self.path.pop();
            }
        }
        Ok(())
    }

    fn text(&self, text: &mut DeString<'i>, kind: Kind) -> Valid {
        let (limit, length) = (kind.limit(), text.chars().count());
        let too_long =
            || Cause::new("mistake-long-text").with("limit", limit).with("length", length);
        if self.must_mend(length <= limit, too_long)? {
            *text = truncated(text, limit).into();
        }
        let is_one_line = matches!(kind, Kind::Sentence | Kind::Paragraph | Kind::Ids)
            || !text.contains(char::is_control);
        if self.must_mend(is_one_line, || Cause::new("mistake-not-one-line"))? {
            *text = text.replace(char::is_control, " ").into();
        }
        let if_blank = match kind {
            Kind::ItemName => self.keys.get(1).cloned().unwrap_or_default(),
            Kind::HeroName if !text.is_empty() => DeString::default(),
            _ => return Ok(()),
        };
        if self.must_mend(typed::name(text, limit).is_ok(), || Cause::new("mistake-blank-name"))? {
            *text = if_blank;
        }
        Ok(())
    }
}
