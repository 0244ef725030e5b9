//! A run's character sheet, whose fields the player has named, and its items.

use std::collections::BTreeMap;

use crate::rules::rulebook::{Choice, Effect, Role, Rulebook, StatRule};
use crate::rules::{limits, typed};
use crate::transfer::foreign::builder::{HeroBuilder, NewItem, is_named};
use crate::transfer::foreign::free_text;
use crate::transfer::foreign::json::Json;
use crate::transfer::foreign::log::{Log, shortened};

/// Words of a field's name that make it a stat's maximum.
const MAX_WORDS: [&str; 9] =
    ["max", "maximum", "initial", "initiale", "init", "starting", "start", "depart", "original"];
/// Words of a field's name that say nothing of which stat it is.
const PLAIN_WORDS: [&str; 9] =
    ["current", "actuel", "actuelle", "score", "points", "point", "total", "de", "d"];
const HEALTH_NAMES: [&str; 6] = ["hp", "ep", "pv", "health", "hit", "life"];
const MONEY_NAMES: [&str; 8] =
    ["gold", "goldpieces", "goldcoins", "gp", "money", "coins", "or", "argent"];
const FOOD_NAMES: [&str; 4] = ["meals", "food", "rations", "repas"];
const BAG_NAMES: [&str; 6] =
    ["inventory", "items", "equipment", "inventaire", "objets", "equipement"];

/// Whether a run has any field or item.
pub fn exists(run: &Json) -> bool {
    let has_any = |list: Json| list.elements().0.next().is_some();
    has_any(run.get("charSheet").get("fields"))
        || has_any(run.get("inventory"))
        || !run.get("equipment").keys().0.is_empty()
}

/// The whole sheet on one line, for a run that does not become a hero.
pub fn as_text(run: &Json, log: &mut Log) -> String {
    let mut parts = Vec::new();
    for field in log.list(&run.get("charSheet").get("fields")) {
        let (name, value) =
            (log.text(&field.get("name")), texts(&field.get("value"), log).join(", "));
        parts.extend((!value.is_empty()).then(|| log.context.labelled(name, value)));
    }
    for NewItem { name, quantity, note, .. } in items(run, log) {
        let quantity =
            quantity.filter(|it| *it != 1).map(|it| format!(" ×{it}")).unwrap_or_default();
        parts.push(format!("{name}{quantity} {note}").trim().to_owned());
    }
    parts.join(" / ")
}

pub fn enter(hero: &mut HeroBuilder, run: &Json) {
    let book = hero.book.clone();
    // Each stat's value and maximum, which may be two fields.
    let mut stats = BTreeMap::<&str, [Option<i64>; 2]>::new();
    for field in hero.log.list(&run.get("charSheet").get("fields")) {
        let (name, value) = (hero.log.text(&field.get("name")), field.get("value"));
        let name = shortened(name.trim(), limits::NOTE_LENGTH);
        let stat = stat_named(&book, &name).and_then(|(rule, is_max)| {
            let [value, max] = numbers(&value, &mut hero.log)?;
            let new = if is_max {
                [None, Some(value?).filter(|_| max.is_none() && rule.max.is_some())]
            } else {
                [value, max]
            };
            let known = stats.get(rule.id.as_str()).copied().unwrap_or_default();
            let is_free = new != [None; 2]
                && known.iter().zip(new).all(|(known, new)| known.and(new).is_none());
            is_free.then(|| (rule.id.as_str(), [known[0].or(new[0]), known[1].or(new[1])]))
        });
        match stat {
            Some((id, numbers)) => drop(stats.insert(id, numbers)),
            None => enter_field(hero, &name, &field),
        }
    }
    let unnamed = run.get("inventory").elements().0.chain(equipment(run, &mut hero.log.fresh()));
    let unnamed = unnamed
        .filter(|it| {
            !it.is_missing() && it.get("label").text().is_none_or(|it| it.trim().is_empty())
        })
        .count();
    let context = hero.log.context;
    if unnamed > 0 {
        hero.log.adjust(
            &context.t("import-item").to_string(),
            context.t("adjusted-numbered-items").with("number", unnamed),
        );
    }
    for item in items(run, &mut hero.log) {
        hero.item(item);
    }

    for (id, [value, max]) in stats {
        hero.stat_with_max(id, value, max);
        // The tool adds no bonus itself, so only the player knows whether a number has it.
        let (rule, bonus) = (book.stat(id).ok().filter(|rule| rule.role.is_none()), hero.bonus(id));
        if let Some(rule) = rule.filter(|_| bonus != 0) {
            let line = context.t("adjusted-bonus").with("bonus", format!("{bonus:+}"));
            hero.log.adjust(rule.name.get(context.language), line);
        }
    }
    hero.expect_every_stat();
}

