//! Data that a released Harp stored still opens, with nothing lost.
//! `tests/data/released/README.md` describes the files.

mod everything;

use std::fs;

use serde_json::Value;

use crate::support::{Page, Server, Visitor, harp, success};

const EXPORT: &str = include_str!("../../data/released/player-1.json");
/// Of the player in each database.
const COOKIE: &str = "harp_player=FixtureFixtureFixtureFixtureFixtureFixture0";

/// Asserts that each released key is there, with its value. A later format may add keys.
fn assert_holds(actual: &Value, released: &Value, path: &str) {
    match (actual, released) {
        (Value::Object(actual), Value::Object(released)) => {
            for (key, value) in released {
                assert!(actual.contains_key(key), "{path}.{key} is missing");
                assert_holds(&actual[key], value, &format!("{path}.{key}"));
            }
        }
        (Value::Array(actual), Value::Array(released)) => {
            assert_eq!(actual.len(), released.len(), "the length of {path}");
            for (index, (actual, released)) in actual.iter().zip(released).enumerate() {
                assert_holds(actual, released, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(actual, released, "at {path}"),
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// An export with its heroes known by name, since their order changes with each play.
fn with_heroes_by_name(export: &str) -> Value {
    let mut export = json(export);
    let heroes = export["characters"].as_array().unwrap().clone();
    let name = |hero: &Value| hero["character"]["name"].as_str().unwrap().to_owned();
    for map in export["maps"].as_array_mut().unwrap() {
        for attempt in map["attempts"].as_array_mut().unwrap() {
            if let Some(index) = attempt["character"].as_u64() {
                attempt["character"] = name(&heroes[usize::try_from(index).unwrap()]).into();
            }
        }
    }
    export["characters"] = heroes.into_iter().map(|hero| (name(&hero), hero)).collect();
    export
}

/// Asserts that a fresh export holds all that the released one does.
fn assert_exports(player: &Visitor, released: &str) {
    // An import gives the player's rulebook a new id.
    let rulebook = |file: &str| json(file)["rulebooks"][0]["id"].as_str().unwrap().to_owned();
    let fresh = player.open("/export").body;
    let fresh = fresh.replace(&rulebook(&fresh), &rulebook(released));
    assert_holds(&with_heroes_by_name(&fresh), &with_heroes_by_name(released), "export");
}

/// Opens the hero, encounter, learner or rulebook of this name from its list.
fn open_named(player: &Visitor, list: &str, name: &str) -> Page {
    let page = player.open(list);
    let links = page.all(".shelf-card h2 a");
    let link = links.iter().find(|link| link.text().collect::<String>() == name);
    player.open(link.unwrap_or_else(|| panic!("no {name} in {list}")).attr("href").unwrap())
}

/// Undoes every journal to its start, redoes it to its end, and returns to where it stood.
fn replay_journals(player: &Visitor, released: &str) {
    let released = json(released);
    for (list, state) in [("characters", "character"), ("encounters", "encounter")] {
        for document in released[list].as_array().unwrap() {
            let name = document[state]["name"].as_str().unwrap();
            let page = open_named(player, &format!("/{list}"), name);
            let [done, undone] =
                ["steps", "undone"].map(|key| document["journal"][key].as_array().unwrap().len());
            let press = |button: &str, times: usize| {
                let form = page.form(button).without("revision");
                for _ in 0..times {
                    let answer = player.post(&form);
                    assert_eq!(answer.status, 303, "{button} of {name}: {}", answer.alert());
                }
            };
            let is_disabled = |button: &str| {
                player.open(&page.path).has(&format!("{button}[aria-disabled=true]"))
            };

            press("#btn-undo", done);
            assert!(is_disabled("#btn-undo"), "{name} is not at the start");
            assert_eq!(is_disabled("#btn-redo"), done + undone == 0, "{name}");
            press("#btn-redo", done + undone);
            assert!(is_disabled("#btn-redo"), "{name} is not at the end");
            let journal = player.open(&format!("{}/journal", page.path));
            assert_eq!(journal.all(".journal .step").len(), done + undone, "{name}");
            press("#btn-undo", undone);
        }
    }
}

fn assert_whole(player: &Visitor, released: &str) {
    assert_exports(player, released);
    replay_journals(player, released);
    assert_exports(player, released);
    for learner in json(released)["learners"].as_array().unwrap() {
        assert!(open_named(player, "/arithmancy", learner["name"].as_str().unwrap()).has("#game"));
    }
}

/// A new server, and a player who has imported this file.
fn imported(export: &str) -> (Server, Visitor) {
    let server = Server::start();
    let player = server.visitor();
    let report = player.import(export).text("#import-report");
    assert!(report.ends_with("Nothing was left behind."), "{report}");
    (server, player)
}

#[test]
fn a_released_export_is_imported() {
    let (_server, player) = imported(EXPORT);
    assert_whole(&player, EXPORT);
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
        assert_whole(&player, EXPORT);
        assert!(player.open("/devices").has(".device"));

        let copies: Vec<_> =
            server.files("").into_iter().filter(|name| name.contains("before-upgrade")).collect();
        assert_eq!(copies.len(), usize::from(version < latest));
        for copy in copies {
            success(harp().args(["check", "--db"]).arg(server.file(&copy)));
            let applied = format!(
                "ATTACH '{}' AS copy; SELECT count(*) FROM copy._sqlx_migrations",
                server.file(&copy).display()
            );
            assert_eq!(usize::try_from(server.sql(&applied)), Ok(version));
        }
    }
}
