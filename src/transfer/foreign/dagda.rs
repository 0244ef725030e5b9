//! Imports an export of Dagda Companion, version 1.
//!
//! Each save slot holds a snapshot with every earlier slot in it. Only the outermost slots are
//! read, so the others cost a scan and no memory.

use std::collections::HashSet;

use super::builder::{HeroBuilder, NewItem};
use super::json::Json;
use super::log::Log;
use crate::rules::trail::Mark;
use crate::transfer::in_memory::PlayerData;
use crate::transfer::{Context, Rejection, Report};

const TOOL: &str = "Dagda Companion";
const VERSION: u64 = 1;

pub fn recognises(file: &Json) -> bool {
    file.has("snapshot")
}

pub fn read(file: &Json, context: &Context, report: &mut Report) -> Result<PlayerData, Rejection> {
    let snapshot = file.get("snapshot");
    let party = snapshot.get("party");
    match file.get("version").integer().and_then(|it| it.try_into().ok()) {
        _ if !party.is_object() => return Err(Rejection::Foreign),
        Some(version) if version > VERSION => return Err(Rejection::Newer(TOOL, version)),
        _ => {}
    }
    let mut hero = HeroBuilder::new(context, TOOL, "harp")?;
    let (name, mode) = (hero.log.text(&party.get("name")), hero.log.text(&party.get("mode")));
    hero.log.keep(context.t("import-game"), name);
    keep_mode(&mut hero.log, &mode);

    let notes = notes_of(&snapshot, &mut hero.log);
    for note in &notes {
        hero.note(note);
    }
    let notes: HashSet<_> = notes.into_iter().collect();
    for (place, slot) in hero.log.list(&snapshot.get("saveSlots")).enumerate() {
        let slot = slot.as_part();
        let saved = slot.get("snapshot");
        let party = saved.get("party");
        if !party.is_object() {
            hero.log.unreadable::<()>(&slot);
            continue;
        }
        let number =
            hero.log.number(&slot.get("slot")).map_or((place + 1).to_string(), |it| it.to_string());
        let at = hero.log.time(&slot.get("createdAt"));
        hero.bookmark(&format!("Dagda {number}"), at, |earlier| {
            enter_party(earlier, &party);
            for note in notes_of(&saved, &mut earlier.log).iter().filter(|it| !notes.contains(*it))
            {
                earlier.log.keep(context.t("import-note"), note);
            }
        });
    }

    let name = hero.log.text(&party.get("character").get("name"));
    hero.name(&name);
    enter_party(&mut hero, &party);
    match hero.log.text(&party.get("status")).as_str() {
        "DEAD" => hero.end(Mark::Death),
        "FINISHED" => hero.end(Mark::Victory),
        "ACTIVE" => {}
        other => hero.log.keep("status", other),
    }
    hero.finish(report)
}

/// Keeps the book's mode of play for the notes, as either of its two tools writes it.
pub fn keep_mode(log: &mut Log, mode: &str) {
    let context = log.context;
    let mode = match mode {
        "NARRATIVE" | "narratif" => context.t("import-mode-narrative").to_string(),
        "SIMPLIFIED" | "simplifie" => context.t("import-mode-simplified").to_string(),
        "MORTAL" | "mortel" => context.t("import-mode-mortal").to_string(),
        other => other.to_owned(),
    };
    log.keep(context.t("import-mode"), mode);
}

fn notes_of(snapshot: &Json, log: &mut Log) -> Vec<String> {
    let notes = log.list(&snapshot.get("notes"));
    notes.map(|note| note.text().unwrap_or_else(|| log.text(&note.get("content")))).collect()
}

fn enter_party(hero: &mut HeroBuilder, party: &Json) {
    let chapter = party.get("currentChapter");
    if let Some(section) = hero.log.section(&chapter).filter(|it| it.as_str() != "0") {
        hero.turn_to(section);
    }
    let sheet = party.get("character");
    hero.stat_with_max("hp", &sheet.get("hpCurrent"), &sheet.get("hpMax"));
    hero.stat("dex", &sheet.get("dexterity"));
    hero.stat("luck", &sheet.get("luck"));
    let talent = hero.log.text(&sheet.get("talent"));
    let talent = match talent.as_str() {
        "SLEIGHT_OF_HAND" => "nimble-fingers",
        "EMPATHY_PRACTICE" => "empathic",
        same => same,
    };
    hero.pick("talent", talent);

    let inventory = sheet.get("inventory");
    hero.stat("bolt", &inventory.get("currency").get("boulons"));
    let weapons: Vec<_> = hero.log.list(&inventory.get("weapons")).collect();
    let equipped = inventory.get("equippedWeaponId").text();
    // Dagda fights with the first weapon unless another is named.
    let in_hand =
        weapons.iter().position(|it| equipped.is_some() && it.get("id").text() == equipped);
    for (place, weapon) in weapons.iter().enumerate() {
        let bonus = weapon.is_object().then(|| hero.log.number_or(&weapon.get("bonus"), 0));
        let item = NewItem {
            list: Some("weapons"),
            stowed: place != in_hand.unwrap_or(0),
            bonuses: Vec::from_iter(bonus.map(|by| ("damage", by))),
            ..thing(weapon, &mut hero.log)
        };
        hero.item(item);
    }
    for item in hero.log.list(&inventory.get("items")) {
        let item = thing(&item, &mut hero.log);
        hero.item(item);
    }
}

fn thing(thing: &Json, log: &mut Log) -> NewItem<'static> {
    thing.text().map_or_else(
        || NewItem {
            name: log.text(&thing.get("name")),
            quantity: Some(log.number_or(&thing.get("quantity"), 1)),
            note: log.text(&thing.get("description")),
            ..NewItem::default()
        },
        NewItem::named,
    )
}
