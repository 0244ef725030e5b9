//! Improved Initiative's and 5e-database's files.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::rules::encounter::{Creature, Field};
use crate::rules::player_data::QuotaError;
use crate::rules::{Fields, seeded};
use crate::transfer::foreign::tests::{edited, odd_value};
use crate::transfer::tests::{export, import, pointers};
use crate::transfer::{ExportScope, Rejection};

const EXPORT: &str = include_str!("../../../../tests/data/improved-initiative.json");
const MONSTERS: &str = include_str!("../../../../tests/data/5e-database.json");

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn roster(file: &str) -> Vec<Creature> {
    import(file).unwrap().0.roster
}

fn numbers(creature: &Creature) -> String {
    let fields = creature.fields();
    let names = ["name", "side", "hp", "wounds", "armour_class", "initiative_bonus", "challenge"];
    names.map(|name| fields.text(name)).join("|")
}

#[test]
fn an_export_gives_creatures_and_a_wounded_party() {
    let all = roster(EXPORT);
    assert_eq!(
        all.iter().map(numbers).collect::<Vec<_>>(),
        [
            "Bog Imp|foes|9 (2d6+2)||13|3|1/4",
            "Chêne Éveillé|foes|80||16|-2|5",
            "Wren|party|24|7|15|3|3"
        ]
    );
    assert_eq!(
        all[0].actions,
        "Reed Spear. +4 to hit. It deals 5 (1d6 + 2) damage.\n\nReactions:\nDuck (1/Day). It sinks out of sight."
    );
    for line in ["Dex 15 (+2)", "Saves: Dex +4", "Resists: acid", "Slippery. Nobody can"] {
        assert!(all[0].traits.contains(line), "{}", all[0].traits);
    }
    assert!(all[2].traits.ends_with("Owes the ferryman."));
}

#[test]
fn a_saved_encounter_keeps_its_names_wounds_order_and_secrets() {
    let encounter = import(EXPORT).unwrap().0.encounters.remove(0);
    let tracker = &encounter.tracker;
    let row = |it| {
        let fields = Fields::of(it, &Field::OF_ENCOUNTER);
        let names = ["name", "hp", "max_hp", "temp_hp", "initiative", "hidden", "note"];
        format!("{}|{}", names.map(|name| fields.text(name)).join("|"), it.conditions.join(","))
    };
    assert_eq!(
        tracker.in_order().into_iter().map(row).collect::<Vec<_>>(),
        [
            "The Miller|0|22||17||Has the key.|",
            "Mill Rat 1|4|6|2|14.5|||prone,Muddy",
            "Mill Rat 2|6|6||9|true||Asleep"
        ]
    );
    let rat = &tracker.combatants[0];
    assert_eq!(rat.rounds_left("Muddy", tracker.turn_position_of(rat)), Some(2));
    assert_eq!(encounter.stat_block(rat).unwrap().actions, "Nip. 1d4");
    assert!(encounter.stat_blocks.len() == 2 && encounter.notes.contains("Mill Rat 1: Cursed"));
}

#[test]
fn a_list_a_lone_block_and_a_copy_of_local_storage_give_the_same_creature() {
    let (imp, expected) = (json(EXPORT)["Creatures.c1"].take(), &roster(EXPORT)[..1]);
    let stored = json!({"ImprovedInitiative.Creatures.c1": imp.to_string(), "ImprovedInitiative.Creatures": "[]"});
    for file in [json!([null, 3, imp, imp]), imp, stored] {
        assert_eq!(roster(&file.to_string()), expected);
    }
}

#[test]
fn monsters_keep_their_numbers_and_text() {
    let (all, report) = import(MONSTERS).unwrap();
    assert_eq!(
        all.roster.iter().map(numbers).collect::<Vec<_>>(),
        ["Ash Hound|foes|26 (4d8+8)||14|1|1/2", "Glass Moth|foes|1 (1d4-1)||9|-1|0"]
    );
    let Creature { traits, actions, .. } = &all.roster[0];
    assert!(actions.ends_with("Cough (recharges on 5 or more). A cloud of soot deals 2d6 damage."));
    for line in
        ["Speed: walk 40 ft., hover", "Saves: CON +4", "Cannot be: Frightened", "Embers. It"]
    {
        assert!(traits.contains(line), "{traits}");
    }
    assert_eq!(report.adjusted.count, 0);
}

#[test]
fn an_odd_value_is_listed_and_spoils_only_itself() {
    let edits = [
        ("/0/hit_points", json!("lots")),
        ("/0/armor_class", json!("14")),
        ("/1/name", Value::Null),
    ];
    let (all, report) = import(edited(MONSTERS, &edits)).unwrap();
    assert_eq!(numbers(&all.roster[0]), "Ash Hound|foes|4d8+8||14|1|1/2");
    assert_eq!(all.roster[1].name, "Unnamed creature");
    assert!(report.adjusted.first[0].starts_with("Ash Hound: [0].hit_points: “lots” could not"));
}

#[test]
fn numbers_with_remarks_and_markdown_are_read_as_meant() {
    let actions = json!([{"Name": "Axe", "Content": "_Melee:_ +3. **Hit:** 1d8*"}]);
    let file = json!([{"Name": "A", "HP": "9 (2d8)", "AC": "17 (plate)", "Actions": actions}]);
    let read = roster(&file.to_string()).remove(0);
    assert_eq!(
        (numbers(&read), read.actions),
        ("A|foes|9 (2d8)||17||".into(), "Axe. Melee: +3. Hit: 1d8*".into())
    );
}

#[test]
fn a_number_with_an_exponent_keeps_its_decimals() {
    assert_eq!(roster(&MONSTERS.replace("0.5,", "5E-01,"))[0].challenge, "1/2");
    let encounter = import(EXPORT.replace("14.5", "1.45E+01")).unwrap().0.encounters.remove(0);
    assert_eq!(Field::Initiative.text(&encounter.tracker.combatants[0]), "14.5");
}

#[test]
fn a_list_past_the_limit_is_refused() {
    let list: Vec<_> = (0..10_001).map(|it| json!({"Name": it, "HP": 1})).collect();
    assert_eq!(import(json!(list).to_string()).err(), Some(Rejection::from(QuotaError::Creatures)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, ..seeded() })]

    #[test]
    fn no_odd_value_refuses_a_file_and_an_export_keeps_what_came(
        is_export: bool,
        place: prop::sample::Index,
        value in odd_value(),
    ) {
        let file = if is_export { EXPORT } else { MONSTERS };
        let mut all = pointers(&json(file), "");
        all.retain(|it| !it.is_empty());
        let pointer = place.get::<String>(&all);
        let read = import(edited(file, &[(pointer, value)]));
        prop_assert_eq!(read.as_ref().err(), None, "{}", pointer);
        let first = read.unwrap().0;
        let (roster, encounters) = (first.roster.clone(), first.encounters.clone());
        let again = import(export(first, ExportScope::Everything));
        prop_assert_eq!(again.as_ref().err(), None, "{}", pointer);
        let again = again.unwrap().0;
        prop_assert_eq!(roster, again.roster);
        prop_assert_eq!(encounters, again.encounters);
    }
}
