//! The list of learners, and what keeps the game apart from the rest of Harp.

use super::*;
use crate::support::sources;

#[test]
fn siblings_each_keep_their_own_progress_through_a_crash() {
    let (mut server, family, page) = in_a_round();
    let mina = family.submit(&answer(&page, 0));
    let form = family.open("/arithmancy").typed("#input-learner", "<b>Theo</b>");
    let theo = family.submit(&form.fill("house=lake&time_zone=Europe/Paris"));
    server.restart();

    let shown = [&mina, &theo].map(|page| {
        let page = family.open(&page.path);
        format!("{} {} {}", page.text("#gold"), page.text("#xp"), page.attr("#game", "data-skin"))
    });
    assert_eq!(shown, ["3 10 ember", "0 0 lake"]);
    assert_eq!(family.open("/arithmancy").texts(".learner-card h2"), ["<b>Theo</b>", "Mina"]);
    let settings = family.open(&format!("{}/progress", theo.path));
    assert_eq!(settings.text("#time_zone [selected]"), "Europe/Paris");
    assert!(family.open("/").path.contains("/characters/new"), "a learner is no hero");
}

#[test]
fn a_learner_is_renamed_deleted_and_restored_with_their_gold() {
    let (_server, family, page) = in_a_round();
    family.submit(&answer(&page, 0));
    let list = family.enter(&family.open("/arithmancy"), ".learner-card [name=name]", "Wilhelmina");
    let list = family.press(&list, ".btn-delete");
    assert!(!list.has(".learner-card") && family.get(&page.path).status == 404);
    assert_eq!(family.press(&list, ".btn-undelete").text(".learner-card h2"), "Wilhelmina");
    assert_eq!(family.open(&page.path).text("#gold"), "3");
}

#[test]
fn a_refused_learner_keeps_what_was_typed() {
    let (server, family, _lobby) = enrolled();
    let form = family.open("/arithmancy").form("#btn-new-learner").set("house", "sky");
    let long = "é".repeat(81);
    for (name, house, cause) in
        [(" ", "sky", "Type a name"), (&long, "sky", "at most 80"), ("Bo", "map", "do not have")]
    {
        let page = family.post(&form.clone().set("name", name).set("house", house));
        assert!(page.status == 422 && page.alert().contains(cause), "{}", page.alert());
        assert_eq!(page.attr("#input-learner", "value"), name);
        assert_eq!(page.has("[value=sky][checked]"), house == "sky");
    }
    for _ in 1..50 {
        assert_eq!(family.post(&form.clone().fill("name=Twin&time_zone=Moon/Base")).status, 303);
    }
    assert!(family.post(&form.set("name", "One more")).alert().contains("at most 50"));
    assert_eq!(server.count("documents"), 50);
}

#[test]
fn the_game_can_be_switched_off() {
    for (flag, variable, is_served) in [(true, "", false), (false, "1", false), (false, "0", true)]
    {
        let server = Server::start_with(|folder| {
            let mut command = Server::usual_command(folder);
            command.args(flag.then_some("--no-arithmancy")).env("HARP_NO_ARITHMANCY", variable);
            command
        });
        let visitor = server.visitor();
        let statuses =
            [visitor.get("/arithmancy"), visitor.post(&Form::to("/arithmancy").set("name", "A"))];
        assert_eq!(
            statuses.map(|page| page.status),
            if is_served { [200, 303] } else { [404, 404] }
        );
        assert_eq!(visitor.open("/").has("a[href='/arithmancy']"), is_served);
    }
}

#[test]
fn its_styles_and_scripts_stay_on_its_own_pages() {
    let (_server, player, lobby) = enrolled();
    let own = "[src*=arithmancy], link[href*=arithmancy]";
    for page in [player.new_hero("Ada"), player.new_encounter(), player.open("/characters")] {
        assert!(!page.has(own), "{}", page.path);
    }
    for page in [&lobby, &player.open("/arithmancy")] {
        assert!(page.has(own) && page.text("main").contains("unofficial fan game"));
    }
}

#[test]
fn borrowed_names_are_in_one_locale_file_alone() {
    let read = |path: &str| std::fs::read_to_string(path).unwrap();
    let rest =
        ["src", "templates", "static/js", "static/css", "static/arithmancy", "docs"].map(sources);
    let mut rest = (rest.concat() + &read("locales/en/arithmancy.ftl")).to_lowercase();
    // The two element ids that are promised to users' scripts.
    for hook in ["#dementor", "\"dementor\"", "#snitch", "\"snitch\""] {
        rest = rest.replace(hook, "");
    }
    let file = read("locales/en/arithmancy-names.ftl").to_lowercase();
    let names: Vec<_> = file.lines().filter_map(|line| line.split_once(" = ")).collect();
    assert!(names.len() > 10);
    for (key, name) in names {
        assert!(key == "arithmancy" || !rest.contains(name), "{name}");
    }
}
