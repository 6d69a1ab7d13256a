//! Zip archives. One is a collection of games, of which only the chosen one is unpacked.

mod choosing;
mod directory;
mod forms;
mod games;
mod parts;
mod split;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use zeddy_host::{FileKind, Files};

use self::directory::Directory;
pub use self::games::Game;
pub(crate) use self::split::refuse_part;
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
/// The files other than games that a warning names.
const MOST_OTHERS_NAMED: usize = 20;

const NAMESAKES: &str = "the archive has files with exactly the same name, and only the last of each is read; unpack it to get the others";

/// A zip archive whose list of files has been read.
pub struct Archive(Collection<'static>);

/// The same, of any source.
pub(crate) struct Collection<'a> {
    directory: Directory<'a>,
    games: Vec<Game>,
    listings_tried: u64,
}

impl Archive {
    /// Reads the list of an archive's files.
    pub fn open(files: &dyn Files, path: &Path) -> Result<Self, OpenError> {
        Collection::open(files, path)
            .map(Self)
            .map_err(in_file(path))
    }

    /// Its games, in the order of their files' names. They are numbered from 1 in this order.
    pub fn games(&self) -> &[Game] {
        &self.0.games
    }

    /// Its files that are no tape, such as instructions and pictures.
    pub fn others(&self) -> Vec<&Path> {
        self.0.others()
    }

    /// For each game, why it does not open, and which of its other forms differ. Recordings take
    /// too long to try, and so do the games past the limits on one opening.
    pub fn faults(&mut self) -> Vec<Option<String>> {
        let allowance = &mut Allowance::default();
        self.0.listings_tried = 0;
        (0..self.0.games.len())
            .map(|index| {
                let mut faults = self.0.faults_of(index, allowance);
                if index == 0 && self.0.directory.has_hidden_namesakes() {
                    faults.push(NAMESAKES.to_owned());
                }
                faults.join("; ")
            })
            .map(|faults| Some(faults).filter(|it| !it.is_empty()))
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
    pub(crate) fn open(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        let not_one = || Error::invalid("this is not a zip archive");
        let info = files.info(path)?;
        // Looking into a pipe would use up its first bytes.
        if info.kind != FileKind::File {
            return Err(not_one());
        }
        let mut source = Source::new(files.open(path)?, info.size);
        refuse_part(path, &mut source)?;
        match source.bytes(0, 2)? == b"PK" && identify(path, &mut source)? == Format::Zip {
            true => Self::of(source, files),
            false => Err(not_one()),
        }
    }
}

impl<'a> Collection<'a> {
    pub(crate) fn of(source: Source<'a>, files: &dyn Files) -> Result<Self, Error> {
        let directory = Directory::read(source, files.scratch())?;
        let games = games::sort_out(&directory.candidates());
        Ok(Self {
            directory,
            games,
            listings_tried: 0,
        })
    }

    /// Whether there is time to build another listing that nobody has asked for.
    fn may_try_listing(&mut self, size: u64) -> bool {
        self.listings_tried = self.listings_tried.saturating_add(size);
        self.listings_tried <= MOST_LISTINGS_TRIED
    }

    /// Why a game does not open, and how its other forms differ from it.
    fn faults_of(&mut self, index: usize, allowance: &mut Allowance) -> Vec<String> {
        let Game { format, size, .. } = self.games[index];
        if format.is_recording() || allowance.is_overdrawn() {
            return Vec::new();
        } else if matches!(format, Format::Listing(_)) && !self.may_try_listing(size) {
            return vec!["not tried, since the archive has so many listings".to_owned()];
        }
        let options = &Options::default();
        let (tape, fault) = match self.read_game(index, options, allowance) {
            Ok(tape) => (tape.clone(), tape.first_program().err()),
            Err(error) => (Tape::default(), Some(error)),
        };
        if allowance.is_overdrawn() {
            return Vec::new();
        }
        let forms = self.compare_forms(index, &tape, None, options, allowance);
        fault.iter().map(Error::to_string).chain(forms).collect()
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
        let (mut games, mut failures) = (Vec::new(), Vec::new());
        for index in 0..self.games.len() {
            let game = match self.read_game(index, options, allowance) {
                Ok(game) => game,
                Err(error) if allowance.is_overdrawn() => return Err(error),
                Err(error) => {
                    failures.push(error.to_string());
                    Tape::default()
                }
            };
            if !self.games[index].other_forms.is_empty() {
                games.push((index, game.clone()));
            }
            tape.append(game, None);
        }
        if failures.len() == self.games.len() {
            return Err(nothing_opens(&failures));
        }
        tape.warnings.extend(failures);
        // These come last, so that they use up none of the allowance that the games need.
        for (index, game) in games {
            let lines = self.compare_forms(index, &game, Some(&mut tape), options, allowance);
            tape.warnings.extend(lines);
        }
        self.mention_others(&mut tape);
        self.mention_namesakes(&mut tape);
        Ok(tape)
    }

    fn mention_others(&self, tape: &mut Tape) {
        let others = self.others();
        let more = (others.len() > MOST_OTHERS_NAMED)
            .then(|| format!("and {} more", others.len() - MOST_OTHERS_NAMED));
        let names = others.iter().map(|name| name.display().to_string());
        let names: Vec<String> = names.take(MOST_OTHERS_NAMED).chain(more).collect();
        if !names.is_empty() {
            tape.warnings.push_first(format!(
                "these files were not taken for programs, and are left out: {}; --program with a file's name tries it",
                names.join(", ")
            ));
        }
    }

    fn mention_namesakes(&self, tape: &mut Tape) {
        if self.directory.has_hidden_namesakes() {
            tape.warnings.push_first(NAMESAKES.to_owned());
        }
    }

    /// A game with its parts, and with warnings of what its other forms hold besides.
    fn read_chosen(
        &mut self,
        index: usize,
        options: &Options,
        allowance: &mut Allowance,
    ) -> Result<Tape, Error> {
        let mut tape = self.read_with_parts(index, None, options, allowance)?;
        let lines = self.compare_forms(index, &tape, None, options, allowance);
        tape.warnings.extend(lines);
        self.mention_namesakes(&mut tape);
        Ok(tape)
    }

    fn read_first(&mut self, options: &Options, allowance: &mut Allowance) -> Result<Tape, Error> {
        let mut failures = Vec::new();
        for index in 0..self.games.len() {
            match self.read_chosen(index, options, allowance) {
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
