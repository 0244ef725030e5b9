//! Imports a journal, keeping only the steps that lead to and from the present state.

use std::collections::VecDeque;

use jiff::Timestamp;

use super::format::StepPart;
use super::part::{Object, Part};
use crate::rules::limits;
use crate::rules::player_data::{Entry, Record, Sink};
use crate::rules::trail::Section;
use crate::rules::validate::{Replay, Validate, Validated};
use crate::transfer::lenient::{read_exact, read_lenient};
use crate::transfer::{Flaw, Omission, Omissions, Rejection};

/// The steps of a journal that can be trusted. They stay in the file until they are [sent](Self::send).
#[derive(Default)]
pub struct Journal<'a> {
    forgotten: i64,
    /// Oldest first, each with the id and the section of the visit after it.
    steps: VecDeque<(Part<'a>, Option<(u64, Section)>)>,
    /// How many of them are in effect.
    done: usize,
}

impl<'a> Journal<'a> {
    /// Replays the journal of `owner`, and counts the steps that fail as omitted. Also moves the
    /// state's id counter past every id that the others use.
    pub fn replay<D: Validate>(
        owner: &Object<'a>,
        present: &mut D,
        check: &dyn Fn(&D) -> Validated,
        omissions: &mut Omissions,
    ) -> Result<Self, Rejection> {
        let replay = |part: &Part<'a>| {
            Self::of(&part.object("forgotten left_out steps undone")?, present, check, omissions)
        };
        Ok(owner.with("journal", replay)?.unwrap_or_default())
    }

    fn of<D: Validate>(
        journal: &Object<'a>,
        present: &mut D,
        check: &dyn Fn(&D) -> Validated,
        omissions: &mut Omissions,
    ) -> Result<Self, Rejection> {
        let most = usize::try_from(limits::JOURNAL_STEPS).unwrap_or(usize::MAX);
        let heading = |state: &D| state.visit().map(|visit| (visit.id, visit.section.clone()));
        let mut latest = VecDeque::new();
        journal.each("steps", |place, step| {
            latest.push_back((place, step));
            latest.drain(..latest.len().saturating_sub(most));
            Ok(())
        })?;
        let count = latest.back().map_or(0, |(place, _)| place + 1);

        let (mut backward, mut steps) = (Replay::new(present, check), VecDeque::new());
        for (place, step) in latest.into_iter().rev() {
            let heading = heading(backward.state());
            let read =
                read_step::<D>(&step).map_err(|it| it.under(format_args!("steps[{place}]")))?;
            if !read.is_some_and(|(_, changes)| backward.try_undo(&changes)) {
                break;
            }
            steps.push_front((step, heading));
        }
        let done = steps.len();

        let (mut forward, mut undone) = (Replay::new(present, check), 0);
        journal.each("undone", |place, step| {
            undone += 1;
            let is_next = steps.len() == done + place && steps.len() < most;
            if is_next
                && read_step::<D>(&step)?.is_some_and(|(_, changes)| forward.try_redo(&changes))
            {
                steps.push_back((step, heading(forward.state())));
            }
            Ok(())
        })?;
        present.catch_up_ids().catch_up(backward.ids());
        present.catch_up_ids().catch_up(forward.ids());

        omissions.add(Omission::Steps, count + undone - steps.len());
        omissions.add(Omission::StepsLeftOut, journal.or_default::<u32>("left_out")? as usize);
        let cut = i64::try_from(count - done).unwrap_or(0);
        Ok(Self {
            forgotten: i64::from(journal.or_default::<u32>("forgotten")?) + cut,
            steps,
            done,
        })
    }

    /// Each step is serialised again, so that the database holds only what this version understands.
    pub fn send<D: Validate>(self, now: Timestamp, sink: &mut dyn Sink) -> Result<(), Rejection> {
        sink.push(Record::Journal { forgotten: self.forgotten })?;
        for (place, (step, heading)) in self.steps.into_iter().enumerate() {
            let (at, changes) = read_step::<D>(&step)?.ok_or(Flaw::Unreadable)?;
            let changes = serde_json::to_string(&changes).map_err(|_| Flaw::Unreadable)?;
            let entry = Entry { at: at.unwrap_or(now), changes, heading };
            sink.push(Record::Step { entry, is_undone: place >= self.done })?;
        }
        Ok(())
    }
}

/// A step's time, and its changes.
type Step<C> = (Option<Timestamp>, Vec<C>);

/// Returns `None` for a step whose changes cannot be read.
fn read_step<D: Validate>(step: &Part) -> Result<Option<Step<D::Change>>, Rejection> {
    match step.parse(read_exact::<StepPart>) {
        Ok(StepPart { at, changes }) => {
            Ok(read_lenient(&changes).ok().map(|changes| (at, changes)))
        }
        Err(Rejection::Malformed { flaw: Flaw::TooLarge(_), .. }) => Ok(None),
        Err(other) => Err(other),
    }
}
