//! The one way from a TOML text to a [`Rulebook`].

use std::collections::HashSet;
use std::str::FromStr;

use super::{Role, Rulebook};

const FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum InvalidRulebook {
    #[error(transparent)]
    Toml(#[from] toml::de::Error),
    #[error("format {0} is unknown: this Harp reads format {FORMAT}")]
    Format(u32),
    #[error("the id `{0}` may hold only a-z, 0-9 and -")]
    BadId(String),
    #[error("the id `{0}` is used twice")]
    RepeatedId(String),
    #[error("a check names the unknown stat `{0}`")]
    UnknownStat(String),
    #[error("the choice `{0}` has no options")]
    NoOptions(String),
    #[error("two stats have the same role")]
    RepeatedRole,
    #[error("`{0}` is capped, so it must start at 1 or more")]
    EmptyCap(String),
    #[error("damage and fights need a stat with the health role")]
    NoHealth,
}

impl FromStr for Rulebook {
    type Err = InvalidRulebook;

    fn from_str(text: &str) -> Result<Self, InvalidRulebook> {
        let book: Self = toml::from_str(text)?;
        if book.format != FORMAT {
            return Err(InvalidRulebook::Format(book.format));
        }
        check_ids([&book.id])?;
        // Stats and choices share the sheet's `#stat-{id}` names.
        let choice_ids = book.choices.iter().map(|choice| &choice.id);
        check_ids(book.stats.iter().map(|stat| &stat.id).chain(choice_ids))?;
        check_ids(book.checks.iter().map(|check| &check.id))?;
        check_ids(book.fight.iter().flat_map(|fight| &fight.foe_stats).map(|stat| &stat.id))?;
        for choice in &book.choices {
            if choice.options.is_empty() {
                return Err(InvalidRulebook::NoOptions(choice.id.clone()));
            }
            check_ids(choice.options.iter().map(|option| &option.id))?;
        }
        check_stats(&book)?;
        Ok(book)
    }
}

/// Ids end up in URLs and element ids, so they keep to a plain alphabet.
fn check_ids<'a>(ids: impl IntoIterator<Item = &'a String>) -> Result<(), InvalidRulebook> {
    let mut seen = HashSet::new();
    for id in ids {
        if id.is_empty() || !id.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-')) {
            return Err(InvalidRulebook::BadId(id.clone()));
        }
        if !seen.insert(id) {
            return Err(InvalidRulebook::RepeatedId(id.clone()));
        }
    }
    Ok(())
}

fn check_stats(book: &Rulebook) -> Result<(), InvalidRulebook> {
    let mut tested = book.checks.iter().flat_map(super::Check::stats);
    if let Some(id) = tested.find(|id| book.stat(id).is_err()) {
        return Err(InvalidRulebook::UnknownStat(id.clone()));
    }
    if let Some(stat) = book.stats.iter().find(|stat| stat.capped && stat.start.lowest() < 1) {
        return Err(InvalidRulebook::EmptyCap(stat.id.clone()));
    }
    if [Role::Health, Role::Money].iter().any(|role| book.stats_with(Some(*role)).count() > 1) {
        return Err(InvalidRulebook::RepeatedRole);
    }
    if (book.dice.damage.is_some() || book.fight.is_some()) && book.health().is_none() {
        return Err(InvalidRulebook::NoHealth);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mistake_is_named() {
        for (right, wrong, message) in [
            ("format = 1", "format = 2", "format 2 is unknown"),
            ("capped = true", "caped = true", "unknown field `caped`"),
            ("\"2d6*4\"", "\"2x6\"", "`2x6` is not a roll"),
            ("\"2d6*4\"", "\"0\"", "`hp` is capped"),
            ("id = \"bolt\"", "id = \"Bolt s\"", "`Bolt s` may hold only"),
            ("id = \"talent\"", "id = \"dex\"", "`dex` is used twice"),
            ("id = \"stealth\"", "id = \"instinct\"", "`instinct` is used twice"),
            ("id = \"damage\"", "id = \"dex\"", "`dex` is used twice"),
            ("stat = \"dex\"", "stat = \"skill\"", "unknown stat `skill`"),
            ("role = \"money\"", "role = \"health\"", "the same role"),
            ("role = \"health\"", "", "need a stat with the health role"),
        ] {
            let text = include_str!("../../../rulebooks/harp.toml").replace(right, wrong);
            let error = text.parse::<Rulebook>().unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
