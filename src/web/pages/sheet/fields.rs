//! Helpers for the fields of the sheet's forms.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::formatter::SheetFormatter;

/// The label of the field with this name, for a message about it.
pub fn label(formatter: &SheetFormatter, field: &str) -> Option<String> {
    let locale = formatter.locale;
    if let Some(stat) = field.strip_prefix("bonus-") {
        return Some(locale.stat_name(formatter.book, stat).to_owned());
    }
    let label = match field {
        "quantity" => locale.t("item-quantity"),
        "value" => locale.t("extra-value"),
        "max" => locale.t("creation-max"),
        "difficulty" => locale.t("difficulty"),
        "modifier" => locale.t("terms-modifier"),
        "stop_after" => locale.t("terms-stop-after"),
        "stop_at_hp" => locale.t("terms-stop-at-hp"),
        _ => return formatter.of_foes().label_of(field),
    };
    Some(label.to_string())
}

/// A hash of what a form shows, to put in its id. Morphing leaves edited fields alone, so when
/// the stored value changes, as by an undo, a new id makes htmx replace the form instead.
pub fn version(stored: &impl serde::Serialize) -> u64 {
    let mut hasher = DefaultHasher::new();
    serde_json::to_string(stored).unwrap_or_default().hash(&mut hasher);
    hasher.finish()
}

/// What a field shows for a value that may be missing.
pub fn text(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}
