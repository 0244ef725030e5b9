//! Bonuses, focus facts, charms and the flitter.

use super::Outcome::*;
use super::*;
use crate::rules::arithmancy::ArithmancyError;

#[test]
fn xp_queues_the_weakest_fact_which_is_then_asked_for_a_bonus() {
    let mut game = Game::started(Pace::Normal);
    let failed = game.question().fact();
    game.fail();
    let events: Vec<_> = (0..10).flat_map(|_| game.cast(0)).collect();
    assert_eq!(events.last(), Some(&Event::FocusQueued(failed)));

    while !game.question().is_focus {
        game.solve();
    }
    assert_eq!((game.question().fact(), game.round().number() % 4), (failed, 1));
    assert!(matches!(game.cast(0)[0], Event::Solved { gold: 5, .. }));
    assert_eq!(game.learner.progress.focus, []);
}

#[test]
fn the_focus_queue_holds_five_and_takes_the_weakest_first() {
    let mut progress = Progress::default();
    for (n, box_number, asked, trouble) in [
        (2, 5, 1, 1),
        (3, 4, 9, 1),
        (4, 1, 8, 0),
        (5, 1, 7, 0),
        (6, 0, 9, 0),
        (7, 2, 1, 0),
        (8, 3, 1, 0),
    ] {
        *progress.card_mut(Fact::of(2, n)) =
            Card { box_number: Some(box_number), asked, trouble, ..Card::default() };
    }
    let pool = progress.unlocked(&Settings::default().syllabus());
    assert_eq!(progress.earn_xp(99, &pool), None);
    let queued = [(); 6].map(|()| progress.earn_xp(100, &pool).map(|fact| fact.large));
    assert_eq!(queued, [Some(3), Some(6), Some(5), Some(4), Some(7), None]);
    assert_eq!(progress.earn_xp(100, &[Fact::of(2, 8)]), Some(Fact::of(2, 8)), "in another pool");
}

#[test]
fn a_first_mastery_pays_once() {
    let mut game = Game::started(Pace::Normal);
    let fact = game.question().fact();
    let due = Card {
        box_number: Some(4),
        due: Some(game.learner.settings.today(game.now)),
        ..Card::default()
    };
    *game.learner.progress.card_mut(fact) = due;
    assert_eq!((game.cast(0).last(), game.gold()), (Some(&Event::Mastered(fact)), 8));

    *game.learner.progress.card_mut(game.question().fact()) =
        Card { was_ever_mastered: true, ..due };
    assert_eq!((game.cast(0).len(), game.gold()), (1, 11));
}

#[test]
fn each_charm_has_its_effect_once_a_question() {
    let mut game = Game::started(Pace::Normal).with_charms();
    assert!(game.charm(Item::Hourglass) && !game.charm(Item::Hourglass));
    assert_eq!((game.question().frozen, game.solve()), (10_000, Slow));

    assert!(game.charm(Item::Light) && game.charm(Item::Hourglass));
    assert_eq!((game.question().frozen, game.question().has_star_grid()), (20_000, true));
    assert_eq!(game.solve(), Helped);

    game.fail();
    assert!(game.charm(Item::Frog));
    assert_eq!((game.round().base, game.solve()), (0, Fluent));
    let spent = Action::Use { question: game.question().serial, charm: Item::Hourglass };
    assert_eq!(game.attempt(spent), Err(ArithmancyError::NotOwned));
}

#[test]
fn the_frog_sends_a_close_shade_all_the_way_back_and_is_kept_from_a_far_one() {
    for base in [0, 20] {
        let mut game = Game::started(Pace::Normal).with_charms();
        let (frog, limit) = (Action::Use { question: 1, charm: Item::Frog }, game.limit());
        assert_eq!(game.wait(limit / 20).act(frog), [Event::FrogNotNeeded]);
        game.learner.round.as_mut().unwrap().base = base;
        assert!(game.wait(limit * 7 / 10).charm(Item::Frog));
        let until_half = game.question().time_to_pressure(game.round().base, 50);
        assert_eq!((until_half, game.learner.trunk.held(Item::Frog)), (Some(limit / 2), 1));
    }
}

