//! Validates an imported hero.

use super::{
    AtPath, Validate, Validated, check_label, check_length, each, require, rising, within,
};
use crate::rules::character::{
    Blow, Change, Character, CharacterError, Extra, ExtraKind, FightState, Item, Line, Purpose,
    Roll, Round, Spared, Stage, Stat,
};
use crate::rules::dice::{Dice, DiceError};
use crate::rules::journal::IdCounter;
use crate::rules::limits::{self, SIGNED};
use crate::rules::rulebook::fight::Source;
use crate::rules::rulebook::{Formula, Rulebook, RulebookError, SmallDice, StatRule};
use crate::rules::trail::{Place, TrailError, Visit};
use crate::rules::typed::truncated;
use crate::rules::{InputError, Refusal, typed};

/// The range of a stat with its bonuses and a fight's modifier added.
const SUM: std::ops::RangeInclusive<i32> = -4 * limits::NUMBER..=4 * limits::NUMBER;

impl Validate for Character {
    type Rules = Rulebook;

    fn visit(&self) -> Option<&Visit> {
        self.place.visit.as_ref()
    }

    fn arrival(change: &Change) -> Option<&Place> {
        if let Change::Turned { after, .. } = change { Some(after) } else { None }
    }

    fn check(&self, book: &Rulebook) -> Validated {
        typed::check_name(&self.name, limits::NAME_LENGTH).at("name")?;
        for (id, stat) in &self.stats {
            self.check_stat(id, *stat, book).at(id).at("stats")?;
        }
        let spared = [self.spared.value, self.spared.max];
        spared.into_iter().try_for_each(|it| within(it, 0..=Spared::MOST)).at("spared")?;
        self.check_choices(book).at("choices")?;
        self.due.keys().try_for_each(|id| book.choices.find(id).map(drop)).at("due")?;

        require(self.items.len() <= limits::ITEMS, CharacterError::TooManyItems).at("items")?;
        rising(self.items.iter().map(|it| it.id)).at("items")?;
        each("items", &self.items, check_item)?;
        require(self.extras.len() <= limits::EXTRAS, CharacterError::TooManyExtras).at("extras")?;
        rising(self.extras.iter().map(|it| it.id)).at("extras")?;
        each("extras", &self.extras, check_extra)?;

        let most_rolls = self.rolls.len().max(self.old_rolls.len());
        require(most_rolls <= limits::REMEMBERED_ROLLS, Refusal::Inconsistent).at("rolls")?;
        rising(self.rolls.iter().rev().map(|it| it.id)).at("rolls")?;
        each("rolls", &self.rolls, check_roll)?;
        each("old_rolls", &self.old_rolls, |it| typed::check_note(it, limits::NOTE_LENGTH))?;

        if let Some(foes) = &self.fight {
            foes.check().at("fight")?;
        }
        check_fight_state(&self.fight_state).at("bout")?;
        if let Some(visit) = &self.place.visit {
            rising([visit.id].into_iter())
                .and(require(visit.parent < Some(visit.id), Refusal::Inconsistent))
                .at("place")?;
        }
        require(self.ticks.len() <= limits::TICKED_SECTIONS, TrailError::TooManyTicks)
            .at("ticks")?;
        each("ticks", &self.ticks, |it| within(it.count, 1..=limits::TICKS.into()))?;
        require(self.last_id.next() <= limits::HIGHEST_ID, Refusal::Inconsistent).at("last_id")
    }

    fn check_change(change: &Change) -> Validated {
        match change {
            Change::Nudged { before, after } => check_roll(before).and_then(|()| check_roll(after)),
            Change::Restored { bookmark: Some(name), .. }
            | Change::Stat { name: Some(name), .. }
            | Change::Performed { action: name } => check_label(name).at("name"),
            Change::Interpreted { list } => check_label(list).at("list"),
            Change::LeftOver { stat, name, .. } => {
                name.iter().chain([stat]).try_for_each(|it| check_label(it)).at("name")
            }
            Change::Fight { change } => change.check().at("change"),
            _ => Ok(()),
        }
    }