/// Enters a field that is not one of the book's stats.
fn enter_field(hero: &mut HeroBuilder, name: &str, field: &Json) {
    let (book, value, key) = (hero.book.clone(), field.get("value"), typed::key(name));
    let texts = texts(&value, &mut hero.log);
    let with_option =
        |choice: &&Choice| choice.options.iter().any(|it| is_named(name, &it.id, &it.name));
    let is_list = |text: &str| {
        BAG_NAMES.contains(&key.as_str())
            || book.lists.iter().any(|it| is_named(text, &it.id, &it.name))
    };
    let is_text = field.get("type").text().is_some_and(|kind| kind != "number");
    if texts.is_empty() {
        return;
    }
    if let Some(choice) = book.choices.iter().find(|it| is_named(name, &it.id, &it.name)) {
        texts
            .iter()
            .flat_map(|text| text.splitn(limits::RULEBOOK_ENTRIES, ','))
            .for_each(|option| pick(hero, choice, option.trim()));
    } else if let (Some(choice), "true" | "false") =
        (book.choices.iter().filter(|it| !it.is_spent_at_creation()).find(with_option), value.raw())
    {
        if value.raw() == "true" {
            hero.pick(&choice.id, name);
        }
    } else if ["name", "nom", "charactername"].contains(&key.as_str()) {
        hero.name(&texts.join(" "));
    } else if let Some(number) = value.integer().filter(|_| !is_text) {
        match book.item_named(name).or_else(|| book.item_named(name.strip_suffix(['s', 'S'])?)) {
            Some(_) if number == 0 => {}
            Some(item) => hero.item(NewItem {
                kind: Some(&item.id),
                quantity: Some(number),
                ..NewItem::default()
            }),
            None => hero.counter(name, number),
        }
    } else if value.is_list() || is_list(name) {
        let is_own = !BAG_NAMES.contains(&key.as_str());
        let list = is_own.then(|| hero.list_named(name));
        for item in texts.iter().flat_map(|text| free_text::items(text)) {
            hero.item(NewItem { list: list.as_deref(), ..item });
        }
    } else {
        hero.log.keep(name, texts.join(", "));
    }
}

/// Picks an option. For a choice that only gives things, such as a potion, the hero gets those.
fn pick(hero: &mut HeroBuilder, choice: &Choice, text: &str) {
    if !choice.is_spent_at_creation() {
        // `Weaponskill (Sword)` also answers the choice that its option opens.
        let (option, detail) = text.split_once(['(', ':']).unwrap_or((text, ""));
        let (book, detail) = (hero.book.clone(), detail.trim_end_matches(')').trim());
        let is_known = choice.options.iter().any(|it| is_named(option, &it.id, &it.name));
        hero.pick(&choice.id, if is_known { option.trim() } else { text });
        if is_known && !detail.is_empty() {
            let mut opened = book.choices.iter().filter(|it| !it.when.0.is_empty());
            match opened.find(|it| it.options.iter().any(|it| is_named(detail, &it.id, &it.name))) {
                Some(opened) => hero.pick(&opened.id, detail),
                None => hero.log.keep(option.trim(), detail),
            }
        }
        return;
    }
    let option = choice.options.iter().find(|it| is_named(text, &it.id, &it.name));
    match option.map(|it| it.effects.as_slice()) {
        Some([Effect::Give { item, .. }]) => {
            hero.item(NewItem { kind: Some(item), ..NewItem::default() });
        }
        _ if hero.book.item_named(text).is_some() => hero.item(NewItem::named(text)),
        _ => hero.log.keep(choice.name.get(hero.log.context.language), text),
    }
}

