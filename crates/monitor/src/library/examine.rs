//! Reads one file of a library and tries each game on it, unless the cache knows its content.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};
use zeddy_basic::keyword;
use zeddy_tape::{Format, Options, Program, Tape};

use super::cache::Cache;
use super::files::{Found, Kind};
use super::scan::lock;
use super::{Findings, GameStatus, ScanOptions};
use crate::GameId;
use crate::files::size_and_time;
use crate::launch::Trial;
use crate::{Firmware, LaunchError, ReadOptions, Source};

/// A longer file is known by this much of it, with its size and its time.
const MOST_HASHED: u64 = 1024 * 1024;

/// One game of a file, in terms that hold wherever the file is and whatever it is called.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Listed {
    pub(super) program: Option<usize>,
    /// The name that it has on its tape, if it is one of several.
    pub(super) title: Option<String>,
    pub(super) status: GameStatus,
}

impl Listed {
    fn alone(status: GameStatus) -> Self {
        Self {
            program: None,
            title: None,
            status,
        }
    }
}

pub(super) struct Examiner<'a> {
    cache: Cache,
    roms: &'a [Firmware],
}

impl<'a> Examiner<'a> {
    pub(super) fn new(options: &'a ScanOptions) -> Self {
        Self {
            cache: Cache::new(options.cache_folder.clone(), &options.roms),
            roms: &options.roms,
        }
    }

    /// What the cache has on a file.
    pub(super) fn recall(&self, found: &Found) -> Option<Vec<Listed>> {
        self.cache
            .get(&key(found)?)
            .map(|games| shown(found, games))
    }

    pub(super) fn examine(&self, found: &Found) -> Vec<Listed> {
        let key = key(found);
        if let Some(games) = key.as_ref().and_then(|key| self.cache.get(key)) {
            return shown(found, games);
        }
        let broken = |cause| Listed::alone(GameStatus::Broken(cause));
        let (games, has_asked_for_rom) =
            match read(found).map(|it| self.try_source(it, &found.path)) {
                Ok(Ok(tried)) => tried,
                // This may be the computer's fault, so it is not remembered.
                Ok(Err(error)) => return vec![broken(cause(&error, &found.path))],
                Err(cause) => (vec![broken(cause)], false),
            };
        if let Some(key) = key {
            self.cache.put(&key, &games, has_asked_for_rom);
        }
        shown(found, games)
    }

    /// Also says whether a ROM of the user's could change the outcome.
    fn try_source(&self, source: Source, path: &Path) -> Result<(Vec<Listed>, bool), LaunchError> {
        let Source::Tape { tape, .. } = &source else {
            let (trial, id) = Trial::of_snapshot(source, self.roms)?;
            return Ok((vec![Listed::alone(tried(trial, id))], true));
        };
        let mut starts = starts_of_games(tape);
        if tape.format() == Some(Format::Zip) {
            // What follows a zipped game is its other sides and parts.
            starts.truncate(1);
        }
        let (mut games, mut has_asked_for_rom) = (Vec::new(), false);
        for &start in &starts {
            let rest = tape.from_entry(start);
            let trial = Trial::brief(&rest, path, self.roms)?;
            has_asked_for_rom |= trial.has_asked_for_rom;
            let is_one_of_several = starts.len() > 1;
            games.push(Listed {
                program: is_one_of_several.then(|| tape.number_of_entry(start)),
                title: is_one_of_several
                    .then(|| name_on_tape(tape, start))
                    .flatten(),
                status: tried(trial, GameId::of(&rest)),
            });
        }
        let damage = tape.damage().iter().map(|damage| Listed {
            program: None,
            title: Some(damage.title.trim().to_owned()).filter(|title| !title.is_empty()),
            status: GameStatus::Broken(damage.description.clone()),
        });
        games.extend(damage);
        Ok((games, has_asked_for_rom))
    }
}

fn shown(found: &Found, mut games: Vec<Listed>) -> Vec<Listed> {
    if matches!(found.kind, Kind::Text) {
        games.retain(|game| !matches!(game.status, GameStatus::Broken(_)));
    }
    games
}

/// The places of the programs that the one before does not go on to LOAD.
fn starts_of_games(tape: &Tape) -> Vec<usize> {
    let loads = |program: &Program| {
        program.memory().lines().any(|line| {
            let after_then = line.body.rsplit(|&code| code == keyword::THEN).next();
            let is_load = |codes: &[u8]| codes.first() == Some(&keyword::LOAD);
            is_load(line.body)
                || line.body.first() != Some(&keyword::REM) && after_then.is_some_and(is_load)
        })
    };
    let is_part = [false].into_iter().chain(tape.programs().map(loads));
    let places = (0..tape.entries().len()).zip(is_part);
    places
        .filter_map(|(place, is_part)| (!is_part).then_some(place))
        .collect()
}

fn name_on_tape(tape: &Tape, index: usize) -> Option<String> {
    let title = tape.programs().nth(index)?.title();
    Some(title.trim().to_owned()).filter(|title| !title.is_empty())
}

fn tried(trial: Trial, id: Option<GameId>) -> GameStatus {
    GameStatus::Tried(Arc::new(Findings {
        id,
        model: trial.model,
        needs: trial.words,
        needs_sinclair_rom: trial.needs_sinclair_rom,
        picture: trial.picture,
    }))
}

fn read(found: &Found) -> Result<Source, String> {
    let source = match &found.kind {
        Kind::Closed(cause) => return Err(cause.clone()),
        Kind::Zipped {
            open: Some((archive, index)),
            ..
        } => {
            let tape = lock(archive).read(*index, &Options::default());
            let tape = tape.map_err(|error| error.to_string())?;
            Source::Tape { tape, path: None }
        }
        _ => (ReadOptions::default().read(&found.path, &|_, _| {}))
            .map_err(|error| cause(&error, &found.path))?,
    };
    if let Source::Tape { tape, .. } = &source {
        tape.first_program().map_err(|error| error.to_string())?;
    }
    Ok(source)
}

/// An error's line without the name of its file, which the library shows anyway.
fn cause(error: &LaunchError, path: &Path) -> String {
    let line = error.to_string();
    let cause = line.strip_prefix(&format!("{}: ", path.display()));
    cause.unwrap_or(&line).to_owned()
}

/// The name of a content in the cache. The extension is part of it, as it hints at the format.
fn key(found: &Found) -> Option<String> {
    let mut hasher = Sha1::new();
    hasher.update(
        found
            .path
            .extension()?
            .to_ascii_lowercase()
            .as_encoded_bytes(),
    );
    match &found.kind {
        Kind::Closed(_) => return None,
        Kind::Zipped { fingerprint, .. } => hasher.update(fingerprint),
        Kind::File | Kind::Text => hash_file(&found.path, &mut hasher)?,
    }
    Some(crate::firmware::hex(&hasher.finalize()))
}

fn hash_file(path: &Path, hasher: &mut Sha1) -> Option<()> {
    let (file, mut start) = (File::open(path).ok()?, Vec::new());
    let metadata = file.metadata().ok()?;
    file.take(MOST_HASHED).read_to_end(&mut start).ok()?;
    hasher.update(start);
    if metadata.len() > MOST_HASHED {
        hasher.update(size_and_time(&metadata)?);
    }
    Some(())
}
