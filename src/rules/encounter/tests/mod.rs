//! Actions, their changes and undo, tested together.

mod roster;
mod table;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;
use crate::rules::journal::Journaled;
use crate::rules::validate::{Validate, assert_importable};
use crate::rules::{InputError, Seen, limits, seeded};

struct Table {
    encounter: Encounter,
    rng: StdRng,
}

impl Table {
    /// Adds each of these forms; the first gets id 1.
    fn with(combatants: &[&str]) -> Self {
        let mut table =
            Self { encounter: Encounter::named("Ambush").unwrap(), rng: StdRng::seed_from_u64(4) };
        for fields in combatants {
            table.play(&format!("add&name={fields}")).unwrap();
        }
        table
    }

    /// Plays an action written as its form posts it.
    fn play(&mut self, form: &str) -> Result<Vec<Change>, EncounterError> {
        let action = serde_urlencoded::from_str(&format!("do={form}")).unwrap();
        let changes = self.encounter.decide(&action, &Seen::default(), &mut self.rng)?;
        self.encounter.apply_step(&changes);
        Ok(changes)
    }

    fn first(&self) -> &Combatant {
        &self.encounter.tracker.combatants[0]
    }

    fn names(&self) -> Vec<&str> {
        self.encounter.tracker.in_order().iter().map(|it| it.name.as_str()).collect()
    }

    /// Plays each form, and checks whose turn it then is, in which round.
    fn expect_turns(&mut self, steps: &[(&str, &str)]) {
        for (form, expected) in steps {
            self.play(form).unwrap();
            let tracker = &self.encounter.tracker;
            let name = tracker.current().map_or("nobody", |it| &it.name);
            assert_eq!(format!("{name} {}", tracker.turn.round), *expected, "after {form}");
        }
    }
}

#[test]
fn a_maximum_alone_means_full_health_but_hp_alone_means_no_maximum() {
    assert_eq!(Table::with(&["A&max_hp=7&hp="]).first().hp, Some(7));
    let mut table = Table::with(&["A&hp=7"]);
    assert_eq!((table.first().max_hp, table.first().status()), (None, None));
    table.play("edit&combatant=1&hp=&max_hp=9").unwrap();
    assert_eq!(table.first().hp, Some(9));
}

#[test]
fn a_count_numbers_them_and_nobody_is_renumbered() {
    let mut table = Table::with(&["Goblin&count=3", "Ogre&count=1"]);
    table.play("remove&combatant=2").unwrap();
    table.play("add&name=Goblin&count=2").unwrap();
    assert_eq!(table.names(), ["Goblin 1", "Goblin 3", "Ogre", "Goblin 4", "Goblin 5"]);
}

#[test]
fn a_count_past_the_limit_adds_nobody() {
    let mut table = Table::with(&["Rat&count=199"]);
    assert_eq!(table.play("add&name=Bat&count=2"), Err(EncounterError::TooManyCombatants));
    assert_eq!(
        table.play("add&name=Bat&count=0"),
        Err(InputError::FieldOutOfRange("count".into(), 1..=200).into())
    );
    table.play("add&name=Bat").unwrap();
    assert_eq!(table.names().len(), 200);
}

#[test]
fn damage_and_healing_stop_at_the_ends_and_never_go_the_wrong_way() {
    for (hp, action, amount, expected) in [
        (7, "damage", 3, 4),
        (7, "damage", 99, 0),
        (-3, "damage", 2, -3),
        (12, "damage", 1, 11),
        (7, "heal", 99, 10),
        (12, "heal", 2, 12),
        (-3, "heal", 1, -2),
    ] {
        let mut table = Table::with(&[&format!("A&max_hp=10&hp={hp}")]);
        table.play(&format!("{action}&combatant=1&amount={amount}")).unwrap();
        assert_eq!(table.first().hp, Some(expected), "{hp} {action} {amount}");
    }
    let mut table = Table::with(&["A"]);
    assert_eq!(
        table.play("heal&combatant=1&amount=-1"),
        Err(InputError::OutOfRange(0..=999_999).into())
    );
    assert_eq!(
        table.play("damage&combatant=1&amount=1"),
        Err(EncounterError::NoHitPoints("A".into()))
    );
}

#[test]
fn temporary_hp_absorbs_first_and_does_not_stack() {
    let mut table = Table::with(&["A&max_hp=10"]);
    for (form, expected) in [
        ("grant-temp-hp&amount=5", (10, 5)),
        ("grant-temp-hp&amount=3", (10, 5)),
        ("grant-temp-hp&amount=8", (10, 8)),
        ("damage&amount=2", (10, 6)),
        ("edit&temp_hp=4", (10, 4)),
        ("damage&amount=7", (7, 0)),
    ] {
        table.play(&format!("{form}&combatant=1")).unwrap();
        assert_eq!((table.first().hp.unwrap(), table.first().temp_hp), expected, "{form}");
    }
}

