//! The tick boxes that some books print beside a section.

use serde::{Deserialize, Serialize};

use super::Character;
use crate::rules::trail::Section;

/// How many boxes are ticked in one section of one title.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticks {
    #[serde(default)]
    pub reading: u32,
    pub section: Section,
    pub count: u8,
}

impl Character {
    /// How many boxes are ticked in this section of the hero's present title.
    pub fn ticks_at(&self, section: &Section) -> u8 {
        let is_there = |it: &&Ticks| it.reading == self.place.reading && it.section == *section;
        self.ticks.iter().find(is_there).map_or(0, |it| it.count)
    }

    pub(super) fn set_ticks(&mut self, ticks: Ticks) {
        self.ticks.retain(|it| (it.reading, &it.section) != (ticks.reading, &ticks.section));
        let place = self
            .ticks
            .partition_point(|it| (it.reading, &it.section) < (ticks.reading, &ticks.section));
        self.ticks.splice(place..place, (ticks.count > 0).then_some(ticks));
    }
}
