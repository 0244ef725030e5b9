//! What a game master does at the table: names, dice, initiative, timed conditions and death saves.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;

impl Table {
    fn hp(&self) -> Vec<i32> {
        self.encounter.tracker.combatants.iter().map(|it| it.hp.unwrap()).collect()
    }

    fn initiatives(&self) -> Vec<String> {
        self.encounter.tracker.combatants.iter().map(|it| Field::Initiative.text(it)).collect()
    }

    /// The rounds that a combatant's first condition has left, which is 0 once it is gone.
    fn rounds_left(&self, id: u64) -> u32 {
        let tracker = &self.encounter.tracker;
        let it = tracker.get(id).unwrap();
        it.conditions
            .first()
            .map_or(0, |text| it.rounds_left(text, tracker.turn_position_of(it)).unwrap())
    }

    fn rounds_left_after(&mut self, id: u64, forms: &str) -> Vec<u32> {
        forms
            .split(' ')
            .map(|form| self.play(form).map(|_| self.rounds_left(id)).unwrap())
            .collect()
    }
}

fn totals(changes: &[Change]) -> Vec<i32> {
    let Change::Rolled { throws } = &changes[0] else { panic!("{changes:?}") };
    throws.iter().map(|it| i32::try_from(it.total).unwrap()).collect()
}

#[test]
fn every_combatant_has_a_name_of_its_own() {
    assert_eq!(
        Table::with(&["Bat&count=2", "Bat", "Bat"]).names(),
        ["Bat 1", "Bat 2", "Bat 3", "Bat 4"]
    );
    let mut table = Table::with(&["Bat", "bat", "Bat 2", "Bat&count=2", "Owl"]);
    table.play("edit&combatant=6&name=Bat").unwrap();
    table.play("edit&combatant=1&name=BAT").unwrap();
    assert_eq!(table.names(), ["BAT", "bat 2", "Bat 3", "Bat 4", "Bat 5", "Bat 6"]);
}

#[test]
fn the_longest_name_is_cut_to_fit_its_number() {
    let name = "é".repeat(80);
    let table = Table::with(&[&name, &name, &format!("{name}&count=2")]);
    assert_eq!(table.names()[1..], [2, 3, 4].map(|it| format!("{} {it}", "é".repeat(78))));
}

#[test]
fn the_same_dice_for_hp_and_its_maximum_are_rolled_once() {
    let table = Table::with(&["Orc&count=20&hp=9d6&max_hp=9d6"]);
    assert!(table.encounter.tracker.combatants.iter().all(|it| it.hp == it.max_hp));
}

#[test]
fn the_add_form_takes_hp_alone_for_full_health() {
    for (fields, expected) in [
        ("hp=59", (Some(59), Some(59))),
        ("hp=9&max_hp=59", (Some(9), Some(59))),
        ("hp=1d2-5", (Some(1), Some(1))),
        ("hp=0", (Some(0), None)),
        ("hp=", (None, None)),
    ] {
        let table = Table::with(&[&format!("Ogre&full=true&{fields}")]);
        assert_eq!((table.first().hp, table.first().max_hp), expected, "{fields}");
    }
}

#[test]
fn hp_dice_are_rolled_for_each_of_a_band_and_an_amount_once_for_all() {
    let mut table = Table::with(&[]);
    let rolled = totals(&table.play("add&name=Orc&count=30&max_hp=3d8%2B40").unwrap());
    assert_eq!(table.hp(), rolled);
    assert!(rolled.iter().all(|hp| (43..=64).contains(hp)));
    assert!(BTreeSet::from_iter(&rolled).len() > 5);

    let damage = totals(&table.play("damage&combatant=1&combatant=2&half=2&amount=4d6").unwrap());
    assert_eq!(table.hp()[..3], [rolled[0] - damage[0], rolled[1] - damage[0] / 2, rolled[2]]);
}

