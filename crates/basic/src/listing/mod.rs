//! BASIC spelled out as text, in the dialects that people have it in.
//!
//! [`parse`] builds a tape image from a listing and [`write()`] does the reverse. Together they
//! restore a program area byte for byte.
//!
//! A module uses only those in its own row or an earlier one, and none uses another in a ring:
//!
//! 1. Plain values: `remark`, `dialect`, `layout`.
//! 2. One statement: `blocks`, `escapes`, `binaries`, `options`, `lexer`, `words`, `tokeniser`, `comments`, `tools`, `spelling`.
//! 3. Rows and lines: `rows`, `directives`, `numbering`, `source_line`, `hints`, `syntax_errors`, `b80`.
//! 4. Heuristics over a whole text: `document`, `prose`, `detection`, `repair`, `inference`.
//! 5. The entry points: `reader`, then `source_map` and `builder`, then `check`, `zx80`, `writer` and `export`.

mod b80;
mod binaries;
mod blocks;
mod builder;
mod check;
mod comments;
mod detection;
mod dialect;
mod directives;
mod document;
mod escapes;
mod export;
mod hints;
mod inference;
mod layout;
mod lexer;
mod numbering;
mod options;
mod prose;
mod reader;
mod remark;
mod repair;
mod rows;
mod source_line;
mod source_map;
mod spelling;
mod syntax_errors;
mod tokeniser;
mod tools;
mod words;
mod writer;
pub mod zx80;

pub use binaries::{Binary, ReadBinary, binaries_named};
pub use builder::{Parsed, parse};
pub use check::{Checked, Severity, check};
pub use dialect::Dialect;
pub use export::export_warnings;
pub use layout::fit_to_ram;
pub use options::Options;
use remark::Remarks;
pub use remark::{ParseError, Remark, TextError};
pub use source_map::SourceMap;
pub use tokeniser::{typed_line, typed_text};
pub use writer::{spell_character, write, write_with_state};

/// The text of a listing's file, or `None` if the file is not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = crate::text::decode(bytes).replace('\0', "");
    // A stray control character is better reported with its line than taken for a binary file.
    let is_control = |c: &char| c.is_ascii_control() && !c.is_ascii_whitespace();
    let controls = text.chars().filter(is_control);
    (!text.is_empty() && controls.count() <= text.chars().count() / 50).then_some(text)
}
