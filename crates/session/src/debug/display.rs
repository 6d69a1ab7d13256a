//! Tells the program's instructions from the display's.
//!
//! In SLOW, all of the display's work happens between an NMI and the return to the instruction
//! that it interrupted. That holds for any firmware and for a program's own display driver.

use zeddy_machine::{Cpu, Executed, Interrupt, Probe};

use crate::basic::STACK_ENTRY;

/// An interrupt that has not returned after this many T-states, two frames, is not going to.
pub(crate) const LONGEST_DISPLAY: u64 = 130_000;

/// Follows the machine instruction by instruction. Started anywhere, it is right within a frame.
#[derive(Clone, Default)]
pub(crate) struct DisplayTracker {
    /// The program's PC and SP, and the time by which the display must return there.
    interrupted: Option<((u16, u16), u64)>,
    /// The last two bytes written, which after an interrupt are its return address.
    last_written: u16,
}

impl DisplayTracker {
    #[inline(always)]
    pub(crate) fn is_in_display(&self) -> bool {
        self.interrupted.is_some()
    }

    /// The program's PC and SP, while the display has the CPU.
    pub(crate) fn interrupted_place(&self) -> Option<(u16, u16)> {
        self.interrupted.map(|(place, _)| place)
    }

    /// Whether the next thing that the CPU does is an instruction of the program's.
    pub(crate) fn is_in_program(&self, cpu: &Cpu) -> bool {
        !self.is_in_display() && !cpu.halted
    }

    /// Whether the display may end in some steps that keep SP and are over by a time.
    #[inline(always)]
    pub(super) fn may_end(&self, sp: u16, time: u64) -> bool {
        (self.interrupted).is_some_and(|(place, limit)| place.1 == sp || time > limit)
    }

    /// A step has left these in PC and SP.
    #[inline(always)]
    pub(super) fn pass(&mut self, step: &Executed, pc: u16, sp: u16) {
        if let Some((place, limit)) = &self.interrupted
            && (*place == (pc, sp) || step.end > *limit)
        {
            self.interrupted = None;
        }
        if step.interrupt == Some(Interrupt::Nmi) {
            let place = (self.last_written, sp.wrapping_add(STACK_ENTRY));
            // An NMI may follow at once on the return from another, which then starts afresh.
            if self.interrupted.is_none_or(|(before, _)| before == place) {
                self.interrupted = Some((place, step.end + LONGEST_DISPLAY));
            }
        }
    }
}

impl Probe for DisplayTracker {
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        self.pass(step, cpu.pc, cpu.sp);
        false
    }

    #[inline(always)]
    fn write(&mut self, _: u16, _: u8, new: u8) -> bool {
        self.last_written = self.last_written << u8::BITS | u16::from(new);
        false
    }
}
