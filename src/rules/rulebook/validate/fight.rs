//! Validates `[fight]`. Each kind of fight needs some keys, and allows no others.

use super::{Checker, Valid, known, require};
use crate::rules::limits;
use crate::rules::rulebook::{FightKind, FightRules};

impl Checker<'_> {
    pub fn fight(&self, fight: &FightRules) -> Valid {
        require(
            self.book.health().is_some(),
            "fight",
            "a fight needs a stat with the health role",
        )?;
        for (key, id) in [
            ("attack", Some(&fight.attack)),
            ("defence", fight.defence.as_ref()),
            ("damage_bonus", fight.damage_bonus.as_ref()),
        ] {
            id.iter().try_for_each(|id| known(&format!("fight.{key}"), "stat", id, &self.stats))?;
        }
        let has_table = !fight.rows.is_empty() || !fight.columns.is_empty();
        let shape = (fight.damage.is_some(), fight.defence.is_some(), has_table);
        let (fits, needs) = match fight.kind {
            FightKind::Opposed => (
                shape == (true, false, false),
                "an opposed fight has `damage`, and no `defence` or table",
            ),
            FightKind::Alternating => (
                shape.0 != shape.1 && !has_table,
                "an alternating fight has `damage` or `defence`, not both, and no table",
            ),
            FightKind::Table => (
                shape == (false, false, true) && fight.escape.is_none(),
                "a table fight has `columns` and `rows`, and no `damage`, `defence` or `escape`",
            ),
        };
        require(fits, "fight.kind", needs)?;
        let most = limits::OPPOSED_DICE_RESULTS;
        let is_small = fight.kind != FightKind::Opposed || fight.dice.results().count() <= most;
        require(is_small, "fight.dice", &format!("opposed dice have at most {most} results"))?;
        require(
            fight.damage_bonus.is_none() || fight.damage.is_some(),
            "fight.damage_bonus",
            "a damage bonus needs `damage`",
        )?;
        require(
            fight.columns.is_sorted_by(|a, b| a < b),
            "fight.columns",
            "the columns must rise",
        )?;
        fight.dice.results().filter(|_| has_table).try_for_each(|result| {
            let (cells, columns) = (
                fight.rows.get(&result.to_string()).map_or(0, |row| row.0.len()),
                fight.columns.len() + 1,
            );
            require(
                cells == columns,
                &format!("fight.rows.{result}"),
                &format!("row {result} needs {columns} cells, and has {cells}"),
            )
        })
    }
}
