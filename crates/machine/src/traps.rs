//! Addresses at which a run stops.

use std::collections::BTreeSet;
use std::fmt;

use crate::memory::{A15, SIZE};

/// The addresses before which a run stops. A run costs the same however many there are.
#[derive(Clone)]
pub struct Traps {
    trapped: Box<[bool; SIZE]>,
    /// How many lie where the display file is executed.
    high_count: usize,
    rom_entries: Option<BTreeSet<u16>>,
}

impl Traps {
    /// No traps. The table takes 64 KB, so keep one rather than make many.
    pub fn new() -> Self {
        Self {
            trapped: Box::new([false; SIZE]),
            high_count: 0,
            rom_entries: None,
        }
    }

    /// Stops runs before the instruction at `address`.
    pub fn insert(&mut self, address: u16) {
        self.set(address, true);
    }

    /// Undoes [`Traps::insert`].
    pub fn remove(&mut self, address: u16) {
        self.set(address, false);
    }

    /// Whether there is a trap at `address`.
    #[inline(always)]
    pub fn contains(&self, address: u16) -> bool {
        self.trapped[usize::from(address)]
    }

    /// Also stops runs when code in RAM jumps to or calls an address in the ROM that is not one of
    /// `entries`. Returns and interrupts do not count.
    pub fn guard_rom(&mut self, entries: &[u16]) {
        self.rom_entries = Some(entries.iter().copied().collect());
    }

    /// Undoes [`Traps::guard_rom`].
    pub fn unguard_rom(&mut self) {
        self.rom_entries = None;
    }

    fn set(&mut self, address: u16, trapped: bool) {
        let was_trapped = std::mem::replace(&mut self.trapped[usize::from(address)], trapped);
        if address >= A15 {
            self.high_count = self.high_count + usize::from(trapped) - usize::from(was_trapped);
        }
    }

    #[inline(always)]
    pub(crate) fn table(&self) -> &[bool; SIZE] {
        &self.trapped
    }

    #[inline(always)]
    pub(crate) fn any_high(&self) -> bool {
        self.high_count != 0
    }

    #[inline(always)]
    pub(crate) fn rom_entries(&self) -> Option<&BTreeSet<u16>> {
        self.rom_entries.as_ref()
    }
}

impl Default for Traps {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Traps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set()
            .entries((0..=u16::MAX).filter(|&address| self.contains(address)))
            .finish()
    }
}
