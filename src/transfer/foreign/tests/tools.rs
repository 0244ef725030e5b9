//! Dagda Compagnon, Fighting Fantasy Companion and Gamebook Tracker.

use serde_json::{Value, json};

use super::{COMPAGNON, FF_COMPANION, TRACKER, adjusted, edited, hero, items, stats};
use crate::transfer::Rejection;
use crate::transfer::foreign::log::Log;
use crate::transfer::foreign::{free_text, titles};
use crate::transfer::in_memory::MapData;
use crate::transfer::tests::{context, import};

/// Each attempt's sections, with `†` after a death.
fn paths(map: &MapData) -> Vec<String> {
    let paths = map.attempts.iter().map(|attempt| {
        let visits = attempt
            .visits
            .iter()
            .map(|(it, deaths)| format!("{}{}", it.section, "†".repeat(*deaths as usize)));
        visits.collect::<Vec<_>>().join(" ")
    });
    paths.collect()
}

/// Each section with its note, its choices and its marks.
fn sections(map: &MapData) -> Vec<String> {
    let sections = map.section_notes.iter().map(|(section, notes)| {
        let marks: Vec<_> =
            notes.marks.iter().map(|it| format!("{} {}", it.text, it.attempt)).collect();
        format!("{section}|{}|{}|{}", notes.note(), notes.fields().text("choices"), marks.join(","))
    });
    sections.collect()
}

#[test]
fn compagnons_effects_and_weapons_each_count_once() {
    let (all, lines) = adjusted(COMPAGNON);
    let hero = &all.heroes[0];
    assert_eq!(lines, [""; 0]);
    assert_eq!(stats(hero, "hp dex luck damage bolt"), "18/31 8 2 3 6");
    assert_eq!(items(hero), ["Gourdin ×1", "Faucille ×1", "Lanterne ×1", "Pain ×1", "Purse ×1"]);
    assert_eq!(
        hero.notes,
        "Le passeur ment.\nRevenir au 12.\n\nFrom Dagda Compagnon:\n- Mode: Simplified\n- Saves used: 1\n\
         - Torque: tant que porté\n- Reminder: Dette au meunier\n- Fights: §52 won\n- Plan “Caves”: (2, 3) §87 Porte close"
    );
    let foe = &hero.state.fight.as_ref().unwrap().combatants[0];
    assert_eq!(
        (foe.hp, foe.max_hp, foe.stats["dex"], foe.stats["damage"]),
        (Some(9), Some(14), 6, 1)
    );
    assert_eq!(hero.bookmarks[0].state.place.section().unwrap().as_str(), "40");
    assert_eq!(sections(&all.maps[0]), ["87|Porte close||"]);
}

#[test]
fn compagnons_luck_that_was_lent_and_spent_does_not_come_back() {
    let effect = json!([{"nom": "Trèfle", "duree": "", "cible": "chance", "valeur": 3}]);
    let file = edited(
        COMPAGNON,
        &[("/aventure/effets", effect), ("/aventure/personnage/chance", json!(-2))],
    );
    assert_eq!(stats(&hero(&file), "luck"), "1");
}

#[test]
fn compagnons_oldest_value_is_found_in_any_wrapping() {
    let sheet = json!({"talent": "Empratique", "pointsDeVieMax": 20, "pointsDeVie": 9, "chance": 4, "dexterite": 8});
    let value =
        json!({"version": 2, "aventure": {"chapitre": 3, "mode": "mortel", "personnage": sheet}});
    let text = value.to_string();
    for file in
        [json!(text), json!({"dagda-compagnon": text}), json!({"dagda-compagnon": value}), value]
    {
        let (all, lines) = adjusted(&file.to_string());
        assert_eq!(
            (stats(&all.heroes[0], "hp dex luck bolt").as_str(), lines.len()),
            ("9/20 8 4 0", 0)
        );
    }
    let (_, lines) = adjusted(&edited(COMPAGNON, &[("/version", json!(12))]));
    assert!(lines[0].starts_with("Dagda Compagnon: version 12 of its format is newer"));
}

