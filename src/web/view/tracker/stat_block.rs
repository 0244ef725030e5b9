//! A creature's traits and actions, split so that their dice can be tapped.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::rules::typed;

/// Dice such as `2d6 + 3`, or a lone bonus such as the `+4` of `+4 to hit`.
static ROLL: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let dice = r"\b\d*[dD]\d+\b(?:[ \xA0]*[-+−–][ \xA0]*\d+(?:[dD]\d+)?\b)*";
    Regex::new(&format!(r"{dice}|(?<bonus>\B[-+−]\d{{1,2}}\b)")).ok()
});

/// A paragraph's first sentence is its name if it is no longer than this, as in `Bite. Melee attack…`.
const HEADING_BYTES: usize = 60;

/// One line of a stat block.
pub struct Paragraph<'a> {
    pub heading: &'a str,
    pub pieces: Vec<Piece<'a>>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Piece<'a> {
    pub text: &'a str,
    /// What a tap on it rolls. A bonus is added to a d20.
    pub dice: Option<String>,
}

pub fn paragraphs(text: &str) -> Vec<Paragraph<'_>> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(paragraph).collect()
}

fn paragraph(line: &str) -> Paragraph<'_> {
    let end = [". ", ": "].iter().filter_map(|mark| line.find(mark)).min();
    let is_heading = |(heading, _): &(&str, &str)| {
        heading.len() <= HEADING_BYTES && pieces(heading).iter().all(|it| it.dice.is_none())
    };
    let parts = end.and_then(|end| line.split_at_checked(end + 1)).filter(is_heading);
    let (heading, rest) = parts.unwrap_or(("", line));
    Paragraph { heading, pieces: pieces(rest) }
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    let plain = |text: Option<_>| Piece { text: text.unwrap_or_default(), dice: None };
    let (mut pieces, mut done) = (Vec::new(), 0);
    for found in ROLL.iter().flat_map(|pattern| pattern.captures_iter(text)) {
        let Some(roll) = found.get(0) else { continue };
        let before = if found.name("bonus").is_some() { "d20" } else { "" };
        let dice = format!("{before}{}", roll.as_str());
        if typed::dice(&dice).is_ok() {
            // Its brackets go with it, or a line could break between them.
            let wider = text.get(roll.start().saturating_sub(1)..=roll.end());
            let enclosed = wider.filter(|it| it.starts_with('(') && it.ends_with(')'));
            let start = roll.start().saturating_sub(enclosed.is_some().into());
            let own = enclosed.unwrap_or(roll.as_str());
            pieces.push(plain(text.get(done..start)));
            pieces.push(Piece { text: own, dice: Some(dice) });
            done = start + own.len();
        }
    }
    pieces.push(plain(text.get(done..)));
    pieces
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded;

    #[test]
    fn dice_and_bonuses_are_found_and_other_numbers_are_not() {
        for (text, expected) in [
            ("+4 to hit, 5 (1d6 + 2) and 3 (d6)", &["d20+4", "1d6 + 2", "d6"][..]),
            ("2D8−1d4\u{a0}+\u{a0}3. Dex 9 (-1)", &["2D8−1d4\u{a0}+\u{a0}3", "d20-1"]),
            ("Recharge 5-6, range 30/120, 3rd, and2, 1d0, 20-foot", &[]),
        ] {
            let found: Vec<_> = pieces(text).into_iter().filter_map(|it| it.dice).collect();
            assert_eq!(found, expected, "{text}");
        }
    }

    #[test]
    fn a_short_first_sentence_without_dice_is_the_heading() {
        let all = paragraphs("Bite. It hurts.\n\nSpeed: 30 ft.\nDeals 1d6. Twice.\nReactions");
        assert_eq!(
            all.iter().map(|it| it.heading).collect::<Vec<_>>(),
            ["Bite.", "Speed:", "", ""]
        );
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn no_text_is_lost(line in "[ad126+−é.: ()]{0,30}") {
            let Paragraph { heading, pieces } = paragraph(&line);
            let rest: String = pieces.iter().map(|it| it.text).collect();
            prop_assert_eq!(format!("{heading}{rest}"), line);
        }
    }
}
