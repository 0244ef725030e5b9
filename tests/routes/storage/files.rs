//! Large uploads are refused at the first limit that they pass.

use serde_json::json;

use super::{exported, player_file, wanderer};
use crate::support::{Form, Server};

#[test]
fn a_list_is_counted_before_any_of_it_is_read() {
    let server = Server::start();
    for (lists, cause) in [
        (json!({"learners": vec![7; 51]}), "at most 50 learners"),
        (json!({"characters": vec![7; 501]}), "at most 500 characters"),
        (json!({"maps": [{"book": "harp", "attempts": vec![7; 50_001]}]}), "attempts"),
        (
            json!({"learners": [{"name": "Bo", "history": vec![json!({}); 150_000]}]}),
            "At learners[0]: This part is too large",
        ),
    ] {
        let refused = server.visitor().upload(player_file(&lists));
        assert!(refused.status == 422 && refused.alert().contains(cause), "{}", refused.alert());
    }
    assert_eq!(server.count("players"), 0);
}

#[test]
fn only_harps_own_file_may_pass_64_mib() {
    let server = Server::start();
    let (player, padding) = (server.visitor(), " ".repeat(64 << 20));
    let refused = player.upload(format!(r#"{{"hpMax": 20{padding}}}"#));
    assert!(refused.status == 413 && refused.alert().contains("64 MiB"), "{}", refused.alert());
    let random = player.upload([b"\x89PNG".as_slice(), &vec![0xE9; 8 << 20]].concat());
    assert!(random.status == 422 && random.alert().contains("does not recognise"));

    player.import(format!(
        r#"{{"format": "harp-character", "character": {{"book": "harp", "name": "Bo"}}{padding}}}"#
    ));
    assert_eq!(player.heroes(), ["Bo"]);
}

#[test]
fn a_long_text_gives_the_same_hero_pasted_as_uploaded() {
    let server = Server::start();
    let mut hero = wanderer("Zoë 100% + & =", 4000);
    hero["notes"] = "é%2 +&=🎲".repeat(9000).into();
    hero["journal"]["steps"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|it| it["at"] = "2030-01-01T00:00:00Z".into());
    let file = player_file(&json!({"characters": [hero]}));
    let [pasted, uploaded] = [(); 2].map(|()| server.visitor());
    pasted.submit(&Form::to("/import").set("texts", "x").set("text", &file).set("other", "y"));
    uploaded.import(&file);
    assert_eq!(exported(&pasted)["characters"], exported(&uploaded)["characters"]);
    assert_eq!(exported(&pasted)["characters"][0]["notes"], hero["notes"]);
}

#[test]
fn a_forms_fields_are_counted_before_they_are_parsed() {
    let server = Server::start();
    let post = |count| {
        let fields = vec![("a".to_owned(), String::new()); count];
        server.visitor().post(&Form { url: "/encounters".into(), fields })
    };
    assert_eq!(post(10_000).status, 303);
    assert!(post(10_001).alert().starts_with("A form can have at most"));
}
