//! What a form can edit in a combatant, apart from its name and conditions.

use std::ops::RangeInclusive;

use super::error::in_field;
use super::{Combatant, EncounterError, Roller, Side};
use crate::rules::{Entry, Fields, limits, typed};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field<'a> {
    Hp,
    MaxHp,
    TempHp,
    ArmourClass,
    Initiative,
    InitiativeBonus,
    Side,
    Note,
    Hidden,
    /// One of the stats that a rulebook gives its foes.
    Stat(&'a str),
}

impl Field<'_> {
    pub const OF_ENCOUNTER: [Self; 9] = [
        Self::Hp,
        Self::MaxHp,
        Self::TempHp,
        Self::ArmourClass,
        Self::Initiative,
        Self::InitiativeBonus,
        Self::Side,
        Self::Note,
        Self::Hidden,
    ];

    /// Its name in a form.
    pub fn name(self) -> String {
        match self {
            Self::Hp => "hp".into(),
            Self::MaxHp => "max_hp".into(),
            Self::TempHp => "temp_hp".into(),
            Self::ArmourClass => "armour_class".into(),
            Self::Initiative => "initiative".into(),
            Self::InitiativeBonus => "initiative_bonus".into(),
            Self::Side => "side".into(),
            Self::Note => "note".into(),
            Self::Hidden => "hidden".into(),
            Self::Stat(id) => format!("stat-{id}"),
        }
    }

    pub fn is_number(self) -> bool {
        !matches!(self, Self::Side | Self::Note | Self::Hidden)
    }

    /// Whether it takes dice, and a change such as `-7`.
    pub fn is_health(self) -> bool {
        matches!(self, Self::Hp | Self::MaxHp)
    }

    /// Whether a leading `+` is part of its value, and so cannot be mistaken for a change.
    pub(super) fn takes_plus(self) -> bool {
        matches!(self, Self::InitiativeBonus | Self::Note)
    }

    /// The name of the field that changes it by an amount, in place of setting it.
    pub(super) fn change_name(self) -> String {
        format!("{}_change", self.name())
    }

    /// Its value, if that is a whole number.
    pub fn get(self, combatant: &Combatant) -> Option<i32> {
        match self {
            Self::Hp => combatant.hp,
            Self::MaxHp => combatant.max_hp,
            Self::TempHp => Some(combatant.temp_hp).filter(|temp_hp| *temp_hp > 0),
            Self::ArmourClass => combatant.armour_class,
            Self::InitiativeBonus => combatant.initiative_bonus,
            Self::Stat(id) => combatant.stats.get(id).copied(),
            Self::Initiative | Self::Side | Self::Note | Self::Hidden => None,
        }
    }

    /// Its value, as a form holds it.
    pub fn text(self, combatant: &Combatant) -> String {
        match self {
            Self::Initiative => Fields::optional(combatant.initiative),
            Self::Side => combatant.side.to_string(),
            Self::Note => combatant.note.clone(),
            Self::Hidden => Fields::flag(combatant.is_hidden),
            _ => Fields::optional(self.get(combatant)),
        }
    }

    /// Sets it to a typed value. An empty text clears it.
    pub(super) fn write(
        self,
        combatant: &mut Combatant,
        typed: &str,
        roller: &mut Roller,
    ) -> Result<(), EncounterError> {
        let given = Some(typed.trim()).filter(|it| !it.is_empty());
        let whole = || typed::optional_number(typed, self.range());
        let mut number = || given.map(|it| roller.number(it, self.range())).transpose();
        match self {
            Self::Hp => combatant.hp = number()?,
            Self::MaxHp => combatant.max_hp = number()?,
            Self::TempHp => combatant.temp_hp = number()?.unwrap_or(0),
            Self::ArmourClass => combatant.armour_class = whole()?,
            Self::Initiative => combatant.initiative = given.map(str::parse).transpose()?,
            Self::InitiativeBonus => combatant.initiative_bonus = whole()?,
            Self::Side => combatant.side = Side::typed(typed)?,
            Self::Note => combatant.note = typed::note(typed, limits::COMBATANT_NOTE_LENGTH)?,
            Self::Hidden => combatant.is_hidden = given.is_some_and(|it| it != "false"),
            Self::Stat(id) => match whole()? {
                Some(value) => drop(combatant.stats.insert(id.to_owned(), value)),
                None => drop(combatant.stats.remove(id)),
            },
        }
        Ok(())
    }

    /// Applies a change such as `+5` or `-1d6`. That of HP is healing or damage.
    fn change(
        self,
        combatant: &mut Combatant,
        typed: &str,
        roller: &mut Roller,
    ) -> Result<(), EncounterError> {
        let dice = Entry::new(typed, "")?.dice::<EncounterError>(self.range())?;
        // A loss is shown as the dice fell: 4, not −4.
        let (sign, dice) = dice.taken_away().map_or((1, dice), |loss| (-1, loss));
        let total = if dice.has_dice() { roller.roll(&dice) } else { dice.lowest() };
        let by = sign * limits::clamped(total);
        match (self, combatant.max_hp) {
            (Self::Hp, _) if by < 0 => combatant.take_damage(-by),
            (Self::Hp, _) => combatant.heal(by),
            (_, Some(max)) => {
                let max = (max + by).clamp(1, limits::NUMBER);
                combatant.max_hp = Some(max);
                combatant.hp = combatant.hp.map(|hp| if by < 0 { hp.min(max) } else { hp });
                Ok(())
            }
            (_, None) => Err(EncounterError::NoHitPoints(combatant.name.clone())),
        }
    }

    pub fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::MaxHp => 1..=limits::NUMBER,
            Self::TempHp => 0..=limits::NUMBER,
            _ => limits::SIGNED,
        }
    }
}

