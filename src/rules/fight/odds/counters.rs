//! The numbers that a fight's steps only move, such as each side's health, as the axes of a table.

use crate::rules::fight::{Duel, Numbers};
use crate::rules::rulebook::fight::EffectKind;

/// How many slots can be counters. Any more count as context.
const MOST: usize = 3;
/// How many cells their table may have.
const MOST_CELLS: i64 = 1 << 18;

/// The value of each counter or, in a plan, how far each moves.
pub type Counts = [i32; MOST];

#[derive(Clone, Copy, Default)]
struct Axis {
    low: i32,
    high: i32,
    stride: i32,
}

pub struct Counters {
    pub slots: Vec<usize>,
    axes: [Axis; MOST],
    pub cells: usize,
}

impl Counters {
    /// Those of a duel whose search starts from its own numbers, or from any of these.
    pub fn of(duel: &Duel<'_>, starts: &[Numbers]) -> Self {
        let effects =
            || duel.fight.steps.iter().flat_map(|step| &step.branches).flat_map(|it| &it.effects);
        let (mut slots, mut axes, mut cells) = (Vec::new(), [Axis::default(); MOST], 1);
        for (index, (slot, bounds)) in duel.fight.slots.iter().zip(&duel.bounds).enumerate() {
            let own =
                starts.iter().map(|numbers| numbers.get(index)).chain([duel.numbers.get(index)]);
            let moves = |kind| effects().any(|it| it.slot == index && it.kind == kind);
            let low =
                own.clone().chain(moves(EffectKind::Lose).then_some(bounds.low)).min().unwrap_or(0);
            let high = own.chain(moves(EffectKind::Gain).then_some(bounds.high)).max().unwrap_or(0);
            let more = i64::from(cells) * (i64::from(high) - i64::from(low) + 1);
            // A number that starts past a bound can move back but not forth, which an axis cannot express.
            let is_within = (bounds.low..=bounds.high).contains(&low) && high <= bounds.high;
            let is_counter =
                slot.is_written && !slot.is_read && slot.decides && is_within && more <= MOST_CELLS;
            if let Some(axis) = axes.get_mut(slots.len()).filter(|_| is_counter) {
                *axis = Axis { low, high, stride: cells };
                cells *= high - low + 1;
                slots.push(index);
            }
        }
        Self { slots, axes, cells: usize::try_from(cells).unwrap_or(1) }
    }

    /// Takes the counters out of some numbers, and leaves 0 in their place.
    pub fn take(&self, numbers: &mut Numbers) -> Counts {
        let mut counts = Counts::default();
        for (count, slot) in counts.iter_mut().zip(&self.slots) {
            *count = numbers.get(*slot);
            numbers.set(*slot, 0);
        }
        counts
    }

    pub fn put(&self, counts: Counts, numbers: &mut Numbers) {
        self.slots.iter().zip(counts).for_each(|(slot, count)| numbers.set(*slot, count));
    }

    /// The counts after these moves, within their bounds, and their cell.
    #[inline]
    pub fn moved(&self, [a, b, c]: Counts, [by_a, by_b, by_c]: Counts) -> (Counts, usize) {
        let [first, second, third] = &self.axes;
        let stop = |axis: &Axis, count: i32| count.max(axis.low).min(axis.high);
        let [a, b, c] = [stop(first, a + by_a), stop(second, b + by_b), stop(third, c + by_c)];
        let cell =
            (a - first.low) + (b - second.low) * second.stride + (c - third.low) * third.stride;
        ([a, b, c], cell.unsigned_abs() as usize)
    }
}
