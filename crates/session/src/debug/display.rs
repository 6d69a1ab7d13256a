//! Tells the program's instructions from the display's.
//!
//! In SLOW, all of the display's work happens between an NMI and the return to the instruction
//! that it interrupted. That holds for any firmware and for a program's own display driver.

use zeddy_machine::{Cpu, Executed, Interrupt, Probe};

use crate::basic::STACK_ENTRY;

/// An interrupt that has not returned after this many T-states, two frames, is not going to.
pub(crate) const LONGEST_DISPLAY: u64 = 130_000;

#[derive(Clone, Copy)]
struct Interrupted {
    pc: u16,
    sp: u16,
    clock: u64,
}

/// Follows the machine instruction by instruction. Started anywhere, it is right within a frame.
#[derive(Clone, Default)]
pub(crate) struct DisplayTracker {
    interrupted: Option<Interrupted>,
    /// The last two bytes written, which after an interrupt are its return address.
    last_written: u16,
}

impl DisplayTracker {
    pub(crate) fn is_in_display(&self) -> bool {
        self.interrupted.is_some()
    }

    /// The program's PC and SP, while the display has the CPU.
    pub(crate) fn interrupted_place(&self) -> Option<(u16, u16)> {
        self.interrupted.map(|it| (it.pc, it.sp))
    }

    /// Whether the next thing that the CPU does is an instruction of the program's.
    pub(crate) fn is_in_program(&self, cpu: &Cpu) -> bool {
        !self.is_in_display() && !cpu.halted
    }
}

impl Probe for DisplayTracker {
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        self.interrupted.take_if(|interrupted| {
            (cpu.pc, cpu.sp) == (interrupted.pc, interrupted.sp)
                || step.end - interrupted.clock > LONGEST_DISPLAY
        });
        if step.interrupt == Some(Interrupt::Nmi) {
            let now = Interrupted {
                pc: self.last_written,
                sp: cpu.sp.wrapping_add(STACK_ENTRY),
                clock: step.end,
            };
            // An NMI may follow at once on the return from another, which then starts afresh.
            let is_same_place = |before: &Interrupted| (before.pc, before.sp) == (now.pc, now.sp);
            if self.interrupted.as_ref().is_none_or(is_same_place) {
                self.interrupted = Some(now);
            }
        }
        false
    }

    fn write(&mut self, _: u16, _: u8, new: u8) -> bool {
        self.last_written = self.last_written << u8::BITS | u16::from(new);
        false
    }
}

/// Finds the last time before `end` at which a step could have stopped.
pub(crate) struct BoundaryFinder {
    tracker: DisplayTracker,
    counts_display: bool,
    end: u64,
    last_instruction: u64,
    last_boundary: Option<u64>,
}

impl BoundaryFinder {
    pub(super) fn new(start: u64, end: u64, counts_display: bool) -> Self {
        Self {
            tracker: DisplayTracker::default(),
            counts_display,
            end,
            last_instruction: start,
            last_boundary: None,
        }
    }

    /// A CPU that has been halted throughout has no boundary but its last idle cycle.
    pub(super) fn last_boundary_and_end(&self) -> (u64, u64) {
        (
            self.last_boundary.unwrap_or(self.last_instruction),
            self.end,
        )
    }

    pub(crate) fn into_tracker(self) -> DisplayTracker {
        self.tracker
    }
}

impl Probe for BoundaryFinder {
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        self.tracker.executed(step, cpu);
        if step.end < self.end {
            self.last_instruction = step.end;
            if self.counts_display || self.tracker.is_in_program(cpu) {
                self.last_boundary = Some(step.end);
            }
        }
        false
    }

    fn write(&mut self, address: u16, old: u8, new: u8) -> bool {
        self.tracker.write(address, old, new)
    }
}
