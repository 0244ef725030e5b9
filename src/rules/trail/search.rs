//! Questions asked of a map: the way to a section, the untried choices, and where a thing is. Each
//! takes time in proportion to the map's size.

use std::collections::{HashMap, VecDeque};

use super::{EdgeKind, Map, Section, SectionInfo};
use crate::rules::typed::truncated;
use crate::rules::{limits, typed};

/// The answer to "how do I get there?". A list runs from the hero's section to the one asked for.
#[derive(Debug, PartialEq, Eq)]
pub enum Route<'a> {
    /// The shortest that passes through no known death.
    Safe(Vec<&'a Section>),
    /// The shortest, when each passes through one.
    Deadly(Vec<&'a Section>),
    /// No known link leads there from here.
    Unknown,
}

/// How many turns away a section is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distance {
    Safe(usize),
    /// Each route passes through a known death.
    Deadly(usize),
    Unknown,
}

/// A choice that no attempt has taken.
#[derive(Debug, PartialEq, Eq)]
pub struct Untried<'a> {
    pub from: &'a Section,
    pub to: &'a Section,
    /// From the hero's section to `to`, by this choice.
    pub distance: Distance,
}

/// For each section that the hero can reach: in how many turns, and from which section.
type Reached<'a> = HashMap<&'a Section, (usize, Option<&'a Section>)>;

impl Map {
    /// Whether a route from the hero's section would risk a known death by going through this one.
    pub fn is_deadly(&self, section: &Section) -> bool {
        self.here.as_ref() != Some(section)
            && self.sections.get(section).is_some_and(SectionInfo::has_death)
    }

    /// A breadth-first search from the hero's section, along links that are taken or only noted.
    fn reach(&self, avoids_deaths: bool) -> Reached<'_> {
        let mut reached = Reached::new();
        let mut queue: VecDeque<_> = self.here.iter().map(|here| (here, 0, None)).collect();
        while let Some((section, turns, from)) = queue.pop_front() {
            if reached.contains_key(section) {
                continue;
            }
            reached.insert(section, (turns, from));
            if !(avoids_deaths && self.is_deadly(section)) {
                let exits = self.sections.get(section).into_iter().flat_map(|it| it.exits.keys());
                queue.extend(exits.map(|to| (to, turns + 1, Some(section))));
            }
        }
        reached
    }

    pub fn route_to(&self, to: &Section) -> Route<'_> {
        let shortest = |avoids_deaths| {
            let reached = self.reach(avoids_deaths);
            let last = *reached.get_key_value(to)?.0;
            let mut route: Vec<_> =
                std::iter::successors(Some(last), |it| reached.get(it)?.1).collect();
            route.reverse();
            Some(route)
        };
        let safe = shortest(true).map(Route::Safe);
        safe.or_else(|| shortest(false).map(Route::Deadly)).unwrap_or(Route::Unknown)
    }

    /// The untried choices, nearest first. Those that the hero cannot reach come last, in the order
    /// that going back would meet them.
    pub fn untried(&self) -> Vec<Untried<'_>> {
        let (safe, any) = (self.reach(true), self.reach(false));
        let mut all = Vec::new();
        for (from, info) in self.nearest_first(None) {
            let distance = match (safe.get(from).filter(|_| !self.is_deadly(from)), any.get(from)) {
                (Some((turns, _)), _) => Distance::Safe(turns + 1),
                (None, Some((turns, _))) => Distance::Deadly(turns + 1),
                (None, None) => Distance::Unknown,
            };
            let untried = info.exits.iter().filter(|(_, kind)| **kind == EdgeKind::Untried);
            all.extend(untried.map(|(to, _)| Untried { from, to, distance }));
        }
        all.sort_by_key(|it| it.distance);
        all
    }

    /// The sections whose notes, foes and items hold every word of `query`, whatever the case and the
    /// accents, nearest first. `stat_name` names the stats whose gains count as finds.
    pub fn search<'a>(
        &self,
        query: &str,
        stat_name: impl Fn(&str) -> Option<&'a str>,
    ) -> Vec<&Section> {
        let words = typed::words(&truncated(query, limits::SEARCH_LENGTH));
        let label = Section::typed(query).ok();
        let matches = |(section, info): &(&Section, &SectionInfo)| {
            let found = &info.findings;
            let mut texts: Vec<&str> = Vec::new();
            texts.extend(info.section_notes.notes.iter().map(|it| it.text.as_str()));
            texts.extend(found.fights.values().flat_map(|it| &it.foes).map(|it| it.name.as_str()));
            texts.extend(found.items.values().map(|(name, _)| name.as_str()));
            for stat in found.gains.keys() {
                texts.push(stat_name(stat).unwrap_or_default());
            }
            let text = typed::words(&texts.join(" ")).join(" ");
            label.as_ref() == Some(*section)
                || (!words.is_empty() && words.iter().all(|word| text.contains(word)))
        };
        self.nearest_first(None).filter(matches).map(|(section, _)| section).collect()
    }
}
