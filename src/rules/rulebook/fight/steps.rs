//! Compiles the steps of a fight.

use super::slots::Names;
use super::written::{Amounts, WrittenBranch, WrittenStep};
use super::{
    Branch, Effect, EffectKind, FOE_DAMAGE, HERO_DAMAGE, Roll, Source, Spend, Step, Turns,
};
use crate::rules::dice::Dice;
use crate::rules::limits;
use crate::rules::rulebook::mistake::{Cause, Valid};

/// The name of the amount that an option has spent.
pub const SPENT: &str = "spent";

pub struct Compiler<'a> {
    pub names: Names<'a>,
    pub written: &'a [&'a WrittenStep],
    /// The health of the fighter, and of the foe.
    pub healths: [Source; 2],
    pub path: &'a str,
    /// Steps that the written ones imply. They come after those.
    pub added: Vec<Step>,
}

impl Compiler<'_> {
    pub fn step(&mut self, written: &WrittenStep, turns: &Turns) -> Valid<Step> {
        let path = format!("{}.steps.{}", self.path, written.id);
        let is_choice = written.options.is_some();
        Cause::new("mistake-cases-and-options")
            .unless(!is_choice || written.cases.is_none(), &path)?;
        let mut rolls = Vec::new();
        for (key, named) in [("roll", &written.roll), ("let", &written.lets)] {
            for (name, formula) in named.iter().flatten() {
                let path = format!("{path}.{key}.{name}");
                Cause::new("mistake-roll-first")
                    .unless(key == "roll" || !formula.has_dice(), &path)?;
                rolls.push(self.roll(name, formula, &path)?);
            }
        }

        let key = if is_choice { "options" } else { "cases" };
        let listed =
            written.cases.as_ref().or(written.options.as_ref()).map_or(&[][..], Vec::as_slice);
        Cause::at_most(limits::RULEBOOK_ENTRIES, listed.len(), &path)?;
        let spending = listed.iter().filter(|it| it.spend.is_some()).count();
        let limit = Cause::new("mistake-many-spends").with("limit", limits::SPENDING_OPTIONS);
        limit.unless(spending <= limits::SPENDING_OPTIONS, &path)?;
        let (mut branches, mut is_closed) = (Vec::new(), false);
        for (place, branch) in listed.iter().enumerate() {
            let path = format!("{path}.{key}.{place}");
            check_keys(branch, is_choice, &path)?;
            Cause::new("mistake-unreachable-case").unless(is_choice || !is_closed, &path)?;
            is_closed |= branch.condition.0.is_empty()
                && branch.price.0.is_empty()
                && branch.spend.is_none();
            branches.push(self.branch(branch, written, &path)?);
        }
        if !is_closed {
            let mut last = self.branch(&WrittenBranch::default(), written, &path)?;
            last.effects.extend(self.set_by_all(&branches).filter(|_| is_choice));
            branches.push(last);
        }

        let index = self.written.iter().position(|it| it.id == written.id);
        let opens_turn = [turns.start, turns.before].contains(&index)
            || index.is_some_and(|it| turns.round.contains(&it));
        let has_dice = rolls.iter().any(|roll| roll.has_dice);
        let is_remembered = is_choice && written.remember.unwrap_or(opens_turn && !has_dice);
        let (id, name) = (written.id.clone(), written.name.clone().unwrap_or_default());
        if !is_choice || rolls.is_empty() {
            return Ok(Step { id, name, rolls, branches, is_choice, is_remembered, live: 0 });
        }
        // Play can wait only between steps, so a choice comes in a step of its own, after its dice.
        let choice =
            Step { name: name.clone(), branches, is_choice, is_remembered, ..Step::default() };
        let next = Some(self.add(&id, choice));
        Ok(Step {
            id,
            name,
            rolls,
            branches: vec![Branch { next, ..Branch::default() }],
            ..Step::default()
        })
    }

    /// Sets to 0 each name of the turn that all these options set, for when none of them is possible.
    fn set_by_all(&self, options: &[Branch]) -> impl Iterator<Item = Effect> {
        let sets = |option: &Branch, slot| {
            option.effects.iter().any(|it| it.kind == EffectKind::Set && it.slot == slot)
        };
        let locals = self
            .names
            .slots
            .iter()
            .enumerate()
            .filter(|(_, slot)| slot.is_local())
            .map(|(index, _)| index);
        let shared = locals
            .filter(move |slot| !options.is_empty() && options.iter().all(|it| sets(it, *slot)));
        shared.map(|slot| Effect { slot, kind: EffectKind::Set, amount: Dice::number(0) })
    }

    fn add(&mut self, parent: &str, step: Step) -> usize {
        self.added.push(Step { id: format!("{parent}.{}", self.added.len()), ..step });
        self.written.len() + self.added.len() - 1
    }

    fn roll(&mut self, name: &str, formula: &Dice, path: &str) -> Valid<Roll> {
        let formula = self.names.formula(formula, path)?;
        let slot = self.names.slot(Source::Local(name.to_owned()), path)?;
        Ok(Roll::of(name.to_owned(), slot, &formula))
    }

    fn branch(&mut self, written: &WrittenBranch, step: &WrittenStep, path: &str) -> Valid<Branch> {
        let step_path = format!("{}.steps.{}", self.path, step.id);
        let mut effects = Vec::new();
        let none = Amounts::default();
        for (kind, key, own, shared) in [
            (EffectKind::Price, "price", &written.price, None),
            (EffectKind::Lose, "lose", &written.lose, step.lose.as_ref()),
            (EffectKind::Gain, "gain", &written.gain, step.gain.as_ref()),
            (EffectKind::Set, "set", &written.set, step.set.as_ref()),
        ] {
            for (amounts, path) in [(shared.unwrap_or(&none), step_path.as_str()), (own, path)] {
                let path = format!("{path}.{key}");
                for (name, amount) in &amounts.0 {
                    let is_read = matches!(kind, EffectKind::Price | EffectKind::Set);
                    let is_negative =
                        kind != EffectKind::Set && amount.is_plain() && amount.highest() < 0;
                    Cause::new("mistake-negative-amount").unless(!is_negative, &path)?;
                    let slot = self.names.target(name, is_read, &path)?;
                    let amount = match kind {
                        EffectKind::Price => self.names.plain(amount, &path)?,
                        _ => self.names.formula(amount, &path)?,
                    };
                    effects.push(Effect { slot, kind, amount });
                }
            }
        }
        let next = written.next.as_ref().or(step.next.as_ref());
        let mut branch = Branch {
            name: written.name.clone(),
            say: written.say.clone().or(step.say.clone()).unwrap_or_default(),
            condition: self.names.condition(&written.condition, path)?,
            spend: written
                .spend
                .as_ref()
                .map(|from| self.spend(from, written, path))
                .transpose()?,
            effects,
            next: next.and_then(|id| self.written.iter().position(|it| it.id == *id)),
            stays: written.stay,
            is_once: written.once,
            uses_luck: false,
        };
        branch.uses_luck = self.uses_luck(&branch);
        self.with_dice_apart(branch, step, path)
    }

    fn uses_luck(&self, branch: &Branch) -> bool {
        let luck = self.names.book.luck.as_ref().map(|luck| Source::Hero(luck.stat.clone()));
        let read = branch.condition.0.iter().flat_map(|it| it.names()).map(|name| name.slot);
        let paid =
            branch.effects.iter().map(|it| it.slot).chain(branch.spend.iter().map(|it| it.from));
        read.chain(paid)
            .any(|slot| self.names.slots.get(slot).map(|it| &it.source) == luck.as_ref())
    }

    fn spend(&mut self, from: &str, written: &WrittenBranch, path: &str) -> Valid<Spend> {
        let named =
            written.raise.iter().map(|it| (it, 1)).chain(written.lower.iter().map(|it| (it, -1)));
        let mut moves = None;
        for (name, sign) in named {
            let mut rolls = self.written.iter().filter_map(|step| step.roll.as_ref()?.get(name));
            let (Some(formula), None, None) = (rolls.next(), rolls.next(), &moves) else {
                return Err(Cause::new("mistake-moved-roll").with("name", name).at(path));
            };
            moves = Some((self.roll(name, formula, path)?, sign));
        }
        Ok(Spend {
            from: self.names.target(from, true, path)?,
            amount: self.names.slot(Source::Local(SPENT.to_owned()), path)?,
            least: self.names.plain(written.least.as_deref().unwrap_or(&Dice::number(1)), path)?,
            most: written.most.as_ref().map(|it| self.names.plain(it, path)).transpose()?,
            moves,
        })
    }

    /// Moves effects that roll dice, as in `lose = { "foe.stamina" = "1d6" }`, into a step of their own.
    fn with_dice_apart(
        &mut self,
        mut branch: Branch,
        parent: &WrittenStep,
        path: &str,
    ) -> Valid<Branch> {
        if !branch.effects.iter().any(|effect| effect.amount.has_dice()) {
            return Ok(branch);
        }
        let mut effects: Vec<_> =
            branch.effects.extract_if(.., |it| it.kind != EffectKind::Price).collect();
        // The price is paid before that step, so it keeps each number that pays as it was.
        let paid: Vec<_> = branch
            .effects
            .iter()
            .map(|it| it.slot)
            .chain(branch.spend.iter().map(|it| it.from))
            .collect();
        for effect in &mut effects {
            let names: Vec<_> = effect.amount.names().cloned().collect();
            effect.amount = effect.amount.replaced(|text| {
                let slot = names.iter().find(|name| name.text == text).map_or(0, |name| name.slot);
                if !paid.contains(&slot) {
                    return Ok(Dice::name(text, slot));
                }
                let copy = self.names.slot(Source::Local(format!("_paid{slot}")), path)?;
                branch.effects.push(Effect {
                    slot: copy,
                    kind: EffectKind::Set,
                    amount: Dice::name(text, slot),
                });
                Ok(Dice::name(text, copy))
            })?;
        }
        let mut rolls: Vec<Roll> = Vec::new();
        for effect in effects.iter_mut().filter(|effect| effect.amount.has_dice()) {
            let source = self.names.slots.get(effect.slot).map(|slot| &slot.source);
            let side = self.healths.iter().position(|it| Some(it) == source);
            let usual = side.and_then(|side| [FOE_DAMAGE, HERO_DAMAGE].get(side).copied());
            let is_free = |name: &&str| {
                rolls.iter().all(|it| it.name != *name)
                    && !self.names.rolls.iter().any(|it| it == name)
            };
            let usual = usual.filter(|name| effect.kind == EffectKind::Lose && is_free(name));
            let name = usual.map_or_else(|| format!("_{}", rolls.len()), str::to_owned);
            let slot = self.names.slot(Source::Local(name.clone()), path)?;
            let formula = std::mem::replace(&mut effect.amount, Dice::name(&name, slot));
            rolls.push(Roll::of(name, slot, &formula));
        }
        // A step with no dice of its own lends these its name.
        let name = parent
            .name
            .clone()
            .filter(|_| parent.roll.is_none() && parent.options.is_none())
            .unwrap_or_default();
        let rest = Branch { effects, next: branch.next, ..Branch::default() };
        branch.next = Some(
            self.add(&parent.id, Step { name, rolls, branches: vec![rest], ..Step::default() }),
        );
        Ok(branch)
    }
}

/// Checks that a case has no key of an option's, and that an option has a name.
fn check_keys(branch: &WrittenBranch, is_option: bool, path: &str) -> Valid {
    let has_amount = branch.least.is_some()
        || branch.most.is_some()
        || branch.raise.is_some()
        || branch.lower.is_some();
    Cause::new("mistake-no-spend").unless(!has_amount || branch.spend.is_some(), path)?;
    if is_option {
        return Cause::new("mistake-missing-key")
            .with("key", "name")
            .unless(!branch.name.is_empty(), path);
    }
    let is_case = branch.name.is_empty()
        && branch.price.0.is_empty()
        && branch.spend.is_none()
        && !branch.once;
    Cause::new("mistake-option-key").unless(is_case, path)
}
