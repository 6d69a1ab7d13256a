//! Notices a whole turn that is typed at FROM, as `62-53`, which the program would take for a sum.

use zeddy_basic::{DisplayFile, charset};
use zeddy_session::Session;

use super::{Question, Stage};
use crate::Square;

/// The inverse S with which the editor refuses a line, as it does `62X44`.
const SYNTAX_MARK: u8 = 0x38 | charset::INVERSE;

#[derive(Default)]
pub(super) struct TypedTurn {
    /// The editor's line, as last seen at FROM.
    line: Vec<u8>,
    /// Whether that line has been handed on already.
    is_taken: bool,
}

impl TypedTurn {
    /// Needs a call before each frame. Returns the squares of such a turn once it has been entered.
    pub(super) fn watch(&mut self, session: &Session) -> Option<Vec<Square>> {
        match Stage::of(session)? {
            Stage::Asks(Question::From) => {
                let line = session.now().typed_so_far();
                self.is_taken &= line == self.line;
                self.line = line;
                let file = session.memory().display_file();
                let last_row = &file.rows()[DisplayFile::ROWS - 1];
                last_row.codes.contains(&SYNTAX_MARK).then_some(())?;
            }
            Stage::Asks(Question::To) => {}
            Stage::Busy => return None,
            _ => self.line.clear(),
        }
        if std::mem::replace(&mut self.is_taken, true) {
            return None;
        }
        let path = Square::path(&charset::to_text(&self.line)).ok()?;
        (path.len() > 1).then_some(path)
    }
}
