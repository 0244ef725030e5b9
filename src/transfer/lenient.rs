//! Reads Harp's own JSON, which people may have edited, where a number can be in quotes and a
//! name can be a number.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Flaw, Rejection};
use crate::rules::typed::{is_minus, truncated};

/// The keys whose values are text even when they are all digits.
const TEXT_KEYS: [&str; 21] = [
    "actions",
    "bookmark",
    "challenge",
    "choices",
    "condition",
    "conditions",
    "dice",
    "foe_damage",
    "foe_name",
    "from",
    "hero_damage",
    "items",
    "name",
    "note",
    "notes",
    "off",
    "old_rolls",
    "section",
    "text",
    "title",
    "traits",
];

/// Reads one part of a file. It is read as written if possible, so that a round trip is exact.
/// Otherwise numbers may be strings, text may be numbers, and `null` or an empty number is a
/// missing field.
pub fn read_lenient<T: DeserializeOwned>(json: &RawValue) -> Result<T, Rejection> {
    serde_json::from_str(json.get()).or_else(|_| {
        let mut value = read_exact(json)?;
        loosen(&mut value, false);
        serde_path_to_error::deserialize(value).map_err(|error| malformed(&error))
    })
}

/// Reads JSON exactly as written.
pub fn read_exact<T: DeserializeOwned>(json: &RawValue) -> Result<T, Rejection> {
    serde_path_to_error::deserialize(json).map_err(|error| malformed(&error))
}

fn malformed(error: &serde_path_to_error::Error<serde_json::Error>) -> Rejection {
    let path = truncated(error.path().to_string().trim_matches('.'), 200);
    Rejection::Malformed { path, flaw: Flaw::of_message(&error.inner().to_string()) }
}

/// Converts numbers and strings to the type that their key expects, and drops empty fields.
fn loosen(value: &mut Value, is_text: bool) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, field| {
                !field.is_null() && (field != "" || TEXT_KEYS.contains(&key.as_str()))
            });
            for (key, field) in fields {
                loosen(field, TEXT_KEYS.contains(&key.as_str()));
            }
        }
        Value::Array(values) => values.iter_mut().for_each(|it| loosen(it, is_text)),
        Value::Number(number) if is_text => *value = number.to_string().into(),
        Value::Number(number) => {
            *value = whole_number(&number.to_string()).map_or(value.take(), Value::from);
        }
        Value::String(text) if !is_text => {
            *value = whole_number(text).map_or(value.take(), Value::from);
        }
        _ => {}
    }
}

/// Reads `7`, ` +7 `, `7.0` or `7,000`.
pub(super) fn whole_number(text: &str) -> Option<i64> {
    let text = text.trim().replace(is_minus, "-");
    let text = text.strip_suffix(".0").unwrap_or(&text);
    let mut groups = text.trim_start_matches(['+', '-']).split([',', ' ', '\u{a0}', '\u{202f}']);
    let is_grouped = groups.next().is_some_and(|it| it.len() <= 3 && !it.starts_with('0'))
        && groups.all(|it| it.len() == 3);
    text.replace(|c: char| is_grouped && (c == ',' || c.is_whitespace()), "").parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_may_have_its_thousands_set_apart() {
        let read =
            ["1,000", "–12 345.0", "1\u{202f}000\u{202f}000", " +7 ", "10000"].map(whole_number);
        assert_eq!(read, [1000, -12_345, 1_000_000, 7, 10_000].map(Some));
        assert_eq!(["1,2", "0,500", "10 20", "1000,000", "1,00"].map(whole_number), [None; 5]);
    }
}
