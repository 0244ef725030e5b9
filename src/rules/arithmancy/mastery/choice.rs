//! Which fact to ask next.

use std::cmp::Reverse;

use jiff::civil::Date;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Card, Fact, Kind, Progress};
use crate::rules::arithmancy::tuning::{
    DRAW_WEIGHT, FOCUS_EVERY, NEW_FACTS_AT_ONCE, NOT_REPEATED_WITHIN,
};

/// The position of the question that needs a fact.
pub struct QuestionSlot {
    pub serial: u64,
    /// Its place in the round, from 1.
    pub number: u32,
    pub follows_failure: bool,
    pub follows_retry: bool,
    pub today: Date,
}

/// The fact to ask, and whether it comes from the focus queue.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    pub fact: Fact,
    pub is_focus: bool,
}

/// Chooses the next fact. In order of priority: a well-known fact after a failure, a retry, a focus
/// fact, then a review or a new fact. `pool` is in the order that breaks ties.
pub fn choose(
    progress: &Progress,
    pool: &[Fact],
    slot: &QuestionSlot,
    rng: &mut impl Rng,
) -> Option<Choice> {
    let cards = pool.iter().map(|fact| (*fact, progress.card(*fact)));
    // 7 × 8 would give away 56 ÷ 7, so a fact rests in all its forms.
    let is_rested = |fact: &Fact| {
        let asked = Kind::ALL.map(|kind| progress.card(fact.as_kind(kind)).asked);
        asked.iter().all(|at| *at == 0 || slot.serial.saturating_sub(*at) > NOT_REPEATED_WITHIN)
    };
    let rested: Vec<_> = cards.filter(|(fact, _)| is_rested(fact)).collect();
    let such_that = |test: fn(&Card, &QuestionSlot) -> bool| {
        rested.iter().filter(move |(_, card)| test(card, slot))
    };

    let comfort = such_that(|card, slot| slot.follows_failure && card.is_learned())
        .min_by_key(|(_, card)| (Reverse(card.box_number), card.asked));
    // Retries in a row would trap a struggling child in a cycle of the same three facts.
    let retry = such_that(|card, slot| !slot.follows_retry && card.is_retry_due(slot.serial))
        .min_by_key(|(_, card)| card.retry);
    if let Some((fact, _)) = comfort.or(retry) {
        return Some(Choice { fact: *fact, is_focus: false });
    }

    let focus = progress.focus.iter().find(|fact| rested.iter().any(|(it, _)| it == *fact));
    if let Some(fact) = focus.filter(|_| slot.number % FOCUS_EVERY == 1) {
        return Some(Choice { fact: *fact, is_focus: true });
    }

    let review = such_that(|card, slot| card.is_due(slot.today)).min_by_key(|(_, card)| card.due);
    let new_of_kind = |kind| {
        let unlearned = such_that(|card, _| !card.is_learned());
        unlearned.filter(move |(fact, _)| fact.kind == kind).take(NEW_FACTS_AT_ONCE)
    };
    // A fact that waits for its retry is coming anyway.
    let new = Kind::ALL.into_iter().flat_map(new_of_kind).filter(|(_, card)| card.retry.is_none());
    let new: Vec<_> = new.collect();
    let (fact, _) = review
        .filter(|_| slot.number.is_multiple_of(2))
        .or_else(|| new.choose_weighted(rng, |(_, card)| weight(card)).ok().copied())
        .or(review)
        .or_else(|| rested.iter().min_by_key(|(_, card)| card.asked))?;
    Some(Choice { fact: *fact, is_focus: false })
}

fn weight(card: &Card) -> u8 {
    let weight = DRAW_WEIGHT.saturating_sub(card.box_number.unwrap_or(0));
    if card.is_trouble() { weight * 2 } else { weight }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use jiff::civil::date;
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;
    use crate::rules::arithmancy::Settings;

    const TODAY: Date = date(2026, 3, 10);

    /// The table of 2, all Learned and not due, with 2 × n last asked as question 20 + n.
    fn all_learned() -> Progress {
        let card = |n| Card {
            box_number: Some(3),
            due: Some(date(2026, 4, 1)),
            asked: 20 + u64::from(n),
            ..Card::default()
        };
        Progress {
            cards: (2..=12).map(|n| (Fact::of(2, n), card(n))).collect(),
            ..Progress::default()
        }
    }

    fn two_times(progress: &mut Progress, n: u8) -> &mut Card {
        progress.card_mut(Fact::of(2, n))
    }

    fn chosen(progress: &Progress, number: u32, follows_failure: bool, seed: u64) -> u8 {
        let slot = QuestionSlot {
            serial: 50,
            number,
            follows_failure,
            follows_retry: false,
            today: TODAY,
        };
        let choice = choose(
            progress,
            &progress.unlocked(&Settings::default().syllabus()),
            &slot,
            &mut StdRng::seed_from_u64(seed),
        )
        .unwrap();
        assert_eq!(choice.is_focus, progress.focus.contains(&choice.fact));
        choice.fact.large
    }

    #[test]
    fn each_rule_outranks_those_after_it() {
        let mut progress = all_learned();
        let odd_and_even =
            |progress: &Progress| [5, 6, 7].map(|number| chosen(progress, number, false, 1));
        assert_eq!(odd_and_even(&progress), [2, 2, 2], "the least recently asked");

        two_times(&mut progress, 3).due = Some(TODAY);
        two_times(&mut progress, 4).due = Some(date(2026, 3, 2));
        assert_eq!(odd_and_even(&progress), [4, 4, 4], "the most overdue");

        *two_times(&mut progress, 5) = Card::default();
        assert_eq!(odd_and_even(&progress), [5, 4, 5], "a new fact, but a review when even");

        progress.focus = vec![Fact::of(9, 9), Fact::of(2, 7), Fact::of(2, 6)];
        assert_eq!(odd_and_even(&progress), [7, 4, 5], "an unlocked focus fact on every fourth");

        for (n, from) in [(8, 50), (9, 49), (10, 51)] {
            two_times(&mut progress, n).retry = Some(from);
        }
        assert_eq!(odd_and_even(&progress), [9, 9, 9], "the earliest retry");

        two_times(&mut progress, 12).box_number = Some(6);
        two_times(&mut progress, 11).box_number = Some(6);
        assert_eq!(chosen(&progress, 5, true, 1), 11, "the best known, after a failure");
    }

    #[test]
    fn the_last_two_asked_are_left_out() {
        let mut progress = all_learned();
        for (n, asked, retry) in [(3, 49, 1), (4, 48, 2), (5, 47, 3), (6, 46, 4)] {
            *two_times(&mut progress, n) = Card { asked, retry: Some(retry), ..Card::default() };
        }
        assert_eq!(chosen(&progress, 1, false, 1), 5);
    }

    #[test]
    fn the_draw_is_from_the_first_six_and_favours_the_weak() {
        let mut progress = Progress::default();
        two_times(&mut progress, 2).box_number = Some(3);
        two_times(&mut progress, 3).box_number = Some(2);
        two_times(&mut progress, 4).trouble = 1;
        let mut counts = BTreeMap::<u8, i32>::new();
        for seed in 0..5200 {
            *counts.entry(chosen(&progress, 3, false, seed)).or_default() += 1;
        }
        // The weights add up to 26, so each stands for 200 draws.
        let weights: Vec<_> =
            counts.into_iter().map(|(n, count)| (n, (count + 100) / 200)).collect();
        assert_eq!(weights, [(3, 2), (4, 8), (5, 4), (6, 4), (7, 4), (8, 4)]);
    }
}
