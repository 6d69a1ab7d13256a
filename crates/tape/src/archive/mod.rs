//! Zip archives. One is a collection of games, of which only the chosen one is unpacked.

mod choosing;
mod directory;
mod games;
mod parts;

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use self::directory::Directory;
pub use self::games::Game;
use crate::allowance::Allowance;
use crate::formats::MB;
use crate::identify::identify;
use crate::open::{in_file, read_as};
use crate::selection::contents;
use crate::source::Source;
use crate::{Error, Format, OpenError, Options, Selection, Tape};

/// The most games that are put on a tape because each asks for the next.
const MOST_PARTS: usize = 32;
/// The bytes of listings that are built only to see whether they do: those of 200 games or so.
const MOST_LISTINGS_TRIED: u64 = 2 * MB;

/// A zip archive whose list of files has been read.
pub struct Archive(Collection<'static>);

/// The same, of any source.
pub(crate) struct Collection<'a> {
    directory: Directory<'a>,
    games: Vec<Game>,
}

impl Archive {
    /// Reads the list of an archive's files.
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        Collection::open(path).map(Self).map_err(in_file(path))
    }

    /// Its games, in the order of their files' names. They are numbered from 1 in this order.
    pub fn games(&self) -> &[Game] {
        &self.0.games
    }

    /// Its files that are no tape, such as instructions and pictures.
    pub fn others(&self) -> Vec<&Path> {
        self.0.others()
    }

    /// For each game, why it does not open. Recordings take too long to
    /// try, and so do the games past the limits on one opening.
    pub fn faults(&mut self) -> Vec<Option<String>> {
        let (count, allowance) = (self.0.games.len(), &mut Allowance::default());
        let mut listings = 0u64;
        let fault = |index: usize| {
            let game = &self.0.games[index];
            if game.format.is_recording() || allowance.is_overdrawn() {
                return None;
            } else if matches!(game.format, Format::Listing(_)) {
                listings = listings.saturating_add(game.size);
                if listings > MOST_LISTINGS_TRIED {
                    let why = "not tried, since the archive has so many listings";
                    return Some(Error::invalid(why));
                }
            }
            match self.0.read_game(index, &Options::default(), allowance) {
                Ok(tape) => tape.first_program().err(),
                Err(error) => Some(error).filter(|_| !allowance.is_overdrawn()),
            }
        };
        (0..count)
            .map(fault)
            .map(|it| it.map(|error| error.to_string()))
            .collect()
    }

    /// The tape of one of its games, with any other files that the game goes on to LOAD.
    pub fn read(&mut self, index: usize, options: &Options) -> Result<Tape, Error> {
        let tape = self
            .0
            .read_with_parts(index, None, options, &mut Allowance::default())?;
        options.selection.apply(tape.completed())
    }
}

impl Collection<'static> {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let not_one = || Error::invalid("this is not a zip archive");
        // Looking into a pipe would use up its first bytes.
        let metadata = Some(path.metadata()?)
            .filter(|it| it.is_file())
            .ok_or_else(not_one)?;
        let mut source = Source::new(BufReader::new(File::open(path)?), metadata.len());
        match source.bytes(0, 2)? == b"PK" && identify(path, &mut source)? == Format::Zip {
            true => Self::of(source),
            false => Err(not_one()),
        }
    }
}

impl<'a> Collection<'a> {
    pub(crate) fn of(source: Source<'a>) -> Result<Self, Error> {
        let directory = Directory::read(source)?;
        let games = games::sort_out(&directory.candidates());
        Ok(Self { directory, games })
    }

    fn others(&self) -> Vec<&Path> {
        let games = self.games.iter();
        let taken = games.flat_map(|game| game.members.iter().chain(&game.other_forms));
        let taken: HashSet<&Path> = taken.map(PathBuf::as_path).collect();
        self.directory
            .names()
            .filter(|name| !taken.contains(name))
            .collect()
    }

    fn titles(&self) -> Vec<String> {
        self.games.iter().map(|game| game.title.clone()).collect()
    }

    pub(crate) fn read_selected(
        &mut self,
        selection: Selection,
        options: &Options,
        allowance: &mut Allowance,
    ) -> Result<Tape, Error> {
        match selection.wanted() {
            Some(wanted) => self.read_wanted(wanted, selection, options, allowance),
            None if selection == Selection::FirstGame => {
                Ok(self.read_first(options, allowance)?.completed())
            }
            None => Ok(self.read_everything(options, allowance)?.completed()),
        }
    }

    pub(crate) fn read_everything(
        &mut self,
        options: &Options,
        allowance: &mut Allowance,
    ) -> Result<Tape, Error> {
        let files = self
            .games
            .iter()
            .filter(|game| !game.format.is_recording() && game.format != Format::Zip);
        Allowance::default()
            .read_bytes(files.fold(0, |sum, game| game.size.saturating_add(sum)))?;
        let mut tape = blank_tape();
        let mut failures = Vec::new();
        for index in 0..self.games.len() {
            match self.read_game(index, options, allowance) {
                Ok(game) => tape.append(game, None),
                Err(error) if allowance.is_overdrawn() => return Err(error),
                Err(error) => failures.push(error.to_string()),
            }
        }
        if failures.len() == self.games.len() {
            return Err(nothing_opens(&failures));
        }
        tape.warnings.extend(failures);
        Ok(tape)
    }

