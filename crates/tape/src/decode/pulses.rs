//! Finds the bursts in a clean signal, such as a TZX file's or an emulated SAVE's, for a listener to read.

use super::bits::LONGEST_GAP;
use super::{Burst, Find, Listener};
use crate::signal::PULSE_HIGH;

/// LOAD takes a burst to be over once the level has been low for longer than this: 420 µs.
pub(super) const LONGEST_HALF_PULSE: u64 = 1365;
/// A lone pulse is no burst.
const SHORTEST_BURST: u64 = 3 * PULSE_HIGH as u64;

#[derive(Clone, Debug)]
pub(crate) struct BurstFinder {
    /// Is given each burst.
    pub(crate) listener: Listener,
    /// The longest low and the longest high that a burst goes on through.
    longest: [u64; 2],
    now: u64,
    high: bool,
    last_edge: u64,
    burst_start: u64,
}

/// A finder for a signal that is either way up.
impl Default for BurstFinder {
    fn default() -> Self {
        Self::new([LONGEST_HALF_PULSE; 2], Listener::default())
    }
}

impl BurstFinder {
    pub(super) fn new(longest: [u64; 2], listener: Listener) -> Self {
        Self {
            listener,
            longest,
            now: 0,
            high: false,
            last_edge: 0,
            burst_start: 0,
        }
    }

    /// Hears a level for some T-states, and returns whether that ends a burst.
    #[inline]
    pub(crate) fn push(&mut self, high: bool, duration: u64) -> bool {
        if high != self.high && duration > 0 {
            if self.is_between_bursts() {
                self.burst_start = self.now;
            }
            (self.high, self.last_edge) = (high, self.now);
        }
        self.now = self.now.saturating_add(duration);
        if !self.is_between_bursts() {
            return false;
        }
        let start = std::mem::replace(&mut self.burst_start, self.last_edge);
        let is_burst = self.last_edge - start >= SHORTEST_BURST;
        if is_burst {
            self.listener.push(Burst {
                start,
                length: u16::try_from(self.last_edge - start).unwrap_or(u16::MAX),
                strength: 1.0,
                is_crackled: false,
            });
        }
        is_burst
    }

    /// Everything that the signal held, in order.
    pub(crate) fn finish(mut self) -> Vec<Find> {
        self.push(false, LONGEST_GAP);
        self.listener.finish()
    }

    #[inline]
    fn is_between_bursts(&self) -> bool {
        self.now - self.last_edge > self.longest[usize::from(self.high)]
    }
}
