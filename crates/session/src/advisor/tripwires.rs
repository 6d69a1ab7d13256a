//! Stops the machine when it runs the display file as code, or runs on towards the stack.
//!
//! Machine code that works on the screen often has an address in it on the stack, so a POP too few
//! returns there. What those bytes or the stack's do as code is chance, and may give no other sign.

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::sysvar;
use zeddy_machine::{Machine, Traps};

use crate::runaway::{DEEPEST_STACK, ECHO};

/// A display file is no longer than this.
const LONGEST_SCREEN: usize = 1024;

#[derive(Clone, Default)]
pub(super) struct Tripwires {
    /// The display file's ends and the top of the stack, when the wires were laid.
    layout: [u16; 3],
    addresses: Vec<u16>,
    /// One has been met. A program that keeps code there must not be stopped again and again.
    is_over: bool,
}

impl Tripwires {
    /// Lays them at each row's end and below the stack. Returns whether they have moved.
    pub(super) fn follow(&mut self, machine: &Machine) -> bool {
        let pointers = [sysvar::D_FILE, sysvar::VARS, sysvar::RAMTOP];
        let layout @ [start, end, top] = pointers.map(|it| machine.peek_word(it).min(ECHO));
        if self.is_over || std::mem::replace(&mut self.layout, layout) == layout {
            return false;
        }
        let screen = (start..end).take(LONGEST_SCREEN);
        let row_ends = screen.filter(|&it| machine.peek(it) == NEWLINE);
        let below_stack = top.checked_sub(DEEPEST_STACK).filter(|&it| it > end);
        self.addresses = row_ends.chain(below_stack).collect();
        true
    }

    pub(super) fn set_traps(&self, traps: &mut Traps) {
        self.addresses.iter().for_each(|&it| traps.insert(it));
    }

    /// Whether a trap is one of these. If so, they are all to be taken away.
    pub(super) fn is_met_at(&mut self, address: u16) -> bool {
        let is_met = self.addresses.contains(&address);
        if is_met {
            (self.is_over, self.addresses) = (true, Vec::new());
        }
        is_met
    }
}
