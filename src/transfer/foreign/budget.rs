//! Bounds the memory and the time that one file takes. A value takes far more memory than its few
//! bytes in the file, so the file's own size is no bound. The figures are estimates, in bytes.

use std::cell::Cell;
use std::rc::Rc;

use crate::rules::character::{Character, Item};
use crate::rules::journal::json_bytes;

/// What reading one part of a file, such as a hero or a creature, may take.
const PART: usize = 20 << 20;
/// What it may take besides for its plain fields, so that a long list does not cost a hero their stats.
const RESERVE: usize = 2 << 20;
/// What reading all its parts, one after the other, may take. This bounds the time.
const FILE: usize = 600 << 20;
/// What the result of an import may take.
const KEPT: usize = 32 << 20;

/// How much more can be read of one part of a file.
pub struct Budget {
    part: Cell<usize>,
    reserve: Cell<usize>,
    file: Rc<Cell<usize>>,
    is_cut: Rc<Cell<bool>>,
}

impl Default for Budget {
    fn default() -> Self {
        let (file, is_cut) = (Rc::new(FILE.into()), Rc::default());
        Self { part: PART.into(), reserve: RESERVE.into(), file, is_cut }
    }
}

impl Budget {
    /// The budget of another part of the same file.
    pub fn for_next_part(&self) -> Self {
        let (file, is_cut) = (self.file.clone(), self.is_cut.clone());
        Self { part: PART.into(), reserve: RESERVE.into(), file, is_cut }
    }

    /// Pays for reading something, if there is enough left.
    pub fn spend(&self, cost: usize) -> bool {
        let can_pay = cost <= self.part.get().min(self.file.get());
        if can_pay {
            self.part.update(|left| left - cost);
            self.file.update(|left| left - cost);
        }
        can_pay
    }

    /// Like [`Self::spend`], from the reserve.
    pub fn spend_reserve(&self, cost: usize) -> bool {
        self.reserve.get().checked_sub(cost).map(|left| self.reserve.set(left)).is_some()
    }

    /// Notes that something was not read whole.
    pub fn note_cut(&self) {
        self.is_cut.set(true);
    }

    /// Whether anything in the file was not read whole.
    pub fn is_cut(&self) -> bool {
        self.is_cut.get()
    }
}

/// How much more the result of an import can hold. The last thing that is added may overflow it.
pub struct Room(usize);

impl Default for Room {
    fn default() -> Self {
        Self(KEPT)
    }
}

impl Room {
    pub fn is_full(&self) -> bool {
        self.0 == 0
    }

    pub fn take(&mut self, bytes: usize) {
        self.0 = self.0.saturating_sub(bytes);
    }

    pub fn take_for(&mut self, hero: &Character) {
        /// The smallest node of a map.
        const NODE: usize = 400;
        let maps = hero.items.iter().filter(|it| !it.bonuses.is_empty()).count()
            + hero.fight.as_ref().map_or(0, |foes| 2 * foes.combatants.len());
        self.take(json_bytes(hero) + (10 + maps) * NODE + hero.items.len() * 2 * size_of::<Item>());
    }
}
