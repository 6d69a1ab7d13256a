//! The ULA's timing: line sync, frame sync, the line counter and the NMI generator.

use serde::{Deserialize, Serialize};

/// T-states from one HSYNC to the next.
pub(crate) const LINE: u64 = 207;
/// The length of HSYNC, and of the NMI pulse.
pub(crate) const HSYNC: u64 = 16;
/// From the end of an interrupt acknowledge, which restarts the line, to HSYNC.
const ACKNOWLEDGE_TO_HSYNC: u64 = 16;
/// The CPU takes an NMI after an instruction only if the edge came this long before its end.
pub(crate) const NMI_SETUP: u64 = 2;
const ROWS_IN_A_CHARACTER: u8 = 8;

/// The ULA runs lazily: [`Board::catch_up`](crate::board::Board::catch_up) starts the lines that are due.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ula {
    /// The start of the first HSYNC that has not been dealt with.
    pub(crate) next_hsync: u64,
    /// The end of the last one that has.
    pub(crate) hsync_end: u64,
    /// LINECNTR: which row of a character's pattern is drawn.
    pub(crate) line_counter: u8,
    pub(crate) vsync: bool,
    pub(crate) nmi_on: bool,
    /// When NMI fell, if the CPU has yet to respond.
    pub(crate) nmi_edge: Option<u64>,
}

impl Ula {
    pub(crate) fn new(now: u64) -> Self {
        Self {
            next_hsync: now + LINE,
            hsync_end: now,
            line_counter: 0,
            vsync: false,
            nmi_on: false,
            nmi_edge: None,
        }
    }

    /// Makes the next HSYNC, and returns when it starts.
    #[inline(always)]
    pub(crate) fn start_line(&mut self) -> u64 {
        let start = self.next_hsync;
        self.hsync_end = start + HSYNC;
        self.next_hsync = start + LINE;
        if !self.vsync {
            self.line_counter = (self.line_counter + 1) % ROWS_IN_A_CHARACTER;
        }
        if self.nmi_on {
            self.nmi_edge.get_or_insert(start);
        }
        start
    }

    /// An interrupt acknowledge that ends at `now` resets the line's counter. Nothing else does.
    #[inline(always)]
    pub(crate) fn restart_line(&mut self, now: u64) {
        self.hsync_end = self.hsync_end.min(now);
        self.next_hsync = now + ACKNOWLEDGE_TO_HSYNC;
    }

    pub(crate) fn switch_nmi(&mut self, on: bool, now: u64) {
        if on && !self.nmi_on && now < self.hsync_end {
            self.nmi_edge.get_or_insert(now);
        }
        self.nmi_on = on;
    }

    /// Whether the counters make sense for a ULA that has caught up with `now`.
    pub(crate) fn is_valid(&self, now: u64) -> bool {
        (now..=now + LINE).contains(&self.next_hsync)
            && self.hsync_end <= now + HSYNC
            && self.line_counter < ROWS_IN_A_CHARACTER
            && self.nmi_edge.is_none_or(|edge| edge <= now)
    }
}
