//! A book's fights as data. `rules/fight` plays them and computes their odds.
//!
//! A fight is a small state machine over numbers. `written.rs` has its tables as the file writes
//! them, `shorthand.rs` adds the steps that `kind` stands for, and `compile.rs` turns the result
//! into a [`Fight`], in which each name is the index of a [`Slot`].

mod compile;
mod flow;
mod shorthand;
mod slots;
mod steps;
mod written;

use serde::{Deserialize, Serialize};

use super::{Condition, Formula, HERO, Icon, StatRule, Tables, Text};
use crate::rules::dice::{Dice, RollPart, Throw};
pub(super) use compile::compile;
pub use slots::{Slot, Source};
pub use written::{FoeStat, Value, WrittenFight};

/// The rolls that a weapon, or the options of one fight, can give other dice.
pub const HERO_DAMAGE: &str = "hero_damage";
pub const FOE_DAMAGE: &str = "foe_damage";

/// One kind of fight. Its steps are known by their indexes.
#[derive(Debug, Clone, Default)]
pub struct Fight {
    pub id: String,
    pub name: Text,
    pub help: Text,
    /// The ids of those who can fight it: the hero, or companions.
    pub fighters: Vec<String>,
    /// The id of the stat that is a fighter's health in this fight.
    pub health: String,
    /// The id of the fighter's stat that the option "Your attack" changes.
    pub attack: Option<String>,
    /// A foe's numbers, besides its health.
    pub foe: Vec<FoeStat>,
    pub foe_health: FoeStat,
    pub values: Vec<Value>,
    /// What to call rolls and values in a round's wording, by id.
    pub names: indexmap::IndexMap<String, Text>,
    pub tables: Tables,
    pub slots: Vec<Slot>,
    pub won: Condition,
    /// A fighter with no health left has lost, whatever this says. So has a dead hero.
    pub lost: Option<Condition>,
    /// While this holds, the turns of a round go in reverse order.
    pub foe_first: Option<Condition>,
    pub turns: Turns,
    pub steps: Vec<Step>,
    /// The TOML that its shorthand stands for, if it uses one.
    pub shorthand: String,
}

/// The step that opens each turn.
#[derive(Debug, Clone, Default)]
pub struct Turns {
    /// Once against each foe.
    pub start: Option<usize>,
    /// Before each round.
    pub before: Option<usize>,
    /// The foe's turn comes last.
    pub round: Vec<usize>,
    /// For each foe besides the target, when foes fight together.
    pub others: usize,
    pub flee: Option<usize>,
}

/// Rolls, and then one of its branches: the first that applies or, in a choice, the player's pick.
#[derive(Debug, Clone, Default)]
pub struct Step {
    pub id: String,
    pub name: Text,
    pub rolls: Vec<Roll>,
    /// The last has no condition.
    pub branches: Vec<Branch>,
    pub is_choice: bool,
    /// Whether this choice is made ahead of the round, and stands until it is changed.
    pub is_remembered: bool,
    /// A bit for each slot of the turn's own that may be read from here on before it is set.
    pub live: u128,
}

/// Sets a slot for the rest of the turn. One that has no dice is a `let`.
#[derive(Debug, Clone)]
pub struct Roll {
    pub name: String,
    pub slot: usize,
    /// The dice, with the plain numbers that go with them.
    pub dice: Dice,
    pub has_dice: bool,
    /// What names add to them.
    pub adds: Dice,
    /// What the fight asks about the single dice, each with its slot.
    pub parts: Vec<(RollPart, usize)>,
}

/// A case of a roll, or an option of a choice.
#[derive(Debug, Clone, Default)]
pub struct Branch {
    /// An option's name. Only the branch that ends a choice, for when no option applies, has none.
    pub name: Text,
    pub say: Text,
    pub condition: Condition,
    pub spend: Option<Spend>,
    /// They all use the numbers as they were before any of them.
    pub effects: Vec<Effect>,
    /// `None` ends the turn.
    pub next: Option<usize>,
    /// Whether an escape that ends here has failed.
    pub stays: bool,
    /// Whether picking it is forgotten after one round.
    pub is_once: bool,
    pub uses_luck: bool,
}

/// An amount that the player picks, and pays from a slot.
#[derive(Debug, Clone)]
pub struct Spend {
    pub from: usize,
    /// The slot of the name `spent`.
    pub amount: usize,
    pub least: Dice,
    pub most: Option<Dice>,
    /// The roll that the amount moves, and 1 to raise it or −1 to lower it.
    pub moves: Option<(Roll, i32)>,
}

#[derive(Debug, Clone)]
pub struct Effect {
    pub slot: usize,
    pub kind: EffectKind,
    pub amount: Dice,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EffectKind {
    /// A loss that must be paid in full for the option to be offered.
    Price,
    Lose,
    Gain,
    Set,
}

impl Fight {
    /// The fight of a book that has no rules for one. Foes have only health, and are wounded by hand.
    pub fn without_rounds(health: Option<&StatRule>) -> Self {
        let name = health.map(|rule| rule.name.clone()).unwrap_or_default();
        let source = Source::Foe("hp".into());
        Self {
            id: "main".into(),
            fighters: vec![HERO.into()],
            health: health.map(|rule| rule.id.clone()).unwrap_or_default(),
            foe_health: FoeStat { id: source.id().into(), name, ..FoeStat::default() },
            slots: vec![Slot {
                source,
                is_written: false,
                is_read: false,
                decides: true,
                is_reserve: false,
            }],
            // A foe with no health left is beaten in any fight, and here no other is.
            won: Condition(vec![Formula(Dice::number(0))]),
            ..Self::default()
        }
    }

