//! The rules' small types as SQLite columns.

use sqlx::error::BoxDynError;
use sqlx::sqlite::{SqliteTypeInfo, SqliteValueRef};
use sqlx::{Decode, Sqlite, Type};

use crate::rules::trail::{Section, TitleName};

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

/// Every id that a state hands out fits.
pub fn id_column(id: u64) -> i64 {
    i64::try_from(id).unwrap_or(i64::MAX)
}
