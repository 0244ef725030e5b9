//! Importing twice changes nothing twice.

use serde_json::Value;

use crate::support::{Form, Page, Visitor, playing};

const BOOK: &str = "format = 1\nextends = 'harp'\ntitle = 'Mine'";

fn export(player: &Visitor, sheet: &Page) -> String {
    player.open(&format!("{}/export", sheet.path)).body
}

/// The file as a released Harp wrote it, with no ids for its attempts.
fn without_ids(file: &str) -> String {
    let mut file: Value = serde_json::from_str(file).unwrap();
    for attempt in file["maps"][0]["attempts"].as_array_mut().unwrap() {
        attempt.as_object_mut().unwrap().remove("id").unwrap();
    }
    file.to_string()
}

#[test]
fn a_second_import_adds_only_what_differs() {
    let (server, player, sheet) = playing();
    player.enter(&player.walk(&sheet, "1 2"), "#section-note", "Toll");
    player.walk(&player.hero_of(player.new_rulebook(BOOK).id(), "stealth"), "7");
    player.hero_of("blank", "");
    player.new_encounter();
    player.new_learner("Mina");
    let (file, newcomer) = (player.open("/export").body, server.visitor());
    newcomer.import(&file);
    let once = newcomer.open("/export").body;
    assert!(newcomer.import(&file).text("#import-report").starts_with("You have all that"));
    assert_eq!(newcomer.open("/export").body, once);

    player.press(&sheet, "#btn-hp-minus");
    let report = newcomer.import(player.open("/export").body).text("#import-report");
    assert!(report.starts_with("Imported 1 character. 5 more were here already."), "{report}");

    let changed = newcomer.open(newcomer.open("/encounters").attr(".encounter-card a", "href"));
    newcomer.add_combatant(&changed, "name=Ogre");
    let report = newcomer.import(&file).text("#import-report");
    assert!(report.starts_with("Imported 1 encounter. 5 more were here already."), "{report}");
}

#[test]
fn an_attempt_played_further_between_two_exports_is_counted_once() {
    let (server, player, ada) = playing();
    let early = export(&player, &player.walk(&ada, "1 2"));
    let late = export(&player, &player.walk(&ada, "3"));
    let of_bea = export(&player, &player.walk(&player.new_hero("Bea"), "1 9"));
    for (files, summary) in [
        ([&early, &late], "3 sections visited · 1 attempt"),
        ([&late, &early], "3 sections visited · 1 attempt"),
        ([&early, &of_bea], "4 sections visited · 2 attempts"),
        ([&of_bea, &early], "4 sections visited · 2 attempts"),
    ] {
        for files in [files.map(String::clone), files.map(|file| without_ids(file))] {
            let newcomer = server.visitor();
            let [_, sheet] = files.map(|file| newcomer.import(file));
            assert_eq!(newcomer.map_of(&sheet).text("#map-summary"), summary);
        }
    }
}

#[test]
fn ids_tell_an_attempt_that_changed_course_from_another_that_began_alike() {
    let (server, player, ada) = playing();
    let early = export(&player, &player.walk(&ada, "1 2"));
    player.reload_and_press(&ada, "#btn-undo");
    let late = export(&player, &player.walk(&ada, "3"));
    let (friend, newcomer) = (server.visitor(), server.visitor());
    let alike = export(&friend, &friend.walk(&friend.new_hero("Bea"), "1 2"));
    assert_eq!(
        [early, late, alike].map(|file| newcomer.import(file).text("#attempt")),
        ["Attempt 1", "Attempt 1", "Attempt 2"]
    );
}

#[test]
fn a_rulebook_that_the_player_has_is_not_added_again_and_keeps_its_one_map() {
    let (server, player, _sheet) = playing();
    let book = player.new_rulebook(BOOK);
    let hero = player.walk(&player.hero_of(book.id(), "stealth"), "7");
    let early = player.open("/export").body;
    player.walk(&hero, "8");
    let (late, newcomer) = (player.open("/export").body, server.visitor());
    newcomer.import(early);
    for who in [&player, &newcomer] {
        assert_eq!(who.import(&late).texts("#maps a"), ["Mine"]);
        who.submit(
            &Form::to("/rulebooks/upload").set("text", &(BOOK.replace('\n', "\r\n") + "\r\n")),
        );
        assert_eq!(who.open("/rulebooks").texts(".shelf-card h2"), ["Mine"]);
    }
}

#[test]
fn undoing_a_restored_visit_takes_it_off_the_map_unless_it_was_there_before() {
    let (server, player, sheet) = playing();
    let marked = player.press(&player.walk(&sheet, "1 2"), "#btn-add-bookmark");
    let restored = player.press(&player.press(&marked, "#btn-undo"), ".btn-restore");
    let newcomer = server.visitor();
    let imported = newcomer.import(export(&player, &sheet));
    for (who, page) in [(&player, &restored), (&newcomer, &imported)] {
        assert_eq!(who.map_of(page).drawn("map-section"), ["1", "2"]);
        assert_eq!(who.map_of(&who.press(page, "#btn-undo")).drawn("map-section"), ["1"]);
    }

    // A visit from before the journal's first step stays too.
    let marked = player.press(&player.walk(&sheet, "5"), "#btn-add-bookmark");
    player.walk(&marked, "6 7");
    for forgotten in [0, 3] {
        server.sql(&format!("DELETE FROM steps WHERE document_id = 1 AND number <= {forgotten}"));
        let undone = player.press(&player.reload_and_press(&sheet, ".btn-restore"), "#btn-undo");
        assert_eq!(player.map_of(&undone).drawn("map-section"), ["1", "5", "6", "7"]);
    }
}

#[test]
fn without_ids_two_heroes_who_began_alike_are_two_attempts() {
    let (server, player, ada) = playing();
    let (friend, newcomer) = (server.visitor(), server.visitor());
    let files = [
        export(&player, &player.walk(&ada, "1 20")),
        export(&friend, &friend.walk(&friend.new_hero("Ada"), "1 20 77")),
    ];
    assert_eq!(
        files.map(|file| newcomer.import(without_ids(&file)).text("#attempt")),
        ["Attempt 1", "Attempt 2"]
    );
}

#[test]
fn the_same_file_does_not_bring_back_a_section_note_that_was_corrected() {
    let (server, player, sheet) = playing();
    let file = export(&player, &player.enter(&player.walk(&sheet, "1"), "#section-note", "Wrong"));
    let newcomer = server.visitor();
    newcomer
        .press(&newcomer.enter(&newcomer.import(&file), "#section-note", "Right"), "#btn-hp-minus");
    assert_eq!(newcomer.import(&file).texts("#stat-hp-current, .section-note"), ["20", "Right"]);
}
