//! Actions, their changes and undo, tested together.

mod arrival;
mod books;
mod fighting_fantasy;
mod importable;
mod items;
mod lone_wolf;
mod mangled_books;
mod offline;
mod sheets;
mod trail;

use std::sync::Arc;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::rules::character::*;
use crate::rules::encounter::EncounterError;
use crate::rules::fight::{FightError, FoeWords};
use crate::rules::journal::Journaled;
use crate::rules::rulebook::{Rulebook, RulebookError, StatRule, built_in};
use crate::rules::validate::Validate;
use crate::rules::{InputError, Refusal, limits, seeded};

pub struct Game {
    pub hero: Character,
    pub book: Arc<Rulebook>,
    pub rng: StdRng,
}

impl Game {
    /// A hero of the Harp with 20 HP, Dexterity 7 and Luck 3.
    pub fn new() -> Self {
        let mut game = Self::of("harp", "talent=stealth");
        game.play_all("set-max&stat=hp&value=20 set&stat=hp&value=0 adjust&stat=hp&by=20 set&stat=luck&value=3");
        game
    }

    /// A rolled hero who has picked these, such as `talent=stealth`.
    pub fn of(book: &str, picks: &str) -> Self {
        let (book, mut rng) = (built_in(book), StdRng::seed_from_u64(4));
        let mut draft = Draft::roll(&book, &mut rng);
        for (choice, option) in picks.split_whitespace().map(|pick| pick.split_once('=').unwrap()) {
            draft.choose(&book, choice, option).unwrap();
        }
        Self { hero: draft.start(&book, "Ada", "", "en").unwrap(), book, rng }
    }

    pub fn play_all(&mut self, forms: &str) {
        for form in forms.split_whitespace() {
            self.play(form).expect(form);
        }
    }

    pub fn total(&self, id: &str) -> i32 {
        self.hero.effective_stats(&self.book).total(self.book.stat(id).unwrap())
    }

    /// Plays an action written as its form posts it, after `fight:` for the fight panel.
    pub fn play(&mut self, form: &str) -> Result<Vec<Change>, Refusal> {
        let Self { hero, book, rng } = self;
        let book = &hero.own_rules(book.clone());
        let body = format!("do={}", form.trim_start_matches("fight:"));
        let changes = if form.starts_with("fight:add&") {
            let words = FoeWords { unnamed: "Foe".into(), health: vec!["HP".into(), "PV".into()] };
            hero.decide_new_foes(&serde_urlencoded::from_str(&body).unwrap(), &words, book, rng)?
        } else if form.starts_with("fight:") {
            hero.decide_fight(&serde_urlencoded::from_str(&body).unwrap(), book, rng)?
        } else {
            hero.decide(&serde_urlencoded::from_str(&body).unwrap(), book, "en", rng)?
        };
        self.hero.apply_step(&changes);
        Ok(changes)
    }

    fn stat(&self, id: &str) -> Stat {
        self.hero.stat(self.book.stat(id).unwrap())
    }
}

#[test]
fn buttons_clamp_and_then_change_nothing() {
    let mut game = Game::new();
    assert_eq!(game.play("adjust&stat=hp&by=5"), Ok(vec![]));
    assert_eq!(game.play("adjust&stat=bolt&by=-1"), Ok(vec![]));
    game.play("adjust&stat=hp&by=-25").unwrap();
    assert_eq!(game.stat("hp").value, 0);
    assert!(game.hero.is_dead(&game.book));
    game.play("adjust&stat=luck&by=999999").unwrap();
    assert_eq!(game.stat("luck").value, 999_999);
}

#[test]
fn typed_values_are_refused_with_their_range() {
    let mut game = Game::new();
    assert_eq!(game.play("set&stat=hp&value=21"), Err(InputError::OutOfRange(0..=20).into()));
    assert_eq!(game.play("set&stat=dex&value=-1"), Err(InputError::OutOfRange(0..=999_999).into()));
    assert_eq!(
        game.play("set-max&stat=hp&value=0"),
        Err(InputError::OutOfRange(1..=999_999).into())
    );
    assert_eq!(
        game.play("set-max&stat=luck&value=5"),
        Err(RulebookError::NotInRulebook("luck.max".into()).into())
    );
}

