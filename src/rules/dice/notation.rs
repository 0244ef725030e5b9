//! The canonical way to write dice, which is also how they are stored.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::pool::{Keep, Kind, Reroll};
use super::{Dice, Expr, Operator, Pool};

impl Pool {
    /// Writes the term with these texts for its count, its sides and its target.
    fn written(self, [count, sides, target]: [String; 3]) -> String {
        let dice = match self.kind {
            Kind::Digit => "R".to_owned(),
            Kind::TensAndUnits => "d66".to_owned(),
            Kind::Fudge => format!("{count}dF"),
            Kind::Plain => format!("{count}d{sides}"),
        };
        let reroll = self
            .reroll
            .map(|Reroll { face, once }| format!("{}{face}", if once { "ro" } else { "r" }));
        let keep = self.keep.map(|Keep { drops, highest, number }| {
            format!("{}{}{number}", if drops { 'd' } else { 'k' }, if highest { 'h' } else { 'l' })
        });
        // The space keeps `! =6` from reading as "not equal".
        let space = if self.explodes && keep.is_none() { " " } else { "" };
        let success = self.success.map(|(comparison, _)| format!("{space}{comparison}{target}"));
        let suffixes = [reroll, self.explodes.then(|| "!".to_owned()), keep, success];
        suffixes.into_iter().flatten().fold(dice, |all, suffix| all + &suffix)
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = [self.count, self.sides, self.success.map_or(0, |(_, target)| target)];
        f.write_str(&self.written(numbers.map(|number| number.to_string())))
    }
}

impl Expr {
    /// Writes the expression with as few parentheses as it needs. `pools` writes each term of dice,
    /// and is told whether a sum in that position would need parentheses.
    pub(super) fn written(&self, pools: &mut impl FnMut(Pool, bool) -> String) -> String {
        self.written_within(0, pools)
    }

    /// `outer` says how tightly what is around it binds.
    fn written_within(&self, outer: u8, pools: &mut impl FnMut(Pool, bool) -> String) -> String {
        let mut call = |name: &str| {
            let arguments: Vec<_> = self.parts().iter().map(|it| it.written(pools)).collect();
            format!("{name}({})", arguments.join(", "))
        };
        let (left, sign, own, on_its_right, right) = match self {
            Self::Number(number) => return number.to_string().replace('-', "−"),
            Self::Name(name) => return name.text.clone(),
            Self::If(_) => return call("if"),
            Self::Lookup(name, _) => return call(name),
            Self::Pool(pool) => return pools(*pool, outer > 4),
            Self::Negative(inner) => return format!("−{}", inner.written_within(8, pools)),
            Self::Computed(pool, parts) => {
                return pool.written(parts.each_ref().map(|part| match part {
                    Self::Number(number) => number.to_string(),
                    _ => format!("({})", part.written(pools)),
                }));
            }
            Self::Binary(left, operator, right) => match operator {
                Operator::Min => return call("min"),
                Operator::Max => return call("max"),
                Operator::Divide(rounding) => {
                    let (left, right) =
                        (left.written_within(6, pools), right.written_within(8, pools));
                    return format!("{rounding}({left} / {right})");
                }
                Operator::Or => (left, "or".to_owned(), 0, 1, right),
                Operator::And => (left, "and".to_owned(), 1, 2, right),
                Operator::Compare(comparison) => (left, comparison.to_string(), 2, 3, right),
                Operator::Plus => (left, "+".to_owned(), 3, 4, right),
                Operator::Minus => (left, "−".to_owned(), 3, 5, right),
                Operator::Times => (left, "×".to_owned(), 6, 7, right),
            },
        };
        let on_its_left = if own == 2 { 3 } else { own };
        let (left, right) =
            (left.written_within(on_its_left, pools), right.written_within(on_its_right, pools));
        if outer > own {
            format!("({left} {sign} {right})")
        } else {
            format!("{left} {sign} {right}")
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
