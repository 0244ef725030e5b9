//! Imports a save of Fighting Fantasy Companion, of any version.

use super::builder::{HeroBuilder, NewItem};
use super::json::Json;
use super::log::{Log, quoted};
use super::{free_text, titles};
use crate::rules::trail::Section;
use crate::transfer::in_memory::PlayerData;
use crate::transfer::{Context, Rejection, Report};

pub const STORAGE_KEY: &str = "ff-companion-local-save";
const TOOL: &str = "Fighting Fantasy Companion";
const VERSION: i64 = 7;
const KEYS: &str = "version savedAt pageNumber book player initialStats playerModifiers notes map \
    enemies log decisionLog multiCombatEnabled spells";

pub fn recognises(file: &Json) -> bool {
    let has_stats = || ["maxSkill", "maxStamina"].iter().any(|key| file.get("player").has(key));
    file.has("player") && (file.has("initialStats") || file.has("pageNumber") || has_stats())
}

pub fn read(file: &Json, context: &Context, report: &mut Report) -> Result<PlayerData, Rejection> {
    let mut log = Log::new(context, TOOL);
    log.check_version(&file.get("version"), VERSION);
    let name = log.text(&file.get("book"));
    let (book, title) = titles::find(&name, "", "fighting-fantasy", &mut log);
    let mut hero = HeroBuilder::of(context.library.get(book)?, log);
    hero.map.title = title;

    let page = file.get("pageNumber");
    if page.text().is_none_or(|it| !it.trim().eq_ignore_ascii_case("unknown"))
        && let Some(section) = hero.log.section(&page)
    {
        hero.turn_to(section);
    }
    enter_stats(&mut hero, &file.get("player"), &file.get("initialStats"));
    enter_belongings(&mut hero, &file.get("player"), &file.get("notes"));
    enter_spells(&mut hero, &file.get("spells").get("prepared"));
    enter_modifiers(&mut hero, &file.get("playerModifiers"));
    for enemy in hero.log.list(&file.get("enemies")) {
        enter_enemy(&mut hero, &enemy);
    }
    enter_logs(&mut hero, file);
    if !file.get("map").get("image").is_missing() {
        hero.log.adjust(&context.t("import-map").to_string(), context.t("adjusted-drawing"));
    }
    hero.log.keep_unknown(file, KEYS);
    hero.expect_every_stat();
    hero.finish(report)
}

fn enter_stats(hero: &mut HeroBuilder, player: &Json, initial: &Json) {
    for (id, max) in [
        ("skill", "maxSkill"),
        ("stamina", "maxStamina"),
        ("luck", "maxLuck"),
        ("magic", "maxMagic"),
    ] {
        // A maximum of 0 is one that was never rolled, as Magic's is in most books.
        let mut rolled = |value: &Json| hero.log.number(value).filter(|it| *it != 0);
        let max = rolled(&player.get(max)).or_else(|| rolled(&initial.get(id)));
        let value = hero.log.number(&player.get(id));
        if max.is_some() || value.is_some_and(|it| it != 0) {
            hero.stat_with_max(id, value, max);
        }
    }
    let meals = hero.log.number(&player.get("meals"));
    if hero.book.stat("provisions").is_ok() {
        hero.stat("provisions", meals);
    } else if let Some(meals) = meals.filter(|it| *it != 0) {
        hero.log.keep(hero.log.context.t("import-meals"), meals);
    }
}

fn enter_belongings(hero: &mut HeroBuilder, player: &Json, notes: &Json) {
    let context = hero.log.context;
    let gold = hero.log.text(&notes.get("gold"));
    let amount = if gold.trim().is_empty() { Some(0) } else { free_text::gold(&gold) };
    let purse =
        hero.book.money().map(|rule| (rule.id.clone(), rule.name.get(context.language).to_owned()));
    if let Some((id, name)) = &purse {
        hero.stat(id, Some(amount.unwrap_or(0)));
        if amount.is_none() {
            hero.log.changed(name, quoted(&gold), 0);
        }
    }
    if purse.is_none() || amount.is_none() {
        hero.log.keep(context.t("import-gold"), &gold);
    }

    free_text::items(&hero.log.text(&notes.get("equipment"))).for_each(|item| hero.item(item));
    let treasure = hero.log.text(&notes.get("treasure"));
    if !treasure.trim().is_empty() {
        let list = hero.list_named(&context.t("import-treasure").to_string());
        free_text::items(&treasure)
            .for_each(|item| hero.item(NewItem { list: Some(&list), ..item }));
    }
    let potion = hero.log.text(&player.get("potion"));
    if hero.log.flag(&player.get("potionUsed")) {
        let name = hero
            .book
            .item_named(&potion)
            .map_or(potion.as_str(), |it| it.name.get(context.language));
        hero.log.keep(context.t("import-potion-drunk"), name);
    } else if !potion.trim().is_empty() {
        hero.item(NewItem::named(potion));
    }
    hero.log.keep_unknown(notes, "gold treasure equipment");
}