#[test]
fn several_are_wounded_in_one_step_or_not_at_all() {
    let mut table = Table::with(&["A&max_hp=30&count=3", "Trap"]);
    table.play("damage&combatant=1&combatant=2&combatant=1&half=2&half=3&amount=27").unwrap();
    table.play("heal&combatant=1&combatant=2&half=1&amount=2%2B3").unwrap();
    for (form, error) in [
        ("combatant=1&combatant=4&amount=1", EncounterError::NoHitPoints("Trap".into())),
        ("combatant=1&combatant=9&amount=1", EncounterError::CombatantGone),
        ("amount=1", EncounterError::NobodySelected),
        ("combatant=1&amount=-1d6", InputError::OutOfRange(0..=999_999).into()),
    ] {
        assert_eq!(table.play(&format!("damage&{form}")), Err(error));
    }
    let hp: Vec<_> = table.encounter.tracker.combatants.iter().map(|it| it.hp).collect();
    assert_eq!(hp, [Some(5), Some(22), Some(30), None]);
}

#[test]
fn a_sign_in_hp_is_a_change_only_in_the_signed_editor() {
    for (fields, expected) in [
        ("signed=true&hp=-7", (13, 30)),
        ("signed=true&hp=%2B5", (25, 30)),
        ("signed=true&hp=%2B50", (30, 30)),
        ("signed=true&hp=−70", (0, 30)),
        ("signed=true&hp=-3d1", (17, 30)),
        ("signed=true&hp=%3D-7", (-7, 30)),
        ("signed=true&hp=7", (7, 30)),
        ("signed=true&hp=%2B20&max_hp=%2B5", (35, 35)),
        ("signed=true&max_hp=-15", (15, 15)),
        ("hp=-7", (-7, 30)),
    ] {
        let mut table = Table::with(&["A&hp=20&max_hp=30"]);
        table.play(&format!("edit&combatant=1&{fields}")).unwrap();
        assert_eq!((table.hp()[0], table.first().max_hp.unwrap()), expected, "{fields}");
    }
}

#[test]
fn initiative_is_a_d20_and_the_bonus_for_each_or_for_a_band() {
    let mut table = Table::with(&["Rat&count=199&initiative_bonus=-3"]);
    table.play("roll-initiative").unwrap();
    let rolled: BTreeSet<i32> = table.initiatives().iter().map(|it| it.parse().unwrap()).collect();
    assert_eq!(rolled, (-2..=17).collect());

    let mut table = Table::with(&[
        "Rat&count=20&initiative_bonus=100",
        "Bat&count=20",
        "Twin&count=20&side=party",
    ]);
    table.play("roll-bands").unwrap();
    let all = table.initiatives();
    let kinds: Vec<_> = all.chunks(20).map(|band| BTreeSet::from_iter(band).len()).collect();
    assert!(kinds[..2] == [1, 1] && kinds[2] > 5 && all[0].len() == 3, "{all:?}");
}

#[test]
fn initiatives_are_typed_together_with_decimals_and_a_tie_is_reordered() {
    let mut table = Table::with(&["A", "B", "C", "D"]);
    table
        .play("set-initiatives&initiative-1=12&initiative-2=12&initiative-3=12,5&initiative-4=12")
        .unwrap();
    for (form, expected) in [
        ("move-up&combatant=4", "CADB"),
        ("move-down&combatant=1", "CDAB"),
        ("add&name=E&initiative=12", "CDABE"),
        ("edit&combatant=4&initiative=12.5", "CDABE"),
    ] {
        table.play(form).unwrap();
        assert_eq!(table.names().concat(), expected, "{form}");
    }
    assert_eq!(table.play("move-up&combatant=1"), Err(EncounterError::NotTied("A".into())));
}

#[test]
fn a_timed_condition_lasts_through_its_holders_turns_and_comes_back() {
    let mut table = Table::with(&["A", "B", "C"]);
    table.play("condition&combatant=2&add=stunned&rounds=2").unwrap();
    assert_eq!(table.rounds_left_after(2, "next next next next next next"), [2, 1, 1, 1, 0, 0]);
    assert_eq!(table.rounds_left_after(2, "previous previous previous"), [0, 1, 1]);

    // One that is gained on its holder's own turn ends as their next begins.
    let mut table = Table::with(&["A", "B"]);
    table.play("condition&combatant=1&add=Dodging&rounds=1").unwrap();
    assert_eq!(table.rounds_left_after(1, "next next previous"), [1, 0, 1]);
}

