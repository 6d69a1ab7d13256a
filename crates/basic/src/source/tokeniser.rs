//! Finds the keywords and numbers in a line.
//!
//! It follows enough of the grammar to know what may come next, which is how `FORI=1TO9` has
//! keywords in it and `LET TOTAL=SCORE` has not.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::TextError;
use crate::charset::{
    self, CLOSE_BRACKET, DOLLAR, LETTER_E, MINUS, NUMBER_MARK, PLUS, POINT, QUOTE, SPACE,
};
use crate::{Number, keyword};

/// Every spelling of every keyword as codes, the longest first.
static KEYWORDS: LazyLock<Vec<(u8, Vec<u8>)>> = LazyLock::new(|| {
    let codes = |spelling: &str| spelling.chars().filter_map(charset::from_char).collect();
    let mut keywords: Vec<(u8, Vec<u8>)> = keyword::spellings()
        .filter(|&(code, _)| code != keyword::QUOTE_IMAGE)
        .map(|(code, spelling)| (code, codes(spelling)))
        .collect();
    keywords.sort_by_key(|(_, spelling)| std::cmp::Reverse(spelling.len()));
    keywords
});

/// One character or escape of the text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Atom {
    pub(crate) code: u8,
    /// Written as an escape, so it is stored as it is and is never part of a word or number.
    pub(crate) exact: bool,
    pub(crate) column: usize,
}

/// The variables that a program assigns to.
pub(crate) type Names = HashSet<Vec<u8>>;

pub(crate) struct Rules<'a> {
    /// Whether a number is followed by its five bytes, as in a stored line.
    pub(crate) hide_numbers: bool,
    pub(crate) names: Option<&'a Names>,
}

impl Rules<'_> {
    pub(crate) const TYPING: Self = Self {
        hide_numbers: false,
        names: None,
    };
}

/// What the grammar allows next.
#[derive(Clone, Copy, PartialEq)]
enum Expect {
    Statement,
    /// The variable that LET, FOR, NEXT, DIM or INPUT names.
    Target,
    Operand,
    Operator,
    /// An operator, or after a space more of the same name.
    RestOfName,
}

pub(crate) fn tokenise(atoms: &[Atom], rules: &Rules) -> Result<Vec<u8>, TextError> {
    let mut tokeniser = Tokeniser {
        rest: atoms,
        rules,
        expect: Expect::Statement,
        spaces: 0,
        codes: Vec::new(),
    };
    while let Some(&atom) = tokeniser.rest.first() {
        tokeniser.step(atom)?;
    }
    Ok(tokeniser.codes)
}

struct Tokeniser<'a> {
    rest: &'a [Atom],
    rules: &'a Rules<'a>,
    expect: Expect,
    /// Spaces passed over, which are stored only if no keyword claims them.
    spaces: usize,
    codes: Vec<u8>,
}

