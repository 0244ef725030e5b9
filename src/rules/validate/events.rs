//! Validates the events of an imported visit.

use super::{Validated, check_label, check_length, each, require, within};
use crate::rules::Refusal;
use crate::rules::limits::{self, SIGNED};
use crate::rules::trail::{Event, Events, Foe};

impl Events {
    pub fn check(&self) -> Validated {
        require(self.0.len() <= limits::VISIT_EVENTS, Refusal::Inconsistent)?;
        each("events", &self.0, check_event)
    }
}

fn check_event(event: &Event) -> Validated {
    let foes = event.earlier_foes().unwrap_or_default();
    require(foes.len() <= limits::COMBATANTS.into(), Refusal::Inconsistent)?;
    match event {
        Event::FoeMet { foe, kind } => check_foe(foe).and(check_kind(kind.as_deref())),
        Event::FoeCorrected { foe } => check_foe(foe),
        Event::KindCorrected { kind, .. } => check_kind(kind.as_deref()),
        Event::Item { name, by, .. } | Event::Stat { stat: name, by } => {
            check_length(name, limits::NAME_LENGTH).and(within(*by, SIGNED))
        }
        Event::FightStarted
        | Event::FoeRemoved { .. }
        | Event::FightEnded { .. }
        | Event::Returned => Ok(()),
    }
}

fn check_foe(foe: &Foe) -> Validated {
    require(foe.stats.len() <= limits::RULEBOOK_ENTRIES, Refusal::Inconsistent)?;
    foe.stats.keys().chain([&foe.name]).try_for_each(|text| check_label(text))?;
    foe.stats.values().chain(&foe.hp).try_for_each(|number| within(*number, SIGNED))
}

fn check_kind(kind: Option<&str>) -> Validated {
    check_label(kind.unwrap_or_default())
}
