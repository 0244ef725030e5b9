//! Tests of the catalogue and its search.

use proptest::prelude::*;

use super::search::{identify, listed, search};
use super::*;
use crate::rules::seeded;

fn first(query: &str) -> &'static str {
    search(query).first().map_or("", |entry| entry.id)
}

fn reachable(id: &str) -> Vec<u16> {
    let titles = catalogue::find(id).unwrap().destinations(None);
    titles.iter().map(|title| title.number.unwrap()).collect()
}

#[test]
fn every_file_is_indexed_once_and_each_series_is_numbered_without_gaps() {
    let ids: std::collections::BTreeSet<_> = catalogue::all().iter().map(|it| it.id).collect();
    assert_eq!(ids.len(), sources::ids().count());
    assert!(ids.iter().all(|id| !id.contains('_')), "`_` is for the ids of copies");
    for series in catalogue::series() {
        let numbers: Vec<_> = series.titles().map(|it| usize::from(it.number.unwrap())).collect();
        assert_eq!(numbers, (1..=numbers.len()).collect::<Vec<_>>(), "{}", series.id);
    }
    let count = |id| catalogue::find(id).unwrap().titles().count();
    let series = ["fighting-fantasy", "sorcery", "lone-wolf", "grey-star", "freeway-warrior"];
    assert_eq!(series.map(count), [72, 4, 32, 4, 4]);
}

#[test]
fn a_search_ignores_case_accents_and_punctuation_and_forgives_a_typo() {
    for (query, id) in [
        ("deathtrap", "deathtrap-dungeon"),
        ("death trap", "deathtrap-dungeon"),
        ("DEATHT", "deathtrap-dungeon"),
        ("foret de la malediction", "forest-of-doom"),
        ("La Fore\u{302}t de la Malédiction", "forest-of-doom"),
        ("citadell of chaos", "citadel-of-chaos"),
        ("the citdael", "citadel-of-chaos"),
        ("lone wolf 7", "castle-death"),
        ("Lone Wolf, book #07", "castle-death"),
        ("lonewolf 7", "castle-death"),
        ("loup solitaire n°7", "castle-death"),
        ("lone wolf", "flight-from-the-dark"),
        ("ff 21", "trial-of-champions"),
        ("FF21", "trial-of-champions"),
        ("défis fantastiques 21", "trial-of-champions"),
        ("l'ile du roi lezard", "island-of-the-lizard-king"),
        ("oeil d'emeraude", "eye-of-the-dragon"),
        ("freeway fighter", "freeway-fighter"),
        ("harpe", "harp"),
        ("fire top mountain", "warlock-of-firetop-mountain"),
        ("the warlock on firetop mountain", "warlock-of-firetop-mountain"),
        ("Deathtrap Dungeon by Ian Livingstone", "deathtrap-dungeon"),
        ("lone wolf seven", "castle-death"),
        ("sorcery iii", "seven-serpents"),
        ("7 serpents", "seven-serpents"),
        ("house of hades", "house-of-hell"),
        ("t&t", "tunnels-and-trolls"),
        ("fighting fantasy zork", ""),
        ("zzyzx", ""),
        ("ff 999", ""),
        ("!!!", ""),
    ] {
        assert_eq!(first(query), id, "{query}");
    }
    let number = |query| search(query)[0].number;
    assert_eq!(["wolfs bane", "wolf's bane"].map(number), [Some(19); 2]);
    assert_eq!(["with fear", "f.e.a.r."].map(number), [Some(17); 2]);
    assert_eq!(search("grail quest").len(), 8);
    assert_eq!(search("ff 2").len(), 1);
    assert_eq!(search("sorcery").len(), 4);
}

#[test]
fn each_title_is_the_first_result_for_each_of_its_names() {
    for entry in listed() {
        for name in entry.title.all() {
            assert_eq!(first(name), entry.id, "{name}");
        }
    }
}

