//! The rules' refusals, as a status and a sentence.

use axum::http::StatusCode;

use super::problem::{Explain, shortened};
use crate::rules::dice::{Fault, NotDice};
use crate::rules::{Refusal, limits};
use crate::web::locale::{Locale, Message};

#[expect(clippy::too_many_lines, reason = "one arm for each refusal")]
fn message(refusal: &Refusal, locale: Locale) -> Message {
    match refusal {
        Refusal::OutOfRange(range) | Refusal::FieldOutOfRange(_, range) => {
            locale.t("refused-range").with("min", range.start()).with("max", range.end())
        }
        Refusal::EmptyName => locale.t("refused-empty-name"),
        Refusal::NameTooLong { limit, length } => {
            locale.t("refused-long-name").with("limit", limit).with("length", length)
        }
        Refusal::NotesTooLong { length } => locale
            .t("refused-long-notes")
            .with("limit", limits::NOTES_LENGTH)
            .with("length", length),
        Refusal::NoteTooLong { limit, length } => {
            locale.t("refused-long-note").with("limit", limit).with("length", length)
        }
        Refusal::NotOneLine => locale.t("refused-not-one-line"),
        Refusal::NotASection => locale.t("refused-section"),
        Refusal::SectionTooLong { length } => locale
            .t("refused-long-section")
            .with("limit", limits::SECTION_LENGTH)
            .with("length", length),
        Refusal::TooManyChoices => locale.t("refused-many-choices").with("limit", limits::CHOICES),
        Refusal::SectionFull => locale.t("refused-section-full").with("limit", limits::JOTTINGS),
        Refusal::TooManyTicks => {
            locale.t("refused-many-ticks").with("limit", limits::TICKED_SECTIONS)
        }
        Refusal::TooManyBookmarks => {
            locale.t("refused-many-bookmarks").with("limit", limits::BOOKMARKS)
        }
        Refusal::TooManyTitles => locale.t("refused-many-titles").with("limit", limits::TITLES),
        Refusal::BookmarkGone => locale.t("refused-bookmark-gone"),
        Refusal::VisitGone => locale.t("refused-visit-gone"),
        Refusal::Inconsistent => locale.t("refused-inconsistent"),
        Refusal::NotDice(NotDice { position, fault }) => locale
            .t("refused-dice")
            .with("position", position)
            .with("fault", dice_fault(fault, locale)),
        Refusal::NotOnTheDice(dice, range) => locale
            .t("refused-real-dice")
            .with("dice", dice)
            .with("min", range.start())
            .with("max", range.end()),
        Refusal::DiceTooLarge => {
            locale.t("refused-large-dice").with("limit", limits::SMALL_DICE_RESULTS)
        }
        Refusal::TooCostlyForOdds => locale.t("refused-costly"),
        Refusal::Mistake(mistake) => {
            locale.t("refused-mistake").with("line", mistake.line).with("cause", &mistake.cause)
        }
        Refusal::NotPossibleNow => locale.t("refused-not-now"),
        Refusal::FoeLacksStats(name) => locale.t("refused-foe-stats").with("name", name),
        Refusal::TooManyTotals(count) => locale.t("refused-many-totals").count(count),
        Refusal::ShiftingStats => locale.t("no-odds-shifting"),
        Refusal::RoundUnfinished => locale.t("refused-round-unfinished"),
        Refusal::TooManyPicks(count) => locale.t("refused-many-picks").count(count),
        Refusal::TooManyExtras => locale.t("refused-many-extras").with("limit", limits::EXTRAS),
        Refusal::TooManyRulebooks => {
            locale.t("refused-many-rulebooks").with("limit", limits::RULEBOOKS)
        }
        Refusal::TooManyItems => locale.t("refused-many-items").with("limit", limits::ITEMS),
        Refusal::TooManyCharacters => {
            locale.t("refused-many-characters").with("limit", limits::CHARACTERS)
        }
        Refusal::TooManyEncounters => {
            locale.t("refused-many-encounters").with("limit", limits::ENCOUNTERS)
        }
        Refusal::TooManyLearners => {
            locale.t("refused-many-learners").with("limit", limits::LEARNERS)
        }
        Refusal::TooManyCombatants => {
            locale.t("refused-many-combatants").with("limit", limits::COMBATANTS)
        }
        Refusal::TooManyConditions => {
            locale.t("refused-many-conditions").with("limit", limits::CONDITIONS)
        }
        Refusal::CombatantGone => locale.t("refused-combatant-gone"),
        Refusal::NoHitPoints(name) => locale.t("refused-no-hp").with("name", name),
        Refusal::NoFight => locale.t("refused-no-fight"),
        Refusal::NotInGamebookFight => locale.t("refused-not-in-fight"),
        Refusal::UnknownBook(id) => locale.t("refused-unknown-book").with("id", shortened(id, 40)),
        Refusal::NotInRulebook(id) => {
            locale.t("refused-not-in-rulebook").with("id", shortened(id, 40))
        }
        Refusal::ItemGone => locale.t("refused-item-gone"),
        Refusal::RollGone => locale.t("refused-roll-gone"),
        Refusal::JournalMoved => locale.t("refused-journal-moved"),
        Refusal::NotRolledYet => locale.t("refused-not-rolled"),
        Refusal::NotChosenYet => locale.t("refused-not-chosen"),
        Refusal::NoTables => locale.t("refused-no-tables"),
        Refusal::NoSuchTable { table, highest } => {
            locale.t("refused-no-such-table").with("table", table).with("highest", highest)
        }
        Refusal::UnknownTimeZone(name) => {
            locale.t("refused-time-zone").with("name", shortened(name, 40))
        }
        Refusal::NotEnoughGold(gold) => locale.t("refused-gold").count(gold),
        Refusal::NoRoomInTrunk(held) => locale.t("refused-trunk-full").count(held),
        Refusal::DeadLink => locale.t("refused-link").with("minutes", limits::LINK_MINUTES),
        Refusal::WrongKey => locale.t("refused-key"),
        Refusal::LastWayIn => locale.t("refused-last-way-in"),
        Refusal::NotOwned => locale.t("refused-not-owned"),
    }
}

