//! The clock, misses, timeouts and pauses.

use super::Outcome::*;
use super::*;

const IDLE_TIMEOUT: Action = Action::Timeout { has_typed: false };

#[test]
fn the_outcome_follows_the_clock_to_the_millisecond() {
    let limit = Game::started(Pace::Normal).limit();
    for (time, outcome, gold, xp) in [
        (limit * 2 / 5, Fluent, 3, 10),
        (limit * 2 / 5 + 1, Slow, 2, 7),
        (limit + 1500, Slow, 2, 7),
        (limit + 1501, Failed, 0, 0),
    ] {
        let mut game = Game::started(Pace::Normal);
        assert_eq!(
            (game.wait(time).solve(), game.gold(), game.learner.progress.xp),
            (outcome, gold, xp)
        );
    }
}

#[test]
fn misses_freeze_then_show_the_grid_then_reveal() {
    let mut game = Game::started(Pace::Normal);
    let fact = game.question().fact();
    assert_eq!(game.wait(1000).cast(1), [Event::Missed(fact.product() + 1)]);
    assert_eq!((game.question().frozen, game.question().has_star_grid()), (2000, false));
    game.wait(2500).cast(2);
    let question = game.question();
    assert_eq!((question.elapsed, question.frozen, question.has_star_grid()), (1500, 10_000, true));

    let third = game.answer(3);
    assert_eq!(game.act(third.clone()), [Event::Failed { timed_out: false }]);
    assert_eq!((game.learner.trouble(), game.round().base), (vec![fact], 20));
    game.wait(999).cast(0);
    game.wait(1).act(third);
    assert_eq!((game.question().serial, game.question().is_asking()), (1, false));
    game.wait(DAY).cast(0);
    assert_eq!((game.question().serial, game.round().number(), game.gold()), (2, 2, 0));
}

#[test]
fn a_right_answer_after_a_miss_is_helped_and_comes_back_three_later() {
    let mut game = Game::started(Pace::Normal);
    let fact = game.question().fact();
    game.cast(1);
    assert_eq!((game.solve(), game.gold(), game.learner.progress.xp), (Helped, 1, 3));
    assert_eq!(game.finish(0).iter().position(|asked| *asked == fact), Some(2));
}

#[test]
fn empty_repeated_and_stale_answers_change_nothing() {
    let mut game = Game::started(Pace::Normal);
    let solved = game.answer(0);
    game.solve();
    let first_miss = game.answer(1);
    game.cast(1);
    game.cast(2);
    let before = game.learner.clone();
    let empty = Action::Cast { question: 2, misses_seen: 2, answer: None, took: None };
    for action in [solved, first_miss, game.answer(2), empty, IDLE_TIMEOUT, Action::Start] {
        assert_eq!((game.act(action), &game.learner), (vec![], &before));
    }
    assert_eq!(game.cast(1), [Event::Failed { timed_out: false }], "typed anew, it counts");
}

#[test]
fn the_base_stays_between_0_and_60_and_starts_each_round_at_0() {
    let mut game = Game::started(Pace::Normal);
    let mut bases = Vec::new();
    for step in "+ffff+s".chars() {
        match step {
            'f' => game.fail(),
            _ => drop(game.wait(if step == 's' { 9000 } else { 0 }).solve()),
        }
        bases.push(game.round().base);
    }
    assert_eq!(bases, [0, 20, 40, 60, 60, 40, 30]);
    game.act(Action::Leave);
    game.act(Action::Start);
    assert_eq!(game.round().base, 0);
}

#[test]
fn a_pause_stops_every_clock_keeps_the_misses_and_costs_fluency() {
    let mut game = Game::started(Pace::Normal);
    game.wait(700).act(Action::Pause);
    assert_eq!(game.wait(DAY).cast(0), []);
    game.act(Action::Resume);
    assert_eq!((game.question().elapsed, game.solve()), (700, Slow));

    game.cast(1);
    game.wait(500).act(Action::Pause);
    game.wait(DAY).act(Action::Resume);
    assert_eq!(
        (game.question().frozen, game.question().misses.len(), game.solve()),
        (1500, 1, Helped)
    );
}

#[test]
fn a_long_silence_makes_the_question_void_at_no_cost() {
    let mut game = Game::started(Pace::Normal);
    let limit = game.limit();
    assert_eq!(game.wait(limit + 11_500).act(IDLE_TIMEOUT), [Event::Failed { timed_out: true }]);

    let mut game = Game::started(Pace::Normal);
    assert_eq!(game.wait(limit + 11_501).cast(0), []);
    assert!(game.round().is_paused() && game.learner.question().is_none());
    game.act(Action::Resume);
    assert_eq!((game.round().number(), game.round().base, game.learner.trouble()), (1, 0, vec![]));
    assert_eq!(game.solve(), Fluent);
}

