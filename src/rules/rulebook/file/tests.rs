//! The limits of a file, and what a damaged one does to the loader.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::rules::{decode, seeded};

const START: &str = "format = 1\ntitle = 'Mine'\n";

/// A book with `TEXT` in every place that takes a text.
const EVERY_TEXT: &str = "format = 1
title = TEXT
premise = TEXT
caveat = TEXT
default_name = TEXT
aliases = [TEXT]
dice.help = TEXT
carry_over = { help = TEXT, from.harp.help = TEXT }
stats.life = { name = TEXT, help = TEXT, aliases = [TEXT], role = 'health', max = 9 }
lists.bag = { name = TEXT, help = TEXT, slots.head = TEXT, words = [TEXT] }
items.pie = { name = TEXT, aliases = [TEXT] }
choices.kin = { name = TEXT, prompt = TEXT, help = TEXT, options.elf = { name = TEXT, help = TEXT } }
bonuses.brave = { name = TEXT, help = TEXT }
companions.dog = { name = TEXT, help = TEXT, stats.bite = { name = TEXT, help = TEXT, aliases = [TEXT] } }
actions.eat = { name = TEXT, help = TEXT, effects = [] }
[checks.test]
name = TEXT
help = TEXT
passed = TEXT
failed = TEXT
dice = '1d6'
stat = 'life'
cases = [{ if = 'roll == 1', say = TEXT }]
[fight]
name = TEXT
help = TEXT
names.toss = TEXT
foe.might.name = TEXT
values.rage.name = TEXT
steps.one = { name = TEXT, say = TEXT, roll.toss = '1d2', cases = [{ say = TEXT, next = 'two' }] }
steps.two.options = [{ name = TEXT, say = TEXT }]
";

#[test]
fn every_text_has_a_limit_and_is_cut_in_a_stored_book() {
    let long = "z".repeat(limits::RULEBOOK_PARAGRAPH_LENGTH + 1);
    for (offset, _) in EVERY_TEXT.match_indices("TEXT") {
        for written in [format!("'{long}'"), format!("{{ en = 'a', fr = '{long}' }}")] {
            let (before, after) = EVERY_TEXT.split_at(offset);
            let text = format!("{before}{}", after.replacen("TEXT", &written, 1));
            let text = text.replace("TEXT", "'a'");
            let Mistake { line, cause } = load(&text).err().expect(before);
            assert_eq!((line, &*cause.key), (before.split('\n').count(), "mistake-long-text"));
            let Loaded { book, resolved } = load_stored(&text).unwrap();
            assert!(resolved.contains(&long) && !format!("{book:?}").contains(&long), "{before}");
        }
    }
}

#[test]
fn an_id_may_be_the_same_word_as_the_key_of_a_text() {
    let formula = "1 +\n".repeat(30) + "1";
    let text = format!(
        "{START}stats.name = {{ name = 'Name', role = 'health', max = 3 }}\n\
         bonuses.help = {{ name = 'Help', bonuses.name = 1 }}\n\
         fight.steps.say = {{ roll.name = '1d6', lose.foe.name = '''{formula}''' }}"
    );
    assert_eq!(load(&text).err(), None);
}

#[test]
fn a_stored_book_gets_names_that_a_sheet_can_hold() {
    let languages: Vec<_> = (0..99).map(|n| format!("l{n} = 'x'")).collect();
    let languages = format!("items.pie.name = {{ {}, en = 'Pie' }}", languages.join(", "));
    let long_key = format!("items.pie.name = 'Pie'\ncarry_over.from.{} = {{}}", "k".repeat(600));
    for (line, key, name) in [
        ("items.pie.name = ''", "mistake-blank-name", "pie"),
        ("items.pie.name = {}", "mistake-blank-name", "pie"),
        ("items.pie.name = \"Hot\\npie\"", "mistake-not-one-line", "Hot pie"),
        ("items.pie.name = 'Pie'\ndefault_name = \"\\u200b\"", "mistake-blank-name", "Pie"),
        (&languages, "mistake-many-languages", "Pie"),
        (&long_key, "mistake-long-key", "Pie"),
    ] {
        let text = format!("{START}{line}");
        assert_eq!(load(&text).err().unwrap().cause.key, key);
        let book = load_stored(&text).unwrap().book;
        assert_eq!((book.items[0].name.get("de"), book.default_name.get("en")), (name, ""));
    }
}