#[test]
fn an_edit_changes_only_the_fields_that_it_holds() {
    let mut table = Table::with(&["A&max_hp=10"]);
    table.play("damage&combatant=1&amount=4").unwrap();
    table.play("edit&combatant=1&max_hp=5").unwrap();
    assert_eq!((table.first().hp, table.first().max_hp), (Some(6), Some(5)));
}

#[test]
fn a_condition_is_held_once_and_there_is_a_limit() {
    let mut table = Table::with(&["A"]);
    for form in
        ["add=Prone", "add=prone", "add=+On+fire", "add=on+FIRE", "add=stunned", "remove=stunned"]
    {
        table.play(&format!("condition&combatant=1&{form}")).unwrap();
    }
    assert_eq!(table.first().conditions, ["prone", "On fire"]);
    let results: Vec<_> =
        (3..=21).map(|n| table.play(&format!("condition&combatant=1&add={n}"))).collect();
    assert!(results[17].is_ok() && results[18] == Err(EncounterError::TooManyConditions));
}

#[test]
fn the_order_is_by_initiative_then_by_arrival_with_the_rest_last() {
    let table = Table::with(&[
        "A",
        "B&initiative=-2",
        "C&initiative=9",
        "D",
        "E&initiative=9",
        "F&initiative=12",
    ]);
    assert_eq!(table.names(), ["F", "C", "E", "B", "A", "D"]);
}

#[test]
fn initiative_is_rolled_for_those_who_lack_it_and_only_them() {
    let mut table = Table::with(&["A&initiative=99", "Rat&count=199"]);
    table.play("roll-initiative").unwrap();
    let rolled: std::collections::BTreeSet<_> =
        table.encounter.tracker.combatants.iter().map(|it| it.initiative).collect();
    assert_eq!(rolled, (1..=20).chain([99]).map(Initiative::whole).map(Some).collect());
    assert_eq!(table.play("roll-initiative"), Ok(vec![]));
}

#[test]
fn turns_go_round_and_back_and_skip_nobody() {
    let mut table = Table::with(&["A", "B&hp=0&max_hp=5"]);
    assert_eq!(table.play("previous"), Ok(vec![]));
    table.expect_turns(&[
        ("next", "B 1"),
        ("next", "A 2"),
        ("previous", "B 1"),
        ("previous", "A 1"),
        ("previous", "A 1"),
    ]);
    assert_eq!(Table::with(&[]).play("next"), Ok(vec![]));
}

#[test]
fn the_top_row_has_the_turn_until_next_and_then_a_combatant_does() {
    Table::with(&["A&initiative=5"]).expect_turns(&[
        ("previous", "A 1"),
        ("add&name=B&initiative=9", "B 1"),
        ("next", "A 1"),
        ("add&name=C&initiative=20", "A 1"),
        ("edit&combatant=1&initiative=30", "A 1"),
        ("remove&combatant=2", "A 1"),
        ("next", "C 1"),
    ]);
}

#[test]
fn removing_the_holder_passes_the_turn_as_next_would() {
    Table::with(&["A", "B", "C", "D", "E"]).expect_turns(&[
        ("remove&combatant=1", "B 1"),
        ("next", "C 1"),
        ("remove&combatant=3", "D 1"),
        ("next", "E 1"),
        ("remove&combatant=5", "B 2"),
        ("remove&combatant=2", "D 2"),
        ("remove&combatant=4", "nobody 1"),
    ]);
}

#[test]
fn a_reset_heals_everyone_and_starts_again_with_the_same_order() {
    let mut table = Table::with(&["A&hp=-2&max_hp=9&temp_hp=3&initiative=4", "B&hp=5"]);
    table.play("condition&combatant=1&add=prone").unwrap();
    table.expect_turns(&[("next", "B 1"), ("next", "A 2"), ("reset", "A 1")]);
    assert_eq!(
        table.encounter.tracker,
        Table::with(&["A&max_hp=9&initiative=4", "B&hp=5"]).encounter.tracker
    );
}

