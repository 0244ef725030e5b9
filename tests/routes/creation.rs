//! Making a hero.

use crate::support::{Form, Page, Server, playing};

fn stats(page: &Page) -> [String; 3] {
    ["hp", "dex", "luck"].map(|stat| page.text(&format!("#creation-{stat}")))
}

#[test]
fn three_taps_make_a_hero() {
    let server = Server::start();
    let player = server.visitor();
    let page = player.open("/");
    assert_eq!(stats(&page), ["?", "?", "?"]);
    assert_eq!(page.texts(".formula"), ["2d6 × 4", "fixed at 7", "1d6"]);
    assert!(!page.has("#creation-step-talent, #creation-step-confirm, .stat-rolled"));

    let page = player.press(&page, "#btn-roll-stats");
    let rolled = stats(&page);
    assert_eq!(page.all(".stat-rolled").len(), 3);
    assert!(page.has("#btn-roll-stats[disabled]") && !page.has("#creation-step-confirm"));
    assert_eq!(page.all("#talent-choices .talent-btn[data-talent] span").len(), 7);

    let page = player.press(&page, "[data-talent=nimble-fingers]");
    let [hp, dex, luck] = &rolled;
    let summary = format!("HP {hp}/{hp} Dexterity {dex} Luck {luck} Talent Nimble Fingers");
    assert_eq!(page.text("#creation-summary"), summary);

    let sheet = player.press(&page, "#btn-start-adventure");
    assert_eq!(["#stat-hp-max", "#stat-dex", "#stat-luck"].map(|id| sheet.text(id)), rolled);
    assert_eq!(sheet.text("#stat-talent"), "Nimble Fingers");
    assert_eq!(sheet.text("#character-name"), "Wren the Minstrel");
    assert_eq!(player.open("/").path, sheet.path);
}

#[test]
fn neither_a_reload_nor_a_second_post_rolls_again() {
    let server = Server::start();
    let player = server.visitor();
    let roll = player.open("/").form("#btn-roll-stats");
    let first = stats(&player.submit(&roll));
    for _ in 0..10 {
        assert_eq!(stats(&player.submit(&roll)), first);
    }
    assert_eq!(stats(&player.open("/")), first);
}

#[test]
fn the_talent_can_be_changed() {
    let server = Server::start();
    let player = server.visitor();
    let page = player.press(&player.open("/"), "#btn-roll-stats");
    let page = player.press(&page, "[data-talent=stealth]");
    let reply = player.htmx().post(&page.form("[data-talent=empathic]"));
    assert_eq!(reply.texts(".talent-btn.selected[aria-pressed=true] b"), ["Empathic"]);
    assert!(reply.announcement().ends_with("Talent Empathic"));
}

#[test]
fn a_player_halfway_through_the_book_types_their_values() {
    let server = Server::start();
    let player = server.visitor();
    let form = player.open("/").form("#btn-type-stats");
    let form =
        form.set("hp", "9").set("hp.max", "32").set("dex", "8").set("luck", "0").set("bolt", "14");
    let page = player.press(&player.submit(&form), "[data-talent=instinct]");
    let sheet = player.enter(&page, "#input-name", "  Éloïse ");
    let shown = [
        "#character-name",
        "#stat-hp-current",
        "#stat-hp-max",
        "#stat-dex",
        "#stat-luck",
        "#purse-amount",
    ];
    assert_eq!(shown.map(|id| sheet.raw_text(id)), ["Éloïse", "9", "32", "8", "0", "14"]);
}

#[test]
fn a_bad_typed_value_is_named_and_kept() {
    let server = Server::start();
    let player = server.visitor();
    let refused =
        player.post(&player.open("/").form("#btn-type-stats").set("hp", "24").set("luck", "lots"));
    assert_eq!(refused.status, 422);
    assert_eq!(refused.alert(), "Luck: Enter a whole number from 0 to 999999.");
    assert_eq!(refused.attr("details[open] #typed-hp", "value"), "24");
    assert_eq!(refused.attr("#typed-luck", "value"), "lots");
    assert_eq!(server.count("players"), 0);
}

#[test]
fn a_refused_stat_does_not_become_the_heros_name() {
    let server = Server::start();
    let player = server.visitor();
    let book = player
        .new_rulebook("format = 1\ntitle = 'Fame'\n[stats.name]\nname = 'Name'\nstart = '1d6'");
    let rolled = player
        .press(&player.open(&format!("/characters/new?book={}", book.id())), "#btn-roll-stats");
    let refused = player.post(&rolled.form("#btn-type-stats").set("name", "lots"));
    assert_eq!(refused.status, 422);
    assert_eq!(
        ["#typed-name", "#input-name"].map(|field| refused.attr(field, "value")),
        ["lots", ""]
    );
}

#[test]
fn starting_twice_makes_one_hero_and_spares_the_next_draft() {
    let server = Server::start();
    let player = server.visitor();
    let page = player.press(&player.open("/"), "#btn-roll-stats");
    let start = player.press(&page, "[data-talent=stealth]").form("#btn-start-adventure");

    let refused = player.post(&start.clone().set("name", &"x".repeat(81)));
    assert!(refused.status == 422 && refused.alert().contains("80"));
    assert_eq!(refused.attr("#input-name", "value").len(), 81);

    let sheet = player.submit(&start);
    player.press(&player.open("/characters/new"), "#btn-roll-stats");
    assert_eq!(player.htmx().post(&start).header("hx-redirect"), sheet.path);
    assert_eq!((server.count("documents"), server.count("drafts")), (1, 1));
    assert_eq!(player.open("/").path, "/characters/new");
}

#[test]
fn steps_out_of_turn_and_unknown_ids_are_refused() {
    let server = Server::start();
    let player = server.visitor();
    let choose =
        Form::to("/characters/new/choose").set("choice", "talent").set("option", "stealth");
    assert!(player.post(&choose).alert().starts_with("Roll your stats first"));
    player.press(&player.open("/"), "#btn-roll-stats");
    assert!(player.post(&choose.set("option", "flying")).alert().contains("“flying”"));
    let unknown = player.get("/characters/new?book=atlas");
    assert_eq!((unknown.status, &*unknown.alert()), (404, "Harp has no book called “atlas”."));
}

#[test]
fn new_character_asks_first_and_leaves_the_old_hero_on_the_shelf() {
    let (_server, player, sheet) = playing();
    let question = player.press(&sheet, "#btn-reset-char");
    assert_eq!(question.text("h1"), "Start a new character?");
    assert_eq!(
        stats(&player.open(question.attr("#confirm-new-character", "href"))),
        ["?", "?", "?"]
    );
    assert_eq!(player.open("/characters").texts(".character-card h2"), ["Ada"]);
}

#[test]
fn typing_a_higher_hp_over_a_roll_raises_the_maximum_too() {
    let server = Server::start();
    let player = server.visitor();
    let rolled = player.press(&player.open("/"), "#btn-roll-stats");
    let page = player.press(&player.enter(&rolled, "#typed-hp", "50"), ".talent-btn");
    assert!(page.text("#creation-summary").starts_with("HP 50/50"));
}