#[test]
fn a_lower_maximum_takes_the_value_down_and_a_higher_one_leaves_it() {
    let mut game = Game::new();
    game.play("set-max&stat=hp&value=12").unwrap();
    assert_eq!(game.stat("hp"), Stat { value: 12, max: Some(12) });
    game.play("set-max&stat=hp&value=30").unwrap();
    assert_eq!(game.stat("hp"), Stat { value: 12, max: Some(30) });
}

#[test]
fn an_undone_item_does_not_lend_its_id_to_the_next() {
    let mut game = Game::new();
    let step = game.play("add-item&name=Rope").unwrap();
    game.hero.revert_step(&step);
    game.play("add-item&name=Lantern").unwrap();
    assert_eq!(game.play("remove-item&item=1"), Err(CharacterError::ItemGone.into()));
    assert_eq!(game.play("remove-extra&extra=1"), Err(CharacterError::ExtraGone.into()));
}

#[test]
fn the_bag_stops_at_its_limit() {
    let mut game = Game::new();
    for _ in 0..500 {
        game.play("add-item&name=Rope").unwrap();
    }
    assert_eq!(game.play("add-item&name=Rope"), Err(CharacterError::TooManyItems.into()));
}

#[test]
fn a_check_passes_at_or_under_its_stat_and_costs_nothing() {
    let mut game = Game::new();
    for (form, dice, stat) in [("skill", 2, 7), ("luck", 1, 3), ("skill&stat=luck", 2, 3)] {
        let mut met_the_target = false;
        for _ in 0..100 {
            game.play(&format!("check&check={form}")).unwrap();
            let roll @ Roll { throw, purpose: Purpose::Check { score, .. }, .. } =
                &game.hero.rolls[0]
            else {
                panic!("not a check");
            };
            assert_eq!(
                (throw.faces.len(), *score, roll.has_passed()),
                (dice, stat, throw.total <= stat.into())
            );
            met_the_target |= throw.total == i64::from(stat);
        }
        assert!(met_the_target);
    }
    assert_eq!(game.hero.stats, Game::new().hero.stats);
    assert_eq!(
        game.play("check&check=luck&stat=dex"),
        Err(RulebookError::NotInRulebook("dex".into()).into())
    );
}

#[test]
fn damage_wounds_only_when_applied_and_only_once() {
    let mut game = Game::new();
    game.play("roll-damage").unwrap();
    assert_eq!(game.stat("hp").value, 20);
    game.play("apply-damage&roll=1").unwrap();
    assert_eq!(game.play("apply-damage&roll=1"), Ok(vec![]));
    assert_eq!(i64::from(game.stat("hp").value), 20 - game.hero.rolls[0].throw.total);
    game.play("roll&dice=1d6").unwrap();
    assert_eq!(game.play("apply-damage&roll=2"), Err(CharacterError::RollGone.into()));
}

#[test]
fn a_stat_that_the_hero_lacks_takes_its_default() {
    let mut game = Game::new();
    game.hero.stats.remove("dex");
    game.play("adjust&stat=dex&by=1").unwrap();
    assert_eq!(game.stat("dex").value, 8);
}

#[test]
fn the_hero_in_a_fight_keeps_to_the_sheets_limits() {
    let mut game = Game::new();
    assert_eq!(game.play("fight:damage&combatant=hero&amount=1"), Err(FightError::NoFight.into()));
    game.play("fight:add&name=Rat&hp=3").unwrap();
    assert_eq!(game.play("fight:heal&combatant=hero&amount=5"), Ok(vec![]));
    game.play("fight:damage&combatant=hero&amount=25").unwrap();
    assert_eq!(game.stat("hp").value, 0);
    assert_eq!(
        game.play("fight:remove&combatant=hero"),
        Err(FightError::Encounter(EncounterError::CombatantGone).into())
    );
    assert_eq!(game.play("fight:next"), Err(FightError::NotInGamebookFight.into()));
}

#[test]
fn a_fights_result_follows_hp_and_is_noted_once() {
    use FightResult::{Defeat, Victory};
    let mut game = Game::new();
    for (form, result, is_news) in [
        ("fight:add&name=Rat&hp=3&count=2", None, false),
        ("fight:damage&combatant=1&amount=3", None, false),
        ("fight:damage&combatant=2&amount=9", Some(Victory), true),
        ("adjust&stat=hp&by=-1", Some(Victory), false),
        ("fight:heal&combatant=1&amount=1", None, false),
        ("set&stat=hp&value=0", Some(Defeat), true),
        ("fight:damage&combatant=1&amount=1", Some(Defeat), false),
        ("end-fight&result=escape", None, false),
    ] {
        let noted =
            game.play(form).unwrap().iter().any(|it| matches!(it, Change::FightDecided { .. }));
        assert_eq!((game.hero.fight_result(&game.book), noted), (result, is_news), "{form}");
    }
}

