//! Writes out the steps that `kind`, `escape` and `[luck]` stand for.
//!
//! `shorthand.toml` has the pieces. This file picks those that a fight needs, fills in its stats
//! and dice, and lays the fight's own tables over the result.

use std::fmt::Write;

use indexmap::IndexMap;

use super::WrittenFight;
use super::slots::in_formula;
use super::written::{Kind, WrittenStep};
use crate::rules::limits;
use crate::rules::rulebook::mistake::{Cause, Valid};
use crate::rules::rulebook::{Entry, LETHAL, Rulebook, SmallDice};

const PIECES: &str = include_str!("shorthand.toml");

/// Adds the implied steps to a fight. Returns them as TOML, for an author to read.
pub fn expand(
    fight: &mut WrittenFight,
    book: &Rulebook,
    health: &str,
    path: &str,
) -> Valid<String> {
    check(fight, book, path)?;
    let luck = book.luck.as_ref().filter(|_| fight.kind.is_some() && fight.luck != Some(false));
    let luck_test = luck.and_then(|luck| luck.test.as_ref());
    let is_pool = luck.is_some() && luck_test.is_none();

    let wounds = if luck_test.is_some() { "tested wounds" } else { "wounds" };
    let mut pieces = match (fight.kind, &fight.defence) {
        (None, _) => vec![],
        (Some(Kind::Opposed), _) => vec!["opposed", "damage", wounds],
        (Some(Kind::Alternating), None) => vec!["roll under", "damage", wounds],
        (Some(Kind::Alternating), Some(_)) => vec!["defence", wounds],
        (Some(Kind::Table), _) => vec!["table"],
    };
    if fight.escape.is_some() && fight.flee.is_none() {
        pieces.push(if fight.kind.is_some() { "escape" } else { "plain escape" });
        fight.flee = Some("flee".into());
    }
    if pieces.is_empty() {
        return Ok(String::new());
    }
    let mut text = format!("[fights.{}]\n", fight.id);
    let foe_health = write_foe(&mut text, fight, health);
    for piece in pieces {
        // Without a pool of Luck, a roll's step and the step that judges it are one.
        let parts = piece_named(piece).split("# pool\n").enumerate();
        text.extend(parts.filter(|(index, _)| is_pool || index % 2 == 0).map(|(_, part)| part));
    }

    let id = |id: &Option<String>| in_formula(id.as_deref().unwrap_or_default());
    let dice = |dice: Option<&SmallDice>| dice.map(|it| it.to_string()).unwrap_or_default();
    let bonus =
        |side| fight.damage_bonus.as_ref().map(|it| format!(" + {side}.{}", in_formula(it)));
    let [dealt, taken] = luck.map(|it| [it.dealt, it.taken]).unwrap_or_default();
    for (name, value) in [
        ("[steps", format!("[fights.{}.steps", fight.id)),
        ("$attack", id(&fight.attack)),
        ("$defence", id(&fight.defence)),
        ("$health", in_formula(health)),
        ("$foe_health", in_formula(&foe_health)),
        ("$luck", id(&luck.map(|it| it.stat.clone()))),
        ("$hero_bonus", bonus("hero").unwrap_or_default()),
        ("$foe_bonus", bonus("foe").unwrap_or_default()),
        ("$dice", dice(fight.dice.as_ref())),
        ("$damage", dice(fight.damage.as_ref())),
        ("$escape", dice(fight.escape.as_ref())),
        ("$test", dice(luck_test)),
        ("$dealt_lucky", format!("{:+}", dealt[0])),
        ("$dealt_unlucky", format!("{:+}", dealt[1])),
        ("$taken_lucky", format!("{:+}", taken[0])),
        ("$taken_unlucky", format!("{:+}", taken[1])),
    ] {
        text = text.replace(name, &value);
    }
    write_tables(&mut text, fight);

    let mut file: IndexMap<String, IndexMap<String, WrittenFight>> =
        toml::from_str(&text).map_err(|error| Cause::from_serde(error.message()).at(path))?;
    let implied = file.pop().and_then(|(_, mut fights)| fights.pop()).unwrap_or_default().1;
    lay_over(fight, implied);
    Ok(text)
}

fn piece_named(name: &str) -> &'static str {
    let mut pieces = PIECES.split("## ").filter_map(|piece| piece.split_once('\n'));
    pieces.find(|(title, _)| *title == name).map_or("", |(_, text)| text)
}

/// Writes the foe's stats, and returns the id of its health.
fn write_foe(text: &mut String, fight: &WrittenFight, health: &str) -> String {
    let mut ids: Vec<_> = fight.attack.iter().chain(&fight.defence).collect();
    ids.dedup();
    ids.retain(|_| fight.kind.is_some());
    let bonus = fight.damage_bonus.iter().filter(|id| !ids.contains(id));
    let stats: Vec<_> =
        ids.iter().map(|id| (*id, "{}")).chain(bonus.map(|id| (id, "{ default = 0 }"))).collect();
    for (id, keys) in &stats {
        let _ = writeln!(text, "foe.{id} = {keys}");
    }
    // A foe's attack stays as it was typed, even where the hero's is its health.
    if stats.iter().any(|(id, _)| *id == health) {
        let id = if stats.iter().any(|(id, _)| *id == "hit_points") {
            "hit_points_left"
        } else {
            "hit_points"
        };
        let _ = writeln!(text, "foe.{id} = {{ role = \"health\" }}");
        return id.to_owned();
    }
    fight.foe.iter().find(|stat| stat.role.is_some()).map_or(health, Entry::id).to_owned()
}

