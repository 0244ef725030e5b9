//! Chooses which of a map's links to draw, and which of them point back up the page.
//!
//! The layout's running time and the picture's clutter both grow with the number of rows that links
//! cross. Past a limit, the longest links are left out, and their targets are written under the
//! section instead.

use std::collections::{HashMap, HashSet};

use super::map::breadth_first;
use super::{EdgeKind, Map, Section};
use crate::rules::limits;

pub(super) struct Outline<'a> {
    /// In reading order.
    pub sections: Vec<&'a Section>,
    pub edges: Vec<Edge<'a>>,
}

/// A link between two different sections.
pub(super) struct Edge<'a> {
    pub from: &'a Section,
    pub to: &'a Section,
    pub kind: EdgeKind,
    pub goes_back: bool,
}

impl Map {
    pub(super) fn outline<'a>(&'a self, shown: &HashSet<&'a Section>) -> Outline<'a> {
        let sections = self.reading_order(shown);
        let (mut rows, mut edges) = (HashMap::new(), Vec::new());
        let mut done = HashSet::new();
        for &from in &sections {
            let row: usize = *rows.entry(from).or_default();
            done.insert(from);
            for (to, kind) in self.exits_within(from, shown).filter(|(to, _)| *to != from) {
                let goes_back = done.contains(to);
                if !goes_back {
                    let below = rows.entry(to).or_default();
                    *below = (row + 1).max(*below);
                }
                edges.push(Edge { from, to, kind, goes_back });
            }
        }

        let reach = |edge: &Edge| {
            rows.get(edge.from).zip(rows.get(edge.to)).map_or(0, |(a, b)| a.abs_diff(*b))
        };
        // Links to the next row are kept first, because they hold the picture together. The hero's
        // path comes next.
        edges.sort_by_key(|edge| (reach(edge) > 1, edge.kind != EdgeKind::OnPath, reach(edge)));
        let mut budget = limits::ROWS_CROSSED;
        edges.retain(|edge| {
            budget.checked_sub(reach(edge).max(1)).inspect(|left| budget = *left).is_some()
        });
        Outline { sections, edges }
    }

    fn exits_within<'a>(
        &'a self,
        from: &Section,
        shown: &HashSet<&Section>,
    ) -> impl Iterator<Item = (&'a Section, EdgeKind)> {
        let exits = self.sections.get(from).into_iter().flat_map(|info| &info.exits);
        exits.filter(|(to, _)| shown.contains(to)).map(|(to, kind)| (to, *kind))
    }

    /// Sorts the sections topologically: each comes after all that lead to it, except through a
    /// loop.
    fn reading_order<'a>(&'a self, shown: &HashSet<&'a Section>) -> Vec<&'a Section> {
        let next = |from| self.exits_within(from, shown).map(|(to, _)| to);
        let roots = self.starts.iter().chain(self.sections.keys()).filter(|it| shown.contains(it));
        let nearest_first = breadth_first(roots, next);
        let distance: HashMap<_, _> =
            nearest_first.iter().zip(0..).map(|(section, place)| (*section, place)).collect();

        // A depth-first search that follows links back towards the start last. Following one early
        // would draw a whole chapter upside down.
        let (mut seen, mut order) = (HashSet::new(), Vec::new());
        let mut stack: Vec<_> =
            nearest_first.iter().rev().map(|section| (*section, false)).collect();
        while let Some((section, is_finished)) = stack.pop() {
            if is_finished {
                order.push(section);
            } else if seen.insert(section) {
                let mut exits: Vec<_> = next(section).filter(|to| !seen.contains(to)).collect();
                exits.sort_by_key(|to| distance.get(to));
                stack.push((section, true));
                stack.extend(exits.into_iter().map(|to| (to, false)));
            }
        }
        order.reverse();
        order
    }
}
