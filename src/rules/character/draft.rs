//! Creating a hero: rolling or typing the stats, and picking options.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::edit::Edit;
use super::{Change, Character, CharacterError, Picks, Stat};
use crate::rules::dice::{Dice, Throw};
use crate::rules::rulebook::{Choice, ChoiceOption, Rulebook, StatRule};
use crate::rules::typed::truncated;
use crate::rules::{Fields, InputError, limits, typed};

const QUICK_START_TRIES: usize = 20;

/// A hero who is still being created.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    pub stats: BTreeMap<String, Stat>,
    /// The dice behind each rolled stat or choice.
    pub throws: BTreeMap<String, Throw>,
    pub choices: Picks,
    /// The stats that the player typed. No effect of the book changes those.
    typed: BTreeSet<String>,
    /// The earlier hero whose book this one tries again.
    pub follows: Option<uuid::Uuid>,
    /// Seeds the dice of the book's starting effects, so that the finished hero is the one that the
    /// summary showed.
    seed: u64,
}

/// What the player typed for one stat. Either part may be empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TypedStat {
    pub value: String,
    pub max: String,
}

impl TypedStat {
    /// The form's initial text: the stat's present value, or else its start if no dice decide it.
    pub fn of(rule: &StatRule, stat: Option<Stat>) -> Self {
        let is_fixed = rule.main_formula().is_some() && !rule.is_rolled();
        let stat = stat
            .filter(|it| rule.main_formula().is_some() || *it != Stat::lowest(rule))
            .or(is_fixed.then(|| Stat::lowest(rule)));
        // A full stat's maximum is left empty, so that typing another value moves both.
        let max =
            stat.and_then(|stat| stat.max.filter(|max| *max != stat.value || rule.start.is_some()));
        Self { value: Fields::optional(stat.map(|stat| stat.value)), max: Fields::optional(max) }
    }

    /// Reads a stat's fields, which are named like `hp` and `hp.max`.
    pub fn in_form(fields: &Fields, rule: &StatRule) -> Self {
        let max = fields.text(&format!("{}.max", rule.id)).to_owned();
        Self { value: fields.text(&rule.id).to_owned(), max }
    }
}

impl Draft {
    /// A draft with no stats yet, and only the default options picked.
    pub fn unrolled(book: &Rulebook, rng: &mut impl Rng) -> Self {
        let mut draft = Self { seed: rng.random(), ..Self::default() };
        for choice in book.choices.iter().filter(|choice| choice.points.is_none()) {
            let defaults = choice.options.iter().filter(|it| it.is_default);
            let ids: Vec<_> = defaults.map(|it| it.id.clone()).collect();
            if !ids.is_empty() {
                draft.choices.set(&choice.id, &ids);
            }
        }
        draft
    }

    /// Rolls every stat, and every choice that has dice.
    pub fn roll(book: &Rulebook, rng: &mut impl Rng) -> Self {
        let mut draft = Self::unrolled(book, rng);
        for rule in &book.stats {
            let stat = Stat::starting(rule, |dice| {
                let throw = best_throw(rule, dice, rng);
                let is_shown =
                    dice.has_dice() && rule.main_formula().is_some_and(|main| main.0 == *dice);
                draft.throws.extend(is_shown.then(|| (rule.id.clone(), throw.clone())));
                throw.total
            });
            draft.stats.insert(rule.id.clone(), stat);
        }
        for (choice, throw) in
            book.choices.iter().filter_map(|it| Some((it, it.roll.as_ref()?.throw(rng))))
        {
            let rolled = choice
                .options
                .iter()
                .filter(|option| option.on.contains(&limits::clamped(throw.total)));
            draft
                .choices
                .set(&choice.id, &rolled.map(|option| option.id.clone()).collect::<Vec<_>>());
            draft.throws.insert(choice.id.clone(), throw);
        }
        draft
    }

    /// A newly rolled hero who takes the first options of each choice.
    pub fn sample(book: &Rulebook, rng: &mut impl Rng) -> Character {
        let mut draft = Self::roll(book, rng);
        draft.pick_the_rest(book, |_| {});
        draft.hero(book, "en").unwrap_or_else(|_| Character::bare(book))
    }

