//! The journal, undo and redo.

use crate::support::playing;

#[test]
fn each_step_is_told_in_the_readers_language() {
    let (_server, player, sheet) = playing();
    player.press(&sheet, "#btn-hp-minus5");
    player.enter(&sheet, "#edit-max-hp", "12");
    let page = player.enter(&sheet, "#input-item", "Rope");
    let page = player.press(&page, ".btn-remove-item");
    assert_eq!(
        page.texts(".journal .step"),
        [
            "Removed “Rope”",
            "Added “Rope”",
            "Maximum HP from 20 to 12, now at 12/12",
            "HP down 5, from 20 to 15"
        ]
    );
    let french = player.with("Accept-Language", "fr").open("/");
    assert_eq!(french.text(".journal .step"), "Retrait de « Rope »");
}

#[test]
fn undo_and_redo_say_what_they_will_do_and_what_they_did() {
    let (_server, player, sheet) = playing();
    assert_eq!(sheet.text("#btn-undo[aria-disabled=true]"), "Nothing to undo");
    let page = player.press(&sheet, "#btn-dex-plus");
    assert_eq!(page.text("#btn-undo"), "Undo: Dexterity up 1, from 7 to 8");
    let say = |button| player.htmx().post(&player.open(&sheet.path).form(button)).announcement();
    assert_eq!(say("#btn-undo"), "Undone: Dexterity up 1, from 7 to 8");
    assert_eq!(say("#btn-undo"), "Nothing to undo");
    assert_eq!(
        player.open("/").attr("#btn-redo", "aria-label"),
        "Redo: Dexterity up 1, from 7 to 8"
    );
    assert_eq!(say("#btn-redo"), "Redone: Dexterity up 1, from 7 to 8");
    assert_eq!(say("#btn-redo"), "Nothing to redo");
}

#[test]
fn a_new_step_drops_the_redo_but_an_idle_tap_does_not() {
    let (server, player, sheet) = playing();
    for button in ["dex-plus", "dex-plus", "dex-plus", "undo", "undo", "undo", "hp-plus", "redo"] {
        player.reload_and_press(&sheet, &format!("#btn-{button}"));
    }
    assert_eq!(player.press(&sheet, "#btn-luck-plus").text("#stat-dex"), "8");
    assert_eq!(player.reload_and_press(&sheet, "#btn-redo").text("#stat-dex"), "8");
    assert_eq!(server.count("steps"), 2);
}

#[test]
fn the_journal_is_paged_and_undo_reaches_its_start() {
    let (_server, player, sheet) = playing();
    for _ in 0..60 {
        player.post(&sheet.form("#btn-bolt-plus"));
    }
    let newest = player.open(player.open("/").attr("#journal-link", "href"));
    let oldest = player.open(newest.attr("[rel=next]", "href"));
    let expected: Vec<_> =
        (1..=60).rev().map(|n| format!("Bolts up 1, from {} to {n}", n - 1)).collect();
    assert_eq!(newest.texts(".step"), expected[..50]);
    assert_eq!(oldest.texts(".step"), expected[50..]);
    assert!(
        oldest.has(".journal-start")
            && !newest.has(".journal-start, [rel=prev]")
            && !oldest.has("[rel=next]")
    );
    let beyond = player.open(&format!("{}/journal?page=4294967295", sheet.path));
    assert!(beyond.has(".empty") && beyond.attr("[rel=prev]", "href").ends_with("page=1"));

    for _ in 0..60 {
        player.post(&sheet.form("#btn-undo").without("revision"));
    }
    assert_eq!(player.open("/").text("#sheet-main"), sheet.text("#sheet-main"));
}

#[test]
fn past_its_limit_the_journal_drops_the_oldest_step_and_play_goes_on() {
    let (server, player, sheet) = playing();
    player.press(&sheet, "#btn-bolt-plus");
    server.sql(
        "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
         INSERT INTO steps (document_id, number, created_at, changes) SELECT document_id, i, created_at, changes FROM n, steps;
         UPDATE documents SET cursor = 100000",
    );
    assert_eq!(player.press(&sheet, "#btn-bolt-plus").text("#purse-amount"), "2");
    assert_eq!((server.count("steps"), server.sql("SELECT min(number) FROM steps")), (100_000, 2));
    assert!(
        !player
            .open(&format!("{}/journal?page=2000", sheet.path))
            .has(".journal-start, [rel=next]")
    );
}

#[test]
fn a_tab_that_is_behind_gets_every_region_and_cannot_undo_blindly() {
    let (_server, player, sheet) = playing();
    let behind = player.htmx().with("Harp-Step", sheet.attr("#undo-bar", "data-step"));
    assert!(!behind.post(&sheet.form("#btn-hp-minus5")).has("#items"));
    assert_eq!(behind.post(&sheet.form("#btn-roll-1d6")).text("#stat-hp-current"), "15");
    let refused = behind.post(&sheet.form("#btn-undo"));
    assert_eq!((refused.status, refused.attr("#undo-bar", "data-step")), (409, "2"));
}

#[test]
fn many_undone_steps_go_a_few_at_a_time_and_are_never_redone() {
    let (server, player, sheet) = playing();
    player.press(&sheet, "#btn-bolt-plus");
    server.sql(
        "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 1051)
         INSERT INTO steps (document_id, number, created_at, changes) SELECT document_id, i, created_at, changes FROM n, steps",
    );
    for (hp, steps) in [("19", 552), ("18", 53), ("17", 4)] {
        let page = player.press(&sheet, "#btn-hp-minus");
        assert!(page.has("#btn-redo[aria-disabled=true]"));
        for button in ["#btn-undo", "#btn-redo", "#btn-redo"] {
            player.reload_and_press(&sheet, button);
        }
        let page = player.open(&sheet.path);
        assert_eq!([page.text("#stat-hp-current"), page.text("#purse-amount")], [hp, "1"]);
        assert_eq!(server.count("steps"), steps);
    }
}

#[test]
fn a_new_step_leaves_a_gap_even_if_only_one_large_undone_step_goes() {
    let (server, player, sheet) = playing();
    player.press(&sheet, "#btn-bolt-plus");
    server.sql(
        "INSERT INTO steps (document_id, number, created_at, changes)
         SELECT document_id, value, 0, changes || printf('%.*c', 2000000, ' ') FROM steps, json_each('[2, 3, 4]')",
    );
    assert!(player.press(&sheet, "#btn-hp-minus").has("#btn-redo[aria-disabled=true]"));
    assert_eq!(server.sql("SELECT sum(number) FROM steps"), 1 + 2 + 4);
}
