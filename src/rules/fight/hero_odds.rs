//! A hero's chances in the open fight.

use super::{Odds, Vitals};
use crate::rules::character::EffectiveStats;
use crate::rules::limits;

/// Chances to win, from 0 to 1.
#[derive(Debug, Clone, PartialEq)]
pub struct FightOdds {
    pub without_luck: f64,
    /// With the best use of Luck, if the hero has any.
    pub with_luck: Option<f64>,
    /// The best chance after each of [`EffectiveStats::offers`].
    pub offers: Vec<f64>,
}

/// Why a fight's odds cannot be given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoOdds {
    /// Several foes attack at once.
    Together,
    /// The options stop the fight before it is decided.
    StopsEarly,
    TooCostly,
    Escaping,
    /// The book's attack or defence changes as the fight goes on.
    Shifting,
    /// A foe lacks a number.
    Unknown,
}

impl EffectiveStats<'_> {
    /// Computes the odds. This can take milliseconds, so keep it off the writer and the async
    /// threads.
    pub fn fight_odds(&self) -> Result<FightOdds, NoOdds> {
        let (fight_state, mut foes, outcomes) =
            (&self.hero.fight_state, self.foes(), self.offers());
        let pause = fight_state.pause.as_ref().filter(|_| !outcomes.is_empty());
        if fight_state.options.together
            && (foes.len() > 1
                || pause.is_some_and(|it| it.rest.iter().any(|(_, foe)| *foe != it.blow.foe_id)))
        {
            return Err(NoOdds::Together);
        } else if fight_state.options.stops_early() {
            return Err(NoOdds::StopsEarly);
        } else if self.book.has_shifting_fight_stats() {
            return Err(NoOdds::Shifting);
        } else if pause.is_some_and(|it| it.is_escape) {
            return Err(NoOdds::Escaping);
        } else if fight_state.pause.is_some() && pause.is_none() {
            return Err(NoOdds::Unknown);
        }
        foes.sort_by_key(|foe| pause.is_none_or(|it| it.blow.foe_id != foe.id));
        let duels = foes
            .into_iter()
            .map(|foe| self.duel(foe))
            .collect::<Result<Vec<_>, _>>()
            .map_err(|_| NoOdds::Unknown)?;
        let vitals = duels.first().ok_or(NoOdds::Unknown)?.1;
        let duels: Vec<_> = duels.into_iter().map(|(duel, vitals)| (duel, vitals.foe)).collect();
        let odds = Odds::of(&duels, vitals.hero, vitals.luck, limits::SHEET_ODDS_STEPS)
            .map_err(|_| NoOdds::TooCostly)?;

        let luckless = Vitals { luck: 0, ..vitals };
        let (Some(pause), Some(free)) = (pause, outcomes.first()) else {
            let with_luck = (vitals.luck > 0).then(|| odds.to_win(vitals));
            return Ok(FightOdds {
                without_luck: odds.to_win(luckless),
                with_luck,
                offers: Vec::new(),
            });
        };
        let by = |outcome, vitals| {
            odds.to_win_by(outcome, pause.rest.len(), vitals).ok_or(NoOdds::Unknown)
        };
        let offers =
            outcomes.iter().map(|outcome| by(*outcome, vitals)).collect::<Result<Vec<_>, _>>()?;
        Ok(FightOdds {
            without_luck: by(*free, luckless)?,
            with_luck: offers.iter().copied().reduce(f64::max),
            offers,
        })
    }
}
