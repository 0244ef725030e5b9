//! Whatever Harp accepts, it can read back, export and import again.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{assert_totals_are_exact, exported, player_file, wanderer};
use crate::support::{Form, Server, Visitor, playing, success};

/// An export without the ids that an import gives its rulebooks.
fn without_rulebook_ids(file: &Value) -> String {
    let ids = file["rulebooks"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap());
    ids.fold(file.to_string(), |text, id| text.replace(id, "own"))
}

/// Checks that every page opens, and that a new player gets the same from the export.
fn assert_comes_back(server: &Server, player: &Visitor) {
    let links = |page: &str, link: &str| {
        player
            .open(page)
            .all(link)
            .iter()
            .map(|it| it.attr("href").unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    for path in [links("/characters", "h2 a, #maps a"), links("/encounters", "h2 a")].concat() {
        player.open(&path);
    }
    let (file, other) = (exported(player), server.visitor());
    assert_eq!(file["damaged"], Value::Null);
    let report = other.import(player.open("/export").body).text("#import-report");
    assert!(!report.contains("left out"), "{report}");
    assert_eq!(without_rulebook_ids(&exported(&other)), without_rulebook_ids(&file));
}

/// Texts at and around the limits, and with the characters that files and forms treat specially.
fn odd_text(rng: &mut StdRng) -> String {
    let piece = [
        "a",
        "🎲",
        "\"",
        "\\",
        "é\u{301}",
        " / ",
        "1",
        "\u{1}",
        "a\r\n",
        "\u{202e}",
        " ",
        "\u{feff}",
        "'",
        "\0",
    ];
    let count = *[0, 1, 1, 2, 12, 59, 60, 80, 200, 1000].choose(rng).unwrap();
    piece.choose(rng).unwrap().repeat(count) + ["", "x"].choose(rng).unwrap()
}

/// Posts one of the forms that store something, with odd values.
fn write_at_random(player: &Visitor, heroes: &[String], encounter: &str, rng: &mut StdRng) -> u16 {
    let (hero, text, number) = (
        heroes.choose(rng).unwrap(),
        odd_text(rng),
        *["1", "7", "-3", "999999"].choose(rng).unwrap(),
    );
    let own = |action: &str| format!("{hero}/{action}");
    let forms = [
        (own("actions"), "do=add-item", "name"),
        (own("actions"), "do=add-item&name=Rope", "note"),
        (own("actions"), "do=add-counter", "name"),
        (own("actions"), "do=turn", "section"),
        (own("actions"), &format!("do=turn&section={number}"), "unused"),
        (own("actions"), &format!("do=adjust&stat=hp&by={number}"), "unused"),
        (own("fight"), &format!("do=add&hp={number}&stat-dex=7"), "name"),
        (own("notes"), "", "notes"),
        (own("section"), "section=7", "note"),
        (own("section"), "section=1", "choices"),
        (own("bookmarks"), "", "name"),
        (own("bookmarks"), "restore=1", "unused"),
        (own("rename"), "", "name"),
        (own("title"), "", "title"),
        (own("move-on"), "", "title"),
        (own("actions"), "do=round&play=next", "unused"),
        (own("undo"), "", "unused"),
        (own("duplicate"), "", "unused"),
        (format!("{encounter}/actions"), &format!("do=add&hp={number}"), "name"),
        (format!("{encounter}/actions"), "do=add&name=Imp", "note"),
        (format!("{encounter}/actions"), "do=condition&combatant=1", "condition"),
        (format!("{encounter}/undo"), "", "unused"),
        ("/roster".into(), "hp=3", "name"),
        ("/roster".into(), "name=Imp", "traits"),
        ("/arithmancy".into(), "", "name"),
    ];
    let (url, fields, field) = &forms[rng.random_range(0..forms.len())];
    player.post(&Form::to(url).fill(fields).set(field, &text)).status
}

#[test]
fn whatever_forms_accept_comes_back() {
    let server = Server::start();
    for seed in 0..4 {
        let (player, mut rng) = (server.visitor(), StdRng::seed_from_u64(seed));
        let book = player.new_rulebook("format = 1\nextends = 'harp'\ntitle = 'Mine'");
        let (heroes, encounter) = (
            [player.new_hero("Ada").path, player.quick_hero(book.id()).path],
            player.new_encounter().path,
        );
        let statuses: Vec<_> =
            (0..150).map(|_| write_at_random(&player, &heroes, &encounter, &mut rng)).collect();
        assert!(statuses.iter().all(|it| [303, 404, 409, 422].contains(it)), "{statuses:?}");
        assert!(statuses.iter().filter(|it| **it == 303).count() > 60, "{statuses:?}");
        assert_comes_back(&server, &player);
    }
    assert_totals_are_exact(&server);
    success(&mut server.command("check"));
}

#[test]
fn an_imported_map_of_10_000_attempts_can_be_played_once_more() {
    let server = Server::start();
    let player = server.visitor();
    let attempts: Vec<_> = (1..=10_000).map(|number| json!({"number": number})).collect();
    player.import(player_file(&json!({"maps": [{"book": "harp", "attempts": attempts}]})));
    player.walk(&player.new_hero("Ada"), "1");
    assert_eq!(exported(&player)["maps"][0]["attempts"][10_000]["number"], 10_001);
    assert_comes_back(&server, &player);
}

#[test]
fn play_stops_at_the_number_of_attempts_that_an_import_takes() {
    let (server, player, sheet) = playing();
    server.sql("UPDATE attempts SET number = 999999");
    assert_eq!(player.post(&Form::to(&format!("{}/duplicate", sheet.path))).status, 422);
    server.sql(
        "UPDATE attempts SET number = 1;
         WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 50000)
         INSERT INTO attempts (title_id, number, reading) SELECT 1, i, 0 FROM n",
    );
    let refused = player.post(&Form::to(&format!("{}/duplicate", sheet.path)));
    assert!(refused.status == 422 && refused.alert().contains("attempts"), "{}", refused.alert());
}

#[test]
fn a_damaged_record_is_exported_apart_and_stops_neither_the_rest_nor_a_backup() {
    let server = Server::start();
    let player = server.visitor();
    player.import(player_file(&json!({"characters": [wanderer("Bo", 3), wanderer("Cy", 3)]})));
    let sheet = player.enter(&player.new_hero("Ada"), "#notes-area", "Avoid 87");
    server.sql(
        r#"UPDATE documents SET state = '{"name": "Ad' WHERE id = 3;
           UPDATE steps SET changes = 'oops' || CAST(x'ff' AS TEXT) WHERE document_id = 1 AND number = 2;
           INSERT INTO bookmarks (document_id, name, created_at, state) VALUES (2, '', 0, '[7]')"#,
    );
    let file = exported(&player);
    assert_eq!(file["characters"][0]["journal"]["steps"][1]["changes"], "oops\u{fffd}");
    let damaged = file["damaged"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["kind"], it["stored"], it["notes"]]));
    assert_eq!(
        damaged.collect::<Value>(),
        json!([["character", r#"{"name": "Ad"#, "Avoid 87"], ["bookmark", [7], ""]])
    );
    assert!(player.open(&format!("{}/export", sheet.path)).body.contains("Avoid 87"));

    let other = server.visitor();
    let report = other.import(file.to_string()).text("#import-report");
    assert!(report.contains("2 damaged records were left out"), "{report}");
    assert_eq!(other.heroes(), ["Cy", "Bo"]);

    let check = server.command("check").output().unwrap();
    let listed = String::from_utf8(check.stdout).unwrap();
    assert!(!check.status.success() && listed.matches("Damaged: ").count() == 3, "{listed}");
    assert!(
        listed.contains(&format!("character {}, of player 1", sheet.id()))
            && listed.contains("step 2 of")
    );
    success(&mut server.command("backup copy.db"));
    success(&mut server.command("players"));
}
