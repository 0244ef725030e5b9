//! What a fight keeps besides its foes: its terms, and the round in progress.

use serde::{Deserialize, Serialize};

use super::edit::{Done, Edit};
use super::{Change, Standing};
use crate::rules::dice::Throw;
use crate::rules::encounter::{Combatant, Fields};
use crate::rules::fight::{Duel, Fighter, Side, Stage, Vitals, Way};
use crate::rules::rulebook::{Formula, SmallDice};
use crate::rules::{Refusal, limits, typed};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bout {
    pub terms: Terms,
    /// How many rounds have begun.
    pub rounds: u32,
    /// The foe picked. Without one standing, it is the first who is.
    pub target: Option<u64>,
    /// The latest round so far.
    pub log: Vec<Blow>,
    pub pause: Option<Pause>,
    /// Why the latest round was the last to be played without asking.
    pub halt: Option<Halt>,
}

/// What the book says about this one fight.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// Added to the hero's attack.
    pub modifier: i32,
    pub hero_damage: Option<SmallDice>,
    pub foe_damage: Option<SmallDice>,
    /// The keys of the bonuses that do not count.
    pub off: Vec<String>,
    pub first: Side,
    pub together: bool,
    pub stop_after: Option<i32>,
    pub stop_at_hp: Option<i32>,
    pub stop_at_wound: bool,
}

/// One roll of a round, with all that is needed to word it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    pub stage: Stage,
    pub foe_id: u64,
    pub foe_name: String,
    pub throws: Vec<Throw>,
    pub hero: Fighter,
    pub foe: Fighter,
    /// What a test of Luck had to beat.
    pub luck: i32,
    pub way: Way,
}

/// A roll that waits for the player to spend Luck on it, or not.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pause {
    pub blow: Blow,
    /// The exchanges still to begin, each with its foe.
    pub rest: Vec<(Stage, u64)>,
    pub is_escape: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Halt {
    Rounds,
    FoeWeakened,
    Wound,
    /// The next round could kill the hero.
    Danger,
    /// Many rounds have decided nothing.
    Weary,
}

impl Terms {
    pub fn is_special(&self) -> bool {
        *self != Self::default()
    }

    pub fn stops_early(&self) -> bool {
        self.stop_after.is_some() || self.stop_at_hp.is_some() || self.stop_at_wound
    }
}

impl Bout {
    /// What a form calls the present pause, so that it cannot answer a later one.
    pub fn pause_key(&self) -> String {
        format!("{}-{}", self.rounds, self.log.len())
    }
}

impl Blow {
    pub fn totals(&self) -> [i32; 2] {
        [0, 1].map(|place| self.throws.get(place).map_or(0, |throw| limits::clamped(throw.total)))
    }
}

