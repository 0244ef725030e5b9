//! An entry of the player's roster: a creature or a party member, ready to join any encounter.

use serde::{Deserialize, Serialize};

use super::combatant::split_number;
use super::error::in_field;
use super::{Combatant, EncounterError, Side};
use crate::rules::is_default;
use crate::rules::{Fields, InputError, limits, typed};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Creature {
    pub name: String,
    pub side: Side,
    /// Its full HP. If it has dice too, this is used unless the player asks for a roll.
    pub hp: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub hp_dice: String,
    /// The HP that a party member has lost, and carries to the next encounter.
    #[serde(skip_serializing_if = "is_default")]
    pub wounds: i32,
    pub armour_class: Option<i32>,
    pub initiative_bonus: Option<i32>,
    pub challenge: String,
    pub traits: String,
    pub actions: String,
    /// A party member's last few other names, by which earlier encounters know them.
    #[serde(skip_serializing_if = "is_default")]
    pub former_names: Vec<String>,
}

impl Creature {
    /// Reads the roster's form.
    pub fn typed(fields: &Fields) -> Result<Self, EncounterError> {
        let (hp, hp_dice) = in_field("hp", typed_hp(fields.text("hp")))?;
        let text =
            |name| in_field(name, typed::lines(fields.text(name), limits::STAT_BLOCK_LENGTH));
        let challenge = typed::optional_name(fields.text("challenge"), limits::CHALLENGE_LENGTH);
        let side = Side::typed(fields.text("side"))?;
        let wounds = fields.number("wounds", 0..=limits::NUMBER)?.filter(|_| side == Side::Party);
        Ok(Self {
            name: typed::name(fields.text("name"), limits::NAME_LENGTH)?,
            side,
            hp,
            hp_dice,
            wounds: wounds.unwrap_or(0),
            armour_class: fields.number("armour_class", limits::SIGNED)?,
            initiative_bonus: fields.number("initiative_bonus", limits::SIGNED)?,
            challenge: in_field("challenge", challenge)?,
            traits: text("traits")?,
            actions: text("actions")?,
            former_names: Vec::new(),
        })
    }

    /// Gives an edited party member the earlier names of the `original`.
    pub fn renamed_from(mut self, original: &Self) -> Self {
        let names = [&original.name].into_iter().chain(&original.former_names);
        let others = names.filter(|name| self.is_party() && **name != self.name);
        self.former_names = others.take(limits::FORMER_NAMES).cloned().collect();
        self
    }

    /// What the roster's form shows.
    pub fn fields(&self) -> Fields {
        Fields::from_iter([
            ("name", self.name.clone()),
            ("side", self.side.to_string()),
            ("hp", self.hp_text()),
            ("wounds", Fields::optional(Some(self.wounds).filter(|it| *it > 0))),
            ("armour_class", Fields::optional(self.armour_class)),
            ("initiative_bonus", Fields::optional(self.initiative_bonus)),
            ("challenge", self.challenge.clone()),
            ("traits", self.traits.clone()),
            ("actions", self.actions.clone()),
        ])
    }

    /// A combatant as it would be saved. It keeps the text of the `stat_block` that it came with.
    pub fn of(combatant: &Combatant, stat_block: Option<&Self>) -> Self {
        let block = stat_block.cloned().unwrap_or_default();
        let name =
            if combatant.is_party() { &combatant.name } else { split_number(&combatant.name).0 };
        let hp = combatant.max_hp.or(combatant.hp).filter(|hp| *hp > 0);
        let fits_dice = hp
            .zip(typed::dice(&block.hp_dice).ok())
            .is_some_and(|(hp, dice)| !combatant.is_party() && dice.spans(hp.into()));
        Self {
            name: name.trim().to_owned(),
            side: combatant.side,
            hp,
            hp_dice: if fits_dice { block.hp_dice } else { String::new() },
            wounds: combatant.wounds().filter(|_| combatant.is_party()).unwrap_or(0),
            armour_class: combatant.armour_class,
            initiative_bonus: combatant.initiative_bonus,
            ..block
        }
    }

    /// It keeps its name and text.
    pub fn with_numbers_of(&self, other: &Self) -> Self {
        let Self { hp, wounds, armour_class, initiative_bonus, .. } = *other;
        Self { hp, wounds, armour_class, initiative_bonus, ..self.clone() }
    }

    pub fn is_party(&self) -> bool {
        self.side == Side::Party
    }

    /// Whether its stat block says more than its row would.
    pub fn has_text(&self) -> bool {
        [&self.challenge, &self.traits, &self.actions].iter().any(|text| !text.is_empty())
    }

    /// All that a list shows of it.
    pub fn without_text(self) -> Self {
        Self { traits: String::new(), actions: String::new(), ..self }
    }

