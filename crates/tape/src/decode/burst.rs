//! A run of pulses, which is one bit unless noise has split it or joined it to another.

/// A stretch of time in which the carrier is heard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Burst {
    pub(crate) start: u64,
    /// In T-states. A longer burst is cut down to fit, as it cannot be a bit anyway.
    pub(crate) length: u16,
    /// Its peak, on any scale that its neighbours share.
    pub(crate) strength: f32,
    /// Whether a crackle was heard during it, or close to it.
    pub(crate) is_crackled: bool,
}

impl Burst {
    pub(crate) fn end(self) -> u64 {
        self.start + u64::from(self.length)
    }
}
