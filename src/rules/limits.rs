//! The limits that `docs/reference.md` promises. Lengths count characters.

/// No stat or amount is further from zero than this.
pub const NUMBER: i32 = 999_999;
pub const NAME_LENGTH: usize = 80;
pub const ITEM_NAME_LENGTH: usize = 60;
pub const NOTES_LENGTH: usize = 100_000;
pub const ITEMS: usize = 500;
pub const CHARACTERS: usize = 500;
pub const ENCOUNTERS: usize = 500;
pub const LEARNERS: usize = 50;
pub const COMBATANTS: u8 = 200;
pub const CONDITIONS: usize = 20;
pub const CONDITION_LENGTH: usize = 60;
pub const JOURNAL_STEPS: i64 = 100_000;
pub const REMEMBERED_ROLLS: usize = 10;
/// How long something deleted can be restored.
pub const TRASH_DAYS: i64 = 30;
