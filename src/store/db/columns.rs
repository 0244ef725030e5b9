//! Converts between Rust values and SQLite columns.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::error::BoxDynError;
use sqlx::sqlite::{SqliteTypeInfo, SqliteValueRef};
use sqlx::{Decode, Sqlite, Type};

use crate::rules::json;
use crate::rules::trail::{Section, TitleName};

/// Lets a query return these types, which are stored as text and validated when they are read.
macro_rules! text_columns {
    ($($text:ty),+) => {$(
        impl Type<Sqlite> for $text {
            fn type_info() -> SqliteTypeInfo {
                <String as Type<Sqlite>>::type_info()
            }
        }

        impl Decode<'_, Sqlite> for $text {
            fn decode(value: SqliteValueRef<'_>) -> Result<Self, BoxDynError> {
                Ok(<String as Decode<Sqlite>>::decode(value)?.try_into()?)
            }
        }
    )+};
}
text_columns!(Section, TitleName);

/// Text that may be too damaged to be UTF-8. Each bad byte becomes U+FFFD.
pub struct Lossy(pub String);

impl Type<Sqlite> for Lossy {
    fn type_info() -> SqliteTypeInfo {
        <String as Type<Sqlite>>::type_info()
    }
}

impl Decode<'_, Sqlite> for Lossy {
    fn decode(value: SqliteValueRef<'_>) -> Result<Self, BoxDynError> {
        Ok(Self(String::from_utf8_lossy(<&[u8] as Decode<Sqlite>>::decode(value)?).into_owned()))
    }
}

/// Converts an id from a state to SQLite's signed integer. No state counts high enough to overflow.
pub fn id_column(id: u64) -> i64 {
    i64::try_from(id).unwrap_or(i64::MAX)
}

/// Refuses what an import would, so that all that is stored can be exported and come back.
pub fn to_json(value: &impl Serialize) -> crate::store::Result<String> {
    let json = serde_json::to_string(value).map_err(|error| sqlx::Error::Encode(error.into()))?;
    if json::fits_in_store(&json) { Ok(json) } else { Err(crate::store::Error::RecordTooLarge) }
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> sqlx::Result<T> {
    serde_json::from_str(json).map_err(|error| sqlx::Error::Decode(error.into()))
}
