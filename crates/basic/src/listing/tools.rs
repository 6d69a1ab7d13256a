//! What zmakebas and zxtext2p make of a statement's text, which is not always what Zeddy makes of it.
//!
//! It covers the text that Zeddy writes, and stops at anything that the tool would refuse or garble.

use super::{Dialect, escapes};
use crate::charset::{self, INVERSE, NEWLINE, NUMBER_MARK, POUND};
use crate::{Number, keyword};

/// zmakebas takes this for the Spectrum's DEF FN, and adds bytes to the rest of the line.
pub(super) const EXP: u8 = 0xCE;
/// A code that is no keyword, for a word after which the tool goes wrong.
const GARBLED: u8 = 0xC3;

/// The longest row and the largest program area that a dialect's tool takes, if it has such a tool.
pub(super) fn limits(dialect: Dialect) -> Option<(usize, usize)> {
    match dialect {
        Dialect::Zxtext2p => Some((980, 32_767)),
        Dialect::Zmakebas => Some((2000, 49_151)),
        _ => None,
    }
}

/// Whether the dialect's tool stores a statement's text as these codes.
pub(super) fn is_kept(text: &str, statement: &[u8], dialect: Dialect) -> bool {
    stored(text, dialect).strip_suffix(&[NEWLINE]) == Some(statement)
}

/// The codes that the tool stores for a statement, with the NEWLINE, or as many as it gets right.
pub(super) fn stored(statement: &str, dialect: Dialect) -> Vec<u8> {
    let text: Vec<char> = statement.chars().collect();
    let mut tool = Tool {
        keywords: keywords_in(&text),
        text,
        dialect,
        bytes: Vec::new(),
    };
    let is_whole = !statement.ends_with('\\') && tool.read().is_some();
    if dialect == Dialect::Zmakebas {
        tool.bytes.extend(is_whole.then_some(b'\r'));
        return from_ascii(tool.bytes);
    }
    tool.bytes.extend(is_whole.then_some(NEWLINE));
    tool.bytes
}

/// zmakebas builds a line in ASCII and then translates it, escapes and all, but for hidden numbers.
fn from_ascii(mut bytes: Vec<u8>) -> Vec<u8> {
    let mut index = 0;
    while let Some(byte) = bytes.get_mut(index) {
        index += 1;
        if *byte == NUMBER_MARK {
            index += Number::SIZE;
        }
        *byte = zmakebas_code(*byte);
    }
    bytes
}

/// What zmakebas stores for `\{byte}`.
pub(super) fn zmakebas_code(byte: u8) -> u8 {
    match (byte, charset::from_char(byte.into())) {
        (b'\r', _) => NEWLINE,
        (b'|', _) => keyword::INKEY,
        (b'}', _) => keyword::RND,
        (0x7F, _) => keyword::PI,
        (b'a'..=b'z', Some(code)) => code | INVERSE,
        (..0x80, Some(code)) => code,
        _ => byte,
    }
}

/// For each character, the keyword that begins there and its length.
///
/// Both tools want no letter on either side, and take every quote for the start or end of a string.
fn keywords_in(text: &[char]) -> Vec<Option<(u8, usize)>> {
    let mut is_quoted = false;
    let outside_strings = |&c: &char| {
        is_quoted ^= c == '"';
        if is_quoted || !c.is_ascii() {
            ' '
        } else {
            c.to_ascii_uppercase()
        }
    };
    let code: String = text.iter().map(outside_strings).collect();
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let keyword_at = |index: usize| {
        let (before, rest) = code.split_at(index);
        let (code, word) = keyword::spellings().find(|&(keyword, word)| {
            let is_apart =
                || !before.ends_with(is_letter) && !rest[word.len()..].starts_with(is_letter);
            keyword != keyword::QUOTE_IMAGE
                && rest.starts_with(word)
                && (word.starts_with(['<', '>']) || is_apart())
        })?;
        // Only the first REM protects the text after it, even if that one is part of a name.
        let is_late = code == keyword::REM && before.contains("REM");
        Some((if is_late { GARBLED } else { code }, word.len()))
    };
    (0..text.len()).map(keyword_at).collect()
}

