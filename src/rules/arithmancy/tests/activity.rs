//! Times, weeks, the streak and the daily goal. Each game begins on a Monday.

use super::*;

fn this_week(game: &Game) -> Week {
    game.learner.activity().weeks[&monday_of(game.today())]
}

fn play_round(game: &mut Game, thinking: Millis) {
    game.act(Action::Start);
    game.finish(thinking);
}

#[test]
fn only_a_first_try_is_timed_and_its_pauses_are_left_out() {
    let mut game = Game::started(Pace::Untimed);
    let paused = game.question().fact();
    game.wait(1000).act(Action::Pause);
    game.wait(60_000).act(Action::Resume);
    game.wait(1500).solve();
    game.wait(4000).cast(1);
    game.solve();
    game.wait(41_000).solve();
    assert_eq!(game.learner.progress.times, [(paused, vec![2500])].into());
    assert_eq!((this_week(&game).speed(), this_week(&game).time), (Some(2500), 47_500));
}

#[test]
fn a_facts_time_is_the_median_of_its_latest_five() {
    let (mut progress, fact) = (Progress::default(), Fact::of(7, 8));
    let medians = [9000, 8000, 2000, 30_000, 1000, 1500].map(|time| {
        progress.note_time(fact, time);
        progress.usual_time(fact).unwrap()
    });
    assert_eq!(medians, [9000, 8500, 8000, 8500, 8000, 2000]);
}

#[test]
fn a_fact_counts_only_while_it_is_known_on_a_later_day_and_is_new_once() {
    let mut game = Game::new(Pace::Normal, 1);
    let monday = game.today();
    for _ in 0..5 {
        play_round(&mut game, 2000);
    }
    assert!(game.learner.progress.cards.values().filter(|card| card.is_learned()).count() > 20);
    assert_eq!(this_week(&game).known, Some(0));

    play_round(game.wait(DAY), 2000);
    let (tuesday, known) = (game.today(), this_week(&game).known.unwrap());
    let progress = &mut game.learner.progress;
    assert!(known >= 10 && progress.newly_known(&(monday..=tuesday)) == known);

    let fact = *progress.cards.iter().find(|(_, card)| card.is_known()).unwrap().0;
    progress.card_mut(fact).record(Outcome::Helped, tuesday, false);
    assert_eq!(progress.newly_known(&(monday..=tuesday)), known - 1);
    let later = Date::MAX;
    progress.card_mut(fact).record(Outcome::Fluent, later, false);
    assert_eq!((progress.known(), progress.newly_known(&(later..=later))), (known, 0));
}

#[test]
fn weeks_outlast_the_rounds_in_bounded_space() {
    let mut game = Game::new(Pace::Normal, 1);
    for _ in 0..300 {
        game.wait(7 * DAY).act(Action::Start);
        game.wait(3000).solve();
        game.act(Action::Leave);
    }
    let weeks = &game.learner.activity().weeks;
    assert_eq!((game.learner.history.len(), weeks.len()), (50, 260));
    assert!(weeks.contains_key(&game.today()) && weeks.values().all(|it| it.speed() == Some(3000)));
}

#[test]
fn a_learner_from_before_weeks_were_kept_has_them_from_their_rounds() {
    let mut game = Game::new(Pace::Normal, 1);
    play_round(&mut game, 3000);
    game.wait(DAY).act(Action::Start);
    game.wait(3000).solve();
    game.learner.activity = Activity::default();
    let figures = |game: &Game| {
        (this_week(game).days_played(), this_week(game).time, this_week(game).speed())
    };
    assert_eq!(figures(&game), (2, 63_000, None));
    game.wait(2000).solve();
    assert_eq!(figures(&game), (2, 65_000, Some(2000)));
}

#[test]
fn the_streak_forgives_one_missed_day_in_each_week() {
    // A character is a day, from a Monday up to today.
    for (days, streak) in [
        (".", 0),
        ("x", 1),
        ("xxx.", 3),
        ("xx.x", 3),
        ("xxx..", 3),
        ("xxx...", 0),
        ("xx.x.xx", 3),
        ("xxxxx.x xxxx.xx x", 13),
        ("xxxxx.. xx", 2),
    ] {
        let mut game = Game::new(Pace::Normal, 1);
        game.wait(-DAY);
        for day in days.chars().filter(|it| *it != ' ') {
            game.wait(DAY);
            if day == 'x' {
                game.act(Action::Start);
                game.solve();
                game.act(Action::Leave);
            }
        }
        assert_eq!(game.learner.activity().streak(game.today()), streak, "{days}");
    }
}

#[test]
fn the_daily_goal_counts_finished_rounds_and_starts_afresh_each_day() {
    let mut game = Game::new(Pace::Normal, 1);
    play_round(&mut game, 0);
    assert!(!game.learner.has_met_goal(game.today()), "there is none by default");
    game.configure(|settings| settings.daily_goal = 2).unwrap();
    game.act(Action::Start);
    game.solve();
    game.act(Action::Leave);
    assert!(!game.learner.has_met_goal(game.today()));
    let met = [0, 0, DAY, 0].map(|wait| {
        play_round(game.wait(wait), 0);
        game.learner.has_met_goal(game.today())
    });
    assert_eq!(met, [true, true, false, true]);
}
