//! Harp says only what happened.

use crate::support::{Form, playing};

#[test]
fn a_mark_is_called_a_death_only_where_its_attempt_ended() {
    let (_server, player, first) = playing();
    let map = player.map_of(&player.walk(&first, "1 2"));
    let second = player.walk(&player.new_hero("Bea"), "1 3");
    let mark = |section: &str| {
        let form = Form::to(&format!("{}/section?hero={}", map.path, second.id()));
        player.submit(&form.set("section", section).set("mark", "death")).text(".memory-skull")
    };
    assert_eq!(
        ["2", "1", "3"].map(mark),
        ["Marked as a death", "Marked as a death", "You died here on attempt 2"]
    );
    assert_eq!(player.open(&first.path).text(".memory"), "Marked as a death");
    assert_eq!(player.open(&second.path).text(".memory"), "You died here on attempt 2");
}

#[test]
fn a_copy_of_a_dead_hero_adds_no_death_even_through_an_export() {
    let (server, player, sheet) = playing();
    player.enter(&player.walk(&sheet, "1"), "#edit-stat-hp", "0");
    player.press(&player.open("/characters"), ".btn-duplicate");
    let newcomer = server.visitor();
    newcomer.import(player.open("/export").body);
    for who in [player, newcomer] {
        let map = who.open(who.open("/characters").attr("#maps a", "href"));
        assert_eq!(map.text(".memory-skull"), "You died here on attempt 1");
    }
}

#[test]
fn an_abandoned_try_again_does_not_take_over_new_character() {
    let (_server, player, sheet) = playing();
    let dead = player.enter(&player.enter(&sheet, "#notes-area", "Of Ada"), "#edit-stat-hp", "0");
    let start =
        |page| player.press(&player.press(&page, "[data-talent=stealth]"), "#btn-start-adventure");

    player.press(&dead, "#btn-try-again");
    let new = player.open("/characters/new");
    assert!(!new.has("#trying-again"));
    assert_eq!(start(new).raw_text("#notes-area"), "");

    player.press(&dead, "#btn-try-again");
    assert_eq!(start(player.open("/")).raw_text("#notes-area"), "Of Ada");
}

#[test]
fn try_again_can_be_cancelled_by_its_own_player() {
    let (server, player, sheet) = playing();
    let again = player.press(&player.enter(&sheet, "#edit-stat-hp", "0"), "#btn-try-again");
    server.visitor().post(&again.form("#btn-cancel-again"));
    assert!(player.open("/").has("#trying-again"));
    assert_eq!(player.press(&again, "#btn-cancel-again").path, sheet.path);
    let new = player.open("/");
    assert!(!new.has("#trying-again") && new.texts(".stat-rolled") == again.texts(".stat-rolled"));
}

#[test]
fn a_choice_for_a_new_character_ends_an_abandoned_try_again() {
    let (_server, player, sheet) = playing();
    player.press(&player.enter(&sheet, "#edit-stat-hp", "0"), "#btn-try-again");
    player.press(&player.open("/characters/new"), "[data-talent=stealth]");
    assert!(!player.open("/").has("#trying-again"));
}
