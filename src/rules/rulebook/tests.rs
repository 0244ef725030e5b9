//! Tests of loading rulebooks, and of the messages for their mistakes.

use strum::IntoEnumIterator;

use super::*;
use crate::rules::decode;

const MINE: &str = r#"format = 1
title = "Mine"
[stats.life]
name = "Life"
role = "health"
max = "2d6"
[stats.might]
name = "Might"
start = 3
[stats.guard]
name = "Guard"
formula = "might + 1"
[items.pie]
name = "Pie"
[actions.eat]
name = "Eat"
when = "life < 9"
effects = [
  { take = "pie" },
  { stat = "life", add = 2 },
]
[choices.kin]
name = "Kin"
roll = "1d2"
options.elf = { name = "Elf", on = [1] }
options.orc = { name = "Orc", on = [2] }
[fight]
kind = "opposed"
dice = "2d6"
attack = "might"
damage = 2
"#;

fn mistake(text: &str) -> String {
    load(text).err().expect(text).to_string()
}

#[test]
fn each_mistake_has_its_line_and_a_hint() {
    assert!(load(MINE).is_ok());
    for (right, wrong, expected) in [
        ("format = 1", "format = 2", "line 1: this Harp reads files that begin with `format = 1`"),
        ("\"Mine\"", "\"Mine", "line 2: "),
        ("role =", "rol =", "line 5: unknown key `rol`; did you mean `role`?"),
        ("\"health\"", "\"helth\"", "line 5: unknown value `helth`; did you mean `health`?"),
        ("name = \"Might\"\n", "", "line 7: missing key `name`"),
        (
            "max = \"2d6\"",
            "max = \"2d0\"",
            "line 6: in `2d0`, at character 3: a die has 1 to 1000 sides",
        ),
        ("max = \"2d6\"", "max = \"1d6-1\"", "line 6: a maximum must be 1 or more"),
        ("start = 3", "start = 3.5", "line 9: a whole number, or a formula"),
        ("might + 1", "mihgt + 1", "line 12: unknown stat or name `mihgt`; did you mean `might`?"),
        ("might + 1", "might + 1d6", "line 12: no dice"),
        (
            "start = 3",
            "formula = \"guard\"",
            "line 9: these formulas make a cycle: might → guard → might",
        ),
        ("start = 3", "start = \"life\"", "line 9: a start can name only its own `max`"),
        ("max = \"2d6\"", "", "line 5: a health stat needs a `max` or a `start`"),
        ("items.pie", "items.life", "line 13: the id `life` is used twice"),
        ("items.pie", "items.d6", "line 13: `d6` means something in a formula"),
        ("items.pie", "items.\"Pie <b>\"", "line 13: the id `Pie <b>` must be"),
        ("life < 9", "lief < 9", "line 17: unknown stat or name `lief`"),
        ("take = \"pie\"", "take = \"cake\"", "line 19: unknown item `cake`; use one of `pie`"),
        ("stat = \"life\"", "stat = \"guard\"", "line 20: `guard` comes from a formula"),
        ("add = 2", "add = 2, set = 3", "line 18: an effect is `stat` with one of"),
        ("on = [2]", "on = [1]", "line 24: a roll of 1 must be in the `on` of exactly one option"),
        ("role = \"health\"", "", "line 27: a fight needs a stat with the health role"),
        ("damage = 2", "", "line 28: an opposed fight has `damage`"),
        ("dice = \"2d6\"", "dice = \"100d6\"", "line 29: `100d6` has more than 100 results"),
        ("attack = \"might\"", "attack = \"skill\"", "line 30: unknown stat `skill`"),
    ] {
        let found = mistake(&MINE.replacen(right, wrong, 1));
        assert!(found.starts_with(expected), "{found}");
    }
    assert!(mistake(&"#".repeat(256 * 1024 + 1)).contains("at most 256 KiB"));
}

#[test]
fn what_comes_along_with_pasted_text_is_named() {
    for (text, hint) in [
        (format!("```toml\n{MINE}```"), "backticks"),
        (MINE.replace("\"Mine\"", "“Mine”"), "straight quotes"),
        (MINE.replace("title = ", "title =\u{a0}"), "no-break space"),
    ] {
        assert!(mistake(&text).contains(hint), "{hint}");
    }
}

