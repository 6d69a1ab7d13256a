//! Keeps what a program saves through a routine of its own, which no hook tells of.

use std::path::Path;

use zeddy_machine::{CLOCK_HZ, Sound, SoundEvent};
use zeddy_tape::{Catcher, Format, Options, Program, Tape, Time};

use super::{DeckControls, SaveFolder, Stored, file_stem};
use crate::{Activity, Notice};

/// The sync of the picture that follows a SAVE may add this much to its signal.
const LONGEST_STRAY_SIGNAL: u64 = CLOCK_HZ / 50;

impl DeckControls<'_> {
    pub(crate) fn listen(&mut self, sounds: &[SoundEvent]) {
        if !self.timeline.firmware().is_known() {
            for event in sounds {
                if let Sound::Sync(is_on) = event.sound {
                    self.hear_until(event.clock, Some(!is_on));
                }
            }
            self.hear_until(self.timeline.clock(), None);
            for program in self.deck.decoder.take_programs() {
                self.store(program);
            }
        }
        self.catch_own_saves(sounds);
    }

    fn hear_until(&mut self, clock: u64, next_level: Option<bool>) {
        if let Some((level, since)) = self.deck.heard {
            self.deck.decoder.push(level, clock.saturating_sub(since));
        }
        self.deck.heard = next_level
            .or(self.deck.heard.map(|(level, _)| level))
            .map(|level| (level, clock));
    }

    /// Listens to the MIC socket. The firmware's SAVE is served by itself, and a loader only echoes its tape.
    pub(super) fn catch_own_saves(&mut self, sounds: &[SoundEvent]) {
        if matches!(
            self.timeline.now.activity(),
            Activity::Saving | Activity::Loading
        ) {
            self.deck.catcher = Catcher::default();
            return;
        }
        let is_echo = self.timeline.machine().cassette().is_playing();
        for event in sounds.iter().filter(|_| !is_echo) {
            if let Sound::Sync(is_on) = event.sound {
                self.deck.catcher.set_level(!is_on, event.clock);
            }
        }
        let is_over = self.timeline.now.activity() == Activity::Waiting;
        if let Some(tape) = self.deck.catcher.take(self.timeline.clock(), is_over) {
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
            let programs = programs
                .programs()
                .filter(|_| self.timeline.firmware().is_known());
            return programs
                .cloned()
                .collect::<Vec<Program>>()
                .into_iter()
                .for_each(|it| self.store(it));
        }
        let title = self
            .timeline
            .now
            .tape()
            .and_then(|tape| tape.programs().next())
            .map(Program::title);
        let name = file_stem(&title.unwrap_or_default()) + "-signal.tzx";
        let mut folder = SaveFolder::read(
            &*self.setup.files,
            &self.setup.files.absolute(&self.setup.save_folder),
        );
        self.timeline
            .notify(match folder.add_once(Path::new(&name), &file) {
                Ok(Stored::New(path)) => Notice::SavedSignal {
                    length: Time(tape.length()),
                    path,
                },
                Ok(Stored::AlreadyThere(path)) => Notice::AlreadySaved { name, path },
                Err(error) => Notice::NotSaved {
                    name,
                    cause: zeddy_host::describe_io_error(&error),
                },
            });
    }
}

fn holds_only_programs(tape: &Tape) -> bool {
    let others = tape.other_signals().into_iter();
    let stray: u64 = others.map(|span| span.end - span.start).sum();
    !tape.entries().is_empty() && tape.warnings().is_empty() && stray <= LONGEST_STRAY_SIGNAL
}
