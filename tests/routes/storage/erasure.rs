//! Delete all my data leaves nothing to be read from the disk.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::support::{Form, Server, eventually, playing};

fn files_hold(server: &Server, word: &str) -> bool {
    let bytes =
        ["harp.db", "harp.db-wal"].map(|name| std::fs::read(server.file(name)).unwrap_or_default());
    String::from_utf8_lossy(&bytes.concat()).contains(word)
}

#[test]
fn no_text_is_left_in_the_file_or_its_wal_even_what_was_shortened_earlier() {
    let (server, other, others_sheet) = playing();
    let (player, mut rng) = (server.visitor(), StdRng::seed_from_u64(1));
    let sheet = player.new_hero("Xyzzy");
    // The two players' rows share pages, which split and merge as the rows grow and shrink.
    for round in 0..60 {
        for (who, sheet, word) in [(&player, &sheet, "Xyzzy "), (&other, &others_sheet, "Plugh ")] {
            let mut post = |action: &str, fields: &str, field: &str, most: usize| {
                let form = Form::to(&format!("{}/{action}", sheet.path)).fill(fields);
                assert_eq!(
                    who.post(&form.set(field, &word.repeat(rng.random_range(1..most)))).status,
                    303,
                    "{action}"
                );
            };
            post(
                "notes",
                &format!("revision={round}"),
                "notes",
                if round % 2 == 0 { 9000 } else { 300 },
            );
            post("actions", "do=add-item", "name", 9);
            post("section", &format!("section={}", round % 17 + 1), "note", 150);
            post("bookmarks", "", "name", 12);
        }
    }
    player.submit(&Form::to(&format!("{}/duplicate", sheet.path)));
    player.submit(&Form::to(&format!("{}/title", sheet.path)).set("title", "Xyzzy"));
    assert!(files_hold(&server, "Xyzzy"));

    player.submit(&Form::to("/devices/delete-all").set("confirm", "true"));
    assert!(!files_hold(&server, "Xyzzy") && !files_hold(&server, "xyzzy"));
    assert!(files_hold(&server, "Plugh") && other.heroes() == ["Ada"]);
}

#[test]
fn a_deletion_that_a_crash_cut_short_is_finished_at_the_next_start() {
    let mut server = Server::start();
    server.visitor().new_hero("Xyzzy");
    server.kill();
    server.sql("UPDATE players SET is_deleted = 1; DELETE FROM devices");
    server.restart();
    eventually(|| server.count("players") == 0 && !files_hold(&server, "Xyzzy"));
}

#[test]
fn an_upgrade_clears_the_text_that_an_older_harp_left_in_free_pages() {
    let mut server = Server::start();
    server.stop();
    let released = std::fs::read_dir("tests/data/released").unwrap().map(|it| it.unwrap().path());
    let released = released.filter(|it| it.extension().is_some_and(|it| it == "db")).min().unwrap();
    std::fs::copy(released, server.file("harp.db")).unwrap();
    server.sql(
        "CREATE TABLE old AS SELECT replace(hex(zeroblob(9000)), '00', 'Xyzzy'); DROP TABLE old",
    );
    assert!(files_hold(&server, "Xyzzy"));
    server.restart();
    assert!(!files_hold(&server, "Xyzzy"));
    super::assert_totals_are_exact(&server);
    assert!(server.sql("SELECT sum(bytes) FROM players") > 0);
}
