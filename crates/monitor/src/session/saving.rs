//! Turns every SAVE into a file.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use zeddy_basic::{charset, zx80};
use zeddy_machine::{Sound, SoundEvent};
use zeddy_tape::{Decoder, Program, Stored};

use super::{LoadMode, Session, saved_files};
use crate::Notice;
use crate::files::absolute;
use crate::world::Input;

/// How many saved programs LOAD remembers. Older ones are still in their files.
const REMEMBERED: usize = 32;
/// A program that saves more often than this without a prompt does so at the speed of a real
/// tape, or an endless loop around a SAVE would fill the disk.
const MOST_INSTANT_SAVES: u32 = 8;

#[derive(Clone, Default)]
pub(super) struct Recorder {
    folder: PathBuf,
    /// Newest first, each with its file if it got one.
    saved: VecDeque<(Program, Option<PathBuf>)>,
    pub(super) saves_since_prompt: u32,
    /// Listens to an unknown ROM, whose SAVE has no hook.
    decoder: Decoder,
    /// The level at the MIC socket, and the time up to which the decoder has heard it.
    heard: Option<(bool, u64)>,
}

impl Recorder {
    pub(super) fn latest(&self, name: &[u8]) -> Option<&(Program, Option<PathBuf>)> {
        let mut saved = self.saved.iter();
        saved.find(|(program, _)| program.answers_to(name))
    }

    pub(super) fn forget_signal(&mut self) {
        (self.decoder, self.heard) = (Decoder::new(), None);
    }

    fn hear_until(&mut self, clock: u64, next_level: Option<bool>) {
        if let Some((level, since)) = self.heard {
            self.decoder.push(level, clock.saturating_sub(since));
        }
        self.heard = next_level
            .or(self.heard.map(|(level, _)| level))
            .map(|level| (level, clock));
    }
}

impl Session {
    /// Names the folder in which SAVE makes its files. It is the current folder at first.
    pub fn set_save_folder(&mut self, folder: PathBuf) {
        self.recorder.folder = folder;
    }

    /// The folder in which SAVE makes its files.
    pub fn save_folder(&self) -> &Path {
        &self.recorder.folder
    }

    pub(super) fn serve_save(&mut self) {
        let name = self.tape_name();
        let from = |address: u16| &self.machine().memory()[address.into()..];
        let program = match self.firmware().is_zx80() {
            true => Program::zx80(&self.nameless_title(), from(zx80::sysvar::ERR_NR)),
            false => Program::new(&name, from(Program::ADDRESS)),
        };
        match program {
            Ok(program) => self.store(program),
            Err(error) => self.notify(Notice::NotSaved {
                name: charset::to_text(&name),
                cause: error.to_string(),
            }),
        }
        self.recorder.saves_since_prompt += 1;
        if self.load_mode == LoadMode::Instant
            && self.recorder.saves_since_prompt <= MOST_INSTANT_SAVES
        {
            self.input(Input::InstantSave);
        }
    }

    /// A ZX80 saves no name, so its program is called after the tape that it may have come from.
    fn nameless_title(&self) -> String {
        let first = self.tape().and_then(|tape| tape.programs().next());
        first.map_or_else(|| "PROGRAM".to_owned(), Program::title)
    }

    pub(super) fn record_signal(&mut self, sounds: &[SoundEvent]) {
        for event in sounds {
            if let Sound::Sync(is_on) = event.sound {
                self.recorder.hear_until(event.clock, Some(!is_on));
            }
        }
        self.recorder.hear_until(self.world.clock(), None);
        for program in self.recorder.decoder.take_programs() {
            self.store(program);
        }
    }

    pub(super) fn store(&mut self, program: Program) {
        let (name, folder) = (program.title(), absolute(&self.recorder.folder));
        let stored = saved_files::store(&folder, &program, self.unsaved.is_untouched());
        let (notice, file) = match stored {
            Ok(Stored::New(path)) => (
                Notice::Saved {
                    name,
                    path: path.clone(),
                },
                Some(path),
            ),
            Ok(Stored::AlreadyThere(path)) => (
                Notice::AlreadySaved {
                    name,
                    path: path.clone(),
                },
                Some(path),
            ),
            Err(error) => {
                let cause = zeddy_tape::describe_io_error(&error);
                let cause = format!("{}: {cause}", folder.display());
                (Notice::NotSaved { name, cause }, None)
            }
        };
        if file.is_some() {
            self.unsaved.note_save();
        }
        self.notify(notice);
        self.recorder.saved.push_front((program, file));
        self.recorder.saved.truncate(REMEMBERED);
    }
}