#[test]
fn a_foe_of_an_old_fight_is_not_mistaken_for_a_new_one() {
    let mut game = Game::new();
    for form in ["fight:add&name=Rat&hp=3", "end-fight&result=victory", "fight:add&name=Bat&hp=3"] {
        game.play(form).unwrap();
    }
    assert_eq!(
        game.play("fight:damage&combatant=1&amount=1"),
        Err(FightError::Encounter(EncounterError::CombatantGone).into())
    );
}

/// Forms of every kind, valid or not.
pub fn any_form() -> impl Strategy<Value = String> {
    prop_oneof![
        "adjust&stat=(hp|dex|luck|bolt|mana)&by=-?([0-9]|999999|1000000)",
        "set(-max)?&stat=(hp|dex|luck|bolt)&value=(-1|[0-3]?[0-9]|999999|1000000|x)",
        "change(-max)?&stat=(hp|dex|damage)&value=(-|=|=-|%2B)?([0-9]|2d6|999999x999999)&sign=-?",
        "(rename|add-item)&name=( *[a-zé]{0,3}|x{58,82})",
        "(remove-item|edit-item)&item=1?[0-9]&name=([a-z]{0,2}|x{59,62})&bonus-(hp|dex|damage)=-?(2|999999)&equipped=(true|false)",
        "add-(counter|list|effect)&name=a&stat=(hp|luck|dex)&by=-?[39]&max=[19]|remove-extra&extra=1?[0-9]",
        "fight:add&name=Ogre&hp=9&stat-dex=[17]|round&play=(next|next|next|to-the-end|escape|[0-2]&pause=[12]-[01])",
        "round&play=next|nudge&roll=1?[0-9]&by=-?1|set-terms&together=(true|false)&stop_after=[12]?",
        "turn&section=[0-3]a?|tick&section=[12]&by=-?1",
        "choose&choice=talent&option=(stealth|instinct|flying)",
        "roll&dice=[123]d6|roll-damage|check&check=(skill|luck)",
        "roll-damage|apply-damage&roll=[12]?[0-9]",
        "fight:add&name=Rat&hp=[0-5]&count=[12]|end-fight&result=(victory|escape)",
        "fight:(damage|heal|remove|edit|next)&combatant=(hero|1?[0-9])&amount=(9|999999)&hp=-?[0-9]",
    ]
}

fn assert_within_limits(hero: &Character) {
    for (_, stat) in hero.stats.iter().filter(|(id, _)| *id != "damage") {
        let max = stat.max.unwrap_or(limits::NUMBER);
        assert!((1..=limits::NUMBER).contains(&max) && (0..=max).contains(&stat.value));
    }
    assert!((1..=80).contains(&hero.name.chars().count()));
    assert!(hero.items.iter().all(|item| (1..=60).contains(&item.name.chars().count())));
    assert!(hero.items.is_sorted_by(|a, b| a.id < b.id));
    assert!(hero.rolls.len() <= 10 && hero.rolls.is_sorted_by(|a, b| a.id > b.id));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_play_keeps_the_limits_and_can_be_undone_and_redone(
        forms in prop::collection::vec(any_form(), 0..120),
    ) {
        let mut game = Game::new();
        let mut journal = Vec::new();
        for form in &forms {
            let before = game.hero.clone();
            let changes = game.play(form).unwrap_or_default();
            assert_within_limits(&game.hero);
            prop_assert_eq!(game.hero.check(&game.book), Ok(()));
            prop_assert_eq!(changes.is_empty(), before == game.hero);
            journal.push((before, serde_json::to_string(&changes).unwrap()));
        }

        let (end, last_id) = (game.hero.clone(), game.hero.last_id);
        let stored = |json: &str| serde_json::from_str::<Vec<Change>>(json).unwrap();
        for (before, changes) in journal.iter().rev() {
            game.hero.revert_step(&stored(changes));
            prop_assert_eq!(&game.hero, &Character { last_id, ..before.clone() });
        }
        prop_assert_eq!(&game.hero, &Character { last_id, ..Game::new().hero });
        for (_, changes) in &journal {
            game.hero.apply_step(&stored(changes));
        }
        prop_assert_eq!(game.hero, end);
    }
}