    fn read_first(&mut self, options: &Options, allowance: &mut Allowance) -> Result<Tape, Error> {
        let mut failures = Vec::new();
        for index in 0..self.games.len() {
            match self.read_with_parts(index, None, options, allowance) {
                Ok(mut tape) => {
                    tape.warnings.extend(failures);
                    if self.games.len() > 1 {
                        tape.warnings.push_first(format!(
                            "this is \"{}\", of the archive's {}; --program chooses another, and `zeddy info` lists them",
                            self.games[index].title,
                            contents(&self.titles())
                        ));
                    }
                    return Ok(tape);
                }
                Err(error) if allowance.is_overdrawn() => return Err(error),
                Err(error) => failures.push(error.to_string()),
            }
        }
        Err(nothing_opens(&failures))
    }

    /// One file, or the whole game if it is the first file of one.
    pub(crate) fn read_member(
        &mut self,
        name: &Path,
        options: &Options,
        allowance: &mut Allowance,
    ) -> Result<Tape, Error> {
        let holds = |game: &Game| {
            game.members
                .iter()
                .chain(&game.other_forms)
                .any(|it| it == name)
        };
        match self.games.iter().position(holds) {
            Some(index) => {
                let alone = Some(name).filter(|&name| self.games[index].members[0] != name);
                self.read_with_parts(index, alone, options, allowance)
            }
            None => self.read_files(&[name.to_owned()], options, allowance),
        }
    }

    /// A game, or one of its files, and then the games that it goes on to LOAD.
    fn read_with_parts(
        &mut self,
        index: usize,
        file: Option<&Path>,
        options: &Options,
        allowance: &mut Allowance,
    ) -> Result<Tape, Error> {
        let first = match file {
            Some(file) => self.read_files(&[file.to_owned()], options, allowance)?,
            None => self.read_game(index, options, allowance)?,
        };
        self.with_parts(first, &mut vec![index], options, allowance)
    }

    fn with_parts(
        &mut self,
        first: Tape,
        taken: &mut Vec<usize>,
        options: &Options,
        allowance: &mut Allowance,
    ) -> Result<Tape, Error> {
        let (mut tape, mut part, mut next) = (blank_tape(), Ok(first), 0);
        loop {
            match part {
                Ok(part) => {
                    for wanted in parts::wanted_by(&part, taken[next], &self.games) {
                        if !taken.contains(&wanted) && taken.len() < MOST_PARTS {
                            taken.push(wanted);
                        }
                    }
                    tape.append(part, None);
                }
                Err(error) if allowance.is_overdrawn() => return Err(error),
                Err(error) => tape.warnings.push(error.to_string()),
            }
            next += 1;
            let Some(&index) = taken.get(next) else {
                return Ok(tape);
            };
            part = self.read_game(index, options, allowance);
        }
    }

    /// A game's own files or, if they do not open, another form of it that does.
    fn read_game(
        &mut self,
        index: usize,
        options: &Options,
        allowance: &mut Allowance,
    ) -> Result<Tape, Error> {
        let Some(game) = self.games.get(index).cloned() else {
            return Err(Error::invalid("the zip archive holds no such program"));
        };
        self.read_files(&game.members, options, allowance)
            .or_else(|error| {
                let mut forms = game.other_forms.chunks(1);
                match forms.find_map(|form| self.read_files(form, options, allowance).ok()) {
                    Some(mut tape) => {
                        tape.warnings.push(error.to_string());
                        Ok(tape)
                    }
                    None => Err(error),
                }
            })
    }

    /// The tape of some files, unless none of them opens. Its errors name the file.
    fn read_files(
        &mut self,
        names: &[PathBuf],
        options: &Options,
        allowance: &mut Allowance,
    ) -> Result<Tape, Error> {
        let (mut tape, mut failures) = (blank_tape(), Vec::new());
        for name in names {
            let read = self.directory.source(name).and_then(|mut source| {
                let format = identify(name, &mut source)?;
                read_as(format, name, source, options, allowance)
            });
            match read {
                Ok(mut file) => {
                    file.notes.insert(0, format!("holds {}", name.display()));
                    tape.append(file, Some(name));
                }
                Err(error) => failures.push(format!("{}: {error}", name.display())),
            }
            if allowance.is_overdrawn() {
                return Err(Error::Invalid(failures.pop().unwrap_or_default()));
            }
        }
        if failures.len() == names.len() {
            return Err(Error::Invalid(failures.swap_remove(0)));
        }
        tape.warnings.extend(failures);
        Ok(tape)
    }
}

fn blank_tape() -> Tape {
    let mut tape = Tape::default();
    tape.format = Some(Format::Zip);
    tape
}

fn nothing_opens(failures: &[String]) -> Error {
    let cause = failures.first().map(|failure| format!(": {failure}"));
    Error::Invalid(format!(
        "the zip archive holds no ZX81 tape that opens{}",
        cause.unwrap_or_default()
    ))
}
