//! Writes a listing that reads back to the same bytes.
//!
//! Each line is written as plainly as it can be and read back. Where that changes it, it is
//! written again with more of it escaped.

use super::directives::{self, AS_WRITTEN, BYTES, DIALECT, START, VARIABLES};
use super::lexer::Labels;
use super::reader::Reading;
use super::spelling::{Escaping, spell};
use super::words::Names;
use super::{Dialect, Options, b80, builder, layout, tokeniser, tools};
use crate::charset::{NEWLINE, QUOTE};
use crate::{Line, Memory, sysvar};

/// A line, and the text of its statement if it has one.
type Spelled<'a> = (Line<'a>, Option<String>);

/// The listing of a program, from which [`parse`](super::parse) restores its program area byte for byte.
pub fn write(memory: Memory, dialect: Dialect) -> String {
    if memory.is_zx80() {
        return b80::write(memory, dialect);
    }
    let text = lines(memory, statements(memory, dialect));
    let named = format!("#!{DIALECT}={dialect}\n");
    let as_written = format!("#!{AS_WRITTEN}\n");
    let both = format!("{named}{as_written}");
    let headings = ["", &named, &as_written, &both].into_iter();
    headings
        .map(|heading| format!("{heading}{text}"))
        .find(|text| restores(text, memory))
        .unwrap_or_else(|| both.clone() + &lines(memory, spelled(memory, dialect, &[])))
}

/// Whether a listing builds to a program's lines, with no warning and with every line tokenised
/// cleanly. Other syntax errors do not count, since the program itself may have them.
fn restores(text: &str, memory: Memory) -> bool {
    let options = &Options::default();
    let Ok(reading) = Reading::of(text, options) else {
        return false;
    };
    reading.lines.iter().all(|line| line.tokens.error.is_none())
        && builder::build(reading, options).is_ok_and(|parsed| {
            parsed.warnings.is_empty()
                && Memory::of_image(&parsed.image).program_area() == memory.program_area()
        })
}

/// The same as [`write()`], with the line at which the program starts itself and the variables saved with it.
pub fn write_with_state(memory: Memory, dialect: Dialect) -> String {
    if memory.is_zx80() {
        return b80::write_with_state(memory, dialect);
    }
    let next_line = memory.word(sysvar::NXTLIN);
    let start = memory.lines().find(|line| line.address == next_line);
    let mut text = String::from_iter(start.map(|line| format!("#!{START}={}\n", line.number)));
    text += &write(memory, dialect);
    if memory.variables().next().is_some() {
        text += &directives::hex_rows(VARIABLES, layout::saved_variables(memory));
    }
    text
}

/// How a listing spells one character of a string.
pub fn spell_character(code: u8, dialect: Dialect) -> String {
    let quoted = spell(&[QUOTE, code, QUOTE], dialect, Escaping::Nothing, false);
    quoted[1..quoted.len() - 1].to_owned()
}

pub(super) fn statements(memory: Memory<'_>, dialect: Dialect) -> Vec<Spelled<'_>> {
    use Escaping::{Characters, Initials, Nothing, Spaces};
    spelled(memory, dialect, &[Nothing, Spaces, Initials, Characters])
}

/// Each line, escaped in the first of the `ways` that restores it, or else wholly.
fn spelled<'a>(memory: Memory<'a>, dialect: Dialect, ways: &[Escaping]) -> Vec<Spelled<'a>> {
    let mut names = Names::default();
    memory.lines().for_each(|line| names.learn(line.body));
    let text = |line: Line| match line.body {
        [statement @ .., NEWLINE] if !statement.is_empty() => {
            Some(plainest(statement, dialect, &names, ways))
        }
        _ => None,
    };
    memory.lines().map(|line| (line, text(line))).collect()
}

fn lines(memory: Memory, statements: Vec<Spelled>) -> String {
    let row = |(line, statement): Spelled| match statement {
        Some(statement) => format!("{} {statement}\n", line.number),
        None => malformed(line, memory),
    };
    let rows: String = statements.into_iter().map(row).collect();
    let numbers = memory.lines().map(|line| line.number);
    let is_in_order = numbers.is_sorted_by(|a, b| a < b || *b == 0 && *a == 0);
    directives::around(&rows, memory, is_in_order)
}

fn plainest(statement: &[u8], dialect: Dialect, names: &Names, ways: &[Escaping]) -> String {
    let restores = |text: &String| {
        let text: Vec<char> = text.chars().collect();
        tokeniser::codes(&text, dialect, &Labels::new(), names).is_some_and(|it| it == statement)
    };
    let attempts = |for_tool| {
        let attempt = move |&way| spell(statement, dialect, way, for_tool);
        ways.iter().map(attempt).filter(&restores)
    };
    let mut text = None;
    if tools::limits(dialect).is_some() {
        let is_kept = |text: &String| tools::is_kept(text, statement, dialect);
        text = attempts(true)
            .find(is_kept)
            .or_else(|| attempts(true).next());
    }
    text.or_else(|| attempts(false).next())
        .unwrap_or_else(|| spell(statement, dialect, Escaping::Everything, false))
}

fn malformed(line: Line, memory: Memory) -> String {
    let bytes = directives::hex_rows(BYTES, memory.between(line.address, line.end()));
    format!(
        "# Line {} is not a statement ended by NEWLINE.\n{bytes}",
        line.number
    )
}
