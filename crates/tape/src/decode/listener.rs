//! Reads bursts as they come, so that no more than a program's worth of them is ever kept.

use super::bits::{self, Bit};
use super::{Burst, Find, framing};

/// A third more than the largest program has bits.
const MOST_BURSTS: usize = 1 << 19;
/// Enough for a name and the system variables, by which a program is known.
const OPENING: usize = 2048;

#[derive(Clone, Debug)]
pub(crate) struct Listener {
    read: fn(&[Burst]) -> Vec<Bit>,
    bursts: Vec<Burst>,
    finds: Vec<Find>,
}

impl Default for Listener {
    fn default() -> Self {
        Self::reading_by(bits::read)
    }
}

impl Listener {
    pub(super) fn reading_by(read: fn(&[Burst]) -> Vec<Bit>) -> Self {
        Self {
            read,
            bursts: Vec::new(),
            finds: Vec::new(),
        }
    }

    pub(crate) fn push(&mut self, burst: Burst) {
        self.bursts.push(burst);
        if self.bursts.len() == MOST_BURSTS {
            self.read_what_is_over();
        }
    }

    /// Everything that the bursts held, in order.
    pub(crate) fn finish(mut self) -> Vec<Find> {
        self.finds
            .extend(framing::find_all(&(self.read)(&self.bursts)));
        self.finds
    }

    /// Keeps only the bursts of what may still be going on.
    fn read_what_is_over(&mut self) {
        let mut finds = framing::find_all(&(self.read)(&self.bursts));
        let mut kept_from = self.bursts[MOST_BURSTS - OPENING].start;
        // What began this early is over by now, or is no program.
        let early = self.bursts[MOST_BURSTS / 4].start;
        if let Some(last) = finds.pop_if(|last| last.span.start >= early) {
            kept_from = kept_from.min(last.span.start);
        }
        let kept_from = kept_from.max(finds.last().map_or(0, |find| find.span.end));
        self.finds.extend(finds);
        let over = self
            .bursts
            .partition_point(|burst| burst.end() <= kept_from);
        self.bursts.drain(..over);
    }
}
