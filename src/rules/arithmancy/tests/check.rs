//! The Year 4 check.

use std::collections::BTreeSet;

use super::*;

const TIME_UP: Action = Action::Timeout { has_typed: false };

/// Past the practice questions, on the first that counts.
fn begun(mut game: Game) -> Game {
    game.act(Action::StartCheck);
    for _ in 0..3 {
        game.wait(3000).act(TIME_UP);
        game.cast(1);
    }
    assert!(game.round().is_paused(), "the child says when to begin");
    game.act(Action::Resume);
    game
}

#[test]
fn every_check_keeps_to_each_tables_quota() {
    let mut seen = BTreeSet::new();
    for seed in 0..300 {
        let Check { questions, .. } = Check::new(&mut StdRng::seed_from_u64(seed));
        let facts: BTreeSet<_> = questions.iter().map(|it| it.fact()).collect();
        assert_eq!((questions.len(), facts.len()), (28, 28), "no fact twice, in either order");
        assert!(facts.iter().all(|fact| fact.small >= 2 && fact.kind == Kind::Times));
        let counted = &questions[3..];
        for (tables, quota) in
            [(&[2, 10][..], 0..=2), (&[3, 4, 5, 11], 1..=3), (&[6, 7, 8, 9, 12], 2..=4)]
        {
            for table in tables {
                assert!(quota.contains(&counted.iter().filter(|it| it.a == *table).count()));
                assert!(quota.contains(&counted.iter().filter(|it| it.b == *table).count()));
            }
        }
        assert!((3..=7).contains(&counted.iter().filter(|it| [2, 5, 10].contains(&it.a)).count()));
        seen.extend(counted.iter().map(|it| (it.a, it.b)));
    }
    assert_eq!(seen.len(), 121);
}

#[test]
fn an_answer_has_six_seconds_whatever_the_pace_or_the_network() {
    for (wait, took, is_right) in [
        (6000, None, true),
        (6001, None, false),
        (8000, Some(6000), true),
        (8000, Some(6001), false),
    ] {
        let mut game = begun(Game::new(Pace::Untimed, 1));
        let answer = game.typed(game.question().equation.answer(), took);
        game.wait(wait).act(answer);
        let Some(Assessment::Check(check)) = game.learner.assessment() else { panic!() };
        assert_eq!(check.marks[3..], [is_right], "{wait} {took:?}");
    }
}

#[test]
fn three_seconds_pass_between_questions() {
    let mut game = begun(Game::new(Pace::Normal, 1));
    game.cast(0);
    game.wait(2999).act(TIME_UP);
    game.cast(0);
    assert!(!game.question().is_asking());
    game.wait(1).act(TIME_UP);
    assert_eq!((game.question().is_asking(), game.round().number()), (true, 5));
}

#[test]
fn it_tells_nothing_until_the_end_and_then_keeps_the_score() {
    let mut game = begun(Game::new(Pace::Normal, 1).with_charms());
    let (before, mut missed) = (game.learner.clone(), Vec::new());
    for number in 0..25 {
        assert!(Category::Charm.items().iter().all(|charm| !game.charm(*charm)));
        missed.extend((number < 6).then(|| game.question().fact()));
        let events = match number {
            0..2 => game.cast(1),
            2..6 => game.wait(6001).act(TIME_UP),
            _ => game.cast(0),
        };
        assert_eq!(events, []);
        game.wait(3000).act(TIME_UP);
    }
    let [score] = &game.learner.checks[..] else { panic!() };
    assert_eq!((score.right(), &score.missed, score.was_paused), (19, &missed, false));
    let Learner { progress, trunk, history, .. } = game.learner;
    assert_eq!((progress, trunk, history), (before.progress, before.trunk, vec![]));
}

#[test]
fn a_pause_for_thought_is_noted_and_an_abandoned_check_has_no_score() {
    let mut game = begun(Game::new(Pace::Normal, 1));
    game.act(Action::Leave);
    let mut game = begun(game);
    game.configure(|settings| settings.pace = Pace::Relaxed).unwrap();
    assert!(!game.round().is_paused(), "no setting bears on it");
    game.act(Action::Pause);
    game.wait(DAY).act(Action::Resume);
    while game.learner.question().is_some() {
        game.cast(0);
        game.wait(3000).act(TIME_UP);
    }
    let scores: Vec<_> = game.learner.checks.iter().map(|it| (it.right(), it.was_paused)).collect();
    assert_eq!(scores, [(25, true)]);
}

#[test]
fn a_check_that_is_left_to_run_does_not_meet_the_daily_goal() {
    for answers in [0, 1] {
        let mut game = begun(Game::new(Pace::Normal, 1));
        game.learner.settings.daily_goal = 1;
        if answers == 1 {
            game.cast(0);
        }
        while game.learner.question().is_some() {
            game.wait(6001).act(TIME_UP);
        }
        assert_eq!(game.learner.has_met_goal(game.today()), answers == 1);
    }
}
