//! Reads a clean signal, such as a TZX file's: once for the programs in it, and again only if there
//! is anything else to keep.

use super::{BurstFinder, SecondPass};

/// The most pulses that LOAD takes for one bit, and the gaps between them.
const MOST_LEVELS_IN_A_BIT: usize = 26;

#[derive(Default)]
pub(crate) struct FirstPass {
    finder: BurstFinder,
    /// The pulses that may be kept besides the programs.
    room: usize,
    levels: usize,
    bursts: usize,
    was_high: bool,
}

impl FirstPass {
    pub(crate) fn new(room: usize) -> Self {
        Self {
            room,
            ..Self::default()
        }
    }

    /// Hears a level for some T-states. Returns whether there is room for more.
    #[inline]
    pub(crate) fn push(&mut self, high: bool, duration: u64) -> bool {
        self.levels += usize::from(high != self.was_high);
        self.was_high = high;
        self.bursts += usize::from(self.finder.push(high, duration));
        self.levels <= self.room + MOST_LEVELS_IN_A_BIT * (self.bursts + 1)
    }

    /// `play_again` gives the same levels to a function, for as long as that returns true.
    pub(crate) fn finish(
        self,
        play_again: impl FnOnce(&mut dyn FnMut(bool, u64) -> bool),
    ) -> SecondPass {
        let mut second_pass = SecondPass::new(self.finder.finish(), self.room, false);
        if !second_pass.is_accounted_for(self.levels.div_ceil(2)) {
            play_again(&mut |high, duration| {
                second_pass.push(high, duration);
                !second_pass.is_full()
            });
        }
        second_pass
    }
}