impl<'a> Standing<'a> {
    /// Those still standing, the target first.
    pub fn foes(&self) -> Vec<&'a Combatant> {
        let all = self.hero.fight.iter().flat_map(|foes| &foes.combatants);
        let mut foes: Vec<_> = all.filter(|foe| foe.hp.is_none_or(|hp| hp > 0)).collect();
        foes.sort_by_key(|foe| Some(foe.id) != self.hero.bout.target);
        foes
    }

    /// Those who take part in the next round.
    pub fn engaged(&self) -> Vec<&'a Combatant> {
        let mut foes = self.foes();
        foes.truncate(if self.hero.bout.terms.together { usize::MAX } else { 1 });
        foes
    }

    pub fn duel(&self, foe: &Combatant) -> Result<(Duel<'a>, Vitals), Refusal> {
        let (book, terms) = (self.book, &self.hero.bout.terms);
        let (Some(rules), Some(health)) = (&book.fight, book.health()) else {
            return Err(Refusal::NoFight);
        };
        let own = |id: &str| {
            Some(self.total_of(book.stat(id).ok()?, |source| !terms.off.contains(&source.key())))
        };
        let (Some(mut hero), Some(other), Some(foe_hp)) = (
            Fighter::with(rules, own),
            Fighter::with(rules, |id| foe.stats.get(id).copied()),
            foe.hp,
        ) else {
            return Err(Refusal::FoeLacksStats(foe.name.clone()));
        };
        hero.attack += terms.modifier;
        let luck = book.luck.as_ref().and_then(|luck| book.stat(&luck.stat).ok());
        let points = luck.map_or(0, |rule| self.base(rule));
        let usual = Duel::new(rules, book.luck.as_ref(), hero, other);
        let duel = Duel {
            luck_bonus: luck.map_or(0, |rule| self.total(rule)) - points,
            hero_damage: terms.hero_damage.as_ref().or(usual.hero_damage),
            foe_damage: terms.foe_damage.as_ref().or(usual.foe_damage),
            first: terms.first,
            ..usual
        };
        Ok((duel, Vitals { hero: self.base(health), foe: foe_hp, luck: points }))
    }

    /// The ways on from the roll that waits, the free one first.
    pub fn offers(&self) -> Vec<Way> {
        let ways = self.hero.bout.pause.as_ref().and_then(|Pause { blow, .. }| {
            let (duel, vitals) =
                self.duel(self.foes().into_iter().find(|foe| foe.id == blow.foe_id)?).ok()?;
            Some(duel.ways(blow.stage, blow.totals(), vitals))
        });
        ways.unwrap_or_default()
    }

    /// Whether the rest of a paused round, or else the next one, could kill a hero who spends no Luck.
    pub(super) fn could_die_next(&self) -> Result<bool, Refusal> {
        let worst = match (&self.hero.bout.pause, self.offers().first()) {
            (Some(Pause { blow, rest, .. }), Some(free)) => {
                let (mut worst, foes) = (free.hero_loss, self.foes());
                for (stage, id) in free.next.map(|next| (next, blow.foe_id)).iter().chain(rest) {
                    if let Some(foe) = foes.iter().find(|foe| foe.id == *id) {
                        worst =
                            worst.saturating_add(self.duel(foe)?.0.greatest_losses(*stage, 0).0);
                    }
                }
                worst
            }
            _ => self.greatest_losses(false)?.0,
        };
        Ok(self.book.health().is_some_and(|health| worst >= self.base(health)))
    }

    /// The most that the hero, and a foe, can lose in the next round.
    pub(super) fn greatest_losses(&self, with_luck: bool) -> Result<(i32, i32), Refusal> {
        let mut most = (0i32, 0);
        for (place, foe) in self.engaged().into_iter().enumerate() {
            let (duel, vitals) = self.duel(foe)?;
            for stage in if place == 0 { duel.round() } else { vec![duel.sidelong()] } {
                let (hero, foe) =
                    duel.greatest_losses(stage, if with_luck { vitals.luck } else { 0 });
                most = (most.0.saturating_add(hero), most.1.max(foe));
            }
        }
        Ok(most)
    }
}

impl Edit<'_> {
    pub fn change_bout(&mut self, change: impl FnOnce(&mut Bout)) {
        let (before, mut after) = (self.hero.bout.clone(), self.hero.bout.clone());
        change(&mut after);
        if after != before {
            self.push(Change::Bout { before: before.into(), after: after.into() });
        }
    }

    pub fn target(&mut self, id: &str) -> Done {
        let foes = self.standing().foes();
        let target = foes
            .iter()
            .map(|foe| foe.id)
            .find(|foe| id.parse() == Ok(*foe))
            .ok_or(Refusal::CombatantGone)?;
        self.require_no_pause()?;
        self.change_bout(|bout| bout.target = Some(target));
        Ok(())
    }

    pub fn set_terms(&mut self, fields: &Fields) -> Done {
        self.require_no_pause()?;
        let is_on = |name| fields.text(name) == "true";
        let sources = self.standing().fight_bonuses().into_iter().map(|(source, ..)| source.key());
        let terms = Terms {
            modifier: fields.number("modifier", limits::SIGNED)?.unwrap_or(0),
            hero_damage: damage(fields.text("hero_damage"))?,
            foe_damage: damage(fields.text("foe_damage"))?,
            off: sources.filter(|key| fields.text(&format!("off-{key}")) == "true").collect(),
            first: if is_on("foe_first") { Side::Foe } else { Side::Hero },
            together: is_on("together"),
            stop_after: fields.number("stop_after", 1..=limits::NUMBER)?,
            stop_at_hp: fields.number("stop_at_hp", 1..=limits::NUMBER)?,
            stop_at_wound: is_on("stop_at_wound"),
        };
        self.change_bout(|bout| bout.terms = terms);
        Ok(())
    }

    /// A roll that waits was made under the terms of its round.
    fn require_no_pause(&self) -> Done {
        self.hero.fight.as_ref().ok_or(Refusal::NoFight)?;
        if self.standing().offers().is_empty() { Ok(()) } else { Err(Refusal::RoundUnfinished) }
    }
}

fn damage(text: &str) -> Result<Option<SmallDice>, Refusal> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    // It is stored as Harp writes it, and must read back within the limit on length.
    let dice = Some(typed::dice(text)?)
        .filter(|dice| dice.to_string().chars().count() <= limits::DICE_LENGTH);
    dice.and_then(|dice| Formula(dice).try_into().ok()).map(Some).ok_or(Refusal::DiceTooLarge)
}
