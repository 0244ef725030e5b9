//! Follows the `next` of a fight's steps, to find those that are unused, that loop, or that read a roll too early.

use super::written::WrittenStep;
use super::{Branch, EffectKind, Fight, Source, Step, Turns, WrittenFight};
use crate::rules::dice::Dice;
use crate::rules::limits;
use crate::rules::rulebook::Entry;
use crate::rules::rulebook::mistake::{Cause, Valid};

/// The steps that play can reach, and among them the one that opens each turn.
pub fn reachable<'a>(fight: &'a WrittenFight, path: &str) -> Valid<(Vec<&'a WrittenStep>, Turns)> {
    let mut steps: Vec<&WrittenStep> = Vec::new();
    let visit = |steps: &mut Vec<&'a WrittenStep>, id: &str, key: &str| {
        let step = fight.steps.find(id).map_err(|_| {
            let cause = Cause::new("mistake-step").among(id, fight.steps.iter().map(Entry::id));
            cause.at(&format!("{path}.{key}"))
        })?;
        Ok(steps.iter().position(|it| it.id == id).unwrap_or_else(|| {
            steps.push(step);
            steps.len() - 1
        }))
    };
    let mut open =
        |id: &Option<String>, key| id.as_ref().map(|id| visit(&mut steps, id, key)).transpose();
    let (start, before) = (open(&fight.start, "start")?, open(&fight.before, "before")?);
    let is_other = |id: &&String| {
        [&fight.start, &fight.before, &fight.flee].iter().all(|it| it.as_ref() != Some(id))
    };
    let first = fight.steps.iter().map(|step| &step.id).find(is_other).map(std::slice::from_ref);
    let round =
        fight.round.as_ref().map(super::written::Round::turns).or(first).unwrap_or_default();
    let cause = Cause::new("mistake-no-round").with("limit", limits::TURNS);
    cause.unless((1..=limits::TURNS).contains(&round.len()), &format!("{path}.round"))?;
    let round = round.iter().filter_map(|id| open(&Some(id.clone()), "round").transpose());
    let round = round.collect::<Valid<Vec<_>>>()?;
    let others = open(&fight.others, "others")?.or(round.last().copied()).unwrap_or(0);
    let turns = Turns { start, before, round, others, flee: open(&fight.flee, "flee")? };

    let mut done = 0;
    while let Some(step) = steps.get(done).copied() {
        let key = if step.options.is_some() { "options" } else { "cases" };
        let branches = step.cases.iter().chain(&step.options).flatten().enumerate();
        let nexts = branches.map(|(place, it)| (&it.next, format!("{key}.{place}.next")));
        for (next, key) in nexts.chain([(&step.next, "next".to_owned())]) {
            let key = format!("steps.{}.{key}", step.id);
            next.iter().try_for_each(|id| visit(&mut steps, id, &key).map(drop))?;
        }
        done += 1;
    }
    for step in fight.steps.iter().filter(|step| !step.is_implied) {
        let cause = Cause::new("mistake-unreachable-step").with("step", &step.id);
        cause.unless(
            steps.iter().any(|it| it.id == step.id),
            &format!("{path}.steps.{}", step.id),
        )?;
    }
    Ok((steps, turns))
}

/// Checks the compiled steps, and works out what is live at each.
pub fn finish(fight: &mut Fight, path: &str) -> Valid {
    let at = |step: &Step| format!("{path}.steps.{}", step.id);
    let rolls = |step: &Step| step.rolls.iter().any(|roll| roll.has_dice);
    for (index, step) in fight.steps.iter().enumerate().filter(|(_, step)| !rolls(step)) {
        let loops = fight.after(index, |it| !rolls(it)).contains(&index);
        Cause::new("mistake-loop").with("step", &step.id).unless(!loops, &at(step))?;
    }
    // In a round of one turn, going back to its first step is how the round ends.
    if let [first] = fight.turns.round[..] {
        let branches = fight.steps.iter_mut().flat_map(|step| &mut step.branches);
        for branch in branches.filter(|branch| branch.next == Some(first)) {
            (branch.next, branch.stays) = (None, true);
        }
    }

    find_live_slots(fight);
    find_reserves(fight);
    let Turns { start, before, round, others, flee } = &fight.turns;
    let in_order: Vec<_> = start.iter().chain(before).chain(round).copied().collect();
    for index in in_order.iter().chain([others]).chain(flee).copied() {
        let (Some(step), later) = (fight.steps.get(index), fight.after(index, |_| true)) else {
            continue;
        };
        let mut steps = later.iter().filter_map(|it| fight.steps.get(*it)).chain([step]);
        let ends = steps.any(|it| it.branches.iter().any(|branch| branch.next.is_none()));
        let other = round.iter().find(|it| **it != index && later.contains(it));
        if let Some(other) =
            other.filter(|_| in_order.contains(&index)).and_then(|it| fight.steps.get(*it))
        {
            return Err(Cause::new("mistake-next-turn").with("step", &other.id).at(&at(step)));
        }
        Cause::new("mistake-endless-turn").with("step", &step.id).unless(ends, &at(step))?;
        let early = fight.slots.get(step.live.trailing_zeros() as usize).map(|slot| &slot.source);
        if let Some(Source::Local(name)) = early {
            return Err(Cause::new("mistake-read-early")
                .with("name", name)
                .with("step", &step.id)
                .at(&at(step)));
        }
    }
    check_sets_are_read(fight, path)
}

