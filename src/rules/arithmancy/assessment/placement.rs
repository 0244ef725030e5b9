//! The placement: a few questions from each level in turn, which pass the levels that a new learner
//! already knows.

use jiff::civil::Date;
use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::rules::arithmancy::tuning::{
    FAILED_LEVELS_TO_END, LEVELS, PLACEMENT_FAIL, PLACEMENT_PASS,
};
use crate::rules::arithmancy::{Equation, Fact, Outcome, Progress, Question, Syllabus};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// Each fact asked, and whether its answer was Fluent.
    pub marks: Vec<(Fact, bool)>,
}

impl Placement {
    /// The next question, until every level is decided or too many in a row are failed.
    pub fn next(
        &self,
        progress: &Progress,
        syllabus: &Syllabus,
        rng: &mut impl Rng,
    ) -> Option<Equation> {
        let mut failed_in_a_row = 0;
        for level in progress.levels(syllabus) {
            let facts = core_facts(syllabus, level.number);
            match if level.is_complete { Some(true) } else { self.is_passed(&facts) } {
                Some(true) => failed_in_a_row = 0,
                Some(false) if failed_in_a_row + 1 < FAILED_LEVELS_TO_END => failed_in_a_row += 1,
                Some(false) => return None,
                None => {
                    // The largest facts are asked, since they are what vouches for the others.
                    let largest = facts.iter().rev().take(PLACEMENT_PASS + PLACEMENT_FAIL);
                    let open: Vec<_> = largest.filter(|it| self.mark_of(**it).is_none()).collect();
                    // The level's own table comes first, or a guess of that number would answer half the divisions.
                    let equation = open.choose(rng)?.equation();
                    return Some(if level.tables.contains(&equation.a) {
                        equation
                    } else {
                        equation.reversed()
                    });
                }
            }
        }
        None
    }

    /// Records an answer, and credits its level if that is now passed. A miss leaves no trace.
    pub fn mark(
        &mut self,
        question: &Question,
        is_fluent: bool,
        progress: &mut Progress,
        syllabus: &Syllabus,
        today: Date,
    ) {
        let fact = question.fact();
        self.marks.push((fact, is_fluent));
        if is_fluent && progress.card(fact).box_number.is_none() {
            let card = progress.card_mut(fact);
            card.record(Outcome::Fluent, today, question.limit.is_none());
            card.was_ever_known = true;
        }
        let facts = core_facts(syllabus, fact.level());
        if self.is_passed(&facts) == Some(true) {
            progress.complete(fact.kind, fact.level());
            for fact in facts.into_iter().filter(|fact| self.mark_of(*fact) != Some(false)) {
                progress.card_mut(fact).credit(today);
            }
            // 2 × 11 is credited once both its tables are passed.
            for other in
                Fact::up_to(syllabus.highest_table).into_iter().map(|it| it.as_kind(fact.kind))
            {
                let levels = [other.level(), Fact::of(other.large, other.large).level()];
                let is_unmet =
                    progress.card(other).box_number.is_none() && self.mark_of(other).is_none();
                if is_unmet && levels.iter().all(|level| progress.is_complete(fact.kind, *level)) {
                    progress.card_mut(other).credit(today);
                }
            }
        }
    }

    fn mark_of(&self, fact: Fact) -> Option<bool> {
        self.marks.iter().find(|(asked, _)| *asked == fact).map(|(_, is_fluent)| *is_fluent)
    }

    /// Whether the level of these facts is passed, once that is decided.
    fn is_passed(&self, facts: &[Fact]) -> Option<bool> {
        let count = |mark| facts.iter().filter(|fact| self.mark_of(**fact) == mark).count();
        if count(Some(true)) >= PLACEMENT_PASS.min(facts.len()) {
            Some(true)
        } else {
            (count(Some(false)) >= PLACEMENT_FAIL || count(None) == 0).then_some(false)
        }
    }
}

/// The facts that stand for a level, by rising product. Many children learn a table only up to 10,
/// so 2 × 12 is neither asked nor credited with the table of 2.
fn core_facts(syllabus: &Syllabus, level: usize) -> Vec<Fact> {
    let tables = LEVELS.get(level - 1).copied().unwrap_or_default();
    let mut facts = syllabus.level_facts(level);
    facts.retain(|fact| fact.large <= 10 || tables.contains(&fact.large));
    facts
}
