//! The built-in books, from creation to their sheets, and what a player adds to one.

use crate::support::{Server, playing, sources};

pub const KAI: &str = "hunting healing tracking mindblast camouflage found_mace";

#[test]
fn each_kind_of_book_is_in_the_library_and_leads_to_its_own_sheet() {
    let server = Server::start();
    let player = server.visitor();
    let library = player.open("/books");
    for (book, options, hook) in [
        ("fighting-fantasy", "skill_potion", "#btn-action-drink_skill"),
        ("citadel-of-chaos", "", "#input-item-spells"),
        ("house-of-hell", "", "#stat-fear-max"),
        ("nightmare-castle", "", "#stat-willpower-max"),
        ("samurai", "iaijutsu", "#stat-honour"),
        ("sorcery", "wizard", "#btn-action-libra"),
        ("lone-wolf", KAI, "#btn-roll-r[aria-label$='9']"),
        ("fabled-lands", "rogue", "#btn-check-ability-thievery"),
        ("blank", "", "#btn-add-counter"),
    ] {
        assert!(library.has(&format!("#book-results [href$='={book}']")));
        let sheet = player.hero_of(book, options);
        assert!(
            sheet.has(hook)
                && sheet
                    .text("#rules-modal")
                    .contains(sheet.text(".eyebrow").trim_start_matches("Untitled book · ")),
            "{book}"
        );
        assert!(player.with("Accept-Language", "fr").open(&sheet.path).has(hook));
    }
    assert_eq!(player.open("/characters").all(".character-card").len(), 9);
}

#[test]
fn only_a_book_without_dice_says_that_a_choice_sets_its_stats() {
    let server = Server::start();
    let says_so =
        |book| server.visitor().open(&format!("/characters/new?book={book}")).has("#no-dice");
    assert_eq!(
        ["fabled-lands", "harp", "lone-wolf", "blank"].map(says_so),
        [true, false, false, false]
    );
}

#[test]
fn no_code_or_template_names_a_book_but_the_default() {
    let web =
        sources("src/web") + &sources("src/store") + &sources("templates") + &sources("static/js");
    for word in
        ["fighting-fantasy", "lone-wolf", "fabled", "stamina", "endurance", "talent", "provisions"]
    {
        assert!(!web.contains(word), "{word}");
    }
}

#[test]
fn a_blank_sheet_needs_no_roll_starts_once_and_takes_counters_and_lists() {
    let server = Server::start();
    let player = server.visitor();
    let creation = player.open("/characters/new?book=blank");
    assert!(!creation.has("#btn-roll-stats") && server.count("players") == 0);
    let start = creation.form("#btn-start-adventure");
    let sheet = player.submit(&start);
    assert_eq!(
        (player.submit(&start).path, server.visitor().post(&start).status),
        (sheet.path.clone(), 404)
    );

    let refused = player.post(&sheet.form("#btn-add-counter").fill("name=<Fuel>&value=7&max=6"));
    assert_eq!(refused.alert(), "Value: Enter a whole number from 0 to 6.");
    assert_eq!(refused.attr("#add-counter[open] [name=name]", "value"), "<Fuel>");
    player.submit(&sheet.form("#btn-add-counter").fill("name=<Fuel>&max=6"));
    let page = player.submit(&sheet.form("#btn-add-list").set("name", "Clues"));
    let page = player.enter(&player.press(&page, "#btn-_1-minus"), "#input-item-_2", "Ash");
    assert_eq!(
        [page.text("#stat-_1-current"), page.text("#item-list-_2 .item-name")],
        ["5", "Ash"]
    );
    let page = player.press(&page, "#remove-extra-1");
    assert!(
        !page.has("#stat-_1-current")
            && page.texts(".step").contains(&"<Fuel> down 1, from 6 to 5".into())
    );
}

#[test]
fn an_effect_shows_beside_the_base_value_and_moves_the_checks() {
    let (_server, player, sheet) = playing();
    let reply =
        player.htmx().post(&sheet.form("#btn-add-effect").fill("name=Potion&stat=dex&by=+2"));
    let shown =
        ["#stat-dex", "#bonus-dex", "#effects", "#btn-check-skill small"].map(|it| reply.text(it));
    assert_eq!(shown, ["7", "+2 = 9", "Potion: Dexterity +2", "2d6 ≤ 9 · 83.3%"]);
    assert!(!player.press(&player.open(&sheet.path), "#effects button").has("#bonus-dex"));
}

#[test]
fn items_have_a_quantity_a_note_and_bonuses_and_a_full_list_only_warns() {
    let (_server, player, sheet) = playing();
    let page = player.enter(&sheet, "#input-item-weapons", "Knife");
    assert!(!page.has("#stat-damage") && !page.has(".btn-equip"));
    let page =
        player.submit(&page.form("#edit-item-1").fill("quantity=3&note=<rusty>&bonus-damage=1"));
    assert_eq!(page.text("#item-1 summary"), "Knife ×3 Damage bonus +1 <rusty>");
    assert_eq!([page.text("#list-weapons .count"), page.text("#bonus-damage")], ["3/2", "+1 = 1"]);
    assert!(
        page.has("#list-weapons .over-limit")
            && !player.press(&page, "#equip-1").has("#bonus-damage")
    );

    let refused = player.post(&page.form("#edit-item-1").fill("note=kept&bonus-dex=two"));
    assert!(refused.alert().starts_with("Dexterity: Enter a whole number"));
    assert_eq!(refused.attr("#item-1 [open] [name=note]", "value"), "kept");
}