#[test]
fn an_id_that_is_listed_again_adds_nothing_to_a_sheet() {
    let text = format!(
        "{START}stats = {{ a.name = 'A', b.name = 'B' }}\n\
         checks.test = {{ name = 'Test', dice = '1d6', stat = 'a', other_stats = [{}] }}",
        "'b',".repeat(9000)
    );
    assert_eq!(load(&text).unwrap().book.checks[0].other_stats, ["b"]);
}

/// A book of 100 actions, each with this many effects.
fn busy_book(effects: usize) -> String {
    let effects = "{stat='n',add=1},".repeat(effects);
    let action =
        |n| format!("actions.act_number_{n} = {{ name = 'Act', effects = [{effects}] }}\n");
    format!("{START}stats.n.name = 'N'\n{}", (0..100).map(action).collect::<String>())
}

#[test]
fn a_new_copy_is_compact_only_if_it_must_be_and_an_old_one_keeps_its_text() {
    assert!(load(&busy_book(1)).unwrap().resolved.contains("[[actions.act_number_0.effects]]"));
    let compact = load(&busy_book(100)).unwrap().resolved;
    assert_eq!(load(&compact).unwrap().resolved, compact);

    let old = toml::from_str::<toml::Table>(&compact).unwrap().to_string();
    assert_eq!(load(&old).err().unwrap().cause.key, "mistake-large-file");
    assert_eq!(load_stored(&old).unwrap().resolved, old);
}

#[test]
fn a_short_text_that_stands_for_a_huge_structure_is_refused() {
    let nested = format!("start = [{}]", "{a.a.a.a.a.a.a.a.a=1},".repeat(11_000));
    let alike = (1..12).map(|n| format!("companions.c{n} = {{ name = 'C', like = 'c0' }}\n"));
    let companions = format!(
        "companions.c0 = {{ name = 'C', stats.n = {{ name = 'N', aliases = [{}] }} }}\n{}",
        "'',".repeat(20_000),
        alike.collect::<String>()
    );
    let (sum, cases) = (["1"; 40].join("+"), "{if='1'},".repeat(49));
    let fight =
        |n| format!("fights.f{n}.steps.s = {{ lose.foe.n = '{sum}', cases = [{cases}] }}\n");
    let fights = format!(
        "stats.n = {{ name = 'N', role = 'health', max = 9 }}\n{}",
        (0..100).map(fight).collect::<String>()
    );
    for text in [nested, companions, fights] {
        let mistake = load_stored(&format!("{START}{text}")).err().unwrap();
        assert_eq!(mistake.cause.key, "mistake-heavy");
    }
}

/// A built-in file with a few of its bytes, or else of its tokens, dropped, doubled or replaced by others of it.
fn mutated_file() -> impl Strategy<Value = Vec<u8>> {
    let files: Vec<_> = sources::all().map(|it| it.text).filter(|it| it.len() > 600).collect();
    let edits = prop::collection::vec((any::<Index>(), any::<Index>(), 0..5, any::<u8>()), 1..3);
    (select(files), any::<bool>(), edits).prop_map(|(text, by_token, edits)| {
        let tokens = toml_parser::Source::new(text).lex().map(|token| token.span());
        let mut pieces: Vec<Vec<u8>> = if by_token {
            tokens.map(|span| text.as_bytes()[span.start()..span.end()].to_vec()).collect()
        } else {
            text.bytes().map(|byte| vec![byte]).collect()
        };
        for (place, other, kind, byte) in edits {
            let other = other.get(&pieces).clone();
            let piece = place.get_mut(&mut pieces);
            *piece = match kind {
                0 => Vec::new(),
                1 => piece.repeat(2),
                2 => vec![byte],
                _ => other,
            };
        }
        pieces.concat()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, ..seeded() })]

    #[test]
    fn a_mutated_file_is_refused_at_a_line_or_has_a_copy_that_loads_the_same(file in mutated_file()) {
        let text = decode(&file);
        match load(&text) {
            Ok(Loaded { book, resolved }) => {
                let copy = load_stored(&resolved).unwrap();
                prop_assert_eq!(copy.resolved, resolved);
                let outline = |book: &Rulebook| {
                    (book.things().join(" "), book.stats.len(), book.fights.len(), book.title.clone())
                };
                prop_assert_eq!(outline(&copy.book), outline(&book));
            }
            Err(mistake) => {
                prop_assert!((1..=text.lines().count() + 1).contains(&mistake.line));
                drop(load_stored(&text));
            }
        }
    }
}