#[test]
fn a_page_that_was_cut_off_past_the_timeout_costs_nothing() {
    for (action, trouble) in [(Action::Resume, 0), (Action::Pause, 0), (IDLE_TIMEOUT, 1)] {
        let mut game = Game::started(Pace::Normal);
        game.wait(game.limit() + 2000).act(action);
        assert_eq!(game.learner.trouble().len(), trouble);
    }
}

#[test]
fn three_idle_timeouts_in_a_row_pause_the_game() {
    let mut game = Game::started(Pace::Normal);
    let paused = [false, false, true, false, false, false].map(|has_typed| {
        game.wait(game.limit() + 1600).act(Action::Timeout { has_typed });
        let is_paused = game.round().is_paused();
        game.wait(1000).cast(0);
        is_paused
    });
    assert_eq!(paused, [false, false, false, false, false, true]);
}

#[test]
fn untimed_play_has_no_timeout_or_pressure_and_pays_two() {
    let mut game = Game::started(Pace::Untimed);
    let fact = game.question().fact();
    game.wait(DAY).act(Action::Pause);
    game.act(Action::Resume);
    assert_eq!((game.solve(), game.gold()), (Fluent, 2));
    assert!(game.learner.progress.card(fact).promoted_untimed);
    game.fail();
    assert_eq!((game.round().base, game.round().score.time), (0, 120_000));
}

#[test]
fn a_clock_that_is_set_back_does_no_harm() {
    let mut game = Game::started(Pace::Normal);
    game.wait(-DAY).cast(1);
    game.wait(3000).act(Action::Pause);
    assert_eq!(game.question().elapsed, 1000);
}

#[test]
fn a_slow_network_costs_neither_fluency_nor_the_question() {
    for (lag, outcome) in [(7000, Fluent), (14_000, Slow)] {
        let mut game = Game::started(Pace::Normal);
        let question = game.question();
        let answer = game.typed(question.equation.answer(), Some(3000));
        assert!(
            matches!(game.wait(3000 + lag).act(answer)[0], Event::Solved { outcome: it, .. } if it == outcome)
        );
        assert_eq!(game.learner.progress.usual_time(question.fact()), Some(3000));
    }
}

#[test]
fn a_page_cannot_claim_more_time_than_has_passed() {
    let mut game = Game::started(Pace::Normal);
    let question = game.question();
    let answer = game.typed(question.equation.answer(), Some(u32::MAX));
    game.wait(2000).act(answer);
    assert_eq!(game.learner.progress.usual_time(question.fact()), Some(2000));
}

#[test]
fn only_the_tab_that_is_playing_can_pause_or_end_a_running_round() {
    let mut game = Game::new(Pace::Normal, 1);
    let steps = [
        (Action::Start, "child", false),
        (Action::Pause, "parent", false),
        (Action::Start, "parent", false),
        (Action::Leave, "parent", false),
        (Action::Pause, "child", true),
        (Action::Resume, "parent", false),
        (Action::Pause, "child", false),
    ];
    for (action, tab, is_paused) in steps {
        game.learner.play(action.clone(), Some(tab.into()), game.now, &mut game.rng).unwrap();
        assert_eq!(game.round().is_paused(), is_paused, "{action:?} from {tab}");
    }
}

#[test]
fn a_child_who_misses_everything_twice_gets_variety_and_a_list_of_trouble() {
    for seed in 0..50 {
        let mut game = Game::new(Pace::Normal, seed);
        game.act(Action::Start);
        let mut asked = Vec::new();
        while let Some(question) = game.learner.question() {
            asked.push(question.fact());
            game.cast(1);
            game.cast(2);
            assert_eq!(game.solve(), Helped);
        }
        let trouble = game.learner.trouble();
        assert!(trouble.len() >= 6 && asked.iter().all(|fact| trouble.contains(fact)), "{asked:?}");
    }
}

#[test]
fn the_wand_alone_is_help_and_no_miss() {
    let mut game = Game::started(Pace::Normal).with_charms();
    let facts = [false, true].map(|misses| {
        let fact = game.question().fact();
        game.charm(Item::Light);
        if misses {
            game.cast(1);
        }
        game.solve();
        vec![fact]
    });
    let score = game.round().score.clone();
    assert_eq!(([score.helped, score.missed], game.learner.trouble()), (facts, vec![]));
}
