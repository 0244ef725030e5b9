//! The status and the sentence for each area's errors.

use std::collections::BTreeMap;
use std::fmt::Display;

use axum::http::StatusCode;

use super::mistakes::{mistake_cause, syntax_error};
use super::problem::{Explain, Problem};
use crate::rules::arithmancy::ArithmancyError;
use crate::rules::character::CharacterError;
use crate::rules::dice::{DiceError, SyntaxError};
use crate::rules::encounter::EncounterError;
use crate::rules::fight::{FightError, LineFault};
use crate::rules::player_data::QuotaError;
use crate::rules::rulebook::RulebookError;
use crate::rules::trail::TrailError;
use crate::rules::typed::truncated;
use crate::rules::{InputError, Refusal, limits};
use crate::store::AccountError;
use crate::web::locale::{Locale, Message};

impl Explain for Refusal {
    fn explain(&self, locale: Locale) -> Problem {
        match self {
            Self::Input(error) => error.explain(locale),
            Self::Dice(error) => error.explain(locale),
            Self::Rulebook(error) => error.explain(locale),
            Self::Character(error) => error.explain(locale),
            Self::Fight(error) => error.explain(locale),
            Self::Encounter(error) => error.explain(locale),
            Self::Trail(error) => error.explain(locale),
            Self::Arithmancy(error) => error.explain(locale),
            Self::Quota(error) => error.explain(locale),
            Self::Inconsistent => invalid(locale.t("refused-inconsistent")),
        }
    }
}

impl Explain for InputError {
    fn explain(&self, locale: Locale) -> Problem {
        let too_long = |message: Message, limit: &usize, length: &usize| {
            invalid(message.with("limit", limit).with("length", length))
        };
        match self {
            Self::OutOfRange(range) => invalid(
                locale.t("refused-range").with("min", range.start()).with("max", range.end()),
            ),
            Self::FieldOutOfRange(field, range) => {
                Self::OutOfRange(range.clone()).explain(locale).in_field(field)
            }
            Self::NotANumberOrChange(range) => invalid(
                locale.t("refused-change").with("min", range.start()).with("max", range.end()),
            ),
            Self::NoAmount => invalid(locale.t("refused-no-amount")),
            Self::Signed(field) => invalid(locale.t("refused-signed")).in_field(field),
            Self::EmptyName => invalid(locale.t("refused-empty-name")),
            Self::NameTooLong { limit, length } => {
                too_long(locale.t("refused-long-name"), limit, length)
            }
            Self::NoteTooLong { limit, length } => {
                too_long(locale.t("refused-long-note"), limit, length)
            }
            Self::NotesTooLong { length } => {
                too_long(locale.t("refused-long-notes"), &limits::NOTES_LENGTH, length)
            }
            Self::NotOneLine => invalid(locale.t("refused-not-one-line")),
            Self::Conflict(theirs) => edit_conflict(theirs, locale),
        }
    }
}

/// Quotes the other device's values, except for the ids that a list of options posts.
fn edit_conflict(theirs: &BTreeMap<String, String>, locale: Locale) -> Problem {
    let texts =
        theirs.iter().filter(|(name, _)| !["list", "option", "pace"].contains(&name.as_str()));
    let quoted: Vec<_> =
        texts.map(|(_, text)| locale.t("quoted").with("text", text).to_string()).collect();
    let mut problem = conflict(match quoted[..] {
        [] => locale.t("refused-conflict"),
        _ => locale.t("refused-conflict-with").with("theirs", quoted.join(", ")),
    });
    problem.theirs = serde_json::to_string(theirs).ok();
    // A stat's editor has only its `value`, which needs no label.
    theirs.keys().filter(|name| *name != "value").fold(problem, |it, name| it.in_field(name))
}

impl Explain for DiceError {
    fn explain(&self, locale: Locale) -> Problem {
        invalid(match self {
            Self::Syntax(SyntaxError { position, kind }) => locale
                .t("refused-dice")
                .with("position", position)
                .with("fault", syntax_error(kind, locale)),
            Self::NotOnTheDice(dice, range) => locale
                .t("refused-real-dice")
                .with("dice", dice)
                .with("min", range.start())
                .with("max", range.end()),
            Self::NotAFace { typed, dice } => {
                locale.t("refused-face").with("text", truncated(typed, 20)).with("dice", dice)
            }
            Self::TooFewFaces(dice) => locale.t("refused-few-faces").with("dice", dice),
            Self::TooManyFaces(dice) | Self::FacesNeeded(dice) => {
                locale.t("refused-faces-needed").with("dice", dice)
            }
            Self::AmbiguousFaces(typed) => {
                locale.t("refused-ambiguous-faces").with("text", truncated(typed, 20))
            }
            Self::TooManyDice(dice) => locale
                .t("refused-many-dice")
                .with("dice", dice)
                .with("count", limits::DICE_IN_A_TERM)
                .with("sides", limits::DIE_SIDES),
            Self::TooLarge => {
                locale.t("refused-large-dice").with("limit", limits::SMALL_DICE_RESULTS)
            }
            Self::TooCostlyForOdds => locale.t("refused-costly"),
        })
    }
}

