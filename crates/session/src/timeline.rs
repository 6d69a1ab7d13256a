//! The machine as it is now, and its past. Every part of a session acts on it through this.

use std::ops::RangeInclusive;

use zeddy_machine::{Machine, Probe, Traps};

use crate::history::History;
use crate::keeping::UnsavedWork;
use crate::notice::Notices;
use crate::state::{Events, Input, SessionState};
use crate::{Firmware, Notice};

#[derive(Clone)]
pub(crate) struct Timeline {
    pub(crate) now: SessionState,
    pub(crate) history: History,
    /// The firmware's hooks, the breakpoints on addresses, and the guard on our ROM.
    pub(crate) traps: Traps,
    pub(crate) notices: Notices,
    pub(crate) unsaved: UnsavedWork,
}

impl Timeline {
    pub(crate) fn new(now: SessionState) -> Self {
        Self {
            now,
            history: History::default(),
            traps: Traps::new(),
            notices: Notices::default(),
            unsaved: UnsavedWork::default(),
        }
    }

    pub(crate) fn machine(&self) -> &Machine {
        &self.now.machine
    }

    pub(crate) fn firmware(&self) -> &Firmware {
        &self.now.firmware
    }

    pub(crate) fn clock(&self) -> u64 {
        self.now.clock()
    }

    /// The times that history can reach. After going back, the end lies ahead.
    pub(crate) fn span(&self) -> RangeInclusive<u64> {
        self.history.start().unwrap_or(self.clock())..=self.history.end
    }

    /// Changes the machine from outside, and records that so that a replay does the same.
    pub(crate) fn input(&mut self, input: Input) {
        self.unsaved.note(&input);
        self.now.apply(&input);
        self.history.record(self.clock(), input);
        self.collect_notices();
    }

    pub(crate) fn poke(&mut self, address: u16, bytes: &[u8]) {
        let bytes = bytes.into();
        self.input(Input::Poke { address, bytes });
    }

    pub(crate) fn notify(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    pub(crate) fn collect_notices(&mut self) {
        for notice in self.now.notices.drain(..) {
            self.notices.push(notice);
        }
    }

    /// Runs until the machine next stops, with any inputs that were recorded for that time.
    pub(crate) fn play(&mut self, deadline: u64, probe: Option<&mut dyn Probe>) -> Events {
        self.history
            .play(&mut self.now, deadline, &self.traps, probe)
    }

    /// The state some T-states ago, or as long ago as history allows.
    pub(crate) fn state_before(&self, t_states: u64) -> Option<SessionState> {
        let now = self.clock();
        let start = self.history.start().filter(|&start| start < now)?;
        self.history
            .state_at(now.saturating_sub(t_states).max(start))
    }
}