#[test]
fn ff_companions_save_lands_on_its_title() {
    let (all, lines) = adjusted(FF_COMPANION);
    let hero = &all.heroes[0];
    assert_eq!(
        (hero.state.book.as_str(), all.maps[0].title.as_str(), lines),
        ("deathtrap-dungeon", "", vec![])
    );
    assert_eq!(stats(hero, "skill stamina luck provisions gold"), "10/11 11/19 7/10 6 17");
    assert_eq!(
        items(hero),
        ["Hook (bent, rusty) ×1", "Candle ×3", "Chalk ×1", "Opal ×1", "Potion of Fortune ×1"]
    );
    assert_eq!(hero.state.items[4].kind.as_deref(), Some("potion_of_fortune"));
    let foes = &hero.state.fight.as_ref().unwrap().combatants;
    assert_eq!(
        (foes.len(), foes[0].name.as_str(), foes[0].hp, foes[0].stats["skill"]),
        (1, "Warden", Some(6), 8)
    );
    assert!(hero.notes.contains(
        "- Damage taken (Warden): +1\n- Decisions: §20 Went left\n  §143 Took the stairs"
    ));
    assert_eq!(paths(&all.maps[0]), ["143"]);
}

#[test]
fn ff_companions_spells_are_the_books() {
    let keys = "creatureCopy esp fire foolsGold illusion levitation luck shielding skill stamina strength weakness";
    let spells: Value = keys.split(' ').map(|key| (key, 2)).collect();
    let hero = hero(&edited(
        FF_COMPANION,
        &[
            ("/book", json!("Citadel of Chaos")),
            ("/spells/prepared", spells),
            ("/player/magic", json!(15)),
            ("/player/potionUsed", json!(true)),
        ],
    ));
    assert_eq!(
        (hero.state.book.as_str(), stats(&hero, "magic").as_str()),
        ("citadel-of-chaos", "15")
    );
    let spells = hero
        .state
        .items
        .iter()
        .filter(|it| it.list == "spells" && it.kind.is_some() && it.quantity == 2);
    assert_eq!(spells.count(), 12, "{:?}", hero.state.items);
    assert!(hero.state.items.iter().all(|it| !it.name.contains("Potion")));
}

#[test]
fn ff_companions_save_needs_no_book_page_or_plain_gold() {
    let file = edited(
        FF_COMPANION,
        &[
            ("/book", Value::Null),
            ("/pageNumber", json!("Unknown")),
            ("/notes/gold", json!("3 or 4")),
        ],
    );
    let (all, lines) = adjusted(&file);
    assert_eq!(
        (all.heroes[0].state.book.as_str(), all.heroes[0].state.place.section()),
        ("fighting-fantasy", None)
    );
    assert_eq!(lines, ["Gold: “3 or 4” became “0”."]);
}

#[test]
fn gold_is_read_only_where_it_is_one_plain_amount() {
    for (text, amount) in
        [("30gp", 30), ("Gold: 7", 7), ("1,200 gold pieces", 1200), ("12 pièces d’or", 12)]
    {
        assert_eq!(free_text::gold(text), Some(amount), "{text}");
    }
    for text in ["lots", "30-5", "-5", "2 gems", "30gp, 2 gems", "1.5", "10 20", "30\n25"] {
        assert_eq!(free_text::gold(text), None, "{text}");
    }
}

#[test]
fn a_name_finds_its_title_or_else_its_series() {
    let context = context();
    for (name, series, book, is_typed) in [
        ("Warlock of Firetop Mountain (The)", "", "warlock-of-firetop-mountain", false),
        ("Appointment with F.E.A.R.", "", "appointment-with-fear", false),
        ("Port of Peril", "", "port-of-peril", false),
        ("Fighting Fantasy #5 - City of Thieves", "", "city-of-thieves", false),
        ("FF05: City of Thieves", "", "city-of-thieves", false),
        ("05. City of Thieves [Wizard, 2002]", "", "city-of-thieves", false),
        ("Défis Fantastiques n°2 : La Citadelle du Chaos", "", "citadel-of-chaos", false),
        ("Fighting Fantasy 5", "", "city-of-thieves", false),
        ("Book 5", "Fighting Fantasy", "city-of-thieves", false),
        ("La Harpe des Quatre Saisons", "", "harp", false),
        ("Back to the City of Thieves", "", "blank", true),
        ("Fighting Fantasy 5: A Fan Tale", "", "fighting-fantasy", true),
        ("A Fan Tale", "Loup Solitaire", "lone-wolf", true),
    ] {
        let (id, title) = titles::find(name, series, "blank", &mut Log::new(&context, ""));
        assert_eq!((id, title.as_str()), (book, if is_typed { name } else { "" }), "{name}");
    }
}