impl Tokeniser<'_> {
    fn step(&mut self, atom: Atom) -> Result<(), TextError> {
        if atom.exact {
            self.copy(1);
        } else if atom.code == SPACE {
            self.skip(1);
            self.spaces += 1;
        } else if let Some((code, length)) = self.keyword() {
            self.skip(length);
            self.push_keyword(code);
        } else if atom.code == QUOTE {
            self.string();
        } else if charset::is_letter(atom.code)
            || self.expect == Expect::RestOfName && charset::is_digit(atom.code)
        {
            self.copy(self.run(0, charset::is_alphanumeric));
            self.expect = Expect::RestOfName;
        } else if let Some(length) = self.number_length() {
            self.number(length)?;
        } else {
            self.copy(1);
            self.expect = match atom.code {
                CLOSE_BRACKET | DOLLAR => Expect::Operator,
                _ => Expect::Operand,
            };
        }
        Ok(())
    }

    /// The code at an offset, unless it was written as an escape.
    fn plain(&self, offset: usize) -> Option<u8> {
        self.rest
            .get(offset)
            .filter(|atom| !atom.exact)
            .map(|atom| atom.code)
    }

    /// The offset at which a run of like codes ends.
    fn run(&self, start: usize, belongs: impl Fn(u8) -> bool) -> usize {
        (start..)
            .find(|&offset| !self.plain(offset).is_some_and(&belongs))
            .unwrap_or(start)
    }

    fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    fn copy(&mut self, count: usize) {
        let spaces = std::mem::take(&mut self.spaces);
        if self
            .codes
            .last()
            .is_some_and(|&last| !keyword::has_space_after(last))
        {
            self.codes.extend(std::iter::repeat_n(SPACE, spaces));
        }
        self.codes
            .extend(self.rest[..count].iter().map(|atom| atom.code));
        self.skip(count);
    }

    fn push_keyword(&mut self, code: u8) {
        self.spaces = 0;
        self.codes.push(code);
        self.expect = match code {
            keyword::THEN => Expect::Statement,
            keyword::LET | keyword::FOR | keyword::NEXT | keyword::DIM | keyword::INPUT => {
                Expect::Target
            }
            _ if keyword::is_constant(code) => Expect::Operator,
            _ => Expect::Operand,
        };
        if code == keyword::REM {
            self.skip(usize::from(self.plain(0) == Some(SPACE)));
            self.copy(self.rest.len());
        }
    }

    fn keyword(&self) -> Option<(u8, usize)> {
        KEYWORDS
            .iter()
            .find(|(code, spelling)| {
                (0..)
                    .zip(spelling)
                    .all(|(offset, &code)| self.plain(offset) == Some(code))
                    && self.allows(*code, spelling)
            })
            .map(|(code, spelling)| (*code, spelling.len()))
    }

    fn allows(&self, code: u8, spelling: &[u8]) -> bool {
        let end = self.run(0, charset::is_alphanumeric);
        let word: Vec<u8> = self.rest[..end].iter().map(|atom| atom.code).collect();
        let is_named = self.rules.names.is_some_and(|names| names.contains(&word));
        let stands_alone = !is_named && self.run(spelling.len(), charset::is_digit) >= end;
        match self.expect {
            _ if word.is_empty() => true,
            Expect::Statement => keyword::is_statement(code) || stands_alone,
            Expect::Target => false,
            Expect::Operator => keyword::is_infix(code) || stands_alone,
            Expect::RestOfName => {
                keyword::is_infix(code) && (stands_alone || code == keyword::THEN)
            }
            Expect::Operand => !keyword::is_statement(code) && stands_alone,
        }
    }

    fn string(&mut self) {
        self.copy(1);
        self.expect = Expect::Operator;
        while !self.rest.is_empty() {
            if self.plain(0) != Some(QUOTE) {
                self.copy(1);
            } else if self.plain(1) == Some(QUOTE) {
                self.skip(2);
                self.codes.push(keyword::QUOTE_IMAGE);
            } else {
                return self.copy(1);
            }
        }
    }

    fn number_length(&self) -> Option<usize> {
        let whole = self.run(0, charset::is_digit);
        let has_point = self.plain(whole) == Some(POINT);
        let mantissa = if has_point {
            self.run(whole + 1, charset::is_digit)
        } else {
            whole
        };
        if mantissa == usize::from(has_point) {
            return None;
        }
        let digits =
            mantissa + 1 + usize::from(matches!(self.plain(mantissa + 1), Some(PLUS | MINUS)));
        let end = self.run(digits, charset::is_digit);
        let has_exponent = self.plain(mantissa) == Some(LETTER_E) && end > digits;
        Some(if has_exponent { end } else { mantissa })
    }

    fn number(&mut self, length: usize) -> Result<(), TextError> {
        let column = self.rest[0].column;
        let text: String = self.rest[..length]
            .iter()
            .map(|atom| charset::to_char(atom.code))
            .collect();
        self.copy(length);
        if self.expect != Expect::Statement {
            self.expect = Expect::Operator;
        }
        if self.rules.hide_numbers {
            let number = text
                .parse()
                .ok()
                .and_then(Number::from_f64)
                .ok_or_else(|| TextError {
                    column,
                    message: format!("{text} is too big for the ZX81"),
                })?;
            self.codes.push(NUMBER_MARK);
            self.codes.extend(number.0);
        }
        Ok(())
    }
}