#[test]
fn a_variant_adds_changes_and_removes_in_a_few_lines() {
    let text = "format = 1\nextends = 'harp'\ntitle = 'Mine'\nchoices.talent = false\n\
                stats.dex.start = 9\nstats.dex.name = 'Grace'\nstats.fear.name = 'Fear'";
    let Loaded { book, resolved } = load(text).unwrap();
    assert!(!resolved.contains("extends"));
    for book in [book, load(&resolved).unwrap().book] {
        let ids: Vec<_> = book.stats.iter().map(Entry::id).collect();
        assert_eq!(
            (ids, book.choices.len()),
            (vec!["hp", "dex", "luck", "bolt", "damage", "fear"], 0)
        );
        let dex = book.stat("dex").unwrap();
        assert_eq!((dex.name.get("fr"), dex.start.as_ref().unwrap().lowest()), ("Grace", 9));
    }
    assert!(
        mistake(&text.replace("'harp'", "'hapr'"))
            .starts_with("line 2: unknown built-in book `hapr`; did you mean `harp`?")
    );
    assert!(
        mistake(&text.replace("choices.talent", "stats.luck"))
            .starts_with("line 2: unknown stat `luck`")
    );
    assert!(
        mistake(&text.replace("dex.start", "dex.strat")).starts_with("line 5: unknown key `strat`")
    );
}

#[test]
fn files_saved_on_windows_load() {
    let text = MINE.replace("Mine", "Épée d’or");
    let crlf = text.replace('\n', "\r\n");
    let wide = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{crlf}");
    let ansi = encoding_rs::WINDOWS_1252.encode(&crlf).0.into_owned();
    for bytes in [
        marked.clone().into_bytes(),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        wide(&crlf, u16::to_le_bytes),
        ansi,
    ] {
        assert_eq!(decode(&bytes), text);
    }
}

#[test]
fn the_manuals_examples_load() {
    let manual = include_str!("../../../docs/rulebooks.md");
    let examples: Vec<_> =
        manual.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 2);
    for example in examples {
        assert_eq!(load(example).err(), None);
    }
}

#[test]
fn every_icon_is_in_the_sprite_and_the_manual() {
    for icon in stat::Icon::iter() {
        assert!(
            include_str!("../../../static/icons.svg").contains(&format!("id=\"{icon}\"")),
            "{icon}"
        );
        assert!(include_str!("../../../docs/rulebooks.md").contains(&icon.to_string()), "{icon}");
    }
}

#[test]
fn every_built_in_text_is_in_english_and_french() {
    fn count_texts(value: &toml::Value) -> usize {
        match value {
            toml::Value::Table(text) if text.contains_key("en") || text.contains_key("fr") => {
                assert!(text.contains_key("en") && text.contains_key("fr"), "{text}");
                1
            }
            toml::Value::Table(table) => table.values().map(count_texts).sum(),
            _ => 0,
        }
    }
    assert_eq!(sources::ids().count(), 10);
    for id in sources::ids() {
        assert!(count_texts(&toml::from_str(Library::source(id).unwrap()).unwrap()) > 0);
    }
}

#[test]
fn the_results_table_matches_an_independent_transcription() {
    let oracle: serde_json::Value =
        serde_json::from_str(include_str!("../../../tests/data/lone_wolf_table.json")).unwrap();
    let book = built_in("lone-wolf");
    let loss = |cell: &serde_json::Value| cell.as_i64().map_or(LETHAL, |it| it.try_into().unwrap());
    for (roll, cells) in oracle["rows"].as_object().unwrap() {
        for (column, cell) in
            oracle["columns"].as_array().unwrap().iter().zip(cells.as_array().unwrap())
        {
            for ratio in
                [column["min"].as_i64().unwrap_or(-99), column["max"].as_i64().unwrap_or(99)]
            {
                let ours = book
                    .fight
                    .as_ref()
                    .unwrap()
                    .cell(ratio.try_into().unwrap(), roll.parse().unwrap());
                assert_eq!(ours, (loss(&cell[0]), loss(&cell[1])), "{roll} at {ratio}");
            }
        }
    }
}
