//! One odd value is adjusted and listed, and never refuses a hero.

use std::sync::LazyLock;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{COMPAGNON, DAGDA, FF_COMPANION, ORIGINAL, TRACKER, adjusted, edited, hero, stats};
use crate::rules::rulebook::built_in;
use crate::rules::seeded;
use crate::transfer::foreign::builder::{HeroBuilder, NewItem};
use crate::transfer::tests::{context, export, import, pointers};
use crate::transfer::{ExportScope, Report};

#[test]
fn an_odd_number_is_listed_with_what_it_was_and_what_it_became() {
    for (key, value, expected, line) in [
        ("/hpCurrent", json!(40), "32/32 8 3 14", "HP: “40” became “32”."),
        ("/hpCurrent", json!(-4), "0/32 8 3 14", "HP: “-4” became “0”."),
        (
            "/hpMax",
            Value::Null,
            "19/19 8 3 14",
            "HP (maximum): the file gives none, so it is “19”.",
        ),
        ("/hpCurrent", Value::Null, "32/32 8 3 14", "HP: the file gives none, so it is “32/32”."),
        ("/luck", json!(2.5), "19/32 8 3 14", "luck: “2.5” became “3”."),
        ("/luck", json!("1,2"), "19/32 8 1 14", "luck: “1,2” became “1”."),
        ("/luck", json!([4]), "19/32 8 1 14", "luck: “[4]” could not be read"),
        (
            "/dexterity",
            Value::Null,
            "19/32 7 3 14",
            "Dexterity: the file gives none, so it is “7”.",
        ),
        (
            "/bolts",
            json!(1e30),
            "19/32 8 3 999999",
            "Bolts: “9223372036854775807” became “999999”.",
        ),
        ("/bolts", json!("many"), "19/32 8 3 0", "bolts: “many” could not be read"),
    ] {
        let (all, lines) = adjusted(&edited(ORIGINAL, &[(key, value)]));
        assert_eq!(stats(&all.heroes[0], "hp dex luck bolt"), expected);
        assert!(lines[0].starts_with(line), "{lines:?}");
        assert!(all.heroes[0].notes.contains(line));
    }
    assert_eq!(import(ORIGINAL).unwrap().1, Report::default());
}

#[test]
fn an_odd_value_in_a_slot_names_the_slot() {
    let slot = "/snapshot/saveSlots/0";
    let (luck, time) =
        (format!("{slot}/snapshot/party/character/luck"), format!("{slot}/createdAt"));
    let (all, lines) = adjusted(&edited(DAGDA, &[(&luck, json!(-1)), (&time, json!("Tuesday"))]));
    assert_eq!(
        lines,
        [
            "snapshot.saveSlots[0].createdAt: “Tuesday” became “today”.",
            "Dagda 2: Luck: “-1” became “0”."
        ]
    );
    let book = built_in("harp");
    assert_eq!(all.heroes[0].bookmarks[0].state.stat(book.stat("luck").unwrap()).value, 0);
}

#[test]
fn a_blank_quantity_is_listed() {
    let (_, lines) = adjusted(&edited(
        DAGDA,
        &[("/snapshot/party/character/inventory/items/0/quantity", Value::Null)],
    ));
    assert!(
        lines[0].contains("items[0].quantity: the file gives none, so it is “1”."),
        "{lines:?}"
    );
}

