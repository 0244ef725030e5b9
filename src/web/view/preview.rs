//! What a page tells its scripts, so that they can show a tap before it is answered without knowing the rules.
//!
//! Each number has a key. A button's `data-changes` lists what it does to them, as a query string: `hp=4&food=-1`
//! adds, `luck==12` sets, and a key alone changes in a way that is not known. `static/js/pending/values.js` reads them.

use crate::rules::character::{EffectiveStats, Extra, ExtraKind, Item, WithNames};
use crate::rules::dice::Dice;
use crate::rules::limits;
use crate::rules::rulebook::{Check, Effect, ListRule, Role, StatOperation, StatRule};

/// The key of a stat's maximum. That of its value is its id.
pub fn max_key(stat: &str) -> String {
    format!("{stat}.max")
}

/// The key of an item's quantity. Like any field of an editor, it is named after that editor.
pub fn quantity_key(item: u64) -> String {
    format!("edit-item-{item}.quantity")
}

/// The `data-from` of a stat: the keys that its formula reads. For health it is its bonus, which moves the value itself.
pub fn inputs(rule: &StatRule) -> String {
    if rule.role == Some(Role::Health) {
        return bonuses([&rule.id].into_iter());
    }
    let names = rule.formula.iter().flat_map(|formula| formula.names());
    names.map(|name| format!("{0} {0}.bonus", name.text)).collect::<Vec<_>>().join(" ")
}

/// The `data-changes` of a button that may bring the bonuses of these stats in or out. Whether they count is for
/// the rules to say, so they are only marked.
pub fn bonuses<'a>(stats: impl Iterator<Item = &'a String>) -> String {
    stats.map(|stat| format!("{stat}.bonus")).collect::<Vec<_>>().join("&")
}

/// The same for an item, whose list may have a penalty for being empty.
pub fn item_bonuses(item: &Item, list: &ListRule) -> String {
    bonuses(item.bonuses.keys().chain(item.sets.keys()).chain(list.when_empty.keys()))
}

/// The `data-changes` of the button that ends a temporary effect.
pub fn effect_ended(extra: &Extra) -> String {
    match &extra.kind {
        ExtraKind::Effect { stat, by } => format!("{stat}.bonus={}", -by),
        ExtraKind::Counter | ExtraKind::List => String::new(),
    }
}

/// The `data-changes` of some effects. It leaves out those that cannot be told in advance.
pub fn changes(stats: &EffectiveStats<'_>, effects: &[Effect]) -> String {
    effects.iter().filter_map(|effect| change(stats, effect)).collect::<Vec<_>>().join("&")
}

fn change(stats: &EffectiveStats<'_>, effect: &Effect) -> Option<String> {
    let held = |kind| Some(quantity_key(stats.hero.held(kind, stats.book)?.id));
    Some(match effect {
        Effect::Give { item, count } => format!("{}={count}", held(item)?),
        Effect::Take { item } => format!("{}=-1", held(item)?),
        Effect::Stat { amount, .. } if amount.names().any(|it| is_of_the_roll(&it.text)) => {
            return None;
        }
        // The maximum may have moved by then, and any gain stops there.
        Effect::Stat { stat, how: StatOperation::Set, amount } if amount.to_string() == "max" => {
            format!("{stat}={}", limits::NUMBER)
        }
        Effect::Stat { stat, how, amount } => {
            let max = stats.hero.stat(stats.book.stat(stat).ok()?).max.unwrap_or(0);
            let amount = amount.filled(&WithNames(stats, &[("max".into(), max)])).ok();
            let amount = amount.filter(|it| !it.has_dice())?.lowest();
            match how {
                StatOperation::Add => format!("{stat}={amount}"),
                StatOperation::Set => format!("{stat}=={amount}"),
                StatOperation::AddMax => format!("{}={amount}", max_key(stat)),
                StatOperation::SetMax => format!("{}=={amount}", max_key(stat)),
            }
        }
    })
}

fn is_of_the_roll(name: &str) -> bool {
    name == "score" || name == "roll" || name.starts_with("roll.")
}

/// The dice of a check that a browser may roll: one whose dice are fixed, and whose effects do not depend on them.
/// Any other would change the sheet behind the player's back once it was saved.
pub fn dice_of<'a>(stats: &EffectiveStats<'_>, check: &'a Check) -> Option<&'a Dice> {
    let is_simple = check.dice.is_plain()
        && check.on_pass.is_empty()
        && check.on_fail.is_empty()
        && check.cases.iter().all(|case| case.effects.is_empty())
        && check.effects.iter().all(|effect| change(stats, effect).is_some());
    (is_simple && stats.can_make(check)).then_some(&*check.dice)
}

/// The key of the supply or the item that some effects spend.
pub fn spent_key(stats: &EffectiveStats<'_>, effects: &[Effect]) -> Option<String> {
    match stats.spent_by(effects)? {
        Effect::Take { item } => Some(quantity_key(stats.hero.held(item, stats.book)?.id)),
        Effect::Stat { stat, .. } => Some(stat.clone()),
        Effect::Give { .. } => None,
    }
}
