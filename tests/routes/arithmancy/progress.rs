//! The parent's view of progress.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

use super::*;

/// The Monday of the week this many weeks ago, for a learner in UTC.
fn monday(weeks_ago: i32) -> Date {
    let today = TimeZone::UTC.to_datetime(Timestamp::now() - 4.hours()).date();
    today - today.weekday().to_monday_zero_offset().days() - weeks_ago.weeks()
}

/// Stores a week of 4 days and 38 minutes, with this many answers of this many milliseconds.
fn store_week(server: &Server, weeks_ago: i32, timed: u32, speed: u32) {
    let days = [true, true, false, true, true, false, false];
    let week = json!({"days": days, "time": 38 * 60_000, "timed": timed, "thinking": timed * speed, "known": 30 - weeks_ago});
    patch(
        server,
        &json!({"activity": {"weeks": {monday(weeks_ago).to_string(): week}}}).to_string(),
    );
}

#[test]
fn a_parent_sees_what_needs_work_and_how_each_round_went() {
    let (server, family, page) = in_a_round();
    let [a, b] = factors(&page);
    let page = fail(&server, &family, page);
    let [c, d] = factors(&page);
    family.submit(&answer(&page, 0).set("took", "0"));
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
    assert_eq!([cell(a, b), cell(d, c)], ["0 Learning, Needs work", "2 Learning 0.0"]);
    assert_eq!([cell(8, 7), cell(12, 12)], ["6 Mastered, Last rose untimed", "Not asked yet"]);
    assert_eq!(view.text("#totals"), "Of 66 facts: 1 known on a later day, 1 of them mastered.");
}

#[test]
fn the_week_is_told_in_one_sentence_that_claims_only_what_was_measured() {
    let (server, family, lobby) = enrolled();
    let sentence = |parent: &Visitor| parents_view(parent, &lobby).text("#this-week");
    assert_eq!(sentence(&family), "This week: nothing yet.");
    let old_round =
        json!({"started": format!("{}T12:00", monday(0)), "answered": 20, "time": 120_000});
    patch(&server, &json!({"history": [old_round]}).to_string());
    assert_eq!(sentence(&family), "This week: 1 day, 2 minutes.", "from before weeks were kept");
    store_week(&server, 1, 100, 4100);
    assert_eq!(
        sentence(&family),
        "Nothing yet this week. Last week: 4 days, 38 minutes, 0 new facts, 4.1 s an answer."
    );

    let known = |box_number, weeks_ago| json!({"box": box_number, "known_on": monday(weeks_ago)});
    let cards = json!({"2x2": known(4, 0), "divide:2x2": known(5, 0), "2x3": known(4, 1), "2x4": known(3, 0), "2x5": {"box": 3}});
    patch(&server, &json!({"progress": {"cards": cards}}).to_string());
    for (timed, speed, told) in [
        (9, 1000, "1.0 s an answer"),
        (10, 5000, "4.1 s up to 5.0 s"),
        (10, 4120, "steady at 4.1 s"),
        (10, 3200, "4.1 s down to 3.2 s"),
    ] {
        store_week(&server, 0, timed, speed);
        assert_eq!(
            sentence(&family),
            format!("This week: 4 days, 38 minutes, 2 new facts, {told}.")
        );
    }
    assert_eq!(
        sentence(&family.with("Accept-Language", "fr")),
        "Cette semaine : 4 jours, 38 minutes, 2 nouveaux calculs retenus, de 4,1 s à 3,2 s par réponse."
    );
    assert_eq!(
        parents_view(&family, &lobby).text("#totals"),
        "Of 67 facts: 3 known on a later day, 1 of them mastered. 2 more are learned, and wait for their review."
    );
}

#[test]
fn the_chart_draws_each_week_to_scale_and_its_table_has_the_figures() {
    let (server, family, lobby) = enrolled();
    assert!(!parents_view(&family, &lobby).has(".chart"));
    for (weeks_ago, speed) in [(0, 2000), (1, 3000), (15, 4000)] {
        store_week(&server, weeks_ago, 10, speed);
    }
    let view = parents_view(&family, &lobby);
    let numbers = |selector, name| -> Vec<i32> {
        view.all(selector).iter().map(|it| it.attr(name).unwrap().parse().unwrap()).collect()
    };
    assert_eq!(numbers(".chart rect", "height"), [32, 61, 64], "15, 29 and 30 facts");
    assert_eq!(numbers(".chart circle", "cy"), [150, 166, 182]);
    let [first, second, third] = numbers(".chart circle", "cx")[..] else { panic!() };
    assert_eq!(second - first, 14 * (third - second), "the weeks without play are gaps");
    assert_eq!(view.texts(".week-table tr:nth-child(2) td"), ["4", "38 min", "30", "2.0 s"]);
    assert_eq!(view.attr(".week-table tr:last-child time", "datetime"), monday(15).to_string());
}

