//! What was stored with a released Harp opens whole. Never change these files: add one for a new format.

use std::fs;

use serde_json::Value;

use crate::support::{Server, Visitor, success};

const EXPORT: &str = include_str!("../data/released/player-1.json");
/// Of the player in each database.
const COOKIE: &str = "harp_player=FixtureFixtureFixtureFixtureFixtureFixture0";

/// A later format may add keys.
fn holds(actual: &Value, released: &Value) -> bool {
    match (actual, released) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(key, it)| holds(&actual[key], it))
        }
        (Value::Array(all), Value::Array(those)) => {
            all.len() == those.len() && all.iter().zip(those).all(|(a, b)| holds(a, b))
        }
        _ => actual == released,
    }
}

fn assert_whole(player: &Visitor) {
    let (now, then): (String, Value) =
        (player.open("/export").body, serde_json::from_str(EXPORT).unwrap());
    let rulebook = |file: &Value| file["rulebooks"][0]["id"].as_str().unwrap().to_owned();
    let now = now.replace(&rulebook(&serde_json::from_str(&now).unwrap()), &rulebook(&then));
    assert!(holds(&serde_json::from_str(&now).unwrap(), &then), "{now}");

    for list in ["/characters", "/encounters", "/arithmancy"] {
        let page = player.open(list);
        assert!(page.has(".shelf-card h2 a"));
        for link in page.all(".shelf-card h2 a") {
            let mut page = player.open(link.attr("href").unwrap());
            while page.has("#btn-undo[aria-disabled=false]") {
                page = player.press(&page, "#btn-undo");
            }
        }
    }
}

#[test]
fn a_released_export_is_imported() {
    let server = Server::start();
    let player = server.visitor();
    assert!(player.import(EXPORT).text("#import-report").ends_with("Nothing was left behind."));
    assert_whole(&player);
}

#[test]
fn each_released_database_opens_and_is_copied_before_any_upgrade() {
    let latest = fs::read_dir("migrations").unwrap().count();
    for version in [3, 4] {
        let server = Server::start_with(|folder| {
            fs::copy(
                format!("tests/data/released/harp-{version}.db"),
                folder.path().join("harp.db"),
            )
            .unwrap();
            Server::usual_command(folder)
        });
        let player = server.visitor().with("Cookie", COOKIE);
        assert_whole(&player);
        assert!(player.open("/devices").has(".device"));

        let copies: Vec<_> =
            server.files("").into_iter().filter(|name| name.contains("before-upgrade")).collect();
        assert_eq!(copies.len(), usize::from(version < latest));
        for copy in copies {
            success(crate::support::harp().args(["check", "--db"]).arg(server.file(&copy)));
            let applied = format!(
                "ATTACH '{}' AS copy; SELECT count(*) FROM copy._sqlx_migrations",
                server.file(&copy).display()
            );
            assert_eq!(usize::try_from(server.sql(&applied)), Ok(version));
        }
    }
}
