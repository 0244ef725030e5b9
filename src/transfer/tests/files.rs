//! Tests with files that are sound, hand-edited and damaged.

use std::sync::LazyLock;

use jiff::Timestamp;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{context, import, pointers, records_in};
use crate::rules::journal::Journaled;
use crate::rules::player_data::{Entry, Record, Sink};
use crate::rules::validate::Validate;
use crate::rules::{Game, any_form, seeded};
use crate::transfer::{
    Expected, ExportScope, Exporter, Flaw, ORIGINAL_KEY, Omission, Rejection, Report,
};

const ORIGINAL: &str = include_str!("../../../tests/data/original-sheet.json");
const DAGDA: &str = include_str!("../../../tests/data/dagda.json");

fn records(bytes: impl AsRef<[u8]>) -> Result<(Vec<Record>, Report), Rejection> {
    records_in(bytes.as_ref(), &context())
}

/// The export of one hero.
fn file_of(records: impl IntoIterator<Item = Record>) -> Value {
    let mut exporter = Exporter::new(Vec::new(), ExportScope::Character);
    records.into_iter().for_each(|record| exporter.push(record).unwrap());
    serde_json::from_slice(&exporter.finish().unwrap()).unwrap()
}

/// The file that a hero would be exported as, after being imported from this.
fn reexported(bytes: impl AsRef<[u8]>) -> Value {
    file_of(records(bytes).unwrap().0)
}

fn rejection(bytes: impl AsRef<[u8]>) -> Rejection {
    import(bytes).err().unwrap()
}

/// The file of a hero who has played these forms, and undone the last few. `rewind` goes back to the start.
fn exported(mut game: Game, forms: &[impl AsRef<str>], undone: usize) -> Value {
    let (start, mut steps) = (game.hero.clone(), Vec::new());
    for form in forms.iter().map(AsRef::as_ref) {
        if form == "rewind" {
            steps.push(game.hero.restore(&start, None));
            game.hero.apply_step(steps.last().unwrap());
        } else {
            steps.extend(game.play(form));
        }
    }
    steps.retain(|step| !step.is_empty());
    let undone = undone.min(steps.len());
    steps.iter().rev().take(undone).for_each(|step| game.hero.revert_step(step));
    let done = steps.len() - undone;
    let steps = steps.iter().enumerate().map(|(place, step)| {
        let changes = serde_json::to_string(step).unwrap();
        let entry = Entry { at: Timestamp::UNIX_EPOCH, changes, heading: None };
        Record::Step { entry, is_undone: place >= done }
    });
    let hero = Record::Hero { state: game.hero.into(), notes: String::new(), rulebook: None };
    file_of([hero, Record::Journal { forgotten: 0 }].into_iter().chain(steps))
}

fn sample() -> Value {
    let forms = "turn&section=1 adjust&stat=hp&by=-5 add-item&name=12 roll&dice=2d6 fight:add&name=Rat&hp=9&stat-dex=7 round&play=next turn&section=2 add-counter&name=Days tick&section=2&by=1";
    exported(Game::new(), &forms.split(' ').collect::<Vec<_>>(), 1)
}

fn with_numbers_as_strings(value: &Value) -> Value {
    match value {
        Value::Number(number) => number.to_string().into(),
        Value::Array(values) => values.iter().map(with_numbers_as_strings).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(key, it)| (key.clone(), with_numbers_as_strings(it))).collect()
        }
        other => other.clone(),
    }
}

#[test]
fn each_format_reads_the_same_however_it_was_saved() {
    for text in [ORIGINAL.to_owned(), DAGDA.to_owned(), format!("{:#}", sample())] {
        let utf16 = |bytes: fn(u16) -> [u8; 2], mark: &str| {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect()
        };
        for saved in [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
            utf16(u16::to_le_bytes, ""),
            format!("```json\n{text}\n```").into_bytes(),
            with_numbers_as_strings(&serde_json::from_str(&text).unwrap()).to_string().into_bytes(),
        ] {
            assert_eq!(
                reexported(&saved),
                reexported(&text),
                "{}",
                String::from_utf8_lossy(&saved)
            );
        }
    }
}

