//! Reads an archive's games: all of them, the first, or one with the parts that it loads.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use zeddy_host::{FileKind, Files};

use super::directory::Directory;
use super::games::{self, Game};
use super::parts;
use crate::allowance::Allowance;
use crate::format::MB;
use crate::formats::identify;
use crate::formats::split_zip::refuse_part;
use crate::input::Input;
use crate::opening::Opening;
use crate::selection::contents;
use crate::{Error, Format, ListStyle, Tape, first_few};

/// The most games that are put on a tape because each asks for the next.
pub(super) const MOST_PARTS: usize = 32;
/// The bytes of listings that are built only to see whether they do: those of 200 games or so.
const MOST_LISTINGS_TRIED: u64 = 2 * MB;
/// The files other than games that a warning names.
const MOST_OTHERS_NAMED: usize = 20;

pub(super) const DUPLICATE_NAMES: &str = "the archive has files with exactly the same name, and only the last of each is read; unpack it to get the others";

/// The games in a zip archive, which may be in memory or come through a pipe.
pub(crate) struct Collection<'a> {
    pub(super) directory: Directory<'a>,
    pub(super) games: Vec<Game>,
    pub(super) listings_tried: u64,
}

impl Collection<'static> {
    pub(crate) fn open(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        let not_one = || Error::invalid("this is not a zip archive");
        let info = files.info(path)?;
        // Looking into a pipe would use up its first bytes.
        if info.kind != FileKind::File {
            return Err(not_one());
        }
        let mut input = Input::new(files.open(path)?, info.size);
        refuse_part(path, &mut input)?;
        if input.bytes(0, 2)? == b"PK" && identify(path, &mut input)? == Format::Zip {
            Self::of(input, files)
        } else {
            Err(not_one())
        }
    }
}

impl<'a> Collection<'a> {
    pub(crate) fn of(input: Input<'a>, files: &dyn Files) -> Result<Self, Error> {
        let directory = Directory::read(input, files.scratch())?;
        let games = games::sort_out(&directory.candidates());
        Ok(Self {
            directory,
            games,
            listings_tried: 0,
        })
    }

    /// Whether another listing may be built just to check it. That is slow, so the bytes are limited.
    pub(super) fn may_try_listing(&mut self, size: u64) -> bool {
        self.listings_tried = self.listings_tried.saturating_add(size);
        self.listings_tried <= MOST_LISTINGS_TRIED
    }

    /// Why a game does not open, and how its other forms differ from it.
    pub(super) fn faults_of(&mut self, index: usize, opening: &mut Opening) -> Vec<String> {
        let Game { format, size, .. } = self.games[index];
        if format.is_recording() || opening.allowance.is_exceeded {
            return Vec::new();
        } else if matches!(format, Format::Listing(_)) && !self.may_try_listing(size) {
            return vec!["not tried, since the archive has so many listings".to_owned()];
        }
        let (tape, fault) = match self.read_game(index, opening) {
            Ok(tape) => (tape.clone(), tape.first_program().err()),
            Err(error) => (Tape::default(), Some(error)),
        };
        if opening.allowance.is_exceeded {
            return Vec::new();
        }
        let forms = self.compare_forms(index, &tape, None, opening);
        fault.iter().map(Error::to_string).chain(forms).collect()
    }

    pub(super) fn others(&self) -> Vec<&Path> {
        let taken: HashSet<&Path> = self.games.iter().flat_map(Game::files).collect();
        let names = self.directory.names();
        names.filter(|name| !taken.contains(name)).collect()
    }

    pub(super) fn titles(&self) -> Vec<String> {
        self.games.iter().map(|game| game.title.clone()).collect()
    }

