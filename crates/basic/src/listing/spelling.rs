//! Spells one stored statement in a dialect.

use super::{Dialect, escapes, tools};
use crate::charset::{self, INVERSE, NUMBER_MARK, POUND, QUOTE, SPACE};
use crate::syntax::can_be_typed;
use crate::{Number, keyword};

/// zmakebas has spellings for these two, but misreads them inside a string.
const INNER_QUOTES: [u8; 2] = [keyword::QUOTE_IMAGE, QUOTE | INVERSE];

/// How much of a statement is written as escapes, beyond what has no other spelling.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Escaping {
    Nothing,
    /// Spaces outside strings, which a reader may drop.
    Spaces,
    /// Also the first letter of each name, which a reader may take for a keyword.
    Initials,
    /// Every character outside strings and numbers.
    Characters,
    Everything,
}

/// With `for_tool`, it also keeps clear of what zmakebas or zxtext2p would misread.
pub(super) fn spell(
    statement: &[u8],
    dialect: Dialect,
    escaping: Escaping,
    for_tool: bool,
) -> String {
    let mut speller = Speller {
        dialect,
        escaping,
        tool: for_tool.then_some(dialect),
        hidden_bytes: 0,
        text: String::new(),
        owes_space: false,
    };
    let mut rest = statement;
    while !rest.is_empty() {
        rest = &rest[speller.next(rest)..];
    }
    match speller.text.strip_suffix("\\\\") {
        // zmakebas would join the next row to a pound sign.
        Some(text) if for_tool => format!("{text}\\{{{POUND}}}"),
        _ => speller.text,
    }
}

struct Speller {
    dialect: Dialect,
    escaping: Escaping,
    tool: Option<Dialect>,
    /// How many more bytes zmakebas takes for a hidden number, and so does not translate.
    hidden_bytes: usize,
    text: String,
    /// The last keyword has a space after it, unless the line ends there.
    owes_space: bool,
}

impl Speller {
    /// Spells the keyword, string, number or name that the codes begin with, and returns its length.
    fn next(&mut self, codes: &[u8]) -> usize {
        let first = codes[0];
        if self.escaping == Escaping::Everything {
            self.bytes(codes);
            codes.len()
        } else if first == keyword::REM {
            self.keyword(first);
            self.remark(&codes[1..]);
            codes.len()
        } else if first != keyword::QUOTE_IMAGE && keyword::spelling(first).is_some() {
            self.keyword(first);
            1
        } else if first == QUOTE {
            self.string(codes)
        } else if charset::is_letter(first) {
            self.name(codes)
        } else if let Some(length) = self.number(codes) {
            length
        } else {
            let is_escaped = match first {
                SPACE => self.escaping >= Escaping::Spaces,
                _ => self.escaping >= Escaping::Characters || charset::is_digit(first),
            };
            self.character_or_byte(first, is_escaped);
            1
        }
    }

    fn push(&mut self, text: &str) {
        if self.owes_space {
            self.owes_space = false;
            self.text.push(' ');
        }
        self.text += text;
    }

    fn keyword(&mut self, code: u8) {
        // Neither tool finds `**` next to a letter.
        let is_apart = self.tool.is_some() && code == keyword::POWER;
        self.owes_space |= (is_apart || keyword::has_space_before(code)) && !self.text.is_empty();
        if self.tool == Some(Dialect::Zmakebas) && code == tools::EXP {
            self.bytes(&[code]);
        } else {
            self.push(keyword::spelling(code).unwrap_or_default());
        }
        self.owes_space = is_apart || keyword::has_space_after(code);
    }

    fn remark(&mut self, codes: &[u8]) {
        let is_machine_code = !codes.iter().copied().all(can_be_typed);
        for (index, &code) in codes.iter().enumerate() {
            let is_trailing_space = code == SPACE && index + 1 == codes.len();
            let is_quote_image = code == keyword::QUOTE_IMAGE && self.dialect != Dialect::Zmakebas;
            self.character_or_byte(code, is_machine_code || is_trailing_space || is_quote_image);
        }
    }

    fn string(&mut self, codes: &[u8]) -> usize {
        let closing = codes[1..].iter().position(|&code| code == QUOTE);
        let length = closing.map_or(codes.len(), |last| last + 2);
        for &code in &codes[..length] {
            self.character(code);
        }
        length
    }

    fn name(&mut self, codes: &[u8]) -> usize {
        let is_in_name = |code: &&u8| charset::is_alphanumeric(**code);
        let length = codes.iter().take_while(is_in_name).count();
        for (index, &code) in codes[..length].iter().enumerate() {
            if self.tool.is_some() && self.escaping == Escaping::Initials {
                // The tools drop spaces, and take a second digit for the start of a number.
                let follows_letter = index > 0 && charset::is_letter(codes[index - 1]);
                self.owes_space |= follows_letter && charset::is_letter(code);
                self.character_or_byte(code, charset::is_digit(code) && !follows_letter);
                continue;
            }
            let from = if index == 0 && length > 1 {
                Escaping::Initials
            } else {
                Escaping::Characters
            };
            self.character_or_byte(code, self.escaping >= from);
        }
        length
    }

