//! The rulebook's own actions, such as eating a meal.

use crate::rules::character::{Change, CharacterError, Edit, EffectiveStats, WithNames};
use crate::rules::rulebook::{BookAction, Effect, Role, StatOperation};
use crate::rules::{Refusal, typed};

impl EffectiveStats<'_> {
    /// The first of these effects that spends a supply or an item.
    pub fn spent_by<'e>(&self, effects: &'e [Effect]) -> Option<&'e Effect> {
        effects.iter().filter(|it| is_cost(it)).find(|effect| match effect {
            Effect::Stat { stat, .. } => {
                self.book.stat(stat).is_ok_and(|rule| rule.role == Some(Role::Supply))
            }
            Effect::Take { .. } | Effect::Give { .. } => true,
        })
    }

    /// How many are left of the supply or the item that an action spends, if it spends one.
    pub fn left_for(&self, action: &BookAction) -> Option<i32> {
        match self.spent_by(&action.effects)? {
            Effect::Take { item } => {
                let carried = self.hero.items.iter().filter(|it| it.is_carried(self.book));
                Some(
                    carried.filter(|it| it.kind.as_ref() == Some(item)).map(|it| it.quantity).sum(),
                )
            }
            Effect::Stat { stat, .. } => Some(self.hero.stat(self.book.stat(stat).ok()?).value),
            Effect::Give { .. } => None,
        }
    }

    /// Whether an action has a cost, and would only restore stats that are full.
    pub fn is_wasted(&self, action: &BookAction) -> bool {
        let (costs, gains): (Vec<_>, Vec<_>) = action.effects.iter().partition(|it| is_cost(it));
        !costs.is_empty() && !gains.is_empty() && gains.iter().all(|it| self.restores_full_stat(it))
    }

    fn restores_full_stat(&self, effect: &Effect) -> bool {
        let Effect::Stat { stat, how, amount } = effect else { return false };
        let stat = self.book.stat(stat).ok().filter(|it| !it.fatal).map(|it| self.hero.stat(it));
        let Some(max) = stat.and_then(|it| it.max.filter(|max| it.value >= *max)) else {
            return false;
        };
        amount.filled(&WithNames(self, &[("max".into(), max)])).is_ok_and(|dice| match how {
            StatOperation::Add => dice.lowest() >= 0,
            StatOperation::Set => dice.lowest() >= max.into(),
            StatOperation::AddMax | StatOperation::SetMax => false,
        })
    }
}

fn is_cost(effect: &Effect) -> bool {
    match effect {
        Effect::Take { .. } => true,
        Effect::Stat { how: StatOperation::Add, amount, .. } => {
            amount.names().next().is_none() && amount.highest() < 0
        }
        Effect::Stat { .. } | Effect::Give { .. } => false,
    }
}

impl Edit<'_> {
    /// With `warn`, it is refused if it would be wasted. With `left`, it is refused if one has been
    /// spent since the page showed that many, as by the first half of a double tap.
    pub fn perform_book_action(&mut self, id: &str, warn: bool, left: &str) -> Result<(), Refusal> {
        let (action, stats) = (self.book.actions.find(id)?, self.effective_stats());
        if !stats.can_do(action) {
            return Err(CharacterError::NotPossibleNow.into());
        }
        let shown = typed::optional_number(left, 0..=i32::MAX)?;
        if shown.zip(stats.left_for(action)).is_some_and(|(shown, now)| shown - 1 == now) {
            return Err(CharacterError::JustSpent.into());
        }
        if warn && stats.is_wasted(action) {
            return Err(CharacterError::NothingToRestore.into());
        }
        self.push(Change::Performed { action: id.to_owned() });
        Ok(self.apply_effects(&action.effects)?)
    }
}
