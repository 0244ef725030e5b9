//! Improved Initiative (cynicaloptimist/improved-initiative): a list of stat blocks, or its whole export.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::{
    CreatureBuilder, NAME_LENGTH, Roster, decimal, entries, finished_notes, has_entries,
    with_remark,
};
use crate::rules::encounter::{Combatant, Creature, Encounter, Initiative, Side, TurnPosition};
use crate::rules::journal::json_bytes;
use crate::rules::limits;
use crate::rules::player_data::QuotaError;
use crate::rules::validate::Validate;
use crate::transfer::foreign::json::Json;
use crate::transfer::foreign::log::Log;
use crate::transfer::in_memory::PlayerData;
use crate::transfer::{Context, Rejection, Report};

const TOOL: &str = "Improved Initiative";
const ABILITIES: [&str; 6] = ["Str", "Dex", "Con", "Int", "Wis", "Cha"];

/// What a key of the export holds.
#[derive(Clone, Copy)]
enum Part {
    Creature,
    Character,
    Encounter,
}

impl Part {
    /// An older export is a copy of localStorage, whose keys have a prefix.
    fn of(key: &str) -> Option<Self> {
        match key.trim_start_matches("ImprovedInitiative.").split_once('.')?.0 {
            "Creatures" => Some(Self::Creature),
            "PersistentCharacters" | "PlayerCharacters" => Some(Self::Character),
            "SavedEncounters" => Some(Self::Encounter),
            _ => None,
        }
    }
}

fn is_stat_block(entry: &Json) -> bool {
    entry.has("Name") && ["HP", "AC", "Abilities"].iter().any(|key| entry.has(key))
}

pub fn recognises(file: &Json) -> bool {
    has_entries(file, is_stat_block) || file.keys().0.iter().any(|key| Part::of(key).is_some())
}

pub fn read(file: &Json, context: &Context, report: &mut Report) -> Result<PlayerData, Rejection> {
    let (mut log, mut roster, mut encounters) =
        (Log::new(context, TOOL), Roster::default(), Vec::new());
    if has_entries(file, is_stat_block) {
        for entry in entries(file, &mut log) {
            if roster.has_room() {
                roster.add(stat_block(&entry, &entry.get("Name"), log.fresh()).finish(report))?;
            }
        }
    }
    let keys = if file.is_object() { log.keys(file) } else { Vec::new() };
    for (key, part) in keys.iter().filter_map(|key| Some((key, Part::of(key)?))) {
        if !roster.has_room() {
            continue;
        }
        // In a copy of localStorage, each value is JSON inside a string.
        let value = file.get(key).as_part();
        let quoted = value.text().and_then(|text| RawValue::from_string(text).ok());
        let entry = value.or_unquoted(quoted.as_deref());
        match part {
            _ if !entry.is_object() => drop(log.unreadable::<()>(&value)),
            Part::Creature => {
                roster.add(stat_block(&entry, &entry.get("Name"), log.fresh()).finish(report))?;
            }
            Part::Character => roster.add(character(&entry, log.fresh()).finish(report))?,
            Part::Encounter if encounters.len() == limits::ENCOUNTERS => {
                return Err(QuotaError::Encounters.into());
            }
            Part::Encounter => {
                let encounter = encounter(&entry, log.fresh(), report);
                let (bytes, rows) = (json_bytes(&encounter), encounter.tracker.combatants.len());
                if bytes > limits::ENCOUNTER_BYTES {
                    log.adjust(&encounter.name, context.t("adjusted-no-room"));
                } else {
                    roster.room.take(2 * (bytes + rows * size_of::<Combatant>()));
                    encounters.push(encounter);
                }
            }
        }
    }
    Ok(PlayerData { roster: roster.finish(log, report), encounters, ..PlayerData::default() })
}

