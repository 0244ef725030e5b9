//! A hero's notes, also from two tabs at once.

use crate::support::playing;

#[test]
fn notes_come_back_exactly_and_undo_leaves_them_alone() {
    let (_server, player, sheet) = playing();
    player.press(&sheet, "#btn-hp-minus");
    player.enter(&sheet, "#notes-area", "\r\n  two\r\n\r\nlines  \r\n");
    assert_eq!(
        player.reload_and_press(&sheet, "#btn-undo").raw_text("#notes-area"),
        "\n  two\n\nlines  \n"
    );
}

#[test]
fn one_tab_may_save_again_and_again_from_the_same_page() {
    let (_server, player, sheet) = playing();
    player.enter(&sheet, "#notes-area", "first thought");
    assert_eq!(player.enter(&sheet, "#notes-area", "better").raw_text("#notes-area"), "better");
}

#[test]
fn two_tabs_lose_neither_text() {
    let (_server, player, first_tab) = playing();
    let second_tab = player.open("/");
    player.enter(&first_tab, "#notes-area", "Key at 112");
    let page = player.enter(&second_tab, "#notes-area", "Avoid 87");
    assert_eq!(page.raw_text("#notes-area"), "Avoid 87\n\n— From another tab —\nKey at 112");
}

#[test]
fn the_longest_notes_fit_and_longer_ones_are_kept_in_the_field() {
    let (_server, player, sheet) = playing();
    let stale_tab = player.open("/");
    let longest = "🎻".repeat(100_000);
    assert_eq!(player.enter(&sheet, "#notes-area", &longest).raw_text("#notes-area"), longest);

    let refused = player.post(&stale_tab.typed("#notes-area", &"x".repeat(100_001)));
    assert!(refused.status == 422 && refused.alert().contains("100000"));
    assert_eq!(refused.raw_text("#notes-area").len(), 100_001);
    assert!(!refused.has("#notes-saved"));
    // The refused page is still behind, so its next save must not overwrite.
    assert!(player.enter(&refused, "#notes-area", "x").raw_text("#notes-area").ends_with(&longest));
}

#[test]
fn notes_for_a_hero_deleted_meanwhile_are_handed_back() {
    let (_server, player, sheet) = playing();
    player.press(&player.open("/characters"), ".btn-delete");
    let page = player.post(&sheet.typed("#notes-area", "Key at 112"));
    assert_eq!((page.status, &*page.raw_text("textarea")), (404, "Key at 112"));
}