fn dice_fault(fault: &Fault, locale: Locale) -> Message {
    match fault {
        Fault::TooLong => locale.t("dice-too-long").with("limit", limits::DICE_LENGTH),
        Fault::Missing => locale.t("dice-missing"),
        Fault::Leftover(text) => locale.t("dice-leftover").with("text", text),
        Fault::Unclosed => locale.t("dice-unclosed"),
        Fault::Count => locale.t("dice-count").with("limit", limits::DICE_IN_A_TERM),
        Fault::Sides => locale.t("dice-sides").with("limit", limits::DIE_SIDES),
        Fault::Kept(count) => locale.t("dice-kept").with("limit", count),
        Fault::TooDeep => locale.t("dice-deep").with("limit", limits::DICE_DEPTH),
        Fault::LargeNumber => locale.t("dice-number").with("limit", limits::NUMBER),
        Fault::Overflow => locale.t("dice-overflow"),
    }
}

impl Explain for Refusal {
    fn message(&self, locale: Locale) -> Message {
        message(self, locale)
    }

    fn status(&self) -> StatusCode {
        match self {
            Self::UnknownBook(_)
            | Self::ItemGone
            | Self::RollGone
            | Self::BookmarkGone
            | Self::DeadLink
            | Self::VisitGone
            | Self::CombatantGone => StatusCode::NOT_FOUND,
            Self::JournalMoved | Self::NoFight | Self::RoundUnfinished => StatusCode::CONFLICT,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        }
    }

    fn field(&self) -> Option<&str> {
        if let Self::FieldOutOfRange(field, _) = self { Some(field) } else { None }
    }
}