fn stat_block<'a>(block: &Json, name: &Json, log: Log<'a>) -> CreatureBuilder<'a> {
    let context = log.context;
    let mut it = CreatureBuilder::new(log, name);
    let player = block.get("Player").text().unwrap_or_default();
    if !["", "npc"].contains(&player.trim()) {
        it.creature.side = Side::Party;
    }
    it.traits.push(it.log.text(&block.get("Type")));
    let [(hp, dice), (armour_class, armour)] = ["HP", "AC"].map(|key| match block.get(key) {
        both if both.is_object() => (both.get("Value"), both.get("Notes")),
        number => {
            (number.clone(), if with_remark(&number).is_some() { number } else { Json::default() })
        }
    });
    it.creature.armour_class = it.number(&armour_class);
    it.challenge(&block.get("Challenge"));
    let dexterity = it.abilities(&ABILITIES.map(|key| block.get("Abilities").get(key)));
    let bonuses = [dexterity, it.number(&block.get("InitiativeModifier"))].into_iter().flatten();
    it.creature.initiative_bonus = bonuses.reduce(|a, b| limits::clamped((a + b).into()));
    it.hp(&hp, &dice);

    let armour = it.log.text(&armour);
    let armour = armour
        .trim()
        .strip_prefix('(')
        .and_then(|it| it.strip_suffix(')'))
        .unwrap_or(&armour)
        .to_owned();
    it.fact(context.t("field-armour-class"), [armour]);
    for (key, label) in
        [("Saves", context.t("stat-block-saves")), ("Skills", context.t("stat-block-skills"))]
    {
        let all: Vec<_> = it.log.list(&block.get(key)).collect();
        let bonus = |entry: &Json| {
            let bonus = it.number(&entry.get("Modifier"))?;
            Some(format!("{} {bonus:+}", it.log.text(&entry.get("Name"))))
        };
        let bonuses: Vec<_> = all.iter().filter_map(bonus).collect();
        it.fact(label, bonuses);
    }
    for (key, label) in [
        ("Speed", context.t("stat-block-speed")),
        ("DamageVulnerabilities", context.t("stat-block-vulnerabilities")),
        ("DamageResistances", context.t("stat-block-resistances")),
        ("DamageImmunities", context.t("stat-block-immunities")),
        ("ConditionImmunities", context.t("stat-block-condition-immunities")),
        ("Senses", context.t("stat-block-senses")),
        ("Languages", context.t("stat-block-languages")),
    ] {
        let texts = it.texts(&block.get(key));
        it.fact(label, texts);
    }

    let traits = it.paragraphs(&block.get("Traits"), parts);
    it.traits.extend(traits);
    it.traits.push(it.log.text(&block.get("Description")));
    it.actions = it.paragraphs(&block.get("Actions"), parts);
    for (key, heading) in [
        ("BonusActions", context.t("stat-block-bonus-actions")),
        ("Reactions", context.t("stat-block-reactions")),
        ("LegendaryActions", context.t("stat-block-legendary-actions")),
        ("MythicActions", context.t("stat-block-mythic-actions")),
    ] {
        let paragraphs = it.paragraphs(&block.get(key), parts);
        it.more_actions(heading, paragraphs);
    }
    it
}

fn parts(entry: &Json, log: &mut Log) -> [String; 3] {
    // The text is Markdown. A lone asterisk is kept, since stat blocks use it for footnotes.
    ["Name", "Usage", "Content"]
        .map(|key| log.text(&entry.get(key)).replace("**", "").replace('_', ""))
}

/// A character that keeps its HP between encounters. An older one is a bare stat block.
fn character<'a>(entry: &Json, log: Log<'a>) -> CreatureBuilder<'a> {
    let block = if entry.has("StatBlock") { entry.get("StatBlock") } else { entry.clone() };
    let name = Some(entry.get("Name")).filter(|it| !it.is_missing());
    let mut it = stat_block(&block, &name.unwrap_or_else(|| block.get("Name")), log);
    if block.get("Player").text().as_deref() != Some("npc") {
        it.creature.side = Side::Party;
        let hp = it.creature.hp.zip(it.number(&entry.get("CurrentHP")));
        it.creature.wounds = hp.map_or(0, |(max, now)| (max - now).clamp(0, max));
    }
    it.traits.push(it.log.text(&entry.get("Notes")));
    it
}