    /// The same draft, with random options for each choice that is not made yet. It tries for picks
    /// that leave no list over its limit.
    pub fn completed(&self, book: &Rulebook, rng: &mut impl Rng) -> Self {
        let fits = |hero: Character| {
            let stats = hero.effective_stats(book);
            book.lists
                .iter()
                .all(|it| stats.limit(it).is_none_or(|most| stats.name(&it.id) <= most))
        };
        let mut draft = self.clone();
        for _ in 0..QUICK_START_TRIES {
            draft = self.clone();
            draft.pick_the_rest(book, |options| options.shuffle(rng));
            if draft.hero(book, "en").is_ok_and(fits) {
                break;
            }
        }
        draft
    }

    /// Makes each choice from its options in the order that `arrange` gives. Points always go round
    /// in the book's order, which puts first what must be bought first.
    fn pick_the_rest(&mut self, book: &Rulebook, mut arrange: impl FnMut(&mut [&ChoiceOption])) {
        for choice in &book.choices {
            if self.choices.open_choices(book).iter().all(|open| open.id != choice.id) {
                continue;
            }
            let mut options: Vec<_> = choice.options.iter().collect();
            if choice.points.is_none() {
                options.retain(|option| !self.choices.has(choice, option));
                arrange(&mut options);
            }
            for option in options.iter().cycle().take(options.len() * limits::POINTS as usize) {
                if self.has_made(choice) {
                    break;
                }
                // An option that the points cannot pay for is passed over.
                let _ = self.choose(book, &choice.id, &option.id);
            }
        }
    }

    /// The same draft, as a Try again of this hero or of none.
    pub fn following(self, follows: Option<uuid::Uuid>) -> Self {
        Self { follows, ..self }
    }

    /// What the form for the player's own values shows.
    pub fn fields(&self, book: &Rulebook) -> Fields {
        let of_stat = |rule: &StatRule| {
            let TypedStat { value, max } = TypedStat::of(rule, self.stats.get(&rule.id).copied());
            let max = rule.max.is_some().then(|| (format!("{}.max", rule.id), max));
            [(rule.id.clone(), value)].into_iter().chain(max)
        };
        book.stats.iter().filter(|rule| !rule.is_derived()).flat_map(of_stat).collect()
    }

    /// Takes the player's own values, from real dice or a game under way.
    pub fn type_stats(
        &mut self,
        book: &Rulebook,
        typed: impl Fn(&StatRule) -> TypedStat,
    ) -> Result<(), CharacterError> {
        for rule in book.stats.iter().filter(|rule| !rule.is_derived()) {
            let (typed, before) = (typed(rule), self.stats.get(&rule.id).copied());
            let stat = read_stat(rule, &typed).map_err(|error| match error {
                InputError::OutOfRange(range) => {
                    InputError::FieldOutOfRange(rule.id.clone(), range)
                }
                other => other,
            })?;
            if typed != TypedStat::of(rule, before) && typed != TypedStat::default() {
                self.typed.insert(rule.id.clone());
            }
            if self.stats.insert(rule.id.clone(), stat) != Some(stat) {
                self.throws.remove(&rule.id);
            }
        }
        Ok(())
    }

    pub fn choose(
        &mut self,
        book: &Rulebook,
        choice: &str,
        option: &str,
    ) -> Result<(), CharacterError> {
        let rule = book.choices.find(choice)?;
        if rule.points.is_some() {
            return self.share(rule, rule.options.find(option)?, true);
        }
        let picks = self.choices.after_tap(rule, rule.options.find(option)?);
        if picks.len() > rule.pick.into() {
            return Err(CharacterError::TooManyPicks(rule.pick));
        }
        if picks != self.choices.ids(choice) {
            self.throws.remove(choice);
        }
        self.choices.set(choice, &picks);
        Ok(())
    }

    /// Spends points on one more of an option, or takes one back.
    pub fn share(
        &mut self,
        choice: &Choice,
        option: &ChoiceOption,
        is_more: bool,
    ) -> Result<(), CharacterError> {
        let mut picks = self.choices.ids(&choice.id).to_vec();
        match picks.iter().position(|id| *id == option.id) {
            _ if is_more && !self.can_afford(choice, option) => {
                return Err(CharacterError::NoPointsLeft);
            }
            _ if is_more => picks.push(option.id.clone()),
            Some(place) => drop(picks.remove(place)),
            None => {}
        }
        self.choices.set(&choice.id, &picks);
        Ok(())
    }

