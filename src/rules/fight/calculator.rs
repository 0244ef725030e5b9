//! The odds calculator, for a fight whose numbers are typed in as `hero.STAT` and `foe.STAT`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use rand::Rng;

use super::{Chances, Duel, FightError, odds};
use crate::rules::character::{Change, Character, Edit, Stat};
use crate::rules::encounter::{Combatant, Tracker};
use crate::rules::journal::Journaled;
use crate::rules::rulebook::fight::{Fight, FoeStat, Source};
use crate::rules::rulebook::{Rulebook, RulebookError, StatRule, Text};
use crate::rules::{Fields, InputError, limits};

/// One number that the calculator asks for.
pub struct Parameter<'a> {
    /// The name of its field.
    pub field: String,
    pub name: &'a Text,
    pub is_max: bool,
    /// What an empty field counts as, if it may be empty.
    pub default: Option<i32>,
    pub range: RangeInclusive<i32>,
}

impl Parameter<'_> {
    /// Whether it is a box to tick.
    pub fn is_flag(&self) -> bool {
        self.range == (0..=1) && self.default == Some(0)
    }
}

/// The numbers that were read, by the names of their fields.
struct Typed(BTreeMap<String, i32>);

impl Typed {
    fn of(&self, side: &str, id: &str) -> Option<i32> {
        self.0.get(&format!("{side}.{id}")).copied()
    }
}

/// A question about one of a book's fights.
#[derive(Clone, Copy)]
pub struct Calculator<'a> {
    pub book: &'a Rulebook,
    pub fight: &'a Fight,
    pub fields: &'a Fields,
}

impl<'a> Calculator<'a> {
    pub fn of(book: &'a Rulebook, fields: &'a Fields) -> Result<Self, RulebookError> {
        let fight = book.fight(Some(fields.text("fight")).filter(|id| !id.is_empty()))?;
        Ok(Self { book, fight, fields })
    }

