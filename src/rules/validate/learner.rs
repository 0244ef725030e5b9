//! Validates an imported Arithmancy learner.

use super::{AtPath, Validated, each, require, within};
use crate::rules::arithmancy::tuning::{self, Millis};
use crate::rules::arithmancy::{
    ArithmancyError, Assessment, Category, Equation, Fact, Kind, Learner, Question, Score, TABLES,
    check_tables, monday_of,
};
use crate::rules::{Refusal, limits, typed};

/// A bound on counts and times: higher than any real one, and low enough that sums cannot overflow.
const LARGEST: Millis = 1 << 40;

impl Learner {
    pub fn check(&self) -> Validated {
        typed::check_name(&self.name, limits::NAME_LENGTH).at("name")?;
        self.settings.check().at("settings")?;
        self.check_progress().at("progress")?;
        self.check_trunk().at("trunk")?;
        require(self.history.len() <= tuning::ROUNDS_KEPT, Refusal::Inconsistent).at("history")?;
        each("history", &self.history, check_score)?;
        require(self.checks.len() <= tuning::CHECKS_KEPT, Refusal::Inconsistent).at("checks")?;
        each("checks", &self.checks, |it| {
            require(it.missed.len() <= tuning::CHECK_LENGTH, Refusal::Inconsistent)
        })?;
        self.check_activity().at("activity")?;
        is_small(self.last_serial).at("last_serial")?;
        self.flitter.times().try_for_each(|time| is_small(time.saturating_abs())).at("flitter")?;

        let Some(round) = &self.round else { return Ok(()) };
        check_score(&round.score).at("round.score")?;
        require((0..=tuning::HIGHEST_BASE).contains(&round.base), Refusal::Inconsistent)
            .at("round.base")?;
        within(round.idle_timeouts, 0..=limits::NUMBER).at("round.idle_timeouts")?;
        round.assessment.iter().try_for_each(check_assessment).at("round.assessment")?;
        round.question.iter().try_for_each(check_question).at("round.question")
    }

    fn check_progress(&self) -> Validated {
        require(self.progress.focus.len() <= tuning::FOCUS_QUEUE, Refusal::Inconsistent)?;
        let levels = self.progress.other_levels.values().chain([&self.progress.complete_levels]);
        levels.flatten().try_for_each(|level| check_level(*level))?;
        for times in self.progress.times.values() {
            require(times.len() <= tuning::TIMES_KEPT, Refusal::Inconsistent)?;
            times.iter().try_for_each(|time| is_small(*time))?;
        }
        self.progress.cards.values().try_for_each(|card| {
            within(card.box_number.unwrap_or(0), 0..=tuning::TOP_BOX.into())?;
            within(card.trouble, 0..=tuning::STREAK_TO_LEAVE_TROUBLE.into())?;
            is_small(card.asked.max(card.retry.unwrap_or(0)))
        })
    }

    fn check_activity(&self) -> Validated {
        let weeks = &self.activity().weeks;
        require(weeks.len() <= tuning::WEEKS_KEPT, Refusal::Inconsistent)?;
        weeks.iter().try_for_each(|(monday, week)| {
            let is_sound = *monday == monday_of(*monday) && week.known <= Some(fact_count());
            require(is_sound, Refusal::Inconsistent)?;
            is_small(week.time).and(is_small(week.thinking))
        })
    }

    fn check_trunk(&self) -> Validated {
        for category in Category::ALL {
            let most = if category == Category::Charm { tuning::CHARMS_HELD } else { 1 };
            let held =
                category.items().iter().map(|item| self.trunk.held(*item)).max().unwrap_or(0);
            require(held <= most, ArithmancyError::NoRoomInTrunk(most))?;
            require(
                self.trunk
                    .worn(category)
                    .is_none_or(|it| it.category() == category && self.trunk.held(it) > 0),
                ArithmancyError::NotOwned,
            )?;
        }
        require(self.trunk.lucky <= tuning::LUCKY_QUESTIONS, Refusal::Inconsistent)
    }
}

fn is_small(number: impl TryInto<Millis>) -> Validated {
    require(number.try_into().is_ok_and(|it| (0..=LARGEST).contains(&it)), Refusal::Inconsistent)
}

fn fact_count() -> usize {
    Fact::up_to(*TABLES.end()).len() * Kind::ALL.len()
}

fn check_assessment(assessment: &Assessment) -> Validated {
    match assessment {
        Assessment::Placement(it) => require(it.marks.len() <= fact_count(), Refusal::Inconsistent),
        Assessment::Check(check) => {
            let length = tuning::CHECK_PRACTICE + tuning::CHECK_LENGTH;
            require(
                check.questions.len() == length && check.marks.len() < length,
                Refusal::Inconsistent,
            )?;
            each("questions", &check.questions, |it| check_equation(*it))
        }
    }
}

fn check_equation(Equation { a, b, .. }: Equation) -> Validated {
    Ok(check_tables(&[a, b].into(), *TABLES.end())?)
}

fn check_level(level: usize) -> Validated {
    require((1..=tuning::LEVELS.len()).contains(&level), Refusal::Inconsistent)
}

fn check_score(score: &Score) -> Validated {
    check_tables(&score.tables, *TABLES.end())?;
    score.levels.iter().try_for_each(|level| check_level(*level))?;
    let counts = [score.answered, score.first_try, score.fluent];
    require(counts.iter().all(|count| *count <= tuning::ROUND_LENGTH), Refusal::Inconsistent)?;
    within(score.gold.max(score.xp), 0..=limits::NUMBER).and(is_small(score.time))
}

fn check_question(question: &Question) -> Validated {
    check_equation(question.equation)?;
    require(
        question.misses.len() <= tuning::MISSES_TO_FAIL && question.limit != Some(0),
        Refusal::Inconsistent,
    )?;
    let times = [question.elapsed, question.shade_since, question.frozen, question.shown];
    times.into_iter().chain(question.limit).chain(question.revealed).try_for_each(is_small)?;
    is_small(question.serial)
}
