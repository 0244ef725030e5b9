//! Rounds, levels and settings, up to weeks of play.

use std::collections::BTreeMap;

use jiff::civil::DateTime;
use rand::RngExt;

use super::*;
use crate::rules::arithmancy::ArithmancyError;

#[test]
fn a_round_is_twenty_questions_and_ends_on_a_summary() {
    let mut game = Game::started(Pace::Normal);
    let missed = game.question().fact();
    game.wait(3000).fail();
    let asked = game.finish(3000);
    assert!(asked.len() == 19 && asked.iter().all(|fact| fact.level() == 1));

    let score = &game.learner.history[0];
    assert_eq!((score.first_try, score.time, &score.missed), (19, 60_000, &vec![missed]));
    assert_eq!((score.gold, score.xp, game.gold()), (19 * 3 + 2 + 10, 190, score.gold));
    assert_eq!(score.started.to_string(), "2026-03-02T16:00:00");
    assert_eq!(game.learner.summary, Some(Summary { of: SummaryOf::Round, offers_relaxed: false }));
}

#[test]
fn leaving_early_loses_nothing_even_on_the_last_answer() {
    let mut game = Game::started(Pace::Normal);
    game.act(Action::Leave);
    assert_eq!(game.learner.history, [], "a round with no answer is not kept");
    game.act(Action::Start);
    for _ in 0..19 {
        game.solve();
    }
    let gold = game.gold();
    for error in 1..=3 {
        game.cast(error);
    }
    game.act(Action::Leave);
    assert_eq!((game.gold() - gold, game.learner.history[0].answered), (10, 20));
}

#[test]
fn a_level_is_complete_with_all_but_one_and_for_good() {
    let mut game = Game::started(Pace::Normal);
    let open = game.question().fact();
    game.learn((2..=12).map(|n| Fact::of(2, n)).filter(|fact| *fact != open).take(9));
    game.learner.progress.card_mut(open).box_number = Some(2);
    assert!(game.cast(0).contains(&Event::LevelComplete(1)));
    assert_eq!(game.gold(), 53);

    game.learner.progress.cards.clear();
    game.solve();
    assert_eq!((game.learner.current_level().unwrap().number, game.learner.pool().len()), (2, 21));
}

#[test]
fn practice_and_pinned_rounds_keep_to_their_tables() {
    let mut game = Game::new(Pace::Normal, 1);
    assert_eq!(game.attempt(Action::Practise([].into())), Err(ArithmancyError::NoTables));
    assert_eq!(
        game.attempt(Action::Practise([13].into())),
        Err(ArithmancyError::NoSuchTable { table: 13, highest: 12 })
    );
    game.act(Action::Practise([7].into()));
    assert!(game.finish(0).iter().all(|fact| fact.is_in_table(7)));
    assert!(game.learner.progress.card(Fact::of(2, 7)).is_learned());

    assert!(!game.learner.progress.focus.is_empty());
    assert!(game.learner.focus_ahead().iter().all(|fact| fact.level() == 1));

    game.configure(|settings| settings.pinned = [9].into()).unwrap();
    game.act(Action::Start);
    assert!(game.finish(0).iter().all(|fact| fact.is_in_table(9)));
}

#[test]
fn stopping_at_ten_leaves_out_eleven_and_twelve_even_in_an_open_round() {
    let mut game = Game::new(Pace::Normal, 1);
    game.act(Action::Practise([12].into()));
    game.learn((2..=9).map(|n| Fact::of(2, n)));
    game.configure(|settings| settings.stops_at_ten = true).unwrap();
    game.act(Action::Resume);
    assert!(game.cast(0).contains(&Event::LevelComplete(1)), "eight of nine is a level");
    assert!(game.finish(0).iter().all(|fact| fact.large <= 10));
    assert!(game.learner.levels().iter().all(|level| level.number != 6));
}

#[test]
fn trying_a_setting_and_undoing_it_completes_no_level() {
    let mut game = Game::new(Pace::Normal, 1);
    game.learn((2..=9).map(|n| Fact::of(2, n)));
    let before = game.learner.clone();
    for stops_at_ten in [true, false] {
        game.configure(|settings| settings.stops_at_ten = stops_at_ten).unwrap();
    }
    assert_eq!(game.learner, before);
}

#[test]
fn a_pin_past_ten_is_refused_while_the_tables_stop_there() {
    let pin: fn(&mut Settings) = |it| it.pinned = [7, 12].into();
    let stop: fn(&mut Settings) = |it| it.stops_at_ten = true;
    for (first, second) in [(pin, stop), (stop, pin)] {
        let mut game = Game::new(Pace::Normal, 1);
        game.configure(first).unwrap();
        assert_eq!(game.configure(second), Err(ArithmancyError::PinnedPastTen(12)));

        // An earlier release could store both. That learner plays on, and can change anything else.
        second(&mut game.learner.settings);
        game.configure(|it| it.pace = Pace::Untimed).unwrap();
        assert_eq!(
            game.configure(|it| it.pinned.extend([11])),
            Err(ArithmancyError::PinnedPastTen(11))
        );
        game.act(Action::Start);
        assert_eq!(game.round().score.tables, [7].into());
    }
}

