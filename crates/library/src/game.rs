//! What the library knows of one program.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zeddy_machine::Model;

use zeddy_session::{GameId, Thumbnail};

/// A program in a library, or a file that should have been one.
#[derive(Clone, Debug)]
pub struct Game {
    /// Its file. The path of a zip's member goes on through the zip, and opens like any other.
    pub path: PathBuf,
    /// Its number on the tape, from 1, if the file holds several games.
    pub program: Option<usize>,
    /// What to call it.
    pub title: String,
    /// The name that it has on its tape, if the file gives one.
    pub name_on_tape: Option<String>,
    /// What is known of it so far.
    pub status: GameStatus,
    /// The place of its file among those found.
    pub(crate) file: usize,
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
    /// What it needs and why, a line each.
    #[serde(skip)]
    pub(crate) reasons: Vec<String>,
    /// Whether the outcome may be different with another ROM at hand.
    #[serde(skip)]
    pub(crate) depends_on_roms: bool,
}

/// One of a game's [needs](Findings::needs), as a newcomer would understand it.
pub fn need_in_words(word: &str) -> &str {
    match word {
        "low-ram" => "extra RAM at 8-16K",
        "m1not" => "code above 32K",
        "characters" => "own characters",
        "add-on" => "hardware that Zeddy lacks",
        "zxpand" => "ZXpand",
        _ => word,
    }
}

/// One game of a file, in terms that hold wherever the file is and whatever it is called.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Listed {
    pub(crate) program: Option<usize>,
    /// The name that it has on its tape, if it is one of several.
    pub(crate) title: Option<String>,
    pub(crate) name_on_tape: Option<String>,
    pub(crate) status: GameStatus,
}

impl Listed {
    pub(crate) fn depends_on_roms(&self) -> bool {
        matches!(&self.status, GameStatus::Tried(findings) if findings.depends_on_roms)
    }

    pub(crate) fn alone(status: GameStatus) -> Self {
        Self {
            program: None,
            title: None,
            name_on_tape: None,
            status,
        }
    }
}
