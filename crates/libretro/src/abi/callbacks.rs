//! The front end, as the functions that it has given us.

use std::ffi::{CStr, CString, c_char, c_uint};
use std::path::PathBuf;
use std::ptr;

use super::types::*;
use crate::{Button, Frontend, Timing, options};

const MESSAGE_FRAMES: c_uint = 400;

#[derive(Default)]
pub(super) struct Callbacks {
    pub(super) environment: Option<Environment>,
    pub(super) video: Option<VideoRefresh>,
    pub(super) audio: Option<AudioBatch>,
    pub(super) poll: Option<InputPoll>,
    pub(super) input: Option<InputState>,
    /// The front end goes on using these after it has been given them.
    button_names: Vec<CString>,
    options: Vec<[CString; 2]>,
}

impl Callbacks {
    /// # Safety
    /// `data` must have the type that libretro gives for the command, and valid pointers.
    unsafe fn ask<T: ?Sized>(&self, command: Command, data: &mut T) -> bool {
        // SAFETY: the front end gave this function, and the caller vouches for the data.
        self.environment
            .is_some_and(|ask| unsafe { ask(command as c_uint, ptr::from_mut(data).cast()) })
    }

    /// Says what the core can do, before any game is loaded.
    pub(super) fn introduce(&mut self) {
        if self.options.is_empty() {
            self.options.extend(
                options::definitions()
                    .iter()
                    .map(|(key, line)| [c_text(key), c_text(line)]),
            );
        }
        let pointers = self
            .options
            .iter()
            .map(|it| it.each_ref().map(|text| text.as_ptr()));
        let variables = pointers
            .chain([[ptr::null(); 2]])
            .map(|[key, value]| Variable { key, value });
        // SAFETY: a bool, and a list of variables that ends in a null one.
        unsafe {
            self.ask(Command::SetSupportNoGame, &mut true);
            self.ask(Command::SetVariables, &mut Vec::from_iter(variables)[..]);
        }
    }

    /// Returns whether the front end takes our pixels.
    pub(super) fn prepare(&self) -> bool {
        // The keys are polled. This only shows that there is a keyboard, for RetroArch's Game Focus.
        extern "C" fn ignore(_: bool, _: c_uint, _: u32, _: u16) {}
        // SAFETY: a struct of one such function, and the number of a pixel format.
        unsafe {
            self.ask::<KeyboardEvent>(Command::SetKeyboardCallback, &mut (ignore as KeyboardEvent));
            self.ask(Command::SetPixelFormat, &mut { XRGB8888 })
        }
    }

    /// # Safety
    /// The memory must stay where it is until the game is unloaded.
    pub(super) unsafe fn share_memory(&self, memory: &mut [u8]) {
        let descriptor = MemoryDescriptor {
            flags: SYSTEM_RAM_FLAG,
            bytes: memory.as_mut_ptr().cast(),
            offset: 0,
            start: 0,
            select: 0,
            disconnect: 0,
            length: memory.len(),
            space: ptr::null(),
        };
        let mut map = MemoryMap {
            descriptors: &raw const descriptor,
            count: 1,
        };
        // SAFETY: a map, whose descriptor the front end copies.
        unsafe { self.ask(Command::SetMemoryMaps, &mut map) };
    }

    fn folder(&self, command: Command) -> Option<PathBuf> {
        let mut path: *const c_char = ptr::null();
        // SAFETY: both such commands fill in a pointer to a string, or leave it null.
        let text = unsafe { self.ask(command, &mut path).then(|| text_at(path)) };
        text.flatten()
            .filter(|it| !it.is_empty())
            .map(PathBuf::from)
    }

    fn is_down(&self, device: c_uint, id: c_uint) -> bool {
        // SAFETY: the front end gave this function, which takes only numbers.
        self.input
            .is_some_and(|input| unsafe { input(0, device, 0, id) } != 0)
    }

    fn audio_and_video(&self) -> Option<c_uint> {
        let mut flags: c_uint = 0;
        // SAFETY: it fills in an int.
        unsafe { self.ask(Command::GetAudioVideoEnable, &mut flags) }.then_some(flags)
    }
}

