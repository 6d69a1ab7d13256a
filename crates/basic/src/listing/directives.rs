//! The `#!` rows, which hold what BASIC lines cannot. Other tools take them for comments.

use std::fmt::Write;

use super::lexer::{self, Labels};
use super::rows::Row;
use super::{Dialect, Remark, Remarks};
use crate::{Memory, Variables};

pub(super) const DIALECT: &str = "dialect";
/// zx81-bastop's name for the line at which a program starts itself.
pub(super) const START: &str = "basic-start";
const KEEP_ORDER: &str = "keep-order";
pub(super) const AS_WRITTEN: &str = "as-written";
pub(super) const BYTES: &str = "bytes";
pub(super) const VARIABLES: &str = "variables";

const BYTES_PER_ROW: usize = 32;

#[derive(Default)]
pub(super) struct Directives {
    pub(super) dialect: Option<Dialect>,
    /// The line or label to start at, and the row that gives it.
    pub(super) start: Option<(String, Row)>,
    keep_order: bool,
    /// Whether the lines are to be stored with no repair, inference or padding.
    pub(super) as_written: bool,
    /// Parts of the program area that are not lines, each with the line of the text it is on.
    pub(super) bytes: Vec<(usize, Vec<u8>)>,
    pub(super) variables: Vec<u8>,
}

impl Directives {
    pub(super) fn read(rows: &[Row], remarks: &mut Remarks) -> Self {
        let mut directives = Self::default();
        for row in rows {
            let text: String = row.text["#!".len()..].iter().collect();
            let is_gap = |c: char| c == '=' || c.is_whitespace();
            let (name, value) = text.split_once(is_gap).unwrap_or((&text, ""));
            // A script's first row names its interpreter, and `#!!!!` is only a comment.
            if !text.trim_start().starts_with(char::is_alphabetic) {
                continue;
            }
            match directives.apply(&name.to_ascii_lowercase(), value.trim_matches(is_gap), row) {
                Ok(warning) => remarks.warnings.extend(warning.map(|it| row.remark(0, it))),
                Err(error) => remarks.errors.push(row.remark(0, error)),
            }
        }
        directives
    }

    pub(super) fn keeps_order(&self) -> bool {
        self.keep_order || !self.bytes.is_empty()
    }

    pub(super) fn saved_variables(&self) -> Variables<'_> {
        let size = self.variables.len().min(u16::MAX.into());
        Variables::new(0, &self.variables[..size])
    }

    /// Gives a warning if the row, or an earlier one, has no effect.
    fn apply(&mut self, name: &str, value: &str, row: &Row) -> Result<Option<String>, String> {
        let mut is_repeated = false;
        match name {
            DIALECT => {
                let dialect = value.parse()?;
                is_repeated = self.dialect.is_some_and(|old| old != dialect);
                self.dialect = Some(dialect);
            }
            START => {
                let start = (value.to_ascii_uppercase(), row.clone());
                is_repeated = self.start.as_ref().is_some_and(|old| old.0 != start.0);
                self.start = Some(start);
            }
            KEEP_ORDER => self.keep_order = true,
            AS_WRITTEN => self.as_written = true,
            BYTES => self.bytes.push((row.line(), hex_bytes(value)?)),
            VARIABLES => self.variables.extend(hex_bytes(value)?),
            _ => {
                return Ok(Some(format!(
                    "this directive is unknown, so it does nothing; Zeddy knows #!{DIALECT}, #!{START}, \
                    #!{KEEP_ORDER}, #!{AS_WRITTEN}, #!{BYTES} and #!{VARIABLES}"
                )));
            }
        }
        Ok(match name {
            KEEP_ORDER | AS_WRITTEN if !value.is_empty() => Some(format!(
                "#!{name} takes no value, so the rest of this row is left out"
            )),
            _ => is_repeated.then(|| format!("this #!{name} replaces the one before it")),
        })
    }

    /// The line at which the program is to start, and the row that says so.
    pub(super) fn starting_line(&self, labels: &Labels) -> Result<Option<(u16, &Row)>, Remark> {
        let Some((value, row)) = &self.start else {
            return Ok(None);
        };
        let number = value.parse().ok();
        let line = number.or_else(|| lexer::line_of_label(labels, value));
        let error = || {
            if value.starts_with(|c: char| c == '@' || c.is_ascii_alphabetic()) {
                format!("no line has the label @{}", value.trim_start_matches('@'))
            } else {
                format!("{START} needs a line number or a label")
            }
        };
        Ok(Some((line.ok_or_else(|| row.remark(0, error()))?, row)))
    }
}

fn hex_bytes(text: &str) -> Result<Vec<u8>, String> {
    let byte = |it| u8::from_str_radix(it, 16).map_err(|_| format!("{it} is not a byte in hex"));
    text.split_whitespace().map(byte).collect()
}

/// Rows of hex under a directive's name.
pub(super) fn hex_rows(name: &str, bytes: &[u8]) -> String {
    let mut text = String::new();
    for row in bytes.chunks(BYTES_PER_ROW) {
        let hex: String = row.iter().map(|byte| format!(" {byte:02X}")).collect();
        let _ = writeln!(text, "#!{name}{hex}");
    }
    text
}

/// A program's rows, with the directives for lines that are out of order and for any bytes after them.
pub(super) fn around(rows: &str, memory: Memory, is_in_order: bool) -> String {
    let mut lines = memory.lines();
    lines.by_ref().for_each(drop);
    let text = rows.to_owned() + &hex_rows(BYTES, lines.rest());
    if text.is_empty() {
        // Without this, an empty program would be refused as a text with no BASIC lines.
        format!("#!{BYTES}\n")
    } else if is_in_order {
        text
    } else {
        format!("#!{KEEP_ORDER}\n{text}")
    }
}
