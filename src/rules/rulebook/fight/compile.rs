//! Turns a fight's tables into a [`Fight`], or finds the mistake in them.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::slots::{Names, in_formula};
use super::steps::{Compiler, SPENT};
use super::written::WrittenStep;
use super::{Fight, FoeStat, Slot, Source, WrittenFight, flow, shorthand};
use crate::rules::dice::{Dice, RollPart};
use crate::rules::limits;
use crate::rules::rulebook::mistake::{Cause, Valid};
use crate::rules::rulebook::validate::{check_ids, known};
use crate::rules::rulebook::{Condition, Entry, Formula, HERO, Role, Rulebook};

pub fn compile(mut written: WrittenFight, book: &Rulebook) -> Valid<Fight> {
    let path = format!("fights.{}", written.id);
    let at = |key: &str| format!("{path}.{key}");
    let (health, fighters) = fighters(&written, book, &path)?;
    let shorthand = shorthand::expand(&mut written, book, &health, &path)?;
    let (foe, foe_health) = foe_stats(&written, book, &health, &path)?;
    check_declarations(&written, &path)?;
    let mut tables = book.tables.clone();
    tables.extend(written.tables.clone());

    let (steps, turns) = flow::reachable(&written, &path)?;
    let (rolls, locals) = local_names(&steps, &written, &path)?;
    let all_foe = foe.iter().chain([&foe_health]).collect();
    let values = &written.values[..];
    let names = Names {
        book,
        fighters: &fighters,
        foe: all_foe,
        values,
        rolls,
        locals,
        tables: &tables,
        slots: Vec::new(),
        known: HashMap::new(),
        size: 0,
    };
    let healths = [Source::Hero(health.clone()), Source::Foe(foe_health.id.clone())];
    let mut compiler = Compiler { names, written: &steps, healths, path: &path, added: Vec::new() };
    let mut finished =
        steps.iter().map(|it| compiler.step(it, &turns)).collect::<Valid<Vec<_>>>()?;
    let Compiler { mut names, added, .. } = compiler;
    finished.extend(added);

    let is_down = Dice::formula(&format!("foe.{} <= 0", in_formula(&foe_health.id)));
    let won = written
        .won
        .clone()
        .unwrap_or_else(|| Condition(is_down.into_iter().map(Formula).collect()));
    let won = names.lasting(&won, true, &at("won"))?;
    let lost = written.lost.as_ref().map(|it| names.lasting(it, true, &at("lost"))).transpose()?;
    let foe_first = written
        .foe_first
        .as_ref()
        .map(|it| names.lasting(it, false, &at("foe_first")))
        .transpose()?;
    names.named(&format!("hero.{health}"), &at("health"), |slot| slot.decides = true)?;
    names.named(&format!("foe.{}", foe_health.id), &at("foe"), |slot| slot.decides = true)?;
    if let Some(id) = &written.attack {
        names.named(&format!("hero.{id}"), &at("attack"), |_| {})?;
    }
    let slots = names.finish();

    let mut fight = Fight {
        id: written.id,
        name: written.name,
        help: written.help,
        fighters,
        health,
        attack: written.attack,
        foe,
        foe_health,
        values: written.values.0,
        names: written.names,
        tables,
        slots,
        won,
        lost,
        foe_first,
        turns,
        steps: finished,
        shorthand,
    };
    add_roll_parts(&mut fight);
    flow::finish(&mut fight, &path)?;
    Ok(fight)
}

/// The id of the stat that is a fighter's health, and who can fight: by default, all who have it.
fn fighters(written: &WrittenFight, book: &Rulebook, path: &str) -> Valid<(String, Vec<String>)> {
    let theirs = || book.companions.iter().find_map(|it| it.health());
    let health = written.health.as_deref().or(book.health().map(Entry::id)).or_else(theirs);
    let health = health.ok_or_else(|| Cause::new("mistake-no-health").at(path))?;
    let own = book.stat(health).is_ok().then_some(HERO);
    let companions = book.companions.iter().filter(|it| it.stats.find(health).is_ok());
    let able: Vec<_> = own.into_iter().chain(companions.map(Entry::id)).collect();
    if able.is_empty() {
        let cause = Cause::new("mistake-stat").among(health, book.stats.iter().map(Entry::id));
        return Err(cause.at(&format!("{path}.health")));
    }
    let listed = written.fighters.clone().filter(|listed| !listed.is_empty());
    for id in listed.iter().flatten() {
        known(Cause::new("mistake-fighter"), &format!("{path}.fighters"), id, &able)?;
    }
    Ok((health.to_owned(), listed.unwrap_or_else(|| able.into_iter().map(str::to_owned).collect())))
}

