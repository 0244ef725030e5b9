//! No rulebook, however mangled, breaks its parser or a game played by it.

use proptest::sample::{Index, select};

use super::*;
use crate::rules::decode;
use crate::rules::fight::FightError;
use crate::rules::rulebook::{Library, catalogue, load};

const VALUES: &[&str] = &[
    "0",
    "-1",
    "2",
    "65535",
    "999999",
    "-2147483648",
    "2147483647",
    "1e99",
    "true",
    "[]",
    "[[[[]]]]",
    "{}",
    "\"\"",
    "\"é\"",
    "\"0d0\"",
    "\"100d100\"",
    "\"999999 * 999999 * 999999\"",
    "\"-luck - skill\"",
    "\"(((((1\"",
    "\"1 < 0\"",
];

/// A built-in file with a few lines dropped, doubled, cut short or given another value.
pub fn mangled_text() -> impl Strategy<Value = String> {
    let books = catalogue::all().iter().map(|it| it.id).collect::<Vec<_>>();
    let edits = prop::collection::vec((any::<Index>(), 0..8, select(VALUES)), 1..3);
    (select(books), edits).prop_map(|(id, edits)| {
        let mut lines: Vec<_> = Library::source(id).unwrap().lines().map(str::to_owned).collect();
        for (at, kind, value) in edits {
            let line = at.get_mut(&mut lines);
            *line = match (kind, line.split_once(" = ")) {
                (0, _) => format!("{line}\n{line}"),
                (1, _) => line.chars().take(line.len() / 2).collect(),
                (2, _) | (_, None) => String::new(),
                (_, Some((key, _))) => format!("{key} = {value}"),
            };
        }
        lines.join("\n")
    })
}

/// Makes a hero, and plays each check, each action and a fight. The only refusals allowed are those
/// that the book's own rules call for.
fn play_everything(book: Rulebook) {
    let (book, mut rng) = (Arc::new(book), StdRng::seed_from_u64(4));
    let hero = Character { name: "Ada".into(), ..Draft::sample(&book, &mut rng) };
    let mut game = Game { hero, book: book.clone(), rng };

    for check in &book.checks {
        let stats = game.hero.effective_stats(&book);
        let is_open = stats.can_make(check) && stats.is_present(book.stat(&check.stat).unwrap());
        let form = format!("check&check={}&difficulty=9", check.id);
        game.expect(&form, (!is_open).then_some(CharacterError::NotPossibleNow.into()));
    }
    for action in &book.actions {
        let is_open = game.hero.effective_stats(&book).can_do(action);
        game.expect(
            &format!("perform&action={}", action.id),
            (!is_open).then_some(CharacterError::NotPossibleNow.into()),
        );
    }
    for fight in book.fights.iter() {
        let stats: Vec<_> = fight.foe.iter().map(|it| format!("&stat-{}=7", it.id)).collect();
        game.expect(
            &format!("fight:add&fight={}&name=Ogre&hp=9{}", fight.id, stats.concat()),
            None,
        );
        for play in ["next", "to-the-end"] {
            let form = format!("round&play={play}&pause={}", game.hero.fight_state.pause_key());
            let played = game.play(&form).map(drop);
            let is_by_the_rules = matches!(
                played,
                Ok(()) | Err(Refusal::Fight(FightError::NoFight | FightError::Dice(_)))
            );
            assert!(is_by_the_rules && game.hero.check(&book).is_ok(), "{played:?}");
        }
        game.expect("end-fight&result=escape", None);
    }
    game.expect("turn&section=1", None);
}

impl Game {
    /// Plays a form, which must be refused in just this way, or not at all, and leave a valid hero.
    fn expect(&mut self, form: &str, refusal: Option<Refusal>) {
        assert_eq!(self.play(form).map(drop), refusal.map_or(Ok(()), Err), "{form}");
        assert_eq!(self.hero.check(&self.book), Ok(()), "{form}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, ..seeded() })]

    #[test]
    fn a_mangled_book_is_refused_at_one_of_its_lines_or_can_be_played(text in mangled_text()) {
        match load(&text) {
            Ok(loaded) => play_everything(loaded.book),
            Err(mistake) => prop_assert!((1..=text.lines().count() + 1).contains(&mistake.line)),
        }
    }

    #[test]
    fn noise_is_no_rulebook(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        prop_assert!(load(&decode(&bytes)).is_err());
    }
}

#[test]
fn nesting_as_deep_as_a_file_allows_is_refused() {
    let start = "format = 1\ntitle = \"Deep\"\n[stats.a]\nname = \"A\"\n";
    let depth = limits::RULEBOOK_BYTES / 4;
    for (before, nested, after) in [
        ("start = ", "[", ""),
        ("start = ", "{a=", ""),
        ("", "a.", "a = 1"),
        ("start = \"", "(", "1\""),
        ("formula = \"", "1+", "1\""),
    ] {
        assert!(load(&format!("{start}{before}{}{after}", nested.repeat(depth))).is_err());
    }
}
