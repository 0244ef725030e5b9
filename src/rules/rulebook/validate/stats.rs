//! Validates the stats, those of companions included.

use super::Checker;
use crate::rules::dice::Dice;
use crate::rules::limits;
use crate::rules::rulebook::mistake::{Cause, Valid};
use crate::rules::rulebook::{Role, Rulebook, StatRule};

/// Where a stat is written.
fn path_of(stat: &StatRule) -> String {
    match &stat.companion {
        Some(owner) => {
            let short = stat.id.get(owner.len() + 1..).unwrap_or_default();
            format!("companions.{owner}.stats.{short}")
        }
        None => format!("stats.{}", stat.id),
    }
}

impl Checker<'_> {
    pub fn stats(&self) -> Valid {
        self.book.stats.iter().try_for_each(|stat| self.stat_rule(stat))?;
        for stat in &self.book.stats {
            let path = format!("{}.formula", path_of(stat));
            follow(self.book, &mut vec![&stat.id], &mut 0).map_err(|cause| cause.at(&path))?;
        }
        self.book.companions.iter().try_for_each(|companion| {
            self.anything().condition(&format!("companions.{}.when", companion.id), &companion.when)
        })
    }

    /// Checks the formula of a stat's maximum.
    pub fn maximum(&self, path: &str, max: &Dice) -> Valid {
        Cause::new("mistake-no-names").unless(max.names().next().is_none(), path)?;
        self.only(&[]).formula(path, max)?;
        Cause::new("mistake-low-max").unless(max.lowest() >= 1, path)
    }

    fn stat_rule(&self, stat: &StatRule) -> Valid {
        let at = |key: &str| format!("{}.{key}", path_of(stat));
        if let Some(derived) = &stat.formula {
            let is_alone =
                stat.main_formula().is_none() && stat.range.is_none() && stat.role.is_none();
            Cause::new("mistake-formula-alone").unless(is_alone, &at("formula"))?;
            self.anything().without_dice(&at("formula"), derived)?;
        }
        stat.max.iter().try_for_each(|max| self.maximum(&at("max"), max))?;
        let is_own = |name: &str| name == "max" && stat.max.is_some();
        let starts_alone = stat.start.iter().all(|start| {
            start.names().all(|name| is_own(&name.text)) && start.lookups().next().is_none()
        });
        Cause::new("mistake-start").unless(starts_alone, &at("start"))?;
        let is_alive = stat.role != Some(Role::Health)
            || stat.main_formula().is_some()
            || stat.range.is_some();
        Cause::new("mistake-born-dead").unless(is_alive, &at("role"))?;

        let [low, high] = stat.bounds();
        let is_range = -limits::NUMBER <= low && (low.max(0)..=limits::NUMBER).contains(&high);
        Cause::new("mistake-range").with("limit", limits::NUMBER).unless(is_range, &at("range"))?;
        Cause::new("mistake-fatal").unless(!stat.fatal || stat.max.is_some(), &at("fatal"))?;
        let is_rolled =
            stat.best_of.is_none_or(|it| (1..=limits::BEST_OF).contains(&it) && stat.is_rolled());
        Cause::new("mistake-best-of")
            .with("limit", limits::BEST_OF)
            .unless(is_rolled, &at("best_of"))?;

        let is_single =
            matches!(stat.role, Some(Role::Health | Role::Money)) && stat.companion.is_none();
        let first = self.book.stats_with(stat.role).next().filter(|_| is_single);
        Cause::new("mistake-role-twice")
            .unless(first.is_none_or(|it| it.id == stat.id), &at("role"))
    }
}

/// Follows the formula of the last stat on the `trail`. It refuses a cycle, and too many names,
/// because derived stats are computed recursively.
fn follow<'a>(
    book: &'a Rulebook,
    trail: &mut Vec<&'a str>,
    steps: &mut usize,
) -> Result<(), Cause> {
    let derived = trail.last().and_then(|id| book.stat(id).ok()?.formula.as_ref());
    for name in derived.into_iter().flat_map(|formula| formula.names()) {
        let is_cycle = trail.contains(&name.text.as_str());
        trail.push(&name.text);
        *steps += 1;
        if is_cycle {
            return Err(Cause::new("mistake-cycle").with("trail", trail.join(" → ")));
        } else if *steps > limits::RULEBOOK_ENTRIES {
            return Err(Cause::new("mistake-many-names").with("limit", limits::RULEBOOK_ENTRIES));
        }
        follow(book, trail, steps)?;
        trail.pop();
    }
    Ok(())
}
