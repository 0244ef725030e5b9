//! The numbers of a combatant that a form can edit.

use std::ops::RangeInclusive;

use super::Combatant;
use crate::rules::{Fields, InputError, limits, typed};

/// One of a combatant's numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field<'a> {
    Hp,
    MaxHp,
    TempHp,
    ArmourClass,
    Initiative,
    /// One of the stats that a rulebook gives its foes.
    Stat(&'a str),
}

impl Field<'_> {
    pub const OF_ENCOUNTER: [Self; 5] =
        [Self::Hp, Self::MaxHp, Self::TempHp, Self::ArmourClass, Self::Initiative];

    /// Its name in a form.
    pub fn name(self) -> String {
        match self {
            Self::Hp => "hp".into(),
            Self::MaxHp => "max_hp".into(),
            Self::TempHp => "temp_hp".into(),
            Self::ArmourClass => "armour_class".into(),
            Self::Initiative => "initiative".into(),
            Self::Stat(id) => format!("stat-{id}"),
        }
    }

    pub fn get(self, combatant: &Combatant) -> Option<i32> {
        match self {
            Self::Hp => combatant.hp,
            Self::MaxHp => combatant.max_hp,
            Self::TempHp => Some(combatant.temp_hp).filter(|temp_hp| *temp_hp > 0),
            Self::ArmourClass => combatant.armour_class,
            Self::Initiative => combatant.initiative,
            Self::Stat(id) => combatant.stats.get(id).copied(),
        }
    }

    fn set(self, combatant: &mut Combatant, value: Option<i32>) {
        match (self, value) {
            (Self::Hp, _) => combatant.hp = value,
            (Self::MaxHp, _) => combatant.max_hp = value,
            (Self::TempHp, _) => combatant.temp_hp = value.unwrap_or(0),
            (Self::ArmourClass, _) => combatant.armour_class = value,
            (Self::Initiative, _) => combatant.initiative = value,
            (Self::Stat(id), Some(value)) => drop(combatant.stats.insert(id.to_owned(), value)),
            (Self::Stat(id), None) => drop(combatant.stats.remove(id)),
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
    /// The initial text of a combatant's editor.
    pub fn of(combatant: &Combatant, fields: &[Field]) -> Self {
        let numbers = fields.iter().map(|it| (it.name(), Self::optional(it.get(combatant))));
        numbers.chain([("name".to_owned(), combatant.name.clone())]).collect()
    }

    /// The `tags` of `count` new combatants. If the browser expected another number there are none,
    /// so that a wound which names one is refused, rather than given to the wrong foe.
    pub fn tags(&self, count: usize) -> impl Iterator<Item = &str> {
        let tags = self.text("tags").split_whitespace();
        tags.clone().take(if tags.count() == count { count } else { 0 })
    }

    /// Sets each of `fields` that the form holds. A combatant who gets a maximum but has no HP
    /// starts full.
    pub fn write_to(&self, combatant: &mut Combatant, fields: &[Field]) -> Result<(), InputError> {
        if let Some(name) = self.0.get("name") {
            combatant.name = typed::name(name, limits::NAME_LENGTH)?;
        }
        let old_max = combatant.max_hp;
        for field in fields.iter().filter(|field| self.0.contains_key(&field.name())) {
            field.set(combatant, self.number(&field.name(), field.range())?);
        }
        if combatant.max_hp != old_max {
            combatant.hp = combatant.hp.or(combatant.max_hp);
        }
        Ok(())
    }
}
