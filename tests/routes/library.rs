//! Finding a title, and starting it.

use crate::support::{Form, Page, Server, Visitor};

fn first_result(player: &Visitor, query: &str) -> Page {
    let page =
        player.open(&format!("/books?{}", serde_urlencoded::to_string([("q", query)]).unwrap()));
    player.open(page.attr(".book-result a", "href"))
}

/// A hero from a quick start, or from the only button if there is nothing to roll.
fn start(player: &Visitor, link: &str) -> Page {
    let creation = player.open(link);
    let button =
        ["#btn-start-adventure", "#btn-quick-start"].into_iter().find(|it| creation.has(it));
    let sheet = player.press(&creation, button.unwrap());
    assert!(sheet.text(".eyebrow").ends_with(&creation.text(".eyebrow")), "{link}");
    sheet
}

/// Adds a foe by this button, with 5 for each number that it asks for, and fights to the end.
fn fight(player: &Visitor, sheet: &Page, button: &str) {
    let mut add = sheet.form(button).set("name", "Imp");
    for (name, value) in &mut add.fields {
        if value.is_empty() && (name == "hp" || name.starts_with("stat-")) {
            *value = "5".into();
        }
    }
    let added = player.post(&add);
    assert_eq!(added.status, 303, "{}: {}", sheet.text(".eyebrow"), added.alert());
    // A book without rules for a round has its foes wounded by hand.
    let page = player.open(&sheet.path);
    if !page.has("#btn-round") {
        player.post(&page.form(".combatant:last-child .btn-damage").set("amount", "5"));
    }
    // Play stops short of a round that could kill, so it may take several taps.
    let is_over = |_| {
        for play in ["to-the-end", "next", "to-the-end"] {
            let round = Form::to(&format!("{}/actions", sheet.path)).set("do", "round");
            assert!(player.post(&round.set("play", play)).status < 500);
        }
        player.open(&sheet.path).body.contains("id=\"fight-result\"")
    };
    // A party of four that cannot hit falls only to four blows, of which about one in four lands.
    assert!((0..150).any(is_over), "{}", sheet.text(".eyebrow"));
}

fn play_every_title(language: &str) {
    let server = Server::start();
    let player = server.visitor().with("Accept-Language", language);
    let library = player.open("/books");
    let (links, mut fights) = (library.all(".book-result > a:first-child"), 0);
    for link in links.iter().map(|link| link.attr("href").unwrap()) {
        let first = start(&player, link);
        let buttons = first.all("#fight-head button[id^=btn-add-combatant]");
        for (index, button) in buttons.iter().enumerate() {
            let fresh = (index > 0).then(|| start(&player, link));
            fight(
                &player,
                fresh.as_ref().unwrap_or(&first),
                &format!("#{}", button.attr("id").unwrap()),
            );
            fights += 1;
        }
    }
    assert!(links.len() >= 114 && fights > links.len(), "{} titles, {fights} fights", links.len());
}

#[test]
fn every_title_starts_in_english_and_each_of_its_fights_plays_to_the_end() {
    play_every_title("en");
}

#[test]
fn every_title_starts_in_french_and_each_of_its_fights_plays_to_the_end() {
    play_every_title("fr");
}

#[test]
fn a_book_is_a_few_letters_and_two_taps_from_a_first_visit() {
    let server = Server::start();
    let player = server.visitor();
    let first = player.open("/");
    assert_eq!(first.text(".eyebrow"), "The Harp of Four Seasons");
    let url = format!("{}&q=freeway fi", first.attr("#input-book-search", "hx-get"));
    let found = player.htmx().get(&url);
    assert_eq!(found.announcement(), "1 title");
    let sheet =
        player.press(&player.open(found.attr(".book-result a", "href")), "#btn-quick-start");
    assert_eq!(sheet.text(".eyebrow"), "Freeway Fighter");
    assert!((26..=36).contains(&sheet.text("#stat-stamina-max").parse().unwrap()));
    assert!(sheet.text("#companions").contains("Firepower"));

    assert!(!player.htmx().get("/books?brief=true&q=").has(".book-result"));
    assert_eq!(player.htmx().get("/books?brief=true&q=ff").all(".book-result").len(), 5);
}

#[test]
fn the_library_lists_each_series_in_order_under_the_players_latest_titles() {
    let server = Server::start();
    let player = server.visitor();
    assert!(!player.open("/books").has("#recent-titles"));
    player.quick_hero("castle-death");
    player.enter(&player.open("/characters/new?book=blank"), "#input-title", "<Mine>");
    let page = player.with("Accept-Language", "fr").open("/books");
    assert_eq!(
        page.texts("#recent-titles a"),
        ["<Mine> · Feuille vierge", "La Forteresse maudite"]
    );
    assert_eq!(
        page.texts("#series-fighting-fantasy .book-result")[2],
        "3 La Forêt de la Malédiction"
    );
    assert!(!server.visitor().open("/books").has("#recent-titles"));
    assert_eq!(first_result(&player, "lone wolf 7").text(".eyebrow"), "Castle Death");
}

#[test]
fn an_unknown_book_is_played_under_its_typed_title() {
    let server = Server::start();
    let player = server.visitor();
    let page = player.open("/books?q=Zork+%26+%3CZed%3E");
    assert!(!page.has(".book-result"));
    let blank = player.open(page.attr("#blank-book-link", "href"));
    let title = |sheet: Page| sheet.text(".eyebrow");
    assert_eq!(title(player.press(&blank, "#btn-start-adventure")), "Zork & <Zed> · Blank sheet");

    let creation = player.open(page.attr("#no-such-book [href*='=fighting-fantasy']", "href"));
    assert_eq!(
        title(player.press(&creation, "#btn-quick-start")),
        "Zork & <Zed> · Fighting Fantasy"
    );
    let picked = player.press(&player.press(&creation, "#btn-roll-stats"), ".option");
    assert_eq!(player.press(&picked, "#btn-start-adventure").text("#attempt"), "Attempt 2");
}

