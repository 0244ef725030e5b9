//! Imports, duplicates and merges are all or nothing, though they take many transactions.

use std::thread;

use reqwest::Method;
use serde_json::{Value, json};

use super::{assert_totals_are_exact, exported, player_file, wanderer};
use crate::support::{Form, Server, Visitor, eventually, playing};

/// A file whose map merges with that of [`explorer`], and whose last hero takes many slices.
fn large_file(turns: u64) -> String {
    let notes = json!({"notes": [{"attempt": 1, "text": "Theirs"}]});
    let attempt = json!({"number": 1, "visits": [{"id": 1, "section": "9"}]});
    player_file(&json!({
        "characters": [wanderer("Bo", 3), wanderer("Cy", turns)],
        "maps": [{"book": "harp", "attempts": [attempt], "sections": {"1": notes, "9": notes}}],
        "roster": [{"name": "Imp"}],
    }))
}

/// Gives a player a hero with a note on section 1, and returns their export.
fn explorer(player: &Visitor) -> Value {
    player.enter(&player.walk(&player.new_hero("Ada"), "1"), "#section-note", "Mine");
    exported(player)
}

/// Kills the server once `is_midway` gives a row, while `form` is still unanswered.
fn kill_during(server: &mut Server, player: &Visitor, form: &Form, is_midway: &str) {
    let request = player.request(Method::POST, &form.url).form(&form.fields);
    thread::scope(|scope| {
        let answer = scope.spawn(|| request.send().is_ok());
        let sql =
            format!("SELECT count(*) FROM players WHERE long_write IS NOT NULL AND ({is_midway})");
        eventually(|| server.sql(&sql) > 0);
        server.kill();
        assert!(!answer.join().unwrap(), "it ended before the kill");
    });
    server.restart();
}

#[test]
fn a_crash_in_an_import_or_a_duplicate_leaves_nothing_of_it() {
    let mut server = Server::start();
    let player = server.visitor();
    let (before, import) =
        (explorer(&player), Form::to("/import").set("text", &large_file(20_000)));
    kill_during(&mut server, &player, &import, "SELECT count(*) = 2 FROM lore");
    assert_eq!(exported(&player), before);
    assert_eq!(
        [server.count("documents"), server.count("visits"), server.count("undo_log")],
        [1, 1, 0]
    );

    let shelf = player.submit(&import);
    let before = exported(&player);
    let duplicate = shelf.form(".character-card:first-child .btn-duplicate");
    kill_during(&mut server, &player, &duplicate, "SELECT count(*) > 20100 FROM steps");
    assert_eq!(exported(&player), before);
    assert_totals_are_exact(&server);
}

#[test]
fn an_import_that_meets_the_quota_late_is_rolled_back_with_its_key() {
    let server = Server::with_flags("--player-quota 1");
    let player = server.visitor();
    // The steps fit, and the visits that are worked out from them last do not.
    let (before, keyed) = (explorer(&player), player.with("Idempotency-Key", "once"));
    assert_eq!(keyed.upload(large_file(3500)).status, 413);
    assert_eq!(exported(&player), before);
    assert_totals_are_exact(&server);
    keyed.import(large_file(10));
    assert_eq!(player.heroes().len(), 3);
}

#[test]
fn a_merge_past_the_quota_leaves_both_players_as_they_were() {
    let mut server = Server::with_flags("--player-quota 1");
    let (phone, laptop) = (server.visitor(), server.visitor());
    for player in [&phone, &laptop] {
        explorer(player);
        player.import(large_file(2000));
    }
    let (before, link) = ([&phone, &laptop].map(exported), phone.new_link("#btn-link-device"));
    assert_eq!(laptop.post(&laptop.open(&link).form("#btn-confirm-link")).status, 413);
    assert_eq!([&phone, &laptop].map(exported), before);
    assert_totals_are_exact(&server);

    server.restart();
    laptop.follow(&link);
    assert_eq!(phone.heroes().len(), 6);
    eventually(|| server.count("players") == 1);
    assert_totals_are_exact(&server);
}

#[test]
fn a_merge_keeps_a_map_that_has_only_notes() {
    let (server, phone, _sheet) = playing();
    let laptop = server.visitor();
    let sections = json!({"9": {"notes": [{"attempt": 1, "text": "Theirs"}]}});
    laptop.import(player_file(
        &json!({"maps": [{"book": "harp", "sections": sections}], "roster": [{"name": "Imp"}]}),
    ));
    laptop.follow(&phone.new_link("#btn-link-device"));
    assert_eq!(exported(&phone)["maps"][0]["sections"]["9"]["notes"][0]["text"], "Theirs");
}

#[test]
fn a_new_attempt_does_not_renumber_a_crowd_of_empty_ones() {
    let server = Server::start();
    let player = server.visitor();
    let file = |attempts: Vec<Value>| {
        player_file(&json!({"maps": [{"book": "harp", "attempts": attempts}]}))
    };
    player.import(file((1..=50).map(|number| json!({"number": number, "reading": 1})).collect()));
    player.import(file(vec![json!({"number": 1, "visits": [{"id": 1, "section": "9"}]})]));
    assert_eq!(server.sql("SELECT number FROM attempts ORDER BY id DESC"), 51);
}
