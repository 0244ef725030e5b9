//! Reads and writes `2d6`, `2d6 × 4` and `1d6 + 1`.

use std::fmt;
use std::str::FromStr;

use super::Dice;
use crate::rules::limits;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a roll such as 2d6, 2d6*4 or 1d6+1, of 1 to 100 dice with 1 to 1000 sides")]
pub struct NotDice(String);

impl FromStr for Dice {
    type Err = NotDice;

    fn from_str(text: &str) -> Result<Self, NotDice> {
        parse(text).ok_or_else(|| NotDice(text.to_owned()))
    }
}

fn parse(text: &str) -> Option<Dice> {
    let (text, bonus) = text.split_once('+').unwrap_or((text, "0"));
    let (dice, factor) = text.split_once(['*', '×']).unwrap_or((text, "1"));
    let (count, sides) = dice.trim().split_once('d')?;
    let dice = Dice {
        count: count.parse().ok().filter(|count| (1..=100).contains(count))?,
        sides: sides.parse().ok().filter(|sides| (1..=1000).contains(sides))?,
        factor: factor.trim().parse().ok().filter(|factor| *factor > 0)?,
        bonus: bonus.trim().parse().ok()?,
    };
    (dice.highest() <= limits::NUMBER).then_some(dice)
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        if self.factor > 1 {
            write!(f, " × {}", self.factor)?;
        }
        if self.bonus > 0 {
            write!(f, " + {}", self.bonus)?;
        }
        Ok(())
    }
}

impl TryFrom<String> for Dice {
    type Error = NotDice;

    fn try_from(text: String) -> Result<Self, NotDice> {
        text.parse()
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        dice.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_reads_back() {
        for (typed, written) in
            [("1d6", "1d6"), ("1d6+1", "1d6 + 1"), ("2d6*4", "2d6 × 4"), ("100d1000*1", "100d1000")]
        {
            let dice: Dice = typed.parse().unwrap();
            assert_eq!(dice.to_string(), written);
            assert_eq!(written.parse(), Ok(dice));
        }
    }

    #[test]
    fn impossible_dice_are_refused() {
        for text in ["", "7", "0d6", "1d0", "101d6", "1d1001", "2d6*0", "2d6*", "100d1000*65535"] {
            assert_eq!(text.parse::<Dice>(), Err(NotDice(text.to_owned())));
        }
    }
}