#[test]
fn a_quick_start_keeps_what_is_rolled_and_picked_and_makes_one_hero() {
    let server = Server::start();
    let player = server.visitor();
    let rolled =
        player.press(&player.open("/characters/new?book=flight-from-the-dark"), "#btn-roll-stats");
    let picked = player.press(&rolled, ".option[value=tracking]");
    let sheet = player.press(&picked, "#btn-quick-start");
    assert_eq!(sheet.text("#stat-combat_skill"), rolled.text("#creation-combat_skill"));
    let disciplines = sheet.text("#stat-disciplines");
    assert!(disciplines.contains("Tracking") && disciplines.split(", ").count() == 5);
    assert_eq!(player.press(&picked, "#btn-quick-start").path, sheet.path);
    assert_eq!(player.heroes().len(), 1);
}

#[test]
fn creation_says_what_to_check_and_takes_the_right_number() {
    let server = Server::start();
    let player = server.visitor();
    assert!(!first_result(&player, "deathtrap").has("#caveat"));
    let creation = first_result(&player, "deathmoor");
    assert!(creation.text("#caveat").starts_with("Check against your book: "));
    assert!(creation.text("#caveat").contains("Provisions"));
    // Whether it has a potion is unknown, so none is picked for the player.
    let rolled = player.press(&creation, "#btn-roll-stats");
    assert!(rolled.has(".option.selected[value=no_potion]"));
    let refused = player.post(&rolled.typed("#correct-gold", "lots"));
    assert!(refused.status == 422 && refused.alert().starts_with("Gold"), "{}", refused.alert());
    assert_eq!(refused.attr("#correct-gold", "value"), "lots");
    let sheet = player.enter(&rolled, "#correct-gold", " 12 ");
    assert_eq!(sheet.texts("#purse-amount, #stat-provisions"), ["12", "10"]);
    assert!(!sheet.has(".item-name") && sheet.text("#rules-modal").contains("Check against"));
}

#[test]
fn a_new_hero_shares_the_map_of_the_same_title_however_it_was_named() {
    let server = Server::start();
    let player = server.visitor();
    let typed = |title| {
        let creation = player.open("/characters/new?book=fighting-fantasy");
        let picked = player.press(&player.press(&creation, "#btn-roll-stats"), ".option");
        player.enter(&picked, "#input-title", title)
    };
    let old =
        player.enter(&player.walk(&typed("le labyrinthe de la mort"), "1"), "#section-note", "Pit");
    let new = player.walk(&player.quick_hero("deathtrap-dungeon"), "1");
    assert_eq!(new.texts(".eyebrow, #attempt"), ["Deathtrap Dungeon", "Attempt 2"]);
    assert!(new.text("#trail-known").contains("Pit"));
    assert_eq!(
        player.open(&old.path).text(".eyebrow"),
        "le labyrinthe de la mort · Fighting Fantasy"
    );
    let again = player.press(&player.open(new.attr("#title-link", "href")), "#btn-try-again");
    assert_eq!(player.press(&again, "#btn-quick-start").text("#attempt"), "Attempt 3");

    let first = player.quick_hero("city-of-thieves");
    assert_eq!(
        typed("FF 5").texts(".eyebrow, #attempt"),
        ["City of Thieves · Fighting Fantasy", "Attempt 2"]
    );
    assert_eq!(player.open(&first.path).text(".eyebrow"), "City of Thieves");
    assert_eq!(server.count("titles"), 2);

    // An import finds the map too, whichever of the two was there first.
    let export = |sheet: &Page| player.get(&format!("{}/export", sheet.path)).body;
    let other = server.visitor();
    other.walk(&other.quick_hero("deathtrap-dungeon"), "7");
    assert_eq!(other.import(export(&old)).text("#attempt"), "Attempt 2");
    assert_eq!(other.open("/characters").all("#maps a").len(), 1);
}

#[test]
fn turning_past_the_last_section_warns_and_is_allowed() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.quick_hero("trial-of-champions");
    assert!(!player.walk(&sheet, "400").has("#past-last-section"));
    let reply = player.htmx().post(&sheet.typed("#input-section", "401"));
    assert_eq!(reply.text("#current-section"), "401");
    assert!(reply.text("#past-last-section").contains("400"));
    assert!(!player.walk(&player.quick_hero("deathmoor"), "999").has("#past-last-section"));
}

#[test]
fn a_series_knows_its_famous_items_by_their_printed_names() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.hero_of("lone-wolf", crate::books::KAI);
    let found = player.enter(&sheet, "#input-item", "the sommerswerd");
    assert!(found.text("#list-special").contains("Combat Skill +8"));
    let hurt =
        player.enter(&player.enter(&found, "#input-item", "Laumspur"), "#edit-stat-endurance", "5");
    assert_eq!(player.press(&hurt, "#btn-action-drink").text("#stat-endurance-current"), "9");
}

#[test]
fn a_heros_health_keeps_its_name_where_the_foes_have_another() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.add_combatant(&player.quick_hero("blood-of-the-zombies"), "name=Horde&hp=9");
    assert_eq!(sheet.texts(".vitals > .visually-hidden"), ["Stamina", "Zombies"]);
}