#[test]
fn a_leftover_offer_of_relaxed_overrides_neither_a_parents_pace_nor_their_lock() {
    for (paces, is_locked) in [
        (&[Pace::Untimed][..], false),
        (&[Pace::Untimed, Pace::Normal], false),
        (&[Pace::Normal], true),
    ] {
        let mut game = Game::started(Pace::Normal);
        game.finish(9000);
        assert!(game.learner.is_offered_relaxed());
        for pace in paces {
            game.configure(|it| it.pace = *pace).unwrap();
        }
        game.learner.is_locked = is_locked;
        game.act(Action::Relax);
        assert_eq!(Some(&game.learner.settings.pace), paces.last());
    }
}

#[test]
fn a_round_earns_one_to_three_stars() {
    let stars = [0, 9, 10, 17, 18]
        .map(|first_try| Score { answered: 20, first_try, ..Score::default() }.stars());
    assert_eq!(stars, [1, 1, 2, 2, 3]);
}

#[test]
fn the_weakest_facts_are_trouble_the_checks_misses_the_unsure_then_the_slowest() {
    let mut game = Game::new(Pace::Normal, 1);
    game.learn(Fact::up_to(12));
    let progress = &mut game.learner.progress;
    progress.note_time(Fact::of(3, 4), 4000);
    progress.note_time(Fact::of(6, 9), 5000);
    progress.card_mut(Fact::of(8, 8)).box_number = Some(2);
    progress.card_mut(Fact::of(6, 7)).last_outcome = Some(Outcome::Slow);
    progress.card_mut(Fact::of(7, 8)).mark_trouble();
    let missed = vec![Fact::of(5, 8)];
    game.learner.checks = vec![CheckScore { started: DateTime::ZERO, missed, was_paused: false }];
    let weakest = game.learner.weakest();
    assert_eq!(
        weakest[..6],
        [(7, 8), (5, 8), (6, 7), (8, 8), (6, 9), (3, 4)].map(|(a, b)| Fact::of(a, b))
    );
    assert_eq!(weakest.len(), 12);
}

#[test]
fn relaxed_is_offered_once_a_day_after_a_slow_round() {
    let mut game = Game::new(Pace::Normal, 1);
    let offers = [(0, 7), (0, 0), (DAY, 8), (0, 0)].map(|(wait, fluent)| {
        game.wait(wait).act(Action::Start);
        for _ in 0..fluent {
            game.solve();
        }
        game.finish(9000);
        game.learner.summary.unwrap().offers_relaxed
    });
    assert_eq!(offers, [true, false, false, true]);
    game.act(Action::Relax);
    game.act(Action::Start);
    assert!(game.limit() > 21_000);
}

/// A child who is slower and errs more on large products, and improves with each sight.
fn play_as_a_child(game: &mut Game, sights: &mut BTreeMap<Fact, u32>) {
    game.act(Action::Start);
    while let Some(question) = game.learner.question().cloned() {
        let seen = sights.entry(question.fact()).or_default();
        *seen += 1;
        let doubt = (0.2 + f64::from(question.fact().product()) / 200.0) / f64::from(*seen).sqrt();
        let thinking = if game.rng.random_bool(doubt) { 3000..20_000 } else { 1500..5000 };
        let (time, errs) = (game.rng.random_range(thinking), game.rng.random_bool(doubt / 2.0));
        let error = if errs && question.is_asking() { game.rng.random_range(1..10) } else { 0 };
        game.wait(time).cast(error);
        // Two long thoughts on one question are a silence, which pauses the game.
        game.act(Action::Resume);
    }
}

#[test]
fn a_simulated_learner_finishes_every_level_and_plays_on() {
    for (seed, pace, stops_at_ten) in [
        (1, Pace::Normal, false),
        (2, Pace::Relaxed, false),
        (3, Pace::Untimed, false),
        (4, Pace::Normal, true),
    ] {
        let (mut game, mut sights) = (Game::new(pace, seed), BTreeMap::new());
        game.learner.settings.stops_at_ten = stops_at_ten;
        let mut day_of_last_level = None;
        for day in 1..=42 {
            play_as_a_child(&mut game, &mut sights);
            play_as_a_child(game.wait(600_000), &mut sights);
            game.wait(DAY - 900_000);
            day_of_last_level =
                day_of_last_level.or(game.learner.current_level().is_none().then_some(day));
        }
        let progress = &game.learner.progress;
        assert!(
            day_of_last_level.is_some_and(|day| (5..=28).contains(&day)),
            "{pace}: {day_of_last_level:?}"
        );
        assert_eq!(progress.complete_levels.len(), if stops_at_ten { 7 } else { 8 });
        assert_eq!(sights.len(), if stops_at_ten { 45 } else { 66 });
        assert!(
            progress.cards.values().filter(|card| card.is_mastered()).count() > sights.len() / 2,
            "{pace}"
        );
        assert_eq!(game.learner.history.len(), 50);
    }
}

#[test]
fn a_fact_is_shaky_until_it_is_answered_fluently() {
    let mut game = Game::started(Pace::Normal);
    let fact = game.question().fact();
    game.learner.progress.card_mut(fact).box_number = Some(2);
    game.wait(9000).solve();
    game.solve();
    assert_eq!(game.learner.shaky(), [fact]);
}