    /// Whose stats `hero.STAT` means: the first who can fight it.
    pub fn fighter(self) -> &'a str {
        self.fight.fighters.first().map_or("", String::as_str)
    }

    /// The hero's stats that the fight uses, in the order of the foe's, and then the rest.
    pub fn hero(self) -> Vec<Parameter<'a>> {
        let (book, fight) = (self.book, self.fight);
        let mut parameters = Vec::new();
        for (index, slot) in fight.slots.iter().enumerate() {
            let (Source::Hero(id) | Source::HeroMax(id)) = &slot.source else { continue };
            let Some(rule) = book.stat_of(self.fighter(), id) else { continue };
            let name = book.written_stat(id).map_or(&rule.name, |it| &it.name);
            let is_luck = book.luck_stat().is_some_and(|luck| luck.id == rule.id);
            let is_optional = rule.range == Some([0, 1]) || !fight.needs(index);
            let fixed = rule
                .formula
                .as_ref()
                .filter(|it| it.is_plain())
                .map(|it| limits::clamped(it.lowest()));
            let is_max = matches!(slot.source, Source::HeroMax(_));
            let of_foe = fight.foe_stat(id).and_then(|it| it.default).filter(|it| *it == 0);
            let (default, range) = match () {
                () if is_max || *id == fight.health => (None, Stat::MAX_RANGE),
                () if is_luck => (Some(0), 0..=limits::NUMBER),
                () => (fixed.or(of_foe).or(is_optional.then_some(0)), limits::SIGNED),
            };
            let field = format!("hero.{id}{}", if is_max { ".max" } else { "" });
            parameters.push(Parameter { field, name, is_max, default, range });
            let has_field = fight.slot_of(&Source::HeroMax(id.clone())).is_some();
            if let Some(max) =
                rule.max.as_ref().filter(|_| !has_field && (rule.fatal || fight.can_gain(index)))
            {
                let default =
                    (rule.fatal && !max.has_dice()).then(|| limits::clamped(max.lowest()));
                parameters.push(Parameter {
                    field: format!("hero.{id}.max"),
                    name,
                    is_max: true,
                    default,
                    range: Stat::MAX_RANGE,
                });
            }
        }
        let foes = self.foe("hero");
        parameters.sort_by_key(|own| {
            foes.iter().position(|it| it.field == own.field).unwrap_or(usize::MAX)
        });
        parameters
    }

    /// The numbers of the foe whose fields start with `side`.
    pub fn foe(self, side: &str) -> Vec<Parameter<'a>> {
        let parameter = |stat: &'a FoeStat| Parameter {
            field: format!("{side}.{}", stat.id),
            name: &stat.name,
            is_max: false,
            default: stat.default,
            range: if stat.role.is_some() { Stat::MAX_RANGE } else { limits::SIGNED },
        };
        let asked = self.fight.foe.iter().filter(|stat| !stat.hidden);
        asked.chain([&self.fight.foe_health]).map(parameter).collect()
    }

    fn rule_of(self, field: &str) -> Option<&'a StatRule> {
        self.book.written_stat(field.split('.').nth(1)?)
    }

    /// Whether the book expects a number below 0 in this field.
    pub fn may_be_negative(self, parameter: &Parameter<'_>) -> bool {
        let rule = self.rule_of(&parameter.field);
        *parameter.range.start() < 0
            && rule.is_none_or(|rule| rule.bounds()[0] < 0 || rule.show == Some(true))
    }

    /// The fight's own options.
    pub fn values(self) -> Vec<Parameter<'a>> {
        let parameters = self.fight.options().map(|value| Parameter {
            field: format!("value.{}", value.id),
            name: &value.name,
            is_max: false,
            default: Some(value.start),
            range: value.bounds()[0]..=value.bounds()[1],
        });
        parameters.collect()
    }

    /// The sides of the foes in the line: `foe`, and each of `foe2`, `foe3`… that has a number typed.
    pub fn foe_sides(self) -> Vec<String> {
        let later = (2..=limits::FOES_IN_LINE).map(|place| format!("foe{place}"));
        let is_typed = |side: &String| {
            self.foe(side).iter().any(|it| !self.fields.text(&it.field).trim().is_empty())
        };
        ["foe".to_owned()].into_iter().chain(later.filter(is_typed)).collect()
    }

    /// The options, items and lists that the fight asks about, each with its name.
    pub fn things(self) -> Vec<(&'a str, &'a Text)> {
        let used = self.fight.slots.iter().filter(|slot| matches!(slot.source, Source::Thing(_)));
        let weapons =
            self.book.items.iter().filter(|item| item.damage.is_some()).map(|it| it.id.as_str());
        let mut ids: Vec<_> = used.map(|slot| slot.source.id()).collect();
        ids.extend(weapons.filter(|id| !ids.contains(id)).collect::<Vec<_>>());
        ids.into_iter().filter_map(|id| Some((id, self.book.thing_name(id)?))).collect()
    }

    fn read(self) -> Result<Typed, FightError> {
        let foes = self.foe_sides().into_iter().flat_map(|side| self.foe(&side));
        let mut numbers = BTreeMap::new();
        for Parameter { field, default, range, is_max, .. } in
            self.hero().into_iter().chain(foes).chain(self.values())
        {
            // Where a foe's health is also its attack, one number serves for both.
            let side = field
                .strip_suffix(&self.fight.foe_health.id)
                .filter(|it| it.starts_with("foe") && it.ends_with('.'));
            let shared =
                side.and_then(|side| numbers.get(&format!("{side}{}", self.fight.health)).copied());
            match self
                .fields
                .number(&field, range.clone())?
                .or(default)
                .or(shared.filter(|it| range.contains(it)))
            {
                Some(number) => drop(numbers.insert(field, number)),
                // A stat is full unless its maximum is typed. A fatal one cannot be.
                None if is_max && !self.rule_of(&field).is_some_and(|rule| rule.fatal) => {}
                None => return Err(InputError::FieldOutOfRange(field, range).into()),
            }
        }
        // A stat of the book that this fight does not use is no mistake.
        let is_unused = |name: &str| {
            name.strip_prefix("hero.").is_some_and(|id| self.book.written_stat(id).is_some())
        };
        let mut typed =
            self.fields.iter().filter(|(name, text)| name.contains('.') && !text.trim().is_empty());
        match typed.find(|(name, _)| !numbers.contains_key(*name) && !is_unused(name)) {
            Some((unknown, _)) => Err(RulebookError::NotInRulebook(unknown.to_owned()).into()),
            None => Ok(Typed(numbers)),
        }
    }

    /// A hero who has the book's starting items, holds what `with` names, and is full in each typed stat.
    fn hero_with(
        self,
        with: &BTreeSet<String>,
        numbers: &Typed,
    ) -> Result<(Character, BTreeMap<&'a str, Stat>), FightError> {
        let (mut hero, mut typed) = (Character::holding(self.book, with)?, BTreeMap::new());
        let values = self
            .fight
            .values
            .iter()
            .filter_map(|it| Some((it.id.clone(), numbers.of("value", &it.id)?)));
        hero.fight_state.values = values.collect();
        for (id, _) in self.fight.hero_stats() {
            let (Some(rule), Some(value)) =
                (self.book.stat_of(self.fighter(), id), numbers.of("hero", id))
            else {
                continue;
            };
            let usual = hero.stat(rule).max.map(|max| if rule.fatal { max } else { value.max(1) });
            let stat = Stat { value, max: numbers.of("hero", &format!("{id}.max")).or(usual) };
            typed.insert(rule.id.as_str(), stat);
            if !rule.is_derived() {
                hero.set_stat(&rule.id, stat);
            }
        }
        Ok((hero, typed))
    }

    fn line(self, numbers: &Typed) -> Vec<Combatant> {
        let foe = |(side, id): (String, u64)| {
            let hp = numbers.of(&side, &self.fight.foe_health.id);
            let stats = self
                .fight
                .foe
                .iter()
                .filter_map(|it| Some((it.id.clone(), numbers.of(&side, &it.id)?)));
            Combatant { id, hp, max_hp: hp, stats: stats.collect(), ..Combatant::default() }
        };
        self.foe_sides().into_iter().zip(1..).map(foe).collect()
    }

    /// Plays the first rounds of this fight with no offer taken, for an author to read. Returns each
    /// round's changes.
    pub fn try_out(
        self,
        with: &BTreeSet<String>,
        foe_name: &str,
        rng: &mut impl Rng,
    ) -> Result<Vec<Vec<Change>>, FightError> {
        let (book, numbers) = (self.book, self.read()?);
        let (mut hero, typed) = self.hero_with(with, &numbers)?;
        // The typed stats are final, so each stored one makes up for its formula and its bonuses.
        for rule in book
            .stats
            .iter()
            .filter(|it| !it.is_derived())
            .chain(book.stats.iter().filter(|it| it.is_derived()))
        {
            let (Some(wanted), stored) = (typed.get(rule.id.as_str()), hero.stat(rule)) else {
                continue;
            };
            let value = stored.value + wanted.value - hero.effective_stats(book).total(rule);
            hero.set_stat(&rule.id, Stat { value, ..stored });
        }
        let foes = self
            .line(&numbers)
            .into_iter()
            .map(|foe| Combatant { name: foe_name.to_owned(), ..foe });
        hero.fight = Some(Tracker { combatants: foes.collect(), ..Tracker::default() });
        hero.fight_state.kind = Some(self.fight.id.clone());
        let mut edit = Edit::of(&hero, book, "", rng);
        edit.play_unattended(limits::ROUNDS_TRIED)?;
        edit.record_fight_result();
        edit.check_size()?;
        Ok(edit
            .changes
            .chunk_by(|_, next| !Character::begins_step(next))
            .map(<[_]>::to_vec)
            .collect())
    }

    /// The odds. The typed stats are final: no bonus is added to them.
    pub fn solve(self, with: &BTreeSet<String>) -> Result<Chances, FightError> {
        let (book, fight, numbers) = (self.book, self.fight, self.read()?);
        let (hero, typed) = self.hero_with(with, &numbers)?;
        let stat = |rule: &StatRule| {
            let stat = typed.get(rule.id.as_str()).copied().unwrap_or_else(|| hero.stat(rule));
            (stat, stat.value)
        };
        let stats = hero.effective_stats(book).holding(with);
        let own = Duel::without_foe(&stats, fight, self.fighter(), stat);
        let line = self
            .line(&numbers)
            .iter()
            .map(|foe| own.against(foe))
            .collect::<Result<Vec<_>, _>>()?;
        odds::chances(&line, book.luck.is_some(), limits::FIGHT_ODDS_STEPS)
            .map_err(|_| FightError::TooCostlyForOdds)
    }
}
