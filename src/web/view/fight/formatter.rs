//! A fight's rounds, results and odds in plain words.

use super::{LineFormatter, Paragraph};
use crate::rules::character::{Change, FightResult, FightState, Halt, Progress, Round, Source};
use crate::rules::fight::NoOdds;
use crate::rules::rulebook::Rulebook;
use crate::rules::rulebook::fight::Fight;
use crate::web::locale::{Locale, Message};

pub struct FightFormatter<'a> {
    pub locale: Locale,
    pub book: &'a Rulebook,
}

/// Whether these changes are a round of a fight.
pub fn is_round(changes: &[Change]) -> bool {
    changes.iter().any(|it| matches!(it, Change::RoundBegun { .. } | Change::RoundResumed))
}

fn last_fight_state(changes: &[Change]) -> Option<&FightState> {
    changes.iter().rev().find_map(|change| match change {
        Change::FightState { after, .. } => Some(&**after),
        _ => None,
    })
}

impl<'a> FightFormatter<'a> {
    pub fn of_lines(&self, fight: &'a Fight, fighter: &'a str, foe: &'a str) -> LineFormatter<'a> {
        LineFormatter { locale: self.locale, book: self.book, fight, fighter, foe }
    }

    /// The latest round, with a paragraph for each throw of the dice.
    pub fn paragraphs(&self, state: &FightState) -> Vec<Paragraph> {
        let blows = state.log.iter().map(|blow| self.blow(blow, false));
        let mut told: Vec<_> =
            blows.chain(state.pause.iter().map(|it| self.blow(&it.blow, true))).collect();
        if let (Some(round), Ok(fight)) = (&state.round, self.book.fight(state.kind.as_deref())) {
            told.extend(self.paragraphs_of(fight, round));
        }
        told.retain(|it| !it.sums.is_empty() || !it.result.is_empty());
        told
    }

    fn paragraphs_of(&self, fight: &Fight, round: &Round) -> Vec<Paragraph> {
        let (mut all, mut turn) = (Vec::<Paragraph>::new(), None);
        for line in &round.lines {
            let has_dice = line.rolls.iter().any(|sum| sum.throw.dice.has_dice());
            let is_new_turn =
                turn.replace((line.turn, line.foe_id)) != Some((line.turn, line.foe_id));
            if all.last().is_none_or(|last| (has_dice || is_new_turn) && !last.sums.is_empty()) {
                all.push(Paragraph::default());
            }
            if let Some(last) = all.last_mut() {
                self.of_lines(fight, &round.fighter, &line.foe_name).tell(line, last);
            }
        }
        if let Some(last) = all.last_mut() {
            last.is_waiting = round.progress == Progress::Waiting;
        }
        let is_idle =
            round.progress == Progress::Played && all.iter().all(|it| it.result.is_empty());
        if let Some(last) = all.last_mut().filter(|_| is_idle) {
            last.result = self.locale.t("blow-no-harm").to_string();
        }
        all
    }

    /// The last round among these changes, in full. It names every loss, so the changes to stats are not worded.
    pub fn round(&self, changes: &[Change]) -> String {
        let state = last_fight_state(changes);
        let told = state.and_then(|state| {
            let sentence = |it: &Paragraph| {
                let joint = if it.sums.is_empty() || it.result.is_empty() { "" } else { ", " };
                format!("{}{joint}{}", it.sums, it.result)
            };
            let blows: Vec<_> = self.paragraphs(state).iter().map(sentence).collect();
            let round = self
                .locale
                .t("step-round")
                .with("round", state.rounds)
                .with("blows", blows.join(". "));
            let round = if state.pause.is_some() {
                self.locale.t("blow-waits").with("blow", round)
            } else {
                round
            };
            (!blows.is_empty()).then_some(round)
        });
        let halt = state.and_then(|state| state.halt).map(|halt| self.halt(halt));
        let sentences = told.into_iter().chain(halt).chain(self.endings(changes));
        sentences.map(|it| it.to_string()).collect::<Vec<_>>().join(". ")
    }

    /// The same round's losses, without its sums. It is `None` if nothing has been rolled yet.
    pub fn losses(&self, changes: &[Change]) -> Option<String> {
        let state = last_fight_state(changes)?;
        let told = Some(self.paragraphs(state)).filter(|told| !told.is_empty())?;
        let mut losses: Vec<_> =
            told.into_iter().filter(|it| it.has_losses).map(|it| it.result).collect();
        losses.extend(losses.is_empty().then(|| self.locale.t("blow-no-harm").to_string()));
        let label = self.locale.t("round-play").with("round", state.rounds);
        let told = self.locale.labelled(label, losses.join(", "));
        let sentences = [told].into_iter().chain(self.endings(changes));
        Some(sentences.map(|it| it.to_string()).collect::<Vec<_>>().join(". "))
    }

    fn endings(&self, changes: &[Change]) -> impl Iterator<Item = Message> {
        changes.iter().filter_map(|change| self.ending(change))
    }

    /// The sentence for a change that decides or ends a fight.
    pub fn ending(&self, change: &Change) -> Option<Message> {
        match change {
            Change::FightDecided { result } => Some(self.result(*result)),
            Change::FightEnded { result, .. } => {
                Some(self.locale.t("step-fight-ended").with("result", self.result(*result)))
            }
            _ => None,
        }
    }

    pub fn result(&self, result: FightResult) -> Message {
        match result {
            FightResult::Victory => self.locale.t("fight-victory"),
            FightResult::Escape => self.locale.t("fight-escape"),
            FightResult::Defeat => self.locale.t("fight-defeat"),
            FightResult::Stalemate => self.locale.t("fight-stalemate"),
        }
    }

    /// The button that declares a result. That of an escape says that it costs nothing, unlike the round's.
    pub fn declared(&self, result: FightResult) -> Message {
        if result == FightResult::Escape {
            self.locale.t("fight-got-away")
        } else {
            self.result(result)
        }
    }

    /// A kind of fight's name. A book's only kind needs none.
    pub fn kind(&self, fight: &Fight) -> String {
        match self.locale.text(&fight.name) {
            "" if self.book.fight_kinds.len() == 1 || fight.id == "main" => {
                self.locale.t("fight").to_string()
            }
            "" => fight.id.clone(),
            name => name.to_owned(),
        }
    }

    /// The sentence for a change outside a round: a halt, or a new kind, fighter, target or options.
    pub fn state_change(&self, before: &FightState, after: &FightState) -> Message {
        let locale = self.locale;
        match (after.halt, self.book.fight(after.kind.as_deref())) {
            (Some(halt), _) if after.halt != before.halt || after.picks != before.picks => {
                self.halt(halt)
            }
            (_, Ok(fight)) if after.kind != before.kind => {
                locale.t("as-is").with("text", self.kind(fight))
            }
            _ if after.fighter != before.fighter => locale.t("step-fighter"),
            _ if after.target != before.target => locale.t("step-target"),
            _ => locale.t("step-terms"),
        }
    }

    pub fn halt(&self, halt: Halt) -> Message {
        match halt {
            Halt::Rounds => self.locale.t("halt-rounds"),
            Halt::FoeWeakened => self.locale.t("halt-foe"),
            Halt::Wound => self.locale.t("halt-wound"),
            Halt::Danger => self.locale.t("halt-danger"),
            Halt::RoundLimit => self.locale.t("halt-weary"),
        }
    }

    pub fn no_odds(&self, why: NoOdds) -> Message {
        match why {
            NoOdds::Together => self.locale.t("no-odds-together"),
            NoOdds::StopsEarly => self.locale.t("no-odds-early"),
            NoOdds::TooCostly => self.locale.t("no-odds-costly"),
            NoOdds::Escaping => self.locale.t("no-odds-escaping"),
            NoOdds::Unknown => self.locale.t("no-odds"),
        }
    }

    pub fn source(&self, source: &Source) -> String {
        match source {
            Source::Option(option) => self.locale.text(&option.name).to_owned(),
            Source::Item(item) | Source::SetBy(item) => item.name.clone(),
            Source::EmptyList(list) => {
                self.locale.t("list-empty").with("list", self.locale.list_name(list)).to_string()
            }
            Source::Effect(extra) => extra.name.clone(),
        }
    }
}