    pub(crate) fn read_everything(&mut self, opening: &mut Opening) -> Result<Tape, Error> {
        let is_counted = |game: &&Game| !game.format.is_recording() && game.format != Format::Zip;
        let sizes = self.games.iter().filter(is_counted).map(|game| game.size);
        Allowance::default().read_bytes(sizes.fold(0, u64::saturating_add))?;
        let mut tape = blank_tape();
        let (mut games, mut failures) = (Vec::new(), Vec::new());
        for index in 0..self.games.len() {
            let game = match self.read_game(index, opening) {
                Ok(game) => game,
                Err(error) if opening.allowance.is_exceeded => return Err(error),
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
            let lines = self.compare_forms(index, &game, Some(&mut tape), opening);
            tape.warnings.extend(lines);
        }
        let others = self.others();
        if !others.is_empty() {
            let (names, advice) = (others.iter().map(|it| it.display()), opening.options.advice);
            tape.warnings.push_first(format!(
                "these files were not taken for programs, and are left out: {}{}",
                first_few(names, MOST_OTHERS_NAMED, ListStyle::Commas),
                advice.choosing("with a file's name tries it")
            ));
        }
        self.mention_duplicate_names(&mut tape);
        Ok(tape)
    }

    fn mention_duplicate_names(&self, tape: &mut Tape) {
        if self.directory.has_duplicate_names() {
            tape.warnings.push_first(DUPLICATE_NAMES.to_owned());
        }
    }

    /// A game with its parts, and with warnings of what its other forms hold besides.
    pub(super) fn read_chosen(
        &mut self,
        index: usize,
        opening: &mut Opening,
    ) -> Result<Tape, Error> {
        let mut tape = self.read_with_parts(index, opening)?;
        let lines = self.compare_forms(index, &tape, None, opening);
        tape.warnings.extend(lines);
        self.mention_duplicate_names(&mut tape);
        Ok(tape)
    }

    pub(super) fn read_first(&mut self, opening: &mut Opening) -> Result<Tape, Error> {
        let mut failures = Vec::new();
        for index in 0..self.games.len() {
            match self.read_chosen(index, opening) {
                Ok(mut tape) => {
                    tape.warnings.extend(failures);
                    if self.games.len() > 1 {
                        tape.warnings.push_first(format!(
                            "this is \"{}\", of the archive's {}{}",
                            self.games[index].title,
                            contents(&self.titles()),
                            opening.options.advice.about_the_others()
                        ));
                    }
                    return Ok(tape);
                }
                Err(error) if opening.allowance.is_exceeded => return Err(error),
                Err(error) => failures.push(error.to_string()),
            }
        }
        Err(nothing_opens(&failures))
    }

    /// One file, or the whole game if it is the first file of one.
    pub(crate) fn read_member(
        &mut self,
        name: &Path,
        opening: &mut Opening,
    ) -> Result<Tape, Error> {
        let holds = |game: &Game| game.files().any(|file| file == name);
        let Some(index) = self.games.iter().position(holds) else {
            return self.read_files(&[name.to_owned()], opening);
        };
        if self.games[index].members[0] == name {
            return self.read_with_parts(index, opening);
        }
        let file = self.read_files(&[name.to_owned()], opening)?;
        self.with_parts(file, &mut vec![index], opening)
    }

    /// A game, and then the games that it goes on to LOAD.
    pub(super) fn read_with_parts(
        &mut self,
        index: usize,
        opening: &mut Opening,
    ) -> Result<Tape, Error> {
        let first = self.read_game(index, opening)?;
        self.with_parts(first, &mut vec![index], opening)
    }

    pub(super) fn with_parts(
        &mut self,
        first: Tape,
        taken: &mut Vec<usize>,
        opening: &mut Opening,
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
                Err(error) if opening.allowance.is_exceeded => return Err(error),
                Err(error) => tape.warnings.push(error.to_string()),
            }
            next += 1;
            let Some(&index) = taken.get(next) else {
                return Ok(tape);
            };
            part = self.read_game(index, opening);
        }
    }

    /// A game's own files or, if they do not open, another form of it that does.
    pub(super) fn read_game(&mut self, index: usize, opening: &mut Opening) -> Result<Tape, Error> {
        let Some(game) = self.games.get(index).cloned() else {
            return Err(Error::invalid("the zip archive holds no such program"));
        };
        self.read_files(&game.members, opening).or_else(|error| {
            let mut forms = game.other_forms.chunks(1);
            let Some(mut tape) = forms.find_map(|form| self.read_files(form, opening).ok()) else {
                return Err(error);
            };
            tape.warnings.push(error.to_string());
            Ok(tape)
        })
    }

    /// The tape of some files, unless none of them opens. Its errors name the file.
    pub(super) fn read_files(
        &mut self,
        names: &[PathBuf],
        opening: &mut Opening,
    ) -> Result<Tape, Error> {
        let (mut tape, mut failures) = (blank_tape(), Vec::new());
        for name in names {
            let read = self.directory.input(name).and_then(|mut input| {
                let format = identify(name, &mut input)?;
                opening.read_as(format, name, input, None)
            });
            match read {
                Ok(mut file) => {
                    file.notes.insert(0, format!("holds {}", name.display()));
                    tape.append(file, Some(name));
                }
                Err(error) => failures.push(format!("{}: {error}", name.display())),
            }
            if opening.allowance.is_exceeded {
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
