//! A table of the accesses that a breakpoint may catch, so that all others cost one look-up.

use super::memory::Mirrors;

const ADDRESSES: usize = 1 << u16::BITS;

/// A kind of access, as its bit in the table.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Read = 1,
    Write = 2,
    Port = 4,
}

#[derive(Clone)]
pub(super) struct Watched {
    /// The table holds only while memory is wired so.
    pub(super) mirrors: Mirrors,
    kinds: Box<[u8; ADDRESSES]>,
}

impl Watched {
    pub(super) fn new(mirrors: Mirrors) -> Self {
        let kinds = Box::new([0; ADDRESSES]);
        Self { mirrors, kinds }
    }

    pub(super) fn add(&mut self, kind: Kind, addresses: impl IntoIterator<Item = u16>) {
        for address in addresses {
            self.kinds[usize::from(address)] |= kind as u8;
        }
    }

    #[inline(always)]
    pub(super) fn has(&self, kind: Kind, address: u16) -> bool {
        self.kinds[usize::from(address)] & kind as u8 != 0
    }
}
