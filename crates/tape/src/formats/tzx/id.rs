//! The byte that begins each kind of block.

pub(super) const STANDARD_DATA: u8 = 0x10;
pub(super) const TURBO_DATA: u8 = 0x11;
pub(super) const TONE: u8 = 0x12;
pub(super) const PULSES: u8 = 0x13;
pub(super) const PURE_DATA: u8 = 0x14;
pub(super) const DIRECT_RECORDING: u8 = 0x15;
pub(super) const CSW_RECORDING: u8 = 0x18;
pub(super) const GENERALISED_DATA: u8 = 0x19;
pub(super) const PAUSE: u8 = 0x20;
pub(super) const GROUP_START: u8 = 0x21;
pub(super) const GROUP_END: u8 = 0x22;
pub(super) const JUMP: u8 = 0x23;
pub(super) const LOOP_START: u8 = 0x24;
pub(super) const LOOP_END: u8 = 0x25;
pub(super) const CALL: u8 = 0x26;
pub(super) const RETURN: u8 = 0x27;
pub(super) const SELECT: u8 = 0x28;
pub(super) const SET_LEVEL: u8 = 0x2B;
pub(super) const TEXT: u8 = 0x30;
pub(super) const MESSAGE: u8 = 0x31;
pub(super) const ARCHIVE_INFO: u8 = 0x32;
pub(super) const HARDWARE: u8 = 0x33;
pub(super) const EMULATION_INFO: u8 = 0x34;
pub(super) const CUSTOM_INFO: u8 = 0x35;
pub(super) const SNAPSHOT: u8 = 0x40;
pub(super) const GLUE: u8 = 0x5A;
