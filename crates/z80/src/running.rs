//! A CPU while it executes.

use std::ops::{Deref, DerefMut};

use crate::Cpu;
use crate::registers::{RefreshCount, word};

/// It has its own copies of the registers that every instruction changes, so that they can stay in
/// the host's. They hide the CPU's, and go back to it at the end.
pub(crate) struct Running<'a> {
    cpu: &'a mut Cpu,
    pub(crate) pc: u16,
    /// Its low seven bits are R's.
    refreshes: usize,
}

impl<'a> Running<'a> {
    #[inline(always)]
    pub(crate) fn new(cpu: &'a mut Cpu) -> Self {
        Self {
            pc: cpu.pc,
            refreshes: cpu.refresh_count.0.into(),
            cpu,
        }
    }

    #[inline(always)]
    pub(crate) fn r(&self) -> u8 {
        self.r_high | RefreshCount(self.refreshes as u8).bits()
    }

    #[inline(always)]
    pub(crate) fn set_r(&mut self, value: u8) {
        self.cpu.set_r(value);
        self.refreshes = value.into();
    }

    /// The refresh address of an M1 cycle that starts now.
    #[inline(always)]
    pub(crate) fn refresh(&mut self) -> u16 {
        let address = word(self.i, self.r());
        self.refreshes = self.refreshes.wrapping_add(1);
        address
    }
}

impl Drop for Running<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        (self.cpu.pc, self.cpu.refresh_count) = (self.pc, RefreshCount(self.refreshes as u8));
    }
}

impl Deref for Running<'_> {
    type Target = Cpu;

    #[inline(always)]
    fn deref(&self) -> &Cpu {
        self.cpu
    }
}

impl DerefMut for Running<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Cpu {
        self.cpu
    }
}
