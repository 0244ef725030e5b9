//! Rolls and checks on the sheet.

use crate::support::{Page, playing};

fn total(page: &Page) -> i32 {
    page.raw_text("#dice-result").parse().unwrap()
}

#[test]
fn a_roll_shows_its_faces_and_total_and_the_last_ten_are_kept() {
    let (_server, player, sheet) = playing();
    assert_eq!(sheet.raw_text("#dice-result"), "-");
    let mut history = Vec::new();
    for count in [1, 2].repeat(6) {
        let page = player.press(&sheet, &format!("#btn-roll-{count}d6"));
        let dice = page.all("#dice-tray .die");
        let faces: Vec<i32> =
            dice.iter().map(|die| die.attr("aria-label").unwrap().parse().unwrap()).collect();
        assert_eq!((faces.len(), faces.iter().sum()), (count, total(&page)));
        assert!(page.has(&format!("#dice-tray use[href$='#pips-{}']", faces[0])));
        history.insert(0, format!("{count}d6 {}", total(&page)));
    }
    assert_eq!(player.open("/").texts("#dice-history .dice-history-entry"), history[..10]);
}

#[test]
fn checks_show_their_chance_first_and_follow_the_stat() {
    let (_server, player, sheet) = playing();
    assert_eq!(sheet.text("#btn-check-skill"), "Skill check 2d6 ≤ 7 · 58.3%");
    assert_eq!(sheet.text("#btn-check-luck"), "Luck check 1d6 ≤ 3 · 50%");
    assert_eq!(sheet.text("#btn-check-skill-luck"), "Luck 2d6 ≤ 3 · 8.3%");
    let reply = player.htmx().post(&sheet.form("#btn-dex-plus"));
    assert_eq!(reply.text("#btn-check-skill small"), "2d6 ≤ 8 · 72.2%");
}

#[test]
fn a_check_shows_its_roll_target_and_verdict() {
    let (_server, player, sheet) = playing();
    for (luck, chance, verdict) in [("6", "100%", "Passed"), ("0", "0%", "Failed")] {
        let page = player.reload_and_enter(&sheet, "#edit-stat-luck", luck);
        assert!(page.text("#btn-check-luck").ends_with(&format!("· {chance}")));
        let reply = player.htmx().post(&page.form("#btn-check-luck"));
        assert_eq!(reply.text(".roll-meaning"), format!("{verdict} against Luck {luck}"));
        let said =
            format!("Luck check {}: {} against Luck {luck}", verdict.to_lowercase(), total(&reply));
        assert_eq!(reply.announcement(), said);
    }
}

#[test]
fn damage_is_applied_with_one_more_tap() {
    let (_server, player, sheet) = playing();
    let rolled = player.press(&sheet, "#btn-damage");
    assert_eq!(rolled.text("#stat-hp-current"), "20");
    player.press(&rolled, "#btn-apply-damage");
    let page = player.press(&rolled, "#btn-apply-damage");
    assert_eq!(page.text("#stat-hp-current"), (20 - total(&rolled)).to_string());
    assert_eq!(page.text("#btn-apply-damage"), "Applied");
    assert_eq!(player.press(&page, "#btn-undo").text("#dice-tray"), rolled.text("#dice-tray"));
}

#[test]
fn redo_never_rolls_again() {
    let (_server, player, sheet) = playing();
    let rolled = total(&player.press(&sheet, "#btn-roll-2d6"));
    for _ in 0..8 {
        assert_eq!(player.reload_and_press(&sheet, "#btn-undo").text("#dice-result"), "-");
        assert_eq!(total(&player.reload_and_press(&sheet, "#btn-redo")), rolled);
    }
}

#[test]
fn any_dice_are_echoed_with_each_die_and_the_dropped_struck_through() {
    let (_server, player, sheet) = playing();
    let page = player.enter(&sheet, "#input-dice", "4W6 kh 3 x 2 – 1");
    assert_eq!(page.text("#dice-echo"), "4d6kh3 × 2 − 1");
    let kept = page
        .all("#dice-tray span.die")
        .into_iter()
        .map(|die| die.attr("aria-label").unwrap().parse::<i32>().unwrap());
    assert_eq!((kept.sum::<i32>() * 2 - 1, page.all("#dice-tray s.die").len()), (total(&page), 1));

    let refused = player.post(&sheet.typed("#input-dice", "2d6 <b>"));
    assert_eq!((refused.status, refused.attr("#input-dice", "value")), (422, "2d6 <b>"));
    assert_eq!(refused.alert(), "At character 5: “<b>” is not part of a roll.");
    assert_eq!(
        player.enter(&sheet, "#input-dice", "100d1000*100d1000").all("#dice-tray .die").len(),
        200
    );
}

#[test]
fn a_real_roll_is_typed_and_luck_can_buy_its_pass() {
    let (_server, player, sheet) = playing();
    let page = player.submit(&sheet.form("#btn-real-check").fill("check=skill/dex&result=9"));
    assert_eq!(
        [page.text("#check-verdict"), page.text("#btn-luck-pass")],
        ["Failed", "Pass: 2 Luck"]
    );
    let page = player.press(&page, "#btn-luck-pass");
    assert_eq!(
        ["#check-verdict", "#dice-result", "#stat-luck"].map(|it| page.text(it)),
        ["Passed", "7", "1"]
    );
    assert_eq!(
        page.attr(".dice-history-entry", "title"),
        "Skill check passed: 9 (7 with Luck) against Dexterity 7"
    );
    assert_eq!(player.press(&page, "#btn-undo").text("#stat-luck"), "3");
}

#[test]
fn a_plain_roll_takes_a_modifier() {
    let (_server, player, sheet) = playing();
    let roll = |dice, modifier| sheet.typed("#input-dice", dice).set("add", modifier);
    for (dice, modifier, shown, total) in [
        ("2d1", "2", "2d1 + 2", "4"),
        ("2d1", "− 1", "2d1 − 1", "1"),
        ("2d1 x 3", "+2", "2d1 × 3 + 2", "8"),
        ("2d1", " ", "2d1", "2"),
    ] {
        let page = player.submit(&roll(dice, modifier));
        assert_eq!([page.text("#dice-echo"), page.text("#dice-result")], [shown, total]);
        assert!(page.text(".step").contains(shown) && page.text(".step").ends_with(total));
    }
    let page = player.submit(&roll("R", "20"));
    assert_eq!(page.text("#dice-echo"), "R + 20");
    assert!((20..30).contains(&page.text("#dice-result").parse::<i32>().unwrap()));
    assert!(player.post(&roll("2d6", "x")).alert().starts_with("Modifier: Enter a whole number"));
}
