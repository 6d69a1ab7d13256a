//! Listings for people to read. Unlike a dialect, they do not build the program again.

mod disassembly;
mod flow;
mod html;

use std::collections::BTreeSet;

use zeddy_basic::Line;
use zeddy_basic::syntax::can_be_typed;
use zeddy_tape::{Damage, Program};

use disassembly::{Block, Disassembly};
pub(crate) use html::{STYLE, anchor, document};

/// A program as LIST shows it, perhaps with its machine code.
pub struct Readable<'a> {
    program: &'a Program,
    damage: Option<&'a Damage>,
    code: Disassembly,
}

impl<'a> Readable<'a> {
    /// A program, or what survives of a damaged one.
    pub fn new(program: &'a Program, damage: Option<&'a Damage>) -> Self {
        let code = Disassembly::default();
        Self {
            program,
            damage,
            code,
        }
    }

    /// The same, with the code that can be reached from some addresses disassembled.
    #[must_use]
    pub fn with_code(self, entries: &BTreeSet<u16>) -> Self {
        let code = Disassembly::of(self.program, entries);
        Self { code, ..self }
    }

    /// As text, in which an inverse A is `%A`.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for line in self.program.memory().lines() {
            match self.code.in_line(&line) {
                Some(block) => text += &format!("{}\n{block}", summary(&line)),
                None => text += &format!("{}\n", plain(&line)),
            }
        }
        text.extend(self.code.elsewhere().map(headed));
        text.extend(self.code.notes().map(|note| format!("# {note}\n")));
        self.damage.map(|it| it.marked(&text)).unwrap_or(text)
    }

    /// Only its machine code, as comments that may follow a listing in any dialect.
    pub fn code_as_comments(&self) -> String {
        let text: String = self.code.blocks().iter().map(headed).collect();
        let rows = text
            .lines()
            .map(|row| row.trim_start_matches("# ").to_owned());
        let rows = rows.chain(self.code.notes());
        rows.map(|row| format!("# {row}\n")).collect()
    }
}

fn headed(block: &Block) -> String {
    format!("# {}\n{block}", block.heading)
}

/// A line as LIST shows it, with `%` before each inverse character.
pub(crate) fn plain(line: &Line) -> String {
    let mut text = format!("{} ", line.number);
    for glyph in line.glyphs() {
        text.extend(glyph.inverse.then_some('%'));
        text.push(glyph.character);
    }
    text
}

/// What stands for a REM whose bytes are not text.
pub(crate) fn summary(line: &Line) -> String {
    let size = line.remark().map_or(0, <[u8]>::len);
    let plural = if size == 1 { "" } else { "s" };
    format!("{} REM ({size} byte{plural})", line.number)
}

/// Whether a line is a REM with codes that no key gives, as one of machine code or its data has.
pub(crate) fn holds_bytes(line: &Line) -> bool {
    line.remark()
        .is_some_and(|codes| !codes.iter().copied().all(can_be_typed))
}
