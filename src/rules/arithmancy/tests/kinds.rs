//! Division and missing factors.

use super::*;

fn choosing(kinds: &[Kind], seed: u64) -> Game {
    let mut game = Game::new(Pace::Normal, seed);
    game.configure(|settings| settings.kinds = kinds.iter().copied().collect()).unwrap();
    game
}

#[test]
fn the_answer_is_the_second_factor_and_moves_only_its_own_box() {
    for kind in [Kind::Divide, Kind::Missing] {
        let mut game = choosing(&[kind], 1);
        game.act(Action::Start);
        let Question { equation, .. } = game.question();
        assert_eq!((equation.kind, equation.answer()), (kind, equation.b.into()));
        assert_eq!((game.solve(), game.gold()), (Outcome::Fluent, 3));
        let boxes =
            Kind::ALL.map(|it| game.learner.progress.card(equation.fact().as_kind(it)).box_number);
        assert_eq!(boxes, Kind::ALL.map(|it| (it == kind).then_some(2)));

        let product = game.question().equation.product();
        assert_eq!(game.act(game.typed(product, None)), [Event::Missed(product)]);
        game.cast(200);
        game.cast(201);
        assert_eq!(game.learner.trouble(), [game.question().fact()]);
    }
}

#[test]
fn in_a_mix_a_facts_other_forms_wait_for_its_product() {
    for (seed, start) in [(1, Action::Start), (2, Action::Practise([7].into()))] {
        let (mut game, mut kinds) = (choosing(&Kind::ALL, seed), Kinds::new());
        for _ in 0..3 {
            game.act(start.clone());
            while let Some(fact) = game.learner.question().map(Question::fact) {
                let product = game.learner.progress.card(fact.as_kind(Kind::Times));
                assert!(fact.kind == Kind::Times || product.is_learned(), "{fact:?}");
                kinds.insert(fact.kind);
                game.solve();
            }
        }
        assert_eq!(kinds, Kind::ALL.into());
    }
}

#[test]
fn adding_division_does_not_crowd_out_new_products() {
    let mut game = choosing(&[Kind::Times, Kind::Divide], 1);
    game.learn(Fact::up_to(12).into_iter().filter(|fact| fact.level() < 8));
    game.learner.progress.complete_levels = (1..8).collect();
    game.act(Action::Start);
    let products = game.finish(0).iter().filter(|fact| fact.kind == Kind::Times).count();
    assert!((5..=15).contains(&products), "{products}");
}

#[test]
fn without_multiplication_they_start_at_once_and_have_levels_of_their_own() {
    let mut game = choosing(&[Kind::Divide, Kind::Missing], 1);
    game.learner.progress.complete_levels = [1, 2, 3].into();
    game.act(Action::Start);
    let asked = game.finish(0);
    assert!(asked.iter().all(|fact| fact.level() == 1));
    assert_eq!(
        asked.iter().map(|fact| fact.kind).collect::<Kinds>(),
        [Kind::Divide, Kind::Missing].into()
    );
    while game.learner.current_level().unwrap().number == 1 {
        game.act(Action::Start);
        game.solve();
    }
    game.configure(|settings| settings.kinds = [Kind::Times].into()).unwrap();
    assert_eq!((game.learner.question(), game.learner.current_level().unwrap().number), (None, 4));
    assert_eq!(game.configure(|settings| settings.kinds.clear()), Err(ArithmancyError::NoKinds));
}

#[test]
fn what_was_learned_in_a_mix_is_not_paid_for_again_alone() {
    let mut game = choosing(&Kind::ALL, 1);
    game.learn(game.learner.settings.syllabus().facts());
    game.learner.progress.complete_levels = (1..=8).collect();
    game.act(Action::Start);
    game.solve();
    game.configure(|settings| settings.kinds = [Kind::Missing].into()).unwrap();
    assert!(game.learner.current_level().is_none());
    game.act(Action::Resume);
    game.solve();
    assert_eq!(game.gold(), 6);
}
