//! Tests of fights. Real dice, typed in, make each round go as a test needs.

mod odds;
mod offers;
mod rounds;
mod steps;

use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::rules::character::{Change, Draft, FightResult};
use crate::rules::fight::{Combat, FightOdds, NoOdds};
use crate::rules::rulebook::load;
use crate::rules::{Game, Refusal, limits};

const KAI: &str = "disciplines=hunting disciplines=healing disciplines=tracking disciplines=mindblast disciplines=camouflage find=found_mace";

impl Game {
    /// With Skill 9, Stamina 12 and this much Luck, against these foes.
    fn fantasy(luck: i32, foes: &str) -> Self {
        let mut game = Self::of("fighting-fantasy", "potion=skill_potion");
        game.play_all(&format!(
            "set-max&stat=skill&value=9 adjust&stat=skill&by=9 set-max&stat=stamina&value=12 \
             set-max&stat=luck&value=12 set&stat=luck&value={luck} fight:add&name=Orc&stat-skill=9&{foes}"
        ));
        game
    }

    fn harp(foes: &str) -> Self {
        let mut game = Self::new();
        game.play_all(&format!("fight:add&name=Ogre&stat-dex=7&{foes}"));
        game
    }

    /// A hero of a book that has this after its `format` line.
    fn by(text: &str) -> Self {
        let (book, mut rng) =
            (load(&format!("format = 1\n{text}")).unwrap().book, StdRng::seed_from_u64(4));
        let mut hero = Draft::sample(&book, &mut rng);
        hero.name = "Ada".into();
        Self { hero, book: book.into(), rng }
    }

    fn built_in(id: &str) -> Self {
        Self::by(&format!("extends = '{id}'"))
    }

    fn with(mut self, forms: &str) -> Self {
        self.play_all(forms);
        self
    }

    fn combat(&self) -> Combat<'_> {
        self.hero.combat(&self.book).unwrap()
    }

    /// A button of the round, on a page that is up to date.
    fn press(&mut self, play: &str, rolls: &str) -> Result<Vec<Change>, Refusal> {
        let pause = if self.offers().is_empty() {
            String::new()
        } else {
            self.hero.fight_state.pause_key()
        };
        self.play(&format!("round&play={play}&pause={pause}&rolls={rolls}"))
    }

    fn round(&mut self, rolls: &str) -> Vec<i32> {
        self.press("next", rolls).unwrap();
        self.vitals()
    }

    fn take(&mut self, key: &str, rolls: &str) -> Vec<i32> {
        self.press(key, rolls).unwrap();
        self.vitals()
    }

    /// The fighter's health, and then each foe's.
    fn vitals(&self) -> Vec<i32> {
        let combat = self.hero.combat(&self.book);
        let health =
            combat.and_then(|it| it.stat(&it.fight.health)).or(self.book.health()).unwrap();
        let foes =
            self.hero.fight.iter().flat_map(|foes| &foes.combatants).filter_map(|foe| foe.hp);
        [self.hero.stat(health).value].into_iter().chain(foes).collect()
    }

    /// The keys of the offers, with spaces between them.
    fn offers(&self) -> String {
        let offers = self.hero.combat(&self.book).map(|it| it.offers()).unwrap_or_default();
        offers.iter().map(|offer| offer.key.as_str()).collect::<Vec<_>>().join(" ")
    }

    fn odds(&self) -> Result<FightOdds, NoOdds> {
        self.combat().odds(limits::FIGHT_ODDS_STEPS)
    }

    fn result(&self) -> Option<FightResult> {
        self.hero.fight_result(&self.book)
    }
}
