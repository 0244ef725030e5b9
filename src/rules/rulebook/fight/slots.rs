//! The numbers of a fight, and the names by which its formulas reach them.

use std::collections::HashMap;

use super::{FoeStat, Value};
use crate::rules::dice::{Dice, RollPart};
use crate::rules::limits;
use crate::rules::rulebook::mistake::{Cause, Valid};
use crate::rules::rulebook::validate::check_lookups;
use crate::rules::rulebook::{Condition, Formula, Role, Rulebook, StatRule, Tables};

/// The name that is 1 in a turn in which the foe cannot be hurt.
const PARRYING: &str = "parrying";

#[derive(Debug, Clone)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Slot {
    pub source: Source,
    /// Whether some step changes it.
    pub is_written: bool,
    /// Whether what some step does depends on it.
    pub is_read: bool,
    /// Whether the end of the fight depends on it.
    pub decides: bool,
    /// Whether it only pays for options that the player can refuse, so that having more of it never hurts.
    pub is_reserve: bool,
}

/// Where a slot's number comes from. Each holds an id.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// A stat of the fighter, with its bonuses.
    Hero(String),
    HeroMax(String),
    /// An option, an item or a list of the hero.
    Thing(String),
    Foe(String),
    FoeMax(String),
    Value(String),
    /// A roll, a part of one, or a `let`. It lasts until the end of the turn.
    Local(String),
    Parrying,
}

impl Source {
    /// The id of the stat, the value or the roll.
    pub fn id(&self) -> &str {
        match self {
            Self::Hero(id)
            | Self::HeroMax(id)
            | Self::Thing(id)
            | Self::Foe(id)
            | Self::FoeMax(id)
            | Self::Value(id)
            | Self::Local(id) => id,
            Self::Parrying => PARRYING,
        }
    }
}

impl Slot {
    pub fn is_foes(&self) -> bool {
        matches!(self.source, Source::Foe(_) | Source::FoeMax(_))
    }

    pub fn is_local(&self) -> bool {
        matches!(self.source, Source::Local(_))
    }
}

/// Gives each name a slot, as a fight is compiled.
pub(super) struct Names<'a> {
    pub book: &'a Rulebook,
    pub fighters: &'a [String],
    pub foe: Vec<&'a FoeStat>,
    pub values: &'a [Value],
    pub rolls: Vec<String>,
    /// The other names that a turn sets.
    pub locals: Vec<String>,
    pub tables: &'a Tables,
    pub slots: Vec<Slot>,
    /// The slot of each name met so far.
    pub known: HashMap<String, usize>,
    /// The size of the formulas so far.
    pub size: usize,
}

/// A formula cannot hold `-`, so `_` stands for it in the id of a stat.
pub(super) fn in_formula(id: &str) -> String {
    id.replace('-', "_")
}

