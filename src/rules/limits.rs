//! The limits that `docs/reference.md` promises. Lengths count characters.

/// No stat or amount is further from zero than this.
pub const NUMBER: i32 = 999_999;
pub const NAME_LENGTH: usize = 80;
pub const ITEM_NAME_LENGTH: usize = 60;
/// What is typed in an item field, which may list several things.
pub const ITEM_ENTRY_LENGTH: usize = 500;
pub const THINGS_IN_AN_ENTRY: usize = 30;
pub const NOTES_LENGTH: usize = 100_000;
pub const ITEMS: usize = 500;
pub const CHARACTERS: usize = 500;
pub const ENCOUNTERS: usize = 500;
pub const LEARNERS: usize = 50;
pub const COMBATANTS: u8 = 200;
/// The printed lines of all the foes who are added at once.
pub const FOE_LINES_LENGTH: usize = 20_000;
pub const CONDITIONS: usize = 20;
pub const CONDITION_LENGTH: usize = 60;
/// How long a condition can be timed for.
pub const ROUNDS: i32 = 9999;
pub const COMBATANT_NOTE_LENGTH: usize = 1000;
pub const CREATURES: usize = 10_000;
/// How many of a party member's earlier names are remembered.
pub const FORMER_NAMES: usize = 10;
pub const CHALLENGE_LENGTH: usize = 40;
/// A creature's traits, its actions, or an encounter's notes.
pub const STAT_BLOCK_LENGTH: usize = 20_000;
/// The text of all the different stat blocks of one encounter.
pub const STAT_BLOCKS_BYTES: usize = 1_000_000;
/// How many of the player's own conditions stay on offer.
pub const RECENT_CONDITIONS: u8 = 6;
pub const JOURNAL_STEPS: i64 = 100_000;
pub const REMEMBERED_ROLLS: usize = 10;
/// How long something deleted can be restored.
pub const TRASH_DAYS: i64 = 30;
/// How long a link for a new device works.
pub const LINK_MINUTES: i64 = 10;
pub const NOTE_LENGTH: usize = 200;
/// A character's own counters, lists and effects, together.
pub const EXTRAS: usize = 50;

pub const SECTION_LENGTH: usize = 12;
pub const SECTION_NOTE_LENGTH: usize = 1000;
/// How many choices can be noted for one section.
pub const CHOICES: usize = 30;
/// A section's notes, choices and marks, from all attempts together.
pub const ANNOTATIONS: usize = 1000;
/// How many events of one visit are remembered, such as a foe met or an item found.
pub const VISIT_EVENTS: usize = 500;
/// How much of a search on a map is read.
pub const SEARCH_LENGTH: usize = 100;
pub const TICKS: u8 = 12;
pub const TICKED_SECTIONS: usize = 2000;
pub const BOOKMARKS: u8 = 100;
pub const TITLES: u32 = 1000;
/// How many attempts one title can have.
pub const ATTEMPTS: usize = 50_000;
pub const SECTIONS_DRAWN: usize = 600;
pub const SECTIONS_LISTED: usize = 5000;
/// How many rows all the links of one map's drawing can cross, in total.
pub const ROWS_CROSSED: usize = 3000;

/// A file that has to be read into memory: another tool's, or one that is not in UTF-8.
pub const FOREIGN_BYTES: usize = 64 << 20;
/// The JSON of one state, step or bookmark, which is parsed whole.
pub const PART_BYTES: usize = 4 << 20;
/// How many brackets, commas and colons such a part can have.
pub const PART_PUNCTUATION: usize = 300_000;
/// The highest integer that every JSON parser reads exactly.
pub const HIGHEST_ID: u64 = 1 << 53;

