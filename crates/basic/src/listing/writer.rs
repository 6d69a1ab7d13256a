//! Writes a listing that reads back to the same bytes.
//!
//! Each line is written as plainly as it can be and read back. Where that changes it, it is
//! written again with more of it escaped.

use super::directives::{self, BYTES, DIALECT, KEEP_ORDER, START, VARIABLES};
use super::lexer::{self, Labels};
use super::spelling::{Escaping, spell};
use super::tokeniser::{Rules, tokenise};
use super::words::Names;
use super::{Dialect, Options, parse};
use crate::charset::NEWLINE;
use crate::image::END_MARK;
use crate::{Line, Memory, sysvar};

/// The listing of a program, from which [`parse`] restores its program area byte for byte.
pub fn write(memory: Memory, dialect: Dialect) -> String {
    if memory.is_zx80() {
        return super::zx80::write(memory, dialect);
    }
    let restores = |text: &str| {
        parse(text, &Options::default()).is_ok_and(|parsed| {
            Memory::of_image(&parsed.image).program_area() == memory.program_area()
        })
    };
    let text = lines(memory, dialect, &Escaping::IN_TURN);
    if restores(&text) {
        return text;
    }
    let heading = format!("#!{DIALECT}={dialect}\n");
    let named = format!("{heading}{text}");
    if restores(&named) {
        return named;
    }
    heading + &lines(memory, dialect, &[])
}

/// The same, with the line at which the program starts itself and the variables saved with it.
pub fn write_with_state(memory: Memory, dialect: Dialect) -> String {
    if memory.is_zx80() {
        return super::zx80::write_with_state(memory, dialect);
    }
    let next_line = memory.word(sysvar::NXTLIN);
    let start = memory.lines().find(|line| line.address == next_line);
    let start = start
        .map(|line| format!("#!{START}={}\n", line.number))
        .unwrap_or_default();
    let variables = memory.between(
        memory.word(sysvar::VARS).max(sysvar::PROGRAM),
        memory.word(sysvar::E_LINE),
    );
    let variables = variables
        .strip_suffix(&[END_MARK])
        .filter(|_| memory.variables().next().is_some());
    start
        + &write(memory, dialect)
        + &directives::hex_rows(VARIABLES, variables.unwrap_or_default())
}

/// The program area, with each line escaped in the first of the `ways` that restores it, or else wholly.
fn lines(memory: Memory, dialect: Dialect, ways: &[Escaping]) -> String {
    let mut names = Names::default();
    memory.lines().for_each(|line| names.learn(line.body));
    let mut text = String::new();
    if !memory
        .lines()
        .map(|line| line.number)
        .is_sorted_by(|a, b| a < b || *b == 0 && *a == 0)
    {
        text += &format!("#!{KEEP_ORDER}\n");
    }
    let mut lines = memory.lines();
    for line in &mut lines {
        text += &match line.body {
            [statement @ .., NEWLINE] if !statement.is_empty() => {
                format!(
                    "{} {}\n",
                    line.number,
                    plainest(statement, dialect, &names, ways)
                )
            }
            _ => malformed(line, memory),
        };
    }
    text += &directives::hex_rows(BYTES, lines.rest());
    if text.is_empty() {
        format!("#!{BYTES}\n")
    } else {
        text
    }
}

fn plainest(statement: &[u8], dialect: Dialect, names: &Names, ways: &[Escaping]) -> String {
    let restores = |text: &String| {
        let text: Vec<char> = text.chars().collect();
        lexer::listed(&text, dialect, &Labels::new())
            .and_then(|atoms| tokenise(&atoms, &Rules::Listing { dialect, names }))
            .is_ok_and(|codes| codes == statement)
    };
    let mut attempts = ways
        .iter()
        .map(|&escaping| spell(statement, dialect, escaping));
    attempts
        .find(restores)
        .unwrap_or_else(|| spell(statement, dialect, Escaping::Everything))
}

fn malformed(line: Line, memory: Memory) -> String {
    let bytes = directives::hex_rows(BYTES, memory.between(line.address, line.end()));
    format!(
        "# Line {} is not a statement ended by NEWLINE.\n{bytes}",
        line.number
    )
}
