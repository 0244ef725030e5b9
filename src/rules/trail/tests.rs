//! Tests of section labels, section notes and maps.

use proptest::prelude::*;

use super::*;
use crate::rules::trail::TrailError;
use crate::rules::{Fields, InputError, Seen, limits, seeded};

fn section(label: impl std::fmt::Display) -> Section {
    Section::typed(&label.to_string()).unwrap()
}

fn fields(query: &str) -> Fields {
    serde_urlencoded::from_str(query).unwrap()
}

fn map_of(links: impl IntoIterator<Item = (usize, usize)>) -> Map {
    let arrival = |from, to| Arrivals { attempt: 1, from, to: section(to), was_fatal: false };
    let links = links.into_iter().map(|(from, to)| arrival(Some(section(from)), to));
    Map::new([arrival(None, 0)].into_iter().chain(links).collect(), Vec::new(), &[section(0)])
}

#[test]
fn a_section_has_one_spelling() {
    for typed in ["45", "045", "§ 45", "§45", " §\u{a0}0045. ", "#45", "４５", "(45)"] {
        assert_eq!(section(typed).as_str(), "45", "{typed}");
    }
    let others =
        ["101a", "101 A", "0", "000", "Prologue", "2-015", "É7"].map(|it| section(it).to_string());
    assert_eq!(others, ["101a", "101a", "0", "0", "prologue", "2-015", "é7"]);
}

#[test]
fn what_may_not_be_one_section_is_refused() {
    for typed in ["", " § ", "4 5", "12, 87", "-3", "1.5", "<b>45</b>", "4\u{0}5"] {
        assert_eq!(Section::typed(typed), Err(TrailError::NotASection), "{typed}");
    }
    assert!(Section::typed(&format!("000{}", "é".repeat(11))).is_ok());
    assert_eq!(Section::typed("1234567890123"), Err(TrailError::SectionTooLong { length: 13 }));
}

fn choices(text: &str) -> Result<String, TrailError> {
    let mut notes = SectionNotes::default();
    notes.edit(&Fields::one("choices", text), &Seen::default(), 1)?;
    Ok(notes.fields().text("choices").to_owned())
}

#[test]
fn sections_sort_by_number() {
    let mut list = ["101a", "9", "epilogue", "101", "20"].map(section);
    list.sort();
    assert_eq!(list, ["9", "20", "101", "101a", "epilogue"].map(section));
}

#[test]
fn choices_are_the_numbers_in_what_was_typed() {
    for typed in [
        "au 52 ou au 307",
        "turn to 52, or 307",
        "52 or 307",
        "52 / 307",
        "52/307",
        "52.307",
        "52 - 307",
        "52ou307",
        "p. 52, p. 307",
        "Yes, 52. No, 307",
        "north:52 south:307",
        "52/north 307/south",
        "roll 1d6: 52 or 307",
        "au52, ou, §307.",
        "５２\u{a0}OU\u{202f}３０７\r\n",
        "If you fight, turn to 52. Otherwise (unquestionably), turn to 307!",
        "Rendez-vous au n° 52 s’il dort ; sinon, au 307",
        "left: 52, right: 307, 052",
    ] {
        assert_eq!(choices(typed).as_deref(), Ok("52, 307"), "{typed}");
    }
}

#[test]
fn choices_may_be_lettered_or_named() {
    for (typed, read) in [
        ("§ 101 A, 9;epilogue.101 020 9", "101a, 9, epilogue, 101, 20"),
        ("turn to 12a or A12", "12a, a12"),
        ("12 a ou 12 b", "12a, 12b"),
        ("12a/12b", "12a, 12b"),
        ("2-015 or 3:4", "2-015, 3:4"),
        ("cave or forest", "cave, forest"),
        ("A, B C", "a, b, c"),
        (" ", ""),
    ] {
        assert_eq!(choices(typed).as_deref(), Ok(read), "{typed}");
    }
    assert_eq!(choices("ou -"), Err(TrailError::NoChoices));
    assert_eq!(choices("1234567890123"), Err(TrailError::SectionTooLong { length: 13 }));
    let many: Vec<_> = (0..31).map(|it| it.to_string()).collect();
    assert_eq!(choices(&many.join(" ")), Err(TrailError::TooManyChoices));
}

#[test]
fn stored_choices_survive_an_edit_whatever_they_look_like() {
    let stored = ["1/2", "or", "epilogue"].map(|it| Annotation { attempt: 1, text: section(it) });
    let mut notes = SectionNotes { choices: stored.into(), ..SectionNotes::default() };
    let seen = Seen::from_json(&notes.fields().to_json());
    notes.edit(&Fields::one("choices", "1/2, or, epilogue or turn to 9"), &seen, 1).unwrap();
    assert_eq!(notes.fields().text("choices"), "1/2, or, epilogue, 9");
}

