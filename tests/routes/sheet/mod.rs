//! The character sheet: stats, items, refusals, and what a reply holds.

mod items;
mod numbers;
mod regions;
mod tabs;

use crate::support::{Page, playing};

fn hp(page: &Page) -> String {
    format!("{}/{}", page.raw_text("#stat-hp-current"), page.raw_text("#stat-hp-max"))
}

#[test]
fn everything_is_as_it_was_left_after_a_crash() {
    let (mut server, player, sheet) = playing();
    for button in
        ["#btn-hp-minus5", "#btn-dex-plus", "#btn-bolt-plus", "#btn-roll-2d6", "#btn-luck-minus"]
    {
        player.press(&sheet, button);
    }
    player.enter(&sheet, "#input-item", "Lantern");
    player.enter(&sheet, "#notes-area", "Avoid 87.");
    let before = player.reload_and_press(&sheet, "#btn-undo");
    server.restart();
    let after = player.open("/");
    assert_eq!(after.text("#sheet-main"), before.text("#sheet-main"));
    assert_eq!((&*hp(&after), &*after.text("#notes-area")), ("15/20", "Avoid 87."));
    assert_eq!(player.press(&after, "#btn-redo").texts(".item-name"), ["Lantern"]);
}

#[test]
fn buttons_move_their_stat_and_stop_at_its_ends() {
    let (_server, player, sheet) = playing();
    for (button, value, expected) in [
        ("hp-plus5", "#stat-hp-current", "20"),
        ("hp-minus5", "#stat-hp-current", "15"),
        ("hp-minus", "#stat-hp-current", "14"),
        ("hp-plus5", "#stat-hp-current", "19"),
        ("hp-plus", "#stat-hp-current", "20"),
        ("dex-minus", "#stat-dex", "6"),
        ("luck-plus", "#stat-luck", "4"),
        ("bolt-minus", "#purse-amount", "0"),
        ("bolt-plus", "#purse-amount", "1"),
    ] {
        assert_eq!(
            player.press(&sheet, &format!("#btn-{button}")).raw_text(value),
            expected,
            "{button}"
        );
    }
    for (label, icon) in [
        ("#health", "heart"),
        (".stat", "sparkle"),
        (".stat", "clover"),
        (".choice", "star"),
        ("#purse", "money-bag"),
    ] {
        assert!(sheet.has(&format!("{label} use[href$='#{icon}']")), "{icon}");
    }
}

#[test]
fn the_bar_shows_the_share_left() {
    let (_server, player, sheet) = playing();
    for (value, class, width) in [
        ("13", "high", "65.0%"),
        ("12", "mid", "60.0%"),
        ("6", "low", "30.0%"),
        ("2", "critical", "10.0%"),
    ] {
        let page = player.reload_and_enter(&sheet, "#edit-stat-hp", value);
        assert_eq!(page.attr("#hp-bar-fill", "class"), format!("bar-fill hp-{class}"));
        assert_eq!(page.attr("#hp-bar-fill", "width"), width);
    }
}

#[test]
fn death_offers_undo_or_a_new_hero_and_does_not_lock() {
    let (_server, player, sheet) = playing();
    assert!(!sheet.has("#death-notice"));
    let reply = player.htmx().post(&sheet.typed("#edit-stat-hp", "0"));
    assert_eq!(reply.announcement(), "HP down 20, from 20 to 0. The hero has died");
    assert_eq!(reply.attr("#death-notice a", "href"), "/characters/new?book=harp");
    assert!(!player.press(&sheet, "#btn-hp-plus").has("#death-notice"));
    let dead = player.press(&sheet, "#btn-hp-minus5");
    assert_eq!(hp(&player.press(&dead, "#death-notice button")), "1/20");
}

