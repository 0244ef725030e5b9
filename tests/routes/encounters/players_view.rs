//! The players' view.

use super::{table, turn};
use crate::support::{Form, Page, Server, Stream, Visitor};

/// Shares an encounter, and returns the path of its view.
fn share(server: &Server, master: &Visitor, page: &Page) -> String {
    let url = master.press(page, "#btn-share-view").text("#view-link");
    url.strip_prefix(&server.url()).unwrap().to_owned()
}

#[test]
fn it_shows_the_order_and_the_partys_hp_and_no_secret() {
    let (server, master, page) = table(&[
        "name=Ogre&hp=4321&max_hp=98765&armour_class=7654&initiative=87654&initiative_bonus=5432&note=Cheese",
        "name=Lurker&hp=5&initiative=20&hidden=true",
        "name=Ann&hp=9&max_hp=12&initiative=15&side=party&note=Traitor",
        "name=Rat&hp=0&max_hp=6543",
    ]);
    master.enter(&master.press(&page, "#combatant-1 [value=prone]"), "#notes-area", "Ambush");
    master.enter(&page, "#edit-name", "Mimic");
    let (path, player) = (share(&server, &master, &page), server.visitor());
    assert!(master.open(&page.path).has("#view-code path"));

    let view = player.open(&path);
    assert_eq!(view.texts(".combatant"), ["Ogre Prone Bloodied", "Ann HP 9/12", "Rat Down"]);
    assert!(!view.has("form, a[href]"));
    let html = view.text("#view")
        + &player
            .htmx()
            .get(&path)
            .body
            .replace(view.attr("script", "src").split('/').nth(2).unwrap(), "");
    for secret in ["4321", "98765", "7654", "5432", "6543"] {
        assert!(!html.contains(secret), "{secret}");
    }
    for secret in ["Cheese", "Traitor", "Lurker", "Ambush", "Mimic", "encounters", page.id()] {
        assert!(!view.body.contains(secret) && !html.contains(secret), "{secret}");
    }

    // A hidden combatant's turn does not show.
    for expected in ["Ogre 1", "Ann 1"] {
        master.press(&page, "#btn-next-turn");
        assert_eq!(turn(&player.open(&path)), expected);
    }
    master.press(&page, "#combatant-2 .btn-hide");
    assert_eq!(player.open(&path).all(".combatant").len(), 4);
}

#[test]
fn a_round_that_a_hidden_combatant_leads_seems_not_to_have_begun() {
    let (server, master, page) = table(&["name=Spy&hidden=true", "name=A", "name=B"]);
    let path = share(&server, &master, &page);
    for expected in ["A 1", "B 1", "B 1", "A 2"] {
        master.press(&page, "#btn-next-turn");
        assert_eq!(turn(&server.visitor().open(&path)), expected);
    }
}

#[test]
fn its_stream_tells_only_of_this_encounter_and_ends_with_the_sharing() {
    let (server, master, page) = table(&["name=Ogre"]);
    let (other, path) = (master.new_encounter(), share(&server, &master, &page));
    let player = server.visitor();
    let stream = Stream::of(&player, &player.open(&path));
    master.add_combatant(&other, "name=Rat");
    master.press(&page, "#btn-next-turn");
    master.reload_and_press(&page, "#btn-stop-sharing");
    assert_eq!(stream.changes_until_end(), 1);
    assert_eq!(
        [player.get(&path).status, player.get(&format!("{path}/events")).status],
        [404, 404]
    );
    assert!(player.get(&path).alert().contains("not shared any more"));
    assert_ne!(share(&server, &master, &page), path);
}

#[test]
fn its_link_is_stable_grants_nothing_else_and_goes_with_its_encounter() {
    let (server, master, page) = table(&["name=Ogre"]);
    let (path, player) = (share(&server, &master, &page), server.visitor());
    assert_eq!(share(&server, &master, &page), path);
    let mut stream = Stream::of(&player, &player.open(&path));
    assert_eq!([player.get(&page.path).status, player.post(&Form::to(&path)).status], [404, 405]);
    assert_eq!(server.count("players"), 1);
    assert!(!master.open("/export").body.contains(path.rsplit('/').next().unwrap()));

    master.press(&master.open("/encounters"), ".btn-delete");
    assert!(!stream.has_change() && player.get(&path).status == 404);
}

#[test]
fn it_needs_no_access_code() {
    let (mut server, master, page) = table(&["name=Ogre"]);
    let path = share(&server, &master, &page);
    server.restart_with_flags("--access-code secret");
    let player = server.visitor();
    let mut stream = Stream::of(&player, &player.open(&path));
    master.press(&page, "#btn-next-turn");
    assert!(stream.has_change());
    assert_eq!(player.get("/roster").header("location"), "/access");
}
