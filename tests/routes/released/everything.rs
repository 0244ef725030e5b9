//! The released player who has every kind of thing, opened as a database and as an export.

use std::fs;
use std::path::Path;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};

use super::{COOKIE, assert_holds, assert_whole, imported, json, open_named};
use crate::support::{Page, Server, Visitor};

const DATABASE: &str = "tests/data/released/everything-4.db";
const EXPORT: &str = include_str!("../../data/released/everything-1.json");
const PHONE_COOKIE: &str = "harp_player=ml315in4sIlBRXK5OCQaQ1NEFyBiBnf7Kr9Xi0Ikq0A";
const CHILD_COOKIE: &str = "harp_player=child-US4kJJAbzsPbIzTHJM8Ej3cwJYvZACqGqrWHkRDVrxF";
const RECOVERY_KEY: &str = "4WNK-9HHY-PSP2-F50H-ZEKR-NFNE";
const OPEN_LINK: &str = "/link/2RoKI6lJs0AYLUoOf3Kxj2BFAQaSJtGI";

/// Dates everything that expires at the present, so that the sweep spares it in any year.
const RENEW: &str = "UPDATE drafts SET played_at = unixepoch() * 1000000;
    UPDATE documents SET deleted_at = unixepoch() * 1000000 WHERE deleted_at IS NOT NULL;
    UPDATE request_keys SET created_at = unixepoch() * 1000000;
    UPDATE passes SET created_at = unixepoch() * 1000000 WHERE kind != 'key'";

/// A hero, a selector, and the texts of its matches on that hero's sheet.
const ON_SHEETS: &[(&str, &str, &[&str])] = &[
    ("Harper", "#stat-hp-current, #stat-hp-max", &["27", "36"]),
    ("Harper", "#stat-talent", &["Empathic"]),
    ("Harper", "#stat-_4-current", &["3"]),
    ("Harper", "#effects", &["Blessed: Dexterity +1"]),
    ("Harper", ".item-name", &["Lantern", "Épée", "Lullaby"]),
    ("Harper", "#notes-area", &["The door at 112 needs a key. Avoid 87."]),
    ("Harper", "#current-section", &["112"]),
    ("Harper", ".bookmark-name", &["Before the ambush"]),
    ("Harper", ".combatant[aria-current=true] .combatant-name", &["Bandit"]),
    ("Harper", ".blow.waiting", &["You attack: 8 against 7. a miss"]),
    ("First try", "#stat-stamina-current", &["0"]),
    ("Second try", "#attempt", &["Attempt 2"]),
    ("Second try", ".memory", &["You won here on attempt 2", "The way out"]),
    ("Second try", ".blow.waiting", &["Orc 1 will lose 2"]),
    ("Salt trader", ".blow.waiting", &["Ratio +1, roll 2. Raider loses 2, you lose 2"]),
    ("Wizard", ".blow.waiting", &["you will lose 2"]),
    ("Kai lord", "#ticked", &["1 box ticked"]),
    ("Kai lord", "#fight-notice", &["The rounds that the book allows are over."]),
    ("Wayfarer", "#last-fight", &["Last fight: Victory"]),
    ("Lodger", "#stat-fear-current", &["2"]),
    ("Apprentice", ".combatant-name", &["Apprentice", "Old Gark"]),
    ("Captive", "#stat-willpower", &["8"]),
    ("Samurai", "#stat-honour", &["4"]),
    ("Wanderer", ".dice-history-entry:first-child", &["1d20 9"]),
    ("Wren the Minstrel", ".dice-history-entry", &["2d6: 3 + 4 = 7", "1d6: 5"]),
];

/// Runs SQL on a database file, and returns the text that it selects.
fn sql(file: &Path, sql: &'static str) -> Vec<String> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let mut db = SqliteConnectOptions::new().filename(file).connect().await.unwrap();
        let texts = sqlx::query_scalar(sql).fetch_all(&mut db).await.unwrap();
        db.close().await.unwrap();
        texts
    })
}

/// A server on a copy of the released database, and its player's first device.
fn opened() -> (Server, Visitor) {
    let server = Server::start_with(|folder| {
        let copy = folder.path().join("harp.db");
        fs::copy(DATABASE, &copy).unwrap();
        sql(&copy, RENEW);
        Server::usual_command(folder)
    });
    let player = server.visitor().with("Cookie", COOKIE);
    (server, player)
}

fn sheet(player: &Visitor, name: &str) -> Page {
    open_named(player, "/characters", name)
}

