//! Validates the lists, items, choices, checks and actions.

use super::{Allowed, Checker, ids, known};
use crate::rules::dice::RollPart;
use crate::rules::limits;
use crate::rules::rulebook::mistake::{Cause, Valid};
use crate::rules::rulebook::{Check, Choice, ChoiceOption, SmallDice};

impl Checker<'_> {
    pub fn inventory(&self) -> Valid {
        let book = self.book;
        for list in &book.lists {
            let at = |key: &str| format!("lists.{}.{key}", list.id);
            list.limit.iter().try_for_each(|it| self.anything().without_dice(&at("limit"), it))?;
            self.anything().condition(&at("when"), &list.when)?;
            self.bonuses(&at("when_empty"), &list.when_empty)?;
            let words = list.words.as_deref().unwrap_or_default();
            Cause::at_most(limits::WORDS, words.len(), &at("words"))?;
        }
        for item in &book.items {
            let at = |key: &str| format!("items.{}.{key}", item.id);
            let list = item.list.as_deref().unwrap_or(book.main_list());
            if item.list.is_some() {
                known(Cause::new("mistake-list"), &at("list"), list, &ids(&book.lists))?;
            }
            if let Some(slot) = &item.slot {
                let slots = book.lists.find(list).into_iter().flat_map(|list| list.slots.keys());
                let slots: Vec<_> = slots.map(String::as_str).collect();
                known(Cause::new("mistake-slot").with("list", list), &at("slot"), slot, &slots)?;
            }
            for id in &item.counts_as {
                known(Cause::new("mistake-item"), &at("counts_as"), id, &ids(&book.items))?;
            }
            self.bonuses(&at("bonuses"), &item.bonuses)?;
            self.bonuses(&at("sets"), &item.sets)?;
            let sets_health = book.health().is_some_and(|it| item.sets.contains_key(&it.id));
            Cause::new("mistake-sets-health").unless(!sets_health, &at("sets"))?;
        }
        Ok(())
    }

    pub fn choices(&self) -> Valid {
        let mut earlier = Vec::new();
        for choice in &self.book.choices {
            let path = format!("choices.{}", choice.id);
            self.only(&earlier).condition(&format!("{path}.when"), &choice.when)?;
            picking(choice, &path)?;
            let mut options = choice.options.iter();
            options.try_for_each(|it| self.option(&format!("{path}.options.{}", it.id), it))?;
            earlier.extend(ids(&choice.options));
            earlier.push(&choice.id);
        }
        self.book.bonuses.iter().try_for_each(|it| self.option(&format!("bonuses.{}", it.id), it))
    }

    fn option(&self, path: &str, option: &ChoiceOption) -> Valid {
        self.only(&self.book.things()).condition(&format!("{path}.when"), &option.when)?;
        if let Some(times) = &option.times {
            self.only(&self.book.things()).without_dice(&format!("{path}.times"), times)?;
        }
        self.bonuses(&format!("{path}.bonuses"), &option.bonuses)?;
        for (id, dice) in &option.stats {
            let path = format!("{path}.stats.{id}");
            self.stored_stat(&path, id)?;
            if self.book.stat(id).is_ok_and(|rule| rule.max.is_some()) {
                self.maximum(&path, dice)?;
            } else {
                self.only(&[]).formula(&path, dice)?;
            }
        }
        self.effects(&format!("{path}.effects"), &option.effects, &[])
    }

    pub fn rolls(&self) -> Valid {
        let book = self.book;
        Cause::at_most(limits::DICE_BUTTONS, book.dice.rolls.len(), "dice.rolls")?;
        book.dice.rolls.iter().try_for_each(|roll| self.only(&[]).formula("dice.rolls", roll))?;
        let can_wound = book.dice.damage.is_none() || book.health().is_some();
        Cause::new("mistake-damage").unless(can_wound, "dice.damage")?;
        let has_dice = !book.dice.hidden || book.checks.is_empty();
        Cause::new("mistake-hidden-dice").unless(has_dice, "dice.hidden")?;
        book.checks.iter().try_for_each(|check| self.check_rule(check))?;
        for action in &book.actions {
            self.anything().condition(&format!("actions.{}.when", action.id), &action.when)?;
            self.effects(&format!("actions.{}.effects", action.id), &action.effects, &[])?;
        }
        book.luck.iter().try_for_each(|luck| {
            let is_other = book.health().is_none_or(|it| it.id != luck.stat);
            Cause::new("mistake-luck").unless(is_other, "luck.stat")?;
            self.stored_stat("luck.stat", &luck.stat)
        })
    }

    fn check_rule(&self, check: &Check) -> Valid {
        let at = |key: &str| format!("checks.{}.{key}", check.id);
        self.stat(&at("stat"), &check.stat)?;
        check.other_stats.iter().try_for_each(|id| self.stat(&at("other_stats"), id))?;
        self.anything().condition(&at("when"), &check.when)?;
        let names = [self.names.as_slice(), &["score"]].concat();
        Allowed { names: &names, ..self.anything() }.formula(&at("dice"), &check.dice)?;
        if check.dice.is_plain() {
            SmallDice::try_from(check.dice.clone()).map_err(|cause| cause.at(&at("dice")))?;
        }

        let parts = RollPart::ALL.map(|(part, _)| format!("roll.{part}"));
        let extra = ["roll", "score"];
        let names = [&self.names[..], &extra, &parts.each_ref().map(String::as_str)].concat();
        Cause::at_most(limits::CHECK_CASES, check.cases.len(), &at("cases"))?;
        for (place, case) in check.cases.iter().enumerate() {
            let path = at(&format!("cases.{place}"));
            Allowed { names: &names, ..self.anything() }.condition(&path, &case.condition)?;
            self.effects(&format!("{path}.effects"), &case.effects, &extra)?;
        }
        self.effects(&at("on_pass"), &check.on_pass, &extra)?;
        self.effects(&at("on_fail"), &check.on_fail, &extra)?;
        self.effects(&at("effects"), &check.effects, &[])
    }
}

/// Checks how a choice's options get picked: by taps, by a roll or with points.
fn picking(choice: &Choice, path: &str) -> Valid {
    let can_pick = (1..=choice.options.len()).contains(&choice.pick.into())
        && (choice.roll.is_none() || choice.pick == 1)
        && choice.options.iter().filter(|it| it.is_default).count() <= choice.pick.into();
    Cause::new("mistake-pick").unless(can_pick, &format!("{path}.pick"))?;
    let can_share = choice.points.as_ref().is_none_or(|points| {
        points.results().all(|it| (0..=limits::POINTS).contains(&it))
            && choice.roll.is_none()
            && choice.pick == 1
            && choice.options.iter().all(|option| option.cost > 0)
    });
    let cause = Cause::new("mistake-points").with("limit", limits::POINTS);
    cause.unless(can_share, &format!("{path}.points"))?;
    choice.roll.iter().flat_map(SmallDice::results).try_for_each(|result| {
        let count = choice.options.iter().filter(|option| option.on.contains(&result)).count();
        Cause::new("mistake-on").with("result", result).unless(count == 1, &format!("{path}.roll"))
    })
}