#[test]
fn every_number_the_name_and_the_talent_can_be_changed() {
    let (_server, player, sheet) = playing();
    assert_eq!(hp(&player.enter(&sheet, "#edit-max-hp", "12")), "12/12");
    assert_eq!(player.enter(&sheet, "#edit-stat-dex", "11").text("#stat-dex"), "11");
    assert_eq!(player.enter(&sheet, "#edit-stat-bolt", "999999").text("#purse-amount"), "999999");
    assert_eq!(player.enter(&sheet, "#edit-name", "Bea").text("#character-name"), "Bea");
    assert_eq!(player.press(&sheet, "#option-talent-instinct").text("#stat-talent"), "Instinct");
}

#[test]
fn a_refusal_names_its_cause_keeps_the_text_and_stores_nothing() {
    let (server, player, sheet) = playing();
    let long = "é".repeat(61);
    for (field, text, cause) in [
        ("#edit-stat-hp", "21", "from 0 to 20"),
        ("#edit-max-hp", "0", "from 1 to 999999"),
        ("#edit-stat-luck", "=-1", "from 0 to 999999"),
        ("#edit-stat-bolt", "2.5", "whole number"),
        ("#edit-name", " ", "Type a name"),
        ("#input-item", &long, "at most 60 characters"),
    ] {
        let page = player.post(&sheet.typed(field, text));
        assert!(page.status == 422 && page.alert().contains(cause), "{}", page.alert());
        assert_eq!(page.attr(field, "value"), text);
        assert!(!page.has(&format!("details:not([open]) {field}")));
        let reply = player.htmx().post(&sheet.typed(field, text));
        assert_eq!((reply.status, reply.alert()), (422, page.alert()));
    }
    assert_eq!(server.count("steps"), 0);
}

#[test]
fn items_keep_their_order_and_may_repeat() {
    let (_server, player, sheet) = playing();
    for name in ["  Rope ", "Lantern", "Rope"] {
        player.enter(&sheet, "#input-item", name);
    }
    let page = player.enter(
        &player.open("/"),
        "#item-list li:nth-child(3) input[name=name]",
        "Short rope",
    );
    assert_eq!(page.texts(".item-name"), ["Rope", "Lantern", "Short rope"]);
    let page = player.press(&page, "#item-list li:nth-child(2) .btn-remove-item");
    assert_eq!(page.texts(".item-name"), ["Rope", "Short rope"]);
    assert_eq!(
        player.press(&page, "#btn-undo").texts(".item-name"),
        ["Rope", "Lantern", "Short rope"]
    );
}

#[test]
fn a_stale_tab_cannot_remove_the_wrong_item() {
    let (_server, player, sheet) = playing();
    player.enter(&sheet, "#input-item", "Rope");
    let remove_first = player.enter(&sheet, "#input-item", "Lantern").form(".btn-remove-item");
    player.submit(&remove_first);
    let reply = player.htmx().post(&remove_first);
    assert_eq!((reply.status, &*reply.alert()), (404, "That item is no longer in the inventory."));
    assert_eq!(reply.texts(".item-name"), ["Lantern"]);
}

#[test]
fn a_reply_holds_only_the_regions_that_changed() {
    let (_server, player, sheet) = playing();
    for (form, changed) in [
        (sheet.form("#btn-hp-minus"), &["#vitality", "#health-now", "#btn-check-skill-hp"][..]),
        (
            sheet.form("#btn-dex-plus"),
            &[
                "#stats-bar",
                "#effects",
                "#choices",
                "#health-now",
                "#death",
                "#dice-buttons",
                "#other-checks",
            ],
        ),
        (sheet.form("#btn-roll-1d6"), &["#luck-offers", "#dice-tray", "#dice-history"]),
        (sheet.typed("#input-item", "Rope"), &["#belongings", "#items"]),
        (sheet.form("#btn-undo").without("revision"), &["#belongings", "#items"]),
    ] {
        let reply = player.htmx().post(&form);
        assert_eq!(
            reply.regions(),
            [changed, &["#journal-section", "#undo-bar", "#status"]].concat()
        );
    }
}

#[test]
fn health_redraws_the_checks_of_a_book_that_tests_it_or_waits_on_it() {
    let (_server, player, _) = playing();
    for check in ["stat = 'hp'", "when = 'hp > 3'"] {
        let text = format!("format = 1\nextends = 'harp'\n[checks.luck]\n{check}");
        let sheet = player.hero_of(player.new_rulebook(&text).id(), "stealth");
        assert!(player.htmx().post(&sheet.form("#btn-hp-minus")).has("#dice-buttons"), "{check}");
    }
}

