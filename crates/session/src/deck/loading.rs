//! Finds the program that a LOAD asks for, and delivers it.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use zeddy_basic::charset;
use zeddy_machine::CLOCK_HZ;
use zeddy_tape::{Computer, Entry, Format, OpenError, Program, Tape};

use super::{DeckControls, Likeness};
use crate::Notice;
use crate::state::{Input, Motor};

/// A real LOAD stops the tape a little short of its program's end. No program is as short as this.
const END_SLACK: u64 = CLOCK_HZ;

/// How LOAD and SAVE are served on a known firmware. An unknown one always uses the signal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LoadMode {
    /// At once.
    #[default]
    Instant,
    /// As a signal, at 38 bytes a second, stripes and all.
    Real,
}

impl fmt::Display for LoadMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Instant => "instant",
            Self::Real => "real",
        })
    }
}

impl FromStr for LoadMode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        [Self::Instant, Self::Real]
            .into_iter()
            .find(|mode| mode.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| "expected instant or real".to_owned())
    }
}

/// Where the program that a LOAD asks for is.
enum Found {
    OnTape(Entry),
    /// With the notice that names its file, if it has one.
    Elsewhere(Program, Option<Notice>),
    /// A file that does not open.
    Broken(OpenError),
}

impl DeckControls<'_> {
    pub(crate) fn serve_load(&mut self) {
        let now = &self.timeline.now;
        let name = now.tape_name();
        if let Some(found) = self.find_program(&name) {
            if let Err(error) = self.deliver(found, &name) {
                self.stop();
                let cause = error.to_string();
                self.timeline.notify(Notice::NotLoaded { cause });
            }
        } else if now.tape.is_some() && now.entries().is_empty() {
            // A signal that we could make nothing of may yet mean something to the firmware.
            self.drive(true, Motor::Automatic);
        } else {
            let name = charset::to_text(&name);
            self.timeline.notify(Notice::NotOnTape(name));
        }
    }

    fn find_program(&self, name: &[u8]) -> Option<Found> {
        let position = self.timeline.machine().tape_position();
        let is_ahead = |entry: &Entry| entry.end > position + END_SLACK;
        let on_tape = |is_wanted: &dyn Fn(&Entry) -> bool| {
            let entry = self.timeline.now.entries().iter().find(|it| is_wanted(it));
            entry.cloned().map(Found::OnTape)
        };
        let saved = || {
            let mut saved = self.deck.saved.iter();
            let (program, file) = saved.find(|(it, _)| it.answers_to(name)).cloned()?;
            let notice = file.map(|path| Notice::LoadedFile {
                name: charset::to_text(name),
                path,
                is_guess: false,
            });
            Some(Found::Elsewhere(program, notice))
        };
        // A lone `.p` file is only the first save of its name, and there may be later ones.
        let is_lone_file = self.timeline.now.tape().and_then(Tape::format) == Some(Format::P);
        // A program that asks for a missing second part must not get itself again for ever.
        let is_typed = self.timeline.now.current_line().is_none();
        let first_choice = if name.is_empty() { None } else { saved() };
        first_choice
            // The files of a zip answer to any name, so the one that has it goes first.
            .or_else(|| on_tape(&|entry| is_ahead(entry) && entry.program.name() == name))
            .or_else(|| on_tape(&|entry| is_ahead(entry) && entry.program.answers_to(name)))
            .or_else(|| on_tape(&|entry| !is_lone_file && entry.program.name() == name))
            .or_else(|| self.find_file(name))
            .or_else(|| on_tape(&|entry| entry.program.name() == name))
            .or_else(saved)
            .or_else(|| on_tape(&|entry| is_typed && entry.program.answers_to(name)))
    }

    fn find_file(&self, name: &[u8]) -> Option<Found> {
        let title = Some(charset::to_text(name)).filter(|title| !title.is_empty())?;
        let (likeness, path) = self.newest_file(&title)?;
        let tape = match zeddy_tape::open(&*self.setup.files, &path, &self.setup.tape_options()) {
            Ok(tape) => tape,
            Err(error) => return Some(Found::Broken(error)),
        };
        let has_symbols = title.contains(|c: char| !c.is_ascii_alphanumeric() && c != ' ');
        let notice = Notice::LoadedFile {
            name: title,
            path: self.setup.files.absolute(&path),
            is_guess: likeness == Likeness::Near && has_symbols,
        };
        let program = tape.programs().next()?.clone();
        Some(Found::Elsewhere(program, Some(notice)))
    }

    fn deliver(&mut self, found: Found, wanted: &[u8]) -> Result<(), Box<dyn Error>> {
        let (program, place, notice) = match found {
            Found::OnTape(entry) => (entry.program, Some(entry.start..entry.end), None),
            Found::Elsewhere(program, notice) => (program, None, notice),
            Found::Broken(error) => return Err(error.into()),
        };
        self.timeline.now.check_fit(&program)?;
        if let Some(notice) = notice {
            self.timeline.notify(notice);
        }
        if self.setup.load_mode == LoadMode::Instant {
            if let Some(place) = place {
                self.wind(place.end);
            }
            self.timeline.input(Input::InstantLoad(program));
        } else {
            match place {
                Some(place) if program.has_own_name() || wanted.is_empty() => {
                    self.wind(place.start)
                }
                _ => self.insert(tape_of(program, wanted)),
            }
            self.drive(true, Motor::Automatic);
        }
        self.timeline.unsaved.keep_lost_program();
        Ok(())
    }
}

/// A tape of one program. The firmware compares names itself, so it has the name that LOAD wants.
fn tape_of(program: Program, wanted: &[u8]) -> Tape {
    match (program.computer(), wanted) {
        (Computer::Zx80, _) => Tape::of_programs([program]),
        (_, []) => Tape::of_programs(Program::new(program.name(), program.image())),
        _ => Tape::of_programs(Program::new(wanted, program.image())),
    }
}
