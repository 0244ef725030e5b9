//! No damage to another tool's file makes an importer panic, or lets in what play could not have made.

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::Value;

use super::{COMPAGNON, DAGDA, FF_COMPANION, ORIGINAL, TRACKER, odd_value};
use crate::rules::rulebook::built_in;
use crate::rules::validate::{Validate, Validated};
use crate::rules::{limits, seeded};
use crate::transfer::Rejection;
use crate::transfer::tests::{import, pointers};

const FILES: [&str; 8] = [
    ORIGINAL,
    DAGDA,
    COMPAGNON,
    FF_COMPANION,
    TRACKER,
    include_str!("../../../../tests/data/kai-chronicles.json"),
    include_str!("../../../../tests/data/improved-initiative.json"),
    include_str!("../../../../tests/data/5e-database.json"),
];

/// Imports a file, and validates all that it brings. A file that is not understood is sound too.
fn check(file: &[u8]) -> Validated {
    let all = match import(file) {
        Ok((all, _)) => all,
        Err(Rejection::Invalid(error)) => return Err(error),
        Err(_) => return Ok(()),
    };
    for hero in &all.heroes {
        assert!(hero.notes.chars().count() <= limits::NOTES_LENGTH);
        let mut states = hero.bookmarks.iter().map(|it| &it.state).chain([&hero.state]);
        states.try_for_each(|state| state.check(&built_in(&state.book)))?;
    }
    for (_, notes) in all.maps.iter().flat_map(|map| &map.section_notes) {
        notes.check()?;
    }
    for encounter in &all.encounters {
        encounter.check(&()).and(encounter.check_stat_blocks())?;
    }
    all.roster.iter().try_for_each(|creature| creature.tidied().map(drop))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, ..seeded() })]

    #[test]
    fn bytes_can_be_dropped_doubled_or_replaced(
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), 0..5, any::<u8>()), 1..4),
    ) {
        for file in FILES {
            let mut bytes = file.as_bytes().to_vec();
            for (place, other, kind, byte) in &edits {
                let (place, other) = (place.index(bytes.len()), *other.get(&bytes));
                match kind {
                    0 => drop(bytes.remove(place)),
                    1 => bytes.insert(place, bytes[place]),
                    2 => bytes[place] = *byte,
                    _ => bytes[place] = other,
                }
            }
            prop_assert_eq!(check(&bytes), Ok(()), "{}", String::from_utf8_lossy(&bytes));
        }
    }

    #[test]
    fn values_can_be_odd_repeated_or_from_elsewhere_in_the_file(
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), 0..4, odd_value()), 1..8),
    ) {
        for file in FILES {
            let mut file: Value = serde_json::from_str(file).unwrap();
            for (place, other, kind, odd) in &edits {
                let all = pointers(&file, "");
                let other = file.pointer(other.get::<String>(&all)).cloned().unwrap_or_default();
                let Some(value) = file.pointer_mut(place.get::<String>(&all)) else { continue };
                match (kind, value) {
                    (0 | 1, Value::Array(values)) => values.extend(values.clone()),
                    (0, value) => *value = other,
                    (_, value) => *value = odd.clone(),
                }
            }
            prop_assert_eq!(check(file.to_string().as_bytes()), Ok(()), "{}", file);
        }
    }
}