proptest! {
    #![proptest_config(seeded())]

    /// Distances are checked against repeated relaxation, which is too simple to be wrong.
    #[test]
    fn a_route_is_the_shortest_that_avoids_deaths(
        links in prop::collection::vec((0..9_usize, 0..9_usize), 0..24),
        deaths in prop::collection::vec(0..9_usize, 0..4),
        to in 0..9_usize,
    ) {
        let mut map = map_of(links.clone());
        for death in &deaths {
            map.sections.entry(section(death)).or_default().fallen.insert(1);
        }
        let shortest = |avoided: &[usize]| {
            let mut turns = [99; 9];
            turns[0] = 0;
            for (from, to) in links.repeat(9) {
                if from == 0 || !avoided.contains(&from) {
                    turns[to] = turns[to].min(turns[from] + 1);
                }
            }
            Some(turns[to]).filter(|it| *it < 99)
        };
        let (route, turns) = match map.route_to(&section(to)) {
            Route::Safe(route) => {
                prop_assert!(route.iter().rev().skip(1).all(|it| !map.is_deadly(it)));
                (route, shortest(&deaths))
            }
            Route::Deadly(route) => {
                prop_assert_eq!(shortest(&deaths), None);
                (route, shortest(&[]))
            }
            Route::Unknown => (Vec::new(), shortest(&[])),
        };
        prop_assert_eq!(route.len().checked_sub(1), turns);
        prop_assert!(route.windows(2).all(|it| map.sections[it[0]].exits.contains_key(it[1])));
        prop_assert!(route.last().is_none_or(|it| **it == section(to) && *route[0] == section(0)));
    }

    #[test]
    fn undoing_steps_leaves_the_events_that_were_there_before(
        steps in prop::collection::vec((prop::collection::vec((0..6_u8, 1..3_u64), 0..4), any::<bool>()), 0..12),
    ) {
        let event = |&(kind, id): &(u8, u64)| match kind {
            0 => Event::FoeMet { foe: Foe { id, ..Foe::default() }, kind: None },
            1 => Event::FightEnded { foes: vec![id], ending: Ending::Won },
            2 | 3 => Event::Item { id, name: "Rope".into(), by: if kind == 2 { 1 } else { -1 } },
            4 => Event::Returned,
            _ => Event::FoeRemoved { id },
        };
        let (mut events, mut history) = (Events::default(), Vec::new());
        for (step, is_present) in steps {
            let step: Vec<_> = step.iter().map(event).collect();
            let before = events.clone();
            events.add(&step, is_present);
            history.push((before, step, is_present));
        }
        for (before, step, is_present) in history.into_iter().rev() {
            events.remove(&step, is_present);
            prop_assert_eq!(&events, &before);
        }
    }
}

#[test]
fn a_stale_editor_keeps_what_another_tab_wrote() {
    let mut section_notes = SectionNotes::default();
    let seen = Seen::from_json(&section_notes.fields().to_json());
    section_notes.edit(&fields("note=key&choices=12&mark=death"), &seen, 1).unwrap();
    section_notes.edit(&fields("note=trap&choices=87"), &seen, 2).unwrap();
    assert_eq!(
        section_notes.fields(),
        fields("choices=87, 12&note=trap / key&death=true&victory=")
    );
    section_notes.edit(&fields("note=&choices=&unmark=death"), &Seen::default(), 2).unwrap();
    assert!(section_notes.is_empty());
}