#[test]
fn the_trackers_books_become_maps_with_their_attempts() {
    let (all, _) = adjusted(TRACKER);
    let [citadel, orchard] = &all.maps[..] else { panic!() };
    assert_eq!((citadel.family.as_str(), citadel.title.as_str()), ("citadel-of-chaos", ""));
    assert_eq!(paths(citadel), ["1 20†", "1 30 31a", "1 30"]);
    assert_eq!(
        sections(citadel),
        ["1|Two doors|20, 30, 44|", "20|Fight||death 1", "30||31a|", "31a|||victory 2"]
    );
    assert_eq!(
        citadel.attempts.iter().map(|it| it.hero).collect::<Vec<_>>(),
        [None, None, Some(0)]
    );
    assert_eq!((orchard.family.as_str(), orchard.title.as_str()), ("blank", "The Glass Orchard"));
    assert_eq!(paths(orchard), ["1 5†"]);
    assert_eq!(sections(orchard), ["1|Pears first.|5, 9|", "5|Wasps||death 1"]);
}

#[test]
fn the_trackers_open_run_becomes_a_hero() {
    let (all, _) = adjusted(TRACKER);
    let [hero] = &all.heroes[..] else { panic!() };
    assert_eq!(
        (hero.state.name.as_str(), hero.state.place.section().unwrap().as_str()),
        ("Isolde", "30")
    );
    assert_eq!(stats(hero, "skill stamina luck magic gold"), "9/11 13/21 6/10 14 8");
    assert_eq!(items(hero), ["Comb ×1", "Berry ×4", "Item #7 ×1", "Jug ×2"]);
    assert_eq!(hero.state.extras[0].name, "Days");
    let notes = "Ask twice.\nNever sit down.\n\nFrom Gamebook Tracker:\n- Sheet of attempt 1: Skill: 7\n- Cursed: yes\n";
    assert!(hero.notes.starts_with(notes), "{}", hero.notes);
}

#[test]
fn the_trackers_numbers_do_not_gain_a_bonus_unseen() {
    let fields = json!([
        {"name": "CS", "type": "number", "value": 15},
        {"name": "Endurance Points", "type": "text", "value": "20/29"},
        {"name": "Disciplines", "type": "list", "value": ["sixth sense", "Juggling"]},
        {"name": "Special Items", "type": "list", "value": ["Chainmail Waistcoat", "shield"]},
    ]);
    let run = json!({"path": [1], "charSheet": {"fields": fields}});
    let (all, lines) =
        adjusted(&json!({"name": "Lone Wolf 1", "state": {"playthroughs": [run]}}).to_string());
    assert_eq!(stats(&all.heroes[0], "endurance"), "20/29");
    assert!(all.heroes[0].state.items.iter().all(|it| it.kind.is_some()));
    assert!(lines[0].starts_with("Lone Wolf 1: Combat Skill: Harp adds "), "{lines:?}");
    assert!(all.heroes[0].notes.contains("Juggling") && !all.heroes[0].notes.contains("sixth"));
}

#[test]
fn one_book_of_the_tracker_is_enough_and_needs_no_run() {
    let book = json!({"name": "Mine", "state": {"startSection": 7, "graph": {"7": {"choices": [8], "note": "ab ".repeat(500)}}}});
    let (all, _) = adjusted(&book.to_string());
    assert_eq!((all.heroes.len(), paths(&all.maps[0])), (0, vec!["7".to_owned()]));
    let notes = &all.maps[0].section_notes[0].1.notes;
    assert_eq!(
        notes.iter().map(|it| it.text.matches("ab").count()).collect::<Vec<_>>(),
        [333, 167]
    );
    assert_eq!(import(b"PK\x03\x04\x14\0").err(), Some(Rejection::Zip));
}

#[test]
fn a_maximum_that_harp_has_no_place_for_goes_into_the_notes() {
    let edits = [
        ("/book", json!("Citadel of Chaos")),
        ("/player/magic", json!(3)),
        ("/player/maxMagic", json!(14)),
    ];
    let hero = hero(&edited(FF_COMPANION, &edits));
    assert!(
        stats(&hero, "magic") == "3" && hero.notes.contains("Magic (maximum): 14"),
        "{}",
        hero.notes
    );
}

#[test]
fn a_discipline_on_a_trackers_sheet_may_name_its_weapon() {
    let fields = json!([{"name": "Kai Disciplines", "type": "list", "value": ["Weaponskill (Sword)", "Healing"]}]);
    let run = json!({"path": [1], "charSheet": {"fields": fields}});
    let hero = hero(&json!({"name": "Lone Wolf 2", "state": {"playthroughs": [run]}}).to_string());
    let book = crate::rules::rulebook::built_in("fire-on-the-water");
    let stats = hero.state.effective_stats(&book);
    assert_eq!(["disciplines", "weaponskill", "with_sword"].map(|id| stats.name(id)), [2, 1, 1]);
}
