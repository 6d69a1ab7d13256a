//! Zip archives. One is a collection of games, of which only the chosen one is unpacked.
//!
//! [`directory`] lists the files, [`games`] groups them, and [`parts`] finds what a game goes on to
//! LOAD. [`collection`] reads them, and has more of its methods in [`forms`] and [`choosing`].

mod choosing;
mod collection;
mod directory;
mod forms;
mod games;
mod parts;

use std::path::Path;

use zeddy_host::Files;

pub(crate) use self::collection::Collection;
use self::collection::DUPLICATE_NAMES;
pub use self::games::{Game, in_natural_order};
use crate::opening::Opening;
use crate::{Advice, Error, OpenError, Options, Tape};

/// A zip archive whose list of files has been read.
pub struct Archive(Collection<'static>);

impl Archive {
    /// Reads the list of an archive's files.
    pub fn open(files: &dyn Files, path: &Path) -> Result<Self, OpenError> {
        Collection::open(files, path)
            .map(Self)
            .map_err(OpenError::in_file(path))
    }

    /// Its games, in the order of their files' names. They are numbered from 1 in this order.
    pub fn games(&self) -> &[Game] {
        &self.0.games
    }

    /// Its files that are no tape, such as instructions and pictures.
    pub fn others(&self) -> Vec<&Path> {
        self.0.others()
    }

    /// The start of one of those files.
    pub fn read_other(&mut self, name: &Path, most: u64) -> Result<Vec<u8>, Error> {
        Ok(self.0.directory.input(name)?.bytes(0, most)?)
    }

    /// For each game, why it does not open, and which of its other forms differ. Recordings take
    /// too long to try, and so do the games past the limits on one opening.
    pub fn faults(&mut self, advice: Advice) -> Vec<Option<String>> {
        let options = Options {
            advice,
            ..Options::default()
        };
        let opening = &mut Opening::new(&options);
        self.0.listings_tried = 0;
        (0..self.0.games.len())
            .map(|index| {
                let mut faults = self.0.faults_of(index, opening);
                if index == 0 && self.0.directory.has_duplicate_names() {
                    faults.push(DUPLICATE_NAMES.to_owned());
                }
                Some(faults.join("; ")).filter(|it| !it.is_empty())
            })
            .collect()
    }

    /// The tape of one of its games, with any other files that the game goes on to LOAD.
    pub fn read(&mut self, index: usize, options: &Options) -> Result<Tape, Error> {
        let tape = self.0.read_with_parts(index, &mut Opening::new(options))?;
        options.selection.apply(tape.completed())
    }
}
