//! A combatant's initiative, which may have decimals.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::EncounterError;
use crate::rules::{limits, typed};

const DECIMALS: usize = 3;
const ONE: i32 = 1000;

/// It is held in thousandths, so that equal values are exactly equal. In JSON it is a plain number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Initiative(i32);

impl Initiative {
    pub fn whole(number: i64) -> Self {
        Self(limits::clamped(number) * ONE)
    }
}

/// Takes a full stop or a comma as the decimal mark.
impl FromStr for Initiative {
    type Err = EncounterError;

    fn from_str(typed: &str) -> Result<Self, EncounterError> {
        let text = typed::arithmetic(typed);
        let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((&text, ""));
        let decimals = decimals.trim_end_matches('0');
        let is_number = text.contains(|c: char| c.is_ascii_digit())
            && decimals.len() <= DECIMALS
            && decimals.chars().all(|c| c.is_ascii_digit());
        let highest = limits::NUMBER * ONE;
        let thousandths =
            typed::number(&format!("{whole}{decimals:0<DECIMALS$}"), -highest..=highest);
        thousandths.ok().filter(|_| is_number).map(Self).ok_or(EncounterError::NotAnInitiative)
    }
}

impl fmt::Display for Initiative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f64::from(self.0) / f64::from(ONE)).fmt(f)
    }
}

impl Serialize for Initiative {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % ONE {
            0 => serializer.serialize_i32(self.0 / ONE),
            _ => serializer.serialize_f64(f64::from(self.0) / f64::from(ONE)),
        }
    }
}

impl<'de> Deserialize<'de> for Initiative {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        number.to_string().parse().map_err(|_| de::Error::custom("not an initiative"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded;

    #[test]
    fn it_is_read_as_people_type_it() {
        for (typed, shown) in [
            ("12", "12"),
            (" 12,5 ", "12.5"),
            ("12.50", "12.5"),
            ("12.", "12"),
            (".5", "0.5"),
            ("−0.25", "-0.25"),
            ("+999999", "999999"),
        ] {
            assert_eq!(typed.parse::<Initiative>().unwrap().to_string(), shown);
        }
        for typed in ["", ",", "-", "1.2345", "1.2.3", "1e3", "1 2", "1. 5", "1000000", "NaN"] {
            assert_eq!(
                typed.parse::<Initiative>(),
                Err(EncounterError::NotAnInitiative),
                "{typed}"
            );
        }
    }

    #[test]
    fn a_whole_one_is_stored_as_it_was_released() {
        assert_eq!(serde_json::to_string(&Initiative::whole(-3)).unwrap(), "-3");
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_value_survives_text_and_json(thousandths in -999_999_000..=999_999_000) {
            let initiative = Initiative(thousandths);
            prop_assert_eq!(initiative.to_string().parse(), Ok(initiative));
            let json = serde_json::to_string(&initiative).unwrap();
            prop_assert_eq!(serde_json::from_str::<Initiative>(&json).unwrap(), initiative);
        }
    }
}
