//! Which parts of an encounter's page a step redraws. In a long list, sending and morphing only
//! those is what keeps a tap quick.

use std::collections::HashSet;

use crate::rules::encounter::{Change, Combatant, TrackerChange};
use crate::web::view::tracker::{Board, Row};

#[derive(Default)]
pub struct Patch {
    redrawn: HashSet<u64>,
    /// Rows that were added or removed. Each is deleted from the page, and
    /// put back if it exists now, so undo needs no case of its own.
    pub moved: Vec<u64>,
    has_new_turn: bool,
    /// Whether the parts around the list may have changed, such as the name, the tools or the notes.
    has_panels: bool,
}

impl Patch {
    pub fn of_row(id: u64) -> Self {
        Self { redrawn: [id].into(), ..Self::default() }
    }

    pub fn of_panels() -> Self {
        Self { has_panels: true, ..Self::default() }
    }

    /// Returns `None` if the whole list must be redrawn.
    pub fn of(changes: &[Change], board: &Board) -> Option<Self> {
        let mut patch = Self::default();
        for change in changes {
            match change {
                Change::Tracker { change } => patch.add(change, board)?,
                Change::Rolled { .. } => {}
                _ => patch.has_panels = true,
            }
        }
        // Until Next is first pressed, the top row has the turn, so it may have gained or lost it.
        let top = board.rows.iter().find(|row| !patch.moved.contains(&row.combatant.id));
        let timed = board.rows.iter().filter(|row| !row.combatant.timers.is_empty());
        let has_new_order = patch.has_new_turn || !patch.moved.is_empty();
        let others = top.into_iter().chain(timed).filter(|_| has_new_order);
        patch.redrawn.extend(others.map(|row| row.combatant.id));
        Some(patch)
    }

    pub fn redraws_panels(patch: Option<&Self>) -> bool {
        patch.is_none_or(|it| it.has_panels)
    }

    pub fn redraws_turn(patch: Option<&Self>) -> bool {
        patch.is_none_or(|it| it.has_panels || it.has_new_turn)
    }

    fn add(&mut self, change: &TrackerChange, board: &Board) -> Option<()> {
        match change {
            TrackerChange::Added { combatant } | TrackerChange::Removed { combatant } => {
                self.moved.push(combatant.id);
                self.has_panels = true;
                // Those that it ties with gain or lose the buttons that reorder them.
                self.redraw_editors(board, |it| {
                    it.initiative.is_some() && it.initiative == combatant.initiative
                });
            }
            TrackerChange::Updated { before, after, .. } => {
                if (before.initiative, before.tie_break) != (after.initiative, after.tie_break) {
                    return None;
                }
                self.redrawn.insert(after.id);
                self.has_panels |= (&before.name, before.side) != (&after.name, after.side);
                // Every editor offers a condition in the player's own words.
                let is_own = |text: &String| {
                    board.recent_conditions.first() == Some(text)
                        && !before.conditions.contains(text)
                };
                if after.conditions.iter().any(is_own) {
                    self.redraw_editors(board, |_| true);
                }
            }
            TrackerChange::Turn { before, after, .. } => {
                self.redrawn.extend(before.holder.into_iter().chain(after.holder));
                self.has_new_turn = true;
            }
            TrackerChange::SkipsDefeated { .. } => self.has_panels = true,
        }
        Some(())
    }

    /// A long list has no editors to redraw.
    fn redraw_editors(&mut self, board: &Board, is_affected: impl Fn(&Combatant) -> bool) {
        if board.has_all_editors() {
            let affected = board.rows.iter().filter(|row| is_affected(&row.combatant));
            self.redrawn.extend(affected.map(|row| row.combatant.id));
        }
    }

    /// The `hx-target` and `hx-swap` that bring the row at this place up to date.
    pub fn placement(&self, rows: &[Row], place: usize) -> Option<(String, &'static str)> {
        let id = rows.get(place)?.combatant.id;
        if !self.moved.contains(&id) {
            return self.redrawn.contains(&id).then(|| (format!("combatant-{id}"), "outerMorph"));
        }
        // htmx finds every target before it swaps, so the anchor must be a row that stays.
        let below = rows.iter().skip(place).find(|row| !self.moved.contains(&row.combatant.id));
        Some(below.map_or(("combatants".to_owned(), "beforeend"), |row| {
            (format!("combatant-{}", row.key), "beforebegin")
        }))
    }
}