impl Explain for RulebookError {
    fn explain(&self, locale: Locale) -> Problem {
        match self {
            Self::Mistake(error) => invalid(
                locale
                    .t("refused-mistake")
                    .with("line", error.line)
                    .with("cause", mistake_cause(&error.cause, locale)),
            ),
            Self::UnknownBook(id) => {
                missing(locale.t("refused-unknown-book").with("id", truncated(id, 40)))
            }
            Self::NotInRulebook(id) => {
                invalid(locale.t("refused-not-in-rulebook").with("id", truncated(id, 40)))
            }
        }
    }
}

impl Explain for CharacterError {
    fn explain(&self, locale: Locale) -> Problem {
        match self {
            Self::Input(error) => error.explain(locale),
            Self::Rulebook(error) => error.explain(locale),
            Self::Dice(error) => error.explain(locale),
            Self::NoPointsLeft => invalid(locale.t("refused-no-points")),
            Self::CannotCarryOver => invalid(locale.t("refused-carry-over")),
            Self::AlreadyCarriedOver => invalid(locale.t("refused-carried-over")),
            Self::NotPossibleNow => invalid(locale.t("refused-not-now")),
            Self::TooManyPicks(count) => invalid(locale.t("refused-many-picks").count(count)),
            Self::TooLarge => invalid(locale.t("refused-large-hero")),
            Self::TooManyExtras => {
                invalid(locale.t("refused-many-extras").with("limit", limits::EXTRAS))
            }
            Self::TooManyItems => {
                invalid(locale.t("refused-many-items").with("limit", limits::ITEMS))
            }
            Self::TooManyThings => {
                invalid(locale.t("refused-many-things").with("limit", limits::THINGS_IN_AN_ENTRY))
            }
            Self::NothingToRestore => conflict(locale.t("refused-nothing-to-restore")),
            Self::JustSpent => conflict(locale.t("refused-just-spent")),
            Self::ExtraGone => missing(locale.t("refused-extra-gone")),
            Self::ItemGone => missing(locale.t("refused-item-gone")),
            Self::RollGone => missing(locale.t("refused-roll-gone")),
            Self::NotRolledYet => invalid(locale.t("refused-not-rolled")),
            Self::NotChosenYet => invalid(locale.t("refused-not-chosen")),
        }
    }
}

impl Explain for FightError {
    fn explain(&self, locale: Locale) -> Problem {
        match self {
            Self::Input(error) => error.explain(locale),
            Self::Dice(error) => error.explain(locale),
            Self::Rulebook(error) => error.explain(locale),
            Self::Encounter(error) => error.explain(locale),
            Self::NoFight => conflict(locale.t("refused-no-fight")),
            Self::RoundUnfinished => conflict(locale.t("refused-round-unfinished")),
            Self::FoeLacksStats(name) => invalid(locale.t("refused-foe-stats").with("name", name)),
            Self::FoeLine { fault, text, stats } => {
                let message = match fault {
                    LineFault::Incomplete => locale.t("refused-foe-incomplete"),
                    LineFault::UnknownStat => locale.t("refused-foe-unknown-stat"),
                    LineFault::TooManyNumbers => locale.t("refused-foe-many-numbers"),
                };
                let stats: Vec<_> = stats.iter().map(|name| locale.foe_stat_name(name)).collect();
                invalid(message.with("text", truncated(text, 40)).with("stats", stats.join(", ")))
            }
            Self::NoSuchOffer => invalid(locale.t("refused-not-now")),
            Self::Character(error) => error.explain(locale),
            Self::UnusedDice(rest) => {
                invalid(locale.t("refused-unused-dice").with("text", truncated(rest, 40)))
            }
            Self::EndlessTurn => {
                invalid(locale.t("refused-endless-turn").with("limit", limits::TURN_STEPS))
            }
            Self::NoFightInBook => invalid(locale.t("refused-no-fight-in-book")),
            Self::RoundTooLarge => invalid(locale.t("refused-large-round")),
            Self::OtherKind => conflict(locale.t("refused-other-kind")),
            Self::TooCostlyForOdds => invalid(locale.t("no-odds-costly")),
            Self::NotInGamebookFight => invalid(locale.t("refused-not-in-fight")),
        }
    }
}

