//! The placement and the Year 4 check.

use super::*;

#[test]
fn a_new_learner_who_knows_two_tables_starts_on_the_third() {
    let (_server, child, lobby) = enrolled();
    let mut page = child.press(&lobby, "#btn-start-placement");
    assert!(!page.has("#dementor, #charms") && page.text("#round-progress") == "Mina Head start 1");
    while page.has("#question") {
        let is_known = factors(&page).iter().any(|it| [2, 10].contains(it));
        page = if is_known {
            child.submit(&answer(&page, 0))
        } else {
            child.press(&page, "#btn-give-up")
        };
    }
    let shown = ["#summary-title", ".level-name", "#gold"].map(|it| page.text(it));
    assert_eq!(shown, ["What a head start!", "Level 3 · Table of 5", "10"]);
    assert!(!child.press(&page, "#btn-leave-round").has("#btn-start-placement"));
    assert!(parents_view(&child, &page).text("#totals").contains("0 known on a later day"));
}

#[test]
fn the_placement_ends_kindly_for_a_child_who_knows_nothing() {
    let (_server, child, lobby) = enrolled();
    let first = child.press(&lobby, "#btn-start-placement");
    let reply = child.htmx().post(&answer(&first, 1));
    assert_eq!(reply.text("#news"), format!("We’ll learn {} later.", first.text("#question")));
    assert_eq!(reply.attr("#game", "data-sounds"), "");
    let page = (0..3).fold(child.open(&lobby.path), |page, _| child.submit(&answer(&page, 1)));
    assert_eq!(
        [page.text("#summary-title"), page.text(".level-name")],
        ["Thank you for trying!", "Level 1 · Table of 2"]
    );
    assert!(!parents_view(&child, &page).has("#trouble-list li, #heat-map [data-box]"));
}

#[test]
fn the_check_gives_nothing_away_until_its_score() {
    let (server, child, lobby) = enrolled();
    let mut page = child.press(&lobby, "#btn-start-check");
    assert!(page.text("#check-intro").contains("unofficial"));
    let mut gaps = Vec::new();
    for number in 1..=28 {
        let position = if number <= 3 {
            format!("Practice {number}/3")
        } else {
            format!("Check {}/25", number - 3)
        };
        assert_eq!(page.text("#round-progress p"), position);
        assert!(!page.has("#dementor, #shade, #charms, #snitch, #btn-give-up"));
        page = child.htmx().post(&answer(&page, u32::from(number % 4 == 0)).set("took", "0"));
        match number {
            3 => page = child.press(&page, "#btn-resume"),
            28 => {}
            _ => {
                let game = |name| page.attr("#game", name).to_owned();
                gaps.push([
                    game("data-phase"),
                    game("data-effect"),
                    game("data-sounds"),
                    page.text("#prompt"),
                    page.text("#gold"),
                ]);
                assert!(!page.has("#question") && page.attr("#answer", "value").is_empty());
                patch(&server, r#"{"round": {"question": {"revealed": 3000}}}"#);
                page = child.press(&page, "#timeout-typed");
            }
        }
    }
    gaps.dedup();
    assert_eq!(gaps, [["gap", "none", "", "Get ready…", "0"]]);
    assert_eq!((&*page.text("#check-score"), page.all("#summary-missed li").len()), ("18/25", 7));
    assert_eq!(page.all(".round-stars .earned").len(), 2);
    let view = parents_view(&child, &lobby);
    assert_eq!(view.text("#missed-in-check b").split(", ").count(), 7);
    assert!(
        view.texts(".check .score") == ["18/25"] && view.text("#checks").contains("unofficial")
    );
    assert!(!view.has(".round, #heat-map [data-box]"));
}
