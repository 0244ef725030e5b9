//! A learner's gold and belongings, and the shop.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ArithmancyError;
use super::tuning::CHARMS_HELD;

/// A category of the shop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    /// A charm is used up in play. Of each other category, one item is worn at a time.
    Charm,
    Skin,
    Trail,
    Pet,
}

impl Category {
    pub const ALL: [Self; 4] = [Self::Charm, Self::Skin, Self::Trail, Self::Pet];

    pub fn items(self) -> &'static [Item] {
        match self {
            Self::Charm => &[Item::Frog, Item::Light, Item::Hourglass, Item::Luck],
            Self::Skin => {
                &[Item::Ember, Item::Meadow, Item::Sky, Item::Lake, Item::Spellbook, Item::Map]
            }
            Self::Trail => &[Item::Sparks, Item::Stars, Item::Fire],
            Self::Pet => &[Item::Toad, Item::Cat, Item::Owl, Item::Phoenix],
        }
    }
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Item {
    Frog,
    Light,
    Hourglass,
    Luck,
    #[default]
    Ember,
    Meadow,
    Sky,
    Lake,
    Spellbook,
    Map,
    Sparks,
    Stars,
    Fire,
    Toad,
    Cat,
    Owl,
    Phoenix,
}

impl Item {
    /// The skins that a new learner chooses from.
    pub const HOUSES: [Self; 4] = [Self::Ember, Self::Meadow, Self::Sky, Self::Lake];

    pub fn category(self) -> Category {
        Category::ALL
            .into_iter()
            .find(|category| category.items().contains(&self))
            .unwrap_or(Category::Charm)
    }

    pub fn price(self) -> u32 {
        match self {
            Self::Light => 10,
            Self::Frog => 15,
            Self::Hourglass => 20,
            Self::Luck => 25,
            Self::Ember | Self::Meadow | Self::Sky | Self::Lake => 300,
            Self::Spellbook => 1000,
            Self::Map => 1500,
            Self::Sparks => 100,
            Self::Stars => 250,
            Self::Fire => 500,
            Self::Toad => 200,
            Self::Cat => 400,
            Self::Owl => 800,
            Self::Phoenix => 2000,
        }
    }
}

/// What a learner owns.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trunk {
    pub gold: u32,
    held: BTreeMap<Item, u32>,
    /// How many of each were ever bought. A form posts this count back, so posting it twice buys
    /// once.
    bought: BTreeMap<Item, u32>,
    worn: BTreeMap<Category, Item>,
    /// The questions left that pay double.
    pub lucky: u32,
}

impl Trunk {
    pub(super) fn of_house(house: Item) -> Result<Self, ArithmancyError> {
        if !Item::HOUSES.contains(&house) {
            return Err(ArithmancyError::NotOwned);
        }
        Ok(Self {
            held: [(house, 1)].into(),
            worn: [(Category::Skin, house)].into(),
            ..Self::default()
        })
    }

    pub fn held(&self, item: Item) -> u32 {
        self.held.get(&item).copied().unwrap_or(0)
    }

    pub fn bought(&self, item: Item) -> u32 {
        self.bought.get(&item).copied().unwrap_or(0)
    }

    pub fn worn(&self, category: Category) -> Option<Item> {
        self.worn.get(&category).copied()
    }

    pub fn skin(&self) -> Item {
        self.worn(Category::Skin).unwrap_or_default()
    }

    pub fn has_room_for(&self, item: Item) -> bool {
        self.held(item) < if item.category() == Category::Charm { CHARMS_HELD } else { 1 }
    }

    /// The gold still to earn before it can be bought.
    pub fn shortfall(&self, item: Item) -> u32 {
        item.price().saturating_sub(self.gold)
    }

    /// The cheapest thing to wear that is not owned yet.
    pub fn next_goal(&self) -> Option<Item> {
        let all = Category::ALL
            .iter()
            .filter(|category| **category != Category::Charm)
            .flat_map(|it| it.items());
        all.copied().filter(|item| self.held(*item) == 0).min_by_key(|item| item.price())
    }