fn write_tables(text: &mut String, fight: &WrittenFight) {
    let Some(highest) = fight.columns.first().or(fight.rows.values().next().map(|_| &0)) else {
        return;
    };
    let lowest = fight.columns.iter().map(|it| i64::from(*it) + 1);
    let columns: Vec<_> = [i64::from(*highest)].into_iter().chain(lowest).collect();
    for (side, name) in ["foe_loss", "hero_loss"].into_iter().enumerate() {
        let _ = writeln!(text, "[fights.{}.tables.{name}]\ncolumns = {columns:?}", fight.id);
        for result in fight.dice.iter().flat_map(SmallDice::results) {
            let cells = fight.rows.get(&result.to_string()).into_iter().flat_map(|row| &row.0);
            let cells: Vec<_> = cells.filter_map(|cell| cell.get(side)).collect();
            let cells = format!("{cells:?}").replace(&LETHAL.to_string(), "\"K\"");
            let _ = writeln!(text, "rows.{result} = {cells}");
        }
        *text += "\n";
    }
}

/// Gives a fight whatever `implied` has and it lacks. A step of the same id is merged key by key.
fn lay_over(fight: &mut WrittenFight, implied: WrittenFight) {
    let is_new = |id: &str| fight.foe.find(id).is_err();
    let foe: Vec<_> = implied.foe.0.into_iter().filter(|stat| is_new(&stat.id)).collect();
    fight.foe.0.splice(..0, foe);
    fight.round = fight.round.take().or(implied.round);
    fight.flee = fight.flee.take().or(implied.flee);
    fight.names = implied.names.into_iter().chain(std::mem::take(&mut fight.names)).collect();
    fight.tables = implied.tables.into_iter().chain(std::mem::take(&mut fight.tables)).collect();
    for step in implied.steps.0 {
        match fight.steps.0.iter_mut().find(|own| own.id == step.id) {
            Some(own) => *own = std::mem::take(own).over(step),
            None => fight.steps.0.push(WrittenStep { is_implied: true, ..step }),
        }
    }
}

/// Each kind needs some keys, and allows no others.
fn check(fight: &WrittenFight, book: &Rulebook, path: &str) -> Valid {
    let at = |key: &str| format!("{path}.{key}");
    let has_table = !fight.rows.is_empty() || !fight.columns.is_empty();
    let shape = (fight.damage.is_some(), fight.defence.is_some(), has_table);
    let Some(kind) = fight.kind else {
        let has_none =
            shape == (false, false, false) && fight.dice.is_none() && fight.damage_bonus.is_none();
        return Cause::new("mistake-missing-key").with("key", "kind").unless(has_none, path);
    };
    let missing = |key| Cause::new("mistake-missing-key").with("key", key);
    let dice = fight.dice.as_ref().ok_or_else(|| missing("dice").at(path))?;
    missing("attack").unless(fight.attack.is_some(), path)?;
    for (key, id) in [
        ("attack", &fight.attack),
        ("defence", &fight.defence),
        ("damage_bonus", &fight.damage_bonus),
    ] {
        if let Some(id) = id.as_ref().filter(|id| book.written_stat(id).is_none()) {
            return Err(Cause::new("mistake-stat")
                .among(id, book.stats.iter().map(Entry::id))
                .at(&at(key)));
        }
    }
    let (cause, fits) = match kind {
        Kind::Opposed => (Cause::new("mistake-opposed"), shape == (true, false, false)),
        Kind::Alternating => (Cause::new("mistake-alternating"), shape.0 != shape.1 && !has_table),
        Kind::Table => {
            (Cause::new("mistake-table"), shape == (false, false, true) && fight.escape.is_none())
        }
    };
    cause.unless(fits, &at("kind"))?;
    let most = limits::OPPOSED_DICE_RESULTS;
    let is_small = kind != Kind::Opposed || dice.is_endless() || dice.results().count() <= most;
    Cause::new("mistake-large-dice")
        .with("dice", &**dice)
        .with("limit", most)
        .unless(is_small, &at("dice"))?;
    let has_damage = fight.damage_bonus.is_none() || fight.damage.is_some();
    Cause::new("mistake-damage-bonus").unless(has_damage, &at("damage_bonus"))?;
    Cause::new("mistake-columns")
        .unless(fight.columns.is_sorted_by(|a, b| a < b), &at("columns"))?;
    dice.results().filter(|_| has_table).try_for_each(|result| {
        let cells = fight.rows.get(&result.to_string()).map_or(0, |row| row.0.len());
        let columns = fight.columns.len() + 1;
        let cause = Cause::new("mistake-row")
            .with("row", result)
            .with("columns", columns)
            .with("cells", cells);
        cause.unless(cells == columns, &at(&format!("rows.{result}")))
    })
}
