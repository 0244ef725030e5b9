//! Reads Harp's own JSON, which people may have edited, where a number can be in quotes and a
//! name can be a number.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Flaw, Rejection};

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
    let path = error.path().to_string().trim_matches('.').chars().take(200).collect();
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
        Value::Number(number) => *value = whole_number(&number.to_string()).unwrap_or(value.take()),
        Value::String(text) if !is_text => *value = whole_number(text).unwrap_or(value.take()),
        _ => {}
    }
}

/// Reads `7`, ` +7 ` or `7.0`.
fn whole_number(text: &str) -> Option<Value> {
    let text = text.trim().replace('−', "-");
    text.strip_suffix(".0").unwrap_or(&text).parse::<i64>().ok().map(Value::from)
}
