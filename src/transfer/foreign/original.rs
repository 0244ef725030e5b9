//! Imports the hero that the original single-page sheet keeps in a browser's localStorage.

use super::builder::{HeroBuilder, NewItem};
use super::json::Json;
use super::log::shortened;
use crate::rules::limits;
use crate::transfer::in_memory::PlayerData;
use crate::transfer::{Context, Rejection, Report};

pub const STORAGE_KEY: &str = "harp-of-four-seasons";
const KEYS: &str = "hpMax hpCurrent dexterity luck talent bolts items notes diceHistory";

pub fn recognises(file: &Json) -> bool {
    file.has("hpMax") || file.has("hpCurrent")
}

pub fn read(file: &Json, context: &Context, report: &mut Report) -> Result<PlayerData, Rejection> {
    let tool = context.t("import-original-name").to_string();
    let mut hero = HeroBuilder::new(context, &tool, "harp")?;
    // A maximum alone means full health, and needs no mention.
    let current = if file.has("hpCurrent") { "hpCurrent" } else { "hpMax" };
    hero.stat_with_max("hp", &file.get(current), &file.get("hpMax"));
    for (stat, key) in [("dex", "dexterity"), ("luck", "luck"), ("bolt", "bolts")] {
        hero.stat(stat, &file.get(key));
    }
    let talent = hero.log.text(&file.get("talent"));
    hero.pick("talent", &talent);
    for item in hero.log.list(&file.get("items")) {
        let name = hero.log.text(&item);
        if !name.trim().is_empty() {
            hero.item(NewItem::named(name));
        }
    }
    let notes = hero.log.text(&file.get("notes"));
    hero.note(&notes);
    let rolls = hero.log.list(&file.get("diceHistory"));
    let rolls =
        rolls.map(|it| it.text().unwrap_or_else(|| shortened(it.raw(), limits::NOTE_LENGTH)));
    hero.old_rolls(&rolls.collect::<Vec<_>>());
    hero.log.keep_unknown(file, KEYS);
    hero.finish(report)
}
