//! Tells which dialect a listing is in.

use super::binaries::Reference;
use super::escapes::{PERCENT_GREYS, ZMAKEBAS_GREYS};
use super::rows::Row;
use super::{Dialect, Options, Remark, b80, blocks};
use crate::charset;

/// The ZX80's dialect, if the file's name or a function in the text calls for it.
pub(super) fn zx80(rows: &[Row], options: &Options, notes: &mut Vec<Remark>) -> Option<Dialect> {
    if options.likely_dialect != Some(Dialect::B80) {
        let row = rows.iter().find(|row| b80::uses_own_function(row))?;
        let message = "only the ZX80 has TL$, so this is read as a ZX80 listing";
        notes.push(row.remark(row.start, message));
    }
    Some(Dialect::B80)
}

/// The dialect that the rows show signs of. The caller's likely one outweighs the weaker signs.
pub(super) fn guess(rows: &[Row], options: &Options) -> Option<Dialect> {
    let mut signs = Signs::default();
    for row in rows.iter().filter(|row| !row.is_comment()) {
        signs.count(row.without_comment());
    }
    match (signs.verdict(), options.likely_dialect) {
        (Some(Dialect::Percent | Dialect::Zxtext2p) | None, Some(likely)) => Some(likely),
        (detected, _) => detected,
    }
}

/// Lower case in a string of a line that is otherwise in capitals may be another tool's inverse video.
pub(super) fn doubt_about_case(rows: &[Row], dialect: Option<Dialect>) -> Option<Remark> {
    let other = match dialect {
        None => "the zmakebas dialect",
        Some(Dialect::B81 | Dialect::B80) if rows.iter().any(|row| blocks::is_in(&row.text)) => {
            "EightyOne's ZxToken format"
        }
        Some(_) => return None,
    };
    rows.iter().find_map(|row| {
        let statement = row.without_comment();
        let mut is_in_block = false;
        let lower = statement.iter().position(|&c| {
            is_in_block = "[{".contains(c) || is_in_block && !"]}".contains(c);
            c.is_ascii_lowercase() && !is_in_block
        })?;
        let is_in_string = statement[..lower].iter().filter(|&&c| c == '"').count() % 2 == 1;
        let message = format!("lower case is read as capitals; in {other} it is inverse video");
        is_in_string.then(|| row.remark(row.start + lower, message))
    })
}

/// How many characters and escapes point to each dialect.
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
            // These are Zeddy's own, in every dialect.
            _ if let Some((_, length)) = Reference::read(text) => return length,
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
        let mut zmakebas = self.zmakebas;
        if self.unicode + self.percent == 0 {
            zmakebas += self.braces;
        }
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
