//! Importing other tools' files, and what the next page says of an import.

use serde_json::{Value, json};

use crate::support::{Server, Visitor, playing};

const COMPAGNON: &str = include_str!("../data/dagda-compagnon.json");
const FF_COMPANION: &str = include_str!("../data/ff-companion.json");
const TRACKER: &str = include_str!("../data/gamebook-tracker.json");

fn french(server: &Server) -> Visitor {
    server.visitor().with("Accept-Language", "fr")
}

#[test]
fn an_odd_value_is_adjusted_and_listed_in_the_pages_language() {
    let server = Server::start();
    let file = json!({"hpMax": 20, "hpCurrent": 25, "luck": 3, "talent": "<b>Vol</b>; x=\"1\""});
    let sheet = french(&server).import(file.to_string());
    assert_eq!(sheet.texts("#stat-hp-current, #stat-hp-max"), ["20", "20"]);
    assert_eq!(
        sheet.texts("#import-report li"),
        [
            "Points de vie : « 25 » est devenu « 20 ».",
            "Talent : rien n’est choisi. Faites votre choix sur la feuille.",
            "Talent : « <b>Vol</b>; x=\"1\" » est dans les notes."
        ]
    );
    assert!(
        sheet
            .text("#notes-area")
            .starts_with("Depuis la feuille d’origine : - Talent : <b>Vol</b>")
    );
}

#[test]
fn a_long_report_fits_its_cookie_and_is_whole_in_the_notes() {
    let server = Server::start();
    let items: Vec<_> = (0..60).map(|place| format!("{place} {}", "🎻\"".repeat(40))).collect();
    let file = json!({"hpMax": 20, "luck": 3, "talent": "stealth", "items": items}).to_string();
    let answer = server.visitor().upload(&file);
    assert!(answer.status == 303 && answer.header("set-cookie").len() < 3000);

    let sheet = server.visitor().import(&file);
    let lines = sheet.texts("#import-report li");
    assert_eq!(lines[lines.len() - 1], format!("{} more, listed in the notes.", 61 - lines.len()));
    assert_eq!(sheet.text("#notes-area").matches("Its note has the whole name.").count(), 60);
}

#[test]
fn compagnons_value_is_pasted_as_the_import_page_says() {
    let server = Server::start();
    let player = server.visitor();
    let page = player.open("/import");
    assert_eq!(
        page.text("#compagnon-help code"),
        r#"copy(localStorage.getItem("dagda-compagnon"))"#
    );
    let sheet = player.enter(&page, "#import-text", COMPAGNON);
    let values = "#stat-hp-current, #stat-hp-max, #stat-talent, #current-section";
    assert_eq!(sheet.texts(values), ["18", "31", "87", "Nimble Fingers"]);
    assert_eq!(
        player.press(&sheet, ".btn-restore").texts(values),
        ["21", "24", "40", "Nimble Fingers"]
    );
}

#[test]
fn ff_companions_potion_is_the_books_own() {
    let server = Server::start();
    let sheet = french(&server).import(FF_COMPANION);
    assert!(sheet.text("main").contains("Le Labyrinthe de la Mort"));
    assert!(sheet.texts(".item-name").contains(&"Potion de Bonne Fortune".to_owned()));
    assert!(sheet.text("#deeds").contains("Bonne Fortune"));
}

#[test]
fn the_trackers_backup_is_counted_once_even_when_played_further() {
    let server = Server::start();
    let player = server.visitor();
    let shelf = player.import(TRACKER);
    assert_eq!(shelf.text("#import-report b"), "Imported 1 character, 2 maps.");
    assert_eq!(shelf.texts("#maps a"), ["The Glass Orchard · Blank sheet", "The Citadel of Chaos"]);
    let once = player.open("/export").body;
    assert!(player.import(TRACKER).text("#import-report").starts_with("You have all that"));
    assert_eq!(player.open("/export").body, once);

    let later = player.import(TRACKER.replace(r#""path": [1, 30],"#, r#""path": [1, 30, "31a"],"#));
    assert_eq!(later.text("#import-report b"), "Imported 1 character, 1 map.");
    assert_eq!(server.sql("SELECT max(number) FROM attempts"), 3);
}

#[test]
fn a_file_of_maps_alone_is_named_opened_and_never_doubled() {
    let (server, player, sheet) = playing();
    player.enter(&player.walk(&sheet, "1 5"), "#section-note", "Wasps");
    let mut own: Value = serde_json::from_str(&player.open("/export").body).unwrap();
    own["characters"].take();
    own["maps"][0]["attempts"][0]["character"].take();
    let mut tracker: Value = serde_json::from_str(TRACKER).unwrap();
    tracker["books"].as_array_mut().unwrap().remove(0);

    for file in [own.to_string(), tracker.to_string()] {
        let newcomer = server.visitor();
        let map = newcomer.import(&file);
        assert_eq!(map.text("#import-report b"), "Imported 1 map.");
        assert!(map.path.starts_with("/maps/") && map.text("main").contains("Wasps"));
        let once = newcomer.open("/export").body;
        assert!(newcomer.import(&file).text("#import-report").starts_with("You have all that"));
        assert_eq!(newcomer.open("/export").body, once);
    }
}

#[test]
fn every_cause_of_a_refusal_is_in_french() {
    let server = Server::start();
    let hero = |fields: &str| {
        format!(r#"{{"format": "harp-character", "character": {{"book": "harp", {fields}}}}}"#)
    };
    for (file, cause) in [
        (hero(r#""name": []"#), "À character.name : Il faut ici du texte, entre guillemets."),
        (hero(r#""items": [{"id": 1}]"#), "À character.items[0] : Il manque le champ « name »."),
        (hero(r#""last_fight": "nul""#), "À character.last_fight : Harp ne connaît pas « nul »."),
        (
            hero(r#""ticks": [{"section": "?", "count": 1}]"#),
            "À character.ticks[0].section : Il faut ici un paragraphe, d’au plus 12 lettres et chiffres.",
        ),
        (
            "PK\u{3}\u{4}".to_owned(),
            "C’est une archive ZIP. Décompressez-la, puis choisissez le fichier JSON qu’elle contient : \
             pour Gamebook Tracker, c’est backup.json, ou le fichier .json qui porte le nom du livre.",
        ),
    ] {
        assert_eq!(french(&server).upload(file).alert(), format!("Rien n’a été importé. {cause}"));
    }
}