    pub fn has_rounds(&self) -> bool {
        !self.steps.is_empty()
    }

    pub fn step_index(&self, id: &str) -> Option<usize> {
        self.steps.iter().position(|step| step.id == id)
    }

    pub fn slot_of(&self, source: &Source) -> Option<usize> {
        self.slots.iter().position(|slot| slot.source == *source)
    }

    pub fn roll(&self, name: &str) -> Option<&Roll> {
        self.steps.iter().flat_map(|step| &step.rolls).find(|roll| roll.name == name)
    }

    /// Whether the player has anything to choose besides the use of Luck.
    pub fn has_other_choices(&self) -> bool {
        let has_other = |step: &Step| step.options().skip(1).any(|option| !option.uses_luck);
        self.steps.iter().any(has_other)
            || self.choices().any(|it| it.spend.is_some() && !it.uses_luck)
    }

    pub fn uses_luck(&self) -> bool {
        self.choices().any(|option| option.uses_luck)
    }

    fn choices(&self) -> impl Iterator<Item = &Branch> {
        self.steps.iter().flat_map(Step::options)
    }

    /// The ids of the fighter's stats that it uses.
    pub fn hero_stats(&self) -> impl Iterator<Item = (&str, &Slot)> {
        self.slots.iter().filter_map(|slot| match &slot.source {
            Source::Hero(id) => Some((id.as_str(), slot)),
            _ => None,
        })
    }

    /// Whether a slot matters to a player who makes no choice, as a count of rockets does not.
    pub fn needs(&self, slot: usize) -> bool {
        let rolls =
            self.steps.iter().flat_map(|step| &step.rolls).flat_map(|it| [&it.dice, &it.adds]);
        let usual = |step: &&Step| if step.is_choice { 1 } else { usize::MAX };
        let mut branches =
            self.steps.iter().flat_map(|step| step.branches.iter().take(usual(&step)));
        let conditions = branches.clone().flat_map(|it| &it.condition.0).map(|it| &it.0);
        let amounts = branches.clone().flat_map(|it| &it.effects).map(|it| &it.amount);
        self.slots.get(slot).is_some_and(|it| it.decides)
            || branches.any(|it| it.spend.as_ref().is_some_and(|spend| spend.from == slot))
            || rolls
                .chain(conditions)
                .chain(amounts)
                .flat_map(Dice::names)
                .any(|it| it.slot == slot)
    }

    /// Whether some step can add to a slot.
    pub fn can_gain(&self, slot: usize) -> bool {
        let mut effects =
            self.steps.iter().flat_map(|step| &step.branches).flat_map(|it| &it.effects);
        effects.any(|effect| effect.slot == slot && effect.kind == EffectKind::Gain)
    }

    /// The values that the player can set for one fight.
    pub fn options(&self) -> impl Iterator<Item = &Value> {
        self.values.iter().filter(|value| !value.name.is_empty())
    }

    /// Whether this is the health of either side.
    pub fn is_health(&self, source: &Source) -> bool {
        match source {
            Source::Hero(id) => *id == self.health,
            Source::Foe(id) => *id == self.foe_health.id,
            _ => false,
        }
    }

    pub fn foe_stat(&self, id: &str) -> Option<&FoeStat> {
        self.foe.iter().chain([&self.foe_health]).find(|stat| stat.id == id)
    }
}

impl Roll {
    /// The value of each of its parts in this throw.
    pub fn parts_of(&self, throw: &Throw) -> Vec<i32> {
        self.parts.iter().map(|(part, _)| throw.part(*part)).collect()
    }

    fn of(name: String, slot: usize, formula: &Dice) -> Self {
        let (dice, adds) = formula.split_from_names();
        Self { name, slot, has_dice: dice.has_dice(), dice, adds, parts: Vec::new() }
    }
}

impl Step {
    /// The size of all its formulas, as a measure of the work to go through it.
    pub fn size(&self) -> usize {
        let rolls = self.rolls.iter().flat_map(|roll| [&roll.dice, &roll.adds]);
        let conditions = self.branches.iter().flat_map(|it| &it.condition.0).map(|it| &it.0);
        let amounts = self.branches.iter().flat_map(|it| &it.effects).map(|it| &it.amount);
        rolls.chain(conditions).chain(amounts).map(Dice::size).sum()
    }

    /// The branches that the player can pick by name.
    pub fn options(&self) -> impl Iterator<Item = &Branch> {
        self.branches.iter().filter(|branch| self.is_choice && !branch.name.is_empty())
    }
}

impl FoeStat {
    pub fn icon(&self) -> Icon {
        self.icon.unwrap_or_default()
    }
}