#[test]
fn a_condition_that_was_removed_by_hand_does_not_come_back() {
    let mut table = Table::with(&["A", "B"]);
    table.play("condition&combatant=2&add=prone").unwrap();
    table.play("condition&combatant=2&add=&rounds=3").unwrap();
    assert_eq!(
        table.rounds_left_after(2, "next condition&combatant=2&remove=prone previous"),
        [3, 0, 0]
    );
}

#[test]
fn defeated_foes_can_be_skipped_but_never_the_party_or_everybody() {
    let down = "hp=0&max_hp=5";
    let mut table = Table::with(&["A", &format!("B&{down}"), &format!("C&{down}&side=party")]);
    table.expect_turns(&[
        ("skip-defeated", "A 1"),
        ("next", "C 1"),
        ("previous", "A 1"),
        ("skip-nobody", "A 1"),
        ("next", "B 1"),
    ]);
    Table::with(&[&format!("A&count=2&{down}")])
        .expect_turns(&[("skip-defeated", "A 1 1"), ("next", "A 2 1")]);
}

#[test]
fn only_a_fallen_party_member_has_death_saves_and_healing_clears_them() {
    let mut table = Table::with(&["A&hp=0&max_hp=5&side=party", "B&hp=0&max_hp=5"]);
    table.play("death-saves&combatant=1&successes=2").unwrap();
    table.play("death-saves&combatant=1&failures=1").unwrap();
    assert_eq!(table.first().death_saves, DeathSaves { successes: 2, failures: 1 });
    assert!(table.play("death-saves&combatant=1&failures=4").is_err());
    assert_eq!(
        table.play("death-saves&combatant=2&failures=1"),
        Err(EncounterError::NotDying("B".into()))
    );
    table.play("heal&combatant=1&amount=1").unwrap();
    assert_eq!(table.first().death_saves, DeathSaves::default());
}

#[test]
fn clearing_the_foes_leaves_the_party_with_its_wounds_and_timers() {
    let mut table = Table::with(&["Rat&initiative=9", "A&hp=3&max_hp=9&initiative=5&side=party"]);
    table.play("condition&combatant=2&add=Blessed&rounds=10").unwrap();
    assert_eq!(table.rounds_left_after(2, "next next next next clear-foes"), [10, 9, 9, 8, 8]);
    assert_eq!(
        (table.names(), table.hp(), table.initiatives()),
        (vec!["A"], vec![3], vec![String::new()])
    );
    assert_eq!(table.encounter.tracker.turn, Turn::default());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn going_back_as_many_turns_restores_every_condition(
        timers in prop::collection::vec((1..=4u64, 1..4u32), 1..8),
        before in 0..6usize,
        turns in 1..20usize,
    ) {
        let mut table = Table::with(&["A&count=4"]);
        let held = |table: &Table| -> Vec<BTreeSet<String>> {
            let all = table.encounter.tracker.combatants.iter();
            all.map(|it| it.conditions.iter().cloned().collect()).collect()
        };
        let repeat = |table: &mut Table, form, times| (0..times).for_each(|_| drop(table.play(form)));
        repeat(&mut table, "next", before);
        for (place, (id, rounds)) in timers.iter().enumerate() {
            table.play(&format!("condition&combatant={id}&add=c{place}&rounds={rounds}")).unwrap();
        }
        let start = held(&table);
        repeat(&mut table, "next", turns);
        for (place, (id, rounds)) in timers.iter().enumerate() {
            let is_held = table.encounter.tracker.get(*id).unwrap().conditions.contains(&format!("c{place}"));
            let whole_rounds = u32::try_from(turns / 4).unwrap();
            let is_on_time = if is_held { whole_rounds < *rounds } else { whole_rounds + 1 >= *rounds };
            prop_assert!(is_on_time);
        }
        repeat(&mut table, "previous", turns);
        prop_assert_eq!(held(&table), start);
    }
}
