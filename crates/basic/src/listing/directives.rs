//! The `#!` rows, which hold what BASIC lines cannot. Other tools take them for comments.

use std::fmt::Write;

use super::rows::Row;
use super::{Dialect, Remark};
use crate::Variables;

pub(super) const DIALECT: &str = "dialect";
/// zx81-bastop's name for the line at which a program starts itself.
pub(super) const START: &str = "basic-start";
pub(super) const KEEP_ORDER: &str = "keep-order";
pub(super) const AS_WRITTEN: &str = "as-written";
pub(super) const BYTES: &str = "bytes";
pub(super) const VARIABLES: &str = "variables";

const BYTES_PER_ROW: usize = 32;

#[derive(Default)]
pub(super) struct Directives {
    pub(super) dialect: Option<Dialect>,
    pub(super) start: Option<(u16, Remark)>,
    keep_order: bool,
    /// Whether the lines are to be stored with no repair, inference or padding.
    pub(super) as_written: bool,
    /// Parts of the program area that are not lines, each with the line of the text it is on.
    pub(super) bytes: Vec<(usize, Vec<u8>)>,
    pub(super) variables: Vec<u8>,
}

impl Directives {
    pub(super) fn read(rows: &[Row], errors: &mut Vec<Remark>) -> Self {
        let mut directives = Self::default();
        for row in rows {
            let text: String = row.text["#!".len()..].iter().collect();
            let (name, value) = text.split_once(['=', ' ']).unwrap_or((&text, ""));
            let outcome = directives.apply(&name.to_ascii_lowercase(), value.trim(), row);
            errors.extend(outcome.err().map(|message| row.remark(0, message)));
        }
        directives
    }

    pub(super) fn keeps_order(&self) -> bool {
        self.keep_order || !self.bytes.is_empty()
    }

    pub(super) fn saved_variables(&self) -> Variables<'_> {
        Variables::new(
            0,
            &self.variables[..self.variables.len().min(u16::MAX.into())],
        )
    }

    fn apply(&mut self, name: &str, value: &str, row: &Row) -> Result<(), String> {
        match name {
            DIALECT => self.dialect = Some(value.parse()?),
            START => {
                let line = value
                    .parse()
                    .map_err(|_| format!("{START} needs a line number"))?;
                self.start = Some((
                    line,
                    row.remark(0, format!("the program has no line {line} to start at")),
                ));
            }
            KEEP_ORDER => self.keep_order = true,
            AS_WRITTEN => self.as_written = true,
            BYTES => self.bytes.push((row.line(), hex_bytes(value)?)),
            VARIABLES => self.variables.extend(hex_bytes(value)?),
            _ => {}
        }
        Ok(())
    }
}

fn hex_bytes(text: &str) -> Result<Vec<u8>, String> {
    text.split_whitespace()
        .map(|byte| {
            u8::from_str_radix(byte, 16).map_err(|_| format!("{byte} is not a byte in hex"))
        })
        .collect()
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