impl<'a> Names<'a> {
    fn all_stats(&self) -> impl Iterator<Item = &'a str> {
        let theirs = self.book.companions.iter().flat_map(|it| &it.stats);
        self.book.stats.iter().chain(theirs).map(|rule| rule.id.as_str())
    }

    /// Whether `hero.ID` can have this id: every fighter has that stat, or shares it with the hero.
    fn is_everyones(&self, id: &str) -> bool {
        self.fighters.iter().all(|fighter| self.book.stat_of(fighter, id).is_some())
    }

    fn rules(&self, id: &str) -> Vec<&'a StatRule> {
        self.fighters.iter().filter_map(|fighter| self.book.stat_of(fighter, id)).collect()
    }

    fn source(&self, name: &str) -> Option<Source> {
        if let Some(slot) = self.known.get(name).and_then(|index| self.slots.get(*index)) {
            return Some(slot.source.clone());
        }
        let is =
            |id: &&str, name: &str| *id == name || (id.contains('-') && in_formula(id) == name);
        let hero = |name| {
            self.all_stats().find(|id| is(id, name) && self.is_everyones(id)).map(str::to_owned)
        };
        let foe = |name| self.foe.iter().find(|it| is(&it.id.as_str(), name));
        let thing =
            |name| self.book.things().into_iter().find(|id| is(id, name)).map(str::to_owned);
        let is_roll = |name| self.rolls.iter().any(|it| it == name);
        let local = || Source::Local(name.to_owned());
        match name.split('.').collect::<Vec<_>>()[..] {
            ["hero", id] => hero(id).map(Source::Hero).or_else(|| thing(id).map(Source::Thing)),
            ["hero", id, "max"] => hero(id)
                .filter(|id| self.rules(id).iter().all(|rule| rule.max.is_some()))
                .map(Source::HeroMax),
            ["foe", id] => foe(id).map(|it| Source::Foe(it.id.clone())),
            ["foe", id, "max"] => {
                foe(id).filter(|it| it.role.is_some()).map(|it| Source::FoeMax(it.id.clone()))
            }
            [roll, part] => (is_roll(roll) && RollPart::named(part).is_some()).then(local),
            [id] if self.values.iter().any(|it| it.id == id) => Some(Source::Value(id.to_owned())),
            [id] if is_roll(id) || self.locals.iter().any(|it| it == id) => Some(local()),
            [PARRYING] => Some(Source::Parrying),
            [id] => thing(id).map(Source::Thing),
            _ => None,
        }
    }

    fn unknown(&self, name: &str) -> Cause {
        let flat = name.replace('.', "_");
        let sides = ["hero", "foe"].map(|side| format!("{side}.{flat}"));
        let sides: Vec<_> = sides.into_iter().filter(|it| self.source(it).is_some()).collect();
        let foe_id = name.strip_prefix("foe.").filter(|id| self.book.written_stat(id).is_some());
        if !sides.is_empty() {
            return Cause::new("mistake-whose")
                .with("stat", name)
                .with("names", sides.join("`, `"));
        } else if let Some(id) = foe_id {
            return Cause::new("mistake-foe-lacks").with("stat", id);
        }
        let mut known: Vec<_> = match name.split_once('.') {
            Some(("hero", _)) => self
                .all_stats()
                .filter(|id| self.is_everyones(id))
                .map(|id| format!("hero.{id}"))
                .collect(),
            Some(("foe", _)) => self.foe.iter().map(|it| format!("foe.{}", it.id)).collect(),
            Some((roll, _)) if self.rolls.iter().any(|it| it == roll) => {
                RollPart::ALL.map(|(part, _)| format!("{roll}.{part}")).into()
            }
            _ => {
                let values = self.values.iter().map(|it| it.id.clone());
                let things = self.book.things().into_iter().map(str::to_owned);
                self.rolls.iter().chain(&self.locals).cloned().chain(values).chain(things).collect()
            }
        };
        known.dedup();
        Cause::new("mistake-name").among(name, known)
    }

    pub fn slot(&mut self, source: Source, path: &str) -> Valid<usize> {
        if let Some(index) = self.slots.iter().position(|slot| slot.source == source) {
            return Ok(index);
        }
        let cause = Cause::new("mistake-many-fight-names").with("limit", limits::FIGHT_NAMES);
        cause.unless(self.slots.len() < limits::FIGHT_NAMES, path)?;
        self.slots.push(Slot {
            source,
            is_written: false,
            is_read: false,
            decides: false,
            is_reserve: true,
        });
        Ok(self.slots.len() - 1)
    }

    /// The slot of a name, after `mark` has noted how it is used.
    pub fn named(&mut self, name: &str, path: &str, mark: impl Fn(&mut Slot)) -> Valid<usize> {
        let source = self.source(name).ok_or_else(|| self.unknown(name).at(path))?;
        let index = self.slot(source, path)?;
        self.known.insert(name.to_owned(), index);
        self.slots.get_mut(index).into_iter().for_each(mark);
        Ok(index)
    }

    /// The slot that an effect changes.
    pub fn target(&mut self, name: &str, is_read: bool, path: &str) -> Valid<usize> {
        let can_change = match self.source(name) {
            _ if self
                .known
                .get(name)
                .and_then(|it| self.slots.get(*it))
                .is_some_and(|it| it.is_written) =>
            {
                true
            }
            Some(Source::Hero(id)) => !self.rules(&id).iter().any(|rule| rule.is_derived()),
            Some(Source::Local(id)) => !id.contains('.'),
            Some(Source::Foe(_) | Source::Value(_)) | None => true,
            Some(_) => false,
        };
        Cause::new("mistake-unchangeable").with("name", name).unless(can_change, path)?;
        self.named(name, path, |slot| {
            (slot.is_written, slot.is_read) = (true, slot.is_read || is_read);
        })
    }

    /// A formula of a step, with its names bound.
    pub fn formula(&mut self, formula: &Dice, path: &str) -> Valid<Dice> {
        self.bind(formula, path, |slot| slot.is_read = true)
    }

    pub fn plain(&mut self, formula: &Dice, path: &str) -> Valid<Dice> {
        Cause::new("mistake-roll-first").unless(!formula.has_dice(), path)?;
        self.formula(formula, path)
    }

    pub fn condition(&mut self, condition: &Condition, path: &str) -> Valid<Condition> {
        let formulas = condition.0.iter().map(|it| self.plain(it, path).map(Formula));
        formulas.collect::<Valid<_>>().map(Condition)
    }

    /// A condition that holds between turns too, and so cannot name a turn's rolls.
    pub fn lasting(
        &mut self,
        condition: &Condition,
        is_ending: bool,
        path: &str,
    ) -> Valid<Condition> {
        let bind = |formula: &Formula| {
            Cause::new("mistake-no-dice").unless(!formula.has_dice(), path)?;
            let is_local = |name: &str| matches!(self.source(name), Some(Source::Local(_)));
            if let Some(name) = formula.names().find(|name| is_local(&name.text)) {
                return Err(Cause::new("mistake-not-lasting").with("name", &name.text).at(path));
            }
            let mark =
                |slot: &mut Slot| if is_ending { slot.decides = true } else { slot.is_read = true };
            self.bind(formula, path, mark).map(Formula)
        };
        condition.0.iter().map(bind).collect::<Valid<_>>().map(Condition)
    }

    fn bind(&mut self, formula: &Dice, path: &str, mark: impl Fn(&mut Slot)) -> Valid<Dice> {
        self.size += formula.size();
        Cause::new("mistake-large-fight")
            .with("limit", limits::FIGHT_SIZE)
            .unless(self.size <= limits::FIGHT_SIZE, path)?;
        check_lookups(path, formula, self.tables)?;
        formula.replaced(|name| Ok(Dice::name(name, self.named(name, path, &mark)?)))
    }

    /// Notes what the sheet's own rules add: a fatal stat ends a fight, and a derived one follows others.
    pub fn finish(mut self) -> Vec<Slot> {
        let stat_of = |slot: &Slot| match &slot.source {
            Source::Hero(id) => self.rules(id),
            _ => Vec::new(),
        };
        let rules: Vec<_> = self.slots.iter().map(stat_of).collect();
        for (slot, own) in self.slots.iter_mut().zip(&rules) {
            slot.decides |= own.iter().any(|rule| rule.fatal || rule.role == Some(Role::Health));
        }
        for (index, own) in rules.iter().enumerate() {
            for (derived, theirs) in rules.iter().enumerate() {
                let follows =
                    |rule: &&StatRule| own.iter().any(|it| self.book.depends_on(rule, &it.id));
                if let Ok([source, derived]) = self.slots.get_disjoint_mut([index, derived])
                    && source.is_written
                    && theirs.iter().any(follows)
                {
                    (source.is_read, source.decides) = (true, source.decides || derived.decides);
                    (derived.is_written, derived.is_read, source.is_reserve) = (true, true, false);
                }
            }
        }
        self.slots
    }
}

impl Rulebook {
    /// Whether a stat's formula names this other stat, itself or through others.
    pub fn depends_on(&self, rule: &StatRule, other: &str) -> bool {
        rule.formula.iter().flat_map(|formula| formula.names()).any(|name| {
            name.text == other || self.stat(&name.text).is_ok_and(|it| self.depends_on(it, other))
        })
    }
}
