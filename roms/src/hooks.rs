//! Places where a host can watch the firmware, which has no code for the host's sake.
//!
//! The `build` script keeps the addresses up to date.

/// Executed once each time the editor has drawn and starts to wait for a key: at the command
/// line, in an INPUT, or after a report.
pub const EDITOR_WAIT: u16 = 0x048B;

/// Executed once when that wait ends with a key.
pub const KEY_TAKEN: u16 = 0x049A;

/// Executed once before each BASIC line or typed command runs, with PPC already set.
pub const LINE_START: u16 = 0x0673;

/// The routine that runs the statement at CH_ADD, or only checks it if bit 7 of FLAGS is clear.
pub const STATEMENT: u16 = 0x1C5F;

/// Executed once as USR is about to call the address in BC.
pub const USR_CALL: u16 = 0x1742;

/// Executed once for each INKEY$, just after its scan of the keyboard, with HL coded as LAST_K.
pub const INKEY_SCANNED: u16 = 0x1829;

/// LOAD has its name (DE = start, BC = length, 0 for any). The display is off, and nothing has
/// been read.
pub const LOAD_START: u16 = 0x06DD;

/// Where LOAD goes on once the image is in memory, with SP as at [`LOAD_START`].
pub const LOAD_DONE: u16 = 0x071C;

/// SAVE has its name (DE = start, BC = length), whose last character is already inverted. Memory
/// is exactly as it goes to tape.
pub const SAVE_START: u16 = 0x0EE3;

/// Where SAVE goes on once the image is written, with SP as at [`SAVE_START`].
pub const SAVE_DONE: u16 = 0x0F02;
