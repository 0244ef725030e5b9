//! Languages and themes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::{Form, Server, playing, sources};

/// Each key of a language, with the arguments that its message uses.
fn messages(language: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::<_, BTreeSet<_>>::new();
    let mut key = String::new();
    for line in sources(format!("locales/{language}")).lines().filter(|line| !line.starts_with('#'))
    {
        if line.starts_with(char::is_alphabetic) {
            line.split(' ').next().unwrap().clone_into(&mut key);
        }
        let arguments =
            line.split('$').skip(1).map(|rest| rest.split(' ').next().unwrap().to_owned());
        messages.entry(key.clone()).or_default().extend(arguments);
    }
    messages.remove("");
    messages
}

#[test]
fn every_language_has_every_message_with_the_same_arguments() {
    assert_ne!(sources("locales/fr"), sources("locales/en"));
    for folder in fs::read_dir("locales").unwrap() {
        assert_eq!(messages(folder.unwrap().file_name().to_str().unwrap()), messages("en"));
    }
}

/// In French, `[one]` is also chosen for 0. Words that are only true of 1 belong under `[1]`.
#[test]
fn a_french_singular_shows_its_number() {
    for line in sources("locales/fr").lines().filter(|line| line.contains("[one]")) {
        assert!(line.contains("{ $count }"), "{line}");
    }
}

#[test]
fn the_messages_are_exactly_those_that_the_code_uses() {
    let code = sources("src") + &sources("templates");
    let calls = [".t(\"", "Cause::new(\""].into_iter().flat_map(|call| code.split(call).skip(1));
    let used: BTreeSet<_> = calls.map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(used, messages("en").keys().map(String::as_str).collect());
}

#[test]
fn the_browsers_language_is_used_throughout() {
    let server = Server::start();
    let player = server.visitor().with("Accept-Language", "de, fr-CA;q=0.8, en;q=0.5");
    let sheet = player.new_hero("");
    assert_eq!(sheet.attr("html", "lang"), "fr");
    let shown = ["#character-name", "#stat-talent", "#btn-save", "#purse .stat-label"]
        .map(|it| sheet.text(it));
    assert_eq!(shown, ["Alouette des Chemins", "Discrétion", "Enregistrer", "Boulons"]);
    assert_eq!(
        player.post(&sheet.typed("#edit-stat-hp", "21")).alert(),
        "Saisissez un nombre entier de 0 à 20."
    );
    assert!(player.get("/nowhere").alert().starts_with("Il n’y a rien ici"));
}

#[test]
fn the_switches_are_remembered_and_lead_back_to_their_page() {
    let (_server, player, sheet) = playing();
    let player = player.with("Accept-Language", "en");
    assert_eq!(sheet.attr("#preferences", "data-theme"), "system");
    assert_eq!(player.press(&player.open("/characters"), "#language-fr").text("h1"), "Étagère");
    let page = player.press(&sheet, "#theme-dark");
    assert_eq!((&page.path, page.attr("html", "lang")), (&sheet.path, "fr"));
    assert_eq!(page.attr("#preferences", "data-theme"), "dark");
    assert_eq!(
        [&sheet, &page].map(|it| it.attr("#color-scheme", "content")),
        ["light dark", "dark"]
    );
    assert_eq!(player.press(&page, "#theme-system").attr("#preferences", "data-theme"), "system");
}

#[test]
fn a_switch_never_leads_to_another_site() {
    let server = Server::start();
    for back in
        ["//elsewhere.test", "/\\elsewhere.test", "http://elsewhere.test", "/\r\nX: y", "/\t/x", ""]
    {
        assert_eq!(
            server.visitor().post(&Form::to("/preferences").set("back", back)).header("location"),
            "/"
        );
    }
}