#[test]
fn a_long_name_is_cut_and_kept_whole() {
    let item =
        hero(&edited(ORIGINAL, &[("/items/0", json!("é".repeat(61)))])).state.items.remove(0);
    assert_eq!((item.name, item.note), ("é".repeat(59) + "…", "é".repeat(61)));
    assert!(
        hero(&edited(ORIGINAL, &[("/items/0", json!("é".repeat(300)))]))
            .notes
            .contains(&"é".repeat(300))
    );

    let named =
        |name: &str| hero(&edited(DAGDA, &[("/snapshot/party/character/name", json!(name))]));
    assert_eq!(named(&"a".repeat(81)).state.name, "a".repeat(79) + "…");
    assert!(named(&"a".repeat(81)).notes.contains(&format!("- Name: {}\n", "a".repeat(81))));
    assert_eq!(named(" ").state.name, "Wren the Minstrel");
    assert!(named("Bo\nPeep").notes.ends_with("Name: “Bo↵Peep” became “Bo Peep”."));
    assert_eq!(
        hero(r#"{"hpMax": 9, "items": ["Lute \ud83c"]}"#).state.items[0].name.get(..5),
        Some("Lute ")
    );
}

#[test]
fn what_is_past_a_limit_goes_into_the_notes_as_far_as_they_reach() {
    let rolls: Vec<_> = (1..=12).map(|it| format!("1d20: {it}")).collect();
    let full = hero(
        &json!({"hpMax": 9, "items": vec!["Rope"; 502], "diceHistory": rolls, "theme": "dark"})
            .to_string(),
    );
    assert_eq!((full.state.items.len(), full.state.old_rolls.len()), (500, 10));
    for line in
        ["Item 502, past the limit: Rope ×1", "Dice history: 1d20: 11 / 1d20: 12", "theme: dark"]
    {
        assert!(full.notes.contains(line), "{}", full.notes);
    }

    let (all, lines) = adjusted(&edited(ORIGINAL, &[("/notes", json!("é".repeat(100_001)))]));
    assert_eq!(lines, ["The notes had 100001 characters, and were cut to 100000."]);
    let notes = &all.heroes[0].notes;
    assert!(notes.chars().count() == 100_000 && notes.starts_with(&"é".repeat(99_900)));
    assert_eq!(
        hero(&edited(ORIGINAL, &[("/notes", json!("é".repeat(100_000)))])).notes,
        "é".repeat(100_000)
    );
}

#[test]
fn a_bonus_to_health_is_counted_once() {
    let context = context();
    let built = |enter: fn(&mut HeroBuilder)| {
        let mut hero = HeroBuilder::new(&context, "Tool", "lone-wolf").unwrap();
        enter(&mut hero);
        hero.item(NewItem { kind: Some("chainmail"), ..NewItem::default() });
        hero.item(NewItem { stowed: true, ..NewItem::named("helmet") });
        stats(&hero.finish(&mut Report::default()).unwrap().heroes[0], "endurance")
    };
    assert_eq!(built(|hero| hero.health_with_base_max(Some(27), Some(25))), "27/29");
    assert_eq!(built(|hero| hero.stat_with_max("endurance", Some(27), Some(29))), "27/29");
}

/// Each file, with the pointer of every value that is not the file's very frame.
static FILES: LazyLock<Vec<(&str, Vec<String>)>> = LazyLock::new(|| {
    let with_pointers = |file| {
        let mut all = pointers(&serde_json::from_str(file).unwrap(), "");
        all.retain(|it| !["", "/snapshot", "/snapshot/party", "/aventure"].contains(&it.as_str()));
        // Dagda's export of a later version is refused.
        all.retain(|it| file != DAGDA || it != "/version");
        (file, all)
    };
    [ORIGINAL, DAGDA, COMPAGNON, FF_COMPANION, TRACKER].map(with_pointers).into()
});

pub fn odd_value() -> impl Strategy<Value = Value> {
    let odd = json!([
        null, true, false, -1, 0, 2.5, 1e300, 1_000_000, i32::MIN, i64::MIN, i64::MAX, u64::MAX, "", " ", "\u{0}",
        "a\r\nb", "<b>", "9/0", "-9223372036854775808/9223372036854775807", "é".repeat(61), "🎻 ".repeat(1001),
        [], [[]], [null, 1, "a", {}], {}, {"name": []}
    ]);
    prop::sample::select(odd.as_array().unwrap().clone())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    /// What comes in is valid, since Harp's own strict format takes it back.
    #[test]
    fn no_odd_value_refuses_a_file(which in 0..5usize, place: prop::sample::Index, value in odd_value()) {
        let (file, pointers) = &FILES[which];
        let pointer = place.get::<String>(pointers);
        let read = import(edited(file, &[(pointer, value)]));
        prop_assert_eq!(read.as_ref().err(), None, "{}", pointer);
        let all = read.unwrap().0;
        prop_assert!(*file == TRACKER || all.heroes.len() == 1);
        let again = import(export(all, ExportScope::Everything));
        prop_assert_eq!(again.err(), None, "{}", pointer);
    }
}
