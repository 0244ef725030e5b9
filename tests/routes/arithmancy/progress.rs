//! The parent's view of progress and settings.

use super::*;

fn parents_view(parent: &Visitor, game: &Page) -> Page {
    parent.open(&format!("{}/progress", game.path))
}

#[test]
fn a_parent_sees_what_needs_work_and_how_each_round_went() {
    let (server, family, page) = in_a_round();
    let [a, b] = factors(&page);
    let page = fail(&server, &family, page);
    let [c, d] = factors(&page);
    family.submit(&answer(&page, 0));
    patch(&server, r#"{"round": {"score": {"started": "2026-02-03T17:05:00", "time": 170000}}}"#);
    patch(
        &server,
        r#"{"progress": {"cards": {"7x8": {"box": 6, "promoted_untimed": true}, "6x9": {"box": 2, "last_outcome": "slow"}}}}"#,
    );

    let view = parents_view(&family, &page);
    let missed = format!("{} × {}", a.min(b), a.max(b));
    assert_eq!(view.texts("#trouble-list li"), [format!("{missed} = {}", a * b)]);
    assert_eq!(view.text("#shaky b"), "6 × 9");
    assert_eq!(
        view.texts(".round"),
        [format!("3 Feb, 17:05 3 min First try 1/2 1 quick Missed: {missed}")]
    );
    let cell = |a, b| view.text(&format!("#heat-map [data-fact='{a}x{b}']"));
    assert_eq!([cell(a, b), cell(d, c)], ["0 Learning, Needs work", "2 Learning"]);
    assert_eq!([cell(8, 7), cell(12, 12)], ["6 Mastered, Last rose untimed", "Not asked yet"]);
    assert_eq!(view.text("#totals"), "Of 66 facts: 1 learned, 1 of them mastered.");
}

#[test]
fn settings_shape_the_very_next_question() {
    let (_server, family, page) = in_a_round();
    assert!(page.has("#cast-bar") && page.has("#dementor") && !page.has("[data-calm]"));
    let form = parents_view(&family, &page).form("#btn-save-settings");
    let view =
        family.submit(&form.fill("pace=untimed&table=7&stops_at_ten=true&reduced_motion=true"));
    assert_eq!(view.all("#heat-map td").len(), 81);

    let page = family.press(&family.open(&page.path), "#btn-resume");
    assert!(!page.has("#cast-bar") && !page.has("#dementor") && page.has("[data-calm]"));
    let lobby = family.press(&page, "#btn-leave-round");
    assert_eq!(
        (&*lobby.text("#btn-start-round small"), lobby.all(".level-pips li").len()),
        ("Table of 7", 7)
    );
    assert!(factors(&family.press(&lobby, "#btn-start-round")).contains(&7));
}

#[test]
fn refused_settings_name_the_cause_and_stay_in_the_form() {
    let (_server, family, lobby) = enrolled();
    let form = parents_view(&family, &lobby).form("#btn-save-settings").set("pace", "relaxed");
    for (fields, cause) in [("table=13", "no table of 13"), ("time_zone=Moon/Base", "“Moon/Base”")]
    {
        let page = family.post(&form.clone().fill(fields));
        assert!(page.status == 422 && page.alert().contains(cause), "{}", page.alert());
        assert!(page.has("#pace-relaxed[checked]"));
    }
    assert!(parents_view(&family, &lobby).has("#pace-normal[checked]"));
}