/// A `set` that nothing reads is a misspelt name, unless the shorthand wrote it.
fn check_sets_are_read(fight: &Fight, path: &str) -> Valid {
    let reads = |step: &Step| step.branches.iter().fold(0, |all, it| all | it.live_before(0));
    let rolls = fight.steps.iter().flat_map(|step| &step.rolls);
    let used =
        rolls.fold(0, |all, it| all | bit(it.slot) | names_in(&it.dice) | names_in(&it.adds));
    let used = fight.steps.iter().fold(used, |all, step| all | reads(step));
    for step in &fight.steps {
        for effect in step.branches.iter().flat_map(|branch| &branch.effects) {
            let source = fight.slots.get(effect.slot).map(|slot| &slot.source);
            if let Some(Source::Local(name)) = source.filter(|_| used & bit(effect.slot) == 0)
                && !fight.shorthand.contains(&format!("{{ {name} ="))
            {
                let cause = Cause::new("mistake-never-read").with("name", name);
                return Err(cause.at(&format!("{path}.steps.{}", step.id)));
            }
        }
    }
    Ok(())
}

impl Fight {
    /// The steps that can come after this one within a turn, going only through those that `passes`.
    fn after(&self, index: usize, passes: impl Fn(&Step) -> bool) -> Vec<usize> {
        let (mut is_found, mut waiting) = (vec![false; self.steps.len()], vec![index]);
        while let Some(step) = waiting.pop().and_then(|it| self.steps.get(it)) {
            for next in step.branches.iter().filter_map(|branch| branch.next) {
                let is_new = is_found.get_mut(next).is_some_and(|it| !std::mem::replace(it, true));
                waiting
                    .extend((is_new && self.steps.get(next).is_some_and(&passes)).then_some(next));
            }
        }
        (0..).zip(is_found).filter_map(|(index, is_found)| is_found.then_some(index)).collect()
    }
}

fn bit(slot: usize) -> u128 {
    1 << slot
}

fn names_in(formula: &Dice) -> u128 {
    formula.names().fold(0, |all, name| all | bit(name.slot))
}

impl Branch {
    /// The slots that may be read before they are set, from those of the step after it.
    fn live_before(&self, mut live: u128) -> u128 {
        let mut read = self.condition.0.iter().fold(0, |all, it| all | names_in(it));
        for effect in &self.effects {
            read |= names_in(&effect.amount);
            match effect.kind {
                EffectKind::Set => live &= !bit(effect.slot),
                _ => read |= bit(effect.slot),
            }
        }
        let Some(spend) = &self.spend else { return live | read };
        let bounds = spend.most.iter().fold(names_in(&spend.least), |all, it| all | names_in(it));
        let moved = spend
            .moves
            .iter()
            .map(|(it, _)| bit(it.slot) | names_in(&it.dice) | names_in(&it.adds));
        ((live | read) & !bit(spend.amount)) | bounds | moved.sum::<u128>()
    }
}

/// Liveness analysis, as in a compiler. The odds forget a roll as soon as nothing can read it, which merges many states.
fn find_live_slots(fight: &mut Fight) {
    let locals = fight.slots.iter().enumerate().filter(|(_, slot)| slot.is_local());
    let locals = locals.fold(0, |all, (index, _)| all | bit(index));
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for index in (0..fight.steps.len()).rev() {
            let live_at = |next: Option<usize>| {
                next.and_then(|it| fight.steps.get(it)).map_or(0, |it| it.live)
            };
            let Some(step) = fight.steps.get(index) else { continue };
            let after =
                step.branches.iter().fold(0, |all, it| all | it.live_before(live_at(it.next)));
            let live = step.rolls.iter().rev().fold(after, |live, roll| {
                let set = roll.parts.iter().fold(bit(roll.slot), |all, (_, slot)| all | bit(*slot));
                (live & !set) | names_in(&roll.dice) | names_in(&roll.adds)
            });
            if let Some(step) = fight.steps.get_mut(index) {
                has_changed |= std::mem::replace(&mut step.live, live & locals) != live & locals;
            }
        }
    }
}

/// Marks the slots that no formula reads, and that are spent only where the first option is free.
fn find_reserves(fight: &mut Fight) {
    let conditions = fight.lost.iter().chain(&fight.foe_first).flat_map(|it| &it.0);
    let mut others = conditions.fold(0, |all, it| all | names_in(it));
    for step in &fight.steps {
        others |=
            step.rolls.iter().fold(0, |all, it| all | names_in(&it.dice) | names_in(&it.adds));
        let can_refuse = step.branches.first().is_some_and(|it| {
            it.spend.is_none() && it.effects.is_empty() && it.condition.0.is_empty()
        });
        for branch in &step.branches {
            let forced = branch.spend.iter().filter(|_| !can_refuse).map(|spend| bit(spend.from));
            others |= forced
                .chain(branch.effects.iter().map(|it| bit(it.slot)))
                .fold(branch.live_before(0), |all, it| all | it);
        }
    }
    for (index, slot) in fight.slots.iter_mut().enumerate() {
        slot.is_reserve &= !slot.decides && !slot.is_local() && others & bit(index) == 0;
    }
}
