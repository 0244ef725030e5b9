//! The canonical way to write dice, which is also how they are stored.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Dice, Expr, Keep, Operator, Pool};

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.lowest_face == 0 {
            return f.write_str("R");
        }
        write!(f, "{}d{}", self.count, self.sides)?;
        self.keep.map_or(Ok(()), |Keep { drops, highest, number }| {
            write!(
                f,
                "{}{}{number}",
                if drops { 'd' } else { 'k' },
                if highest { 'h' } else { 'l' }
            )
        })
    }
}

impl Expr {
    /// Writes the expression with as few parentheses as it needs. `pools` writes each term of dice,
    /// and is told whether a sum in that position would need parentheses.
    pub(super) fn written(&self, pools: &mut impl FnMut(Pool, bool) -> String) -> String {
        self.written_within(0, pools)
    }

    fn written_within(&self, outer: u8, pools: &mut impl FnMut(Pool, bool) -> String) -> String {
        match self {
            Self::Number(number) => number.to_string().replace('-', "−"),
            Self::Pool(pool) => pools(*pool, outer > 1),
            Self::Name(name) => name.clone(),
            Self::Negative(inner) => format!("−{}", inner.written_within(5, pools)),
            Self::Binary(left, operator, right) => {
                let (sign, own, on_its_right) = match operator {
                    Operator::Plus => ('+', 0, 1),
                    Operator::Minus => ('−', 0, 2),
                    Operator::Times => ('×', 3, 4),
                };
                let (left, right) =
                    (left.written_within(own, pools), right.written_within(on_its_right, pools));
                if outer > own {
                    format!("({left} {sign} {right})")
                } else {
                    format!("{left} {sign} {right}")
                }
            }
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.written(&mut |pool, _| pool.to_string()))
    }
}

impl Serialize for Dice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Dice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::stored(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