fn find_everything(player: &Visitor) {
    for rows in ON_SHEETS.chunk_by(|a, b| a.0 == b.0) {
        let page = sheet(player, rows[0].0);
        for (name, selector, texts) in rows {
            assert_eq!(page.texts(selector), *texts, "{selector} of {name}");
        }
    }

    let maps = player.open("/characters").texts("#maps a");
    for title in ["Book One · Lone Wolf", "Book Two · Lone Wolf", "The Salt Road"] {
        assert!(maps.iter().any(|it| it == title), "no {title} in {maps:?}");
    }
    let map = |name| player.map_of(&sheet(player, name)).texts("#map-list li");
    assert!(
        map("Harper")[2].ends_with("87 (untried), 200 (untried), 112. The ferry costs 2 bolts")
    );
    assert_eq!(
        map("Second try")[2],
        "§ 278 You died here on attempt 1. Fight lost: Ogre (Skill 12, Stamina 10)."
    );

    let rulebook = open_named(player, "/rulebooks", "The Salt Road");
    assert!(rulebook.text("#rulebook-text").contains(r#"kind = "table""#));

    let encounter = open_named(player, "/encounters", "Ambush at the bridge");
    assert_eq!(encounter.texts(".combatant-name"), ["Knight", "Goblin 1", "Goblin 2", "Harper"]);
    assert_eq!(encounter.texts(".combatant-hp"), ["21", "7", "7", "36"]);

    for (name, phase, gold) in [
        ("Timed", "paused", "118"),
        ("Relaxed", "paused", "14"),
        ("Untimed", "asking", "3"),
        ("Finished", "summary", "30"),
    ] {
        let game = open_named(player, "/arithmancy", name);
        assert_eq!((game.attr("#game", "data-phase"), game.text("#gold").as_str()), (phase, gold));
    }
}

/// Spends one point of Luck on each, with real dice for whatever is rolled next.
fn answer_paused_rounds(player: &Visitor) {
    let answer = |name: &str, rolls: &str| {
        player.submit(&sheet(player, name).form("#offers [value='1']").set("rolls", rolls))
    };
    assert_eq!(answer("Harper", "8").texts(".combatant-hp"), ["27", "14", "9"]);
    assert_eq!(answer("Second try", "2 7 9").texts(".combatant-hp"), ["20", "0", "8"]);
    assert_eq!(answer("Salt trader", "").texts(".combatant-hp"), ["19", "5"]);
    let escaped = answer("Wizard", "2");
    assert_eq!(escaped.text("#stat-stamina-current"), "19");
    assert!(!escaped.has(".combatant"));
}

fn play_on(player: &Visitor) {
    answer_paused_rounds(player);

    let harper = player.press(&sheet(player, "Harper"), "#btn-hp-minus");
    assert_eq!(harper.text("#stat-hp-current"), "26");
    let harper = player.walk(&harper, "45");
    assert_eq!(harper.text("#ticked"), "2 boxes ticked");
    let harper = player.press(&harper, ".bookmark .btn-restore");
    assert_eq!(harper.texts(".combatant-hp"), ["27", "14", "20"]);
    assert!(harper.has("#offers"));
    let rewound = player.press(&sheet(player, "First try"), "#btn-rewind-death");
    assert_eq!(rewound.text("#stat-stamina-current"), "20");

    let encounter = open_named(player, "/encounters", "Ambush at the bridge");
    let encounter = player.press(&encounter, "#btn-next-turn");
    assert_eq!(encounter.text("[aria-current=true] .combatant-name"), "Goblin 2");

    // The first has been helped to its answer, and has a charm that doubles its gold.
    let resumed = player.press(&open_named(player, "/arithmancy", "Timed"), "#btn-resume");
    for (game, gold) in [(resumed, "120"), (open_named(player, "/arithmancy", "Untimed"), "5")] {
        let [a, b] =
            ["data-a", "data-b"].map(|it| game.attr("#question", it).parse::<u32>().unwrap());
        assert_eq!(player.enter(&game, "#answer", &(a * b).to_string()).text("#gold"), gold);
    }
}

#[test]
fn the_database_is_whole_and_plays_on() {
    let (_server, player) = opened();
    find_everything(&player);
    assert_whole(&player, EXPORT);
    play_on(&player);
}

/// An import writes each step anew, so this also pins how every type of change is written.
#[test]
fn the_export_is_whole_and_plays_on() {
    let (_server, player) = imported(EXPORT);
    find_everything(&player);
    assert_whole(&player, EXPORT);
    play_on(&player);
}

#[test]
fn drafts_are_written_back_as_they_were_and_become_heroes() {
    let (server, player) = opened();
    let drafts = || sql(&server.file("harp.db"), "SELECT state FROM drafts ORDER BY book");
    let released = drafts();
    let typed = player.open("/characters/new?book=fighting-fantasy&again=true");
    let typed = player.press(&typed, ".option.selected");
    let rolled = player.open("/characters/new?book=harp");
    assert_eq!(rolled.texts(".stat-rolled"), ["28", "7", "2"]);
    player.press(&rolled, "[data-talent=stealth]");
    let written = drafts();
    for (index, book) in ["fighting-fantasy", "harp"].iter().enumerate() {
        assert_holds(&json(&written[index]), &json(&released[index]), book);
    }

    let hero = player.press(&typed, "#btn-start-adventure");
    assert_eq!([hero.text("#stat-luck-current"), hero.text("#attempt")], ["11", "Attempt 3"]);
}

#[test]
fn the_deleted_hero_is_restored_and_a_repeated_tap_counts_once() {
    let (_server, player) = opened();
    player.press(&player.open("/characters"), "#trash .btn-undelete");
    assert_eq!(sheet(&player, "Discarded").text("#current-section"), "9");

    let retry = player.with("Idempotency-Key", "released-tap");
    let harper = retry.press(&sheet(&player, "Harper"), "#btn-bolt-plus");
    assert_eq!(harper.text("#purse-amount"), "15");
}

#[test]
fn each_device_the_key_and_the_link_lead_to_the_player() {
    let (server, player) = opened();
    let devices = player.open("/devices").texts(".device b");
    assert_eq!(devices, ["Firefox · Linux", "Chrome · Android", "Safari · iPad"]);

    let child = server.visitor().with("Cookie", CHILD_COOKIE);
    assert!(
        child.press(&open_named(&child, "/arithmancy", "Relaxed"), "#btn-resume").has("#snitch")
    );
    assert_eq!(child.post(&sheet(&player, "Harper").form("#btn-bolt-plus")).status, 403);

    let phone = server.visitor().with("Cookie", PHONE_COOKIE);
    let (recovered, linked) = (server.visitor(), server.visitor());
    recovered.enter(&recovered.open("/recover"), "#input-key", RECOVERY_KEY);
    linked.follow(OPEN_LINK);
    for device in [&phone, &recovered, &linked] {
        device.press(&sheet(device, "Harper"), "#btn-bolt-plus");
    }
    assert_eq!(sheet(&player, "Harper").text("#purse-amount"), "18");
}
