//! Reads a clean signal, such as a TZX file's: once for the programs in it, and again only if there
//! is anything else to keep.

use super::{BurstFinder, Listener, SecondPass};

/// The most pulses that LOAD takes for one bit, and the gaps between them.
const MOST_LEVELS_IN_A_BIT: usize = 26;

pub(crate) struct FirstPass {
    finder: BurstFinder,
    listener: Listener,
    /// The pulses that may be kept besides the programs.
    room: usize,
    levels: usize,
    bursts: usize,
    was_high: bool,
}

impl FirstPass {
    pub(crate) fn new(room: usize) -> Self {
        Self {
            finder: BurstFinder::default(),
            listener: Listener::default(),
            room,
            levels: 0,
            bursts: 0,
            was_high: false,
        }
    }

    /// Hears a level for some T-states. Returns whether there is room for more.
    #[inline]
    pub(crate) fn push(&mut self, high: bool, duration: u64) -> bool {
        self.levels += usize::from(high != self.was_high);
        self.was_high = high;
        if let Some(burst) = self.finder.push(high, duration) {
            self.listener.push(burst);
            self.bursts += 1;
        }
        self.levels <= self.room + MOST_LEVELS_IN_A_BIT * (self.bursts + 1)
    }

    /// `play_again` gives the same levels to a function, for as long as that returns true.
    pub(crate) fn finish(
        mut self,
        play_again: impl FnOnce(&mut dyn FnMut(bool, u64) -> bool),
    ) -> SecondPass {
        if let Some(burst) = self.finder.finish() {
            self.listener.push(burst);
        }
        let mut second_pass = SecondPass::of_clean_signal(self.listener.finish(), self.room);
        if !second_pass.is_accounted_for(self.levels.div_ceil(2)) {
            play_again(&mut |high, duration| {
                second_pass.push(high, duration);
                !second_pass.is_full()
            });
        }
        second_pass
    }
}
