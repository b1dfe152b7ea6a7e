//! Moves waiting to be tried. Few of them ever are, so they are not sorted: each is picked by one vector pass.

use arrayvec::ArrayVec;

/// More than any position has.
pub(super) const MAX_MOVES: usize = 176;
const LANES: usize = 8;
/// Below every entry.
const NOTHING: i32 = i32::MIN;

pub(super) struct Queue {
    /// Each is a priority in the high half and a ticket in the low, so that the best is the greatest and none are equal.
    entries: ArrayVec<i32, { MAX_MOVES + LANES }>,
    /// The entries from this one up have been taken.
    taken: i32,
}

impl Queue {
    #[inline(always)]
    pub fn new() -> Self {
        Self { entries: ArrayVec::new(), taken: i32::MAX }
    }

    #[inline(always)]
    pub fn entry(ticket: u16, priority: i32) -> i32 {
        priority << 16 | i32::from(ticket)
    }

    /// Begins again with these [entries](Self::entry).
    #[inline(always)]
    pub fn refill(&mut self, entries: &[i32]) {
        self.entries.clear();
        self.entries.try_extend_from_slice(entries).expect("there is room for every move");
        self.taken = i32::MAX;
    }

    /// Adds a move by any number that tells it from the others.
    #[inline(always)]
    pub fn add(&mut self, ticket: u16, priority: i32) {
        self.entries.push(Self::entry(ticket, priority));
    }

    /// Pads the last vector. It is called once all moves have been added.
    #[inline(always)]
    pub fn close(&mut self) {
        self.entries
            .try_extend_from_slice(&[NOTHING; LANES - 1])
            .expect("there is room for every move and the padding");
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<u16> {
        // Counted up from the last one taken, with wrapping, the entries that still wait are the highest.
        let mut best = [0u32; LANES];
        for entries in self.entries.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                best[lane] = best[lane].max(entries[lane].wrapping_sub(self.taken) as u32);
            }
        }
        let best = (best.into_iter().fold(0, u32::max) as i32).wrapping_add(self.taken);
        if best >= self.taken || best == NOTHING {
            return None;
        }
        self.taken = best;
        Some(best as u16)
    }
}
