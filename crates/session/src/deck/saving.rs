//! Turns every SAVE into a file, and likewise what a program saves through a routine of its own.

use zeddy_basic::{Basic, charset, zx80};
use zeddy_host::describe_io_error;
use zeddy_machine::{Sound, SoundEvent};
use zeddy_tape::{Format, HAS_DECODERS, Program, Saved, Tape, Time};

use super::{DeckControls, LoadMode, SaveFolder, Stored, file_stem};
use crate::state::Input;
use crate::{Activity, FileError, Notice};

/// How many saved programs LOAD remembers. Older ones are still in their files.
const REMEMBERED: usize = 32;
/// A program that saves more often than this without a prompt does so at the speed of a real
/// tape, or an endless loop around a SAVE would fill the disk.
const MOST_INSTANT_SAVES: u32 = 8;

impl DeckControls<'_> {
    pub(crate) fn serve_save(&mut self) {
        let name = self.timeline.now.tape_name();
        let from = |address: u16| &self.timeline.machine().memory()[address.into()..];
        let program = match self.timeline.firmware().basic() {
            Basic::Zx80 => Program::zx80(&self.nameless_title(), from(zx80::sysvar::ERR_NR)),
            Basic::Zx81 => Program::new(&name, from(Program::ADDRESS)),
        };
        match program {
            Ok(program) => self.store(program),
            Err(error) => self.timeline.notify(Notice::NotSaved {
                name: charset::to_text(&name),
                cause: error.to_string(),
            }),
        }
        self.deck.saves_since_prompt += 1;
        if self.setup.load_mode == LoadMode::Instant
            && self.deck.saves_since_prompt <= MOST_INSTANT_SAVES
        {
            self.timeline.input(Input::InstantSave);
        }
    }

    /// Listens to the MIC socket, for the saves that no hook tells of.
    pub(crate) fn listen(&mut self, sounds: &[SoundEvent]) {
        if !HAS_DECODERS {
            return;
        }
        let (now, listener) = (&self.timeline.now, &mut self.deck.listener);
        // A known firmware's SAVE has been served already, and a loader only echoes its tape.
        let is_firmwares = matches!(now.activity(), Activity::Saving | Activity::Loading);
        if is_firmwares {
            listener.forget_data();
        }
        let is_echo = is_firmwares || now.machine.cassette().is_playing();
        for event in sounds {
            if let Sound::Sync(is_on) = event.sound {
                listener.set_level(!is_on, event.clock, is_echo);
            }
        }
        for saved in listener.take(now.clock(), now.activity() == Activity::Waiting) {
            match saved {
                Saved::Program(program) => self.store(program),
                Saved::Signal(tape) => self.store_signal(&tape),
            }
        }
    }

    fn store_signal(&mut self, tape: &Tape) {
        let name = file_stem(&self.nameless_title()) + "-signal.tzx";
        let (files, mut bytes) = (&*self.setup.files, Vec::new());
        let mut folder = SaveFolder::read(files, &files.absolute(&self.setup.save_folder));
        let stored = (Format::Tzx.write(tape, &mut bytes))
            .and_then(|()| folder.add_once(name.as_ref(), &bytes));
        self.timeline.notify(match stored {
            Ok(Stored::New(path)) => Notice::Done(format!(
                "Saved the signal of the program's own tape routine ({}) as {}. Insert that tape to load it back",
                Time(tape.length()),
                path.display()
            )),
            Ok(Stored::AlreadyThere(path)) => Notice::AlreadySaved { name, path },
            Err(error) => Notice::NotSaved {
                name,
                cause: describe_io_error(&error),
            },
        });
    }

    /// What is saved without a name is called after the tape that it may have come from.
    fn nameless_title(&self) -> String {
        let first = self.timeline.now.entries().first();
        first.map_or("PROGRAM".to_owned(), |entry| entry.program.title())
    }

    fn store(&mut self, program: Program) {
        let folder = self.setup.files.absolute(&self.setup.save_folder);
        let (name, stored) = (program.title(), self.write_program(&folder, &program));
        let mut file = None;
        if let Ok(Stored::New(path) | Stored::AlreadyThere(path)) = &stored {
            file = Some(path.clone());
            self.timeline.unsaved.note_save();
        }
        self.timeline.notify(match stored {
            Ok(Stored::New(path)) => Notice::Saved { name, path },
            Ok(Stored::AlreadyThere(path)) => Notice::AlreadySaved { name, path },
            Err(error) => {
                let cause = FileError::io(&folder, &error).to_string();
                Notice::NotSaved { name, cause }
            }
        });
        self.deck.saved.push_front((program, file));
        self.deck.saved.truncate(REMEMBERED);
    }
}
