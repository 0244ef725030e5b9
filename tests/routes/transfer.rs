//! Export and import.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::{Form, Page, Server, Visitor, playing};

const ORIGINAL: &str = include_str!("../data/original-sheet.json");
const DAGDA: &str = include_str!("../data/dagda.json");
const OWN_BOOK: &str =
    "format = 1\nextends = 'harp'\ntitle = 'Mine'\n[stats.grit]\nname = 'Grit'\nstart = 3";

fn export(player: &Visitor, sheet: &Page) -> String {
    player.open(&format!("{}/export", sheet.path)).body
}

fn parsed(file: &str) -> Value {
    serde_json::from_str(file).unwrap()
}

/// Presses buttons of the sheet at random, and fills its fields.
fn play_at_random(player: &Visitor, sheet: &Page, rng: &mut StdRng) -> Page {
    let mut sheet = player.open(&sheet.path);
    let mut refused = Vec::new();
    for _ in 0..40 {
        let number = rng.random_range(1..6).to_string();
        let form = match rng.random_range(0..14) {
            0..3 => sheet.typed("#input-section", &number),
            3 => sheet.typed("#input-item", &format!("Clé \"{number}\"")),
            4 => sheet.typed("#notes-area", &format!("Ligne\n{number}")),
            5 if sheet.has("#section-note") => sheet.typed("#section-note", &number).set("choices", &number),
            6 if sheet.has("#btn-add-combatant") => {
                sheet.form("#btn-add-combatant").fill("name=Rat&hp=9&stat-dex=7&stat-skill=7&stat-combat_skill=12&stat-combat=3&stat-defence=5")
            }
            7 if number == "1" => Form::to(&format!("{}/move-on", sheet.path)).set("title", "Sequel"),
            _ => {
                let buttons = sheet.all(
                    "#btn-undo, #btn-redo, #btn-add-bookmark, .btn-restore, .btn-rewind, .btn-remove-item, #tick-1, #btn-mark-death,
                     #health-buttons button, #dice-buttons .even-row button, #deeds button, #round-form button[id]",
                );
                sheet.form(&format!("#{}", buttons.choose(rng).unwrap().attr("id").unwrap()))
            }
        };
        let answer = player.post(&form);
        if answer.status != 303 {
            assert!([409, 422].contains(&answer.status), "{form:?}: {}", answer.alert());
            refused.push(answer.alert());
        }
        sheet = player.open(&sheet.path);
    }
    // The rules refuse a few, such as a check with no Luck left.
    assert!(refused.len() < 20, "{refused:?}");
    sheet
}

/// What a player sees of a hero, on the sheet, in the journal and on the map.
fn seen(player: &Visitor, sheet: &Page) -> [String; 3] {
    let journal = player.open(&format!("{}/journal", sheet.path)).text(".journal");
    [
        player.open(&sheet.path).text("#sheet-main").replace(sheet.id(), ""),
        journal,
        player.map_of(sheet).text("main"),
    ]
}

#[test]
fn any_hero_opens_whole_on_an_empty_server() {
    let (home, away, mut rng) = (Server::start(), Server::start(), StdRng::seed_from_u64(4));
    let kai = "camouflage hunting tracking healing mindshield";
    for (book, options) in [
        ("harp", "stealth"),
        ("fighting-fantasy", "skill_potion"),
        ("lone-wolf", kai),
        ("fabled-lands", "rogue"),
        ("own", "stealth"),
    ] {
        let (player, newcomer) = (home.visitor(), away.visitor());
        let book = if book == "own" {
            player.new_rulebook(OWN_BOOK).id().to_owned()
        } else {
            book.to_owned()
        };
        player.walk(&player.hero_of(&book, options), "1 2 9");
        let sheet = play_at_random(&player, &player.hero_of(&book, options), &mut rng);

        let file = export(&player, &sheet);
        let arrived = newcomer.import(&file);
        let report = arrived.text("#import-report");
        assert!(
            report.starts_with("Imported 1 character, ")
                && report.ends_with(". Nothing was left behind."),
            "{report}"
        );
        assert_eq!(export(&newcomer, &arrived), file);
        assert_eq!(seen(&newcomer, &arrived), seen(&player, &sheet));
        for _ in 0..5 {
            let undone = [(&newcomer, &arrived), (&player, &sheet)]
                .map(|(who, page)| who.reload_and_press(page, "#btn-undo"));
            let [there, here] = undone.map(|page| page.text("#sheet-main").replace(page.id(), ""));
            assert_eq!(there, here);
        }
    }
}

