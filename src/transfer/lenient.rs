//! Reads Harp's own JSON, which people may have edited, where a number can be in quotes and a
//! name can be a number.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Flaw, Rejection};

/// The size limit of one part of a file, such as a hero or a step, because parsing takes many times
/// its size in memory. Play cannot make a part nearly this large.
const PART_MIB: usize = 4;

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
    Ok(read_part(json)?)
}

fn read_part<T: DeserializeOwned>(json: &RawValue) -> Result<T, Failure> {
    if json.get().len() > PART_MIB << 20 {
        return Err(Failure { path: String::new(), message: TOO_LARGE.to_owned() });
    }
    serde_json::from_str(json.get()).or_else(|_| {
        let mut value = serde_path_to_error::deserialize(json)?;
        loosen(&mut value, false);
        Ok(serde_path_to_error::deserialize(value)?)
    })
}

/// Reads JSON exactly as written, with no limit on its size.
pub fn read_exact<'a, T: Deserialize<'a>>(json: &'a RawValue) -> Result<T, Rejection> {
    Ok(serde_path_to_error::deserialize(json).map_err(Failure::from)?)
}

/// Where serde failed, and its message.
struct Failure {
    path: String,
    message: String,
}

const TOO_LARGE: &str = "too large";
/// An error can pass through serde only as text. In that of a [`Lenient`] field, this comes before
/// and after the path within the field.
const PATH_MARK: char = '\u{1f}';

impl From<serde_path_to_error::Error<serde_json::Error>> for Failure {
    fn from(error: serde_path_to_error::Error<serde_json::Error>) -> Self {
        let (outer, message) = (error.path().to_string(), error.inner().to_string());
        let nested = message.strip_prefix(PATH_MARK).and_then(|it| it.split_once(PATH_MARK));
        let (inner, message) = nested.unwrap_or(("", &message));
        let path = format!("{outer}.{inner}").replace(".[", "[");
        Self {
            path: path.trim_matches('.').chars().take(200).collect(),
            message: message.to_owned(),
        }
    }
}

impl From<Failure> for Rejection {
    fn from(Failure { path, message }: Failure) -> Self {
        let is_too_large = message.starts_with(TOO_LARGE);
        let flaw = if is_too_large { Flaw::TooLarge(PART_MIB) } else { Flaw::of_message(&message) };
        Self::Malformed { path, flaw }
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
        read_part(<&RawValue>::deserialize(deserializer)?).map(Self).map_err(
            |Failure { path, message }| {
                D::Error::custom(format!("{PATH_MARK}{path}{PATH_MARK}{message}"))
            },
        )
    }
}