#[test]
fn taps_from_many_tabs_at_once_all_count() {
    let (_server, player, sheet) = playing();
    let tap = sheet.form("#btn-bolt-plus");
    std::thread::scope(|tabs| {
        for _ in 0..8 {
            tabs.spawn(|| (0..10).for_each(|_| assert_eq!(player.post(&tap).status, 303)));
        }
    });
    assert_eq!(player.open("/").text("#purse-amount"), "80");
}

#[test]
fn a_repeated_key_changes_nothing_and_answers_as_a_success() {
    let (server, player, sheet) = playing();
    let retrying = player.with("Idempotency-Key", "one");
    assert_eq!(retrying.post(&sheet.typed("#edit-stat-hp", "99")).status, 422);
    retrying.press(&sheet, "#btn-hp-minus");
    assert_eq!(hp(&retrying.press(&sheet, "#btn-hp-minus")), "19/20");
    let reply = retrying.htmx().post(&sheet.form("#btn-hp-minus"));
    assert_eq!((reply.status, &*hp(&reply)), (200, "19/20"));

    let other = server.visitor();
    let theirs = other.new_hero("Bea");
    assert_eq!(hp(&other.with("Idempotency-Key", "one").press(&theirs, "#btn-hp-minus")), "19/20");
}

#[test]
fn markup_in_a_players_text_stays_text() {
    let (_server, player, sheet) = playing();
    let text = r#""><i id=x>{ $a }</textarea></hx-partial>&amp;'"#;
    for field in ["#edit-name", "#input-item", "#notes-area"] {
        assert!(!player.htmx().post(&sheet.typed(field, text)).has("#x"));
    }
    let page = player.open("/");
    assert_eq!(
        ["#character-name", ".item-name", "#notes-area"].map(|it| page.raw_text(it)),
        [text; 3]
    );
    for path in
        ["/", "/characters", &format!("{}/journal", sheet.path), &format!("{}/leave", sheet.path)]
    {
        assert!(!player.open(path).has("#x") && !player.htmx().open(path).has("#x"));
    }
}

#[test]
fn the_rules_come_from_the_rulebook() {
    let (_server, _player, sheet) = playing();
    assert_eq!(sheet.attr("#btn-rules", "href"), "#rules-modal");
    assert_eq!(
        sheet.texts("#rules-modal h3"),
        ["The Harp of Four Seasons", "Stats", "Talent", "Inventory", "Dice", "Fight"]
    );
    let rules = sheet.text("#rules-modal");
    for fact in
        ["wandering musician", "HP starts at 2d6 × 4", "Nimble Fingers", "24 items", "Luck check"]
    {
        assert!(rules.contains(fact), "{fact}");
    }
}

#[test]
fn an_item_redraws_a_check_that_waits_on_its_list() {
    let (_server, player, _) = playing();
    let text = "format = 1\nextends = 'harp'\n[checks.luck]\nwhen = 'bag > 0'";
    let sheet = player.hero_of(player.new_rulebook(text).id(), "stealth");
    assert!(sheet.has("#btn-check-luck[aria-disabled]"));
    let reply = player.htmx().post(&sheet.typed("#input-item", "Rope"));
    assert!(reply.has("#btn-check-luck:not([aria-disabled])"));
}

#[test]
fn in_a_deadly_section_only_one_try_again_is_offered_dead_or_alive() {
    let (_server, player, sheet) = playing();
    let sheet = player.press(&player.walk(&sheet, "77"), "#btn-mark-death");
    let dead = player.htmx().post(&sheet.typed("#edit-stat-hp", "0"));
    assert!(
        dead.has("#btn-try-again") && dead.has("#trail-known") && !dead.has("#btn-try-again-here")
    );
    assert!(player.htmx().post(&dead.form("#btn-undo")).has("#btn-try-again-here"));
}