impl Explain for EncounterError {
    fn explain(&self, locale: Locale) -> Problem {
        match self {
            Self::Input(error) => error.explain(locale),
            Self::Dice(error) => error.explain(locale),
            Self::InField(field, error) => error.explain(locale).in_field(field),
            Self::CombatantGone => missing(locale.t("refused-combatant-gone")),
            Self::CreatureGone => missing(locale.t("refused-creature-gone")),
            Self::NobodySelected => invalid(locale.t("refused-nobody-selected")),
            Self::NotAnInitiative => {
                invalid(locale.t("refused-initiative").with("limit", limits::NUMBER))
            }
            Self::NotASide => invalid(locale.t("refused-side")),
            Self::NotTied(name) => conflict(locale.t("refused-not-tied").with("name", name)),
            Self::NotDying(name) => conflict(locale.t("refused-not-dying").with("name", name)),
            Self::NoParty => invalid(locale.t("refused-no-party")),
            Self::InPartyAlready(name) => invalid(locale.t("refused-in-party").with("name", name)),
            Self::TooLarge => invalid(locale.t("refused-large-encounter")),
            Self::TooManyStatBlocks => invalid(locale.t("refused-many-stat-blocks")),
            Self::NoHitPoints(name) => invalid(locale.t("refused-no-hp").with("name", name)),
            Self::TooManyCombatants => {
                invalid(locale.t("refused-many-combatants").with("limit", limits::COMBATANTS))
            }
            Self::TooManyConditions => {
                invalid(locale.t("refused-many-conditions").with("limit", limits::CONDITIONS))
            }
        }
    }
}

impl Explain for TrailError {
    fn explain(&self, locale: Locale) -> Problem {
        match self {
            Self::Input(error) => error.explain(locale),
            Self::NotASection => invalid(locale.t("refused-section")),
            Self::SectionTooLong { length } => invalid(
                locale
                    .t("refused-long-section")
                    .with("limit", limits::SECTION_LENGTH)
                    .with("length", length),
            ),
            Self::NoChoices => invalid(locale.t("refused-no-choices")),
            Self::TooManyChoices => {
                invalid(locale.t("refused-many-choices").with("limit", limits::CHOICES))
            }
            Self::SectionFull => {
                invalid(locale.t("refused-section-full").with("limit", limits::ANNOTATIONS))
            }
            Self::TooManyTicks => {
                invalid(locale.t("refused-many-ticks").with("limit", limits::TICKED_SECTIONS))
            }
            Self::BookmarkGone => missing(locale.t("refused-bookmark-gone")),
            Self::BookmarkDamaged => invalid(locale.t("refused-bookmark-damaged")),
            Self::VisitGone => missing(locale.t("refused-visit-gone")),
            Self::FightGone => conflict(locale.t("refused-fight-gone")),
        }
    }
}

impl Explain for ArithmancyError {
    fn explain(&self, locale: Locale) -> Problem {
        invalid(match self {
            Self::Input(error) => return error.explain(locale),
            Self::NoTables => locale.t("refused-no-tables"),
            Self::NoSuchTable { table, highest } => {
                locale.t("refused-no-such-table").with("table", table).with("highest", highest)
            }
            Self::PinnedPastTen(table) => locale
                .t("settings-unsaved")
                .with("cause", locale.t("refused-pin").with("table", table)),
            Self::NoKinds => {
                locale.t("settings-unsaved").with("cause", locale.t("refused-no-kinds"))
            }
            Self::Locked => return Problem::new(StatusCode::FORBIDDEN, locale.t("refused-locked")),
            Self::UnknownTimeZone(name) => {
                locale.t("refused-time-zone").with("name", truncated(name, 40))
            }
            Self::NotEnoughGold(gold) => locale.t("refused-gold").count(gold),
            Self::NoRoomInTrunk(held) => locale.t("refused-trunk-full").count(held),
            Self::NotOwned => locale.t("refused-not-owned"),
        })
    }
}

impl Explain for QuotaError {
    fn explain(&self, locale: Locale) -> Problem {
        let message = match self {
            Self::Characters => locale.t("refused-many-characters"),
            Self::Encounters => locale.t("refused-many-encounters"),
            Self::Creatures => locale.t("refused-many-creatures"),
            Self::Learners => locale.t("refused-many-learners"),
            Self::Rulebooks => locale.t("refused-many-rulebooks"),
            Self::Titles => locale.t("refused-many-titles"),
            Self::Attempts => locale.t("refused-many-attempts"),
            Self::Bookmarks => locale.t("refused-many-bookmarks"),
        };
        invalid(message.with("limit", self.limit()))
    }
}

impl Explain for AccountError {
    fn explain(&self, locale: Locale) -> Problem {
        match self {
            Self::DeadLink => {
                missing(locale.t("refused-link").with("minutes", limits::LINK_MINUTES))
            }
            Self::WrongKey => invalid(locale.t("refused-key")),
            Self::LastWayIn => invalid(locale.t("refused-last-way-in")),
        }
    }
}

fn invalid(message: impl Display) -> Problem {
    Problem::new(StatusCode::UNPROCESSABLE_ENTITY, message)
}

fn missing(message: impl Display) -> Problem {
    Problem::new(StatusCode::NOT_FOUND, message)
}

fn conflict(message: impl Display) -> Problem {
    Problem::new(StatusCode::CONFLICT, message)
}
