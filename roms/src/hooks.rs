//! Places where a host can watch the firmware. It has no code for the host's sake.

/// The editor has drawn and starts to wait for a key.
pub const EDITOR_WAIT: u16 = 0x1000;

/// That wait has ended with a key.
pub const KEY_TAKEN: u16 = 0x1001;

/// A BASIC line is about to run; PPC is set.
pub const LINE_START: u16 = 0x1002;

/// A report is about to be shown.
pub const REPORT: u16 = 0x1003;

/// LOAD has its name: DE = start, BC = length.
pub const LOAD_START: u16 = 0x1004;

/// Where LOAD goes on once the image is in memory.
pub const LOAD_DONE: u16 = 0x1005;

/// SAVE has its name: DE = start, BC = length.
pub const SAVE_START: u16 = 0x1006;

/// Where SAVE goes on afterwards.
pub const SAVE_DONE: u16 = 0x1007;