impl Fields {
    /// A combatant's name, and these of its fields.
    pub fn of(combatant: &Combatant, fields: &[Field]) -> Self {
        let texts = fields.iter().map(|it| (it.name(), it.text(combatant)));
        texts.chain([("name".to_owned(), combatant.name.clone())]).collect()
    }

    /// The same, for an editor in which a sign marks a change. It shows an HP of −2 as `=-2`.
    pub fn of_signed_editor(combatant: &Combatant, fields: &[Field]) -> Self {
        let mut all = Self::of(combatant, fields);
        all.0.insert(Field::Hp.name(), Self::optional(combatant.hp.map(Entry::showing)));
        all
    }

    /// Whether HP or a maximum is typed in this form.
    pub fn has_hp(&self) -> bool {
        [Field::Hp, Field::MaxHp].iter().any(|field| !self.text(&field.name()).trim().is_empty())
    }

    /// The `tags` of `count` new combatants. If the browser expected another number there are none,
    /// so that a wound which names one is refused, rather than given to the wrong foe.
    pub fn tags(&self, count: usize) -> impl Iterator<Item = &str> {
        let tags = self.text("tags").split_whitespace();
        tags.clone().take(if tags.count() == count { count } else { 0 })
    }

    /// Sets or changes each of `fields` that the form holds. A combatant who gets a maximum but has
    /// no HP starts full.
    pub(super) fn write_to(
        &self,
        combatant: &mut Combatant,
        fields: &[Field],
        roller: &mut Roller,
    ) -> Result<(), EncounterError> {
        let old_max = combatant.max_hp;
        // The same dice in both fields are one roll.
        let is_full = !self.text("hp").trim().is_empty() && self.text("hp") == self.text("max_hp");
        for field in fields.iter().filter(|field| !(is_full && **field == Field::Hp)) {
            let Some(typed) = self.0.get(&field.name()) else { continue };
            in_field(&field.name(), field.write(combatant, typed, roller))?;
        }
        if is_full {
            combatant.hp = combatant.max_hp;
        } else if combatant.max_hp != old_max {
            combatant.hp = combatant.hp.or(combatant.max_hp);
        }
        // The maximum goes first, so that healing can reach a new one.
        for field in [Field::MaxHp, Field::Hp] {
            let Some(typed) = self.0.get(&field.change_name()) else { continue };
            in_field(&field.name(), field.change(combatant, typed, roller))?;
        }
        Ok(())
    }
}