#[test]
fn everything_travels_together() {
    let (_server, player, sheet) = playing();
    player.walk(&sheet, "1 2");
    let book = player.new_rulebook(OWN_BOOK);
    player.walk(&player.hero_of(book.id(), "stealth"), "7");
    player.add_combatant(&player.new_encounter(), "name=Goblin&max_hp=7&count=2");
    player.press(&player.new_learner("Mina"), "#btn-start-round");
    let file = player.open(player.open("/import").attr("#export-link", "href")).body;

    let away = Server::start();
    let newcomer = away.visitor();
    let shelf = newcomer.import(&file);
    let report = "Imported 2 characters, 2 maps, 1 encounter, 1 rulebook, 1 learner. Nothing was left behind.";
    assert_eq!(shelf.text("#import-report"), report);
    assert!(!newcomer.open("/characters").has("#import-report"));
    assert_eq!(shelf.text("#shelf"), player.open("/characters").text("#shelf"));

    let again = newcomer.open("/export").body;
    let new_id = parsed(&again)["rulebooks"][0]["id"].as_str().unwrap().to_owned();
    assert_eq!(again.replace(&new_id, book.id()), file);
    assert_eq!(newcomer.hero_of(&new_id, "stealth").text("#attempt"), "Attempt 2");
}

#[test]
fn an_import_adds_and_overwrites_nothing_and_counts_no_attempt_twice() {
    let (_server, player, first) = playing();
    player.enter(&player.walk(&first, "1 2"), "#section-note", "Old");
    let second = player.walk(&player.new_hero("Bea"), "1 3");
    let earlier = export(&player, &first);
    let files =
        [earlier, export(&player, &player.enter(&player.walk(&second, "4"), "#edit-stat-hp", "0"))];

    player.enter(&player.press(&first, "#btn-hp-minus5"), "#section-note", "New");
    let copy = player.import(&files[0]);
    assert_ne!(copy.path, first.path);
    assert_eq!(
        copy.texts("#stat-hp-current, .section-note, #attempt"),
        ["20", "New / Old", "Attempt 1"]
    );
    assert_eq!(player.open(&first.path).text("#stat-hp-current"), "15");

    let away = Server::start();
    let newcomer = away.visitor();
    assert_eq!(
        files.map(|file| newcomer.import(file).text("#attempt")),
        ["Attempt 1", "Attempt 2"]
    );
    assert_eq!(away.count("attempts"), 2);
}

#[test]
fn a_file_without_its_map_still_has_its_trail() {
    let (server, player, sheet) = playing();
    let mut file = parsed(&export(&player, &player.walk(&sheet, "1 2 3")));
    file["maps"].take();
    let newcomer = server.visitor();
    assert_eq!(
        newcomer.map_of(&newcomer.import(file.to_string())).drawn("on-path"),
        ["1", "2", "3"]
    );
}

#[test]
fn the_original_sheets_value_is_pasted() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.enter(&player.open("/import"), "#import-text", ORIGINAL);
    let values = "#stat-hp-current, #stat-hp-max, #stat-dex, #stat-luck, #stat-talent, #purse-amount, .item-name";
    assert_eq!(
        sheet.texts(values),
        ["19", "32", "8", "3", "14", "Lantern", "Rope", "Rope", "Nimble Fingers"]
    );
    assert_eq!(sheet.raw_text("#notes-area"), "The door at 112 needs a key.\nAvoid 87.");
    assert_eq!(sheet.texts(".dice-history-entry"), ["2d6: 3 + 4 = 7", "1d6: 5"]);
    assert_eq!(player.press(&sheet, "#btn-roll-1d6").all(".dice-history-entry").len(), 3);
}

#[test]
fn dagdas_export_brings_its_weapons_section_and_saves() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.import(DAGDA);
    let values = "#character-name, #stat-hp-current, #stat-talent, #current-section, #purse-amount, #bonus-damage";
    assert_eq!(sheet.texts(values), ["Maëlle", "17", "+2 = 2", "112", "9", "Nimble Fingers"]);
    assert!(sheet.text("#notes-area").starts_with("Éviter le gué Clé au 31 From Dagda Companion:"));
    assert_eq!(
        sheet.texts(".item-list summary[data-field]"),
        ["Pomme ×3", "Bâton Damage bonus +1", "Serpe Damage bonus +2 Rouillée"]
    );
    assert_eq!(
        sheet.texts("#import-report li"),
        ["Game: “Second try” is in the notes.", "Mode: “Mortal” is in the notes."]
    );
    assert_eq!(
        player
            .press(&sheet, ".btn-restore")
            .texts("#stat-hp-current, #current-section, .item-name"),
        ["30", "58", "Bâton", "Serpe"]
    );
    assert_eq!(
        player.import(DAGDA.replacen("ACTIVE", "DEAD", 1)).text(".memory"),
        "You died here on attempt 2"
    );
}

