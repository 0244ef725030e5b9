//! Using a charm and catching the flitter, which can both be done during a question.

use super::action::Event;
use crate::rules::arithmancy::tuning::{
    FLITTER_GOLD, FROG_FROM_PRESSURE, LONG_FREEZE, LUCKY_QUESTIONS, SHORT_FREEZE,
};
use crate::rules::arithmancy::{ArithmancyError, Item, Learner, Outcome};

impl Learner {
    /// Whether this charm can have any effect on the open question, now or as its time runs.
    pub fn is_useful(&self, charm: Item) -> bool {
        let (Some(round), Some(question)) = (&self.round, self.question()) else { return false };
        let can_freeze = question.deadline().is_some();
        let has_effect = match charm {
            Item::Frog => can_freeze || round.base > 0,
            Item::Light => can_freeze || (question.is_asking() && !question.has_star_grid()),
            Item::Hourglass => can_freeze,
            Item::Luck => self.trunk.lucky == 0,
            _ => false,
        };
        has_effect && round.assessment.is_none() && !question.charms_used.contains(&charm)
    }

    pub(super) fn use_charm(
        &mut self,
        serial: u64,
        charm: Item,
    ) -> Result<Option<Event>, ArithmancyError> {
        if self.running_question().is_none_or(|it| it.serial != serial) || !self.is_useful(charm) {
            return Ok(None);
        }
        if self.trunk.held(charm) == 0 {
            return Err(ArithmancyError::NotOwned);
        }
        let Some(round) = &mut self.round else { return Ok(None) };
        let Some(question) = &mut round.question else { return Ok(None) };
        match charm {
            Item::Frog if question.time_to_pressure(round.base, FROG_FROM_PRESSURE) > Some(0) => {
                return Ok(Some(Event::FrogNotNeeded));
            }
            Item::Frog => (round.base, question.shade_since) = (0, question.elapsed),
            Item::Luck => self.trunk.lucky = LUCKY_QUESTIONS,
            _ => {
                question.freeze(LONG_FREEZE);
                question.cap_at(if charm == Item::Light { Outcome::Helped } else { Outcome::Slow });
            }
        }
        question.charms_used.push(charm);
        self.trunk.use_up(charm);
        Ok(Some(Event::Used(charm)))
    }

    pub(super) fn catch(&mut self, visit: u64) -> Option<Event> {
        let round = self.round.as_mut().filter(|it| !it.is_paused() && it.assessment.is_none())?;
        let question = round.question.as_mut().filter(|question| question.is_asking())?;
        self.flitter.catch(visit, question, round.base).then(|| question.freeze(SHORT_FREEZE))?;
        self.pay(FLITTER_GOLD);
        Some(Event::Caught)
    }
}
