use std::collections::BTreeMap;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Character, Picks, Stat};
use crate::rules::dice::Throw;
use crate::rules::journal::IdCounter;
use crate::rules::rulebook::{Rulebook, Start, StatRule};
use crate::rules::{Refusal, limits, typed};

/// A hero who has stats but has not set out yet.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub stats: BTreeMap<String, Stat>,
    /// The dice behind each rolled stat.
    pub throws: BTreeMap<String, Throw>,
    pub choices: Picks,
}

/// What the player typed for one stat. Either part may be empty.
#[derive(Debug, Clone, Default)]
pub struct TypedStat {
    pub value: String,
    pub max: String,
}

impl Draft {
    pub fn roll(book: &Rulebook, rng: &mut impl Rng) -> Self {
        let mut draft = Self::default();
        for rule in &book.stats {
            let value = match rule.start {
                Start::Fixed(value) => value,
                Start::Rolled(dice) => {
                    draft.throws.entry(rule.id.clone()).or_insert(dice.throw(rng)).total
                }
            };
            draft.stats.insert(rule.id.clone(), Stat::starting_at(value, rule));
        }
        draft
    }

    /// Takes the player's own values, from real dice or a game under way.
    pub fn type_stats(
        &mut self,
        book: &Rulebook,
        typed: impl Fn(&StatRule) -> TypedStat,
    ) -> Result<(), Refusal> {
        let read = |rule: &StatRule| match read_stat(rule, &typed(rule)) {
            Ok(stat) => Ok((rule.id.clone(), stat)),
            Err(Refusal::OutOfRange(range)) => {
                Err(Refusal::FieldOutOfRange(rule.id.clone(), range))
            }
            Err(other) => Err(other),
        };
        let stats: BTreeMap<_, _> = book.stats.iter().map(read).collect::<Result<_, _>>()?;
        self.throws.retain(|id, _| stats.get(id) == self.stats.get(id));
        self.stats = stats;
        Ok(())
    }

    pub fn choose(&mut self, book: &Rulebook, choice: &str, option: &str) -> Result<(), Refusal> {
        let option = book.choice(choice)?.option(option)?;
        self.choices.set(choice, std::slice::from_ref(&option.id));
        Ok(())
    }

    pub fn is_ready(&self, book: &Rulebook) -> bool {
        book.choices.iter().all(|choice| self.choices.option(choice).is_some())
    }

    /// The finished hero. An empty name becomes the book's default in `language`.
    pub fn start(self, book: &Rulebook, name: &str, language: &str) -> Result<Character, Refusal> {
        if !self.is_ready(book) {
            return Err(Refusal::NotChosenYet);
        }
        let name = match typed::name(name, limits::NAME_LENGTH) {
            Err(Refusal::EmptyName) => book.default_name.get(language).to_owned(),
            name => name?,
        };
        Ok(Character {
            book: book.id.clone(),
            name,
            stats: self.stats,
            choices: self.choices,
            items: Vec::new(),
            rolls: Vec::new(),
            fight: None,
            last_fight: None,
            last_id: IdCounter::default(),
        })
    }
}

/// A capped stat with only one of its two numbers is full. A fixed stat that
/// is left empty has its usual start.
fn read_stat(rule: &StatRule, TypedStat { value, max }: &TypedStat) -> Result<Stat, Refusal> {
    let max = typed::optional_number(max, Stat::MAX_RANGE)?.filter(|_| rule.capped);
    let range = match max {
        Some(max) => 0..=max,
        None if rule.capped => Stat::MAX_RANGE,
        None => 0..=limits::NUMBER,
    };
    let value = typed::optional_number(value, range.clone())?.or(max).or(rule.start.fixed());
    let value = value.ok_or(Refusal::OutOfRange(range))?;
    Ok(Stat { value, max: rule.capped.then_some(max.unwrap_or(value)) })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;
    use crate::rules::rulebook::harp;

    fn type_in(hp: &str, max: &str, luck: &str) -> Result<Draft, Refusal> {
        let mut draft = Draft::default();
        draft.type_stats(&harp(), |rule| match rule.id.as_str() {
            "hp" => TypedStat { value: hp.into(), max: max.into() },
            "luck" => TypedStat { value: luck.into(), max: String::new() },
            _ => TypedStat::default(),
        })?;
        Ok(draft)
    }

    #[test]
    fn rolls_cover_exactly_what_the_book_allows() {
        let (book, mut rng) = (harp(), StdRng::seed_from_u64(4));
        let drafts: Vec<Draft> = (0..1000).map(|_| Draft::roll(&book, &mut rng)).collect();
        let seen =
            |id: &str| drafts.iter().map(|draft| draft.stats[id].value).collect::<BTreeSet<_>>();
        assert_eq!(seen("hp"), (8..=48).step_by(4).collect());
        assert_eq!(seen("luck"), (1..=6).collect());
        assert_eq!((seen("dex"), seen("bolt")), ([7].into(), [0].into()));
        for Draft { stats, .. } in &drafts {
            assert_eq!((stats["hp"].max, stats["luck"].max), (Some(stats["hp"].value), None));
        }
    }

    #[test]
    fn one_number_for_hp_means_full_health() {
        let full = Stat { value: 20, max: Some(20) };
        assert_eq!(type_in("20", "", "3").unwrap().stats["hp"], full);
        assert_eq!(type_in("", "20", "3").unwrap().stats["hp"], full);
        let halfway = type_in("9", "20", "0").unwrap();
        assert_eq!((halfway.stats["hp"].value, halfway.stats["dex"].value), (9, 7));
    }

    #[test]
    fn a_bad_value_names_its_stat_and_range() {
        let refused = |stat: &str, range| Err(Refusal::FieldOutOfRange(stat.into(), range));
        assert_eq!(type_in("21", "20", "3"), refused("hp", 0..=20));
        assert_eq!(type_in("0", "", "3"), refused("hp", 1..=999_999));
        assert_eq!(type_in("20", "", ""), refused("luck", 0..=999_999));
    }

    #[test]
    fn starting_needs_a_talent_but_no_name() {
        let (book, mut draft) = (harp(), type_in("20", "", "3").unwrap());
        assert_eq!(draft.clone().start(&book, "Ada", "en"), Err(Refusal::NotChosenYet));
        draft.choose(&book, "talent", "stealth").unwrap();
        assert_eq!(draft.start(&book, "  ", "en").unwrap().name, "Wren the Minstrel");
    }
}
