//! What keeps one visitor from taking the whole server: the quota, long writes, large files and erasure.

mod erasure;
mod files;
mod long_writes;
mod quota;
mod round_trip;

use serde_json::{Value, json};

use crate::support::{Server, Visitor};

fn exported(player: &Visitor) -> Value {
    serde_json::from_str(&player.open("/export").body).unwrap()
}

/// A hero of the Harp who has turned to this many sections, a step for each.
fn wanderer(name: &str, turns: u64) -> Value {
    let place = |id: u64| match id {
        0 => json!({"reading": 0}),
        1 => json!({"reading": 0, "visit": {"id": 1, "section": "2"}}),
        _ => {
            let (section, from) = ((id % 400 + 1).to_string(), ((id - 1) % 400 + 1).to_string());
            json!({"reading": 0, "visit": {"id": id, "section": section, "from": from, "parent": id - 1}})
        }
    };
    let step =
        |id| json!({"changes": [{"type": "turned", "before": place(id - 1), "after": place(id)}]});
    json!({
        "character": {"book": "harp", "name": name, "place": place(turns)},
        "journal": {"steps": (1..=turns).map(step).collect::<Vec<_>>()},
    })
}

fn player_file(lists: &Value) -> String {
    format!(r#"{{"format": "harp-player", {}"#, lists.to_string().split_at(1).1)
}

/// Checks that the triggers' running totals equal a count from scratch.
fn assert_totals_are_exact(server: &Server) {
    assert_eq!(server.sql("SELECT count(*) FROM players JOIN player_sizes USING (id) WHERE players.bytes != player_sizes.bytes"), 0);
}