impl Frontend for Callbacks {
    fn system_folder(&self) -> Option<PathBuf> {
        self.folder(Command::GetSystemDirectory)
    }

    fn save_folder(&self) -> Option<PathBuf> {
        self.folder(Command::GetSaveDirectory)
    }

    fn option(&self, key: &str) -> Option<String> {
        let key = c_text(key);
        let mut variable = Variable {
            key: key.as_ptr(),
            value: ptr::null(),
        };
        // SAFETY: a variable, whose value is then a string or null.
        unsafe {
            self.ask(Command::GetVariable, &mut variable)
                .then(|| text_at(variable.value))
        }
        .flatten()
    }

    fn have_options_changed(&self) -> bool {
        let mut has_changed = false;
        // SAFETY: it fills in a bool.
        unsafe { self.ask(Command::GetVariableUpdate, &mut has_changed) };
        has_changed
    }

    fn is_button_down(&self, button: Button) -> bool {
        self.is_down(JOYPAD, button as c_uint)
    }

    fn is_key_down(&self, code: u16) -> bool {
        self.is_down(KEYBOARD, code.into())
    }

    fn is_heard(&self) -> bool {
        self.audio_and_video()
            .is_none_or(|it| it & AUDIO_IS_ON != 0)
    }

    fn is_second_copy(&self) -> bool {
        self.audio_and_video()
            .is_some_and(|it| it & AUDIO_IS_NEVER_ON != 0)
    }

    fn tell(&mut self, message: &str) {
        let text = c_text(message);
        let mut message = Message {
            text: text.as_ptr(),
            frames: MESSAGE_FRAMES,
        };
        // SAFETY: a message, which the front end copies.
        unsafe { self.ask(Command::SetMessage, &mut message) };
    }

    fn name_buttons(&mut self, names: &[(Button, String)]) {
        let texts = Vec::from_iter(names.iter().map(|it| c_text(&it.1)));
        let named = names
            .iter()
            .zip(&texts)
            .map(|(it, text)| (it.0 as c_uint, text.as_ptr()));
        let describe = |(id, name)| InputDescriptor {
            port: 0,
            device: JOYPAD,
            index: 0,
            id,
            name,
        };
        let mut descriptors = Vec::from_iter(named.chain([(0, ptr::null())]).map(describe));
        // SAFETY: a list that ends in a null name. The names are kept until they are replaced.
        unsafe { self.ask(Command::SetInputDescriptors, &mut descriptors[..]) };
        self.button_names = texts;
    }

    fn set_timing(&mut self, timing: Timing) {
        // SAFETY: the type that this command takes.
        unsafe { self.ask(Command::SetSystemAvInfo, &mut av_info(timing)) };
    }

    fn present(&mut self, pixels: &[u32], [width, height]: [usize; 2], sound: &[[i16; 2]]) {
        if let Some(video) = self.video.filter(|_| pixels.len() == width * height) {
            // SAFETY: the front end gave this function, and there are that many pixels.
            unsafe {
                video(
                    pixels.as_ptr().cast(),
                    width as c_uint,
                    height as c_uint,
                    width * size_of::<u32>(),
                )
            };
        }
        if let Some(audio) = self.audio.filter(|_| !sound.is_empty()) {
            // SAFETY: likewise, with that many pairs of samples.
            unsafe { audio(sound.as_ptr().cast(), sound.len()) };
        }
    }
}

pub(super) fn av_info(timing: Timing) -> AvInfo {
    let size = timing.size.map(|it| it as c_uint);
    AvInfo {
        size,
        largest_size: size,
        aspect_ratio: size[0] as f32 / size[1] as f32,
        frames: timing.frames,
        samples: timing.samples.into(),
    }
}

pub(super) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

/// # Safety
/// The pointer must be null, or lead to a C string.
pub(super) unsafe fn text_at(text: *const c_char) -> Option<String> {
    // SAFETY: the caller vouches for it.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into())
}
