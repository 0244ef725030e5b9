//! Whatever play accepts, under whatever rulebook, an import accepts too.

use proptest::sample::{Index, select};

use super::mangled_books::mangled_text;
use super::*;
use crate::rules::journal::{can_resume, json_bytes};
use crate::rules::rulebook::{Entry, Library, Text, catalogue, load_stored};
use crate::rules::trail::{Event, Events};
use crate::rules::validate::assert_importable;

impl Game {
    fn of_text(text: &str) -> Option<Self> {
        let (book, mut rng) = (Arc::new(load_stored(text).ok()?.book), StdRng::seed_from_u64(4));
        Some(Self {
            hero: Character { name: "Ada".into(), ..Draft::sample(&book, &mut rng) },
            book,
            rng,
        })
    }

    /// Plays a form, and asserts that an import takes the result.
    fn play_importably(&mut self, form: &str) -> Result<Vec<Change>, Refusal> {
        let step = self.play(form)?;
        assert_importable(&self.hero, &step, &self.book);
        Ok(step)
    }

    /// Puts one of this game's own ids in place of each word in capitals.
    fn filled(&self, form: &str, index: Index) -> String {
        fn ids<T: Entry>(entries: &[T]) -> Vec<String> {
            entries.iter().map(|it| it.id().to_owned()).collect()
        }
        let (book, hero) = (&self.book, &self.hero);
        let choices = book.choices.iter();
        let options = choices.flat_map(|choice| {
            choice.options.iter().map(|it| format!("{}&option={}", choice.id, it.id))
        });
        let kinds = book.fight_kinds.iter().map(|fight| {
            let stats: Vec<_> = fight.foe.iter().map(|it| format!("&stat-{}=7", it.id)).collect();
            fight.id.clone() + &stats.concat()
        });
        let foes = hero.fight.iter().flat_map(|foes| &foes.combatants);
        let offers = hero.combat(book).map(|it| it.offers()).unwrap_or_default();
        let words: [(_, Vec<_>); 12] = [
            ("STAT", ids(&book.stats)),
            ("ACTION", ids(&book.actions)),
            ("CHECK", ids(&book.checks)),
            ("LIST", ids(&book.lists)),
            ("FRIEND", ids(&book.companions)),
            ("THING", book.items.iter().map(|it| it.name.get("en").replace('&', "")).collect()),
            ("OPTION", options.collect()),
            ("KIND", kinds.collect()),
            ("ITEM", hero.items.iter().map(|it| it.id.to_string()).collect()),
            ("FOE", foes.map(|it| it.id.to_string()).collect()),
            ("OFFER", offers.into_iter().map(|it| it.key).collect()),
            ("PAUSE", vec![hero.fight_state.pause_key()]),
        ];
        let words = words.iter().filter(|(_, ids)| !ids.is_empty());
        words
            .fold(form.to_owned(), |form, (word, ids)| form.replace(word, index.get::<String>(ids)))
    }
}

fn form_of_any_book() -> impl Strategy<Value = String> {
    prop_oneof![
        "adjust&stat=STAT&by=-?(3|999999)|set(-max)?&stat=STAT&value=(-999999|0|1|999999)",
        "perform&action=ACTION|check&check=CHECK&difficulty=(9|-?999999)|choose&choice=OPTION",
        "add-item&name=(THING|999999 THING)&list=LIST&interpret=(true)?|word&list=LIST&add=THING",
        "remove-item&item=ITEM|edit-item&item=ITEM&bonus-STAT=-?999999&equipped=(true|false)",
        "add-effect&name=a&stat=STAT&by=-?999999|turn&section=[12]",
        "fight:add&fight=KIND&name=Ogre&hp=(9|999999)&count=[13]",
        "round&play=(next|next|escape|OFFER|OFFER)&pause=PAUSE",
        "round&play=(next|OFFER)&pause=PAUSE|fighter&fighter=FRIEND|fight-kind&fight=KIND",
        "fight:(remove|damage)&combatant=FOE&amount=9|set-terms&together=true&modifier=-?999999",
        any_form(),
    ]
}

