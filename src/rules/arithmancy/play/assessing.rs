//! The flow of the placement and of the check.

use jiff::Timestamp;
use rand::Rng;

use super::action::Event;
use crate::rules::arithmancy::tuning::{CHECK_PRACTICE, CHECK_TIME, CHECKS_KEPT, ROUND_GOLD};
use crate::rules::arithmancy::{Assessment, Learner, Pace, Question, Summary, SummaryOf};

impl Learner {
    /// Ends an assessment's open question with this answer, or with none.
    pub(super) fn mark(&mut self, answer: Option<u16>, now: Timestamp) -> Vec<Event> {
        let (today, syllabus) = (self.settings.today(now), self.settings.syllabus());
        self.fill_in_activity();
        let Some(round) = &mut self.round else { return Vec::new() };
        let Some(question) = round.question.take() else { return Vec::new() };
        let is_right = answer == Some(question.equation.answer());
        let event = match &mut round.assessment {
            Some(Assessment::Placement(placement)) => {
                // An untimed learner sees no bar, but an answer that was counted out is not plainly known.
                let limit = question.limit.or(Pace::Relaxed.time_for(question.fact()));
                let is_fluent = is_right && question.is_quick(limit);
                placement.mark(&question, is_fluent, &mut self.progress, &syllabus, today);
                Some(Event::Marked { equation: question.equation, is_right })
            }
            Some(Assessment::Check(check)) => {
                check.marks.push(is_right);
                if check.marks.len() == CHECK_PRACTICE {
                    round.pause();
                } else if check.next().is_some() {
                    round.question = Some(Question { revealed: Some(0), ..question.clone() });
                }
                None
            }
            None => None,
        };
        // Its times are left out of the week's speed, which compares like with like.
        self.note_answer(today, &question, false);
        Vec::from_iter(event)
    }

    /// Gives an assessment its next question, or else ends it on its summary.
    pub(super) fn assess_on(&mut self, serial: u64, now: Timestamp, rng: &mut impl Rng) {
        let (pace, syllabus) = (self.settings.pace, self.settings.syllabus());
        let Some(round) = &mut self.round else { return };
        round.question = match &round.assessment {
            Some(Assessment::Placement(placement)) => placement
                .next(&self.progress, &syllabus, rng)
                .map(|it| Question::new(serial, it, pace.time_for(it.fact()))),
            Some(Assessment::Check(check)) => check.next().map(|it| Question {
                is_check: true,
                ..Question::new(serial, it, Some(CHECK_TIME))
            }),
            None => None,
        };
        if round.question.is_some() {
            self.last_serial = serial;
            return;
        }
        let started = round.score.started;
        let of = if let Some(Assessment::Check(check)) =
            self.round.take().and_then(|it| it.assessment)
        {
            let score = check.score(started);
            // A check runs to its end by itself, which must not meet the daily goal.
            if score.right() > 0 {
                self.activity.note_round(self.settings.today(now));
            }
            self.checks.insert(0, score);
            self.checks.truncate(CHECKS_KEPT);
            SummaryOf::Check
        } else {
            self.is_placed = true;
            self.pay(ROUND_GOLD);
            SummaryOf::Placement
        };
        self.summary = Some(Summary { of, offers_relaxed: false });
    }
}
