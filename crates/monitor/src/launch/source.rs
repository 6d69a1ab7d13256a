//! Reads the file that a user names, and finds the program that they want on it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_basic::listing::Dialect;
use zeddy_tape::{Options, Program, Tape};

use super::LaunchError;
use crate::{Kept, KeptMachines, is_snapshot, snapshot};

/// What a machine starts from.
#[derive(Clone)]
#[non_exhaustive]
pub enum Source {
    /// A tape, recording, listing or snapshot that has yet to be read.
    File(PathBuf),
    /// A tape that has been read or made.
    Tape {
        /// The tape, from the wanted program on.
        tape: Tape,
        /// The file that it came from, if any.
        path: Option<PathBuf>,
    },
    /// A snapshot that has been read.
    Snapshot {
        /// The file's contents.
        bytes: Arc<[u8]>,
        /// The file that they came from.
        path: PathBuf,
    },
    /// A machine that a window has left.
    Kept(Kept),
}

impl Source {
    /// The machine as a window last left it.
    pub fn last_kept() -> Result<Self, LaunchError> {
        let newest = KeptMachines::of_user().and_then(|kept| kept.list().into_iter().next());
        newest.map(Self::Kept).ok_or(LaunchError::NothingToResume)
    }
}

/// How to read a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The dialect of a text listing. With none, it is detected.
    pub dialect: Option<Dialect>,
    /// The program to take from a tape that holds several, by its number or name.
    pub program: Option<String>,
    /// Whether a listing is going to be made to start itself.
    pub will_autostart: bool,
}

impl ReadOptions {
    /// Reads a file ahead of its launch, on another thread perhaps, as a recording takes seconds.
    /// A long read reports its bytes done and in all.
    pub fn read(&self, path: &Path, progress: &dyn Fn(u64, u64)) -> Result<Source, LaunchError> {
        Ok(match is_snapshot(path) {
            true => Source::Snapshot {
                bytes: snapshot::read_file(path)?.into(),
                path: path.to_owned(),
            },
            false => Source::Tape {
                tape: self.tape_to_load(path, progress)?,
                path: Some(path.to_owned()),
            },
        })
    }

    /// A tape from the chosen program on. It may hold only a signal for a custom loader, but not
    /// only damage.
    pub fn tape_to_load(
        &self,
        path: &Path,
        progress: &dyn Fn(u64, u64),
    ) -> Result<Tape, LaunchError> {
        let tape = self.whole_tape(path, progress)?;
        if let ([], [damage, ..]) = (tape.entries(), tape.damage()) {
            let advice = damage
                .salvage
                .as_ref()
                .map_or("", |_| " (`zeddy convert` saves that much)");
            let cause = format!("{}{advice}", damage.description);
            return Err(LaunchError::unusable(path, cause));
        }
        Ok(match self.chosen(path, &tape)? {
            Some(index) => tape.from_entry(index),
            None => tape,
        })
    }

    /// A tape whatever is on it, or only its chosen program.
    pub fn tape_as_it_is(
        &self,
        path: &Path,
        progress: &dyn Fn(u64, u64),
    ) -> Result<Tape, LaunchError> {
        let tape = self.whole_tape(path, progress)?;
        Ok(match self.chosen(path, &tape)? {
            Some(index) => tape.only_entry(index),
            None => tape,
        })
    }

    fn whole_tape(&self, path: &Path, progress: &dyn Fn(u64, u64)) -> Result<Tape, LaunchError> {
        let mut options = Options::default();
        options.progress = Some(progress);
        options.listing.dialect = self.dialect;
        options.listing.will_autostart = self.will_autostart;
        Ok(zeddy_tape::open(path, &options)?)
    }

    fn chosen(&self, path: &Path, tape: &Tape) -> Result<Option<usize>, LaunchError> {
        let Some(wanted) = &self.program else {
            return Ok(None);
        };
        let by_number = wanted
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=tape.entries().len()).contains(number));
        let by_name = || {
            tape.programs()
                .position(|program| program.title().trim().eq_ignore_ascii_case(wanted))
        };
        match by_number.map(|number| number - 1).or_else(by_name) {
            None => {
                let held = tape_contents(tape);
                let cause = format!("there is no program {wanted}; the tape holds {held}");
                Err(LaunchError::unusable(path, cause))
            }
            found => Ok(found),
        }
    }
}

/// The programs on a tape, by number and name, as a phrase for a message.
pub fn tape_contents(tape: &Tape) -> String {
    const MOST_NAMED: usize = 8;
    let numbered =
        |(number, program): (usize, &Program)| format!("{number} \"{}\"", program.title());
    let names: Vec<String> = (1..)
        .zip(tape.programs())
        .take(MOST_NAMED)
        .map(numbered)
        .collect();
    match tape.entries().len() {
        0 => "none".to_owned(),
        1 => format!("only {}", names[0]),
        count if count > MOST_NAMED => format!("{count} programs ({}, ...)", names.join(", ")),
        count => format!("{count} programs ({})", names.join(", ")),
    }
}
