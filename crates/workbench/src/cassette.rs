//! A tape, with what to call it.

use std::path::{Path, PathBuf};

use zeddy_basic::text::printable;
use zeddy_session::{Session, Source};
use zeddy_tape::{Program, Tape};

use crate::widgets::sentence_case;

#[derive(Clone)]
pub(crate) struct Cassette {
    pub(crate) name: String,
    pub(crate) tape: Tape,
    pub(crate) path: Option<PathBuf>,
    /// A listing is fitted to the machine, so the deck's tape may not be as long as this one.
    length_in_deck: u64,
}

impl Cassette {
    pub(crate) fn new(tape: &Tape, path: Option<&Path>) -> Self {
        let first_title = || tape.programs().next().map_or("Tape".into(), title);
        Self {
            name: path.map_or_else(first_title, file_name),
            tape: tape.clone(),
            path: path.map(PathBuf::from),
            length_in_deck: tape.length(),
        }
    }

    /// The tape that a session has just been launched with.
    pub(crate) fn launched(tape: &Tape, path: Option<&Path>, session: &Session) -> Self {
        Self {
            length_in_deck: session.now().tape().unwrap_or(tape).length(),
            ..Self::new(tape, path)
        }
    }

    /// The session's tape, under the name of the one that was `opened` if it still is that one.
    pub(crate) fn in_deck(session: &Session, opened: Option<&Self>) -> Option<Self> {
        let tape = session.now().tape()?;
        let opened = opened.filter(|opened| opened.length_in_deck == tape.length());
        Some(opened.cloned().unwrap_or_else(|| Self::new(tape, None)))
    }

    pub(crate) fn source(self) -> Source {
        Source::Tape {
            tape: self.tape,
            path: self.path,
        }
    }
}

/// A title that was taken from a file's name is put back into ordinary case.
fn title(program: &Program) -> String {
    if program.has_own_name() {
        program.title()
    } else {
        sentence_case(program.title().to_lowercase())
    }
}

pub(crate) fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    printable(&name.to_string_lossy())
}
