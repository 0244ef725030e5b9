//! What the end of a question does to progress, gold and the round.

use jiff::Timestamp;

use super::action::Event;
use crate::rules::arithmancy::tuning::{
    self, FOCUS_GOLD, HIGHEST_BASE, LEVEL_GOLD, LONGEST_COUNTED, MASTERY_GOLD, MISSES_TO_GRID,
    RETRY_AFTER, ROUND_GOLD, Reward,
};
use crate::rules::arithmancy::{Fact, Learner, Outcome, Question, Round};

fn reward(outcome: Outcome, question: &Question) -> Reward {
    match outcome {
        Outcome::Fluent if question.limit.is_none() => tuning::FLUENT_UNTIMED,
        Outcome::Fluent => tuning::FLUENT,
        Outcome::Slow => tuning::SLOW,
        Outcome::Helped => tuning::HELPED,
        Outcome::Failed => tuning::FAILED,
    }
}

impl Learner {
    /// Ends the open question. A failed one stays, with its answer revealed.
    pub(super) fn settle(&mut self, outcome: Outcome, now: Timestamp) -> Vec<Event> {
        let today = self.settings.today(now);
        self.fill_in_activity();
        let Some(round) = &mut self.round else { return Vec::new() };
        let Some(question) = round.question.take() else { return Vec::new() };
        let (fact, reward) = (question.fact(), reward(outcome, &question));
        round.count(&question, outcome);

        let card = self.progress.card_mut(fact);
        let before = *card;
        card.record(outcome, today, question.limit.is_none());
        if question.misses.len() >= MISSES_TO_GRID {
            card.mark_trouble();
        }
        round.follows_retry = before.is_retry_due(question.serial);
        card.retry = (!outcome.is_first_try()).then_some(question.serial + RETRY_AFTER);
        let is_first_mastery = card.was_ever_mastered && !before.was_ever_mastered;
        if card.is_learned() && !before.is_learned() {
            note(&mut round.score.learned, fact);
        }
        self.progress.focus.retain(|queued| !question.is_focus || *queued != fact);

        let is_last = round.score.is_finished();
        self.note_answer(today, &question, outcome.is_first_try());
        if is_last {
            self.activity.note_round(today);
        }

        let gold = reward.gold * if self.trunk.lucky > 0 { 2 } else { 1 }
            + FOCUS_GOLD * u32::from(question.is_focus && outcome.is_first_try());
        let bonuses = MASTERY_GOLD * u32::from(is_first_mastery) + ROUND_GOLD * u32::from(is_last);
        self.trunk.lucky = self.trunk.lucky.saturating_sub(1);
        self.pay(gold + bonuses);

        let solved = Event::Solved { equation: question.equation, outcome, gold };
        let mut events = Vec::from_iter((outcome != Outcome::Failed).then_some(solved));
        events.extend(self.reward_levels());
        events.extend(is_first_mastery.then_some(Event::Mastered(fact)));
        events.extend(self.progress.earn_xp(reward.xp, &self.pool()).map(Event::FocusQueued));
        events
    }

    fn reward_levels(&mut self) -> Vec<Event> {
        let levels = self.progress.complete_due_levels(&self.settings.syllabus());
        for level in &levels {
            self.pay(LEVEL_GOLD);
            self.round.iter_mut().for_each(|round| round.score.levels.push(*level));
        }
        levels.into_iter().map(Event::LevelComplete).collect()
    }

    pub(super) fn pay(&mut self, gold: u32) {
        self.trunk.gold = self.trunk.gold.saturating_add(gold);
        if let Some(round) = &mut self.round {
            round.score.gold = round.score.gold.saturating_add(gold);
        }
    }
}

impl Round {
    fn count(&mut self, question: &Question, outcome: Outcome) {
        let reward = reward(outcome, question);
        let score = &mut self.score;
        score.answered += 1;
        score.first_try += u32::from(outcome.is_first_try());
        score.fluent += u32::from(outcome == Outcome::Fluent);
        score.time += question.shown.min(LONGEST_COUNTED);
        score.xp += reward.xp;
        if outcome == Outcome::Failed || !question.misses.is_empty() {
            note(&mut score.missed, question.fact());
        } else if outcome == Outcome::Helped {
            note(&mut score.helped, question.fact());
        }
        if question.limit.is_some() {
            self.base = (self.base + reward.base).clamp(0, HIGHEST_BASE);
        }
        self.follows_failure = outcome == Outcome::Failed;
        self.question =
            self.follows_failure.then(|| Question { revealed: Some(0), ..question.clone() });
    }
}

fn note(facts: &mut Vec<Fact>, fact: Fact) {
    if !facts.contains(&fact) {
        facts.push(fact);
    }
}
