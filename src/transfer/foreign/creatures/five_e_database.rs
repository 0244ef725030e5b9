//! The monsters of 5e-database (5e-bits/5e-database).

use super::{CreatureBuilder, Roster, entries, has_entries};
use crate::transfer::foreign::json::Json;
use crate::transfer::foreign::log::Log;
use crate::transfer::in_memory::PlayerData;
use crate::transfer::{Context, Rejection, Report};

const TOOL: &str = "5e-database";
const ABILITIES: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

pub fn recognises(file: &Json) -> bool {
    has_entries(file, |it| it.has("name") && (it.has("hit_points") || it.has("armor_class")))
}

pub fn read(file: &Json, context: &Context, report: &mut Report) -> Result<PlayerData, Rejection> {
    let (mut log, mut roster) = (Log::new(context, TOOL), Roster::default());
    for entry in entries(file, &mut log) {
        if roster.has_room() {
            roster.add(monster(&entry, log.fresh()).finish(report))?;
        }
    }
    Ok(PlayerData { roster: roster.finish(log, report), ..PlayerData::default() })
}

fn monster<'a>(entry: &Json, log: Log<'a>) -> CreatureBuilder<'a> {
    let context = log.context;
    let mut it = CreatureBuilder::new(log, &entry.get("name"));
    let kind = ["size", "type", "alignment"].map(|key| it.log.text(&entry.get(key)));
    it.traits.push(kind.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", "));

    // Older files have only `hit_dice`, without the bonus, and a plain number for the armour class.
    it.hp(&entry.get("hit_points"), &entry.get("hit_points_roll"));
    let armour = entry.get("armor_class");
    let armour =
        if armour.is_list() { armour.elements().0.next().unwrap_or_default() } else { armour };
    it.creature.armour_class =
        it.number(&if armour.is_object() { armour.get("value") } else { armour });
    it.challenge(&entry.get("challenge_rating"));
    it.creature.initiative_bonus = it.abilities(&ABILITIES.map(|key| entry.get(key)));

    let speed = by_key(&entry.get("speed"), &mut it.log);
    it.fact(context.t("stat-block-speed"), speed);
    let proficiencies: Vec<_> = it.log.list(&entry.get("proficiencies")).collect();
    let (mut saves, mut skills) = (Vec::new(), Vec::new());
    for proficiency in proficiencies {
        let name = it.log.text(&proficiency.get("proficiency").get("name"));
        let Some(bonus) = it.number(&proficiency.get("value")) else { continue };
        match name.strip_prefix("Saving Throw: ") {
            Some(ability) => saves.push(format!("{ability} {bonus:+}")),
            None => skills.push(format!("{} {bonus:+}", name.trim_start_matches("Skill: "))),
        }
    }
    it.fact(context.t("stat-block-saves"), saves);
    it.fact(context.t("stat-block-skills"), skills);
    for (key, label) in [
        ("damage_vulnerabilities", context.t("stat-block-vulnerabilities")),
        ("damage_resistances", context.t("stat-block-resistances")),
        ("damage_immunities", context.t("stat-block-immunities")),
        ("languages", context.t("stat-block-languages")),
    ] {
        let texts = it.texts(&entry.get(key));
        it.fact(label, texts);
    }
    let conditions = it.log.list(&entry.get("condition_immunities"));
    let name =
        |condition: Json| condition.text().unwrap_or_else(|| it.log.text(&condition.get("name")));
    let conditions: Vec<_> = conditions.map(name).collect();
    it.fact(context.t("stat-block-condition-immunities"), conditions);
    let senses = by_key(&entry.get("senses"), &mut it.log);
    it.fact(context.t("stat-block-senses"), senses);

    let traits = it.paragraphs(&entry.get("special_abilities"), parts);
    it.traits.extend(traits);
    it.actions = it.paragraphs(&entry.get("actions"), parts);
    for (key, heading) in [
        ("bonus_actions", context.t("stat-block-bonus-actions")),
        ("reactions", context.t("stat-block-reactions")),
        ("legendary_actions", context.t("stat-block-legendary-actions")),
    ] {
        let paragraphs = it.paragraphs(&entry.get(key), parts);
        it.more_actions(heading, paragraphs);
    }
    it
}

/// Reads `{"fly": "60 ft.", "hover": true}` as `fly 60 ft.` and `hover`.
fn by_key(object: &Json, log: &mut Log) -> Vec<String> {
    if let Some(text) = object.text() {
        return vec![text];
    }
    let described = |key: String| {
        let (value, name) = (object.get(&key), key.replace('_', " "));
        match value.text() {
            Some(text) => Some(format!("{name} {text}")),
            None => value.flag()?.then_some(name),
        }
    };
    log.keys(object).into_iter().filter_map(described).collect()
}

fn parts(entry: &Json, log: &mut Log) -> [String; 3] {
    let (usage, context) = (entry.get("usage"), log.context);
    let usage = match (usage.get("times").integer(), usage.get("min_value").integer()) {
        (Some(times), _) => context.t("stat-block-per-day").with("times", times).to_string(),
        (_, Some(face)) => context.t("stat-block-recharge").with("face", face).to_string(),
        _ => usage.get("type").text().unwrap_or_default(),
    };
    [log.text(&entry.get("name")), usage, log.text(&entry.get("desc"))]
}
