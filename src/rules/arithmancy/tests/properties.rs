//! What holds whatever is done, in whatever order, at whatever time.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

#[derive(Debug, Clone)]
enum Move {
    /// An answer this far off.
    Answer(u16),
    Charm(Item),
    Catch,
    Plain(Action),
    Buy(Item),
    SetPace(Pace),
    SetKinds(Vec<Kind>),
}

fn moves() -> impl Strategy<Value = Vec<(Millis, Move)>> {
    let items: Vec<_> =
        Category::ALL.iter().flat_map(|category| category.items()).copied().collect();
    let plain = vec![
        Action::Pause,
        Action::Leave,
        Action::Timeout { has_typed: false },
        Action::Practise([7].into()),
    ];
    let any_move = prop_oneof![
        30 => Just(Move::Answer(0)),
        10 => (1..4u16).prop_map(Move::Answer),
        3 => select(Category::Charm.items()).prop_map(Move::Charm),
        3 => Just(Move::Catch),
        2 => select(plain).prop_map(Move::Plain),
        10 => select(vec![Action::Start, Action::Resume]).prop_map(Move::Plain),
        4 => select(items).prop_map(Move::Buy),
        1 => prop::sample::subsequence(&Kind::ALL[..], 1..=3).prop_map(Move::SetKinds),
        1 => select(&Pace::ALL[..]).prop_map(Move::SetPace),
    ];
    let wait = prop_oneof![20 => 0..4000i64, 4 => 0..30_000i64, 1 => Just(DAY)];
    prop::collection::vec((wait, any_move), 100..300)
}

/// The move as a form that could be posted more than once. Gives the gold that it spent.
fn as_form(game: &Game, chosen: Move) -> impl Fn(&mut Game) -> u32 + use<> {
    let question = game.learner.question().cloned();
    let answer = if let (Move::Answer(error), Some(_)) = (&chosen, &question) {
        Some(game.answer(*error))
    } else {
        None
    };
    let (visit, trunk) =
        (game.learner.flitter.visit.map_or(0, |it| it.serial), game.learner.trunk.clone());
    move |game| {
        let action = match chosen.clone() {
            Move::Buy(item) => {
                return item.price()
                    * u32::from(game.learner.trunk.buy(item, trunk.bought(item)) == Ok(true));
            }
            Move::SetPace(pace) => return game.configure(|it| it.pace = pace).map(|()| 0).unwrap(),
            Move::SetKinds(kinds) => {
                return game
                    .configure(|it| it.kinds = Kinds::from_iter(kinds))
                    .map(|()| 0)
                    .unwrap();
            }
            Move::Answer(_) => answer.clone(),
            Move::Charm(charm) => {
                question.as_ref().map(|it| Action::Use { question: it.serial, charm })
            }
            Move::Catch => Some(Action::Catch { visit }),
            Move::Plain(action) => Some(action),
        };
        // A refusal is not stored.
        let before = game.learner.clone();
        if action.is_some_and(|action| game.attempt(action).is_err()) {
            game.learner = before;
        }
        0
    }
}

fn boxes(learner: &Learner) -> Vec<(Fact, Option<u8>)> {
    let facts = Syllabus { kinds: Kind::ALL.into(), highest_table: 12 }.facts();
    facts.into_iter().map(|fact| (fact, learner.progress.card(fact).box_number)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..crate::rules::seeded() })]

    #[test]
    fn gold_falls_only_by_a_price_that_it_covers(moves in moves()) {
        let mut game = Game::started(Pace::Normal);
        for (wait, chosen) in moves {
            let (before, is_purchase) = (i64::from(game.gold()), matches!(chosen, Move::Buy(_)));
            let price = as_form(&game, chosen)(game.wait(wait));
            let (left, after) = (before - i64::from(price), i64::from(game.gold()));
            prop_assert!(left >= 0 && after >= left && (!is_purchase || after == left));
        }
    }

    #[test]
    fn nothing_pays_or_costs_twice(moves in moves()) {
        let mut game = Game::started(Pace::Normal);
        for (wait, chosen) in moves {
            let form = as_form(&game, chosen);
            form(game.wait(wait));
            let once = game.learner.clone();
            form(&mut game);
            prop_assert_eq!(&game.learner, &once);
        }
    }

    #[test]
    fn only_the_fact_that_was_asked_changes_box(moves in moves()) {
        let mut game = Game::started(Pace::Normal);
        for (wait, chosen) in moves {
            let (before, asked) = (boxes(&game.learner), game.learner.question().map(Question::fact));
            as_form(&game, chosen)(game.wait(wait));
            let moved = boxes(&game.learner).into_iter().filter(|it| !before.contains(it));
            prop_assert!(moved.into_iter().all(|(fact, _)| Some(fact) == asked));
        }
        let before = boxes(&game.learner);
        for _ in 0..20 {
            game.learner.progress.earn_xp(100, &Fact::up_to(12));
        }
        prop_assert_eq!(boxes(&game.learner), before, "XP never moves a box");
    }

    #[test]
    fn no_fact_comes_back_within_two_questions(moves in moves()) {
        let mut game = Game::started(Pace::Normal);
        let mut asked = vec![(1, game.question().fact())];
        for (wait, chosen) in moves {
            as_form(&game, chosen)(game.wait(wait));
            asked.extend(game.learner.question().map(|it| (it.serial, it.fact().as_kind(Kind::Times))));
            prop_assert!(game.learner.round.as_ref().is_none_or(|it| it.is_paused() || it.question.is_some()));
        }
        asked.dedup();
        prop_assert!(asked.windows(3).all(|it| it[0].1 != it[1].1 && it[0].1 != it[2].1));
    }

    #[test]
    fn every_state_of_any_round_is_stored_whole_and_can_be_imported(
        start in select(vec![Action::Start, Action::StartPlacement, Action::StartCheck]),
        moves in moves(),
    ) {
        let mut game = Game::new(Pace::Normal, 1);
        game.act(start);
        for (wait, chosen) in moves.into_iter().take(100) {
            as_form(&game, chosen)(game.wait(wait));
            game.act(Action::Timeout { has_typed: false });
            prop_assert_eq!(game.learner.check(), Ok(()));
        }
        let stored = serde_json::to_string(&game.learner).unwrap();
        prop_assert!(stored.len() < 1 << 20);
        prop_assert_eq!(serde_json::from_str::<Learner>(&stored).unwrap(), game.learner);
    }
}