#[test]
fn an_encounter_stops_growing_while_an_import_can_still_read_it() {
    let mut table = Table::with(&["Rat&count=200&max_hp=9"]);
    let wide = |length| "🎻".repeat(length);
    for row in &mut table.encounter.tracker.combatants {
        row.note = wide(limits::COMBATANT_NOTE_LENGTH);
        row.conditions = (0..20).map(|n| format!("{}{n}", wide(58))).collect();
        let timer =
            |it: &String| combatant::Timer { condition: it.clone(), round: 9, at_start: false };
        row.timers = row.conditions.iter().map(timer).collect();
    }
    let block = Creature { name: "Rat".into(), traits: "\"".repeat(20_000), ..Creature::default() };
    let step = table.play("damage&combatant=1&amount=1").unwrap();
    assert_importable(&table.encounter, &step, &());
    assert_eq!(table.play("roll-initiative").err(), Some(EncounterError::TooLarge));

    for row in table.encounter.tracker.combatants.iter_mut().take(50) {
        row.stat_block = Some(row.id);
        table.encounter.stat_blocks.insert(row.id, block.clone());
    }
    assert_eq!(table.play(&format!("set-notes&notes={}", wide(99))), Err(EncounterError::TooLarge));
    table.play("remove&combatant=1").unwrap();
}

/// Forms of every kind, valid or not.
fn any_form() -> impl Strategy<Value = String> {
    prop_oneof![
        "add&name=[AB]?&hp=(-?[0-9]|999999)?&max_hp=[0-9]?&initiative=[0-3]?&count=([0-3]|199)?",
        "(damage|heal|grant-temp-hp)&combatant=[1-9]&amount=(-1|[0-9]|999999)",
        "edit&combatant=[1-9]&(name|hp|max_hp|temp_hp|armour_class|initiative)=(-?[0-9]|-?999999)?",
        "condition&combatant=[1-9]&(add|remove)=(prone|x)?",
        "remove&combatant=[1-9]|roll-initiative|reset",
        "next|next|previous",
        "add&name=[AB]( [12])?&full=true&hp=(0|1d4|2d6-3)&side=(party|foes)&initiative=(1|1\\.5)?",
        "(damage|heal)(&combatant=[1-5]){1,3}&half=[1-5]&amount=(7|2d6)",
        "edit&combatant=[1-9]&signed=true&(hp|max_hp)=(%2B|-|%3D-)(3|1d6|999999)",
        "condition&combatant=[1-9]&add=(prone|x)?&rounds=[1-2]",
        "(move-up|move-down|hide|reveal)&combatant=[1-9]|death-saves&combatant=[1-9]&failures=[0-4]",
        "roll-bands|skip-defeated|skip-nobody|clear-foes",
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_play_keeps_the_limits_and_the_turn_and_can_be_undone_and_redone(
        forms in prop::collection::vec(any_form(), 0..60),
    ) {
        let mut table = Table::with(&["A&max_hp=9&count=3"]);
        let mut journal = Vec::new();
        for form in &forms {
            let before = table.encounter.tracker.clone();
            let changes = table.play(form).unwrap_or_default();
            let Tracker { combatants, turn, .. } = &table.encounter.tracker;
            let is_present = |id| combatants.iter().any(|it| it.id == id);

            prop_assert!(combatants.len() <= 200 && combatants.is_sorted_by(|a, b| a.id < b.id));
            for (it, field) in combatants.iter().flat_map(|it| Field::OF_ENCOUNTER.map(|field| (it, field))) {
                prop_assert!(it.temp_hp >= 0 && field.get(it).is_none_or(|value| field.range().contains(&value)));
            }
            prop_assert!(turn.round >= 1 && turn.holder.is_none_or(is_present));
            if !["next", "previous", "reset", "clear-foes"].contains(&form.as_str()) && before.turn.holder.is_none_or(is_present) {
                prop_assert_eq!(*turn, before.turn);
            }
            let names: std::collections::BTreeSet<_> = combatants.iter().map(|it| &it.name).collect();
            prop_assert_eq!(names.len(), combatants.len());
            prop_assert_eq!(table.encounter.check(&()), Ok(()));
            prop_assert_eq!(changes.iter().all(|it| it.in_tracker().is_none()), before == table.encounter.tracker);
            journal.push((before, serde_json::to_string(&changes).unwrap()));
        }

        let end = table.encounter.clone();
        let stored = |json: &str| serde_json::from_str::<Vec<Change>>(json).unwrap();
        for (before, changes) in journal.iter().rev() {
            table.encounter.revert_step(&stored(changes));
            prop_assert_eq!(&table.encounter.tracker, before);
        }
        for (_, changes) in &journal {
            table.encounter.apply_step(&stored(changes));
        }
        prop_assert_eq!(table.encounter, end);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..seeded() })]

    #[test]
    fn any_play_can_be_imported(forms in prop::collection::vec(any_form(), 0..40)) {
        let mut table = Table::with(&["A&max_hp=9&count=3"]);
        for form in forms {
            let step = table.play(&form.replace("199", "9")).unwrap_or_default();
            assert_importable(&table.encounter, &step, &());
        }
    }
}
