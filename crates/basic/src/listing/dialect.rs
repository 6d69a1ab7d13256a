//! The ways of writing a listing, and how to tell them apart.

use std::fmt;
use std::str::FromStr;

use super::blocks;
use super::escapes::{PERCENT_GREYS, ZMAKEBAS_GREYS};
use super::rows::Row;
use crate::charset;

/// A convention for writing the ZX81's characters as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Graphics as Unicode block characters, and `%A` for an inverse A.
    #[default]
    Unicode,
    /// The same in ASCII, as on timexsinclair.com.
    Percent,
    /// EightyOne's `.b81`, in which every space counts.
    B81,
    /// ZXText2P's.
    Zxtext2p,
    /// zmakebas's, in which lower case is inverse.
    Zmakebas,
    /// EightyOne's `.b80`, which holds ZX80 BASIC.
    B80,
}

impl Dialect {
    /// Every dialect of ZX81 BASIC.
    pub const ALL: &[Self] = &[
        Self::Unicode,
        Self::Percent,
        Self::B81,
        Self::Zxtext2p,
        Self::Zmakebas,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unicode => "unicode",
            Self::Percent => "percent",
            Self::B81 => "b81",
            Self::Zxtext2p => "zxtext2p",
            Self::Zmakebas => "zmakebas",
            Self::B80 => "b80",
        }
    }

    /// The dialect that the rows show signs of, if any.
    pub(super) fn detect<'a>(rows: impl Iterator<Item = &'a Row>) -> Option<Self> {
        let mut signs = Signs::default();
        for row in rows {
            signs.count(row.without_comment());
        }
        signs.verdict()
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Dialect {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL
            .iter()
            .chain(&[Self::B80])
            .find(|dialect| dialect.name().eq_ignore_ascii_case(name));
        known
            .copied()
            .ok_or_else(|| format!("there is no dialect called {name:?}"))
    }
}

#[derive(Default)]
struct Signs {
    zmakebas: usize,
    /// `\{118}` began in zmakebas, but people mix it into the other dialects.
    braces: usize,
    unicode: usize,
    percent: usize,
    zxtext2p: usize,
    hex: usize,
}

impl Signs {
    fn count(&mut self, mut text: &[char]) {
        while let [first, rest @ ..] = text {
            text = rest;
            match first {
                '\\' => text = &rest[self.count_escape(rest).min(rest.len())..],
                '`' | '|' => self.zmakebas += 1,
                '%' => self.percent += 1,
                '[' if blocks::base(rest).is_some() => self.hex += 1,
                '£' => {}
                _ if !first.is_ascii() && charset::from_char(*first).is_some() => self.unicode += 1,
                _ => {}
            }
        }
    }

    /// Counts what follows a backslash, and returns how many characters that was.
    fn count_escape(&mut self, text: &[char]) -> usize {
        let is_among =
            |table: &[([char; 2], u8)]| table.iter().any(|(pair, _)| text.starts_with(pair));
        let (sign, length) = match text {
            _ if is_among(&ZMAKEBAS_GREYS) => (&mut self.zmakebas, 2),
            _ if is_among(&PERCENT_GREYS) => (&mut self.zxtext2p, 2),
            [high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                (&mut self.hex, 2)
            }
            [' ' | '\'' | '.' | ':', ' ' | '\'' | '.' | ':', ..]
            | [' ' | '\'' | '.' | ':']
            | [] => return 2,
            ['"', ..] => (&mut self.zxtext2p, 1),
            ['{', ..] => (&mut self.braces, 1),
            _ => (&mut self.zmakebas, 1),
        };
        *sign += 1;
        length
    }

    fn verdict(&self) -> Option<Dialect> {
        let others = self.unicode + self.percent + self.zxtext2p + self.hex;
        // A listing with `%` in it cannot be zmakebas's, but one with `\"` or `\10` can.
        let zmakebas = self.zmakebas
            + if self.unicode + self.percent == 0 {
                self.braces
            } else {
                0
            };
        [
            (zmakebas > 0 && zmakebas >= others, Dialect::Zmakebas),
            (self.unicode > 0, Dialect::Unicode),
            (self.hex > 0, Dialect::B81),
            (self.zxtext2p > 0, Dialect::Zxtext2p),
            (self.percent > 0, Dialect::Percent),
        ]
        .into_iter()
        .find_map(|(shown, dialect)| shown.then_some(dialect))
    }
}
