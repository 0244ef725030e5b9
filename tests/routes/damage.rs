//! One damaged record spoils only itself.

use crate::support::{Form, Page, Server, Visitor, playing};

/// SQL that damages the JSON in a column: it is cut short, not UTF-8, or of the wrong shape.
fn damages(column: &str) -> [String; 3] {
    [
        format!("substr({column}, 1, length({column}) - 2)"),
        format!("CAST(CAST(substr({column}, 1, length({column}) - 2) AS BLOB) || x'ff' AS TEXT)"),
        wrong_shape(column),
    ]
}

fn wrong_shape(column: &str) -> String {
    let fields = ["items", "tracker", "settings", "text", "traits", "notes", "stats", "follows"];
    let patch = fields.map(|field| format!(r#""{field}":7"#)).join(",");
    format!("json_patch({column}, '{{{patch}}}')")
}

fn damage_document(server: &Server, id: &str, damage: &str) {
    server.sql(&format!("UPDATE documents SET state = {damage} WHERE uuid = unhex('{id}', '-')"));
}

/// Checks all that a player can do about a damaged document, and leaves it in the trash.
fn see_and_delete(player: &Visitor, own_page: &str, list: &str, name: &str) {
    let id = own_page.rsplit('/').next().unwrap();
    let refused = player.get(own_page);
    assert_eq!((refused.status, refused.attr("#list-link", "href")), (422, list));
    assert!(refused.alert().contains("damaged"));

    let page = player.open(list);
    assert_eq!(page.texts(".damaged-card h2"), [name]);
    assert!(page.has(&format!("#download-{id}")));
    assert_eq!(
        player.with("Accept-Language", "fr").open(list).text(".damaged-card .eyebrow"),
        "Endommagé"
    );
    let page = player.press(&page, &format!("#delete-{id}"));
    assert!(!page.has(".damaged-card") && page.text("#trash .damaged").starts_with(name));
    let file = player.open(page.attr(&format!("#download-{id}"), "href"));
    assert!(file.header("content-disposition").starts_with("attachment"));
    assert!(file.body.contains(&format!(r#""name":"{name}""#)));
}

#[test]
fn each_list_shows_a_damaged_document_beside_the_others() {
    for damage in damages("state") {
        let (server, player, sound) = playing();
        let table = player.new_encounter();
        player.new_learner("Dee");
        player.new_rulebook("format = 1\ntitle = 'Sound'");
        player.walk(&sound, "1");
        let hero = player.walk(&player.new_hero("Bea"), "1 2");
        let map = player.map_of(&hero);
        let encounter = player.enter(&player.open("/encounters"), "#input-encounter", "Ford");
        let (learner, book) =
            (player.new_learner("Cy"), player.new_rulebook("format = 1\ntitle = 'Mine'"));
        for page in [&hero, &encounter, &learner, &book] {
            damage_document(&server, page.id(), &damage);
        }

        let shelf = player.open("/");
        assert_eq!(shelf.texts(".character-card h2"), ["Ada"]);
        assert_eq!(shelf.attr(".btn-download", "href"), format!("{}/export", hero.path));
        assert_eq!(player.open(&map.path).drawn("map-section"), ["1", "2"]);
        assert_eq!(player.open(&table.path).texts("#add-hero option"), ["Ada", "Bea (damaged)"]);
        assert_eq!(player.open("/arithmancy/progress").text(".damaged"), "Cy (damaged)");
        assert_eq!(player.htmx().post(&hero.form("#btn-hp-minus")).status, 422);
        for path in ["/books", "/characters/new", "/odds/fight"] {
            player.open(path);
        }
        let other = server.visitor();
        other.new_hero("Eve");
        let preview = player.open(&other.new_link("#btn-link-device")).text("#own-things");
        assert!(
            preview.contains("Mine (damaged), Cy (damaged), Ford (damaged), Bea (damaged), Ada,")
        );

        see_and_delete(&player, &hero.path, "/characters", "Bea");
        see_and_delete(&player, &encounter.path, "/encounters", "Ford");
        see_and_delete(&player, &learner.path, "/arithmancy", "Cy");
        see_and_delete(&player, &book.path, "/rulebooks", "Mine");
        assert_eq!(player.open("/").path, sound.path);
    }
}

#[test]
fn a_document_whose_name_is_lost_is_listed_too() {
    let (server, player, sheet) = playing();
    for text in ["''", "'{}'", "'[]'", "'null'"] {
        damage_document(&server, sheet.id(), text);
        assert_eq!(player.open("/").texts(".damaged-card h2"), ["Name unknown"]);
    }
}

#[test]
fn a_hero_whose_rulebook_is_missing_or_does_not_load_is_damaged() {
    for damage in ["DELETE FROM rulebook_copies", "UPDATE rulebook_copies SET text = '['"] {
        let (mut server, player, _sheet) = playing();
        let book = player.new_rulebook("format = 1\ntitle = 'Mine'");
        let start = player.open(&format!("/characters/new?book={}", book.id()));
        let hero = player.enter(&start, "#input-name", "Bea");
        server.sql(damage);
        server.restart();
        assert_eq!(player.open("/").texts(".character-card h2"), ["Ada"]);
        assert_eq!(player.post(&hero.typed("#input-section", "1")).status, 422);
        see_and_delete(&player, &hero.path, "/characters", "Bea");
    }
}

#[test]
fn a_damaged_creature_spoils_neither_the_roster_nor_the_party() {
    let (server, player, _sheet) = playing();
    let roster = player.submit(&Form::to("/roster").fill("name=Ann&side=party&hp=9"));
    let ann = player.open(roster.attr(".roster-entry a", "href"));
    player.submit(&Form::to("/roster").fill("name=Anna&side=party&hp=9"));
    damage_document(&server, ann.id(), &wrong_shape("state"));

    assert_eq!(player.open("/roster?q=ann").texts(".creature-name"), ["Anna"]);
    let table = player.press(&player.new_encounter(), "#btn-add-party");
    player.submit(&Form::to(&format!("{}/actions", table.path)).fill(WOUND));
    assert!(player.open("/roster").text(".roster-entry").contains("6/9"));
    player.open(&format!("{}/creatures?name=ann", table.path));
    see_and_delete(&player, &ann.path, "/roster", "Ann");

    // SQLite lets only a deleted creature be text that is not JSON.
    damage_document(&server, ann.id(), "'{'");
    assert_eq!(player.post(&player.open("/roster").form(".btn-undelete")).status, 422);
}

const WOUND: &str = "do=damage&combatant=1&amount=3";

fn damage_step(server: &Server, number: i64, damage: &str) {
    server.sql(&format!("UPDATE steps SET changes = {damage} WHERE number = {number}"));
}

fn assert_step_refused(player: &Visitor, page: &Page, button: &str) {
    let refused = player.post(&player.open(&page.path).form(button));
    assert_eq!(refused.status, 422);
    assert!(refused.alert().starts_with("A step of the journal is damaged"));
}

#[test]
fn play_goes_on_over_a_damaged_step_but_nothing_crosses_it() {
    for damage in damages("changes") {
        let (server, player, sheet) = playing();
        player.walk(&sheet, "1 2");
        damage_step(&server, 2, &damage);
        let page = player.open(&sheet.path);
        assert_eq!(page.texts(".step"), ["A damaged step", "Turned to 1"]);
        assert!(page.has("#journal-link"));
        assert!(player.open(&format!("{}/share", sheet.path)).body.contains("- A damaged step"));

        let tap = player.htmx().post(&sheet.form("#btn-hp-minus"));
        assert_eq!((tap.status, tap.text("#stat-hp-current").as_str()), (200, "19"));
        assert_step_refused(&player, &sheet, "#rewind-1");
        player.reload_and_press(&sheet, "#btn-undo");
        assert_step_refused(&player, &sheet, "#btn-undo");
        damage_step(&server, 3, &damage);
        assert_step_refused(&player, &sheet, "#btn-redo");
        assert_eq!(player.press(&sheet, "#btn-hp-minus5").text("#stat-hp-current"), "15");
    }
}

#[test]
fn a_damaged_step_is_deleted_with_those_before_it_and_no_other_is() {
    let (server, player, sheet) = playing();
    player.press(&sheet, "#btn-bolt-plus");
    server.sql(
        "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 1800)
         INSERT INTO steps (document_id, number, created_at, changes) SELECT document_id, i, created_at, changes FROM n, steps;
         UPDATE documents SET cursor = 1800",
    );
    damage_step(&server, 1798, "'['");
    let form = player.open(&format!("{}/journal", sheet.path)).form("#drop-steps-1798");
    player.submit(&form.clone().set("step", "1799"));
    assert_eq!(server.count("steps"), 1800);

    let keyed = player.with("Idempotency-Key", "once");
    for _ in 0..2 {
        assert_eq!(keyed.submit(&form).texts(".step-number"), ["1800", "1799"]);
    }
    assert_eq!(server.count("steps"), 2);
    assert_eq!(player.press(&sheet, "#btn-bolt-plus").text("#purse-amount"), "2");
}

#[test]
fn an_encounter_goes_on_over_a_damaged_step() {
    let (server, player, _sheet) = playing();
    let table = player.add_combatant(&player.new_encounter(), "name=Rat&hp=9");
    damage_step(&server, 1, "'{}'");
    assert_step_refused(&player, &table, "#btn-undo");
    assert!(player.add_combatant(&table, "name=Bat&hp=2").has(".damaged-step"));
    let journal = player.press(&player.open(&format!("{}/journal", table.path)), "#drop-steps-1");
    assert_eq!(journal.texts(".step-number"), ["2"]);
}

#[test]
fn a_damaged_bookmark_can_be_removed_and_the_others_restored() {
    for damage in damages("state") {
        let (server, player, sheet) = playing();
        player.press(&sheet, "#btn-add-bookmark");
        let before = player.press(&sheet, "#btn-add-bookmark");
        server.sql(&format!("UPDATE bookmarks SET state = {damage} WHERE id = 1"));
        let refused = player.post(&before.form("#restore-bookmark-1"));
        assert!(refused.status == 422 && refused.alert().starts_with("This bookmark is damaged"));

        let page = player.press(&sheet, "#btn-hp-minus");
        assert!(page.has("#bookmark-1 .damaged") && !page.has("#restore-bookmark-1"));
        let page = player.press(&page, "#restore-bookmark-2");
        assert_eq!(page.text("#stat-hp-current"), "20");
        assert_eq!(player.press(&page, "#remove-bookmark-1").all(".bookmark").len(), 1);
    }
}

#[test]
fn a_damaged_draft_is_rolled_again() {
    for damage in damages("state") {
        let server = Server::start();
        let player = server.visitor();
        player.press(&player.open("/"), "#btn-roll-stats");
        server.sql(&format!("UPDATE drafts SET state = {damage}"));
        assert!(!player.open("/").has(".stat-rolled"));
        assert_eq!(player.new_hero("Ada").text("#character-name"), "Ada");
    }
}

#[test]
fn damaged_notes_and_events_spoil_only_their_own_section_and_visit() {
    for (notes, events) in damages("state").into_iter().zip(damages("events")) {
        let (server, player, sheet) = playing();
        for section in ["1", "2"] {
            let page = player.walk(&sheet, section);
            player.enter(&page, "#section-note", &format!("Note {section}"));
            player.enter(&page, "#input-item", &format!("Rope {section}"));
        }
        server.sql(&format!(
            "UPDATE lore SET state = {notes} WHERE section = '2'; UPDATE visits SET events = {events} WHERE section = '2'"
        ));
        let listed = String::from_utf8(server.command("check").output().unwrap().stdout).unwrap();
        assert_eq!(listed.matches(" section 2 of map ").count(), 2, "{listed}");
        let page = player.enter(&sheet, "#input-item", "Lamp");
        assert!(page.has("#trail-damaged"));
        let map = player.map_of(&page);
        let listed = map.text("#map-list");
        assert!(map.has("#map-damaged") && listed.contains("Note 1") && listed.contains("Rope"));
        assert_eq!(player.enter(&page, "#section-note", "Anew").text(".section-note"), "Anew");
    }
}