    fn catch_up_ids(&mut self) -> &mut IdCounter {
        let foes = self.fight.iter().filter_map(|foes| foes.combatants.last());
        let latest = [
            self.items.last().map(|it| it.id),
            self.extras.last().map(|it| it.id),
            self.rolls.first().map(|it| it.id),
            self.place.visit.as_ref().map(|it| it.id),
        ];
        self.last_id
            .mark_used(latest.into_iter().flatten().chain(foes.map(|it| it.id)).max().unwrap_or(0));
        &mut self.last_id
    }
}

impl Character {
    fn check_stat(&self, id: &str, stat: Stat, book: &Rulebook) -> Validated {
        let rule = book.stat(id);
        if self.extra_named(id).is_none_or(|extra| extra.kind != ExtraKind::Counter) {
            let has_max = rule.clone()?.max.is_some();
            require(
                has_max || stat.max.is_none(),
                RulebookError::NotInRulebook(format!("{id}.max")),
            )?;
            require(!has_max || stat.max.is_some(), InputError::OutOfRange(Stat::MAX_RANGE))
                .at("max")?;
        }
        within(stat.max.unwrap_or(1), Stat::MAX_RANGE).at("max")?;
        within(stat.value, rule.map_or(0, StatRule::floor)..=stat.ceiling()).at("value")
    }

    fn check_choices(&self, book: &Rulebook) -> Validated {
        for (choice, picked) in &self.choices.0 {
            let rule = book.choices.find(choice)?;
            picked.iter().try_for_each(|option| rule.options.find(option).map(drop))?;
            let most =
                if rule.points.is_some() { limits::POINTS as usize } else { rule.options.len() };
            require(picked.len() <= most, Refusal::Inconsistent)?;
        }
        Ok(())
    }

    /// Trims names and notes as a form would, and gives each missing stat its lowest start.
    pub fn tidy(&mut self, book: &Rulebook) {
        let tidy = |name: &mut String| *name = typed::line(name);
        // An older rulebook could give a default name of nothing but invisible characters.
        if !self.name.trim().is_empty() && typed::line(&self.name).is_empty() {
            "?".clone_into(&mut self.name);
        }
        tidy(&mut self.name);
        for item in &mut self.items {
            match item.kind {
                // A name that the book gave stays as the journal has it, so that its steps still replay.
                Some(_) => item.name = truncated(&item.name, limits::ITEM_NAME_LENGTH),
                None => tidy(&mut item.name),
            }
            tidy(&mut item.note);
        }
        for rule in &book.stats {
            self.stats.entry(rule.id.clone()).or_insert_with(|| Stat::lowest(rule));
        }
    }
}

/// Checks a name that a fight's formula has used.
fn check_in_formula(name: &str) -> Validated {
    Ok(typed::check_note(name, limits::FORMULA_LENGTH)?)
}

fn check_item(item: &Item) -> Validated {
    let stats = item.bonuses.keys().chain(item.sets.keys());
    stats
        .chain(&item.kind)
        .chain(&item.slot)
        .chain([&item.list])
        .try_for_each(|id| check_label(id))?;
    match item.kind {
        Some(_) => check_length(&item.name, limits::ITEM_NAME_LENGTH).at("name")?,
        None => typed::check_name(&item.name, limits::ITEM_NAME_LENGTH).at("name")?,
    }
    typed::check_note(&item.note, limits::NOTE_LENGTH).at("note")?;
    within(item.quantity, 0..=limits::NUMBER).at("quantity")?;
    let is_small = |dice: &Dice| SmallDice::try_from(Formula(dice.clone())).is_ok();
    require(item.damage.iter().all(is_small), DiceError::TooLarge).at("damage")?;
    item.bonuses
        .values()
        .chain(item.sets.values())
        .try_for_each(|by| within(*by, SIGNED))
        .at("bonuses")
}

fn check_extra(extra: &Extra) -> Validated {
    if let ExtraKind::Effect { by, .. } = extra.kind {
        within(by, SIGNED).at("by")?;
    }
    typed::check_name(&extra.name, limits::ITEM_NAME_LENGTH).at("name")
}

fn check_roll(roll: &Roll) -> Validated {
    require(roll.throw.is_possible(), Refusal::Inconsistent).at("throw")?;
    match roll.purpose {
        Purpose::Check { score, difficulty, ref check, ref stat, .. } => {
            check_label(check).and(check_label(stat)).at("purpose")?;
            within(score, SUM).and(within(difficulty.unwrap_or(0), SIGNED)).at("purpose")
        }
        _ => Ok(()),
    }
}

