//! The facts, 66 of each kind, and the tables and levels that group them.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::rules::arithmancy::tuning::LEVELS;
use crate::rules::is_default;

pub const TABLES: RangeInclusive<u8> = 2..=12;

/// A choice of tables, such as those of 3 and 7.
pub type Tables = BTreeSet<u8>;

/// What a question asks for.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    /// 7 × 8
    #[default]
    Times,
    /// 56 ÷ 7
    Divide,
    /// 7 × ? = 56
    Missing,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Times, Self::Divide, Self::Missing];
}

pub type Kinds = BTreeSet<Kind>;

/// The facts that a learner's settings put in play.
pub struct Syllabus {
    pub kinds: Kinds,
    pub highest_table: u8,
}

impl Syllabus {
    /// The kind that the levels count: the first that is chosen.
    pub fn main_kind(&self) -> Kind {
        self.kinds.first().copied().unwrap_or_default()
    }

    /// Every fact, in the order that breaks ties.
    pub fn facts(&self) -> Vec<Fact> {
        let products = Fact::up_to(self.highest_table).into_iter();
        products.flat_map(|fact| self.kinds.iter().map(move |kind| fact.as_kind(*kind))).collect()
    }

    /// The facts of the main kind that one level teaches.
    pub fn level_facts(&self, level: usize) -> Vec<Fact> {
        let products = Fact::up_to(self.highest_table).into_iter().filter(|it| it.level() == level);
        products.map(|fact| fact.as_kind(self.main_kind())).collect()
    }
}

/// A fact one way round, as it is asked. A division or a missing factor shows `a`, and asks for `b`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Equation {
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Kind,
    pub a: u8,
    pub b: u8,
}

impl Equation {
    pub fn fact(self) -> Fact {
        Fact::of(self.a, self.b).as_kind(self.kind)
    }

    pub fn product(self) -> u16 {
        u16::from(self.a) * u16::from(self.b)
    }

    pub fn answer(self) -> u16 {
        if self.kind == Kind::Times { self.product() } else { self.b.into() }
    }

    pub fn reversed(self) -> Self {
        Self { a: self.b, b: self.a, ..self }
    }
}

/// Two factors, the smaller first: 7 × 8 and 8 × 7 are one fact, as are 56 ÷ 7 and 56 ÷ 8.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Fact {
    pub kind: Kind,
    pub small: u8,
    pub large: u8,
}

impl Fact {
    /// The multiplication fact with these factors.
    pub fn of(a: u8, b: u8) -> Self {
        Self { kind: Kind::Times, small: a.min(b), large: a.max(b) }
    }

    pub fn as_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub fn equation(self) -> Equation {
        Equation { kind: self.kind, a: self.small, b: self.large }
    }

    /// The multiplication facts up to this table, in the order that breaks every tie: by level, product, then
    /// smaller factor.
    pub fn up_to(highest_table: u8) -> Vec<Self> {
        static ALL: LazyLock<Vec<Fact>> = LazyLock::new(|| {
            let pairs =
                TABLES.flat_map(|large| (*TABLES.start()..=large).map(move |small| (small, large)));
            let mut facts: Vec<_> = pairs.map(|(small, large)| Fact::of(small, large)).collect();
            facts.sort_by_key(|fact| (fact.level(), fact.product(), fact.small));
            facts
        });
        ALL.iter().copied().filter(|fact| fact.large <= highest_table).collect()
    }

    pub fn product(self) -> u16 {
        self.equation().product()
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

/// Stored as `7x8`, `divide:7x8` or `missing:7x8`, so that it can be a key in JSON.
impl From<Fact> for String {
    fn from(Fact { kind, small, large }: Fact) -> Self {
        match kind {
            Kind::Times => format!("{small}x{large}"),
            _ => format!("{kind}:{small}x{large}"),
        }
    }
}

impl TryFrom<String> for Fact {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let factor = |part: &str| part.parse().ok().filter(|factor| TABLES.contains(factor));
        let (kind, factors) = text.split_once(':').unwrap_or(("times", &text));
        let kind = Kind::ALL.into_iter().find(|it| it.to_string() == kind);
        let factors = factors.split_once('x');
        let fact = factors.and_then(|(a, b)| Some(Self::of(factor(a)?, factor(b)?).as_kind(kind?)));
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
        let division = Fact::of(7, 8).as_kind(Kind::Divide);
        assert_eq!(String::from(division), "divide:7x8");
        assert_eq!(Fact::try_from("divide:7x8".to_owned()), Ok(division));
        assert!(
            ["1x5", "7x13", "7", "", "add:7x8"]
                .iter()
                .all(|it| Fact::try_from((*it).to_owned()).is_err())
        );
    }
}