    /// The roll for a choice's points. It follows from the seed, so it is the same each time.
    pub fn points(&self, choice: &Choice) -> Option<Throw> {
        let seed =
            choice.id.bytes().fold(self.seed, |seed, byte| seed.rotate_left(7) ^ u64::from(byte));
        Some(choice.points.as_ref()?.throw(&mut StdRng::seed_from_u64(seed)))
    }

    pub fn points_left(&self, choice: &Choice) -> i64 {
        let spent: i64 = self.choices.options(choice).iter().map(|it| i64::from(it.cost)).sum();
        self.points(choice).map_or(0, |points| points.total - spent)
    }

    pub fn can_afford(&self, choice: &Choice, option: &ChoiceOption) -> bool {
        self.points_left(choice) >= option.cost.into()
            && option.most.is_none_or(|most| self.choices.count(choice, option) < most.into())
    }

    /// Whether this choice has as many options picked as it needs, or no points left that can be spent.
    pub fn has_made(&self, choice: &Choice) -> bool {
        match choice.points {
            Some(_) => !choice.options.iter().any(|option| self.can_afford(choice, option)),
            None => self.choices.options(choice).len() == usize::from(choice.pick),
        }
    }

    /// The finished hero, still without a name. Its items are named in `language`.
    pub fn hero(&self, book: &Rulebook, language: &str) -> Result<Character, CharacterError> {
        let choices = self.choices.open_choices(book);
        if !choices.iter().all(|choice| self.has_made(choice)) {
            return Err(CharacterError::NotChosenYet);
        }
        // A built-in book may have changed since the roll.
        let stat = |rule: &StatRule| {
            let rolled = self
                .stats
                .get(&rule.id)
                .filter(|it| !rule.is_derived() && it.max.is_some() == rule.max.is_some());
            (rule.id.clone(), rolled.copied().unwrap_or_else(|| Stat::lowest(rule)))
        };
        let mut bare = Character {
            book: book.id.clone(),
            stats: book.stats.iter().map(stat).collect(),
            ..Character::default()
        };
        let mut rng = StdRng::seed_from_u64(self.seed);
        let picked = choices.iter().flat_map(|choice| self.choices.options(choice));
        for (id, dice) in
            picked.flat_map(|it| &it.stats).filter(|(id, _)| !self.typed.contains(*id))
        {
            let rule = book.stat(id)?.starting_from(dice);
            bare.set_stat(
                id,
                Stat::starting(&rule, |dice| best_throw(&rule, dice, &mut rng).total),
            );
        }
        let mut edit = Edit::of(&bare, book, language, &mut rng);
        edit.apply_effects(&book.start)?;
        for choice in &book.choices {
            let after = self.choices.ids(&choice.id).to_vec();
            edit.push(Change::Chose { choice: choice.id.clone(), before: Vec::new(), after });
        }
        for option in choices.into_iter().flat_map(|choice| self.choices.options(choice)) {
            edit.apply_effects(&option.effects)?;
        }
        // A typed value overrides the effects. If it is full, it still gains a bonus to health,
        // such as that of armour.
        let typed = || {
            bare.stats
                .iter()
                .filter(|(id, _)| self.typed.contains(*id))
                .map(|(id, stat)| (id.clone(), *stat))
        };
        edit.hero.stats.extend(typed());
        edit.follow_health_bonus();
        edit.check_size()?;
        let mut hero = edit.hero;
        hero.stats.extend(typed().filter(|(_, stat)| stat.max != Some(stat.value)));
        Ok(hero)
    }

    /// The finished hero, with a name. An empty name becomes `default_name`.
    pub fn start(
        &self,
        book: &Rulebook,
        name: &str,
        default_name: &str,
        language: &str,
    ) -> Result<Character, CharacterError> {
        let hero = self.hero(book, language)?;
        let name = match typed::name(name, limits::NAME_LENGTH) {
            Err(InputError::EmptyName) => truncated(default_name, limits::NAME_LENGTH),
            name => name?,
        };
        Ok(Character { name, ..hero })
    }
}

