//! A hero's chances in the open fight.

use super::Standing;
use crate::rules::fight::{Odds, Vitals};
use crate::rules::limits;

#[derive(Debug, Clone, PartialEq)]
pub struct Prospects {
    pub without_luck: f64,
    /// With the best use of it, if there is any to use.
    pub with_luck: Option<f64>,
    /// The best chance after each of [`Standing::offers`].
    pub offers: Vec<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoOdds {
    Together,
    StopsEarly,
    TooCostly,
    Escaping,
    /// The book's attack or defence changes as the fight goes on.
    Shifting,
    /// A foe lacks a number.
    Unknown,
}

impl Standing<'_> {
    /// This can take milliseconds: keep it off the writer and the async threads.
    pub fn prospects(&self) -> Result<Prospects, NoOdds> {
        let (bout, mut foes, ways) = (&self.hero.bout, self.foes(), self.offers());
        let pause = bout.pause.as_ref().filter(|_| !ways.is_empty());
        if bout.terms.together
            && (foes.len() > 1
                || pause.is_some_and(|it| it.rest.iter().any(|(_, foe)| *foe != it.blow.foe_id)))
        {
            return Err(NoOdds::Together);
        } else if bout.terms.stops_early() {
            return Err(NoOdds::StopsEarly);
        } else if self.book.has_shifting_fight_stats() {
            return Err(NoOdds::Shifting);
        } else if pause.is_some_and(|it| it.is_escape) {
            return Err(NoOdds::Escaping);
        } else if bout.pause.is_some() && pause.is_none() {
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
        let (Some(pause), Some(free)) = (pause, ways.first()) else {
            let with_luck = (vitals.luck > 0).then(|| odds.to_win(vitals));
            return Ok(Prospects {
                without_luck: odds.to_win(luckless),
                with_luck,
                offers: Vec::new(),
            });
        };
        let by = |way, vitals| odds.to_win_by(way, pause.rest.len(), vitals).ok_or(NoOdds::Unknown);
        let offers = ways.iter().map(|way| by(*way, vitals)).collect::<Result<Vec<_>, _>>()?;
        Ok(Prospects {
            without_luck: by(*free, luckless)?,
            with_luck: offers.iter().copied().reduce(f64::max),
            offers,
        })
    }
}