#[test]
fn a_typed_title_is_identified_only_if_it_leaves_no_doubt() {
    for (family, name, id) in [
        ("fighting-fantasy", "deathtrap dungeon", Some("deathtrap-dungeon")),
        ("fighting-fantasy", "Labyrinthe de la mort", Some("deathtrap-dungeon")),
        ("fighting-fantasy", "FF 6 - Deathtrap Dungeon", Some("deathtrap-dungeon")),
        ("blank", "Freeway Fighter", Some("freeway-fighter")),
        ("citadel-of-chaos", "", Some("citadel-of-chaos")),
        ("lone-wolf", "Book 2", Some("fire-on-the-water")),
        ("lone-wolf-magnakai", "Book 2", None),
        ("sword-of-the-samurai", "", Some("samurai")),
        ("harp", "", Some("harp")),
        ("blank", "Lone Wolf: Magnakai 1", None),
        ("blank", "Book 2", None),
        ("blank", "The World of Lone Wolf 2", Some("forbidden-city")),
        ("blank", "Steve Jackson's Sorcery! 1: The Shamutanti Hills", Some("shamutanti-hills")),
        ("lone-wolf", "Untitled book 2", None),
        ("fighting-fantasy", "Deathtrap", None),
        ("fighting-fantasy", "", None),
    ] {
        assert_eq!(identify(family, name).map(|it| it.id), id, "{name}");
    }
}

#[test]
fn a_hero_can_go_only_where_the_rules_carry_them() {
    assert_eq!(reachable("shadow-on-the-sand"), (6..=12).collect::<Vec<_>>());
    assert_eq!(reachable("masters-of-darkness"), (13..=20).collect::<Vec<_>>());
    assert_eq!(reachable("voyage-of-the-moonstone"), (22..=32).collect::<Vec<_>>());
    assert_eq!(reachable("shamutanti-hills"), [2, 3, 4]);
    assert_eq!(reachable("cities-of-gold-and-glory").last(), Some(&1));
    let find = |id| catalogue::find(id).unwrap();
    let gone_back = find("fire-on-the-water").destinations(Some(find("flight-from-the-dark")));
    assert_eq!(gone_back[0].number, Some(3));
    assert!(reachable("curse-of-naar").is_empty() && reachable("deathtrap-dungeon").is_empty());
}

#[test]
fn a_book_is_parsed_only_when_it_is_asked_for_and_few_are_kept() {
    let library = Library::default();
    assert!(library.cached(DEFAULT_BOOK).is_none());
    for entry in catalogue::all() {
        assert_eq!(library.get(entry.id).unwrap().sections, entry.sections);
        assert!(library.cached(entry.id).is_some());
    }
    assert!(library.cached(DEFAULT_BOOK).is_none());
}

#[test]
fn a_cache_holds_hundreds_of_ordinary_books_and_drops_the_oldest_for_a_heavy_one() {
    let cache = Cache::<{ 24 << 20 }>::default();
    let ordinary = crate::rules::rulebook::built_in("fighting-fantasy");
    let add = |id: usize, weight| {
        cache.insert(Rulebook { id: id.to_string(), weight, ..(*ordinary).clone() });
    };
    (0..250).for_each(|id| add(id, ordinary.weight));
    assert!(cache.get("0").is_some());
    add(250, (24 << 20) - ordinary.weight);
    assert_eq!(["0", "249", "250"].map(|id| cache.get(id).is_some()), [true, false, true]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, ..seeded() })]

    #[test]
    fn a_title_is_found_with_any_one_letter_of_a_long_word_left_out(
        title: prop::sample::Index,
        letter: prop::sample::Index,
    ) {
        let entry = *title.get(&listed().collect::<Vec<_>>());
        let mut words = crate::rules::typed::words(entry.title.get("en"));
        let longest = words.iter_mut().max_by_key(|word| word.len()).unwrap();
        prop_assume!(longest.len() > 4);
        longest.remove(letter.index(longest.len()));
        prop_assert!(search(&words.join(" ")).iter().any(|it| it.id == entry.id), "{words:?}");
    }
}
