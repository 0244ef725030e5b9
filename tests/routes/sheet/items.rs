//! Entries in the item field, and the book's actions.

use crate::support::Server;

#[test]
fn an_entry_says_what_it_came_to_until_the_next_step_and_is_one_undo() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.hero_of("fighting-fantasy", "skill_potion");
    let page = player.enter(&sheet, "#input-item", "rope, a lantern, 2 torches and 5 gold pieces");
    let said = "Added “rope”, “lantern”, “torches” ×2. Gold up 5, from 0 to 5";
    assert_eq!(
        page.text("#add-item-form + .understood").replace('\u{a0}', " "),
        format!("{said}.")
    );
    assert!(page.text("#undo-bar").replace('\u{a0}', " ").contains(said));
    assert_eq!(page.texts(".item-name")[1..], ["rope", "lantern", "torches"]);

    let reply = player.htmx().post(&page.form("#btn-roll-1d6"));
    assert!(reply.has("#items .entry-note") && !reply.has(".understood"));
    player.reload_and_press(&page, "#btn-undo");
    let undone = player.reload_and_press(&page, "#btn-undo");
    assert_eq!(undone.texts("#purse-amount, .item-name, .understood"), ["0", "Potion of Skill"]);
    assert!(!player.enter(&undone, "#input-item", "3 of Clubs").has(".understood"));
}

#[test]
fn an_entry_names_another_list_a_spare_and_a_full_purse_and_survives_an_export() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.enter(&player.quick_hero("lone-wolf"), "#edit-stat-crowns", "45");
    let page = player.enter(&sheet, "#input-item", "shield, Shield, 12 Gold Crowns");
    let said = "Added “shield” (Special Items), “Shield” (Special Items). A second “Shield” adds nothing. \
        Gold Crowns up 5, from 45 to 50. Gold Crowns: no room for 7 more.";
    assert_eq!(page.text(".understood"), said);
    let file = player.get(&format!("{}/export", page.path)).body;
    assert_eq!(server.visitor().import(file).text(".understood"), said);
}

#[test]
fn a_meal_at_full_health_warns_first_and_a_repeated_post_eats_one() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.hero_of("fighting-fantasy", "skill_potion");
    let warned = player.post(&sheet.form("#btn-action-eat"));
    assert!(warned.status == 409 && warned.alert().starts_with("That would restore nothing"));
    assert_eq!(warned.text("#btn-action-eat .count"), "×10");
    let fed = player.press(&warned, "#btn-action-eat");
    assert_eq!(fed.text("#stat-provisions"), "9");

    let hurt = player.enter(&fed, "#edit-stat-stamina", "3");
    player.press(&hurt, "#btn-action-eat");
    let again = player.post(&hurt.form("#btn-action-eat"));
    assert!(again.alert().starts_with("One has just been used"));
    assert_eq!(again.texts("#stat-stamina-current"), ["7"]);
    assert_eq!(player.press(&again, "#btn-action-eat").text("#stat-provisions"), "7");
}
