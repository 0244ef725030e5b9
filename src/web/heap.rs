//! How much memory Harp has allocated. Each queue bounds its own work, and this bounds their sum,
//! together with the buffers of thousands of connections.

use std::alloc::System;

use cap::Cap;

/// The system's allocator, with a count of the bytes in use.
#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// What Harp turns away as its memory fills, with the mebibytes at which it begins to.
#[derive(Clone, Copy)]
pub enum Shed {
    NewStreams = 80,
    LargeForms = 112,
    /// SQLite's memory, Harp's own code and the allocator's gaps add up to 90 MB. This keeps the process under 256 MB.
    Connections = 136,
}

impl Shed {
    pub fn is_due(self) -> bool {
        HEAP.allocated() >> 20 >= self as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_that_is_allocated_counts_towards_shedding() {
        let block = std::hint::black_box(Vec::<u8>::with_capacity(136 << 20));
        assert!(
            [Shed::NewStreams, Shed::LargeForms, Shed::Connections].into_iter().all(Shed::is_due)
        );
        drop(block);
    }
}
