//! What a parent chooses for a learner.

use std::collections::BTreeSet;
use std::fmt::Display;

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use serde::{Deserialize, Serialize};

use super::tuning::{
    DAY_TURNS_AT_HOUR, HIGHEST_DAILY_GOAL, Millis, RELAXED_TIMES, TIME_BASE, TIME_PER_UNIT,
};
use super::{ArithmancyError, Fact, Kind, Kinds, Syllabus, TABLES, Tables};
use crate::rules::{Fields, InputError, Seen, is_default};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Pace {
    #[default]
    Normal,
    Relaxed,
    Untimed,
}

impl Pace {
    pub const ALL: [Self; 3] = [Self::Normal, Self::Relaxed, Self::Untimed];

    /// How long the bar takes to drain.
    pub(super) fn time_for(self, fact: Fact) -> Option<Millis> {
        let time = TIME_BASE + TIME_PER_UNIT * Millis::from(fact.small + fact.large);
        match self {
            Self::Normal => Some(time),
            Self::Relaxed => Some(time * RELAXED_TIMES),
            Self::Untimed => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub pace: Pace,
    #[serde(skip_serializing_if = "is_times_only")]
    pub kinds: Kinds,
    /// How many rounds make a day's practice, or 0 for no goal.
    #[serde(skip_serializing_if = "is_default")]
    pub daily_goal: u8,
    /// If there are any, the default round practises these tables instead of following the levels.
    pub pinned: Tables,
    pub stops_at_ten: bool,
    pub reduced_motion: bool,
    /// Such as `Europe/Paris`. The zones are built in, so looking one up reads no file.
    pub time_zone: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            pace: Pace::default(),
            kinds: [Kind::Times].into(),
            daily_goal: 0,
            pinned: Tables::new(),
            stops_at_ten: false,
            reduced_motion: false,
            time_zone: "UTC".to_owned(),
        }
    }
}

impl Settings {
    /// What the form of settings shows. Boxes that share a name are one list, such as `2,7`.
    pub fn fields(&self) -> Fields {
        Fields::from_iter([
            ("pace", self.pace.to_string()),
            ("kind", list(&self.kinds)),
            ("table", list(&self.pinned)),
            ("daily_goal", self.daily_goal.to_string()),
            ("stops_at_ten", Fields::flag(self.stops_at_ten)),
            ("reduced_motion", Fields::flag(self.reduced_motion)),
            ("time_zone", self.time_zone.clone()),
        ])
    }

    /// Returns these settings, with what the player changed in the form.
    pub fn merged(&self, typed: &Self, seen: &Seen) -> Result<Self, InputError> {
        let mut stored = self.fields();
        stored.0.retain(|name, _| name != "table" && name != "kind");
        let changes = seen.changes(&typed.fields(), &stored)?;
        let side = |field| if changes.0.contains_key(field) { typed } else { self };
        Ok(Self {
            pace: side("pace").pace,
            kinds: merge_boxes(&self.kinds, &typed.kinds, seen.get("kind")),
            pinned: merge_boxes(&self.pinned, &typed.pinned, seen.get("table")),
            daily_goal: side("daily_goal").daily_goal,
            stops_at_ten: side("stops_at_ten").stops_at_ten,
            reduced_motion: side("reduced_motion").reduced_motion,
            time_zone: side("time_zone").time_zone.clone(),
        })
    }

    pub fn syllabus(&self) -> Syllabus {
        Syllabus { kinds: self.kinds.clone(), highest_table: self.highest_table() }
    }

    /// The pinned tables that are left out, because the tables stop at 10.
    pub fn ignored_pins(&self) -> Tables {
        &self.pinned - &self.default_tables()
    }

    pub fn highest_table(&self) -> u8 {
        if self.stops_at_ten { 10 } else { *TABLES.end() }
    }

    pub fn tables(&self) -> std::ops::RangeInclusive<u8> {
        *TABLES.start()..=self.highest_table()
    }

    pub fn check(&self) -> Result<(), ArithmancyError> {
        TimeZone::get(&self.time_zone)
            .map_err(|_| ArithmancyError::UnknownTimeZone(self.time_zone.clone()))?;
        if self.kinds.is_empty() {
            return Err(ArithmancyError::NoKinds);
        }
        if self.daily_goal > HIGHEST_DAILY_GOAL {
            return Err(InputError::OutOfRange(0..=HIGHEST_DAILY_GOAL.into()).into());
        }
        check_tables(&self.pinned, *TABLES.end())
    }

    /// The pinned tables, without those above the highest table.
    pub fn default_tables(&self) -> Tables {
        self.pinned.range(self.tables()).copied().collect()
    }

    pub(super) fn local_time(&self, now: Timestamp) -> DateTime {
        TimeZone::get(&self.time_zone).unwrap_or(TimeZone::UTC).to_datetime(now)
    }

    /// The learner's date. The day changes in the early morning, so a late evening counts as the
    /// same day.
    pub fn today(&self, now: Timestamp) -> Date {
        day_of(self.local_time(now))
    }
}

/// The day that a local time counts towards.
pub fn day_of(time: DateTime) -> Date {
    time.saturating_sub(DAY_TURNS_AT_HOUR.hours()).date()
}

fn is_times_only(kinds: &Kinds) -> bool {
    kinds.iter().eq([&Kind::Times])
}

fn list(ticked: &BTreeSet<impl Display>) -> String {
    ticked.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}

/// Merges each box of a list alone, so that two devices' ticks never conflict.
fn merge_boxes<T: Copy + Ord + Display>(
    stored: &BTreeSet<T>,
    typed: &BTreeSet<T>,
    seen: Option<&str>,
) -> BTreeSet<T> {
    let is_ticked = |value: &T| {
        let shown = seen.map(|all| all.split(',').any(|it| it == value.to_string()));
        let is_touched = shown != Some(typed.contains(value));
        if is_touched { typed } else { stored }.contains(value)
    };
    stored.union(typed).copied().filter(is_ticked).collect()
}

pub fn check_tables(tables: &Tables, highest: u8) -> Result<(), ArithmancyError> {
    let beyond = tables.iter().find(|table| !(*TABLES.start()..=highest).contains(table));
    beyond.map_or(Ok(()), |table| Err(ArithmancyError::NoSuchTable { table: *table, highest }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_grows_with_the_factors() {
        let times = |fact| Pace::ALL.map(|pace| pace.time_for(fact));
        assert_eq!(times(Fact::of(2, 2)), [Some(10_600), Some(21_200), None]);
        assert_eq!(times(Fact::of(12, 12)), [Some(18_600), Some(37_200), None]);
    }

    #[test]
    fn days_turn_at_four_on_the_learners_clock() {
        for (time_zone, now, today) in [
            ("UTC", "2026-03-02T03:59Z", "2026-03-01"),
            ("UTC", "2026-03-02T04:00Z", "2026-03-02"),
            ("Pacific/Auckland", "2026-03-01T15:00Z", "2026-03-02"),
            // The night that summer time begins.
            ("Europe/Paris", "2026-03-29T01:59Z", "2026-03-28"),
            ("Europe/Paris", "2026-03-29T02:00Z", "2026-03-29"),
        ] {
            let settings = Settings { time_zone: time_zone.into(), ..Settings::default() };
            assert_eq!(
                settings.today(now.parse().unwrap()).to_string(),
                today,
                "{time_zone} {now}"
            );
        }
    }
}
