//! Reads JSON that people or other tools may have edited, where a number can be in quotes and a
//! name can be a number.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Rejection;

/// The size limit of one part of a file, such as a hero or a step, because parsing takes many times
/// its size in memory. Play cannot make a part nearly this large.
const PART_MIB: usize = 4;

/// In every format, the keys whose values are text even when they are all digits.
const TEXT_KEYS: [&str; 21] = [
    "bookmark",
    "choices",
    "conditions",
    "content",
    "description",
    "dice",
    "diceHistory",
    "equippedWeaponId",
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
];

/// Reads one part of a file. It is read as written if possible, so that a round trip is exact.
/// Otherwise numbers may be strings, text may be numbers, and `null` or an empty number is a
/// missing field.
pub fn read_lenient<T: DeserializeOwned>(json: &RawValue) -> Result<T, Rejection> {
    if json.get().len() > PART_MIB << 20 {
        return Err(Rejection::Malformed {
            path: String::new(),
            cause: format!("one part is over {PART_MIB} MiB"),
        });
    }
    serde_json::from_str(json.get()).or_else(|_| {
        let mut value = read_exact(json)?;
        loosen(&mut value, false);
        serde_path_to_error::deserialize(value).map_err(|error| malformed(&error))
    })
}

/// Reads JSON exactly as written, with no limit on its size.
pub fn read_exact<'a, T: Deserialize<'a>>(json: &'a RawValue) -> Result<T, Rejection> {
    serde_path_to_error::deserialize(json).map_err(|error| malformed(&error))
}

fn malformed(error: &serde_path_to_error::Error<serde_json::Error>) -> Rejection {
    let (path, cause) = (error.path().to_string(), error.inner().to_string());
    // serde counts lines from the start of the part, not of the file, so they would mislead.
    let cause = cause.split(" at line ").next().unwrap_or_default().to_owned();
    let types = ["i32", "i64", "u8", "u16", "u32", "u64", "usize"];
    let cause = types.iter().fold(cause, |cause, it| {
        cause.replace(&format!("expected {it}"), "expected a whole number in range")
    });
    Rejection::Malformed {
        path: path.trim_matches('.').chars().take(200).collect(),
        cause: cause.chars().take(200).collect(),
    }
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

/// Wraps a field so that it is read with [`read_lenient`]. It is written unchanged.
#[derive(Debug, Clone, Copy, Default, Serialize)]
#[serde(transparent)]
pub struct Lenient<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match read_lenient(<&RawValue>::deserialize(deserializer)?) {
            Ok(value) => Ok(Self(value)),
            Err(Rejection::Malformed { path, cause }) if !path.is_empty() => {
                Err(D::Error::custom(format!("{path}: {cause}")))
            }
            Err(Rejection::Malformed { cause, .. }) => Err(D::Error::custom(cause)),
            Err(_) => Err(D::Error::custom("unreadable")),
        }
    }
}
