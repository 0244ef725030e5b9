//! Division and missing factors, and the hints for every kind.

use super::*;

#[test]
fn each_kind_is_written_explained_and_marked_in_each_language() {
    for (kind, language, question, caption, hint, solved) in [
        ("times", "en", "7 × 9", "7 rows of 9", "10 × 7 = 70 Now take away 7.", "7 × 9 = 63"),
        (
            "divide",
            "en",
            "63 ÷ 7",
            "63 stars in 7 rows. How many in each row?",
            "7 × 10 = 70 Count back in 7s to 63. How many 7s now?",
            "63 ÷ 7 = 9",
        ),
        (
            "missing",
            "en",
            "7 × ? = 63",
            "7 rows of how many make 63 stars?",
            "7 × 10 = 70 Count back in 7s to 63. How many 7s now?",
            "7 × 9 = 63",
        ),
        (
            "divide",
            "fr",
            "63 : 7",
            "63 étoiles en 7 rangées. Combien par rangée ?",
            "7 × 10 = 70 Recule de 7 en 7 jusqu’à 63. Combien de fois 7 ?",
            "63 : 7 = 9",
        ),
        (
            "missing",
            "fr",
            "7 × … = 63",
            "7 rangées de combien font 63 étoiles ?",
            "7 × 10 = 70 Recule de 7 en 7 jusqu’à 63. Combien de fois 7 ?",
            "7 × 9 = 63",
        ),
    ] {
        let (server, family, lobby) = enrolled();
        let family = family.with("Accept-Language", language);
        family.submit(&settings_form(&family, &lobby).set("kind", kind));
        assert_eq!(family.press(&lobby, "#btn-start-round").attr("#question", "data-kind"), kind);
        patch(&server, r#"{"round": {"question": {"a": 7, "b": 9}}}"#);
        let page = family.submit(&answer(&family.open(&lobby.path), 1));
        assert!(!page.has("#hint") && page.text("#learner-name") == "Mina");
        let page = family.submit(&answer(&page, 2));
        assert_eq!(
            ["#question", "#star-caption", "#hint"].map(|it| page.text(it)),
            [question, caption, hint]
        );
        assert_eq!([".star-row", ".star"].map(|it| page.all(it).len()), [7, 63]);
        assert_eq!(family.submit(&answer(&page, 0)).text("#gold"), "1");

        let view = parents_view(&family, &page);
        assert_eq!(view.texts("#trouble-list li"), [solved]);
        assert_eq!(
            view.text("#weeks b").split(" · ").count(),
            if kind == "times" { 2 } else { 3 },
            "it names the kind"
        );
        assert_eq!(view.all(&format!(".heat-map[data-kind={kind}] [data-box]")).len(), 2);
        assert_eq!(view.all(".heat-map [data-box]").len(), 2, "no other kind has moved");
    }
}

#[test]
fn the_kinds_are_ticked_one_by_one_and_never_all_unticked() {
    let (_server, family, lobby) = enrolled();
    let ticked = |view: Page| -> Vec<String> {
        view.all("[name=kind][checked]")
            .iter()
            .map(|it| it.attr("value").unwrap().to_owned())
            .collect()
    };
    let stale = settings_form(&family, &lobby);
    let refused = family.post(&stale.clone().without("kind"));
    assert_eq!(
        (refused.status, &*refused.alert()),
        (422, "Your changes are not saved yet. Keep at least one kind of question ticked.")
    );
    family.submit(&stale.clone().set("kind", "divide").set("daily_goal", "3"));
    let mut second = stale.clone();
    second.fields.push(("kind".into(), "missing".into()));
    assert_eq!(ticked(family.submit(&second)), ["divide", "missing"]);

    // An edit that has waited in a browser since before there were kinds.
    let released = Form::to(&format!("{}/settings", lobby.path)).set("pace", "relaxed");
    let view = family.submit(&released.clone().set("seen", r#"{"pace":"normal","table":""}"#));
    assert_eq!(view.text("#daily_goal [selected]"), "3 rounds");
    assert_eq!(ticked(view), ["divide", "missing"]);
    assert_eq!(ticked(family.submit(&released)), ["times"], "the default");
}