fn any_book() -> impl Strategy<Value = String> {
    let books: Vec<_> = catalogue::all().iter().filter_map(|it| Library::source(it.id)).collect();
    prop_oneof![select(books).prop_map(str::to_owned), mangled_text(), book_of_odd_formulas()]
}

/// A book with the largest numbers and the longest formulas in every place that takes one.
fn book_of_odd_formulas() -> impl Strategy<Value = String> {
    const BOOK: &str = "format = 1
title = 'Odd'
start = [{ give = 'orb', count = 65535 }]
stats.hp = { name = 'HP', role = 'health', max = 999999 }
stats.n = { name = 'N', start = 999999, range = [-999999, 999999] }
stats.sum = { name = 'Sum', formula = 'PLAIN' }
items.orb = { name = 'Orb', bonuses = { n = 999999, hp = -999999, sum = 999999 }, sets.n = -999999 }
bonuses.huge = { name = 'Huge', bonuses = { n = 999999, sum = -999999 }, times = 'orb' }
actions.act = { name = 'Act', on = 'turn', effects = [{ stat = 'n', add = 'DICE' }, { stat = 'hp', add_max = 'DICE' }] }
checks.test = { name = 'Test', dice = 'DICE', stat = 'sum', other_stats = ['n'], difficulty = 2147483647 }
[fight]
foe.n = {}
values.v = { name = 'V', start = 999999 }
steps.one = { roll.r1 = 'THROWN', let.l = 'IN_FIGHT', set.v = 'IN_FIGHT', gain.hero.n = 'r1 - l', next = 'two' }
steps.two.options = [
  { name = 'Wait', lose.foe.n = 'l + r1 + v' },
  { name = 'Hit', spend = 'hero.n', lose.foe.hp = 'THROWN', set.hero.n = 'spent * l - r1' },
]";
    let plain = || {
        let long = |part: &str, count| part.repeat(count) + "N";
        select(vec![long("", 0), long("N * ", 1), long("-N * ", 3), long("N+", 60), long("N-", 60)])
    };
    let dice = || {
        let dice = [
            "1d6 + X",
            "1d6 * (X)",
            "(X)d6",
            "1d(X)",
            "100d1000! - (X)",
            "3d6>=(X)",
            "(X)d6kh2",
            "1d6 / (X)",
            "max(1d6, X)",
        ];
        let sums = ["1d6*N+".repeat(12) + "1", "1d2+N+".repeat(30) + "1", "1d6*N*N*N".into()];
        let around = (select(dice.to_vec()), plain()).prop_map(|(dice, it)| dice.replace('X', &it));
        prop_oneof![around, select(sums.to_vec())]
    };
    (plain(), dice(), plain(), dice()).prop_map(|(plain, dice, in_fight, thrown)| {
        BOOK.replace("PLAIN", &plain.replace('N', "n"))
            .replace("DICE", &dice.replace('N', "n"))
            .replace("IN_FIGHT", &in_fight.replace('N', "v"))
            .replace("THROWN", &thrown.replace('N', "v"))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, ..seeded() })]

    #[test]
    fn any_play_of_any_book_can_be_imported(
        text in any_book(),
        forms in prop::collection::vec((form_of_any_book(), any::<Index>()), 1..50),
    ) {
        let Some(mut game) = Game::of_text(&text) else { return Ok(()) };
        let start = game.hero.clone();
        for (form, index) in forms {
            let form = game.filled(&form, index);
            if !form.ends_with("OPTION") {
                drop(game.play_importably(&form));
            }
        }
        let rewind = game.hero.restore(&start, None);
        game.hero.apply_step(&rewind);
        assert_importable(&game.hero, &rewind, &game.book);
    }
}

#[test]
fn an_item_that_an_older_book_named_badly_is_imported_with_its_history() {
    let text = "format = 1\ntitle = 'Old'\nitems.pie.name = ''\n\
                actions.bake = { name = 'Bake', effects = [{ give = 'pie' }] }";
    for name in ["", " ", "Hot\npie"] {
        let mut game = Game::of_text(text).unwrap();
        Arc::make_mut(&mut game.book).items.0[0].name = Text::plain(name.into());
        let step = game.play("perform&action=bake").unwrap();
        game.hero.tidy(&game.book);
        assert_importable(&game.hero, &step, &game.book);
        assert_eq!(Events(vec![Event::Stat { stat: name.into(), by: 1 }]).check(), Ok(()));

        game.hero.items[0].name = "é".repeat(200);
        game.hero.tidy(&game.book);
        assert_eq!(game.hero.check(&game.book), Ok(()));
    }
}