#[test]
fn luck_doubles_ten_outcomes_and_does_not_stack() {
    let mut game = Game::started(Pace::Normal).with_charms();
    assert!(game.charm(Item::Luck));
    game.solve();
    assert!(!game.charm(Item::Luck));
    for _ in 0..10 {
        game.solve();
    }
    assert_eq!((game.gold(), game.learner.trunk.held(Item::Luck)), (10 * 6 + 3, 1));
}

#[test]
fn a_charm_that_would_do_nothing_is_not_spent() {
    let mut game = Game::started(Pace::Untimed).with_charms();
    game.cast(1);
    game.cast(2);
    let before = game.learner.trunk.clone();
    assert!(
        [Item::Frog, Item::Light, Item::Hourglass, Item::Sky].iter().all(|it| !game.charm(*it))
    );
    game.act(Action::Use { question: 7, charm: Item::Luck });
    game.act(Action::Pause);
    assert!(!game.charm(Item::Luck));
    assert_eq!(game.learner.trunk, before);
}

/// Answers every second until a visit begins. Returns how long that took.
fn await_visit(game: &mut Game) -> Millis {
    let mut waited = 0;
    while game.learner.flitter.visit.is_none_or(|visit| visit.left < 6000) || waited == 0 {
        game.wait(1000).solve();
        game.act(Action::Start);
        waited += 1000;
    }
    waited
}

fn catch(game: &mut Game) -> bool {
    let visit = game.learner.flitter.visit.map_or(0, |visit| visit.serial);
    game.act(Action::Catch { visit }) == [Event::Caught]
}

#[test]
fn the_flitter_comes_every_45_to_75_seconds_of_open_questions() {
    let mut game = Game::started(Pace::Normal);
    game.act(Action::Pause);
    game.wait(DAY).act(Action::Resume);
    let waits: Vec<_> = (0..100).map(|_| await_visit(&mut game) / 1000).collect();
    let (least, most) = (*waits.iter().min().unwrap(), *waits.iter().max().unwrap());
    assert!((45..=47).contains(&least) && (73..=75).contains(&most), "{waits:?}");
}

#[test]
fn the_flitter_waits_for_a_base_under_40() {
    let mut game = Game::started(Pace::Relaxed);
    game.fail();
    game.fail();
    for _ in 0..5 {
        game.cast(1);
        game.wait(20_000).solve();
    }
    assert_eq!((game.round().base, game.learner.flitter.visit), (40, None));
    game.solve();
    assert!(game.learner.flitter.visit.is_some());
}

#[test]
fn a_catch_pays_and_freezes_once_within_six_seconds() {
    let mut game = Game::started(Pace::Untimed);
    await_visit(&mut game);
    assert!(!catch(game.wait(7000)), "it has left");

    let mut game = Game::started(Pace::Normal);
    await_visit(&mut game);
    let visit = game.question().serial;
    game.wait(3000).solve();
    let gold = game.gold();
    assert!(catch(game.wait(3000)));
    assert_eq!(game.act(Action::Catch { visit }), []);
    assert_eq!((game.gold() - gold, game.question().frozen), (10, 2000));
}

#[test]
fn the_flitter_hides_under_pressure_and_keeps_its_time() {
    let mut game = Game::started(Pace::Normal);
    await_visit(&mut game);
    game.learner.round.as_mut().unwrap().base = 50;
    // From a base of 50, the pressure is 60 at a fifth of the time.
    let seen = game.limit() / 5;
    assert!(!catch(game.wait(seen + 1500)));
    assert_eq!(game.learner.flitter.visit.unwrap().left, 6000 - seen);
    game.solve();
    assert!(catch(&mut game));
}