    /// Buys an item, and wears it if it can be worn. Does nothing and returns `false` if `bought`
    /// is not the number bought so far.
    pub fn buy(&mut self, item: Item, bought: u32) -> Result<bool, ArithmancyError> {
        if bought != self.bought(item) {
            return Ok(false);
        }
        if !self.has_room_for(item) {
            return Err(ArithmancyError::NoRoomInTrunk(self.held(item)));
        }
        self.gold = self
            .gold
            .checked_sub(item.price())
            .ok_or(ArithmancyError::NotEnoughGold(self.shortfall(item)))?;
        self.held.insert(item, self.held(item) + 1);
        self.bought.insert(item, bought.saturating_add(1));
        self.wear(item).map(|()| true)
    }

    pub fn wear(&mut self, item: Item) -> Result<(), ArithmancyError> {
        if self.held(item) == 0 {
            return Err(ArithmancyError::NotOwned);
        }
        if item.category() != Category::Charm {
            self.worn.insert(item.category(), item);
        }
        Ok(())
    }

    /// There is always a skin, so only a trail or a pet can be put away.
    pub fn put_away(&mut self, item: Item) {
        self.worn.retain(|category, worn| *worn != item || *category == Category::Skin);
    }

    pub(super) fn use_up(&mut self, charm: Item) {
        self.held.insert(charm, self.held(charm).saturating_sub(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_gold(gold: u32) -> Trunk {
        Trunk { gold, ..Trunk::of_house(Item::Sky).unwrap() }
    }

    #[test]
    fn the_prices_are_those_of_the_rules() {
        let prices = Category::ALL
            .map(|category| category.items().iter().map(|it| it.price()).collect::<Vec<_>>());
        let expected: [&[u32]; 4] = [
            &[15, 10, 20, 25],
            &[300, 300, 300, 300, 1000, 1500],
            &[100, 250, 500],
            &[200, 400, 800, 2000],
        ];
        assert_eq!(prices, expected);
    }

    #[test]
    fn there_is_no_debt_and_no_second_copy() {
        let mut trunk = with_gold(599);
        assert_eq!(trunk.buy(Item::Sky, 0), Err(ArithmancyError::NoRoomInTrunk(1)));
        assert_eq!(trunk.buy(Item::Toad, 0), Ok(true));
        assert_eq!(trunk.buy(Item::Toad, 0), Ok(false));
        assert_eq!(trunk.buy(Item::Cat, 0), Err(ArithmancyError::NotEnoughGold(1)));
        assert_eq!((trunk.gold, trunk.held(Item::Cat)), (399, 0));
        assert_eq!(Trunk::of_house(Item::Map), Err(ArithmancyError::NotOwned));
    }

    #[test]
    fn nine_of_a_charm_fit() {
        let mut trunk = with_gold(100);
        assert!((0..9).all(|bought| trunk.buy(Item::Light, bought) == Ok(true)));
        assert_eq!(trunk.buy(Item::Light, 9), Err(ArithmancyError::NoRoomInTrunk(9)));
        trunk.use_up(Item::Light);
        assert_eq!(trunk.buy(Item::Light, 8), Ok(false), "an old form stays spent");
        assert_eq!((trunk.gold, trunk.worn(Category::Charm)), (10, None));
    }

    #[test]
    fn one_of_each_category_is_worn() {
        let mut trunk = with_gold(900);
        for item in [Item::Toad, Item::Cat, Item::Lake] {
            trunk.buy(item, 0).unwrap();
        }
        assert_eq!((trunk.skin(), trunk.worn(Category::Pet)), (Item::Lake, Some(Item::Cat)));
        assert_eq!(trunk.wear(Item::Owl), Err(ArithmancyError::NotOwned));
        trunk.wear(Item::Sky).unwrap();
        trunk.put_away(Item::Sky);
        trunk.put_away(Item::Cat);
        assert_eq!((trunk.skin(), trunk.worn(Category::Pet)), (Item::Sky, None));
    }
}
