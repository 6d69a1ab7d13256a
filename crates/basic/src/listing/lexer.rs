//! Turns the characters and escapes of one statement into codes.

use std::collections::HashMap;

use super::binaries::{Binaries, Reference};
use super::{Dialect, TextError, blocks, escapes};
use crate::charset::{self, INVERSE, NUMBER_MARK, POUND, QUOTE, SPACE};
use crate::{Number, keyword};

/// The line number of each `@label`, by its name in capitals.
pub(super) type Labels = HashMap<String, u16>;

/// What a listing's statement may refer to.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub(super) labels: &'a Labels,
    /// With none, only the syntax is judged, so any file or symbol will do.
    pub(super) binaries: Option<&'a Binaries>,
}

/// What a web page's source has in place of a character. The ZX81 has no `&` to confuse it with.
const ENTITIES: [(&str, char); 6] = [
    ("&lt;", '<'),
    ("&gt;", '>'),
    ("&quot;", '"'),
    ("&#34;", '"'),
    ("&pound;", '£'),
    ("&nbsp;", ' '),
];

pub(super) const ESCAPE: char = '\x1B';
pub(super) const COLOUR_CODE: &str =
    "this is a terminal's colour code; copy the listing again as plain text";

/// One character or escape of the text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Atom {
    pub(super) code: u8,
    /// Written as an escape, so it is stored as it is and is never part of a word or number.
    pub(super) exact: bool,
    /// Where it was in the text.
    pub(super) index: usize,
}

/// The atoms of text that is to be typed.
pub(super) fn typed(text: &str) -> Result<Vec<Atom>, TextError> {
    Ok(lex(&plain_characters(text), Dialect::Unicode, None)?.0)
}

/// The atoms of a listing's statement, and the index of the apostrophe of any comment after it.
pub(super) fn listed(
    text: &[char],
    dialect: Dialect,
    known: Known,
) -> Result<(Vec<Atom>, Option<usize>), TextError> {
    let (mut atoms, end) = lex(text, dialect, Some(known))?;
    // Tools write these two dialects, and mean their spaces. Elsewhere a stray one would lengthen a REM.
    if !matches!(dialect, Dialect::B81 | Dialect::Zmakebas) {
        let is_space = |atom: &mut Atom| atom.code == SPACE && !atom.exact;
        while atoms.pop_if(is_space).is_some() {}
    }
    Ok((atoms, (end..text.len()).find(|&at| text[at] == '\'')))
}

/// The parts of some text that are not between quotes.
pub(super) fn outside_strings(text: &str) -> impl Iterator<Item = &str> {
    text.split('"').step_by(2)
}

/// The characters of typed text, with typographical ones made plain.
pub(super) fn plain_characters(text: &str) -> Vec<char> {
    text.chars().filter_map(crate::text::plain).collect()
}

/// The number of spaces that some text begins with.
pub(super) fn leading_spaces(text: &[char]) -> usize {
    text.iter().take_while(|c| c.is_whitespace()).count()
}

/// The number of digits that it begins with.
pub(super) fn leading_digits(text: &[char]) -> usize {
    text.iter().take_while(|c| c.is_ascii_digit()).count()
}

/// The name of the label that some text begins with.
pub(super) fn label_name(text: &[char]) -> String {
    let name = text
        .iter()
        .take_while(|c| c.is_ascii_alphanumeric() || **c == '_');
    name.map(char::to_ascii_uppercase).collect()
}

/// The line of a label, given in any case and with or without its `@`.
pub(super) fn line_of_label(labels: &Labels, name: &str) -> Option<u16> {
    let name = name.strip_prefix('@').unwrap_or(name);
    labels.get(&name.to_ascii_uppercase()).copied()
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Statement,
    String,
    Remark,
}

struct Lexer<'a> {
    text: &'a [char],
    index: usize,
    dialect: Dialect,
    /// Present in a listing, which alone has labels, binaries and comments.
    known: Option<Known<'a>>,
    within: Within,
    atoms: Vec<Atom>,
}

/// The atoms of some text, and how far into it they go.
fn lex(
    text: &[char],
    dialect: Dialect,
    known: Option<Known>,
) -> Result<(Vec<Atom>, usize), TextError> {
    let mut lexer = Lexer {
        text,
        index: 0,
        dialect,
        known,
        within: Within::Statement,
        atoms: Vec::new(),
    };
    while let [first, rest @ ..] = &text[lexer.index..]
        && !(known.is_some() && lexer.is_at_comment())
    {
        let length = lexer.read(*first, rest);
        lexer.index += 1 + length.map_err(|message| TextError::new(lexer.index, message))?;
    }
    Ok((lexer.atoms, lexer.index))
}