/// The stat that a field's name means, and whether the field is its maximum.
fn stat_named<'a>(book: &'a Rulebook, name: &str) -> Option<(&'a StatRule, bool)> {
    let mut stats = book.stats.iter().filter(|rule| !rule.is_derived());
    if let Some(rule) = stats.clone().find(|rule| is_named(name, &rule.id, &rule.name)) {
        return Some((rule, false));
    }
    let core = |name: &str| -> Vec<String> {
        let is_core = |word: &String| {
            !MAX_WORDS.contains(&word.as_str()) && !PLAIN_WORDS.contains(&word.as_str())
        };
        typed::words(name).into_iter().filter(is_core).collect()
    };
    let key = core(name).concat();
    let has_name = |rule: &&StatRule| {
        rule.name.all().into_iter().chain([rule.id.as_str()]).map(core).any(|words| {
            let initials: String = words.iter().filter_map(|word| word.chars().next()).collect();
            !key.is_empty() && (words.concat() == key || (words.len() > 1 && initials == key))
        })
    };
    let by_role = |role, names: &[&str]| {
        book.stats_with(Some(role)).next().filter(|_| names.contains(&key.as_str()))
    };
    let rule = stats
        .find(has_name)
        .or_else(|| by_role(Role::Health, &HEALTH_NAMES))
        .or_else(|| by_role(Role::Money, &MONEY_NAMES))
        .or_else(|| book.stat("provisions").ok().filter(|_| FOOD_NAMES.contains(&key.as_str())))?;
    Some((rule, typed::words(name).iter().any(|word| MAX_WORDS.contains(&word.as_str()))))
}

/// The value and maximum of `14`, `"14"` or `"14/20"`.
fn numbers(value: &Json, log: &mut Log) -> Option<[Option<i64>; 2]> {
    let text = value.text()?;
    match text.split_once('/') {
        Some((value, max)) => {
            Some([Some(value.trim().parse().ok()?), Some(max.trim().parse().ok()?)])
        }
        None => {
            text.trim().parse::<f64>().ok().and_then(|_| Some([Some(log.number(value)?), None]))
        }
    }
}

/// A field's value in words, with a text for each element if it is a list.
fn texts(value: &Json, log: &mut Log) -> Vec<String> {
    let all = match value.raw() {
        "true" => vec![log.context.t("import-yes").to_string()],
        "false" => vec![log.context.t("import-no").to_string()],
        _ if value.is_list() => log.list(value).map(|it| log.text(&it)).collect(),
        _ => vec![log.text(value)],
    };
    all.into_iter().filter(|it| !it.trim().is_empty()).collect()
}

fn equipment<'a>(run: &Json<'a>, log: &mut Log) -> Vec<Json<'a>> {
    let slots = run.get("equipment");
    log.keys(&slots).iter().map(|slot| slots.get(slot)).filter(|it| !it.is_missing()).collect()
}

/// The tool's catalogue of items is not in the file, so one with no label of its own has only a number.
fn items(run: &Json, log: &mut Log) -> Vec<NewItem<'static>> {
    let all = equipment(run, log).into_iter().chain(log.list(&run.get("inventory")));
    let read = |item: Json| {
        let id = item.text().or_else(|| item.get("itemId").text()).unwrap_or_default();
        let numbered = log.context.t("import-item-numbered").with("number", id).to_string();
        if item.text().is_some() {
            return NewItem::named(numbered);
        }
        NewItem {
            name: Some(log.text(&item.get("label")))
                .filter(|it| !it.trim().is_empty())
                .unwrap_or(numbered),
            quantity: Some(log.number_or(&item.get("qty"), 1)),
            note: log.text(&item.get("note")),
            ..NewItem::default()
        }
    };
    all.map(read).collect()
}
