//! What the library knows of one program.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};
use zeddy_basic::charset::{NEWLINE, SPACE};
use zeddy_basic::sysvar;
use zeddy_machine::Model;
use zeddy_tape::Tape;

use crate::Thumbnail;

/// Tells a game by its program, whatever its file is called and whichever format that has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameId([u8; 20]);

impl GameId {
    /// The game that a tape starts with, if it holds a program.
    pub fn of(tape: &Tape) -> Option<Self> {
        let first = tape.programs().next()?;
        let memory = first.memory();
        let [screen, variables, end] =
            [sysvar::D_FILE, sysvar::VARS, sysvar::E_LINE].map(|it| memory.word(it));
        let screen = memory.between(screen, variables);
        let is_blank =
            !screen.is_empty() && screen.iter().all(|code| [SPACE, NEWLINE].contains(code));
        // A listing is given the blank screen that suits the machine's RAM, and is still the same game.
        let hasher = match is_blank && !memory.is_zx80() && !memory.program_area().is_empty() {
            true => Sha1::new_with_prefix(memory.program_area())
                .chain_update(memory.between(variables, end)),
            false => Sha1::new_with_prefix(first.image()),
        };
        Some(Self(hasher.finalize().into()))
    }
}

/// A SHA-1, in hex.
impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&crate::firmware::hex(&self.0))
    }
}

/// A program in a library, or a file that should have been one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    /// Its file. The path of a zip's member goes on through the zip, and opens like any other.
    pub path: PathBuf,
    /// Its number on the tape, from 1, if the file holds several games.
    pub program: Option<usize>,
    /// What to call it.
    pub title: String,
    /// What is known of it so far.
    pub status: GameStatus,
    /// The place of its file among those found.
    pub(super) file: usize,
}

impl Game {
    /// What its trial run showed, once it has had one.
    pub fn findings(&self) -> Option<&Findings> {
        match &self.status {
            GameStatus::Tried(findings) => Some(findings),
            _ => None,
        }
    }

    /// Why it does not open, if it does not.
    pub fn error(&self) -> Option<&str> {
        match &self.status {
            GameStatus::Broken(cause) => Some(cause),
            _ => None,
        }
    }
}

/// How far the library has got with a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GameStatus {
    /// Only its file's name is known.
    Waiting,
    /// It has been run.
    Tried(Arc<Findings>),
    /// It does not open, for this reason.
    Broken(String),
}

/// What a trial run showed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Findings {
    /// None for a snapshot with no tape.
    pub id: Option<GameId>,
    /// The computer that it is for.
    pub model: Model,
    /// What it needs beyond 16K, a word each: `48k`, `hi-res`, `colour`, `sound` and so on.
    pub needs: Vec<String>,
    /// Whether the built-in firmware will not do.
    pub needs_sinclair_rom: bool,
    /// The fullest screen that it showed, if it showed any.
    pub picture: Option<Thumbnail>,
}
