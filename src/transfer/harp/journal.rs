//! Imports a journal, keeping only the steps that lead to and from the present state.

use jiff::Timestamp;

use super::format::{JournalPart, StepPart};
use crate::rules::checked::{Chain, Checkable};
use crate::rules::limits;
use crate::rules::player_data::{Entry, Journal};
use crate::rules::trail::MapChange;
use crate::transfer::lenient::piece;
use crate::transfer::{Omission, Omissions};

/// Returns the steps that can be trusted, and counts the others as omitted. Also moves the state's
/// id counter past every id that those steps use.
pub fn chained<D: Checkable>(
    present: &mut D,
    rules: &D::Rules,
    part: &JournalPart,
    now: Timestamp,
    omissions: &mut Omissions,
) -> Journal {
    let most = usize::try_from(limits::JOURNAL_STEPS).unwrap_or(usize::MAX);
    // Each step is serialised again, so that the database holds only what this version understands.
    let read = |step: &StepPart| {
        let changes: Vec<D::Change> = piece(step.changes).ok()?;
        let entry = Entry {
            at: step.at.unwrap_or(now),
            changes: serde_json::to_string(&changes).ok()?,
            heading: None,
        };
        Some((entry, changes))
    };
    let heading = |state: &D| state.visit().map(|visit| (visit.id, visit.section.clone()));

    let (mut back, mut steps, mut visits) = (Chain::from(present, rules), Vec::new(), Vec::new());
    for (entry, changes) in part.steps.iter().rev().take(most).map_while(read) {
        let heading = heading(back.reached());
        if !back.goes_back(&changes) {
            break;
        }
        steps.push(Entry { heading, ..entry });
        visits.extend(changes.iter().filter_map(|change| match D::map_change(change)? {
            MapChange::Arrived(place) => Some(place.clone()),
            _ => None,
        }));
    }
    steps.reverse();
    let effective = steps.len();

    let mut on = Chain::from(present, rules);
    for (entry, changes) in part.undone.iter().take(most - effective).map_while(read) {
        if !on.goes_on(&changes) {
            break;
        }
        steps.push(Entry { heading: heading(on.reached()), ..entry });
    }
    present.catch_up_ids().catch_up(back.ids());
    present.catch_up_ids().catch_up(on.ids());

    omissions.add(Omission::Steps, part.steps.len() + part.undone.len() - steps.len());
    omissions.add(Omission::StepsLeftOut, usize::try_from(part.left_out.0).unwrap_or(usize::MAX));
    let cut = i64::try_from(part.steps.len() - effective).unwrap_or(0);
    Journal {
        forgotten: i64::from(part.forgotten.0) + cut,
        undone: steps.len() - effective,
        steps,
        left_out: 0,
        visits,
    }
}
