//! Words a mistake in a rulebook, or in dice notation.

use crate::rules::dice::{SyntaxError, SyntaxErrorKind};
use crate::rules::limits;
use crate::rules::rulebook::{Cause, Detail};
use crate::web::locale::{Locale, Message};

pub fn syntax_error(kind: &SyntaxErrorKind, locale: Locale) -> Message {
    match kind {
        SyntaxErrorKind::TooLong(limit) => locale.t("dice-too-long").with("limit", limit),
        SyntaxErrorKind::Missing => locale.t("dice-missing"),
        SyntaxErrorKind::Leftover(text) => locale.t("dice-leftover").with("text", text),
        SyntaxErrorKind::Unclosed => locale.t("dice-unclosed"),
        SyntaxErrorKind::Count => locale.t("dice-count").with("limit", limits::DICE_IN_A_TERM),
        SyntaxErrorKind::Sides => locale.t("dice-sides").with("limit", limits::DIE_SIDES),
        SyntaxErrorKind::Kept(count) => locale.t("dice-kept").with("limit", count),
        SyntaxErrorKind::TooDeep => locale.t("dice-deep").with("limit", limits::DICE_DEPTH),
        SyntaxErrorKind::LargeNumber => locale.t("dice-number").with("limit", limits::NUMBER),
        SyntaxErrorKind::Overflow => locale.t("dice-overflow"),
        SyntaxErrorKind::Reroll => locale.t("dice-reroll"),
        SyntaxErrorKind::Rounding => locale.t("dice-rounding"),
        SyntaxErrorKind::DivisionByZero => locale.t("dice-division"),
        SyntaxErrorKind::Arguments(name) => locale.t("dice-arguments").with("name", name),
        SyntaxErrorKind::MisplacedDice => locale.t("dice-misplaced"),
    }
}

/// What is wrong with a rulebook, with its hint.
pub fn mistake_cause(cause: &Cause, locale: Locale) -> Message {
    let message = locale.t_with_arguments(&cause.key, &cause.arguments);
    match cause.detail.as_deref() {
        Some(Detail::Cause(inner)) => message.with("detail", mistake_cause(inner, locale)),
        Some(Detail::Syntax(SyntaxError { position, kind })) => {
            message.with("position", position).with("detail", syntax_error(kind, locale))
        }
        None => message,
    }
}