#[test]
fn a_bad_file_names_its_cause_keeps_the_pasted_text_and_stores_nothing() {
    let server = Server::start();
    let player = server.visitor();
    let too_high = r#"{"format": "harp-character", "character": {"book": "harp", "name": "Bo", "stats": {"hp": {"value": 33, "max": 32}}}}"#;
    for (text, cause) in [
        ("", "empty"),
        (ORIGINAL.get(..50).unwrap(), "cut off"),
        ("</textarea>", "does not recognise"),
        (r#"{"format": "harp-character", "version": 2}"#, "newer Harp (version 2"),
        (r#"{"format": "harp-character"}"#, "The field “character” is missing."),
        (too_high, "At character.stats.hp.value: Enter a whole number from 0 to 32."),
    ] {
        let refused = player.post(&Form::to("/import").set("text", text));
        assert!(refused.status == 422 && refused.alert().contains(cause), "{}", refused.alert());
        assert_eq!(refused.raw_text("#import-text"), text);
    }
    let huge = player.upload(vec![b' '; 64 * 1024 * 1024 + 1]);
    assert!(huge.status == 413 && huge.alert().contains("64 MiB"));
    assert_eq!(server.count("players"), 0);
}

#[test]
fn an_import_is_all_or_nothing_and_applies_once_for_one_key() {
    let (server, player, _sheet) = playing();
    player.new_learner("Mina");
    let file = player.open("/export").body;
    let mut flawed = parsed(&file);
    flawed["learners"][0]["trunk"]["held"]["frog"] = json!(10);
    assert!(player.upload(flawed.to_string()).alert().contains("learners[0].trunk"));

    let keyed = player.with("Idempotency-Key", "once");
    assert_eq!([keyed.upload(&file).status, keyed.upload(&file).status], [303, 303]);
    assert_eq!(server.count("documents"), 4);

    server.fill_shelf();
    let before = server.count("documents");
    assert!(player.upload(file.replace("Ada", "Bea")).alert().contains("at most 500 characters"));
    assert_eq!(server.count("documents"), before);
}

#[test]
fn a_forged_rulebook_cannot_stand_in_for_another_players() {
    let server = Server::start();
    let (player, other) = (server.visitor(), server.visitor());
    let sheet = player.hero_of(player.new_rulebook(OWN_BOOK).id(), "stealth");
    assert!(
        other
            .import(export(&player, &sheet).replace("Grit", "Forged"))
            .text("#stats-bar")
            .contains("Forged")
    );
    assert!(player.open(&sheet.path).text("#stats-bar").contains("Grit"));
}

#[test]
fn any_name_gives_a_sound_file_name() {
    let (_server, player, sheet) = playing();
    for (name, stem) in [
        ("Éloïse \"la/Brave\" \\..", "eloise-la-brave"),
        ("???", "hero"),
        ("CON", "con-harp"),
        ("Ян", "ian"),
    ] {
        player.reload_and_enter(&sheet, "#edit-name", name);
        let file = player.open(&format!("{}/export", sheet.path));
        assert_eq!(
            file.header("content-disposition"),
            format!("attachment; filename=\"{stem}.json\"")
        );
        let file = parsed(&file.body);
        assert_eq!(
            [&file["format"], &file["version"], &file["character"]["name"]],
            [&json!("harp-character"), &json!(1), &json!(name)]
        );
    }
}

#[test]
fn two_tabs_merged_notes_come_back_whole() {
    let (_server, player, sheet) = playing();
    for letter in ["a", "b"] {
        player.enter(&player.open(&sheet.path), "#notes-area", "");
        player.submit(&sheet.form("#btn-save").set("notes", &letter.repeat(100_000)));
    }
    let merged = player
        .submit(&player.open(&sheet.path).form("#btn-save").set("revision", "0").set("notes", "c"));
    assert!(merged.raw_text("#notes-area").len() > 100_000);
    assert_eq!(
        player.import(export(&player, &sheet)).raw_text("#notes-area"),
        merged.raw_text("#notes-area")
    );
}
