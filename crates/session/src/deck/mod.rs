//! The cassette deck: its buttons, and the files that LOAD reads and SAVE writes.

mod loading;
mod motor;
mod names;
mod save_folder;
mod saved_files;
mod saving;

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};

use zeddy_tape::{MicListener, Program, Tape};

use crate::state::{Input, Motor};
use crate::timeline::Timeline;
use crate::{Firmware, Setup};
pub use loading::LoadMode;
use names::Likeness;
pub use names::{file_name_for, file_stem};
pub use save_folder::{SaveFolder, Stored};

/// What the deck knows of files. The tape itself is in the session's state, since it can be rewound.
#[derive(Clone, Default)]
pub(crate) struct Deck {
    /// The real path of the file that the tape came from.
    pub(crate) tape_file: Option<PathBuf>,
    /// Where `LOAD "NAME"` looks for a file `name.p`, besides the folder of SAVE.
    pub(crate) tape_folder: Option<PathBuf>,
    /// What SAVE has written, newest first, each with its file if it got one.
    saved: VecDeque<(Program, Option<PathBuf>)>,
    pub(crate) saves_since_prompt: u32,
    listener: MicListener,
}

impl Deck {
    pub(crate) fn note_prompt(&mut self) {
        self.saves_since_prompt = 0;
    }

    /// The machine has jumped in time, so what was half heard means nothing.
    pub(crate) fn forget_signal(&mut self, firmware: &Firmware) {
        // Only a known firmware has a hook that tells of its SAVE.
        self.listener = MicListener::new(!firmware.is_known());
    }
}

/// The buttons of a session's cassette deck.
pub struct DeckControls<'a> {
    pub(crate) deck: &'a mut Deck,
    pub(crate) timeline: &'a mut Timeline,
    pub(crate) setup: &'a Setup,
}

impl DeckControls<'_> {
    /// Puts a tape in the deck, rewound. A LOAD that is waiting gets it.
    pub fn insert(&mut self, tape: Tape) {
        self.timeline.input(Input::InsertTape(tape));
    }

    /// Names the file that the tape came from, if any. `LOAD "NAME"` looks in its folder, and
    /// nothing is written over it.
    pub fn set_file(&mut self, path: Option<&Path>) {
        if let Some(path) = path {
            self.deck.tape_folder = Some(path.with_file_name(""));
        }
        self.deck.tape_file = path.and_then(|path| self.setup.files.real_path(path).ok());
    }

    /// Plays the tape until it is stopped or a LOAD is complete.
    pub fn play(&mut self) {
        self.drive(true, Motor::Manual);
    }

    /// Stops the tape until it is played or the next LOAD starts.
    pub fn stop(&mut self) {
        self.drive(false, Motor::Manual);
    }

    /// Winds the tape to a position, in T-states from its start.
    pub fn wind(&mut self, position: u64) {
        let end = self.timeline.machine().cassette().length();
        self.timeline.input(Input::Wind(position.min(end)));
    }

    /// Fails for a path that is about to be written, if it is the tape's own file.
    pub fn refuse_own_file(&self, path: &Path) -> io::Result<()> {
        let own = &self.deck.tape_file;
        if own.is_some() && self.setup.files.real_path(path).ok() == *own {
            return Err(io::Error::other(
                "this is the tape being run, and writing over it would destroy it",
            ));
        }
        Ok(())
    }

    fn drive(&mut self, is_playing: bool, motor: Motor) {
        self.timeline.input(Input::Drive { is_playing, motor });
    }
}