/// `prepared` has how many are left of each spell, by a key such as `creatureCopy`.
fn enter_spells(hero: &mut HeroBuilder, prepared: &Json) {
    for key in hero.log.keys(prepared) {
        let quantity = hero.log.number(&prepared.get(&key));
        if quantity.is_some_and(|it| it != 0) {
            let letters = key.chars().enumerate().flat_map(|(place, letter)| {
                let space = (place > 0 && letter.is_uppercase()).then_some(' ');
                space.into_iter().chain([if place == 0 {
                    letter.to_ascii_uppercase()
                } else {
                    letter
                }])
            });
            let name: String = letters.collect();
            hero.item(NewItem { list: Some("spells"), quantity, ..NewItem::named(name) });
        }
    }
}

fn enter_modifiers(hero: &mut HeroBuilder, modifiers: &Json) {
    let context = hero.log.context;
    let [skill, dealt, taken] = ["skillBonus", "damageDone", "damageReceived"]
        .map(|key| hero.log.number(&modifiers.get(key)).filter(|by| *by != 0));
    // The tool's bonus is all that it adds to Skill, so it includes what the items give.
    if let Some(by) = skill.map(|by| by.saturating_sub(hero.bonus("skill"))).filter(|by| *by != 0) {
        hero.effect(&context.t("import-skill-bonus").to_string(), "skill", by);
    }
    for (label, by) in
        [(context.t("import-damage-dealt"), dealt), (context.t("import-damage-taken"), taken)]
    {
        hero.log.keep(label, by.map(|by| format!("{by:+}")).unwrap_or_default());
    }
}

fn enter_enemy(hero: &mut HeroBuilder, enemy: &Json) {
    let context = hero.log.context;
    let name = hero.log.text(&enemy.get("name"));
    let [skill, stamina] = ["skill", "stamina"].map(|key| hero.log.number(&enemy.get(key)));
    // The tool starts with an empty row, and leaves a beaten enemy at 0.
    let Some(stamina) = stamina.filter(|it| *it != 0) else { return };
    if hero.log.flag(&enemy.get("isCopy")) {
        return hero
            .log
            .keep(context.t("import-ally"), format!("{name} {}/{stamina}", skill.unwrap_or(0)));
    }
    hero.foe(&name, &[("stat-skill", skill), ("hp", Some(stamina))]);

    let modifiers = enemy.get("modifiers");
    // Before `mode`, these two held the whole damage, which is usually 2.
    let usual = if modifiers.has("mode") { 0 } else { 2 };
    for (whole, bonus, label) in [
        ("damageReceived", "playerDamageBonus", context.t("import-damage-dealt")),
        ("damageDealt", "playerDamageTakenBonus", context.t("import-damage-taken")),
    ] {
        let [whole, bonus] = [whole, bonus].map(|key| hero.log.number(&modifiers.get(key)));
        let by = whole.unwrap_or(usual).saturating_sub(usual).saturating_add(bonus.unwrap_or(0));
        if by != 0 {
            hero.log.keep(format!("{label} ({name})"), format!("{by:+}"));
        }
    }
}

/// Both logs have their newest entry first.
fn enter_logs(hero: &mut HeroBuilder, file: &Json) {
    let (context, mut decisions) = (hero.log.context, Vec::new());
    for entry in hero.log.list(&file.get("decisionLog")).collect::<Vec<_>>().iter().rev() {
        let (page, decision) = (
            entry.get("pageNumber").text().unwrap_or_default(),
            hero.log.text(&entry.get("decision")),
        );
        if let Ok(section) = Section::typed(&page) {
            hero.map.note(&section, &decision, &mut hero.log);
        }
        decisions.push(if page.is_empty() { decision } else { format!("§{page} {decision}") });
    }
    hero.log.keep(context.t("import-decisions"), decisions.join("\n  "));
    let mut messages: Vec<_> =
        hero.log.list(&file.get("log")).map(|it| hero.log.text(&it.get("message"))).collect();
    messages.reverse();
    hero.log.keep(context.t("import-log"), messages.join("\n  "));
}
