//! The ULA's timing: line sync, frame sync, the line counter and the NMI generator.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Model;

/// T-states from one HSYNC to the next.
pub(crate) const LINE: u64 = 207;
/// The CPU takes an NMI after an instruction only if the edge came this long before its end.
pub(crate) const NMI_SETUP: u64 = 2;
/// An interrupt acknowledge, without and with its refresh.
pub(crate) const ACKNOWLEDGE: u64 = 4;
pub(crate) const ACKNOWLEDGE_CYCLE: u64 = 6;
pub(crate) const ROWS_IN_A_CHARACTER: u8 = 8;

/// Later than any clock.
const NEVER: u64 = 1 << 61;

/// What makes line sync. Times are in T-states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Circuit {
    /// From the end of an interrupt acknowledge to HSYNC.
    delay: u64,
    /// The length of HSYNC, and of any NMI pulse.
    length: u64,
    /// From one HSYNC to the next, if no acknowledge comes between.
    period: u64,
}

impl Circuit {
    /// A counter that runs freely, and also drives the NMI generator.
    const ZX81: Self = Self {
        delay: 16,
        length: 16,
        period: LINE,
    };

    /// Flip-flops that give one pulse for each acknowledge. They are clocked by M1, and these are
    /// their times in the interrupt handler that the ROMs have.
    const ZX80: Self = Self {
        delay: 13,
        length: 20,
        period: NEVER,
    };

    pub(crate) fn of(model: Model) -> Self {
        match model {
            Model::Zx80 => Self::ZX80,
            _ => Self::ZX81,
        }
    }
}

impl Default for Circuit {
    fn default() -> Self {
        Self::ZX81
    }
}

/// The ULA, or the ZX80's logic that does its work. It runs lazily:
/// [`Board::catch_up`](crate::board::Board::catch_up) starts the lines that are due.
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
    /// The model says which, so it is not stored.
    #[serde(skip)]
    pub(crate) circuit: Circuit,
}

impl Ula {
    pub(crate) fn new(model: Model, now: u64) -> Self {
        let circuit = Circuit::of(model);
        Self {
            circuit,
            next_hsync: now + circuit.period,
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
        self.hsync_end = start + self.circuit.length;
        self.next_hsync = start + self.circuit.period;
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
        self.next_hsync = now + self.circuit.delay;
    }

    /// When NMI and WAIT are next low, unless a port or an acknowledge comes first.
    #[inline(always)]
    pub(crate) fn next_nmi_pulse(&self) -> Range<u64> {
        let start = if self.nmi_on { self.next_hsync } else { NEVER };
        start..start + self.circuit.length
    }

    pub(crate) fn switch_nmi(&mut self, on: bool, now: u64) {
        let on = on && self.circuit == Circuit::ZX81;
        if on && !self.nmi_on && now < self.hsync_end {
            self.nmi_edge.get_or_insert(now);
        }
        self.nmi_on = on;
    }

    /// Whether the counters make sense for a ULA that has caught up with `now`.
    pub(crate) fn is_valid(&self, now: u64) -> bool {
        (now..=now + self.circuit.period).contains(&self.next_hsync)
            && self.hsync_end <= now + self.circuit.length
            && (!self.nmi_on || self.circuit == Circuit::ZX81)
            && self.line_counter < ROWS_IN_A_CHARACTER
            && self.nmi_edge.is_none_or(|edge| edge <= now)
    }
}
