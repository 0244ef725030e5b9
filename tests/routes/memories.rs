//! What Harp remembers of a book: foes, items and endings, on the sheet and on the map.

use serde_json::Value;

use crate::support::{Form, Page, Server, Visitor, playing};

const HAG: &str = "name=Marsh Hag&stat-skill=7&hp=11";

fn fighting_fantasy() -> (Server, Visitor, Page) {
    let server = Server::start();
    let player = server.visitor();
    let sheet = new_attempt(&player);
    (server, player, sheet)
}

fn new_attempt(player: &Visitor) -> Page {
    player.quick_hero("deathmoor")
}

fn act(player: &Visitor, sheet: &Page, fields: &str) -> Page {
    player.submit(&Form::to(&format!("{}/actions", sheet.path)).fill(fields))
}

fn on_foes(player: &Visitor, sheet: &Page, fields: &str) -> Page {
    player.submit(&Form::to(&format!("{}/fight", sheet.path)).fill(fields))
}

fn add_foe(player: &Visitor, sheet: &Page, fields: &str) -> Page {
    on_foes(player, sheet, &format!("do=add&{fields}"))
}

/// The hero as an export has them.
fn state(player: &Visitor, sheet: &Page) -> Value {
    let file = player.open(&format!("{}/export", sheet.path)).body;
    serde_json::from_str::<Value>(&file).unwrap()["character"].take()
}

/// One key of each foe of the open fight.
fn foes(player: &Visitor, sheet: &Page, key: &str) -> Vec<String> {
    let hero = state(player, sheet);
    let foes = hero["fight"]["combatants"].as_array().into_iter().flatten();
    foes.map(|foe| foe[key].to_string()).collect()
}

fn findings(page: &Page) -> Vec<String> {
    page.texts(".memory-swords, .memory-backpack")
}

/// What the map tells of a section.
fn findings_at(player: &Visitor, sheet: &Page, section: &str) -> Vec<String> {
    findings(&player.open(&format!("{}/map?at={section}", sheet.path)))
}

/// Meets a hag and finds a key and gold at 45, then leaves for 46.
fn play_the_marsh(player: &Visitor, sheet: &Page) -> Page {
    add_foe(player, &player.walk(sheet, "1 45"), HAG);
    let hag = foes(player, sheet, "id").concat();
    on_foes(player, sheet, &format!("do=damage&combatant={hag}&amount=11"));
    act(player, sheet, "do=add-item&name=Clé d’Ébène");
    act(player, sheet, "do=adjust&stat=gold&by=13");
    let sheet = act(player, sheet, "do=adjust&stat=gold&by=-1");
    assert!(!sheet.has(".memory, .btn-fight-again"), "the present visit is no memory");
    player.walk(&sheet, "46")
}

const MARSH: [&str; 2] =
    ["Fight won: Marsh Hag (Skill 7, Stamina 11)", "Found: Gold +12, Clé d’Ébène"];

#[test]
fn another_attempt_is_told_the_foes_the_items_and_the_ending() {
    let (_server, player, first) = fighting_fantasy();
    play_the_marsh(&player, &first);
    let second = player.walk(&new_attempt(&player), "45");
    assert_eq!(findings(&second), MARSH);
    assert_eq!(findings_at(&player, &second, "45"), MARSH);
    assert!(findings(&player.walk(&second, "46")).is_empty());
}