pub const DICE_LENGTH: usize = 200;
pub const FORMULA_LENGTH: usize = 500;
pub const DICE_IN_A_TERM: u16 = 100;
pub const DIE_SIDES: u16 = 1000;
pub const DICE_DEPTH: usize = 16;
/// How many different totals the dice of a check, a choice or a fight can have.
pub const SMALL_DICE_RESULTS: usize = 100;
/// The same for opposed rolls. It is lower because both sides roll, which squares the count.
pub const OPPOSED_DICE_RESULTS: usize = 30;
/// The work that the chances of such dice may take, in arithmetic steps.
pub const SMALL_DICE_STEPS: usize = 300_000;
/// The work that one page of a roll's odds may take.
pub const ODDS_STEPS: usize = 30_000_000;
/// The same for a fight's odds.
pub const FIGHT_ODDS_STEPS: usize = 100_000_000;
/// The work that a fight's odds may add to a tap. A sheet fetches any that take more afterwards.
pub const QUICK_ODDS_STEPS: usize = 10_000_000;
/// The work that a tap may spend on looking a round ahead, for danger or for a stalemate.
pub const LOOKAHEAD_STEPS: usize = 2_000_000;
/// How many steps of a fight one turn may take, such as when ties are rolled again.
pub const TURN_STEPS: usize = 200;
/// The work that playing rounds may take in one tap.
pub const TAP_STEPS: usize = 20_000_000;
/// How many choices of one round stay on offer. They are the last.
pub const OPEN_CHOICES: usize = 12;
/// How many options of one step can have an amount to spend.
pub const SPENDING_OPTIONS: usize = 4;
/// How many numbers, names and signs the formulas of one fight can have, counting a step's effects once for each case.
pub const FIGHT_SIZE: usize = 5000;
/// The most that a choice in a fight offers to spend at once.
pub const AMOUNT_SPENT: i32 = 100;
/// How many rounds the editor plays when it tries a fight.
pub const ROUNDS_TRIED: usize = 30;
/// How many foes the calculator takes in a line.
pub const FOES_IN_LINE: usize = 10;

pub const RULEBOOKS: usize = 100;
pub const RULEBOOK_BYTES: usize = 256 * 1024;
/// A hero's copy of a rulebook holds what it inherits too, and can be written at greater length.
pub const STORED_RULEBOOK_BYTES: usize = 2 * 1024 * 1024;
/// The memory that parsing a rulebook may take, as estimated from its text.
pub const RULEBOOK_PARSE_MEMORY: usize = 48 * 1024 * 1024;
/// The memory that a parsed rulebook may take, as estimated from its parts.
pub const RULEBOOK_MEMORY: usize = 12 * 1024 * 1024;
/// A rulebook's `say` or `prompt`.
pub const RULEBOOK_SENTENCE_LENGTH: usize = 200;
/// A rulebook's `help`, `premise` or `caveat`.
pub const RULEBOOK_PARAGRAPH_LENGTH: usize = 2000;
/// How many languages one text of a rulebook can be in.
pub const RULEBOOK_LANGUAGES: usize = 20;
/// How many of a rulebook's effects one action, or the creation of one hero, can apply.
pub const EFFECTS_APPLIED: usize = 10_000;
/// The JSON of a hero. Going back to a bookmark stores two in one step, which an import must read.
pub const HERO_BYTES: usize = 1536 * 1024;
/// The JSON of all that one action changes in a hero.
pub const ACTION_BYTES: usize = 2 * 1024 * 1024;
/// The JSON of a step, past which the rest of its round goes in another.
pub const RESUMED_STEP_BYTES: usize = 1024 * 1024;
/// The JSON of an encounter.
pub const ENCOUNTER_BYTES: usize = 3 * 1024 * 1024;
/// The JSON of one of its steps, which can remove all that it holds.
pub const ENCOUNTER_STEP_BYTES: usize = ENCOUNTER_BYTES + 512 * 1024;
pub const RULEBOOK_ENTRIES: usize = 100;
pub const COMPANIONS: usize = 12;
/// How many words a list can offer to tick.
pub const WORDS: usize = 500;
/// How many points a choice can have to share out.
pub const POINTS: i32 = 200;
pub const BEST_OF: u8 = 20;
/// How many buttons `dice.rolls` can give.
pub const DICE_BUTTONS: usize = 12;
/// How many `cases` a check can have.
pub const CHECK_CASES: usize = 20;
/// How many turns a round of a fight can have.
pub const TURNS: usize = 12;
/// How many stats, values and rolls one fight can name. A set of them fits in a `u128`.
pub const FIGHT_NAMES: usize = 128;

/// The range of a number that may be negative.
pub const SIGNED: std::ops::RangeInclusive<i32> = -NUMBER..=NUMBER;

/// Clamps a number to [`SIGNED`].
pub fn clamped(number: i64) -> i32 {
    i32::try_from(number.clamp((-NUMBER).into(), NUMBER.into())).unwrap_or(0)
}
