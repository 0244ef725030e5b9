//! What is wrong with a value of one of Harp's own files, as data that a page can put into any language.

use crate::rules::typed::truncated;

/// Why a value could not be read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Flaw {
    MissingField(String),
    RepeatedField(String),
    /// A word or a key that the format does not have.
    Unknown(String),
    Expected(Expected),
    /// One part of the file is over this many mebibytes.
    TooLarge(usize),
    Unreadable,
}

/// What a value should have been.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    WholeNumber,
    Text,
    Boolean,
    List,
    Object,
    Date,
    Id,
    Section,
    Title,
    Dice,
    Fact,
    Initiative,
}

impl Flaw {
    /// Reads one of serde's messages, since its errors hold nothing else.
    pub(super) fn of_message(message: &str) -> Self {
        let named = |start: &str| {
            let name = message.strip_prefix(start)?.split('`').next()?;
            Some(truncated(name, 100))
        };
        named("missing field `")
            .map(Self::MissingField)
            .or_else(|| named("duplicate field `").map(Self::RepeatedField))
            .or_else(|| {
                named("unknown variant `").or_else(|| named("unknown field `")).map(Self::Unknown)
            })
            .or_else(|| Expected::of_message(message).map(Self::Expected))
            .unwrap_or(Self::Unreadable)
    }
}

impl Expected {
    fn of_message(message: &str) -> Option<Self> {
        const WORDS: [(Expected, &[&str]); 12] = [
            (Expected::Section, &["not a section"]),
            (Expected::Title, &["a title has"]),
            (Expected::Fact, &["a fact of the times tables"]),
            (Expected::Initiative, &["not an initiative", "f64"]),
            (Expected::Dice, &["at character "]),
            (Expected::Id, &["UUID"]),
            (Expected::Date, &["failed to parse", "timestamp", "date"]),
            (Expected::Object, &["struct ", "a map", "tagged enum"]),
            (Expected::List, &["a sequence", "tuple", "an array"]),
            (
                Expected::WholeNumber,
                &[
                    "i8",
                    "i16",
                    "i32",
                    "i64",
                    "u8",
                    "u16",
                    "u32",
                    "u64",
                    "usize",
                    "number out of range",
                ],
            ),
            (Expected::Boolean, &["a boolean"]),
            (Expected::Text, &["string", "variant identifier"]),
        ];
        // What comes before this quotes the file, and so could hold any of the words.
        let is_of_type = message.starts_with("invalid ");
        let wanted =
            message.rsplit_once(", expected ").filter(|_| is_of_type).map_or(message, |it| it.1);
        WORDS.iter().find(|(_, words)| words.iter().any(|it| wanted.contains(it))).map(|it| it.0)
    }
}
