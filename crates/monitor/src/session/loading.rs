//! Finds the program that a LOAD asks for, and delivers it.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use zeddy_basic::charset;
use zeddy_machine::CLOCK_HZ;
use zeddy_tape::{Computer, Entry, Format, Likeness, OpenError, Options, Program, Tape};

use super::{Session, saved_files};
use crate::files::absolute;
use crate::world::{Input, Motor};
use crate::{Notice, basic};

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

enum Source {
    OnTape(Entry),
    /// With the notice that names its file, if it has one.
    Elsewhere(Program, Option<Notice>),
    /// A file that does not open.
    Broken(OpenError),
}

impl Session {
    /// How LOAD and SAVE are served.
    pub fn load_mode(&self) -> LoadMode {
        self.load_mode
    }

    /// Chooses how the next LOAD or SAVE is served.
    pub fn set_load_mode(&mut self, mode: LoadMode) {
        self.load_mode = mode;
    }

    /// The name of the LOAD or SAVE that is starting.
    pub(super) fn tape_name(&self) -> Vec<u8> {
        self.firmware()
            .hooks()
            .map(|hooks| hooks.tape_name(self.machine()))
            .unwrap_or_default()
    }

    pub(super) fn serve_load(&mut self) {
        let name = self.tape_name();
        match self.find_program(&name) {
            Some(source) => {
                if let Err(error) = self.deliver(source) {
                    self.stop_tape();
                    let cause = error.to_string();
                    self.notify(Notice::NotLoaded { cause });
                }
            }
            // A signal that we could make nothing of may yet mean something to the firmware.
            None if self.tape().is_some_and(|tape| tape.entries().is_empty()) => {
                self.drive(true, Motor::Automatic)
            }
            None => self.notify(Notice::NotOnTape {
                name: charset::to_text(&name),
            }),
        }
    }

    fn find_program(&self, name: &[u8]) -> Option<Source> {
        let entries = self.tape().map(Tape::entries).unwrap_or_default();
        let position = self.machine().tape_position();
        let is_ahead = |entry: &Entry| entry.end > position + END_SLACK;
        let on_tape = |is_wanted: &dyn Fn(&Entry) -> bool| {
            entries
                .iter()
                .find(|entry| is_wanted(entry))
                .cloned()
                .map(Source::OnTape)
        };
        let saved = || {
            let (program, file) = self.recorder.latest(name).cloned()?;
            let notice = file.map(|path| Notice::LoadedFile {
                name: charset::to_text(name),
                path,
                is_guess: false,
            });
            Some(Source::Elsewhere(program, notice))
        };
        // A lone `.p` file is only the first save of its name, and there may be later ones.
        let is_lone_file = self.tape().and_then(Tape::format) == Some(Format::P);
        // A program that asks for a missing second part must not get itself again for ever.
        let is_typed = basic::current_line(self.machine()).is_none();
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

    fn find_file(&self, name: &[u8]) -> Option<Source> {
        let title = Some(charset::to_text(name)).filter(|title| !title.is_empty())?;
        let (likeness, path) =
            saved_files::newest(&title, self.tape_folder.as_deref(), self.save_folder())?;
        let tape = match zeddy_tape::open(&path, &Options::default()) {
            Ok(tape) => tape,
            Err(error) => return Some(Source::Broken(error)),
        };
        let has_symbols = title.contains(|c: char| !c.is_ascii_alphanumeric() && c != ' ');
        let notice = Notice::LoadedFile {
            name: title,
            path: absolute(&path),
            is_guess: likeness == Likeness::Near && has_symbols,
        };
        let program = tape.programs().next()?.clone();
        Some(Source::Elsewhere(program, Some(notice)))
    }

    fn deliver(&mut self, source: Source) -> Result<(), Box<dyn Error>> {
        match source {
            Source::Broken(error) => return Err(error.into()),
            Source::OnTape(entry) => {
                self.check_fit(&entry.program)?;
                match self.load_mode {
                    LoadMode::Instant => {
                        self.wind_tape(entry.end);
                        self.input(Input::InstantLoad(entry.program));
                    }
                    LoadMode::Real => self.play_to_load(entry),
                }
            }
            Source::Elsewhere(program, notice) => {
                self.check_fit(&program)?;
                notice.into_iter().for_each(|notice| self.notify(notice));
                match self.load_mode {
                    LoadMode::Instant => self.input(Input::InstantLoad(program)),
                    LoadMode::Real => self.play_alone(&program),
                }
            }
        }
        self.set_aside_lost_program();
        Ok(())
    }

    /// The firmware compares names itself, so a program that came without one gets the one wanted.
    fn play_to_load(&mut self, entry: Entry) {
        let wanted = self.tape_name();
        if !entry.program.has_own_name() && !wanted.is_empty() {
            return self.play_alone(&entry.program);
        }
        self.wind_tape(entry.start);
        self.drive(true, Motor::Automatic);
    }

    fn play_alone(&mut self, program: &Program) {
        let wanted = self.tape_name();
        let name = if wanted.is_empty() {
            program.name()
        } else {
            &wanted
        };
        self.insert_tape(match program.computer() {
            Computer::Zx80 => Tape::of_programs([program.clone()]),
            _ => Tape::of_programs(Program::new(name, program.image())),
        });
        self.drive(true, Motor::Automatic);
    }
}
