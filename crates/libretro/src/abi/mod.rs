//! The functions that a front end finds in the library. libretro has it call them from one thread at
//! a time, with pointers that are null or valid.
//!
//! They are written here because `libretro-core` cannot poll the keyboard, which running ahead needs.

mod callbacks;
mod types;

use std::ffi::{CString, c_char, c_uint, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{LazyLock, Mutex};
use std::{ptr, slice};

use zeddy_session::{SNAPSHOT_EXTENSION, Session, Setup};
use zeddy_tape::Format;

use crate::cheats::MEMORY_SIZE;
use crate::{Core, Frontend, STATE_SIZE};
use callbacks::{Callbacks, av_info, c_text, text_at};
use types::*;

#[derive(Default)]
struct Library {
    frontend: Callbacks,
    core: Option<Core>,
}

static LIBRARY: LazyLock<Mutex<Library>> = LazyLock::new(Mutex::default);

/// A panic must not reach the front end. Nor may a call from inside one of our own wait for it.
fn with_library<T>(act: impl FnOnce(&mut Library) -> T) -> Option<T> {
    let mut library = LIBRARY.try_lock().ok()?;
    let outcome = catch_unwind(AssertUnwindSafe(|| act(&mut library)));
    if outcome.is_err() {
        library
            .frontend
            .tell("Zeddy has met a fault of its own. Restart the game");
    }
    outcome.ok()
}

fn with_core<T>(act: impl FnOnce(&mut Core, &mut Callbacks) -> T) -> Option<T> {
    with_library(|it| Some(act(it.core.as_mut()?, &mut it.frontend))).flatten()
}

/// Each setter keeps one of the front end's functions.
macro_rules! setters {
    ($($name:ident: $field:ident = $kind:ty,)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(function: Option<$kind>) {
            with_library(|it| it.frontend.$field = function);
        }
    )*};
}

setters! {
    retro_set_video_refresh: video = VideoRefresh,
    retro_set_audio_sample_batch: audio = AudioBatch,
    retro_set_input_poll: poll = InputPoll,
    retro_set_input_state: input = InputState,
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_environment(function: Option<Environment>) {
    with_library(|it| {
        it.frontend.environment = function;
        it.frontend.introduce();
    });
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_audio_sample(_: *const c_void) {}

#[unsafe(no_mangle)]
extern "C" fn retro_set_controller_port_device(_: c_uint, _: c_uint) {}

#[unsafe(no_mangle)]
extern "C" fn retro_api_version() -> c_uint {
    API_VERSION
}

#[unsafe(no_mangle)]
extern "C" fn retro_init() {}

#[unsafe(no_mangle)]
extern "C" fn retro_deinit() {
    retro_unload_game();
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_get_system_info(info: *mut SystemInfo) {
    static TEXTS: LazyLock<[CString; 2]> = LazyLock::new(|| {
        let extensions = Format::extensions()
            .map(|it| it.0)
            .chain([SNAPSHOT_EXTENSION]);
        [
            env!("CARGO_PKG_VERSION"),
            &Vec::from_iter(extensions).join("|"),
        ]
        .map(c_text)
    });
    let system = SystemInfo {
        name: c"Zeddy".as_ptr(),
        version: TEXTS[0].as_ptr(),
        extensions: TEXTS[1].as_ptr(),
        needs_path: true,
        opens_zips: true,
    };
    // SAFETY: the front end gives room for one.
    unsafe { info.write(system) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_get_system_av_info(info: *mut AvInfo) {
    let usual = || crate::core::timing(&Session::new(Setup::default()));
    let timing = with_core(|core, _| core.timing()).unwrap_or_else(usual);
    // SAFETY: the front end gives room for one.
    unsafe { info.write(av_info(timing)) };
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_region() -> c_uint {
    let is_60_hz = with_core(|core, _| core.timing().frames > 55.0);
    if is_60_hz == Some(true) { NTSC } else { PAL }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_load_game(game: *const GameInfo) -> bool {
    // SAFETY: it is null, or has a path that is null or a string.
    let path = unsafe { game.as_ref().and_then(|it| text_at(it.path)) };
    let load = |Library { frontend, core }: &mut Library| {
        if frontend.prepare() {
            let path = path.as_deref().filter(|it| !it.is_empty()).map(Path::new);
            let core = core.insert(Core::load(path, frontend));
            // SAFETY: a core's memory does not move, and it is dropped only when the game is unloaded.
            unsafe { frontend.share_memory(core.memory()) };
        }
        core.is_some()
    };
    with_library(load) == Some(true)
}

#[unsafe(no_mangle)]
extern "C" fn retro_load_game_special(_: c_uint, _: *const c_void, _: usize) -> bool {
    false
}

#[unsafe(no_mangle)]
extern "C" fn retro_unload_game() {
    with_core(|core, frontend| core.finish(frontend));
    with_library(|it| it.core = None);
}

#[unsafe(no_mangle)]
extern "C" fn retro_reset() {
    with_core(|core, frontend| core.restart(frontend));
}

#[unsafe(no_mangle)]
extern "C" fn retro_run() {
    with_core(|core, frontend| {
        // SAFETY: the front end gave this function.
        frontend.poll.inspect(|poll| unsafe { poll() });
        core.run(frontend);
    });
}

#[unsafe(no_mangle)]
extern "C" fn retro_serialize_size() -> usize {
    STATE_SIZE
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_serialize(room: *mut u8, size: usize) -> bool {
    // SAFETY: the front end gives that many bytes.
    let room = (!room.is_null()).then(|| unsafe { slice::from_raw_parts_mut(room, size) });
    room.and_then(|room| with_core(|core, _| core.save_state(room))) == Some(true)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_unserialize(bytes: *const u8, size: usize) -> bool {
    // SAFETY: the front end gives that many bytes.
    let bytes = (!bytes.is_null()).then(|| unsafe { slice::from_raw_parts(bytes, size) });
    bytes.and_then(|bytes| with_core(|core, _| core.load_state(bytes))) == Some(true)
}

#[unsafe(no_mangle)]
extern "C" fn retro_cheat_reset() {
    with_core(|core, _| core.clear_cheats());
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_cheat_set(_: c_uint, is_on: bool, code: *const c_char) {
    // SAFETY: it is null or a string.
    if let Some(code) = unsafe { text_at(code) }.filter(|_| is_on) {
        with_core(|core, _| core.add_cheat(&code));
    }
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_data(kind: c_uint) -> *mut u8 {
    let memory = with_core(|core, _| core.memory().as_mut_ptr());
    memory
        .filter(|_| kind == SYSTEM_RAM)
        .unwrap_or(ptr::null_mut())
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_size(kind: c_uint) -> usize {
    if kind == SYSTEM_RAM { MEMORY_SIZE } else { 0 }
}
