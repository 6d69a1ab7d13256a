//! The numbers that reading and writing share.

pub(crate) const SIGNATURE: &[u8] = b"ZXTape!\x1A";
/// The version that has the generalised data block. Files misstate theirs, so it is never checked.
pub(super) const VERSION: [u8; 2] = [1, 20];

/// TZX counts time in the Spectrum's 3.5 MHz ticks. This many make [`T_STATES`].
pub(super) const TICKS: u64 = 14;
pub(super) const T_STATES: u64 = 13;

/// The blocks in a file, and those played, since jumps and loops can make a few play for ever.
pub(super) const MAX_BLOCKS: usize = 1_000_000;
