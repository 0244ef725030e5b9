//! `--player-quota`, and the page that shows it.

use serde_json::json;

use super::{assert_totals_are_exact, exported, player_file, wanderer};
use crate::support::{Form, Page, Server, Visitor, playing, success};

fn used(player: &Visitor) -> i64 {
    player.open("/storage").attr("#usage", "data-bytes").parse().unwrap()
}

fn post_to(player: &Visitor, sheet: &Page, action: &str) -> Page {
    player.post(&Form::to(&format!("{}/{action}", sheet.path)))
}

/// A hero whose notes take 400,000 bytes.
fn large_hero(player: &Visitor) -> Page {
    player.enter(&player.new_hero("Ada"), "#notes-area", &"🎲".repeat(100_000))
}

#[test]
fn a_write_past_the_quota_names_it_and_the_trash_counts_until_it_is_emptied() {
    let server = Server::with_flags("--player-quota 1");
    let (player, other) = (server.visitor(), server.visitor());
    let sheet = large_hero(&player);
    assert_eq!(post_to(&player, &sheet, "duplicate").status, 303);
    let shelf = player.press(&player.open("/characters"), ".character-card:last-child .btn-delete");

    let refused = post_to(&player, &sheet, "duplicate");
    assert!(
        refused.status == 413 && refused.alert().contains("quota of 1 MiB"),
        "{}",
        refused.alert()
    );
    assert_eq!(player.heroes(), ["Ada"]);
    assert_eq!(shelf.attr("#storage-link", "href"), "/storage");
    assert_eq!(post_to(&other, &large_hero(&other), "duplicate").status, 303);

    let storage = player.open("/storage");
    assert_eq!(storage.attr("#delete-all-link", "href"), "/devices#delete-all");
    assert!(storage.text(".stored a").ends_with("KiB · just now"));
    assert!(storage.text("#usage").ends_with("KiB of 1 MiB used") && used(&player) > 800_000);
    assert!(storage.text("#empty-trash summary").starts_with("Recently deleted: one thing, 39"));
    assert!(!player.press(&storage, "#btn-empty-trash").has("#empty-trash"));
    assert!(used(&player) < 410_000 && !player.open("/characters").has("#trash"));
    assert_eq!(post_to(&player, &sheet, "duplicate").status, 303);
    assert_totals_are_exact(&server);
}

#[test]
fn a_player_over_the_quota_can_read_export_and_delete_and_loses_nothing() {
    let mut server = Server::with_flags("--player-quota 0");
    let player = server.visitor();
    let sheet = large_hero(&player);
    (0..2).for_each(|_| assert_eq!(post_to(&player, &sheet, "duplicate").status, 303));
    assert_eq!(player.open("/storage").text("#usage"), "1.2 MiB used");
    assert!(success(&mut server.command("players")).trim_end().ends_with("\t1.15"));
    let before = exported(&player);

    server.restart_with_flags("--player-quota 1");
    let refused = player.post(&player.open(&sheet.path).typed("#input-item", "Rope"));
    assert!(refused.status == 413 && refused.alert().contains("quota"));
    assert_eq!(refused.attr("#input-item", "value"), "Rope");
    assert_eq!(player.upload(r#"{"hpMax": 20}"#).status, 413);
    assert!(player.open("/storage").has("#over-quota"));
    assert_eq!(exported(&player), before);

    player.press(&player.open("/characters"), ".character-card:last-child .btn-delete");
    let storage = player.press(&player.open("/storage"), ".btn-purge");
    assert!(!storage.has("#over-quota"));
    assert_eq!(
        player.reload_and_enter(&sheet, "#input-item", "Rope").texts(".item-name"),
        ["Rope"]
    );
}

#[test]
fn a_file_past_the_quota_is_refused_and_stores_nothing() {
    let server = Server::with_flags("--player-quota 1");
    let refused =
        server.visitor().upload(player_file(&json!({"characters": [wanderer("Bo", 9000)]})));
    assert!(
        refused.status == 413 && refused.alert().contains("quota of 1 MiB"),
        "{}",
        refused.alert()
    );
    assert_eq!(server.count("players"), 0);
}

#[test]
fn a_page_that_is_behind_deletes_only_what_it_showed_and_what_is_still_spare() {
    let (_server, player, first) = playing();
    let second = player.new_hero("Bea");
    post_to(&player, &first, "delete");
    let stale = player.open("/storage");
    post_to(&player, &first, "restore");
    post_to(&player, &second, "delete");

    assert_eq!(player.post(&stale.form(".btn-purge")).status, 409);
    player.press(&stale, "#btn-empty-trash");
    assert_eq!(post_to(&player, &second, "restore").status, 303);
    assert_eq!(player.heroes().len(), 2);
}

#[test]
fn a_map_can_be_deleted_once_its_heroes_are_gone_for_good() {
    let (server, player, sheet) = playing();
    let map = player.map_of(&player.walk(&sheet, "1 2"));
    let delete = Form::to(&format!("/storage/{}/delete", map.id()));
    post_to(&player, &sheet, "delete");
    assert_eq!(player.post(&delete).status, 409);
    let storage = player.press(&player.open("/storage"), "#btn-empty-trash");
    assert!(storage.text(".stored").starts_with("The Harp of Four Seasons Map"));

    let stranger = server.visitor();
    stranger.new_hero("Bea");
    assert_eq!(stranger.post(&delete).status, 404);
    player.press(&storage, ".btn-purge");
    assert_eq!((player.get(&map.path).status, used(&player)), (404, 0));
}

#[test]
fn the_default_quota_stops_a_tap() {
    let (server, player, sheet) = playing();
    server.sql("UPDATE players SET bytes = 256 << 20");
    let refused = player.post(&sheet.form("#btn-hp-minus"));
    assert!(refused.status == 413 && refused.alert().contains("quota of 256 MiB"));
    assert_eq!(refused.attr("#alert a", "href"), "/storage");
}

#[test]
fn a_child_is_told_of_the_quota_but_not_sent_to_a_page_that_it_cannot_open() {
    let (server, parent, _sheet) = playing();
    let child = server.visitor();
    child.follow(&parent.new_link("#btn-link-child"));
    let learner = parent.new_learner("Cy");
    server.sql("UPDATE players SET bytes = 256 << 20");
    for (who, has_link) in [(&parent, true), (&child, false)] {
        let refused = who.post(&who.open(&learner.path).form("#btn-start-round"));
        assert!(refused.status == 413 && refused.alert().contains("quota"), "{}", refused.alert());
        assert_eq!(refused.has("#alert a[href='/storage']"), has_link);
    }
}