#[test]
fn the_heat_map_has_the_seconds_that_the_page_measured() {
    let (server, family, page) = in_a_round();
    let [a, b] = factors(&page);
    patch(&server, r#"{"round": {"question": {"shown": 9000, "elapsed": 9000}}}"#);
    assert_eq!(family.submit(&answer(&page, 0).set("took", "2460")).text("#gold"), "3");
    let view = parents_view(&family.with("Accept-Language", "fr"), &page);
    let cell = format!("#heat-map [data-fact='{b}x{a}']");
    assert_eq!(
        (view.attr(&cell, "data-seconds"), &*view.text(&format!("{cell} .seconds"))),
        ("2.5", "2,5")
    );
    assert_eq!(view.all("[data-seconds]").len(), if a == b { 1 } else { 2 });
}

#[test]
fn an_answer_with_the_wand_reads_as_helped() {
    let (server, family, page) = in_a_round();
    let [a, b] = factors(&page);
    patch(&server, r#"{"trunk": {"held": {"light": 1}}}"#);
    family.submit(&answer(&family.press(&page, "#charm-light"), 0));
    let view = parents_view(&family, &page);
    assert_eq!(view.text(".round .helped"), format!("Helped: {} × {}", a.min(b), a.max(b)));
    assert!(!view.text(".round").contains("Missed"));
}

#[test]
fn siblings_are_seen_together_in_order_of_name() {
    let (_server, family, page) = in_a_round();
    assert!(!family.open("/arithmancy").has("#open-siblings"));
    family.submit(&answer(&page, 0).set("took", "0"));
    family.new_learner("Zoé");
    family.new_learner("<i>Abe");
    let view = family.open(family.open("/arithmancy").attr("#open-siblings", "href"));
    assert_eq!(view.texts(".sibling h2"), ["<i>Abe", "Mina", "Zoé"]);
    assert_eq!(
        view.texts(".this-week")[1..],
        [
            "This week: 1 day, under a minute, 0 new facts, 0.0 s an answer.",
            "This week: nothing yet."
        ]
    );
}

#[test]
fn the_practice_sheet_asks_the_weakest_facts_both_ways_and_has_their_answers() {
    let (server, family, lobby) = enrolled();
    let cards =
        json!({"7x8": {"box": 0, "trouble": 3}, "divide:6x9": {"box": 1}, "2x2": {"box": 7}});
    let settings = json!({"kinds": ["times", "divide"]});
    patch(&server, &json!({"settings": settings, "progress": {"cards": cards}}).to_string());
    let sheet = family.open(parents_view(&family, &lobby).attr("#open-worksheet", "href"));
    let (questions, answers) =
        (sheet.texts("#worksheet-questions li"), sheet.texts("#worksheet-answers li"));
    assert_eq!((questions.len(), answers.len()), (24, 24));
    assert!(
        questions
            .iter()
            .zip(&answers)
            .all(|(it, answer)| it.ends_with('=') && answer.starts_with(it))
    );
    let has = |text: &str| answers.contains(&text.to_owned());
    assert_eq!(
        ["7 × 8 = 56", "8 × 7 = 56", "54 ÷ 6 = 9", "54 ÷ 9 = 6", "2 × 2 = 4"].map(has),
        [true, true, true, true, false]
    );
    assert_eq!(
        family.open(&sheet.path).texts("#worksheet-answers li"),
        answers,
        "a reload keeps the order"
    );
}

#[test]
fn all_of_it_goes_out_in_an_export_and_comes_back() {
    let (server, family, page) = in_a_round();
    family.submit(&answer(&page, 0));
    store_week(&server, 3, 10, 4000);
    let check = json!({"started": "2026-02-03T17:05:00", "missed": ["7x8"], "was_paused": true});
    patch(&server, &json!({"checks": [check], "is_locked": true, "settings": {"kinds": ["missing"], "daily_goal": 2}}).to_string());
    let learners = |player: &Visitor| {
        serde_json::from_str::<Value>(&player.open("/export").body).unwrap()["learners"].take()
    };
    let (file, other) = (family.open("/export").body, server.visitor());
    other.import(&file);
    assert_eq!(learners(&other), learners(&family));
    assert_eq!(
        parents_view(&family, &page).text(".check"),
        "3 Feb, 17:05 with a pause 24/25 Missed: 7 × 8"
    );

    let flawed = file.replace(&monday(3).to_string(), &monday(3).tomorrow().unwrap().to_string());
    assert!(server.visitor().upload(flawed).alert().contains("learners[0].activity"));
}
