//! The numbers and layouts of libretro's C interface that this core uses.

use std::ffi::{c_char, c_uint, c_void};

pub(super) const API_VERSION: c_uint = 1;

pub(super) const JOYPAD: c_uint = 1;
pub(super) const KEYBOARD: c_uint = 3;
pub(super) const XRGB8888: c_uint = 1;
pub(super) const SYSTEM_RAM: c_uint = 2;
pub(super) const SYSTEM_RAM_FLAG: u64 = 1 << 2;
pub(super) const NTSC: c_uint = 0;
pub(super) const PAL: c_uint = 1;
/// In the answer to [`Command::GetAudioVideoEnable`].
pub(super) const AUDIO_IS_ON: c_uint = 1 << 1;
pub(super) const AUDIO_IS_NEVER_ON: c_uint = 1 << 3;

const EXPERIMENTAL: c_uint = 0x1_0000;

/// What can be asked of the front end.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(super) enum Command {
    SetMessage = 6,
    GetSystemDirectory = 9,
    SetPixelFormat = 10,
    SetInputDescriptors = 11,
    SetKeyboardCallback = 12,
    GetVariable = 15,
    SetVariables = 16,
    GetVariableUpdate = 17,
    SetSupportNoGame = 18,
    GetSaveDirectory = 31,
    SetSystemAvInfo = 32,
    SetMemoryMaps = 36 | EXPERIMENTAL,
    GetAudioVideoEnable = 47 | EXPERIMENTAL,
}

pub(super) type Environment = unsafe extern "C" fn(c_uint, *mut c_void) -> bool;
pub(super) type VideoRefresh = unsafe extern "C" fn(*const c_void, c_uint, c_uint, usize);
pub(super) type AudioBatch = unsafe extern "C" fn(*const i16, usize) -> usize;
pub(super) type InputPoll = unsafe extern "C" fn();
pub(super) type InputState = unsafe extern "C" fn(c_uint, c_uint, c_uint, c_uint) -> i16;
pub(super) type KeyboardEvent = extern "C" fn(bool, c_uint, u32, u16);

#[repr(C)]
pub(super) struct SystemInfo {
    pub(super) name: *const c_char,
    pub(super) version: *const c_char,
    pub(super) extensions: *const c_char,
    pub(super) needs_path: bool,
    pub(super) opens_zips: bool,
}

#[repr(C)]
pub(super) struct AvInfo {
    pub(super) size: [c_uint; 2],
    pub(super) largest_size: [c_uint; 2],
    pub(super) aspect_ratio: f32,
    pub(super) frames: f64,
    pub(super) samples: f64,
}

/// Only its first field, which is all that is read.
#[repr(C)]
pub(super) struct GameInfo {
    pub(super) path: *const c_char,
}

#[repr(C)]
pub(super) struct Variable {
    pub(super) key: *const c_char,
    pub(super) value: *const c_char,
}

#[repr(C)]
pub(super) struct Message {
    pub(super) text: *const c_char,
    pub(super) frames: c_uint,
}

#[repr(C)]
pub(super) struct InputDescriptor {
    pub(super) port: c_uint,
    pub(super) device: c_uint,
    pub(super) index: c_uint,
    pub(super) id: c_uint,
    pub(super) name: *const c_char,
}

#[repr(C)]
pub(super) struct MemoryDescriptor {
    pub(super) flags: u64,
    pub(super) bytes: *mut c_void,
    pub(super) offset: usize,
    pub(super) start: usize,
    pub(super) select: usize,
    pub(super) disconnect: usize,
    pub(super) length: usize,
    pub(super) space: *const c_char,
}

#[repr(C)]
pub(super) struct MemoryMap {
    pub(super) descriptors: *const MemoryDescriptor,
    pub(super) count: c_uint,
}
