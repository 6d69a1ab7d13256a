//! Stops the machine when it runs the display file as code.
//!
//! Machine code that works on the screen often has an address in it on the stack, so a POP too few
//! returns there. What follows is chance, and may give no other sign of a crash.

use std::ops::Range;

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::sysvar;
use zeddy_machine::{Machine, Traps};

/// From here on, the display file is executed on purpose.
const ECHO: u16 = 0x8000;
/// A display file is no longer than this.
const LONGEST: usize = 1024;

#[derive(Clone, Default)]
pub(crate) struct ScreenWatch {
    display_file: Range<u16>,
    row_ends: Vec<u16>,
    /// A trap has been met. A program that keeps code there must not be stopped again and again.
    is_over: bool,
}

impl ScreenWatch {
    /// Catches up with a display file that may have moved. Returns whether the traps have changed.
    pub(crate) fn follow(&mut self, machine: &Machine) -> bool {
        let [start, end] = [sysvar::D_FILE, sysvar::VARS].map(|it| machine.peek_word(it).min(ECHO));
        if self.is_over || self.display_file == (start..end) {
            return false;
        }
        self.display_file = start..end;
        let addresses = (start..end).take(LONGEST);
        self.row_ends = addresses
            .filter(|&it| machine.peek(it) == NEWLINE)
            .collect();
        true
    }

    pub(crate) fn set_traps(&self, traps: &mut Traps) {
        self.row_ends.iter().for_each(|&end| traps.insert(end));
    }

    /// Whether a trap is one of these. If so, they are all to be taken away.
    pub(crate) fn is_met_at(&mut self, address: u16) -> bool {
        let is_met = self.row_ends.contains(&address);
        if is_met {
            (self.is_over, self.row_ends) = (true, Vec::new());
        }
        is_met
    }
}