#[test]
fn one_tap_fights_the_same_foes_once_and_one_undo_takes_them_away() {
    let (_server, player, first) = fighting_fantasy();
    add_foe(&player, &player.walk(&first, "45"), HAG);
    add_foe(&player, &first, "name=Orc&stat-skill=6&hp=2&max_hp=5&count=2");
    let stale = player.walk(&new_attempt(&player), "45");
    for _ in 0..2 {
        assert!(!player.press(&stale, ".btn-fight-again").has(".btn-fight-again"));
        assert_eq!(foes(&player, &stale, "name"), ["\"Marsh Hag\"", "\"Orc 1\"", "\"Orc 2\""]);
        assert_eq!(foes(&player, &stale, "hp"), ["11", "5", "5"]);
        assert_eq!(foes(&player, &stale, "stats")[1], r#"{"skill":6}"#);
    }
    let undone = player.reload_and_press(&stale, "#btn-undo");
    assert!(foes(&player, &stale, "hp").is_empty() && undone.has(".btn-fight-again"));

    player.press(&stale, ".btn-fight-again");
    assert!(!act(&player, &stale, "do=end-fight&result=escape").has(".btn-fight-again"));
    player.press(&stale, ".btn-fight-again");
    assert!(foes(&player, &stale, "hp").is_empty(), "that fight is over");
    player.walk(&stale, "46");
    let refused = player.post(&stale.form(".btn-fight-again"));
    assert!(refused.status == 409 && refused.alert().contains("no foe was added"));
}

#[test]
fn a_fight_comes_back_as_the_same_kind() {
    let server = Server::start();
    let player = server.visitor();
    let first = player.walk(&player.quick_hero("freeway-fighter"), "45");
    let kinds = first.all("#fight-section [name=fight]");
    let kind = kinds.last().unwrap().attr("value").unwrap();
    let numbers = "stat-skill=7&stat-firepower=7&hp=9";
    add_foe(&player, &first, &format!("name=Raider&fight={kind}&{numbers}"));
    let second = player.walk(&player.quick_hero("freeway-fighter"), "45");
    player.press(&second, ".btn-fight-again");
    assert_eq!(state(&player, &second)["bout"]["kind"], kind);
}

#[test]
fn a_fight_is_remembered_where_it_began_with_its_corrections_and_without_its_slips() {
    let (_server, player, sheet) = fighting_fantasy();
    add_foe(&player, &player.walk(&sheet, "45"), "name=Hgg&stat-skill=1&hp=11");
    add_foe(&player, &sheet, "name=Slip&stat-skill=1&hp=1");
    let [hag, slip] = &foes(&player, &sheet, "id")[..] else { panic!() };
    on_foes(&player, &sheet, &format!("do=remove&combatant={slip}"));
    on_foes(&player, &sheet, &format!("do=edit&combatant={hag}&name=Hag&stat-skill=7&hp=4"));
    let slip = act(&player, &sheet, "do=add-item&name=Rpoe");
    let item = state(&player, &slip)["items"].as_array().unwrap().last().unwrap()["id"].clone();
    act(&player, &sheet, &format!("do=remove-item&item={item}"));
    assert_eq!(findings_at(&player, &sheet, "45"), ["Fight: Hag (Skill 7, Stamina 11)"]);

    let fled = act(&player, &player.walk(&sheet, "46 47"), "do=end-fight&result=escape");
    assert_eq!(findings_at(&player, &sheet, "45"), ["Fight fled: Hag (Skill 7, Stamina 11)"]);
    assert!(findings_at(&player, &sheet, "47").is_empty());
    player.press(&fled, "#btn-undo");
    act(&player, &sheet, "do=set&stat=stamina&value=0");
    assert_eq!(findings_at(&player, &sheet, "45"), ["Fight lost: Hag (Skill 7, Stamina 11)"]);
}

#[test]
fn a_stat_that_changes_during_a_fight_is_remembered_as_it_began() {
    let (_server, player, sheet) = fighting_fantasy();
    player.walk(&sheet, "7");
    let fight = player.press(&on_foes(&player, &sheet, "do=add&name=Troll 9 30"), "#btn-round");
    let troll = fight.attr(".combatant:last-child [name=combatant]", "value");
    on_foes(&player, &sheet, &format!("do=edit&combatant={troll}&stat-skill=6"));
    let second = new_attempt(&player);
    let again = player.press(&player.walk(&second, "7"), ".btn-fight-again");
    assert_eq!(again.attr(".combatant:last-child [name=stat-skill]", "value"), "9");
}

#[test]
fn a_foe_of_the_blank_sheet_can_be_fought_again() {
    let (_server, player, _) = fighting_fantasy();
    let sheet = player.hero_of("blank", "");
    player.walk(&sheet, "7");
    player.press(&on_foes(&player, &sheet, "do=add&name=Rat 4"), "#btn-declare-victory");
    let again = player.press(&player.walk(&sheet, "8 7"), ".btn-fight-again");
    let again = player.press(&again, ".combatant:last-child .btn-damage");
    assert_eq!(
        again.texts(".combatant:last-child :is(.combatant-name, .combatant-hp)"),
        ["Rat", "3"]
    );
}

#[test]
fn undo_takes_a_memory_back_and_a_rewind_keeps_it_without_doubling_it() {
    let (_server, player, sheet) = fighting_fantasy();
    play_the_marsh(&player, &sheet);
    let press = |button, times| {
        for _ in 0..times {
            player.reload_and_press(&sheet, button);
        }
        findings_at(&player, &sheet, "45")
    };
    assert_eq!(press("#btn-undo", 5), ["Fight: Marsh Hag (Skill 7, Stamina 11)"]);
    assert!(press("#btn-undo", 1).is_empty());
    assert_eq!(press("#btn-redo", 6), MARSH);

    let journal = player.open(&format!("{}/journal", sheet.path));
    let rewind = format!("#{}", journal.all(".btn-rewind")[1].attr("id").unwrap());
    let back = player.press(&journal, &rewind);
    assert_eq!(findings(&back), MARSH);
    player.press(&back, ".btn-fight-again");
    act(&player, &sheet, "do=add-item&name=Clé d’Ébène");
    act(&player, &sheet, "do=adjust&stat=gold&by=12");
    assert_eq!(findings_at(&player, &sheet, "45"), MARSH);
}

#[test]
fn memories_outlive_their_hero_and_go_with_copies_and_exports() {
    let (server, player, sheet) = fighting_fantasy();
    play_the_marsh(&player, &sheet);
    let with_hero = player.open("/export").body;
    player.press(&player.open("/characters"), ".btn-duplicate");
    server.sql("DELETE FROM attempts WHERE number = 1; DELETE FROM documents");
    let without_hero = player.open("/export").body;

    // An older Harp wrote no events, so they are read from the journal.
    let older = with_hero.replace("\"events\":", "\"unknown\":");
    for file in [with_hero, without_hero, older] {
        let other = server.visitor();
        other.import(&file);
        other.import(&file);
        assert_eq!(findings(&other.walk(&new_attempt(&other), "45")), MARSH);
    }
    let spoilt = player.open("/export").body.replace("\"hp\":11", "\"hp\":1000000");
    assert!(server.visitor().upload(spoilt).alert().contains("events"));
}

#[test]
fn the_journals_of_an_older_database_are_read_once() {
    let (mut server, player, sheet) = fighting_fantasy();
    play_the_marsh(&player, &sheet);
    server.sql(
        "UPDATE visits SET events = NULL; INSERT INTO unread_journals SELECT id FROM documents",
    );
    server.restart();
    assert_eq!(findings_at(&player, &sheet, "45"), MARSH);
    assert_eq!(server.count("unread_journals"), 0);
}

#[test]
fn the_map_finds_notes_items_and_foes_whatever_the_case_and_accents() {
    let (_server, player, sheet) = fighting_fantasy();
    player.enter(&play_the_marsh(&player, &sheet), "#section-note", "A marshy ford");
    for (query, sections) in [
        ("CLE d'ebene", &["§ 45"][..]),
        ("marsh", &["§ 46", "§ 45"]),
        ("hag gold", &["§ 45"]),
        ("1", &["§ 1"]),
        ("dragon", &[]),
        ("?", &[]),
    ] {
        let query = serde_urlencoded::to_string([("q", query)]).unwrap();
        let page = player.open(&format!("{}/map?{query}", sheet.path));
        assert_eq!(page.texts("#search-results li > a:first-child"), sections, "{query}");
    }
}

/// A hero at 1. The short way to 9 is through a death at 2, which is also the only way to 7.
fn with_a_deadly_short_cut() -> (Server, Visitor, Page) {
    let (server, player, first) = playing();
    player.enter(&player.walk(&first, "50"), "#section-choices", "51");
    let pit = player.enter(&player.walk(&first, "1 2"), "#section-choices", "7");
    player.press(&pit, "#btn-mark-death");
    player.enter(&player.walk(&first, "9 1 3 4"), "#section-choices", "40");
    player.enter(&player.walk(&first, "9 1"), "#section-choices", "99");
    let second = player.walk(&player.new_hero("Bea"), "1");
    (server, player, second)
}

#[test]
fn a_route_avoids_known_deaths_or_says_why_it_cannot() {
    let (_server, player, sheet) = with_a_deadly_short_cut();
    for (to, route, summary) in [
        ("9", "1 3 4 9", "3 turns away, with no known death"),
        ("%C2%A7+040", "1 3 4 40", "3 turns away"),
        ("1", "1", "already"),
        ("2", "1 2", "but it is a known death"),
        ("7", "", "No safe route"),
        ("50", "", "No known route"),
        ("800", "", "not on the map"),
        ("4+5", "", "Type one section"),
    ] {
        let page = player.open(&format!("{}/map?to={to}", sheet.path));
        let steps = page.all("#route [data-section]");
        let steps: Vec<_> = steps.iter().filter_map(|it| it.attr("data-section")).collect();
        assert_eq!(steps.join(" "), route);
        assert!(page.text("#route-summary").contains(summary), "{}", page.text("#route-summary"));
    }
    let page = player.open(&format!("{}/map?to=7", sheet.path));
    assert_eq!(page.texts("#deadly-route li"), ["1", "2 death", "7"]);
    assert_eq!((page.drawn("on-route"), page.all(".map-route").len()), (vec!["1", "2", "7"], 2));
}

#[test]
fn untried_choices_are_listed_nearest_first() {
    let (_server, player, sheet) = with_a_deadly_short_cut();
    assert_eq!(
        player.map_of(&sheet).texts("#untried li"),
        [
            "§ 99 From here, at § 1",
            "§ 40 From § 4, 3 turns away",
            "§ 7 From § 2, 2 turns away, past a known death",
            "§ 51 From § 50, with no known way back there",
        ]
    );
}

#[test]
fn a_first_attempt_is_not_told_of_itself() {
    let (_server, player, sheet) = playing();
    let map = player.map_of(&player.walk(&sheet, "1 2"));
    assert_eq!(map.texts("#map-list li"), ["§ 1 Your path. Leads to 2.", "§ 2 You are here."]);
}

#[test]
fn one_switch_hides_all_that_other_attempts_know_and_loses_none_of_it() {
    let (_server, player, first) = fighting_fantasy();
    play_the_marsh(&player, &first);
    let marsh = player.walk(&first, "45");
    player.submit(&marsh.form("#btn-mark-death").fill("choices=12 87&note=Quicksand"));
    let sheet = player.press(&player.walk(&new_attempt(&player), "45"), "#btn-hide-spoilers");
    assert!(!sheet.has(".memory, .exit, .btn-fight-again") && !sheet.body.contains("Quicksand"));
    let map = player.open(&format!("{}/map?q=hag&to=46", sheet.path));
    assert_eq!(map.drawn("map-section"), ["45"]);
    assert!(map.text("#finder-spoilers").starts_with("Other attempts are hidden"));
    assert!(!map.has("#route, #search-results li, #untried li") && map.drawn("death").is_empty());
    assert!(!player.open(map.attr("#map-download", "href")).body.contains("Quicksand"));

    let noted = player.submit(&sheet.form("#btn-set-section").fill("choices=12&note=Mud"));
    assert_eq!(noted.texts(".exit b, .memory"), ["12", "Mud"]);
    player.submit(&noted.form("#btn-set-section").fill("choices=&note=Mud"));
    player.press(&map, "#btn-hide-spoilers");
    let shown = player.open(&sheet.path);
    assert_eq!(shown.texts(".exit b, .section-note"), ["12", "87", "46", "Quicksand / Mud"]);
    assert_eq!(findings(&shown), MARSH);
}
