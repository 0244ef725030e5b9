//! What a learner has done, week by week. It outlasts the list of rounds, and is what a parent's
//! figures, the streak and the daily goal are read from.

use std::borrow::Cow;
use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::{Date, Weekday};
use serde::{Deserialize, Serialize};

use super::settings::day_of;
use super::tuning::{LONGEST_COUNTED, LONGEST_TIMED, Millis, WEEKS_KEPT};
use super::{Learner, Question};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Activity {
    /// The weeks with any play, by their Mondays.
    pub weeks: BTreeMap<Date, Week>,
    /// The latest day on which a round was finished, and how many were.
    rounds: Option<(Date, u8)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Week {
    /// Whether there was an answer on each day, from Monday.
    pub days: [bool; 7],
    /// How long questions were on the screen.
    pub time: Millis,
    /// How many first-try answers were timed, and how long they took together.
    pub timed: u32,
    pub thinking: Millis,
    /// How many facts were Known after its last answer, if that was recorded.
    pub known: Option<usize>,
}

impl Week {
    pub fn days_played(&self) -> usize {
        self.days.iter().filter(|played| **played).count()
    }

    /// The mean time of a first-try answer.
    pub fn speed(&self) -> Option<Millis> {
        self.thinking.checked_div(self.timed.into())
    }
}

pub fn monday_of(day: Date) -> Date {
    day.saturating_sub(day.weekday().to_monday_zero_offset().days())
}

fn weekday_index(day: Date) -> usize {
    day.weekday().to_monday_zero_offset().unsigned_abs().into()
}

impl Activity {
    fn note_play(&mut self, day: Date, time: Millis) -> &mut Week {
        if self.weeks.len() >= WEEKS_KEPT && !self.weeks.contains_key(&monday_of(day)) {
            self.weeks.pop_first();
        }
        let week = self.weeks.entry(monday_of(day)).or_default();
        if let Some(played) = week.days.get_mut(weekday_index(day)) {
            *played = true;
        }
        week.time += time;
        week
    }

    pub(super) fn note_round(&mut self, day: Date) {
        self.rounds = Some((day, self.rounds_on(day).saturating_add(1)));
    }

    pub fn rounds_on(&self, day: Date) -> u8 {
        self.rounds.filter(|(latest, _)| *latest == day).map_or(0, |(_, rounds)| rounds)
    }

    pub fn has_played_on(&self, day: Date) -> bool {
        self.weeks.get(&monday_of(day)).and_then(|it| it.days.get(weekday_index(day)))
            == Some(&true)
    }

    /// The days played in the run up to today. One missed day in each week is forgiven, and today is
    /// not missed until it is over.
    pub fn streak(&self, today: Date) -> usize {
        let (mut streak, mut has_missed) = (0, false);
        for day in today.series((-1).day()) {
            has_missed &= day.weekday() != Weekday::Sunday;
            if self.has_played_on(day) {
                streak += 1;
            } else if day != today && std::mem::replace(&mut has_missed, true) {
                break;
            }
        }
        streak
    }
}

impl Learner {
    /// A learner who last played before weeks were recorded has them worked out from their rounds.
    pub fn activity(&self) -> Cow<'_, Activity> {
        if !self.activity.weeks.is_empty() {
            return Cow::Borrowed(&self.activity);
        }
        let mut activity = Activity::default();
        for score in self.recent_rounds().collect::<Vec<_>>().into_iter().rev() {
            activity.note_play(day_of(score.started), score.time);
            if score.is_finished() {
                activity.note_round(day_of(score.started));
            }
        }
        Cow::Owned(activity)
    }

    /// Stores those weeks. It comes before an answer is counted, or that would be counted twice.
    pub(super) fn fill_in_activity(&mut self) {
        if let Cow::Owned(activity) = self.activity() {
            self.activity = activity;
        }
    }

    /// Records a question that has ended, and its time if it `is_timed`.
    pub(super) fn note_answer(&mut self, today: Date, question: &Question, is_timed: bool) {
        let week = self.activity.note_play(today, question.shown.min(LONGEST_COUNTED));
        week.known = Some(self.progress.known());
        if is_timed && question.shown <= LONGEST_TIMED {
            week.timed = week.timed.saturating_add(1);
            week.thinking += question.shown;
            self.progress.note_time(question.fact(), question.shown);
        }
    }

    pub fn has_met_goal(&self, today: Date) -> bool {
        (1..=self.activity().rounds_on(today)).contains(&self.settings.daily_goal)
    }
}
