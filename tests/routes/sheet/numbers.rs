//! The editors of numbers, which take a change or a new value.

use crate::support::playing;

#[test]
fn a_stats_editor_takes_a_change_or_a_new_value() {
    let (_server, player, sheet) = playing();
    for (typed, expected) in [
        ("50", "50"),
        ("50-8", "42"),
        ("+12", "54"),
        ("− 7", "47"),
        ("＋１.", "48"),
        ("-2d1+1", "47"),
        ("+", "47"),
        ("30 - 8", "22"),
        ("=9", "9"),
        ("-100", "0"),
    ] {
        let page = player.reload_and_enter(&sheet, "#edit-stat-bolt", typed);
        assert_eq!(
            [&page.text("#purse-amount"), page.attr("#edit-stat-bolt", "value")],
            [expected; 2]
        );
    }
    let page = player.enter(&sheet, "#edit-stat-hp", "+4");
    assert_eq!(page.text("#stat-hp-current"), "20");
    let page = player.enter(&page, "#edit-max-hp", "+4");
    assert_eq!([page.text("#stat-hp-current"), page.text("#stat-hp-max")], ["20", "24"]);
    let set = page.typed("#edit-stat-hp", "+4").set("do", "set");
    assert_eq!(player.submit(&set).text("#stat-hp-current"), "4");
}

#[test]
fn dice_in_a_change_are_shown_and_undone_with_it() {
    let (_server, player, sheet) = playing();
    let page = player.enter(&sheet, "#edit-stat-hp", "-1d6");
    let roll: i32 = page.text("#dice-result").parse().unwrap();
    assert_eq!(page.text("#dice-echo"), "1d6");
    assert_eq!(page.text("#stat-hp-current"), (20 - roll).to_string());
    assert!(page.text(".step").contains("1d6") && !page.has("#luck-offers button"));
    let undone = player.press(&page, "#btn-undo");
    assert_eq!([undone.text("#stat-hp-current"), undone.text("#dice-result")], ["20", "-"]);
}

#[test]
fn from_a_stale_page_a_change_applies_and_a_new_value_conflicts() {
    let (_server, player, stale) = playing();
    player.enter(&stale, "#edit-stat-hp", "15");
    assert_eq!(player.enter(&stale, "#edit-stat-hp", "20-8").text("#stat-hp-current"), "7");
    assert_eq!(player.enter(&stale, "#edit-stat-hp", "+4").text("#stat-hp-current"), "11");
    assert_eq!(player.enter(&stale, "#edit-stat-hp", "20").text("#stat-hp-current"), "11");
    for (typed, status) in [("9", 409), ("=9", 409), ("=11", 303)] {
        assert_eq!(player.post(&stale.typed("#edit-stat-hp", typed)).status, status, "{typed}");
    }
}

#[test]
fn the_sign_buttons_work_without_a_script() {
    let (_server, player, sheet) = playing();
    let page = player.submit(&sheet.form("#edit-stat-bolt-plus").set("value", "12"));
    assert_eq!(page.text("#purse-amount"), "12");
    // The number that was there is not an amount until it is typed.
    let asked = player.post(&page.form("#edit-stat-bolt-plus"));
    assert_eq!((asked.status, asked.attr("[open] #edit-stat-bolt", "value")), (422, "+"));
    let page = player.submit(&asked.form("#edit-stat-bolt-plus").set("value", "12"));
    assert_eq!(page.text("#purse-amount"), "24");
    let page = player.submit(&page.form("#edit-stat-bolt-minus").set("value", "-2d1+1"));
    assert_eq!(page.text("#purse-amount"), "21");
}

#[test]
fn a_negative_stat_stays_as_it_is_until_it_is_typed_over() {
    let (_server, player, _) = playing();
    let book = "format = 1\ntitle = \"Mine\"\n[stats.mood]\nname = \"Mood\"\nrange = [-9, 9]";
    let sheet = player.hero_of(player.new_rulebook(book).id(), "");
    let page = player.enter(&sheet, "#edit-stat-mood", "=-2");
    assert_eq!(player.press(&page, "#edit-stat-mood-submit").text("#stat-mood"), "-2");
    assert_eq!(player.enter(&page, "#edit-stat-mood", "-2").text("#stat-mood"), "-4");
    assert_eq!(player.enter(&page, "#edit-stat-mood", "=-2+1").text("#stat-mood"), "-3");
}

#[test]
fn editors_that_only_set_refuse_a_change() {
    let (_server, player, sheet) = playing();
    player.enter(&sheet, "#input-item", "Rope");
    let page = player.add_combatant(&sheet, "name=Rat&hp=9&stat-dex=5");
    for (field, typed) in [
        ("#edit-2-hp", "+4"),
        ("#edit-2-hp", "−3"),
        ("#edit-2-max_hp", "+4"),
        ("#edit-2-stat-dex", "-1"),
        ("#item-1 [name=quantity]", "+2"),
    ] {
        let refused = player.post(&page.typed(field, typed));
        assert!(refused.alert().contains("without a sign"), "{field}: {}", refused.alert());
    }
    assert_eq!(player.post(&page.typed("#edit-2-stat-damage", "-1")).status, 303);
    assert_eq!(player.post(&page.typed("#edit-2-hp", "+4").without("seen")).status, 303);
}
