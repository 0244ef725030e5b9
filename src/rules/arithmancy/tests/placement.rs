//! The placement, taken by simulated learners.

use rand::RngExt;

use super::*;

/// Takes the placement. A fact that the learner `knows` takes 2 to 5 seconds, and is mistyped with
/// the chance `slips`. Any other gets a quick guess from the same table. Returns how long it took.
fn place(game: &mut Game, knows: impl Fn(Fact) -> bool, slips: f64) -> Millis {
    let start = game.now;
    game.act(Action::StartPlacement);
    while let Some(Question { equation, .. }) = game.learner.question().cloned() {
        let guess = Equation { b: game.rng.random_range(2..=10), ..equation };
        let error = u16::from(game.rng.random_bool(slips));
        let answer =
            if knows(equation.fact()) { equation.answer() + error } else { guess.answer() };
        let (time, answer) = (game.rng.random_range(2000..5000), game.typed(answer, None));
        game.wait(time).act(answer);
    }
    game.now.as_millisecond() - start.as_millisecond()
}

fn level(game: &Game) -> Option<usize> {
    game.learner.current_level().map(|level| level.number)
}

fn in_tables(tables: &[u8]) -> impl Fn(Fact) -> bool {
    |fact| tables.iter().any(|table| fact.is_in_table(*table))
}

#[test]
fn a_child_who_knows_half_the_tables_meets_new_facts_in_their_first_sitting() {
    let knows = in_tables(&[2, 3, 4, 5, 10, 11]);
    let mut met = 0;
    for seed in 0..200 {
        let mut game = Game::new(Pace::Normal, seed);
        assert!(place(&mut game, &knows, 0.05) < 180_000);
        let meets_new_facts = (0..2).any(|_| {
            game.act(Action::Start);
            game.finish(3000).into_iter().any(|fact| !knows(fact))
        });
        met += usize::from(meets_new_facts);
    }
    assert!(met >= 190, "{met} of 200");

    let mut skipper = Game::started(Pace::Normal);
    for _ in 0..4 {
        assert!(
            skipper.finish(3000).into_iter().all(&knows),
            "without it, four rounds bring nothing new"
        );
        skipper.act(Action::Start);
    }
}

#[test]
fn the_first_round_is_on_the_level_that_was_announced() {
    let mut game = Game::new(Pace::Normal, 1);
    place(&mut game, in_tables(&[2, 3, 4, 5, 10, 11]), 0.0);
    let learned =
        [(2, 11), (2, 12)].map(|(a, b)| game.learner.progress.card(Fact::of(a, b)).is_learned());
    assert_eq!((level(&game), learned), (Some(7), [true, false]));
    game.act(Action::Start);
    assert!(game.finish(3000).iter().filter(|fact| fact.level() == 7).count() >= 10);
}

#[test]
fn a_guesser_is_not_promoted() {
    for kind in Kind::ALL {
        let promoted = (0..500).filter(|seed| {
            let mut game = Game::new(Pace::Normal, *seed);
            game.learner.settings.kinds = [kind].into();
            place(&mut game, |_| false, 0.0);
            game.learner.progress.cards.values().any(Card::is_learned)
        });
        assert!(promoted.count() < 5, "under 1 in 100, for {kind}");
    }
}

#[test]
fn it_starts_each_child_at_their_level_and_pays_them_all_alike() {
    for (tables, stops_at_ten, expected) in [
        (&[][..], false, Some(1)),
        (&[2, 10], false, Some(3)),
        (&[2, 5], false, Some(2)),
        (&[2, 3, 4, 5, 10], true, Some(7)),
        (&[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], false, None),
        (&[2, 3, 4, 5, 6, 7, 8, 9, 10], true, None),
    ] {
        let mut game = Game::new(Pace::Normal, 1);
        game.learner.settings.stops_at_ten = stops_at_ten;
        assert!(place(&mut game, in_tables(tables), 0.0) < 180_000);
        assert_eq!(
            (level(&game), game.gold(), game.learner.progress.xp),
            (expected, 10, 0),
            "{tables:?}"
        );
        let mut learned = game.learner.progress.cards.iter().filter(|(_, card)| card.is_learned());
        assert!(learned.all(|(fact, _)| in_tables(tables)(*fact)));

        game.act(Action::StartPlacement);
        assert_eq!(game.learner.round, None, "it is taken once");
        game.act(Action::Start);
        game.solve();
        assert_eq!(game.gold(), 13, "no level is paid for afterwards");
    }
}

#[test]
fn a_child_who_knows_nothing_is_asked_four_questions_and_marked_down_for_none() {
    let mut game = Game::new(Pace::Normal, 1);
    game.act(Action::StartPlacement);
    game.cast(1);
    let pass = Action::GiveUp { question: 2 };
    assert_eq!([game.act(pass.clone()).len(), game.act(pass).len()], [1, 0]);
    game.wait(game.limit() + 1600).act(Action::Timeout { has_typed: false });
    game.wait(10_000).cast(0);
    assert_eq!(game.learner.summary.unwrap().of, SummaryOf::Placement);
    assert_eq!((&game.learner.progress, &game.learner.history), (&Progress::default(), &vec![]));
}

#[test]
fn leaving_keeps_the_levels_passed_and_a_finished_round_ends_the_offer() {
    let mut game = Game::new(Pace::Normal, 1).with_charms();
    game.act(Action::StartPlacement);
    assert!(!game.charm(Item::Light));
    for _ in 0..5 {
        game.cast(0);
    }
    game.act(Action::Leave);
    game.act(Action::StartPlacement);
    assert_eq!(game.question().fact().level(), 2);
    game.act(Action::Leave);
    game.act(Action::Start);
    game.finish(0);
    assert!(!game.learner.is_offered_placement());
}

#[test]
fn what_it_credits_is_reviewed_tomorrow_and_is_never_called_new() {
    let mut game = Game::new(Pace::Normal, 1);
    place(&mut game, |fact| fact.level() == 1, 0.0);
    let first_day = game.today();
    assert_eq!(game.learner.progress.known(), 0);
    game.wait(DAY).act(Action::Start);
    game.finish(0);
    let progress = &game.learner.progress;
    assert_eq!((progress.known(), progress.newly_known(&(first_day..=game.today()))), (9, 0));
}

#[test]
fn an_answer_that_was_counted_out_passes_nothing_even_untimed_or_with_a_pause() {
    for pace in Pace::ALL {
        let mut game = Game::new(pace, 1);
        game.act(Action::StartPlacement);
        let first = game.answer(0);
        game.act(Action::Pause);
        game.wait(60_000).act(Action::Resume);
        assert_eq!(game.act(first), [], "it is another question");
        while game.learner.question().is_some() {
            game.wait(16_000).cast(0);
            game.act(Action::Resume);
        }
        assert_eq!((level(&game), game.learner.progress.cards.len()), (Some(1), 0), "{pace}");
    }
}

#[test]
fn a_placement_that_is_left_alone_pauses_before_it_is_used_up() {
    let mut game = Game::new(Pace::Normal, 1);
    game.act(Action::StartPlacement);
    while let Some(limit) = game.learner.running_question().and_then(|it| it.limit) {
        game.wait(limit + 1600).act(Action::Timeout { has_typed: false });
    }
    assert!(game.round().is_paused() && game.learner.is_offered_placement());
}
