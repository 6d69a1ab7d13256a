//! Reads one file of a library and tries each game on it, unless the cache knows its content.

use std::path::Path;
use std::sync::{Arc, PoisonError};

use sha1::{Digest, Sha1};
use zeddy_basic::keyword;
use zeddy_host::{FileKind, Files};
use zeddy_session::words::hex;
use zeddy_session::{LaunchError, Setup, Source};
use zeddy_tape::{Format, Program, Tape};

use crate::cache::Cache;
use crate::finding::{Found, Kind};
use crate::game::{Findings, GameStatus, Listed};
use crate::needs::plain_machine;
use crate::trial::Length;

/// A longer file is known by this much of it, with its size and its time.
const MOST_HASHED: u64 = 1024 * 1024;

pub(crate) struct Examiner {
    cache: Cache,
    setup: Setup,
}

impl Examiner {
    pub(crate) fn new(setup: &Setup) -> Self {
        let setup = plain_machine(setup);
        Self {
            cache: Cache::new(&setup),
            setup,
        }
    }

    /// What the cache has on a file.
    pub(crate) fn recall(&self, found: &Found) -> Option<Vec<Listed>> {
        let games = self.cache.get(&key(found, &*self.setup.files)?)?;
        Some(shown(found, games))
    }

    pub(crate) fn examine(&self, found: &Found) -> Vec<Listed> {
        let key = key(found, &*self.setup.files);
        if let Some(games) = key.as_ref().and_then(|key| self.cache.get(key)) {
            return shown(found, games);
        }
        let broken = |cause| Listed::alone(GameStatus::Broken(cause));
        let games = match read(found, &self.setup).map(|it| self.try_source(it, &found.path)) {
            Ok(Ok(games)) => games,
            // This may be the computer's fault, so it is not remembered.
            Ok(Err(error)) => return vec![broken(cause(&error, &found.path))],
            Err(cause) => vec![broken(cause)],
        };
        if let Some(key) = key {
            self.cache.put(&key, &games);
        }
        shown(found, games)
    }

    fn try_source(&self, source: Source, path: &Path) -> Result<Vec<Listed>, LaunchError> {
        let Source::Tape { tape, .. } = &source else {
            let findings = Findings::of_snapshot(source, &self.setup)?;
            return Ok(vec![Listed::alone(GameStatus::Tried(Arc::new(findings)))]);
        };
        let mut starts = starts_of_games(tape);
        if tape.format() == Some(Format::Zip) && !is_pipe(path, &self.setup) {
            // What follows a zipped game is its other sides and parts.
            starts.truncate(1);
        }
        let mut games = Vec::new();
        for &start in &starts {
            let rest = tape.from_entry(start);
            let findings = Findings::of_tape(&rest, Some(path), &self.setup, Length::Brief)?;
            let mut game = Listed::alone(GameStatus::Tried(Arc::new(findings)));
            let program = &tape.entries()[start].program;
            game.name_on_tape = title(&program.title()).filter(|_| program.has_own_name());
            if starts.len() > 1 {
                game.program = Some(tape.number_of_entry(start));
                game.title = title(&program.title());
            }
            games.push(game);
        }
        let damage = tape.damage().iter().map(|damage| Listed {
            title: title(&damage.title),
            ..Listed::alone(GameStatus::Broken(damage.description.clone()))
        });
        games.extend(damage);
        Ok(games)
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
    let is_start = |&place: &usize| place == 0 || !loads(&tape.entries()[place - 1].program);
    (0..tape.entries().len()).filter(is_start).collect()
}

fn title(name_on_tape: &str) -> Option<String> {
    Some(name_on_tape.trim().to_owned()).filter(|title| !title.is_empty())
}

pub(crate) fn read(found: &Found, setup: &Setup) -> Result<Source, String> {
    let source = match &found.kind {
        Kind::Closed(cause) => return Err(cause.clone()),
        Kind::Zipped {
            open: Some((archive, index)),
            ..
        } => {
            let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
            let tape = archive.read(*index, &setup.tape_options());
            let tape = tape.map_err(|error| error.to_string())?;
            Source::Tape { tape, path: None }
        }
        _ => {
            // A zip that comes through a pipe cannot be opened again for each game.
            let mut setup = setup.clone();
            setup.reading.takes_every_game = is_pipe(&found.path, &setup);
            let source = setup.read(&found.path, &|_, _| {});
            source.map_err(|error| cause(&error, &found.path))?
        }
    };
    if let Source::Tape { tape, .. } = &source {
        tape.first_program().map_err(|error| error.to_string())?;
    }
    Ok(source)
}

fn is_pipe(path: &Path, setup: &Setup) -> bool {
    (setup.files.info(path)).is_ok_and(|it| it.kind == FileKind::Pipe)
}

/// An error's line without the name of its file, which the library shows anyway.
pub(crate) fn cause(error: &LaunchError, path: &Path) -> String {
    let line = error.to_string();
    let cause = line.strip_prefix(&format!("{}: ", path.display()));
    cause.unwrap_or(&line).to_owned()
}

/// The name of a content in the cache. The extension is part of it, as it hints at the format.
fn key(found: &Found, files: &dyn Files) -> Option<String> {
    let mut hasher = Sha1::new();
    let extension = found.path.extension()?.to_ascii_lowercase();
    hasher.update(extension.as_encoded_bytes());
    match &found.kind {
        Kind::Closed(_) => return None,
        Kind::Zipped { fingerprint, .. } => hasher.update(fingerprint),
        Kind::File | Kind::Text => {
            // Looking into a pipe would use up its first bytes.
            let info = files
                .info(&found.path)
                .ok()
                .filter(|it| it.kind == FileKind::File)?;
            hasher.update(files.read_start(&found.path, MOST_HASHED).ok()?);
            if info.size > MOST_HASHED {
                hasher.update(info.size_and_time()?);
            }
        }
    }
    Some(hex(&hasher.finalize()))
}
