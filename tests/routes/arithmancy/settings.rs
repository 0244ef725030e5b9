//! A learner's settings, and their lock.

use super::*;

#[test]
fn settings_shape_the_very_next_question() {
    let (_server, family, page) = in_a_round();
    assert!(page.has("#cast-bar") && page.has("#dementor") && !page.has("[data-calm]"));
    let form = settings_form(&family, &page);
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
    let form = settings_form(&family, &lobby).set("pace", "relaxed");
    for (fields, cause) in [
        ("table=13", "no table of 13"),
        ("time_zone=Moon/Base", "“Moon/Base”"),
        ("table=12&stops_at_ten=true", "12 cannot be asked while the tables stop at 10"),
        ("daily_goal=11", "from 0 to 10"),
    ] {
        let page = family.post(&form.clone().fill(fields));
        assert!(page.status == 422 && page.alert().contains(cause), "{}", page.alert());
        assert!(page.has("#pace-relaxed[checked]"));
    }
    assert!(parents_view(&family, &lobby).has("#pace-normal[checked]"));
}

#[test]
fn play_again_follows_the_pins_as_they_are_now() {
    let (_server, family, lobby) = enrolled();
    family.submit(&settings_form(&family, &lobby).set("table", "3"));
    finish(&family, family.press(&lobby, "#btn-start-round"));
    // The first round can complete the level of 3, whose last fact then joins the table of 2.
    for (form, tables) in [(Some("7"), &[7][..]), (None, &[2, 3])] {
        let settings = settings_form(&family, &lobby).without("table");
        family.submit(&form.into_iter().fold(settings, |it, table| it.set("table", table)));
        let mut page = family.reload_and_press(&lobby, "#btn-start-round");
        for _ in 0..4 {
            assert!(factors(&page).iter().any(|it| tables.contains(it)), "{:?}", factors(&page));
            page = family.submit(&answer(&page, 0));
        }
        finish(&family, page);
    }
}

#[test]
fn a_stale_offer_of_relaxed_leaves_a_parents_untimed_alone() {
    let (server, family, page) = in_a_round();
    patch(&server, r#"{"round": {"score": {"answered": 19}}}"#);
    let offer = finish(&family, page);
    family.submit(&settings_form(&family, &offer).set("pace", "untimed"));
    assert!(!family.open(&offer.path).has("#btn-relax"));
    family.press(&offer, "#btn-relax");
    assert!(parents_view(&family, &offer).has("#pace-untimed[checked]"));
}

#[test]
fn a_daily_goal_ends_on_done_for_today() {
    let (server, family, lobby) = enrolled();
    assert!(lobby.has("#streak-line[hidden]") && !lobby.has("#daily-goal"));
    family.submit(&settings_form(&family, &lobby).set("daily_goal", "2"));
    let summaries = [(); 2].map(|()| {
        let page = family.reload_and_press(&lobby, "#btn-start-round");
        patch(&server, r#"{"round": {"score": {"answered": 19, "fluent": 19}}}"#);
        finish(&family, page)
    });
    let shown = summaries.each_ref().map(|it| [it.text("#today"), it.text("#summary .primary")]);
    assert_eq!(
        shown,
        [
            ["1 day played 1 of 2 rounds today", "Play again"],
            ["1 day played Done for today!", "Done"]
        ]
    );
    let lobby = family.press(&summaries[1], "#btn-leave-round");
    assert!(lobby.has("#daily-goal-met") && lobby.text("#streak") == "1");
    assert_eq!(phase(&family.press(&lobby, "#btn-start-round")), "asking", "it stops nobody");
}

#[test]
fn a_lock_keeps_a_childs_tablet_from_the_settings_and_the_name_but_not_from_play() {
    let (server, parent, lobby) = enrolled();
    let tablet = server.visitor();
    let rename = tablet
        .follow(&parent.new_link("#btn-link-child"))
        .typed(".learner-card [name=name]", "Boss");
    let untimed = settings_form(&tablet, &lobby).set("pace", "untimed");
    assert!(!parents_view(&tablet, &lobby).has("#btn-lock"));

    let locked = parent.press(&parents_view(&parent, &lobby), "#btn-lock");
    for form in [&rename, &untimed] {
        let refused = tablet.post(form);
        assert!(
            refused.status == 403 && refused.alert().contains("grown-up has locked"),
            "{form:?}"
        );
    }
    assert_eq!(tablet.post(&locked.form("#btn-lock")).status, 403);
    let (view, list) = (parents_view(&tablet, &lobby), tablet.open("/arithmancy"));
    assert!(
        view.has("#settings-locked") && !view.has("#settings") && !list.has(".learner-card form")
    );
    assert_eq!(list.text(".learner-card h2"), "Mina");
    assert!(tablet.press(&lobby, "#btn-start-round").has("#cast-bar"));

    // A program that knows nothing of the lock does not lift it.
    let saved =
        parent.submit(&Form::to(&format!("{}/settings", lobby.path)).set("pace", "relaxed"));
    assert!(saved.has("#pace-relaxed[checked]") && saved.text("#lock-state").starts_with("Locked"));
    parent.press(&saved, "#btn-lock");
    assert_eq!(tablet.post(&rename).status, 303);
}
