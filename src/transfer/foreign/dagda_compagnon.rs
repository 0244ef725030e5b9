//! Imports the value that Dagda Compagnon keeps in a browser's localStorage, from version 2 on.
//!
//! Each version only adds keys. Its stats are base values, without those of its effects.

use super::builder::{HeroBuilder, NewItem};
use super::dagda::keep_mode;
use super::json::Json;
use crate::transfer::in_memory::PlayerData;
use crate::transfer::{Context, Rejection, Report};

pub const STORAGE_KEY: &str = "dagda-compagnon";
const TOOL: &str = "Dagda Compagnon";
const VERSION: i64 = 11;
const KEYS: &str = "chapitre mode sauvegardesUtilisees sauvegarde notes plans armes besace effets combat combats personnage";

pub fn recognises(file: &Json) -> bool {
    file.get("aventure").is_object()
}

pub fn read(file: &Json, context: &Context, report: &mut Report) -> Result<PlayerData, Rejection> {
    let (game, mut hero) = (file.get("aventure"), HeroBuilder::new(context, TOOL, "harp")?);
    hero.log.check_version(&file.get("version"), VERSION);
    let saved = game.get("sauvegarde");
    if saved.is_object() {
        hero.bookmark(TOOL, context.now, |earlier| enter_state(earlier, &saved));
    } else {
        hero.log.unreadable::<()>(&saved);
    }
    let (notes, mode) = (hero.log.text(&game.get("notes")), hero.log.text(&game.get("mode")));
    hero.note(&notes);
    keep_mode(&mut hero.log, &mode);
    if let Some(used) = hero.log.number(&game.get("sauvegardesUtilisees")).filter(|it| *it != 0) {
        hero.log.keep(context.t("import-saves-used"), used);
    }
    enter_state(&mut hero, &game);
    enter_fights(&mut hero, &game);
    for plan in hero.log.list(&game.get("plans")) {
        enter_plan(&mut hero, &plan);
    }
    hero.log.keep_unknown(&game, KEYS);
    hero.finish(report)
}

/// Enters what both a game and its save have.
fn enter_state(hero: &mut HeroBuilder, state: &Json) {
    if let Some(section) = hero.log.section(&state.get("chapitre")) {
        hero.turn_to(section);
    }
    let sheet = state.get("personnage");
    let talent = hero.log.text(&sheet.get("talent"));
    hero.pick("talent", &talent);
    enter_stats(hero, &sheet, &state.get("effets"));

    for weapon in hero.log.list(&state.get("armes")) {
        let name = weapon.text().unwrap_or_else(|| hero.log.text(&weapon.get("nom")));
        let bonus = weapon.is_object().then(|| hero.log.number_or(&weapon.get("bonus"), 0));
        let bonuses = Vec::from_iter(bonus.map(|by| ("damage", by)));
        hero.item(NewItem { list: Some("weapons"), bonuses, ..NewItem::named(name) });
    }
    let bag = state.get("besace");
    for item in hero.log.list(&bag.get("objets")) {
        let name = hero.log.text(&item);
        if !name.trim().is_empty() {
            hero.item(NewItem::named(name));
        }
    }
    // The purse takes one of the bag's places.
    if hero.log.flag(&bag.get("bourse")) {
        hero.item(NewItem::named(hero.log.context.t("import-purse").to_string()));
    }
    hero.stat("bolt", &bag.get("boulons"));
}

fn enter_stats(hero: &mut HeroBuilder, sheet: &Json, effects: &Json) {
    let context = hero.log.context;
    let [mut hp, max, mut luck] =
        ["pointsDeVie", "pointsDeVieMax", "chance"].map(|key| hero.log.number(&sheet.get(key)));
    for effect in hero.log.list(effects) {
        let [name, duration, target] =
            ["nom", "duree", "cible"].map(|key| hero.log.text(&effect.get(key)));
        let mut by = hero.log.number_or(&effect.get("valeur"), 0);
        let stat = match target.as_str() {
            "pointsDeVie" | "pointsDeVieMax" => "hp",
            "chance" => "luck",
            "dexterite" => "dex",
            "degats" => "damage",
            // An effect on nothing is a reminder.
            _ => {
                let amount =
                    if target.is_empty() { String::new() } else { format!("{target} {by:+}") };
                let parts: Vec<_> =
                    [name, amount, duration].into_iter().filter(|it| !it.is_empty()).collect();
                hero.log.keep(context.t("import-reminder"), parts.join(", "));
                continue;
            }
        };
        // Spending Luck that an effect lent takes the base below 0. Here it uses up the effect.
        if let Some(base) = luck.as_mut().filter(|base| stat == "luck" && **base < 0 && by > 0) {
            let spent = base.saturating_neg().min(by);
            hero.log.changed(&name, format!("{by:+}"), format!("{:+}", by - spent));
            (*base, by) = (*base + spent, by - spent);
        }
        if target == "pointsDeVie" {
            hp = hp.map(|hp| hp.saturating_add(by));
        }
        hero.effect(&name, stat, by);
        hero.log.keep(&name, duration);
    }
    hero.health_with_base_max(hp, max);
    hero.stat("luck", luck);
    hero.stat("dex", &sheet.get("dexterite"));
}

/// The open fight goes on. The notes get a line for each earlier one.
fn enter_fights(hero: &mut HeroBuilder, game: &Json) {
    let (context, fight) = (hero.log.context, game.get("combat"));
    if fight.is_object() {
        let foe = fight.get("depart").get("ennemi");
        let numbers = [
            ("hp", fight.get("pointsDeVie").get("ennemi")),
            ("max_hp", foe.get("pointsDeVie")),
            ("stat-dex", foe.get("dexterite")),
            ("stat-damage", foe.get("bonus")),
        ];
        let numbers = numbers.map(|(field, value)| (field, hero.log.number(&value)));
        hero.foe("", &numbers);
    } else {
        hero.log.unreadable::<()>(&fight);
    }
    let line = |fight: Json| {
        let result = match fight.get("issue").text().as_deref() {
            Some("gagne") => context.t("import-fight-won"),
            Some("perdu") => context.t("import-fight-lost"),
            _ => context.t("import-fight-left"),
        };
        format!("§{} {result}", fight.get("chapitre").text().unwrap_or_default())
    };
    let lines: Vec<_> =
        hero.log.list(&game.get("combats")).filter(Json::is_object).map(line).collect();
    hero.log.keep(context.t("import-fights"), lines.join(", "));
}

/// A plan is a grid with walls, which Harp cannot draw. What is written in its cells is kept.
fn enter_plan(hero: &mut HeroBuilder, plan: &Json) {
    let label =
        hero.log.context.t("import-plan").with("name", hero.log.text(&plan.get("nom"))).to_string();
    let mut cells = Vec::new();
    for cell in hero.log.list(&plan.get("cases")) {
        let (section, note) =
            (hero.log.section(&cell.get("chapitre")), hero.log.text(&cell.get("note")));
        if let Some(section) = &section {
            hero.map.note(section, &note, &mut hero.log);
        }
        let [column, row] =
            ["colonne", "ligne"].map(|key| cell.get(key).text().unwrap_or_default());
        let section = section.map(|it| format!(" §{it}")).unwrap_or_default();
        cells.push(format!("({column}, {row}){section} {note}").trim().to_owned());
    }
    hero.log.keep(&label, cells.join(" / "));
    if plan.get("murs").elements().0.next().is_some() {
        hero.log.adjust(&label, hero.log.context.t("adjusted-drawing"));
    }
}
