use serde::Deserialize;

use super::Text;
use crate::rules::dice::Dice;
use crate::rules::encounter::Field;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FightRules {
    pub help: Text,
    /// What the Damage button rolls during a fight.
    pub damage: Option<Dice>,
    /// A foe's numbers, besides the health that every foe has.
    #[serde(default)]
    pub foe_stats: Vec<FoeStat>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoeStat {
    pub id: String,
    pub icon: String,
    pub name: Text,
    pub default: Option<i32>,
}

impl FightRules {
    /// The numbers that a foe has.
    pub fn fields(&self) -> Vec<Field<'_>> {
        [Field::Hp, Field::MaxHp]
            .into_iter()
            .chain(self.foe_stats.iter().map(FoeStat::field))
            .collect()
    }
}

impl FoeStat {
    pub fn field(&self) -> Field<'_> {
        Field::Stat(&self.id)
    }
}
