//! Creatures of the roster, and how they join an encounter.

use super::*;
use crate::rules::Fields;

fn fields(query: &str) -> Fields {
    serde_urlencoded::from_str(query).unwrap()
}

fn creature(query: &str) -> Creature {
    Creature::typed(&fields(query)).unwrap()
}

impl Table {
    fn add_creature(&mut self, creature: &Creature, form: &str) {
        let changes = self.encounter.add_creature(creature, &fields(form), &mut self.rng).unwrap();
        self.encounter.apply_step(&changes);
    }

    fn add_party(&mut self, party: &[Creature]) -> Vec<Option<i32>> {
        let changes = self.encounter.add_party(party, &mut self.rng).unwrap();
        self.encounter.apply_step(&changes);
        self.encounter.tracker.combatants.iter().map(|it| it.hp).collect()
    }
}

#[test]
fn hp_is_a_number_or_dice_or_both() {
    for (typed, hp, dice) in [
        ("7", Some(7), ""),
        (" 2d6 ", None, "2d6"),
        ("7(2d6)", Some(7), "2d6"),
        ("2*(1d6)", None, "2*(1d6)"),
        ("2W6", None, "2W6"),
        ("d%", None, "d%"),
        ("", None, ""),
    ] {
        let read = creature(&format!("name=A&hp={typed}"));
        assert_eq!((read.hp, read.hp_dice.as_str()), (hp, dice));
        assert_eq!(Creature::typed(&read.fields()), Ok(read));
    }
    for typed in ["0", "lots", "2d", "1d4-9", "7 (plenty)"] {
        assert!(Creature::typed(&fields(&format!("name=A&hp={typed}"))).is_err(), "{typed}");
    }
}

#[test]
fn a_creature_brings_its_numbers_unless_others_are_typed() {
    let imp = creature("name=Imp&hp=9 (50d1)&armour_class=13&initiative_bonus=2");
    for (form, expected) in [
        ("name=im&hp=&armour_class=", (9, 13)),
        ("roll_hp=true", (50, 13)),
        ("full=true&hp=4&armour_class=20&roll_hp=true", (4, 20)),
    ] {
        let mut table = Table::with(&[]);
        table.add_creature(&imp, form);
        let it = table.first();
        assert_eq!((it.name.as_str(), it.hp, it.initiative_bonus), ("Imp", it.max_hp, Some(2)));
        assert_eq!((it.hp.unwrap(), it.armour_class.unwrap()), expected, "{form}");
    }
}

#[test]
fn a_band_shares_one_stat_block_which_goes_with_its_last_member() {
    let (mut table, imp) = (Table::with(&[]), creature("name=Imp&actions=Spear"));
    table.add_creature(&imp, "count=2");
    table.add_creature(&imp, "");
    assert_eq!(table.encounter.stat_blocks.values().collect::<Vec<_>>(), [&imp]);
    table.play("remove&combatant=1").unwrap();
    assert_eq!(table.encounter.stat_block(table.first()), Some(&imp));
    let before = table.encounter.clone();
    let changes = table.play("clear-foes").unwrap();
    assert!(table.encounter.stat_blocks.is_empty());
    table.encounter.revert_step(&changes);
    assert_eq!(table.encounter, before);
}

#[test]
fn an_encounter_has_room_for_only_so_much_text() {
    let mut table = Table::with(&[]);
    let long = |number| creature(&format!("name=N{number}&traits={}", "a".repeat(20_000)));
    (0..50).for_each(|number| table.add_creature(&long(number), ""));
    let refused = table.encounter.add_creature(&long(50), &Fields::default(), &mut table.rng);
    assert_eq!(refused, Err(EncounterError::TooManyStatBlocks));
}

#[test]
fn the_party_joins_once_with_its_wounds_and_catches_up_with_them() {
    let member = |rest: &str| creature(&format!("side=party&hp=20&{rest}"));
    let mut table = Table::with(&[]);
    let hp = table.add_party(&[member("name=A&wounds=5"), member("name=B&wounds=99")]);
    assert_eq!(hp, [Some(15), Some(0)]);
    table.play("edit&combatant=1&name=A the Bear").unwrap();
    let hp = table.add_party(&[member("name=A&wounds=8"), member("name=B"), member("name=C")]);
    assert_eq!(hp, [Some(12), Some(20), Some(20)]);
}

#[test]
fn a_count_may_come_before_or_after_the_name() {
    for text in ["5 gob", "5x gob", "gob x5", " gob ×5 "] {
        assert_eq!(split_count(text), ("gob", Some(5)), "{text}");
    }
    for text in ["giant ox", "Goblin 2"] {
        assert_eq!(split_count(text), (text, None));
    }
}
