//! Knows a game by its content, whatever its file.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};
use zeddy_basic::charset::{NEWLINE, SPACE};
use zeddy_basic::sysvar;
use zeddy_tape::Tape;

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
