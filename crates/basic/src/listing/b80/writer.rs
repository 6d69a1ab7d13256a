//! Writes a ZX80 listing that reads back to the same bytes.

use super::tokeniser;
use crate::charset::{NEWLINE, SPACE};
use crate::image::END_MARK;
use crate::listing::directives::{self, BYTES, DIALECT, VARIABLES};
use crate::listing::{Dialect, escapes};
use crate::zx80::charset::{self, QUOTE};
use crate::zx80::keyword::{self, REM};
use crate::{Line, Memory};

pub(in crate::listing) fn write(memory: Memory, dialect: Dialect) -> String {
    let in_hex = |line: Line| directives::hex_rows(BYTES, memory.between(line.address, line.end()));
    let text = |line| row(line, dialect).unwrap_or_else(|| in_hex(line));
    let rows: String = memory.lines().map(text).collect();
    let is_in_order = memory.lines().is_sorted_by(|a, b| a.number < b.number);
    directives::around(&rows, memory, is_in_order)
}

/// The same with its variables, and with its dialect named unless the file's name will say it.
pub(in crate::listing) fn write_with_state(memory: Memory, dialect: Dialect) -> String {
    let variables = memory.variable_area();
    let variables = variables.strip_suffix(&[END_MARK]).unwrap_or(variables);
    let heading = match dialect {
        Dialect::B80 => String::new(),
        _ => format!("#!{DIALECT}={}\n", Dialect::B80),
    };
    heading + &write(memory, dialect) + &directives::hex_rows(VARIABLES, variables)
}

/// A line as plainly as it can be written, unless it is empty.
fn row(line: Line, dialect: Dialect) -> Option<String> {
    let codes = line.body.strip_suffix(&[NEWLINE])?;
    let (&first, rest) = codes.split_first()?;
    let restores = |text: &String| {
        let text: Vec<char> = text.chars().collect();
        keyword::is_statement(first) && tokeniser::statement(&text).is_ok_and(|read| read == codes)
    };
    // Machine code is the usual reason for a code that cannot be typed.
    let is_typeable =
        |&code: &u8| charset::glyph(code).is_some() || keyword::spelling(code).is_some();
    let plain = (first != REM || rest.iter().all(is_typeable)).then(|| spell(codes, dialect));
    let after_keyword = || spell(&[first], dialect) + " " + &hex(rest);
    let text = plain
        .filter(restores)
        .or_else(|| Some(after_keyword()).filter(restores))
        .unwrap_or_else(|| hex(codes));
    Some(format!("{} {text}\n", line.number))
}

fn hex(codes: &[u8]) -> String {
    codes.iter().map(|code| format!("\\{code:02X}")).collect()
}

fn spell(codes: &[u8], dialect: Dialect) -> String {
    let (mut text, mut is_quoted, mut is_remark) = (String::new(), false, false);
    for (index, &code) in codes.iter().enumerate() {
        let is_last = index + 1 == codes.len();
        match keyword::spelling(code) {
            Some(symbol) if symbol.len() == 1 && symbol != "\"" => text += symbol,
            Some(word) if word != "\"" && !is_quoted && !is_remark => {
                text.extend(keyword::is_infix(code).then_some(' '));
                text += word;
                text.extend((keyword::is_word(code) && !is_last).then_some(' '));
                is_remark = code == REM;
            }
            _ if code == SPACE && is_last => text += &hex(&[code]),
            _ => text += &shape(code, dialect).unwrap_or_else(|| hex(&[code])),
        }
        is_quoted ^= code == QUOTE;
    }
    text
}

/// A shape as text, unless that would be read as another code.
fn shape(code: u8, dialect: Dialect) -> Option<String> {
    if charset::as_typed(code) != code {
        return None;
    }
    let glyph = charset::glyph(code)?;
    let drawing = escapes::drawing(charset::to_zx81(code)?, Dialect::B80);
    let character = match glyph.character {
        '£' if dialect != Dialect::Unicode => '#',
        character => character,
    };
    Some(match drawing {
        Some([left, right]) if dialect != Dialect::Unicode && code != SPACE => {
            format!("\\{left}{right}")
        }
        _ if glyph.inverse => format!("%{character}"),
        _ => character.to_string(),
    })
}