impl Character {
    /// Takes the numbers that the player has checked against the book, from fields named like
    /// `stat.gold`. For a stat with a maximum, the number is that maximum.
    pub fn correct(&mut self, book: &Rulebook, fields: &Fields) -> Result<(), InputError> {
        for rule in book.unsure_stats() {
            let old = self.stat(rule);
            let range = if old.max.is_some() { Stat::MAX_RANGE } else { old.range(rule) };
            let Some(number) = fields.number(&format!("stat.{}", rule.id), range)? else {
                continue;
            };
            let stat = match old.max {
                Some(_) if rule.fatal => old.with_max(number),
                Some(max) => old.shifted(number - max).with_max(number),
                None => Stat { value: number, max: None },
            };
            self.set_stat(&rule.id, stat);
        }
        Ok(())
    }
}

/// Rolls a stat's dice as often as the book allows, and keeps the best.
fn best_throw(rule: &StatRule, dice: &Dice, rng: &mut impl Rng) -> Throw {
    let first = dice.throw(rng);
    let others = (1..rule.best_of.unwrap_or(1)).map(|_| dice.throw(rng));
    others.fold(first, |best, throw| if throw.total > best.total { throw } else { best })
}

/// Reads one stat from its two fields. Given only one number, a stat with a maximum takes it as the
/// maximum, and starts where the book says, which is usually full. A stat that no dice decide may
/// be left empty.
fn read_stat(rule: &StatRule, TypedStat { value, max }: &TypedStat) -> Result<Stat, InputError> {
    let max = typed::optional_number(max, Stat::MAX_RANGE)?.filter(|_| rule.max.is_some());
    let range = match max {
        Some(max) => rule.floor()..=max,
        None if rule.fatal => {
            return Err(InputError::FieldOutOfRange(format!("{}.max", rule.id), Stat::MAX_RANGE));
        }
        None if rule.max.is_some() => Stat::MAX_RANGE,
        None => rule.floor()..=limits::NUMBER,
    };
    let start = |max| {
        rule.start.as_ref().map_or(if rule.fatal { 0 } else { max }, |it| {
            limits::clamped(it.value_in(&|_: &str| max)).clamp(0, max)
        })
    };
    match (typed::optional_number(value, range.clone())?, max) {
        (Some(value), _) if max.is_some() || rule.max.is_none() => Ok(Stat { value, max }),
        (Some(max), _) | (None, Some(max)) => Ok(Stat { value: start(max), max: Some(max) }),
        _ if rule.is_rolled() => Err(InputError::OutOfRange(range)),
        _ => Ok(Stat::lowest(rule)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::rulebook::built_in;

    fn type_in(hp: &str, max: &str, luck: &str) -> Result<Draft, CharacterError> {
        let mut draft = Draft::default();
        draft.type_stats(&built_in("harp"), |rule| match rule.id.as_str() {
            "hp" => TypedStat { value: hp.into(), max: max.into() },
            "luck" => TypedStat { value: luck.into(), max: String::new() },
            _ => TypedStat::default(),
        })?;
        Ok(draft)
    }

    #[test]
    fn rolls_cover_exactly_what_the_book_allows() {
        let (book, mut rng) = (built_in("harp"), StdRng::seed_from_u64(4));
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
        let refused =
            |stat: &str, range| Err(InputError::FieldOutOfRange(stat.into(), range).into());
        assert_eq!(type_in("21", "20", "3"), refused("hp", 0..=20));
        assert_eq!(type_in("0", "", "3"), refused("hp", 1..=999_999));
        assert_eq!(type_in("20", "", ""), refused("luck", 0..=999_999));
    }

    #[test]
    fn starting_needs_a_talent_but_no_name() {
        let (book, mut draft) = (built_in("harp"), type_in("20", "", "3").unwrap());
        assert_eq!(draft.start(&book, "Ada", "Wren", "en"), Err(CharacterError::NotChosenYet));
        draft.choose(&book, "talent", "stealth").unwrap();
        assert_eq!(draft.start(&book, "  ", "Wren", "en").unwrap().name, "Wren");
    }
}
