use std::ops::RangeInclusive;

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
}
