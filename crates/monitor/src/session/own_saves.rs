//! Keeps what a program saves through a routine of its own, which no hook tells of.

use std::path::Path;

use zeddy_machine::{CLOCK_HZ, Sound, SoundEvent};
use zeddy_tape::{Catcher, Format, Options, Program, SaveFolder, Stored, Tape, Time};

use super::Session;
use crate::files::absolute;
use crate::{Activity, Notice};

/// The sync of the picture that follows a SAVE may add this much to its signal.
const LONGEST_STRAY_SIGNAL: u64 = CLOCK_HZ / 50;

impl Session {
    /// Listens to the MIC socket. The firmware's SAVE is served by itself, and a loader only echoes its tape.
    pub(super) fn catch_own_saves(&mut self, sounds: &[SoundEvent]) {
        if matches!(self.activity(), Activity::Saving | Activity::Loading) {
            self.catcher = Catcher::default();
            return;
        }
        let is_echo = self.machine().cassette().is_playing();
        for event in sounds.iter().filter(|_| !is_echo) {
            if let Sound::Sync(is_on) = event.sound {
                self.catcher.set_level(!is_on, event.clock);
            }
        }
        let is_over = self.activity() == Activity::Waiting;
        if let Some(tape) = self.catcher.take(self.world.clock(), is_over) {
            self.store_signal(&tape);
        }
    }

    fn store_signal(&mut self, tape: &Tape) {
        let mut file = Vec::new();
        Format::Tzx
            .write(tape, &mut file)
            .expect("a Vec takes all that is written");
        let heard = zeddy_tape::read(Path::new(""), &file, &Options::default());
        if let Some(programs) = heard.ok().filter(holds_only_programs) {
            // An unknown firmware's programs are heard and stored as they go by.
            let programs = programs.programs().filter(|_| self.firmware().is_known());
            return programs
                .cloned()
                .collect::<Vec<Program>>()
                .into_iter()
                .for_each(|it| self.store(it));
        }
        let title = self
            .tape()
            .and_then(|tape| tape.programs().next())
            .map(Program::title);
        let name = zeddy_tape::file_stem(&title.unwrap_or_default()) + "-signal.tzx";
        let mut folder = SaveFolder::read(&absolute(self.save_folder()));
        self.notify(match folder.add_once(Path::new(&name), &file) {
            Ok(Stored::New(path)) => Notice::SavedSignal {
                length: Time(tape.length()),
                path,
            },
            Ok(Stored::AlreadyThere(path)) => Notice::AlreadySaved { name, path },
            Err(error) => Notice::NotSaved {
                name,
                cause: zeddy_tape::describe_io_error(&error),
            },
        });
    }
}

fn holds_only_programs(tape: &Tape) -> bool {
    let others = tape.other_signals().into_iter();
    let stray: u64 = others.map(|span| span.end - span.start).sum();
    !tape.entries().is_empty() && tape.warnings().is_empty() && stray <= LONGEST_STRAY_SIGNAL
}
