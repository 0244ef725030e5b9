//! Using a charm and catching the flitter, which can both be done during a question.

use super::tuning::{FLITTER_GOLD, LONG_FREEZE, LUCKY_QUESTIONS, SHORT_FREEZE};
use super::{ArithmancyError, Event, Item, Learner, Outcome};

impl Learner {
    /// Whether this charm would have any effect on the open question.
    pub fn is_useful(&self, charm: Item) -> bool {
        let (Some(round), Some(question)) = (&self.round, self.question()) else { return false };
        let can_freeze = question.deadline().is_some();
        let has_effect = match charm {
            Item::Frog => round.base > 0,
            Item::Light => can_freeze || (question.is_asking() && !question.has_star_grid()),
            Item::Hourglass => can_freeze,
            Item::Luck => self.trunk.lucky == 0,
            _ => false,
        };
        has_effect && !question.charms_used.contains(&charm)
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
            Item::Frog => round.base = 0,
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
        let round = self.round.as_mut().filter(|round| !round.is_paused())?;
        let question = round.question.as_mut().filter(|question| question.is_asking())?;
        self.flitter.catch(visit, question, round.base).then(|| question.freeze(SHORT_FREEZE))?;
        self.pay(FLITTER_GOLD);
        Some(Event::Caught)
    }
}
