//! The reports with which BASIC stops.

use std::fmt;

use crate::Line;
use crate::charset::{self, DIGIT_0, INVERSE};

const MEANINGS: [&str; 16] = [
    "finished",
    "NEXT without FOR",
    "variable not found",
    "subscript out of range",
    "out of memory",
    "no more room on the screen",
    "number too big",
    "RETURN without GOSUB",
    "INPUT used as a command",
    "STOP statement",
    "invalid argument",
    "integer out of range",
    "not valid BASIC, in the line or in VAL's text",
    "BREAK, or STOP typed to INPUT",
    "unused report",
    "SAVE needs a name",
];

/// A report. It prints as `2/190: variable not found`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// 0 to 15, shown as 0 to F, unless a program has forged another.
    pub code: u8,
    /// The line that was running, or 0 for a typed command.
    pub line: u16,
}

impl Report {
    pub(crate) fn new(err_nr: u8, ppc: u16) -> Self {
        Self {
            code: err_nr.wrapping_add(1),
            line: if ppc > Line::MAX_NUMBER { 0 } else { ppc },
        }
    }

    /// What the code means.
    pub fn meaning(self) -> &'static str {
        MEANINGS
            .get(usize::from(self.code))
            .unwrap_or(&"a report of the program's own")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let character = charset::to_char(DIGIT_0.wrapping_add(self.code) & !INVERSE);
        write!(f, "{character}/{}: {}", self.line, self.meaning())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reports_are_put_in_words() {
        assert_eq!(Report::new(1, 190).to_string(), "2/190: variable not found");
        assert_eq!(Report::new(10, 5).to_string(), "B/5: integer out of range");
        assert_eq!(Report::new(0xFF, 0xFFFE).to_string(), "0/0: finished");
    }
}
