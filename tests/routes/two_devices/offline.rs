//! The server's half of playing with no connection.

use crate::support::{Form, Page, Server, Visitor, playing};

fn keyed(player: &Visitor, key: &str) -> Visitor {
    player.htmx().with("Idempotency-Key", key)
}

fn take_back(player: &Visitor, page: &Page, key: &str) -> Page {
    let form = Form::to(&format!("{}/undo", page.path)).set("key", key);
    keyed(player, &format!("undo-{key}")).post(&form)
}

#[test]
fn a_page_names_the_last_edit_of_each_tab() {
    let (_server, player, sheet) = playing();
    for (tab, key) in
        [("phone", "a"), ("phone", "b"), ("phone", "a"), ("laptop", "c"), ("laptop", "d")]
    {
        keyed(&player, key).with("Harp-Tab", tab).post(&sheet.form("#btn-hp-minus"));
    }
    assert_eq!(player.get(&sheet.path).attr("#undo-bar", "data-keys"), "d b");
}

#[test]
fn an_edit_that_is_taken_back_is_undone_once_if_it_had_arrived() {
    let (_server, player, sheet) = playing();
    keyed(&player, "a").post(&sheet.form("#btn-hp-minus"));
    keyed(&player, "b").post(&sheet.form("#btn-hp-minus5"));
    for _ in 0..2 {
        assert_eq!(take_back(&player, &sheet, "b").text("#stat-hp-current"), "19");
    }
}

#[test]
fn an_edit_that_is_taken_back_does_nothing_if_it_arrives_later() {
    let (_server, player, sheet) = playing();
    keyed(&player, "a").post(&sheet.form("#btn-hp-minus"));
    assert_eq!(take_back(&player, &sheet, "b").status, 200);
    keyed(&player, "b").post(&sheet.form("#btn-hp-minus5"));
    assert_eq!(player.get(&sheet.path).text("#stat-hp-current"), "19");
}

#[test]
fn taking_back_never_undoes_another_device_s_change() {
    let (_server, player, sheet) = playing();
    keyed(&player, "a").post(&sheet.form("#btn-hp-minus"));
    player.press(&sheet, "#btn-hp-minus5");
    let refused = take_back(&player, &sheet, "a");
    assert_eq!(refused.status, 409);
    assert!(refused.alert().contains("not taken back"));
    assert_eq!(player.get(&sheet.path).text("#stat-hp-current"), "14");
}

#[test]
fn an_encounter_takes_tags_and_takes_edits_back() {
    let server = Server::start();
    let player = server.visitor();
    let page =
        player.add_combatant(&player.new_encounter(), "name=Imp&max_hp=9&count=2&tags=ta tb");
    let wound = Form::to(&format!("{}/actions", page.path)).fill("do=damage&combatant=tb&amount=2");
    for key in ["a", "b"] {
        keyed(&player, key).post(&wound);
    }
    take_back(&player, &page, "b");
    assert_eq!(player.get(&page.path).texts(".combatant-hp"), ["9", "7"]);

    let newcomer = server.visitor();
    let export = player.get("/export").body;
    newcomer.import(&export);
    assert!(export.contains("\"tb\"") && newcomer.get("/export").body.contains("\"tb\""));
}

#[test]
fn a_page_tells_scripts_only_what_is_certain() {
    let server = Server::start();
    let player = server.visitor();
    let sheet = player.quick_hero("fighting-fantasy");
    assert_eq!(sheet.attr("#btn-stamina-minus2", "data-changes"), "stamina=-2");
    assert_eq!(sheet.attr("#stat-stamina-current", "data-ceiling"), "stamina.max");
    assert_eq!(sheet.attr("#btn-action-eat", "data-changes"), "provisions=-1&stamina=4");
    assert_eq!(
        player.quick_hero("fabled-lands").attr("#stat-defence", "data-from"),
        "combat combat.bonus rank rank.bonus"
    );
    let luck =
        ["data-dice", "data-changes", "data-against"].map(|it| sheet.attr("#btn-check-luck", it));
    assert_eq!(luck, ["2d6", "luck=-1", "against Luck {score}"]);

    let rulebook = player.new_rulebook(
        r#"format = 1
        title = "Traps"
        [stats.hp]
        name = "HP"
        role = "health"
        max = "9"
        [checks.trap]
        name = "Trap"
        dice = "2d6"
        stat = "hp"
        on_fail = [{ stat = "hp", add = -2 }]"#,
    );
    let sheet = player.quick_hero(rulebook.id());
    assert!(sheet.has("#btn-check-trap:not([data-dice])"));
}

#[test]
fn the_service_worker_is_at_the_root_and_is_never_cached() {
    let server = Server::with_flags("--public-url http://localhost/harp");
    let visitor = server.visitor();
    let worker = visitor.get(visitor.open("/harp/characters").attr("body", "data-worker"));
    assert_eq!((worker.path.as_str(), worker.status), ("/harp/worker.js", 200));
    assert_eq!(
        [worker.header("content-type"), worker.header("cache-control")],
        ["text/javascript", "no-cache"]
    );
}
