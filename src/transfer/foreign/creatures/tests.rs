//! Creature lists.
