//! Playing a round.

use super::*;

fn clock(page: &Page) -> serde_json::Value {
    serde_json::from_str(page.attr("#game", "data-clock")).unwrap()
}

#[test]
fn a_round_pays_as_it_goes_and_ends_on_a_summary() {
    let (server, child, page) = in_a_round();
    // Otherwise a lucky draw completes level 1, for 50 more.
    patch(&server, r#"{"progress": {"complete_levels": [1, 2, 3, 4, 5, 6, 7, 8]}}"#);
    let [a, b] = factors(&page);
    assert_eq!(clock(&page)["limit"], 9000 + 400 * (a + b));
    let reply = child.htmx().post(&answer(&page, 0));
    let [next_a, next_b] = factors(&reply);
    assert_eq!(reply.regions(), ["#game", "#status"]);
    assert_eq!(
        reply.announcement(),
        format!("Brilliant! {a} × {b} = {} {next_a} × {next_b}", a * b)
    );

    let summary = finish(&child, child.open(&page.path));
    let shown = ["#summary-score", "#summary-gold", "#gold"].map(|it| summary.text(it));
    assert_eq!(shown, ["20/20", "+72", "72"], "20 × 3, a focus fact and the round");
    assert_eq!(summary.text("#goal"), "28 more gold for: Sparks");
    assert_eq!(child.press(&summary, "#btn-start-round").text("#question-number"), "1");
}

#[test]
fn three_misses_lead_through_the_grid_to_the_answer() {
    let (server, child, page) = in_a_round();
    let [a, b] = factors(&page);
    let page = child.submit(&answer(&page, 1));
    assert!(!page.has("#star-grid") && page.text("#news").contains("Try again"));
    let page = child.submit(&answer(&page, 2));
    assert_eq!(
        [".star-row", ".star-row:last-of-type .star"].map(|it| page.all(it).len()),
        [a, b].map(|it| it as usize)
    );

    let page = child.submit(&answer(&page, 3));
    assert_eq!((phase(&page), page.attr("#answer", "value")), ("revealed", &*(a * b).to_string()));
    assert_eq!(
        page.texts("#trouble-list li"),
        [format!("{} × {} = {}", a.min(b), a.max(b), a * b)]
    );
    patch(&server, r#"{"round": {"question": {"revealed": -60000}}}"#);
    assert_eq!(phase(&child.press(&page, "#btn-cast")), "revealed", "too soon");
    patch(&server, r#"{"round": {"question": {"revealed": 1000}}}"#);
    assert_eq!(child.press(&page, "#btn-cast").text("#question-number"), "2");
}

#[test]
fn an_answer_posted_many_times_at_once_counts_once() {
    let (_server, child, page) = in_a_round();
    for (error, gold, number) in [(1, "0", "1"), (0, "1", "2")] {
        let form = answer(&page, error);
        std::thread::scope(|tabs| {
            for _ in 0..8 {
                tabs.spawn(|| assert_eq!(child.post(&form).status, 303));
            }
        });
        let page = child.open(&page.path);
        assert_eq!([page.text("#gold"), page.text("#question-number")], [gold, number]);
        assert!(!page.has("#star-grid"));
    }
}

#[test]
fn what_is_no_answer_costs_no_miss() {
    let (_server, child, page) = in_a_round();
    assert_eq!(child.post(&page.typed("#answer", " ")).status, 303);
    for text in ["1000", "-4", "4.0", "<i>"] {
        let refused = child.post(&page.typed("#answer", text));
        assert_eq!((refused.status, refused.attr("#answer", "value")), (422, text));
        assert_eq!(refused.alert(), "Enter a whole number from 0 to 999.");
    }
    assert_eq!(child.submit(&answer(&page, 0)).text("#gold"), "3");
}

#[test]
fn the_servers_clock_decides_a_timeout() {
    let (server, child, page) = in_a_round();
    let timeout = page.form("#timeout-typed");
    assert_eq!(phase(&child.submit(&timeout)), "asking");
    patch(
        &server,
        &format!(
            r#"{{"round": {{"question": {{"elapsed": {}}}}}}}"#,
            clock(&page)["deadline"].as_i64().unwrap() + 1
        ),
    );
    let page = child.submit(&timeout);
    assert_eq!((phase(&page), page.all("#trouble-list li").len()), ("revealed", 1));
}

#[test]
fn a_question_left_open_is_void_when_the_learner_returns() {
    let (server, child, page) = in_a_round();
    patch(&server, r#"{"round": {"running_at": "2020-01-01T00:00:00Z"}}"#);
    let back = child.open(&page.path);
    assert!(phase(&back) == "paused" && !back.has("#question") && back.has("#gold"));
    let page = child.press(&back, "#btn-resume");
    assert!(!page.has("#trouble-list li") && page.text("#question-number") == "1");
}

#[test]
fn a_pause_keeps_the_question_and_takes_no_answer() {
    let (server, child, page) = in_a_round();
    let page = fail(&server, &child, page);
    let paused = child.press(&page, "#btn-pause");
    assert!(phase(&paused) == "paused" && paused.has("#trouble-list li"));
    assert_eq!(clock(&child.submit(&answer(&page, 0))), clock(&paused));
    let resumed = child.press(&paused, "#btn-resume");
    assert_eq!(factors(&resumed), factors(&page));
    let page = child.submit(&answer(&resumed, 0));
    assert_eq!(page.text("#gold"), "2");
    assert_eq!(phase(&child.press(&page, "#btn-leave-round")), "lobby");
}

#[test]
fn a_practice_round_keeps_to_its_tables_and_can_be_played_again() {
    let (_server, child, lobby) = enrolled();
    let mut form = lobby.form("#btn-start-practice");
    assert_eq!(child.post(&form).alert(), "Choose at least one table first.");
    form.fields.extend(["7", "8"].map(|table| ("table".into(), table.into())));
    let mut page = child.submit(&form);
    while page.has("#question") {
        assert!(factors(&page).iter().any(|factor| [7, 8].contains(factor)));
        page = child.submit(&answer(&page, 0));
    }
    assert_eq!(page.attr("#btn-start-round", "value"), "practise");
    assert_eq!(page.all("#summary [name=table]").len(), 2);
}

#[test]
fn a_slow_round_offers_the_relaxed_pace() {
    let (server, child, page) = in_a_round();
    patch(&server, r#"{"round": {"score": {"answered": 19}}}"#);
    let summary = child.press(&finish(&child, page), "#btn-relax");
    assert!(!summary.has("#btn-relax"));
    let page = child.press(&summary, "#btn-start-round");
    assert_eq!(clock(&page)["limit"], 2 * (9000 + 400 * factors(&page).iter().sum::<u32>()));
}

#[test]
fn the_flitter_is_caught_once() {
    let (server, child, page) = in_a_round();
    assert!(!page.has("#snitch"));
    patch(&server, r#"{"flitter": {"wait": 0}}"#);
    let catch = child.submit(&answer(&page, 0)).form("#snitch");
    let caught = [(); 2].map(|()| child.submit(&catch));
    assert!(caught.iter().all(|page| page.text("#gold") == "13" && !page.has("#snitch")));
}