/// A book whose `anvil` has a bonus for each of 100 stats with long ids, and whose `forge` gives 100 of them.
fn book_of_anvils(is_stored: bool, more: &str) -> String {
    let ids = || (0..100).map(|n| format!("{}{n}", "s".repeat(38)));
    let stats: Vec<_> = ids().map(|id| format!("{id}.name = 'S'")).collect();
    let bonuses = ids().map(|id| format!("{id} = 1")).collect::<Vec<_>>().join(", ");
    format!(
        "format = 1\ntitle = 'Smith'\nstats = {{ {} }}\nlists.shed = {{ name = 'Shed', storage = {is_stored} }}\n\
         items.anvil = {{ name = 'Anvil', bonuses = {{ {bonuses} }}, sets = {{ {bonuses} }} }}\n\
         actions.forge = {{ name = 'Forge', on = 'turn', effects = [{}] }}\n{more}",
        stats.join(", "),
        "{ give = 'anvil' },".repeat(100),
    )
}

#[test]
fn a_hero_or_a_step_that_an_import_could_not_read_is_refused() {
    let too_large = Some(CharacterError::TooLarge.into());
    let mut game = Game::of_text(&book_of_anvils(true, "")).unwrap();
    game.play("perform&action=forge").unwrap();
    assert_eq!(game.play("perform&action=forge").err(), too_large);
    game.play("remove-item&item=1").unwrap();

    let again = "{ give = 'anvil' },".repeat(100);
    let again = format!("actions.again = {{ name = 'Again', on = 'turn', effects = [{again}] }}");
    let mut game = Game::of_text(&book_of_anvils(false, &again)).unwrap();
    assert_eq!(game.play("turn&section=1").err(), too_large);
}

#[test]
fn a_hero_whose_picks_have_endless_effects_is_refused() {
    let effects = "{ stat = 'n', set = 0 },".repeat(100);
    let text = format!(
        "format = 1\ntitle = 'Busy'\nstats.n.name = 'N'\n\
         choices.c = {{ name = 'C', points = 200, options.o = {{ name = 'O', effects = [{effects}] }} }}"
    );
    let book = load_stored(&text).unwrap().book;
    let mut draft = Draft::default();
    (0..200).for_each(|_| draft.choose(&book, "c", "o").unwrap());
    assert_eq!(draft.hero(&book, "en"), Err(CharacterError::TooLarge));
}

#[test]
fn a_round_against_the_most_foes_fits_and_is_not_resumed_without_end() {
    let mut game = Game::of_text(Library::source("fighting-fantasy").unwrap()).unwrap();
    game.play_all("set-max&stat=stamina&value=999999 set&stat=stamina&value=999999");
    let foes = format!("fight:add&name={}&hp=9&stat-skill=99&count=200", "🎻".repeat(76));
    game.play_all(&format!("{foes} set-terms&together=true"));
    game.play("round&play=next").unwrap();
    let step = game.play(&format!("round&play=next&pause={}", game.hero.fight_state.pause_key()));
    let step = step.unwrap();
    assert!(game.hero.check(&game.book).is_ok() && json_bytes(&step) < limits::ACTION_BYTES / 2);
    assert!(can_resume::<Character>(&step));
    assert!(!can_resume::<Character>(&[&step[..]; 4].concat()));
}

#[test]
fn a_fight_forgets_the_foes_who_have_left_it() {
    let mut game = Game::new();
    game.play("fight:add&name=Ogre&hp=99&stat-dex=1").unwrap();
    (game.hero.fight_state.met, game.hero.fight_state.beaten) = (vec![1, 7], vec![8]);
    game.play_importably("round&play=next").unwrap();
    let FightState { met, beaten, .. } = game.hero.fight_state;
    assert_eq!((met, beaten), (vec![1], vec![]));
}