#[test]
fn in_a_long_inventory_a_whole_editor_is_one_link_away() {
    let (_server, player, sheet) = playing();
    let add = sheet.typed("#input-item", "Pebble");
    assert!((0..41).all(|_| player.post(&add).status == 303));
    let page = player.open(&sheet.path);
    assert!(!page.has("[name=quantity]"));
    assert!(player.open(page.attr("#item-7 a", "href")).has("#item-7 [open] [name=quantity]"));
}

#[test]
fn an_action_is_one_step_and_its_button_goes_when_it_can_do_no_more() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.hero_of("fighting-fantasy", "strength_potion");
    let full = sheet.text("#stat-stamina-current");
    let page = player
        .press(&player.enter(&sheet, "#edit-stat-stamina", "3"), "#btn-action-drink_strength");
    assert!(
        page.text("#stat-stamina-current") == full
            && !page.has("#btn-action-drink_strength, .item-name")
    );
    let page = player.press(&page, "#btn-undo");
    assert_eq!(
        [page.text("#stat-stamina-current"), page.text(".item-name")],
        ["3", "Potion of Strength"]
    );
}

#[test]
fn points_are_shared_out_at_creation() {
    let server = Server::start();
    let player = server.visitor();
    let text = "format = 1\ntitle = 'Mine'\nstats.wits = { name = 'Wits', start = 3 }\n[choices.study]\nname = 'Study'\npoints = 2\n\
        options.read = { name = 'Wits', effects = [{ stat = 'wits', add = 1 }] }";
    let creation = player.open(player.new_rulebook(text).attr("#play-rulebook", "href"));
    let mut page = player.press(&creation, "#btn-roll-stats");
    for (button, left) in [("option", 1), ("fewer", 2), ("option", 1), ("option", 0)] {
        page = player.press(&page, &format!("#{button}-study-read"));
        assert_eq!(
            (page.text("#points-left-study"), page.has("#start-form")),
            (format!("Points left: {left} of 2"), left == 0)
        );
    }
    assert_eq!(player.press(&page, "#btn-start-adventure").text("#stat-wits"), "5");
}

#[test]
fn a_sheet_can_have_companions_slots_words_and_no_dice() {
    let server = Server::start();
    let player = server.visitor();
    let party = player.hero_of("blood-sword", "two first_warrior second_sage");
    assert_eq!(
        party.texts(".companion > summary"),
        ["First adventurer 12/12", "Second adventurer 1/1"]
    );
    assert_eq!(
        player.press(&party, "#btn-first_endurance-minus").text("#companion-first > summary b"),
        "11/12"
    );

    let paper = player.open(&format!("{}/print", party.path)).text(".paper-stats");
    assert!(paper.contains("Rank (Second adventurer)") && !paper.contains("Third"));

    let cap = player.hero_of("destinyquest", "mage").form("#btn-add-item").fill("slot=head");
    assert_eq!(player.post(&cap).attr("[name=slot] [selected]", "value"), "head");
    let geared = player.submit(&cap.fill("name=Cap"));
    assert!(
        geared.text(".item-bonuses") == "Head"
            && geared.text(".free-slots").starts_with("Free: Necklace,")
    );

    let sheet = player.hero_of("critical-if", "");
    player.enter(&sheet, "#input-item-codewords", "Yew");
    let ticked = player.enter(&sheet, "#input-item-codewords", "<Ash>");
    assert!(
        ticked.texts("#list-codewords .words [aria-pressed=true]") == ["<Ash>", "Yew"]
            && !ticked.has("#dice-section")
    );
    assert_eq!(
        player.press(&ticked, "#list-codewords .words button").texts(".words button"),
        ["Yew"]
    );
}

#[test]
fn a_refused_difficulty_stays_in_the_field_of_its_own_check() {
    let server = Server::start();
    let player = server.visitor();
    let check = |id| {
        format!(
            "[checks.{id}]\nname = '{id}'\ndice = '2d6'\nstat = 'wits'\ndifficulty = 7\ncompare = '>='\n"
        )
    };
    let text = format!(
        "format = 1\ntitle = 'Two'\n[stats.wits]\nname = 'Wits'\nstart = 3\n{}{}",
        check("a"),
        check("b")
    );
    let sheet = player.quick_hero(player.new_rulebook(&text).id());
    let refused = player.post(&sheet.form("#check-a button[id]").set("difficulty", "hard"));
    assert_eq!(
        ["#difficulty-a", "#difficulty-b"].map(|it| refused.attr(it, "value")),
        ["hard", "7"]
    );
}