struct Tool {
    text: Vec<char>,
    keywords: Vec<Option<(u8, usize)>>,
    dialect: Dialect,
    bytes: Vec<u8>,
}

impl Tool {
    fn read(&mut self) -> Option<()> {
        let is_zmakebas = self.dialect == Dialect::Zmakebas;
        let (mut index, mut is_in_string, mut is_in_remark) = (0, false, false);
        let mut follows_letter = false;
        while let [first, rest @ ..] = &self.text[index..] {
            let (first, is_code) = (*first, !is_in_string && !is_in_remark);
            let keyword = if is_in_remark {
                None
            } else {
                self.keywords[index]
            };
            let begins_number = matches!(
                (first, rest.first()),
                ('0'..='9', _) | ('.', Some('0'..='9'))
            );
            let start = index;
            index += match (first, keyword) {
                (_, Some((GARBLED, _))) => return None,
                (_, Some((EXP, _))) if is_zmakebas => return None,
                (_, Some((code, length))) => {
                    self.bytes.push(match code {
                        keyword::INKEY if is_zmakebas => b'|',
                        keyword::PI if is_zmakebas => 0x7F,
                        _ => code,
                    });
                    is_in_remark = code == keyword::REM;
                    length + usize::from(self.text.get(index + length) == Some(&' '))
                }
                (' ', _) if is_code => 1,
                ('\\' | '%', _) if is_in_remark && !is_zmakebas => return None,
                ('\\', _) if is_zmakebas || !rest.first()?.is_ascii_hexdigit() => {
                    let (codes, length) = escapes::read(rest, self.dialect).ok()?;
                    self.bytes.extend(codes);
                    1 + length
                }
                ('%', _) if !is_zmakebas => {
                    self.bytes.push(self.byte(*rest.first()?)? | INVERSE);
                    2
                }
                _ if begins_number && is_code && !follows_letter => self.number(index)?,
                _ => {
                    is_in_string ^= first == '"';
                    self.bytes.push(self.byte(first)?);
                    1
                }
            };
            // Keywords are found first, even in the middle of an escape.
            if keyword.is_none()
                && !is_in_remark
                && self.keywords[start..index].iter().any(Option::is_some)
            {
                return None;
            }
            follows_letter = keyword.is_none() && self.text[index - 1].is_ascii_alphabetic();
        }
        Some(())
    }

    fn byte(&self, character: char) -> Option<u8> {
        if !character.is_ascii() {
            return None;
        }
        let code = charset::from_char(character);
        match self.dialect {
            Dialect::Zmakebas => code.map(|_| character as u8),
            _ if character == '#' => Some(POUND),
            _ => code,
        }
    }

    /// Stores the number at an index, and returns its length.
    fn number(&mut self, index: usize) -> Option<usize> {
        let (mut length, mut value) = decimal(&self.text[index..])?;
        for offset in index..index + length {
            self.bytes.push(self.byte(self.text[offset])?);
        }
        if let ['|', rest @ ..] = &self.text[index + length..] {
            let (more, hidden) = decimal(rest)?;
            (length, value) = (length + 1 + more, hidden);
        }
        let hidden = Number::from_f64(value)?;
        // Neither tool rounds up into the next power of two, or down to zero.
        let is_power = hidden.0[1..] == [0; 4];
        let exponent = f64::from(hidden.0[0]) - 129.0;
        let is_missed_by_logarithm = self.dialect == Dialect::Zxtext2p
            && value > 0.0
            && (value.ln() / 2f64.ln()).floor() != exponent;
        if is_power && value < hidden.to_f64()
            || is_power && value > 0.0 && hidden.0[0] == 0
            || is_missed_by_logarithm
        {
            return None;
        }
        self.bytes.push(NUMBER_MARK);
        self.bytes.extend(hidden.0);
        Some(length)
    }
}

/// The length and value of the longest number that some text begins with, as C reads it.
fn decimal(text: &[char]) -> Option<(usize, f64)> {
    const LONGEST: usize = 80;
    let is_numeral = |c: &&char| c.is_ascii_digit() || ".E+-".contains(**c);
    let numeral = String::from_iter(text.iter().take(LONGEST).take_while(is_numeral));
    (1..=numeral.len())
        .rev()
        .find_map(|length| Some((length, numeral[..length].parse().ok()?)))
}
