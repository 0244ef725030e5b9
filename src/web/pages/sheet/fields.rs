//! Helpers for the fields of the sheet's forms.

use std::hash::{DefaultHasher, Hash, Hasher};

use sha2::{Digest, Sha256};

use super::formatter::SheetFormatter;
use crate::rules::rulebook::fight::Fight;
use crate::web::view::tracker::TrackerFormatter;

/// The label of the field with this name, for a message about it.
pub fn label(formatter: &SheetFormatter, fight: Option<&Fight>, field: &str) -> Option<String> {
    let locale = formatter.locale;
    if let Some(stat) = field.strip_prefix("bonus-") {
        return Some(locale.stat_name(formatter.book, stat).to_owned());
    }
    let mut values = fight.into_iter().flat_map(Fight::options);
    if let Some(value) = values.find(|it| field.strip_prefix("value-") == Some(&it.id)) {
        return Some(locale.text(&value.name).to_owned());
    }
    let label = match field {
        "quantity" => locale.t("item-quantity"),
        "note" => locale.t("item-note"),
        "list" => locale.t("item-list"),
        "slot" => locale.t("item-slot"),
        "damage" => locale.t("item-damage"),
        "hero_damage" => locale.t("terms-hero-damage"),
        "foe_damage" => locale.t("terms-foe-damage"),
        "value" => locale.t("extra-value"),
        "max" => locale.t("creation-max"),
        "difficulty" => locale.t("difficulty"),
        "modifier" => locale.t("terms-modifier"),
        "roll-modifier" => locale.t("field-roll-modifier"),
        "stop_after" => locale.t("terms-stop-after"),
        "stop_at_hp" => locale.t("terms-stop-at-hp"),
        _ => return TrackerFormatter { fight, ..formatter.of_foes() }.label_of(field),
    };
    Some(label.to_string())
}

/// A hash of a value, for the id of an element that a morph must replace when that value changes.
pub fn version(stored: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    stored.hash(&mut hasher);
    hasher.finish()
}

/// Identifies a text, whatever its line ends. Notes are too long to post twice, as a `seen` field would.
pub fn digest(notes: &str) -> String {
    let hash = Sha256::digest(notes.replace("\r\n", "\n"));
    hash.iter().fold(0_u64, |last_eight, byte| (last_eight << 8) | u64::from(*byte)).to_string()
}

/// What tells the ids of several like forms apart. The first form has none.
pub fn id_suffix(place: usize, id: &str) -> String {
    if place == 0 { String::new() } else { format!("-{id}") }
}
