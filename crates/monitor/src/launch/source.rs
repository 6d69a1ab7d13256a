//! Reads the file that a user names, and finds the program that they want on it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_basic::listing::Dialect;
use zeddy_tape::{Options, Selection, Tape};

use super::LaunchError;
use crate::{Kept, KeptMachines, is_snapshot, snapshot};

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
        let tape = self.tape(&[path], Selection::From, progress)?;
        if let ([], [damage, ..]) = (tape.entries(), tape.damage()) {
            let cause = format!(
                "{} (`zeddy convert` saves what there is)",
                damage.description
            );
            return Err(LaunchError::unusable(path, cause));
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

    fn tape<'a>(
        &'a self,
        paths: &[&Path],
        chosen: fn(&'a str) -> Selection<'a>,
        progress: &'a dyn Fn(u64, u64),
    ) -> Result<Tape, LaunchError> {
        let mut options = Options::default();
        options.progress = Some(progress);
        options.listing.dialect = self.dialect;
        options.listing.will_autostart = self.will_autostart;
        options.selection = match &self.program {
            Some(wanted) => chosen(wanted),
            None if self.takes_every_game => Selection::Everything,
            None => Selection::FirstGame,
        };
        Ok(zeddy_tape::open_all(paths, &options)?)
    }
}
