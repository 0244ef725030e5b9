//! The odds pages, and their JSON.

use serde_json::Value;

use crate::support::{Server, Visitor};

fn ask(visitor: &Visitor, path: &str, query: &impl serde::Serialize) -> Value {
    let query = serde_urlencoded::to_string(query).unwrap();
    let page = visitor.with("Accept", "application/json").open(&format!("{path}?{query}"));
    serde_json::from_str(&page.body).unwrap()
}

fn cases(file: &str) -> Vec<Value> {
    let mut oracle: Value = serde_json::from_str(&std::fs::read_to_string(file).unwrap()).unwrap();
    let cases: Vec<_> = serde_json::from_value(oracle["cases"].take()).unwrap();
    assert!(!cases.is_empty(), "{file}");
    cases
}

fn assert_close(ours: &Value, theirs: &Value, case: &Value) {
    let is_close = ours.as_f64().zip(theirs.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-9);
    assert!(is_close || (ours.is_null() && theirs.is_null()), "{ours} for {theirs} in {case}");
}

#[test]
fn the_json_matches_an_independent_calculation_and_needs_no_player() {
    let server = Server::start();
    let visitor = server.visitor();
    for case in cases("tests/data/dice.json") {
        let ours = ask(&visitor, "/odds", &[("dice", case["expr"].as_str())]);
        for key in ["min", "max", "mean"] {
            assert_close(&ours[key], &case[key], &case["expr"]);
        }
        // The largest cases list only the figures above.
        for (total, chance) in case["distribution"].as_object().into_iter().flatten() {
            assert_close(&ours["distribution"][total], chance, &case["expr"]);
        }
    }
    for case in cases("tests/data/fights.json") {
        let ours = ask(&visitor, "/odds/fight", &case["query"]);
        for key in ["win", "win_with_luck"] {
            assert_close(&ours[key], &case[key], &case);
        }
    }
    for case in cases("tests/data/duels.json") {
        let ours = ask(&visitor, "/odds/fight", &case["query"]);
        assert_close(&ours["win"], &case["win"], &case);
        assert_close(&ours["win_best"], case.get("win_best").unwrap_or(&case["win"]), &case);
    }
    assert_eq!(server.count("players"), 0);
}

#[test]
fn the_calculator_asks_for_what_the_fight_uses_and_marks_the_field_at_fault() {
    let server = Server::start();
    let visitor = server.visitor();
    let page =
        visitor.get("/odds/fight?book=freeway-fighter&fight=car&hero.firepower=9&hero.armour=0");
    assert_eq!(page.texts("#fight-kinds a"), ["Gunfight", "Fist fight", "Car fight"]);
    assert!(
        page.alert().starts_with("Armour (Hero): ")
            && page.attr("[aria-invalid=true]", "name") == "hero.armour"
    );

    let duel = "/odds/fight?book=lone-wolf-magnakai&hero.combat_skill=10&hero.endurance=20&foe.combat_skill=20&foe.endurance=20";
    let [plain, psychic] =
        ["", "&with=psi_surge&with=curing"].map(|with| visitor.open(&format!("{duel}{with}")));
    assert_eq!(plain.text("#odds-win"), plain.text("#odds-best"));
    assert!(
        psychic.has("[name=with][checked]") && psychic.text("#odds-win") != plain.text("#odds-win")
    );
    assert!(visitor.get(&format!("{duel}&with=flying")).alert().contains("“flying”"));
}

#[test]
fn the_chart_has_at_least_and_at_most_and_no_false_certainty() {
    let server = Server::start();
    let visitor = server.visitor();
    let page = visitor.open("/odds?dice=2d6+x+4&total=28");
    assert_eq!(
        (page.text("#odds-title").as_str(), page.all("#odds-chart rect").len()),
        ("2d6 × 4", 11)
    );
    assert_eq!(page.texts("#odds-table tr")[1..3], ["8 2.8% 100% 2.8%", "12 5.6% 97.2% 8.3%"]);
    assert_eq!(page.texts("#odds-asked dd"), ["58.3%", "16.7%", "58.3%"]);

    let page = visitor.open("/odds?dice=1d6!");
    let rows = page.texts("#odds-table tr");
    assert_eq!(page.texts(".axis span"), ["1", rows.last().unwrap().split(' ').next().unwrap()]);
    assert!(rows[6].starts_with("7 2.8% 16.7%") && rows.len() < 40, "{rows:?}");

    let page = visitor.open("/odds?dice=100d100&total=101");
    assert_eq!(page.texts("#odds-asked dd"), ["<0.1%", "<0.1%", ">99.9%"]);
    assert!((40..=48).contains(&page.all("#odds-chart rect").len()));
}

#[test]
fn a_refusal_names_its_cause_as_a_page_and_as_json() {
    let server = Server::start();
    let visitor = server.visitor();
    let duel = "/odds/fight?hero.dex=7&foe.dex=7";
    for (path, status, cause) in [
        ("/odds?dice=2+3", 422, "At character 3"),
        ("/odds?dice=100d1000kh50", 422, "too much work"),
        (&format!("{duel}&hero.hp=9"), 422, "HP (Foe): Enter a whole number from 1"),
        (&format!("{duel}&hero.hp=9&foe.hp=9&hero.luk=2"), 422, "“hero.luk”"),
        (&format!("{duel}&hero.hp=999999&foe.hp=999999"), 422, "too large"),
        ("/odds/fight?book=blank", 422, "“fight”"),
        ("/odds/fight?book=dune", 404, "“dune”"),
    ] {
        let (page, json) =
            (visitor.get(path), visitor.with("Accept", "application/json").get(path));
        assert!(page.alert().contains(cause), "{path}: {}", page.alert());
        assert_eq!((page.status, json.status), (status, status));
        assert_eq!(serde_json::from_str::<Value>(&json.body).unwrap()["error"], page.alert());
    }
    assert_eq!(visitor.get("/odds?dice=2+3").attr("#input-dice", "value"), "2 3");
}