#[test]
fn accents_survive_windows_1252_and_a_bad_byte_in_utf8() {
    let file = |name: &[u8], notes: &[u8]| {
        let start = br#"{"format": "harp-character", "character": {"book": "harp", "name": ""#;
        reexported([start, name, br#""}, "notes": ""#, notes, br#""}"#].concat())
    };
    let legacy = file(b"H\xE9lo\xEFse", b"L\x92\x9Cil");
    assert_eq!([&legacy["character"]["name"], &legacy["notes"]], ["Héloïse", "L’œil"]);
    let damaged = file("Héloïse".as_bytes(), b"Avoid \xFF87");
    assert_eq!([&damaged["character"]["name"], &damaged["notes"]], ["Héloïse", "Avoid \u{fffd}87"]);
}

#[test]
fn the_original_sheets_value_is_found_in_any_wrapping() {
    let text = ORIGINAL.trim().replace("Lantern", "Ann's lamp");
    for wrapped in [
        json!(text).to_string(),
        json!({ ORIGINAL_KEY: text, "other": 1 }).to_string(),
        format!(r#"{{"{ORIGINAL_KEY}": {text}}}"#),
        json!(json!({ ORIGINAL_KEY: text }).to_string()).to_string(),
        format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'")),
    ] {
        assert_eq!(reexported(&wrapped), reexported(&text), "{wrapped}");
    }
}

#[test]
fn missing_fields_take_their_defaults() {
    let own = json!({"format": "harp-character", "character": {"book": "harp", "name": " Bo ", "items": [{"id": 4, "name": "Rope"}], "stats": {"hp": {"value": 20, "max": 20}}}});
    let dagda = json!({"snapshot": {"party": {"character": {"hpMax": 20, "inventory": {"weapons": [{"name": "Rope"}]}}}}});
    for file in [
        own,
        dagda,
        json!({"hpMax": 20, "talent": null, "luck": "", "notes": null, "items": ["Rope"]}),
    ] {
        let hero = reexported(file.to_string())["character"].take();
        let read = [
            &hero["stats"]["hp"]["value"],
            &hero["stats"]["dex"]["value"],
            &hero["items"][0]["quantity"],
        ];
        assert_eq!(read, [20, 7, 1], "{file}");
        assert_eq!(hero["last_id"], hero["items"][0]["id"]);
    }
}

#[test]
fn a_file_that_cannot_be_read_names_the_cause() {
    for text in [ORIGINAL.trim(), DAGDA.trim(), &sample().to_string()] {
        for length in (1..text.len()).step_by(37) {
            assert_eq!(rejection(&text.as_bytes()[..length]), Rejection::CutOff, "{length}");
        }
    }
    for foreign in [
        "name,hp",
        "[1]",
        "7",
        "{}",
        r#""hello""#,
        r#"{"format": "other"}"#,
        r#"{"format": 1}"#,
        r#"{"snapshot": {}}"#,
        "\u{89}PNG",
    ] {
        assert_eq!(rejection(foreign), Rejection::Foreign, "{foreign}");
    }
    assert_eq!(rejection(" \n"), Rejection::Empty);
    assert_eq!(rejection("{\n\"hpMax\": 20,,}"), Rejection::NotJson { line: 2, column: 13 });
    assert_eq!(
        rejection(r#"{"format": "harp-player", "version": "2", "characters": 7}"#),
        Rejection::Newer("Harp", 2)
    );
    assert_eq!(rejection(DAGDA.replacen("1,", "3,", 1)), Rejection::Newer("Dagda Companion", 3));
}

#[test]
fn a_value_of_the_wrong_type_is_named_with_its_path() {
    let expected = Flaw::Expected;
    for (pointer, value, path, flaw) in [
        (
            "/character/stats/hp/value",
            json!("a string, expected a map"),
            "character.stats.hp.value",
            expected(Expected::WholeNumber),
        ),
        (
            "/character/stats/hp/value",
            json!(1.5),
            "character.stats.hp.value",
            expected(Expected::WholeNumber),
        ),
        (
            "/character/stats/hp",
            json!({}),
            "character.stats.hp",
            Flaw::MissingField("value".into()),
        ),
        ("/character/stats", json!(true), "character.stats", expected(Expected::Object)),
        ("/character/name", json!([]), "character.name", expected(Expected::Text)),
        ("/character/items", json!(3), "character.items", expected(Expected::List)),
        (
            "/character/place/visit/section",
            json!("?"),
            "character.place.visit.section",
            expected(Expected::Section),
        ),
        (
            "/character/rolls/0/throw/dice",
            json!("2d"),
            "character.rolls[0].throw.dice",
            expected(Expected::Dice),
        ),
        (
            "/character/last_fight",
            json!("draw"),
            "character.last_fight",
            Flaw::Unknown("draw".into()),
        ),
        ("/journal/steps/0/at", json!("noon"), "journal.steps[0].at", expected(Expected::Date)),
        (
            "/maps",
            json!([{"book": "harp", "untitled": 2}]),
            "maps[0].untitled",
            expected(Expected::Boolean),
        ),
        (
            "/maps",
            json!([{"book": "harp", "title": "a".repeat(81)}]),
            "maps[0].title",
            expected(Expected::Title),
        ),
        (
            "/maps",
            json!([{"book": "harp", "attempts": [{"id": "x"}]}]),
            "maps[0].attempts[0].id",
            expected(Expected::Id),
        ),
        ("/character/name", json!("a".repeat(5 << 20)), "character", Flaw::TooLarge(4)),
    ] {
        let mut file = sample();
        *file.pointer_mut(pointer).unwrap() = value;
        assert_eq!(rejection(file.to_string()), Rejection::Malformed { path: path.into(), flaw });
    }
}

#[test]
fn what_could_not_be_typed_cannot_be_in_harps_own_file() {
    let long = |length| json!("é".repeat(length));
    for (file, pointer, value, path) in [
        (&sample(), "/character/name", json!(" "), "character.name"),
        (&sample(), "/character/book", json!("tolkien"), "character.book"),
        (&sample(), "/character/stats/hp/value", json!(21), "character.stats.hp.value"),
        (&sample(), "/character/choices/talent/0", json!("flying"), "character.choices"),
        (&sample(), "/character/items/0/name", long(61), "character.items[0].name"),
        (&sample(), "/character/rolls/0/throw/total", json!(13), "character.rolls[0].throw"),
        (
            &sample(),
            "/character/fight/combatants/0/max_hp",
            json!(0),
            "character.fight.combatants[0].max_hp",
        ),
        (&sample(), "/notes", long(100_001), "notes"),
    ] {
        let mut file = file.clone();
        *file.pointer_mut(pointer).unwrap() = value;
        let Rejection::Invalid(error) = rejection(file.to_string()) else { panic!("{pointer}") };
        assert_eq!(error.path, path);
    }
}

#[test]
fn only_the_steps_that_lead_to_the_present_are_kept() {
    // The second step is the one that lost 5 HP.
    for (pointer, value) in
        [("after/value", json!(14)), ("before/value", json!(9999)), ("type", json!("exploded"))]
    {
        let mut file = sample();
        *file.pointer_mut(&format!("/journal/steps/1/changes/0/{pointer}")).unwrap() = value;
        let (all, Report { omissions, .. }) = records(file.to_string()).unwrap();
        let undone = all.iter().filter_map(|record| match record {
            Record::Step { is_undone, .. } => Some(u8::from(*is_undone)),
            _ => None,
        });
        assert_eq!(undone.collect::<Vec<_>>(), [0, 0, 0, 0, 0, 0, 1], "{pointer}");
        assert!(matches!(all[1], Record::Journal { forgotten: 2 }), "{pointer}");
        assert_eq!(omissions.0[&Omission::Steps], 2, "{pointer}");
    }
}

#[test]
fn a_step_cannot_carry_what_could_not_be_typed() {
    let mut file = exported(Game::new(), &["turn&section=1", "rewind"], 0);
    file["journal"]["steps"][1]["changes"][0]["bookmark"] = json!("a".repeat(81));
    assert_eq!(import(file.to_string()).unwrap().1.omissions.0[&Omission::Steps], 2);
}

#[test]
fn each_of_dagdas_talents_is_one_of_the_books() {
    let talents = [
        "INSTINCT",
        "HERBOLOGY",
        "DISCRETION",
        "PERSUASION",
        "OBSERVATION",
        "SLEIGHT_OF_HAND",
        "EMPATHY_PRACTICE",
    ];
    let picked = talents.map(|it| {
        reexported(DAGDA.replace("SLEIGHT_OF_HAND", it))["character"]["choices"]["talent"][0].take()
    });
    assert_eq!(
        picked,
        [
            "instinct",
            "herbology",
            "stealth",
            "persuasion",
            "observation",
            "nimble-fingers",
            "empathic"
        ]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn any_hero_comes_back_whole(
        forms in prop::collection::vec(prop_oneof![12 => any_form(), 1 => Just("rewind".to_owned())], 0..80),
        undone in 0..4usize,
    ) {
        let file = exported(Game::new(), &forms, undone);
        prop_assert_eq!(import(file.to_string()).unwrap().1, Report::default());
        prop_assert_eq!(reexported(file.to_string()), file);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, ..seeded() })]

    /// Whatever is let in can be undone to its start and played on, with overflow checks on.
    #[test]
    fn no_damaged_file_panics(which in 0..5usize, place: prop::sample::Index, junk in 0..12usize) {
        static FILES: LazyLock<Vec<(Value, Vec<String>)>> = LazyLock::new(|| {
            let files = [sample(), serde_json::from_str(DAGDA).unwrap(), serde_json::from_str(ORIGINAL).unwrap()];
            files.into_iter().map(|file| (file.clone(), pointers(&file, ""))).collect()
        });
        let (file, pointers) = &FILES[which.saturating_sub(2)];
        let junks = json!([null, true, -1, 0, i32::MAX, i32::MIN, i64::MAX, u64::MAX, "", "\u{0}", [], {}]);
        let mut file = file.clone();
        *file.pointer_mut(place.get::<String>(pointers)).unwrap() = junks[junk].clone();

        let mut steps = Vec::new();
        for record in records(file.to_string()).unwrap_or_default().0.into_iter().rev() {
            let mut hero = match record {
                Record::Step { entry, is_undone: false } => {
                    steps.push(entry.changes);
                    continue;
                }
                Record::Hero { state, .. } => *state,
                _ => continue,
            };
            let mut game = Game::new();
            game.hero = hero.clone();
            for form in ["round&play=next", "round&play=to-the-end", "adjust&stat=hp&by=9", "nudge&roll=3&by=1", "turn&section=9"] {
                // A damaged hero may well have no fight or roll to play, but must stay valid.
                let played = game.play(form);
                prop_assert_eq!(game.hero.check(&game.book), Ok(()), "{} gave {:?}", form, played);
            }
            for step in steps.drain(..) {
                hero.revert_step(&serde_json::from_str::<Vec<_>>(&step).unwrap());
                prop_assert_eq!(hero.check(&game.book), Ok(()));
            }
        }
    }

    /// The reader splits a file itself, so it must agree with serde on which are JSON, and on what they hold.
    #[test]
    fn a_file_with_a_changed_byte_reads_as_serde_would_have_it(place: prop::sample::Index, junk in r#"[\[\]{}",:\\ 0a]{0,2}"#) {
        static FILE: LazyLock<String> = LazyLock::new(|| format!("{:#}", sample()));
        let (mut file, at) = (FILE.clone().into_bytes(), place.index(FILE.len()));
        file.splice(at..=at, junk.bytes());
        let again = |bytes: &[u8]| records(bytes).ok().map(|(all, report)| (file_of(all), report));
        let tidied = serde_json::from_slice::<Value>(&file).ok().and_then(|it| again(it.to_string().as_bytes()));
        prop_assert!(again(&file) == tidied, "{}", String::from_utf8_lossy(&file));
    }

    #[test]
    fn noise_is_rejected(text in r#"[\[\]{}"':,\\`01\n]{0,12}(hpMax|format|snapshot)?[\[\]{}"':,\\`01\n]{0,12}"#, bytes: Vec<u8>) {
        prop_assert!(import(text).is_err() && import(bytes).is_err());
    }
}