fn check_fight_state(fight_state: &FightState) -> Validated {
    within(fight_state.options.modifier, SIGNED).at("terms.modifier")?;
    within(fight_state.rounds, 0..=i32::MAX).at("rounds")?;
    let FightState { kind, fighter, values, met, beaten, picks, round, .. } = fight_state;
    kind.iter()
        .chain(fighter)
        .chain(values.keys())
        .chain(picks.keys())
        .try_for_each(|id| check_label(id))?;
    values
        .values()
        .chain(picks.values().map(|pick| &pick.1))
        .try_for_each(|it| within(*it, SIGNED))?;
    let most = values.len().max(picks.len());
    require(
        most <= 2 * limits::RULEBOOK_ENTRIES
            && met.len().max(beaten.len()) <= limits::NUMBER as usize,
        Refusal::Inconsistent,
    )?;
    round.iter().try_for_each(check_round).at("round")?;
    each("log", &fight_state.log, check_blow)?;
    let Some(pause) = &fight_state.pause else { return Ok(()) };
    require(pause.rest.len() <= 2 * usize::from(limits::COMBATANTS), Refusal::Inconsistent)
        .at("pause")?;
    pause.rest.iter().try_for_each(|(stage, _)| check_stage(*stage)).at("pause")?;
    check_blow(&pause.blow).at("pause")
}

fn check_round(round: &Round) -> Validated {
    let turns = usize::from(limits::COMBATANTS) + limits::TURNS + 2;
    let is_short = round.turns.len() <= turns
        && round.lines.len() <= turns * limits::TURN_STEPS
        && round.choices.len() <= round.lines.len() + turns;
    require(is_short, Refusal::Inconsistent)?;
    check_label(&round.fighter)?;
    let mut locals = round.choices.iter().flat_map(|choice| &choice.locals);
    locals
        .try_for_each(|(name, value)| check_in_formula(name).and(within(*value, SUM)))
        .at("choices")?;
    each("lines", &round.lines, check_line)
}

fn check_line(line: &Line) -> Validated {
    let sources =
        line.effects.iter().map(|it| &it.target).chain(line.moved.iter().map(|it| &it.source));
    let terms = line
        .rolls
        .iter()
        .flat_map(|it| &it.terms)
        .chain(line.effects.iter().flat_map(|it| &it.terms));
    let ids = sources.chain(terms.clone().flat_map(|it| &it.source)).map(Source::id);
    let names = line.rolls.iter().map(|sum| sum.name.as_str());
    ids.chain(names).try_for_each(check_in_formula)?;
    check_label(&line.step).and(check_label(&line.foe_name))?;
    require(line.rolls.iter().all(|sum| sum.throw.is_possible()), Refusal::Inconsistent)?;
    let pairs = line.effects.iter().filter_map(|it| it.margin).chain(line.against).flatten();
    let amounts = line
        .effects
        .iter()
        .map(|it| it.amount)
        .chain(line.moved.iter().flat_map(|it| [it.by, it.to]));
    let totals = line.rolls.iter().map(|sum| sum.total).chain([line.pick.1]);
    terms
        .map(|it| it.value)
        .chain(pairs)
        .chain(amounts)
        .chain(totals)
        .try_for_each(|it| within(it, SUM))
}

fn check_blow(blow: &Blow) -> Validated {
    check_label(&blow.foe_name)?;
    require(blow.throws.iter().all(crate::rules::dice::Throw::is_possible), Refusal::Inconsistent)?;
    let numbers = [blow.hero, blow.foe].map(|it| [it.attack, it.defence, it.damage_bonus]);
    numbers
        .as_flattened()
        .iter()
        .chain([&blow.luck, &blow.outcome.cost])
        .try_for_each(|it| within(*it, SUM))?;
    [blow.outcome.hero_loss, blow.outcome.foe_loss]
        .into_iter()
        .try_for_each(|it| within(it, 0..=2 * SUM.end()))?;
    blow.outcome.next.into_iter().chain([blow.stage]).try_for_each(check_stage)
}

fn check_stage(stage: Stage) -> Validated {
    if let Stage::LuckTest { wound, .. } = stage { within(wound, SUM) } else { Ok(()) }
}
