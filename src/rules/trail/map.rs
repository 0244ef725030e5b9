//! A title's map, derived from the visits of every attempt.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use super::{Findings, Mark, Section, SectionNotes};

/// All of one attempt's arrivals at `to` from the same section.
#[derive(Debug, Clone)]
pub struct Arrivals {
    pub attempt: u32,
    pub from: Option<Section>,
    pub to: Section,
    pub was_fatal: bool,
}

/// Whether a link between two sections has been followed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum EdgeKind {
    Untried,
    Taken,
    /// Taken by the hero on the way to where they stand.
    OnPath,
}

/// What is known of one section.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SectionInfo {
    /// The attempts that came here.
    pub attempts: BTreeSet<u32>,
    /// The attempts whose hero died here.
    pub fallen: BTreeSet<u32>,
    /// The attempts that went on from here.
    departed: BTreeSet<u32>,
    pub section_notes: SectionNotes,
    pub findings: Findings,
    pub exits: BTreeMap<Section, EdgeKind>,
    pub is_on_path: bool,
}

/// A link out of a section.
pub struct Exit<'a> {
    pub section: &'a Section,
    pub is_untried: bool,
    pub mark: Option<Mark>,
}

/// The graph of a title's sections.
#[derive(Debug, Clone, Default)]
pub struct Map {
    pub sections: BTreeMap<Section, SectionInfo>,
    /// Where attempts began.
    pub starts: BTreeSet<Section>,
    /// Where the hero stands.
    pub here: Option<Section>,
}

impl SectionInfo {
    /// The mark to show: a victory, or else a death, whether the player marked it or a hero died
    /// here.
    pub fn mark(&self) -> Option<Mark> {
        let has_fallen = |mark| mark == Mark::Death && !self.fallen.is_empty();
        [Mark::Victory, Mark::Death]
            .into_iter()
            .find(|mark| self.section_notes.has(*mark) || has_fallen(*mark))
    }

    /// Whether a hero died here, or the player marked a death.
    pub fn has_death(&self) -> bool {
        !self.fallen.is_empty() || self.section_notes.has(Mark::Death)
    }

    /// The attempts that ended here in this way. A player can mark any section, so a mark counts
    /// only if its attempt came here and went no further. `present` is an attempt that is here now.
    pub fn ended_in(&self, mark: Mark, present: Option<u32>) -> BTreeSet<u32> {
        let stopped_here = |attempt: &u32| {
            present == Some(*attempt)
                || (self.attempts.contains(attempt) && !self.departed.contains(attempt))
        };
        let marked =
            self.section_notes.marks.iter().filter(|it| it.text == mark).map(|it| it.attempt);
        let fallen = self.fallen.iter().copied().filter(|_| mark == Mark::Death);
        marked.filter(stopped_here).chain(fallen).collect()
    }
}

impl Map {
    /// Builds a map. `path` lists the hero's sections from the start. Notes on a section that
    /// nothing leads to, such as a mistyped one, are left off.
    pub fn new(
        arrivals: Vec<Arrivals>,
        section_notes: Vec<(Section, SectionNotes)>,
        path: &[Section],
    ) -> Self {
        let mut map = Self { here: path.last().cloned(), ..Self::default() };
        let mut unplaced: HashMap<_, _> = section_notes.into_iter().collect();
        let mut reached: Vec<_> = arrivals
            .iter()
            .map(|it| &it.to)
            .chain(path)
            .filter(|it| unplaced.contains_key(it))
            .cloned()
            .collect();
        while let Some(section) = reached.pop() {
            let Some(notes) = unplaced.remove(&section) else { continue };
            for choice in notes.all_choices() {
                map.link(&section, choice, EdgeKind::Untried);
                reached.push(choice.clone());
            }
            map.entry(&section).section_notes = notes;
        }
        for Arrivals { attempt, from, to, was_fatal } in arrivals {
            if let Some(from) = &from {
                map.link(from, &to, EdgeKind::Taken);
                map.entry(from).departed.insert(attempt);
            } else {
                map.starts.insert(to.clone());
            }
            let info = map.entry(&to);
            info.attempts.insert(attempt);
            info.fallen.extend(was_fatal.then_some(attempt));
        }
        for (from, to) in path.iter().zip(path.iter().skip(1)) {
            map.link(from, to, EdgeKind::OnPath);
        }
        for section in path {
            map.entry(section).is_on_path = true;
        }
        map
    }

    /// Adds what a visit to a section came upon. Give the latest visits first.
    pub fn remember(&mut self, section: &Section, findings: Vec<Findings>) {
        if let Some(info) = self.sections.get_mut(section) {
            for earlier in findings {
                info.findings.absorb(earlier);
            }
        }
    }

    fn entry(&mut self, section: &Section) -> &mut SectionInfo {
        self.sections.entry(section.clone()).or_default()
    }

    fn link(&mut self, from: &Section, to: &Section, kind: EdgeKind) {
        self.entry(to);
        self.entry(from).exits.insert(to.clone(), kind);
    }

    /// A section's exits, with the untried ones first.
    pub fn exits<'a>(&'a self, info: &'a SectionInfo) -> Vec<Exit<'a>> {
        let exit = |(section, kind): (&'a Section, &EdgeKind)| Exit {
            section,
            is_untried: *kind == EdgeKind::Untried,
            mark: self.sections.get(section).and_then(SectionInfo::mark),
        };
        let mut exits: Vec<_> = info.exits.iter().map(exit).collect();
        exits.sort_by_key(|exit| !exit.is_untried);
        exits
    }

    /// The `count` sections nearest to `centre`, following links in either direction.
    pub fn around(&self, centre: Option<&Section>, count: usize) -> HashSet<&Section> {
        self.nearest_first(centre).take(count).map(|(section, _)| section).collect()
    }

    /// Every section, from `centre` or else from the hero's, following links in either direction.
    pub(super) fn nearest_first<'a>(
        &'a self,
        centre: Option<&Section>,
    ) -> impl Iterator<Item = (&'a Section, &'a SectionInfo)> + use<'a> {
        let mut neighbours = HashMap::<_, Vec<_>>::new();
        for (from, info) in &self.sections {
            for to in info.exits.keys() {
                neighbours.entry(from).or_default().push(to);
                neighbours.entry(to).or_default().push(from);
            }
        }
        let centre =
            centre.and_then(|it| self.sections.get_key_value(it)).map(|(section, _)| section);
        let roots =
            centre.into_iter().chain(&self.here).chain(&self.starts).chain(self.sections.keys());
        let reached =
            breadth_first(roots, |section| neighbours.get(section).into_iter().flatten().copied());
        reached.into_iter().filter_map(|section| self.sections.get_key_value(section))
    }
}

/// Every section that `next` reaches from each root in turn, the nearest first.
pub(super) fn breadth_first<'a, I: Iterator<Item = &'a Section>>(
    roots: impl Iterator<Item = &'a Section>,
    next: impl Fn(&'a Section) -> I,
) -> Vec<&'a Section> {
    let (mut seen, mut reached) = (HashSet::new(), Vec::new());
    for root in roots {
        let mut queue = VecDeque::from([root]);
        while let Some(section) = queue.pop_front() {
            if seen.insert(section) {
                reached.push(section);
                queue.extend(next(section));
            }
        }
    }
    reached
}
