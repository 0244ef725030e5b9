//! The rules' refusals, as a status and a sentence.

use axum::http::StatusCode;

use super::error::{Problem, shortened};
use super::words::{Message, Words};
use crate::rules::dice::{Fault, NotDice};
use crate::rules::{Refusal, limits};

#[expect(clippy::too_many_lines, reason = "one arm for each refusal")]
pub fn message(refusal: &Refusal, words: Words) -> Message {
    match refusal {
        Refusal::OutOfRange(range) | Refusal::FieldOutOfRange(_, range) => {
            words.t("refused-range").with("min", range.start()).with("max", range.end())
        }
        Refusal::EmptyName => words.t("refused-empty-name"),
        Refusal::NameTooLong { limit, length } => {
            words.t("refused-long-name").with("limit", limit).with("length", length)
        }
        Refusal::NotesTooLong { length } => {
            words.t("refused-long-notes").with("limit", limits::NOTES_LENGTH).with("length", length)
        }
        Refusal::NoteTooLong { limit, length } => {
            words.t("refused-long-note").with("limit", limit).with("length", length)
        }
        Refusal::NotOneLine => words.t("refused-not-one-line"),
        Refusal::NotASection => words.t("refused-section"),
        Refusal::SectionTooLong { length } => words
            .t("refused-long-section")
            .with("limit", limits::SECTION_LENGTH)
            .with("length", length),
        Refusal::TooManyChoices => words.t("refused-many-choices").with("limit", limits::CHOICES),
        Refusal::SectionFull => words.t("refused-section-full").with("limit", limits::JOTTINGS),
        Refusal::TooManyTicks => {
            words.t("refused-many-ticks").with("limit", limits::TICKED_SECTIONS)
        }
        Refusal::TooManyBookmarks => {
            words.t("refused-many-bookmarks").with("limit", limits::BOOKMARKS)
        }
        Refusal::TooManyTitles => words.t("refused-many-titles").with("limit", limits::TITLES),
        Refusal::BookmarkGone => words.t("refused-bookmark-gone"),
        Refusal::VisitGone => words.t("refused-visit-gone"),
        Refusal::Inconsistent => words.t("refused-inconsistent"),
        Refusal::NotDice(NotDice { position, fault }) => words
            .t("refused-dice")
            .with("position", position)
            .with("fault", dice_fault(fault, words)),
        Refusal::NotOnTheDice(dice, range) => words
            .t("refused-real-dice")
            .with("dice", dice)
            .with("min", range.start())
            .with("max", range.end()),
        Refusal::DiceTooLarge => {
            words.t("refused-large-dice").with("limit", limits::SMALL_DICE_RESULTS)
        }
        Refusal::TooCostlyForOdds => words.t("refused-costly"),
        Refusal::Mistake(mistake) => {
            words.t("refused-mistake").with("line", mistake.line).with("cause", &mistake.cause)
        }
        Refusal::NotPossibleNow => words.t("refused-not-now"),
        Refusal::FoeLacksStats(name) => words.t("refused-foe-stats").with("name", name),
        Refusal::TooManyTotals(count) => words.t("refused-many-totals").count(count),
        Refusal::ShiftingStats => words.t("no-odds-shifting"),
        Refusal::RoundUnfinished => words.t("refused-round-unfinished"),
        Refusal::TooManyPicks(count) => words.t("refused-many-picks").count(count),
        Refusal::TooManyExtras => words.t("refused-many-extras").with("limit", limits::EXTRAS),
        Refusal::TooManyRulebooks => {
            words.t("refused-many-rulebooks").with("limit", limits::RULEBOOKS)
        }
        Refusal::TooManyItems => words.t("refused-many-items").with("limit", limits::ITEMS),
        Refusal::TooManyCharacters => {
            words.t("refused-many-characters").with("limit", limits::CHARACTERS)
        }
        Refusal::TooManyEncounters => {
            words.t("refused-many-encounters").with("limit", limits::ENCOUNTERS)
        }
        Refusal::TooManyLearners => {
            words.t("refused-many-learners").with("limit", limits::LEARNERS)
        }
        Refusal::TooManyCombatants => {
            words.t("refused-many-combatants").with("limit", limits::COMBATANTS)
        }
        Refusal::TooManyConditions => {
            words.t("refused-many-conditions").with("limit", limits::CONDITIONS)
        }
        Refusal::CombatantGone => words.t("refused-combatant-gone"),
        Refusal::NoHitPoints(name) => words.t("refused-no-hp").with("name", name),
        Refusal::NoFight => words.t("refused-no-fight"),
        Refusal::NotInGamebookFight => words.t("refused-not-in-fight"),
        Refusal::UnknownBook(id) => words.t("refused-unknown-book").with("id", shortened(id, 40)),
        Refusal::NotInRulebook(id) => {
            words.t("refused-not-in-rulebook").with("id", shortened(id, 40))
        }
        Refusal::ItemGone => words.t("refused-item-gone"),
        Refusal::RollGone => words.t("refused-roll-gone"),
        Refusal::JournalMoved => words.t("refused-journal-moved"),
        Refusal::NotRolledYet => words.t("refused-not-rolled"),
        Refusal::NotChosenYet => words.t("refused-not-chosen"),
        Refusal::NoTables => words.t("refused-no-tables"),
        Refusal::NoSuchTable { table, highest } => {
            words.t("refused-no-such-table").with("table", table).with("highest", highest)
        }
        Refusal::UnknownTimeZone(name) => {
            words.t("refused-time-zone").with("name", shortened(name, 40))
        }
        Refusal::NotEnoughGold(gold) => words.t("refused-gold").count(gold),
        Refusal::NoRoomInTrunk(held) => words.t("refused-trunk-full").count(held),
        Refusal::DeadLink => words.t("refused-link").with("minutes", limits::LINK_MINUTES),
        Refusal::WrongKey => words.t("refused-key"),
        Refusal::LastWayIn => words.t("refused-last-way-in"),
        Refusal::NotOwned => words.t("refused-not-owned"),
    }
}

fn dice_fault(fault: &Fault, words: Words) -> Message {
    match fault {
        Fault::TooLong => words.t("dice-too-long").with("limit", limits::DICE_LENGTH),
        Fault::Missing => words.t("dice-missing"),
        Fault::Leftover(text) => words.t("dice-leftover").with("text", text),
        Fault::Unclosed => words.t("dice-unclosed"),
        Fault::Count => words.t("dice-count").with("limit", limits::DICE_IN_A_TERM),
        Fault::Sides => words.t("dice-sides").with("limit", limits::DIE_SIDES),
        Fault::Kept(count) => words.t("dice-kept").with("limit", count),
        Fault::TooDeep => words.t("dice-deep").with("limit", limits::DICE_DEPTH),
        Fault::LargeNumber => words.t("dice-number").with("limit", limits::NUMBER),
        Fault::Overflow => words.t("dice-overflow"),
    }
}

pub fn word(refusal: &Refusal, words: Words) -> Problem {
    let status = match refusal {
        Refusal::UnknownBook(_)
        | Refusal::ItemGone
        | Refusal::RollGone
        | Refusal::BookmarkGone
        | Refusal::DeadLink
        | Refusal::VisitGone
        | Refusal::CombatantGone => StatusCode::NOT_FOUND,
        Refusal::JournalMoved | Refusal::NoFight | Refusal::RoundUnfinished => StatusCode::CONFLICT,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    };
    let field =
        if let Refusal::FieldOutOfRange(field, _) = refusal { Some(field.clone()) } else { None };
    Problem { field, ..Problem::new(status, &message(refusal, words)) }
}