impl Lexer<'_> {
    fn is_at_comment(&self) -> bool {
        let (before, text) = self.text.split_at(self.index);
        match self.within {
            Within::Statement => text[0] == '\'',
            Within::String => false,
            // Each gap is measured once, from its start.
            Within::Remark if matches!(before, [.., '\t'] | [.., ' ', ' ']) => false,
            Within::Remark => {
                let (gap, rest) = text.split_at(leading_spaces(text));
                matches!(gap, ['\t'] | [_, _, ..]) && rest.starts_with(&['\''])
            }
        }
    }

    /// Reads one character or escape, and returns how many more characters it took.
    fn read(&mut self, first: char, rest: &[char]) -> Result<usize, String> {
        let is_text = self.within != Within::Statement;
        match first {
            '\\' if let (Some(known), Some((reference, length))) =
                (self.known, Reference::read(rest)) =>
            {
                self.reference(&reference, known.binaries)?;
                return Ok(length);
            }
            '\\' => {
                let (codes, length) = escapes::read(rest, self.dialect)?;
                codes.into_iter().for_each(|code| self.push(code, true));
                return Ok(length);
            }
            '[' if let Some((codes, length)) = blocks::read(rest)? => {
                codes.into_iter().for_each(|code| self.push(code, true));
                return Ok(length);
            }
            '@' if is_text
                && self.dialect == Dialect::B81
                && let Some(code) = blocks::hex_pair(rest) =>
            {
                self.push(code, true);
                return Ok(2);
            }
            '%' => {
                // Editors trim the space from an inverse space that ends a row.
                let (shape, length) = rest.first().map_or((' ', 0), |&shape| (shape, 1));
                self.push(code_of(shape)? | INVERSE, true);
                return Ok(length);
            }
            '@' if !is_text && self.known.is_some() => return self.label(rest),
            '|' if !is_text && self.dialect == Dialect::Zmakebas => return self.hidden_value(rest),
            '&' => return self.entity(),
            'a'..='z' if is_text && self.dialect == Dialect::Zmakebas => {
                self.push(code_of(first)? | INVERSE, true)
            }
            _ => match symbol(first) {
                Some(code) => self.push(code, true),
                None => self.push(code_of(first)?, false),
            },
        }
        Ok(0)
    }

    fn label(&mut self, rest: &[char]) -> Result<usize, String> {
        let name = label_name(rest);
        let number = self.known.and_then(|known| known.labels.get(&name));
        let number = number.ok_or_else(|| format!("no line has the label @{name}"))?;
        self.push_digits(*number)?;
        Ok(name.len())
    }

    fn reference(
        &mut self,
        reference: &Reference,
        binaries: Option<&Binaries>,
    ) -> Result<(), String> {
        match (reference, binaries) {
            (Reference::File(name), Some(binaries)) => {
                let bytes = &binaries.file(name)?.bytes;
                bytes.iter().for_each(|&code| self.push(code, true));
                Ok(())
            }
            (Reference::Symbol(name), Some(binaries)) => self.push_digits(binaries.symbol(name)?),
            (_, None) => self.push_digits(0),
        }
    }

    fn push_digits(&mut self, number: u16) -> Result<(), String> {
        for digit in number.to_string().chars() {
            self.push(code_of(digit)?, false);
        }
        Ok(())
    }

    /// zmakebas's `10|30` shows as 10 and counts as 30.
    fn hidden_value(&mut self, rest: &[char]) -> Result<usize, String> {
        let digits =
            String::from_iter(rest.iter().take_while(|c| c.is_ascii_digit() || **c == '.'));
        let number =
            Number::from_decimal(&digits).ok_or("a number's hidden value must follow this |")?;
        self.push(NUMBER_MARK, true);
        number.0.into_iter().for_each(|code| self.push(code, true));
        Ok(digits.len())
    }

    fn entity(&mut self) -> Result<usize, String> {
        let text = &self.text[self.index..];
        let found = ENTITIES
            .iter()
            .find(|(entity, _)| entity.chars().eq(text.iter().copied().take(entity.len())));
        let &(entity, character) = found.unwrap_or(&("&", '&'));
        self.push(code_of(character)?, false);
        Ok(entity.len() - 1)
    }

    fn push(&mut self, code: u8, exact: bool) {
        let index = self.index;
        self.atoms.push(Atom { code, exact, index });
        self.within = match self.within {
            Within::Statement if code == QUOTE && !exact => Within::String,
            Within::String if code == QUOTE && !exact => Within::Statement,
            Within::Statement if charset::to_char(code) == 'M' && self.ends_in_rem() => {
                Within::Remark
            }
            within => within,
        };
    }

    fn ends_in_rem(&self) -> bool {
        const BACKWARDS: &str = "MERNEHT";
        let codes = self.atoms.iter().rev().map(|atom| atom.code);
        let codes = codes.filter(|&code| code != SPACE);
        let last: String = codes.take(BACKWARDS.len()).map(charset::to_char).collect();
        last == BACKWARDS || last == "MER"
    }
}

fn code_of(character: char) -> Result<u8, String> {
    match character {
        '#' => Ok(POUND),
        ESCAPE => Err(COLOUR_CODE.to_owned()),
        '\t' | '\n' => Ok(SPACE),
        _ => charset::from_char(character)
            .ok_or_else(|| format!("the ZX81 has no character {character:?}")),
    }
}

/// A single character that stands for a keyword or an inverse character.
fn symbol(character: char) -> Option<u8> {
    let inverse = |first: char, plain: char| {
        let shape = char::from_u32(character as u32 - first as u32 + plain as u32)?;
        Some(charset::from_char(shape)? | INVERSE)
    };
    match character {
        '`' => Some(keyword::QUOTE_IMAGE),
        '^' | '↑' => keyword::code("**"),
        '≤' => keyword::code("<="),
        '≥' => keyword::code(">="),
        '≠' => keyword::code("<>"),
        'π' => Some(keyword::PI),
        '🅰'..='🆉' => inverse('🅰', 'A'),
        '🅐'..='🅩' => inverse('🅐', 'A'),
        '❶'..='❾' => inverse('❶', '1'),
        '➊'..='➒' => inverse('➊', '1'),
        '⓿' => inverse('⓿', '0'),
        _ => None,
    }
}