/// A foe's numbers with their names, and apart from them its health.
fn foe_stats(
    written: &WrittenFight,
    book: &Rulebook,
    health: &str,
    path: &str,
) -> Valid<(Vec<FoeStat>, FoeStat)> {
    let mut stats = written.foe.0.clone();
    let index = stats.iter().position(|it| it.role == Some(Role::Health));
    let index = index.or_else(|| stats.iter().position(|it| it.id == health));
    let own = index
        .map_or_else(|| FoeStat { id: health.into(), ..FoeStat::default() }, |it| stats.remove(it));
    let named = |stat: FoeStat, usual: Option<&str>| {
        let path = format!("{path}.foe.{}", stat.id);
        let rule = book.written_stat(&stat.id).or_else(|| book.written_stat(usual?));
        let name = Some(stat.name).filter(|it| !it.is_empty()).or(rule.map(|it| it.name.clone()));
        Cause::new("mistake-foe-name")
            .with("id", &stat.id)
            .unless(name.is_some() || stat.hidden, &path)?;
        let cause = Cause::new("mistake-large-number").with("limit", limits::NUMBER);
        cause.unless(stat.default.is_none_or(|it| limits::SIGNED.contains(&it)), &path)?;
        Ok(FoeStat {
            name: name.unwrap_or_default(),
            icon: stat.icon.or(rule.map(|it| it.icon)),
            role: usual.map(|_| Role::Health),
            default: stat.default.or(stat.hidden.then_some(0)),
            ..stat
        })
    };
    let stats = stats.into_iter().map(|stat| named(stat, None)).collect::<Valid<_>>()?;
    Ok((stats, named(own, Some(health))?))
}

fn check_declarations(written: &WrittenFight, path: &str) -> Valid {
    let at = |key: &str| format!("{path}.{key}");
    check_ids(&at("foe"), &written.foe.iter().map(Entry::id).collect::<Vec<_>>())?;
    check_ids(&at("values"), &written.values.iter().map(Entry::id).collect::<Vec<_>>())?;
    check_ids(&at("steps"), &written.steps.iter().map(Entry::id).collect::<Vec<_>>())?;
    written.values.iter().try_for_each(|value| {
        let [low, high] = value.bounds();
        let is_range = [low, high].iter().all(|it| limits::SIGNED.contains(it));
        let cause = Cause::new("mistake-value-range").with("limit", limits::NUMBER);
        cause.unless(
            is_range && (low..=high).contains(&value.start),
            &at(&format!("values.{}", value.id)),
        )
    })
}

/// The names of the rolls, and the other names that last for a turn.
fn local_names(
    steps: &[&WrittenStep],
    written: &WrittenFight,
    path: &str,
) -> Valid<(Vec<String>, Vec<String>)> {
    let (mut rolls, mut locals) = (Vec::new(), vec![SPENT.to_owned()]);
    for step in steps {
        let own = step.roll.iter().chain(&step.lets).flat_map(IndexMap::keys);
        let own: Vec<_> = own.map(String::as_str).collect();
        let section = format!("{path}.steps.{}.roll", step.id);
        check_ids(&section, &own)?;
        for name in own {
            let is_free = ![HERO, "foe"].contains(&name) && written.values.find(name).is_err();
            Cause::new("mistake-roll-name").with("name", name).unless(is_free, &section)?;
        }
        rolls.extend(step.roll.iter().flat_map(IndexMap::keys).cloned());
        locals.extend(step.lets.iter().flat_map(IndexMap::keys).cloned());
        let branches = step.cases.iter().chain(&step.options).flatten();
        let sets = branches.map(|it| &it.set).chain(&step.set).flat_map(|it| &it.0);
        let is_new = |name: &&String| !name.contains('.') && written.values.find(name).is_err();
        locals.extend(sets.map(|(name, _)| name).filter(is_new).cloned());
    }
    Ok((rolls, locals))
}

/// Has each roll fill in the slots of names such as `attack.double`.
fn add_roll_parts(fight: &mut Fight) {
    for roll in fight.steps.iter_mut().flat_map(|step| &mut step.rolls) {
        let part = |(index, slot): (usize, &Slot)| {
            let Source::Local(name) = &slot.source else { return None };
            Some((RollPart::named(name.strip_prefix(&roll.name)?.strip_prefix('.')?)?, index))
        };
        roll.parts = fight.slots.iter().enumerate().filter_map(part).collect();
    }
}
