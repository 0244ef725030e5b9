//! The 66 facts, and the tables and levels that group them.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::rules::arithmancy::tuning::LEVELS;

pub const TABLES: RangeInclusive<u8> = 2..=12;

/// A choice of tables, such as those of 3 and 7.
pub type Tables = BTreeSet<u8>;

/// Two factors, the smaller first: 7 × 8 and 8 × 7 are one fact.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Fact {
    pub small: u8,
    pub large: u8,
}

impl Fact {
    pub fn of(a: u8, b: u8) -> Self {
        Self { small: a.min(b), large: a.max(b) }
    }

    /// The facts up to this table, in the order that breaks every tie: by level, product, then
    /// smaller factor.
    pub fn up_to(highest_table: u8) -> Vec<Self> {
        static ALL: LazyLock<Vec<Fact>> = LazyLock::new(|| {
            let pairs =
                TABLES.flat_map(|large| (*TABLES.start()..=large).map(move |small| (small, large)));
            let mut facts: Vec<_> = pairs.map(|(small, large)| Fact { small, large }).collect();
            facts.sort_by_key(|fact| (fact.level(), fact.product(), fact.small));
            facts
        });
        ALL.iter().copied().filter(|fact| fact.large <= highest_table).collect()
    }

    pub fn product(self) -> u16 {
        u16::from(self.small) * u16::from(self.large)
    }

    pub fn is_in_table(self, table: u8) -> bool {
        self.small == table || self.large == table
    }

    /// The level that teaches this fact, from 1.
    pub fn level(self) -> usize {
        let is_earlier = |tables: &&&[u8]| !tables.iter().any(|table| self.is_in_table(*table));
        LEVELS.iter().take_while(is_earlier).count() + 1
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\u{a0}×\u{a0}{}", self.small, self.large)
    }
}

/// Stored as `7x8`, so that it can be a key in JSON.
impl From<Fact> for String {
    fn from(Fact { small, large }: Fact) -> Self {
        format!("{small}x{large}")
    }
}

impl TryFrom<String> for Fact {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let factor = |part: &str| part.parse().ok().filter(|factor| TABLES.contains(factor));
        let fact = text.split_once('x').and_then(|(a, b)| Some(Self::of(factor(a)?, factor(b)?)));
        fact.ok_or_else(|| format!("{text} is not a fact of the times tables"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(highest_table: u8) -> Vec<usize> {
        let facts = Fact::up_to(highest_table);
        (1..=8).map(|level| facts.iter().filter(|fact| fact.level() == level).count()).collect()
    }

    #[test]
    fn the_levels_share_out_the_66_facts() {
        assert_eq!(sizes(12), [11, 10, 9, 8, 7, 6, 9, 6]);
        assert_eq!(sizes(10), [9, 8, 7, 6, 5, 0, 7, 3]);
        let levels =
            [(12, 2), (10, 5), (11, 9), (12, 6), (8, 7)].map(|(a, b)| Fact::of(a, b).level());
        assert_eq!(levels, [1, 2, 6, 7, 8]);
    }

    #[test]
    fn facts_go_by_level_then_product() {
        let last: Vec<String> = Fact::up_to(12).split_off(59).into_iter().map(Into::into).collect();
        assert_eq!(last, ["9x12", "7x7", "7x8", "8x8", "7x12", "8x12", "12x12"]);
    }

    #[test]
    fn only_a_real_fact_is_read() {
        assert_eq!(Fact::try_from("8x7".to_owned()), Ok(Fact::of(7, 8)));
        assert!(
            ["1x5", "7x13", "7", ""].iter().all(|it| Fact::try_from((*it).to_owned()).is_err())
        );
    }
}
