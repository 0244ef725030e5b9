//! Buying, wearing and using things from the trunk.

use super::*;

fn preview(child: &Visitor, game: &Page, item: &str) -> Page {
    child.open(&format!("{}/trunk?item={item}", game.path))
}

#[test]
fn a_preview_is_free_and_a_purchase_applies_once() {
    let (server, child, lobby) = enrolled();
    patch(&server, r#"{"trunk": {"gold": 1020}}"#);
    let page = preview(&child, &lobby, "spellbook");
    assert_eq!(page.attr("#shop", "data-skin"), "spellbook");
    assert_eq!(child.open(&lobby.path).attr("#game", "data-skin"), "ember");

    for (item, gold) in [("spellbook", "20"), ("light", "10")] {
        let buy = preview(&child, &lobby, item).form("#btn-buy");
        assert_eq!([(); 2].map(|()| child.submit(&buy).text("#gold")), [gold; 2]);
    }
    assert_eq!(child.open(&lobby.path).attr("#game", "data-skin"), "spellbook");
    let again = child.press(&preview(&child, &lobby, "light"), "#btn-buy");
    assert_eq!([again.text("#gold"), again.text("#item-light .held")], ["0", "×2"]);
}

#[test]
fn a_trunk_that_is_out_of_date_says_that_nothing_was_bought() {
    let (server, child, lobby) = enrolled();
    patch(&server, r#"{"trunk": {"gold": 100}}"#);
    let buy = preview(&child, &lobby, "frog").form("#btn-buy");
    for (key, said) in [("one", "It’s yours!"), ("two", "Nothing was bought")] {
        let [first, resent] =
            [(); 2].map(|()| child.htmx().with("Idempotency-Key", key).post(&buy));
        assert!(first.announcement().starts_with(said) && !resent.has("#verdict, #unbought"));
    }
    let (stale, plain) = (child.htmx().post(&buy), child.submit(&buy));
    for page in [&stale, &plain] {
        assert!(
            page.text("#unbought").starts_with("Nothing was bought")
                && !page.body.contains("It’s yours")
        );
        assert_eq!(page.text("#gold"), "85");
    }
    assert_eq!(child.press(&plain, "#btn-buy").text("#item-frog .held"), "×2");
}

#[test]
fn an_untimed_learner_is_offered_no_helper_that_needs_the_clock() {
    let (server, child, lobby) = enrolled();
    patch(&server, r#"{"trunk": {"gold": 200}, "settings": {"pace": "untimed"}}"#);
    let pages = ["frog", "hourglass", "light", "luck"].map(|item| preview(&child, &lobby, item));
    assert_eq!(pages.each_ref().map(|page| page.has("#btn-buy")), [false, false, true, true]);
    assert!(pages[0].text("#verdict").contains("without a clock"));
}

#[test]
fn there_is_no_debt_and_nothing_is_worn_unbought() {
    let (server, child, lobby) = enrolled();
    patch(&server, r#"{"trunk": {"gold": 200}}"#);
    let (toad, sparks) = (preview(&child, &lobby, "toad"), preview(&child, &lobby, "sparks"));
    child.press(&sparks, "#btn-buy");
    let refused = child.post(&toad.form("#btn-buy"));
    assert_eq!((refused.status, &*refused.alert()), (422, "You need 100 more gold."));
    assert!(!refused.has("#btn-buy") && refused.text("#gold") == "100");
    assert_eq!(child.post(&toad.form("#btn-buy").set("do", "wear")).status, 422);
    assert!(child.get(&format!("{}/trunk?item=broom", lobby.path)).alert().contains("broom"));
}

#[test]
fn every_thing_has_its_own_picture_and_shows_in_play() {
    let (server, child, mut page) = in_a_round();
    patch(&server, r#"{"trunk": {"gold": 7720}}"#);
    let mut pictures = std::collections::BTreeSet::new();
    for (items, shown) in [
        ("frog light hourglass luck", "#charms [value=ITEM] img"),
        ("meadow sky lake spellbook map", "[data-skin=ITEM] .backdrop"),
        ("sparks stars fire", "[data-trail=ITEM] img"),
        ("toad cat owl phoenix", "[data-pet=ITEM]"),
    ] {
        for item in items.split(' ') {
            child.press(&preview(&child, &page, item), "#btn-buy");
            let reply = child.htmx().post(&answer(&page, 0));
            let picture = child.open(reply.attr(&shown.replace("ITEM", item), "src"));
            assert!(picture.body.contains("<svg") && pictures.insert(picture.body), "{item}");
            page = child.open(&page.path);
        }
    }
    let put_away = child.press(&preview(&child, &page, "phoenix"), "#btn-put-away");
    assert!(!child.open(&page.path).has("[data-pet]"));
    child.press(&put_away, "#btn-wear");
    assert!(child.open(&page.path).has("[data-pet=phoenix]"));
}

#[test]
fn a_charm_acts_at_once_and_is_spent_only_if_it_does_something() {
    let (server, child, page) = in_a_round();
    assert!(child.post(&page.form("#charm-light")).alert().contains("Student Trunk"));
    patch(
        &server,
        r#"{"trunk": {"held": {"light": 2, "frog": 1}}, "round": {"question": {"frozen": 60000}}}"#,
    );
    for charm in ["#charm-light", "#charm-light", "#charm-frog"] {
        child.press(&page, charm);
    }
    let page = child.open(&page.path);
    assert_eq!(page.texts("#charms .held"), ["1", "1", "0", "0"]);
    assert!(page.has("#star-grid") && page.texts("#charms [aria-disabled=false] kbd") == ["F"]);
}