fn encounter(entry: &Json, mut log: Log, report: &mut Report) -> Encounter {
    let name = log.text(&entry.get("Name"));
    let name = log.line(&entry.get("Name").path, &name, limits::NAME_LENGTH);
    let mut encounter = Encounter::default();
    encounter.name =
        if name.is_empty() { log.context.t("encounter-default-name").to_string() } else { name };

    let mut all: Vec<_> = log.list(&entry.get("Combatants")).collect();
    all.retain(|it| it.is_object() || log.unreadable::<()>(it).is_some());
    log.past_limit(
        &entry.get("Combatants").path,
        all.len().saturating_sub(limits::COMBATANTS.into()),
    );
    all.truncate(limits::COMBATANTS.into());
    let block_of = |it: &Json| {
        let block = it.get("StatBlock");
        stat_block(&block, &block.get("Name"), log.fresh()).finish(report)
    };
    let blocks: Vec<_> = all.iter().map(block_of).collect();
    let mut namesakes: HashMap<&str, usize> = HashMap::new();
    for block in &blocks {
        *namesakes.entry(&block.name).or_default() += 1;
    }

    let active = entry.get("ActiveCombatantId").text();
    for (id, (source, block)) in (1..).zip(all.iter().zip(&blocks)) {
        let is_in_band = namesakes.get(block.name.as_str()).is_some_and(|count| *count > 1);
        let mut new = Combatant { id, ..combatant(source, block, is_in_band, &mut log) };
        new.name = encounter.tracker.free_name(&new.name);
        let known = encounter.stat_blocks.iter().find(|(_, it)| *it == block).map(|(id, _)| *id);
        if known.is_some() {
            new.stat_block = known;
        } else if Encounter::has_room_for(encounter.stat_blocks.values().chain([block])) {
            encounter.stat_blocks.insert(id, block.clone());
            new.stat_block = Some(id);
        } else {
            log.adjust(&source.get("StatBlock").path, log.context.t("adjusted-no-room"));
        }
        if active.is_some() && active == source.get("Id").text() {
            encounter.tracker.turn.holder = Some(id);
        }
        encounter.tracker.combatants.push(new);
    }

    // Until initiative is rolled, everybody has 0.
    let combatants = &mut encounter.tracker.combatants;
    if combatants.iter().filter_map(|it| it.initiative).all(|it| it == Initiative::whole(0)) {
        for combatant in combatants {
            combatant.initiative = None;
        }
    }
    let round = log.number(&entry.get("RoundCounter")).map_or(1, limits::clamped);
    encounter.tracker.turn.round = round.max(1).unsigned_abs();
    let tracker = encounter.tracker.clone();
    for (source, combatant) in all.iter().zip(&mut encounter.tracker.combatants) {
        add_tags(&source.get("Tags"), combatant, tracker.turn_position_of(combatant), &mut log);
    }
    encounter.notes = finished_notes(log, "", &encounter.name, report);
    encounter.catch_up_ids();
    encounter
}

fn combatant(source: &Json, block: &Creature, is_in_band: bool, log: &mut Log) -> Combatant {
    let mut line = |key, limit| {
        let text = log.text(&source.get(key));
        log.line(&source.get(key).path, &text.replace(['\r', '\n'], " "), limit)
    };
    let (alias, note) =
        (line("Alias", NAME_LENGTH), line("CurrentNotes", limits::COMBATANT_NOTE_LENGTH));
    let index =
        source.get("IndexLabel").integer().filter(|it| is_in_band && (1..1000).contains(it));
    let mut number = |key, range| {
        let number = log.number(&source.get(key))?;
        Some(log.within(&source.get(key).path, number, range))
    };
    let max_hp = number("MaxHP", 1..=limits::NUMBER).or(block.hp);
    let (hp, temp_hp) =
        (number("CurrentHP", limits::SIGNED), number("TemporaryHP", 0..=limits::NUMBER));
    let initiative = source.get("Initiative");
    Combatant {
        name: match index {
            _ if !alias.is_empty() => alias,
            Some(index) => format!("{} {index}", block.name),
            None => block.name.clone(),
        },
        hp: hp.or(max_hp),
        max_hp,
        temp_hp: temp_hp.unwrap_or(0),
        armour_class: block.armour_class,
        initiative: (decimal(&initiative).and_then(|it| format!("{it:.3}").parse().ok()))
            .or_else(|| log.number(&initiative).map(Initiative::whole)),
        initiative_bonus: block.initiative_bonus,
        side: block.side,
        note,
        is_hidden: log.flag(&source.get("Hidden")),
        ..Combatant::default()
    }
}

/// A tag becomes a condition. The players see conditions, so a hidden tag goes in the notes.
fn add_tags(tags: &Json, combatant: &mut Combatant, now: TurnPosition, log: &mut Log) {
    for tag in log.list(tags) {
        let text = tag.text().unwrap_or_else(|| log.text(&tag.get("Text")));
        if tag.get("Hidden").flag() == Some(true) {
            log.keep(&combatant.name, text);
            continue;
        }
        let text = log.line(&tag.path, &text, limits::CONDITION_LENGTH);
        let rounds = tag.get("DurationRemaining").integer().filter(|rounds| *rounds > 0);
        let rounds = rounds.map(|it| limits::clamped(it).min(limits::ROUNDS).unsigned_abs());
        if combatant.add_condition(&text, rounds, now).is_err() {
            log.keep(&combatant.name, text);
        }
    }
}