    /// Spells digits that have a hidden number after them, and says what that is if they do not.
    fn number(&mut self, codes: &[u8]) -> Option<usize> {
        const LONGEST: usize = 64;
        let length = codes
            .iter()
            .take(LONGEST)
            .position(|&it| it == NUMBER_MARK)?;
        let digits = charset::to_text(&codes[..length]);
        let hidden = Number(*codes[length + 1..].first_chunk()?);
        let is_numeral = digits.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && codes[..length].iter().all(|&code| code < INVERSE);
        let shown = if is_numeral {
            digits.replace(' ', "").parse::<f64>().ok()
        } else {
            None
        };
        if shown.is_none() && length > 0 {
            return None;
        }
        let whole = &codes[..length + 1 + Number::SIZE];
        if shown.and_then(Number::from_f64) == Some(hidden) && !digits.ends_with(' ') {
            self.push(&digits);
        } else if matches!(self.dialect, Dialect::Unicode | Dialect::Percent) {
            self.push(&format!("{digits}\\{{NUMBER {}}}", exact_text(hidden)));
        } else if self.tool == Some(Dialect::Zmakebas) && shown.is_some() && !digits.contains(' ') {
            self.push(&format!("{digits}|{}", hidden.to_f64()));
        } else {
            self.bytes(whole);
        }
        Some(whole.len())
    }

    fn character_or_byte(&mut self, code: u8, is_escaped: bool) {
        if is_escaped {
            self.bytes(&[code])
        } else {
            self.character(code)
        }
    }

    fn character(&mut self, code: u8) {
        let spelling = match self.dialect {
            Dialect::Zmakebas
                if self.tool.is_some()
                    && (self.hidden_bytes > 0 || INNER_QUOTES.contains(&code)) =>
            {
                None
            }
            Dialect::Zmakebas => in_zmakebas(code),
            dialect => with_percent(code, dialect),
        };
        match spelling {
            Some(spelling) => self.push(&spelling),
            None => self.bytes(&[code]),
        }
    }

    fn bytes(&mut self, codes: &[u8]) {
        for &code in codes {
            let is_translated = self.hidden_bytes == 0 && tools::zmakebas_code(code) != code;
            self.hidden_bytes = match self.hidden_bytes {
                0 if code == NUMBER_MARK => Number::SIZE,
                count => count.saturating_sub(1),
            };
            self.push(&match (self.dialect, self.tool) {
                (_, Some(Dialect::Zmakebas))
                    if is_translated && let Some(text) = in_zmakebas(code) =>
                {
                    text
                }
                (_, Some(Dialect::Zxtext2p)) if code == SPACE => "\\  ".to_owned(),
                (Dialect::Zmakebas, _) => format!("\\{{{code}}}"),
                _ => format!("\\{code:02X}"),
            });
        }
    }
}

/// A number in decimal if that is exact, else its five bytes.
fn exact_text(number: Number) -> String {
    let decimal = number.to_string();
    if Number::from_decimal(&decimal) == Some(number) {
        return decimal;
    }
    let digits = number.0.map(|byte| format!("{byte:02X}"));
    format!("0x{}", digits.concat())
}

fn drawn(code: u8, dialect: Dialect) -> Option<String> {
    if code == SPACE {
        return None;
    }
    escapes::drawing(code, dialect).map(|[left, right]| format!("\\{left}{right}"))
}

fn in_zmakebas(code: u8) -> Option<String> {
    if code == keyword::QUOTE_IMAGE {
        return Some("`".to_owned());
    }
    let glyph = charset::glyph(code)?;
    drawn(code, Dialect::Zmakebas).or(match (glyph.character, glyph.inverse) {
        ('£', false) => Some("\\\\".to_owned()),
        ('£', true) => Some("\\@".to_owned()),
        (plain, false) => Some(plain.into()),
        // After a backslash these would begin a graphic.
        (':' | '.', true) => None,
        (letter @ 'A'..='Z', true) => Some(letter.to_ascii_lowercase().into()),
        (symbol, true) => Some(format!("\\{symbol}")),
    })
}

fn with_percent(code: u8, dialect: Dialect) -> Option<String> {
    let is_unicode = dialect == Dialect::Unicode;
    let Some(glyph) = charset::glyph(code) else {
        return match code {
            keyword::QUOTE_IMAGE if dialect == Dialect::Zxtext2p => Some("\\\"".to_owned()),
            keyword::QUOTE_IMAGE => Some("\"\"".to_owned()),
            _ if is_unicode => keyword::spelling(code).map(|word| format!("\\{{{word}}}")),
            _ => None,
        };
    };
    let character = if code & !INVERSE == POUND && !is_unicode {
        '#'
    } else {
        glyph.character
    };
    Some(match drawn(code, dialect) {
        Some(drawing) if dialect == Dialect::Zxtext2p => drawing,
        Some(_) if code == SPACE | INVERSE && !is_unicode => "% ".to_owned(),
        Some(drawing) if !is_unicode => drawing,
        _ if glyph.inverse => format!("%{character}"),
        _ => character.into(),
    })
}
