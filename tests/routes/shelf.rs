//! The list of a player's heroes.

use crate::support::{Page, Server, playing};

const DAY: i64 = 86_400_000_000;

fn names(shelf: &Page) -> Vec<String> {
    shelf.texts(".character-card h2")
}

#[test]
fn an_empty_shelf_says_what_to_do() {
    let server = Server::start();
    assert!(server.visitor().open("/characters").text(".empty").contains("New Character"));
}

#[test]
fn the_shelf_shows_hp_and_when_each_was_played_latest_first() {
    let (server, player, ada) = playing();
    player.new_hero("Bea");
    server.sql(&format!("UPDATE documents SET played_at = played_at - 3 * {DAY}"));
    player.press(&ada, "#btn-hp-minus5");
    let shelf = player.open("/characters");
    assert_eq!(names(&shelf), ["Ada", "Bea"]);
    assert_eq!(shelf.texts(".character-card b"), ["15/20", "20/20"]);
    assert_eq!(shelf.texts("time"), ["Last played just now", "Last played 3 days ago"]);
    assert_eq!(shelf.attr(".character-card a", "href"), ada.path);
    assert_eq!(player.open("/").path, ada.path);
}

#[test]
fn renaming_keeps_a_heros_place() {
    let (_server, player, _ada) = playing();
    player.new_hero("Bea");
    let (shelf, field) = (player.open("/characters"), ".character-card:nth-child(2) input");
    assert_eq!(shelf.attr(field, "value"), "Ada");
    let refused = player.post(&shelf.typed(field, &"x".repeat(81)));
    assert_eq!((refused.status, refused.attr(field, "value").len()), (422, 81));
    assert_eq!(names(&player.enter(&shelf, field, "Cy")), ["Bea", "Cy"]);
}

#[test]
fn a_copy_has_the_journal_and_notes_and_then_goes_its_own_way() {
    let (_server, player, sheet) = playing();
    player.press(&sheet, "#btn-hp-minus5");
    player.enter(&sheet, "#notes-area", "Avoid 87");
    let shelf = player.press(&player.open("/characters"), ".btn-duplicate");
    assert_eq!(names(&shelf), ["Ada", "Ada (copy)"]);
    let copy = player.open(shelf.attr(".character-card:nth-child(2) a", "href"));
    assert_eq!(copy.text("#notes-area"), "Avoid 87");
    player.press(&copy, "#btn-undo");
    assert_eq!(player.reload_and_press(&copy, "#btn-undo").text("#stat-hp-current"), "20");
    assert_eq!(player.open(&sheet.path).text("#stat-hp-current"), "15");
}

#[test]
fn the_longest_name_can_be_copied() {
    let (_server, player, sheet) = playing();
    player.enter(&sheet, "#edit-name", &"é".repeat(80));
    let shelf = player.press(&player.open("/characters"), ".btn-duplicate");
    assert_eq!(names(&shelf)[1], "é".repeat(73) + " (copy)");
}

#[test]
fn a_deleted_hero_can_be_restored_for_thirty_days() {
    let (mut server, player, sheet) = playing();
    player.press(&sheet, "#btn-hp-minus5");
    let delete = player.open("/characters").form(".btn-delete");
    let shelf = player.submit(&delete);
    assert_eq!((names(&shelf).len(), &*shelf.text("#trash .hint")), (0, "30 days left"));
    let gone = player.get(&sheet.path);
    assert!(gone.status == 404 && gone.alert().contains("You can restore it"));
    assert!(!server.visitor().get(&sheet.path).alert().contains("restore"));
    assert_eq!(player.open("/").path, "/characters/new");

    server.sql(&format!("UPDATE documents SET deleted_at = deleted_at - 29 * {DAY}"));
    server.restart();
    assert_eq!(player.open("/characters").text("#trash .hint"), "1 day left");
    let restore = shelf.form(".btn-undelete");
    assert_eq!(names(&player.submit(&restore)), ["Ada"]);
    assert_eq!(player.open("/").text("#stat-hp-current"), "15");

    player.submit(&delete);
    server.sql(&format!("UPDATE documents SET deleted_at = deleted_at - 30 * {DAY}"));
    assert!(!player.open("/characters").has("#trash"));
    assert_eq!(player.post(&restore).status, 404);
}

#[test]
fn old_trash_and_old_keys_are_swept_and_nothing_else() {
    let (mut server, player, sheet) = playing();
    player.with("Idempotency-Key", "old").press(&sheet, "#btn-hp-minus");
    player.new_hero("Bea");
    server.sql(&format!(
        "UPDATE request_keys SET created_at = created_at - 31 * {DAY};
         UPDATE documents SET played_at = 0, deleted_at = iif(id = 1, created_at - 31 * {DAY}, NULL)"
    ));
    server.restart();
    // A write queues behind the sweep that runs at the start.
    player.with("Idempotency-Key", "new").press(&player.open("/"), "#btn-hp-minus");
    assert_eq!(["documents", "steps", "request_keys"].map(|table| server.count(table)), [1, 1, 1]);
}

#[test]
fn a_full_shelf_takes_no_more_by_any_door() {
    let (server, player, _sheet) = playing();
    player.new_hero("Bea");
    let shelf = player.press(&player.open("/characters"), ".btn-delete");
    server.fill_shelf();
    let draft = player.press(&player.open("/characters/new"), "#btn-roll-stats");
    let start = player.press(&draft, ".talent-btn").form("#btn-start-adventure");
    for form in [shelf.form(".btn-duplicate"), shelf.form(".btn-undelete"), start] {
        let refused = player.post(&form);
        assert!(refused.status == 422 && refused.alert().contains("500"), "{form:?}");
    }
    assert_eq!(
        (server.count("documents WHERE deleted_at IS NULL"), server.count("drafts")),
        (500, 1)
    );
}

#[test]
fn the_menu_marks_the_present_page() {
    let (_server, player, sheet) = playing();
    assert!(!sheet.has("#menu [aria-current]"));
    for (path, marked) in [("/characters", "/characters"), ("/odds/fight", "/odds")] {
        assert_eq!(player.open(path).attr("#menu [aria-current=page]", "href"), marked);
    }
}
