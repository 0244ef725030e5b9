//! What a file has too much of is left out, and the report says so.

use serde_json::json;

use super::adjusted;
use crate::transfer::foreign::Json;

const CUT: &str = "Some texts or lists in the file are too long to read whole.";

#[test]
fn a_long_history_is_counted_and_spoils_nothing_else() {
    let file = json!({"hpMax": 9, "diceHistory": vec!["1d6"; 350_000], "items": ["Rope"]});
    let (all, lines) = adjusted(&file.to_string());
    assert!(lines.contains(&"diceHistory: 330000 left out, for lack of room.".into()), "{lines:?}");
    assert_eq!(all.heroes[0].state.items.len(), 1);
}

#[test]
fn a_giant_text_is_cut_even_in_the_middle_of_an_escape() {
    for start in 0..6 {
        let text = format!("\"{}{}\"", "a".repeat(start), "\\u00e9".repeat(300_000));
        let text = Json::root(serde_json::from_str(&text).unwrap()).text().unwrap();
        assert!((200_000..210_000).contains(&text.chars().count()) && text.ends_with('é'));
    }
    let (_, lines) = adjusted(&json!({"hpMax": 9, "notes": "a".repeat(2 << 20)}).to_string());
    assert!(lines[0].starts_with(CUT), "{lines:?}");
}

#[test]
fn many_lists_share_one_budget_and_the_numbers_after_them_are_still_read() {
    let plan = json!({"cases": vec![json!({}); 15_000]});
    let game = json!({"plans": vec![plan; 8], "personnage": {"pointsDeVieMax": 9}});
    let (all, lines) = adjusted(&json!({"aventure": game}).to_string());
    assert!(lines[0].starts_with(CUT), "{lines:?}");
    assert_eq!(super::stats(&all.heroes[0], "hp"), "9/9");
}

#[test]
fn the_fields_of_a_list_that_is_held_whole_are_bounded() {
    let entry =
        format!("{{{}}}", (0..60).map(|n| format!("\"k{n}\":1")).collect::<Vec<_>>().join(","));
    let list = format!("[{}]", vec![entry; 5000].join(","));
    let list = Json::root(serde_json::from_str(&list).unwrap());
    let all: Vec<_> = list.elements().0.collect();
    assert!(all.iter().filter(|it| it.has("k59")).count() < 4000 && list.is_file_cut());
}

#[test]
fn the_end_of_a_long_list_of_creatures_is_counted() {
    let mut entries = vec![json!(null); 20_005];
    entries[0] = json!({"name": "Rat", "hit_points": 1});
    let (all, lines) = adjusted(&json!(entries).to_string());
    assert_eq!(all.roster.len(), 1);
    assert!(lines[0].ends_with("5 left out, for lack of room."), "{lines:?}");
}

#[test]
fn books_are_left_out_by_name_once_the_room_is_taken() {
    let path = format!("[{}1]", "1,".repeat(19_999));
    let run = format!(r#"{{"path": {path}, "result": "death"}}"#);
    let book = |n| {
        format!(r#"{{"name": "Tome {n}", "state": {{"playthroughs": [{run}, {run}, {run}]}}}}"#)
    };
    let books = (1..=5).map(book).collect::<Vec<_>>().join(",");
    let (all, lines) = adjusted(&format!(r#"{{"app": "Gamebook Tracker", "books": [{books}]}}"#));
    assert_eq!(all.maps.len(), 4);
    assert!(lines[0].ends_with("playthroughs: 1 left out, for lack of room."), "{lines:?}");
    assert!(lines.contains(&"Tome 5: left out, for lack of room.".into()), "{lines:?}");
}
