use std::ops::RangeInclusive;

use super::dice::NotDice;
use super::rulebook::Mistake;

/// Why the rules turn an action down. This is data: the web room words it in
/// the reader's language.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Refusal {
    /// Not a whole number, or one outside this range.
    OutOfRange(RangeInclusive<i32>),
    /// As above, for one field among several that were typed together.
    FieldOutOfRange(String, RangeInclusive<i32>),
    EmptyName,
    NameTooLong {
        limit: usize,
        length: usize,
    },
    NotesTooLong {
        length: usize,
    },
    NotOneLine,
    NotASection,
    SectionTooLong {
        length: usize,
    },
    TooManyChoices,
    SectionFull,
    TooManyTicks,
    TooManyBookmarks,
    TooManyTitles,
    BookmarkGone,
    /// The steps of that section were undone, or have left the journal.
    VisitGone,
    /// Of something in a file: no play could have led to it.
    Inconsistent,
    NoteTooLong {
        limit: usize,
        length: usize,
    },
    NotDice(NotDice),
    /// A total that these dice cannot show.
    NotOnTheDice(String, RangeInclusive<i32>),
    /// Dice with too many results for a fight.
    DiceTooLarge,
    TooCostlyForOdds,
    Mistake(Mistake),
    /// Its condition does not hold, or there is not the Luck for it.
    NotPossibleNow,
    /// The foe of this name lacks a number that a round needs.
    FoeLacksStats(String),
    RoundUnfinished,
    /// More totals of real dice were typed than this, which is all that can be used.
    TooManyTotals(usize),
    ShiftingStats,
    TooManyPicks(u16),
    TooManyExtras,
    TooManyRulebooks,
    TooManyItems,
    TooManyCharacters,
    TooManyEncounters,
    TooManyLearners,
    TooManyCombatants,
    TooManyConditions,
    UnknownBook(String),
    /// An id that the rulebook does not define.
    NotInRulebook(String),
    ItemGone,
    RollGone,
    CombatantGone,
    /// Damage or healing for the combatant of this name, who has no HP.
    NoHitPoints(String),
    NoFight,
    /// An action that only a saved encounter has, such as a turn.
    NotInGamebookFight,
    /// Undo or redo would take another step than the one on its button.
    JournalMoved,
    /// Creation has not reached this step, or its draft is gone.
    NotRolledYet,
    NotChosenYet,
    /// A practice round was asked for, on no table.
    NoTables,
    NoSuchTable {
        table: u8,
        highest: u8,
    },
    UnknownTimeZone(String),
    /// By this much.
    NotEnoughGold(u32),
    /// The learner has this many already.
    NoRoomInTrunk(u32),
    NotOwned,
    /// Used, expired, or never made.
    DeadLink,
    WrongKey,
    /// Without this device, nothing would lead to the player's things.
    LastWayIn,
}