    pub fn text_bytes(&self) -> usize {
        self.traits.len() + self.actions.len()
    }

    /// A party member with the HP that this row has left. One whose HP was only dice keeps the row's maximum too.
    pub fn with_hp_of(&self, row: &Combatant) -> Self {
        let hp = self.hp.or(row.max_hp);
        let wounds = hp.zip(row.hp).map(|(max, left)| (max - left).clamp(0, max));
        Self { hp, wounds: wounds.unwrap_or(self.wounds), ..self.clone() }
    }

    /// Its HP as a stat block prints it: `7`, `2d6` or `7 (2d6)`.
    pub fn hp_text(&self) -> String {
        match (self.hp, self.hp_dice.as_str()) {
            (hp, "") => Fields::optional(hp),
            (None, dice) => dice.to_owned(),
            (Some(hp), dice) => format!("{hp} ({dice})"),
        }
    }

    /// Its HP after its wounds.
    pub fn hp_left(&self) -> Option<i32> {
        self.hp.map(|hp| (hp - self.wounds).max(0))
    }

    /// The name as a search compares it: in lower case, and without accents or punctuation.
    pub fn search_name(&self) -> String {
        typed::words(&self.name).join(" ")
    }

    /// What makes two entries the same one: a party member's name, or a foe's name and numbers.
    /// The text is left out, since an import writes some of it in the player's language.
    pub fn identity(&self) -> String {
        if self.is_party() {
            return format!("party\n{}", self.name.to_lowercase());
        }
        let numbers = [self.hp, self.armour_class, self.initiative_bonus.filter(|it| *it != 0)];
        let [hp, armour_class, bonus] = numbers.map(Fields::optional);
        let (name, hp) =
            (self.name.to_lowercase(), if hp.is_empty() { &self.hp_dice } else { &hp });
        format!("foe\n{name}\n{hp}\n{armour_class}\n{bonus}\n{}", self.challenge)
    }

    /// The form that adds it to an encounter. What the player has typed in `form` takes the place
    /// of its own numbers, and `roll_hp` there asks for its dice.
    pub(super) fn added_with(&self, form: &Fields) -> Fields {
        let wants_roll = self.hp.is_none() || (form.text("roll_hp") == "true" && !self.is_party());
        let (hp, max_hp) = match self.hp_dice.as_str() {
            _ if form.has_hp() => Default::default(),
            dice if wants_roll && !dice.is_empty() => (String::new(), dice.to_owned()),
            _ => (Fields::optional(self.hp_left()), Fields::optional(self.hp)),
        };
        let own = [
            ("hp", hp),
            ("max_hp", max_hp),
            ("armour_class", Fields::optional(self.armour_class)),
            ("initiative_bonus", Fields::optional(self.initiative_bonus)),
        ];
        let typed = form.iter().filter(|(_, text)| !text.trim().is_empty());
        let own = own.iter().map(|(name, text)| (*name, text.as_str()));
        // The form always posts a side, which must not give a foe's numbers to the players.
        let side = self.side.to_string();
        own.chain(typed).chain([("name", self.name.as_str()), ("side", &side)]).collect()
    }
}

/// Reads `7`, `2d6` or `7 (2d6)`.
fn typed_hp(text: &str) -> Result<(Option<i32>, String), EncounterError> {
    let (text, range) = (text.trim(), 1..=limits::NUMBER);
    let both = text.strip_suffix(')').and_then(|it| it.split_once('('));
    let (number, dice) = match both.filter(|(number, _)| typed::signed(number).is_ok()) {
        Some(both) => both,
        None if typed::means_dice(text) || typed::dice(text).is_ok_and(|it| it.has_dice()) => {
            ("", text)
        }
        None => (text, ""),
    };
    let dice = typed::line(dice);
    if !dice.is_empty() && typed::dice(&dice)?.highest() < 1 {
        return Err(InputError::OutOfRange(range).into());
    }
    Ok((typed::optional_number(number, range)?, dice))
}

/// Splits what is typed to find a creature into a name and perhaps a count: `5 gob` or `gob x5`.
/// A plain number at the end is part of the name, as in `Goblin 2`.
pub fn split_count(text: &str) -> (&str, Option<u8>) {
    let count = |word: &str| word.trim_matches(['x', 'X', '×', '*']).parse().ok();
    let text = text.trim();
    let first = text.split_once(' ').and_then(|(word, name)| Some((name, Some(count(word)?))));
    let last = text.rsplit_once(' ').filter(|(_, word)| word.parse::<u8>().is_err());
    let last = last.and_then(|(name, word)| Some((name, Some(count(word)?))));
    first.or(last).unwrap_or((text, None))
}