#[test]
fn a_stale_editor_brings_back_nothing_that_another_tab_removed_and_keeps_its_mark() {
    let mut notes = SectionNotes::default();
    notes.edit(&fields("note=key / trap&choices=12 87"), &Seen::default(), 1).unwrap();
    let seen = Seen::from_json(&notes.fields().to_json());
    notes.edit(&fields("note=trap&choices=87&mark=death"), &seen, 1).unwrap();
    notes.edit(&fields("note=key / trap / ford&choices=12 87 9&mark=victory"), &seen, 1).unwrap();
    assert_eq!(notes.fields(), fields("note=trap / ford&choices=87, 9&death=true&victory=true"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_note_is_kept_as_typed_whatever_it_replaces(texts in prop::collection::vec("(a|b| / | |/){0,9}", 4)) {
        let mut notes = SectionNotes::default();
        for text in texts.iter().map(String::as_str).chain(["left / right / right / left"]) {
            let seen = Seen::from_json(&notes.fields().to_json());
            notes.edit(&Fields::one("note", text), &seen, 1).unwrap();
            prop_assert_eq!(notes.note(), text.trim());
        }
    }
}

#[test]
fn each_attempt_takes_away_exactly_what_it_wrote() {
    let mut section_notes = SectionNotes::default();
    section_notes.edit(&fields("note=safe&choices=12&mark=victory"), &Seen::default(), 1).unwrap();
    let first = section_notes.clone();
    section_notes
        .edit(&fields("note=safe / not safe&choices=12 87&mark=death"), &Seen::default(), 2)
        .unwrap();
    let second = section_notes.take_from(2);
    assert_eq!(
        (&section_notes, second.fields()),
        (&first, fields("choices=87&note=not safe&death=true&victory="))
    );
    assert!(second.has(Mark::Death) && !second.has(Mark::Victory));

    section_notes.edit(&fields("note=safe by day"), &Seen::default(), 2).unwrap();
    assert!(section_notes.take_from(2).is_empty());
}

#[test]
fn notes_joined_past_the_limit_can_be_edited_but_not_lengthened() {
    let mut section_notes = SectionNotes::default();
    for (attempt, letter) in [(1, "a"), (2, "b"), (2, "b")] {
        section_notes.absorb(
            SectionNotes {
                notes: vec![Annotation { attempt, text: letter.repeat(600) }],
                ..SectionNotes::default()
            },
            |it| it,
        );
    }
    let longer = fields(&format!("note={}!", section_notes.note()));
    assert_eq!(
        section_notes.edit(&longer, &Seen::default(), 2),
        Err(InputError::NoteTooLong { limit: 1203, length: 1204 }.into())
    );
    assert_eq!(
        section_notes.edit(
            &fields(&format!("note={}", section_notes.note().replace('b', "c"))),
            &Seen::default(),
            2
        ),
        Ok(())
    );
}

#[test]
fn a_title_is_the_same_in_any_case_spacing_or_composition() {
    let [one, other] =
        ["Le Château", " le  CHA\u{302}TEAU"].map(|it| TitleName::typed(it).unwrap().folded());
    assert_eq!(one, other);
}

#[test]
fn a_choice_is_untried_until_someone_goes_that_way() {
    let choices = [12, 87].map(|it| Annotation { attempt: 1, text: section(it) }).to_vec();
    let section_notes = SectionNotes { choices, ..SectionNotes::default() };
    let arrival = Arrivals { attempt: 2, from: Some(section(1)), to: section(12), was_fatal: true };
    let map = Map::new(
        vec![arrival],
        vec![(section(1), section_notes.clone()), (section(54), section_notes)],
        &[section(1)],
    );
    assert!(!map.sections.contains_key(&section(54)));
    let exits = map.exits(&map.sections[&section(1)]);
    let exits: Vec<_> =
        exits.iter().map(|it| (it.section.as_str(), it.is_untried, it.mark)).collect();
    assert_eq!(exits, [("87", true, None), ("12", false, Some(Mark::Death))]);
}

#[test]
fn a_story_runs_down_the_page_and_a_loop_does_not_turn_it_over() {
    let map = map_of([(0, 9), (9, 5), (5, 5), (5, 2), (2, 0)]);
    let mut drawing = map.draw(None);
    drawing.nodes.sort_by(|a, b| a.y.total_cmp(&b.y));
    assert_eq!(
        drawing.nodes.iter().map(|it| it.section.as_str()).collect::<Vec<_>>(),
        ["0", "9", "5", "2"]
    );
    assert_eq!(drawing.links.len(), 5);
}

#[test]
fn a_tangle_names_the_links_that_it_does_not_draw() {
    let map = map_of((1..400).flat_map(|to| [(to - 1, to), (to, to * 151 % 397)]));
    let drawing = map.draw(None);
    assert_eq!(drawing.nodes.len(), 400);
    let named: usize =
        drawing.nodes.iter().map(|node| node.jumps.split_whitespace().skip(1).count()).sum();
    assert!(named > 100 && drawing.links.len() > 399);
    assert_eq!(
        drawing.links.len() + named,
        map.sections.values().map(|info| info.exits.len()).sum::<usize>()
    );
}

#[test]
fn a_huge_map_is_drawn_around_its_centre() {
    let map = map_of((1..4000).map(|to| (to - 1, to)));
    let drawing = map.draw(Some(&section(2000)));
    assert_eq!(drawing.nodes.len(), limits::SECTIONS_DRAWN);
    assert!(
        drawing.nodes.iter().all(|node| node
            .section
            .as_str()
            .parse::<i32>()
            .unwrap()
            .abs_diff(2000)
            <= 300)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, ..seeded() })]

    #[test]
    fn any_map_is_drawn_whole_with_no_box_on_another(links in prop::collection::vec((0..16usize, 0..16usize), 0..30)) {
        let map = map_of(links);
        let Drawing { width, height, nodes, links } = map.draw(None);
        prop_assert_eq!(nodes.len(), map.sections.len());
        prop_assert_eq!(links.len(), map.sections.values().map(|info| info.exits.len()).sum::<usize>());
        for (place, a) in nodes.iter().enumerate() {
            prop_assert!((a.width / 2.0..=width - a.width / 2.0).contains(&a.x) && (a.height / 2.0..=height - a.height / 2.0).contains(&a.y));
            for b in &nodes[..place] {
                prop_assert!((a.x - b.x).abs() > a.width.midpoint(b.width) || (a.y - b.y).abs() > a.height.midpoint(b.height));
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 10_000, ..seeded() })]

    #[test]
    fn a_stored_section_reads_back_as_itself(typed in "[ §0]{0,3}(\\PC{0,6}|[0-9İẞΣ -]{1,6})") {
        let once = Section::typed(&typed);
        prop_assume!(once.is_ok());
        prop_assert_eq!(Section::typed(once.as_ref().unwrap().as_str()), once);
    }
}
