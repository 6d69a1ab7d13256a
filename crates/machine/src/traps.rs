//! Addresses at which a run stops.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use crate::annex::ANNEX;
use crate::memory::{A15, LOW_RAM, PAGE, SIZE, TOP_RAM};

/// An instruction makes up to two more fetches after its first.
pub(crate) const LATER_FETCHES: u16 = 2;

/// It is more than any stretch's number.
const TRAPPED: u8 = 0x20;

/// Numbers the stretches of addresses that no configuration divides among ROM, RAM and display.
static STRETCHES: [u8; SIZE] = {
    let (mut table, mut address, mut stretch) = ([0; SIZE], 0, 0);
    while address < SIZE {
        let is_rom_edge = address >= LOW_RAM.start && address <= LOW_RAM.end && address % PAGE == 0;
        let last_fetch = address + LATER_FETCHES as usize;
        let is_annex_edge = address == ANNEX.start as usize;
        if is_rom_edge || is_annex_edge || is_display_edge(address) || is_display_edge(last_fetch) {
            stretch += 1;
        }
        table[address] = stretch;
        address += 1;
    }
    table
};

const fn is_display_edge(address: usize) -> bool {
    address == A15 as usize || address == TOP_RAM.start
}

/// A set of those stretches.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Stretches(u64);

impl Stretches {
    /// Those that make up some addresses.
    pub(crate) fn of(addresses: Range<u16>) -> Self {
        let [first, next] = [addresses.start, addresses.end].map(|it| STRETCHES[usize::from(it)]);
        Self((1u64 << next).saturating_sub(1 << first))
    }

    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The addresses before which a run stops. A run costs the same however many there are.
#[derive(Clone)]
pub struct Traps {
    /// Each address's stretch and `TRAPPED`, so that a burst needs one look-up to know both.
    marks: Box<[u8; SIZE]>,
    /// How many lie where the display file is executed.
    high_count: usize,
    rom_entries: Option<BTreeSet<u16>>,
}

impl Traps {
    /// No traps. The table takes 64 KB, so keep one rather than make many.
    pub fn new() -> Self {
        Self {
            marks: Box::new(STRETCHES),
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
        self.marks[usize::from(address)] & TRAPPED != 0
    }

    /// Also stops runs when code in RAM jumps to or calls an address in the ROM that is not one of
    /// `entries`. Returns and interrupts do not count, nor do the entries of the ROM's annex, which
    /// must not be among these.
    pub fn guard_rom(&mut self, entries: &[u16]) {
        self.rom_entries = Some(entries.iter().copied().collect());
    }

    /// Undoes [`Traps::guard_rom`].
    pub fn unguard_rom(&mut self) {
        self.rom_entries = None;
    }

    fn set(&mut self, address: u16, trapped: bool) {
        let (was_trapped, index) = (self.contains(address), usize::from(address));
        self.marks[index] = STRETCHES[index] | if trapped { TRAPPED } else { 0 };
        if address >= A15 {
            self.high_count = self.high_count + usize::from(trapped) - usize::from(was_trapped);
        }
    }

    /// A test for whether an address has no trap and lies in some stretches.
    #[inline(always)]
    pub(crate) fn clear_way(&self) -> impl Fn(Stretches, u16) -> bool + Copy {
        let marks: &[u8; SIZE] = &self.marks;
        move |way, address| way.0.wrapping_shr(marks[usize::from(address)].into()) & 1 != 0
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
