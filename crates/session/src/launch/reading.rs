//! Reads the file that a user names, and finds the program that they want on it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_basic::listing::{self, Dialect};
use zeddy_tape::{Options, Selection, Tape};

use super::LaunchError;
use crate::{FileError, HAS_DEBUGGER, KeptFolder, KeptLabel, Remedy, Setup, snapshot};

/// What a machine starts from.
#[derive(Clone)]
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
    Kept(KeptLabel),
}

/// A tape that has no file.
impl From<Tape> for Source {
    fn from(tape: Tape) -> Self {
        Self::Tape { tape, path: None }
    }
}

impl Source {
    /// The machine as a window last left it.
    pub fn last_kept(setup: &Setup) -> Result<Self, LaunchError> {
        let newest = KeptFolder::of(setup).and_then(|store| store.list().into_iter().next());
        newest.map(Self::Kept).ok_or(LaunchError::NothingToResume)
    }
}

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The dialect of a text listing. With none, it is detected.
    pub dialect: Option<Dialect>,
    /// The program to take from a tape or archive that holds several, by its number or part of its name.
    pub program: Option<String>,
    /// Whether a listing is going to be made to start itself.
    pub will_autostart: bool,
    /// Whether all the games in an archive are wanted when none is chosen, and not just the first.
    pub takes_every_game: bool,
}

impl Setup {
    /// Reads a file ahead of its launch, in a task perhaps, as a recording takes seconds.
    /// A long read reports its bytes done and in all.
    pub fn read(&self, path: &Path, progress: &dyn Fn(u64, u64)) -> Result<Source, LaunchError> {
        if snapshot::is_snapshot(&*self.files, path) {
            return Ok(Source::Snapshot {
                bytes: snapshot::read_file(&*self.files, path)?.into(),
                path: path.to_owned(),
            });
        }
        let tape = if snapshot::is_packed_tape(&*self.files, path) {
            snapshot::read_packed_tape(&*self.files, path)?
        } else {
            let tape = self.tape_to_load(path, progress)?;
            (self.restore)(&tape).unwrap_or(tape)
        };
        Ok(Source::Tape {
            tape,
            path: Some(path.to_owned()),
        })
    }

    /// A tape from the chosen program on. It may hold only a signal for a custom loader, but not
    /// only damage.
    pub fn tape_to_load(
        &self,
        path: &Path,
        progress: &dyn Fn(u64, u64),
    ) -> Result<Tape, LaunchError> {
        let tape = self.tape(&[path], Selection::From, progress)?;
        if let ([], [damage, ..]) = (tape.entries(), tape.damage()) {
            let cause = damage.description.clone() + &(self.advice)(Remedy::ConvertDamaged);
            return Err(FileError::new(path, cause).into());
        }
        Ok(tape)
    }

    /// A tape whatever is on it, or only its chosen program. Damaged copies in several files are joined.
    pub fn tape_as_it_is(
        &self,
        paths: &[&Path],
        progress: &dyn Fn(u64, u64),
    ) -> Result<Tape, LaunchError> {
        self.tape(paths, Selection::Only, progress)
    }

    /// How to open any tape for this front end, whatever the reading options say.
    pub fn tape_options(&self) -> Options<'static> {
        Options {
            advice: self.tape_advice,
            read_binary: HAS_DEBUGGER.then_some(super::read_binary),
            listing: listing::Options {
                ram_option: self.tape_advice.ram,
                ..Default::default()
            },
            ..Options::default()
        }
    }

    /// Reads the source, if it is still only a path.
    pub(super) fn read_source(&mut self) -> Result<(), LaunchError> {
        if let Some(Source::File(path)) = &self.source {
            self.source = Some(self.read(path, &|_, _| {})?);
        }
        Ok(())
    }

    fn tape<'a>(
        &'a self,
        paths: &[&Path],
        chosen: fn(&'a str) -> Selection<'a>,
        progress: &'a dyn Fn(u64, u64),
    ) -> Result<Tape, LaunchError> {
        let mut options = self.tape_options();
        options.progress = Some(progress);
        options.listing.dialect = self.reading.dialect;
        options.listing.will_autostart = self.reading.will_autostart;
        options.selection = match &self.reading.program {
            Some(wanted) => chosen(wanted),
            None if self.reading.takes_every_game => Selection::Everything,
            None => Selection::FirstGame,
        };
        Ok(zeddy_tape::open_all(&*self.files, paths, &options)?)
    }
}
