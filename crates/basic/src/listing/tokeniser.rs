//! Finds the keywords and numbers in a line.
//!
//! It follows enough of the grammar to know what may come next, which is how `FORI=1TO9` has
//! keywords in it and `LET TOTAL=SCORE` has not.

use super::lexer::Atom;
use super::words::{Expect, Names, Words};
use super::{Dialect, TextError};
use crate::charset::{self, COLON, LETTER_E, MINUS, NUMBER_MARK, PLUS, POINT, QUOTE, SPACE};
use crate::{Number, keyword};

pub(super) enum Rules<'a> {
    /// Keys to press: the machine adds the hidden numbers, and judges the syntax.
    Typing,
    /// A statement as it is stored.
    Listing { dialect: Dialect, names: &'a Names },
}

pub(super) fn tokenise(atoms: &[Atom], rules: &Rules) -> Result<Vec<u8>, TextError> {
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
    if !tokeniser.is_listing() {
        tokeniser.copy(0);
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

impl<'a> Tokeniser<'a> {
    fn step(&mut self, atom: Atom) -> Result<(), TextError> {
        if atom.exact {
            self.escape(atom.code);
        } else if atom.code == SPACE {
            self.skip(1);
            self.spaces += 1;
        } else if let Some((code, length)) = self.words().keyword(self.expect) {
            self.keyword(atom, code, length)?;
        } else if self.is_listing() && self.expect == Expect::Statement {
            return Err(self.no_statement(atom));
        } else if atom.code == QUOTE {
            self.string(atom)?;
        } else if charset::is_letter(atom.code)
            || self.expect == Expect::RestOfName && charset::is_digit(atom.code)
        {
            let (length, is_whole) = self.words().name(self.expect);
            self.copy(length);
            self.expect = if is_whole {
                Expect::Operator
            } else {
                Expect::RestOfName
            };
        } else if let Some(length) = self.number_length() {
            self.number(atom, length)?;
        } else if self.is_listing() && atom.code == COLON {
            return Err(TextError::new(
                atom.index,
                "the ZX81 takes one statement to a line",
            ));
        } else {
            self.copy(1);
            self.expect = Expect::after(atom.code);
        }
        Ok(())
    }

    fn is_listing(&self) -> bool {
        matches!(self.rules, Rules::Listing { .. })
    }

    fn words(&self) -> Words<'a> {
        let names = match self.rules {
            Rules::Typing => None,
            Rules::Listing { names, .. } => Some(*names),
        };
        Words {
            atoms: self.rest,
            names,
        }
    }

    fn no_statement(&self, atom: Atom) -> TextError {
        let found: String = (0..self.words().word_end(0).max(1))
            .map(|index| charset::to_char(self.rest[index].code))
            .collect();
        TextError::new(
            atom.index,
            format!("a statement begins with a keyword such as LET or PRINT, not with {found}"),
        )
    }

    fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    fn copy(&mut self, count: usize) {
        let spaces = std::mem::take(&mut self.spaces);
        if spaces > 0 && self.keeps_spaces() {
            self.codes.extend(std::iter::repeat_n(SPACE, spaces));
        }
        self.codes
            .extend(self.rest[..count].iter().map(|atom| atom.code));
        self.skip(count);
    }

    fn keeps_spaces(&self) -> bool {
        let after_keyword = self.expect != Expect::Operator
            && self
                .codes
                .last()
                .is_some_and(|&last| keyword::has_space_after(last));
        match self.rules {
            Rules::Typing => !after_keyword,
            Rules::Listing {
                dialect: Dialect::B81,
                ..
            } => !after_keyword && !self.codes.is_empty(),
            Rules::Listing {
                dialect: Dialect::Zmakebas | Dialect::Zxtext2p,
                ..
            } => false,
            Rules::Listing { .. } => {
                self.expect == Expect::RestOfName && self.words().word_end(0) > 0
            }
        }
    }

    fn escape(&mut self, code: u8) {
        if code == NUMBER_MARK {
            self.copy(
                self.rest
                    .iter()
                    .take(1 + Number::SIZE)
                    .take_while(|atom| atom.exact)
                    .count(),
            );
            self.expect = Expect::Operator;
            return;
        }
        self.copy(1);
        match code {
            SPACE => {}
            keyword::REM => self.copy(self.rest.len()),
            _ if charset::is_alphanumeric(code) => self.expect = Expect::RestOfName,
            _ => self.expect = Expect::after(code),
        }
    }

    fn keyword(&mut self, atom: Atom, code: u8, length: usize) -> Result<(), TextError> {
        if self.is_listing() && self.expect == Expect::Statement && !keyword::is_statement(code) {
            return Err(self.no_statement(atom));
        }
        self.skip(length);
        self.spaces = 0;
        self.codes.push(code);
        self.expect = Expect::after(code);
        if code == keyword::REM {
            self.skip(usize::from(self.words().plain(0) == Some(SPACE)));
            self.copy(self.rest.len());
        }
        Ok(())
    }

    fn string(&mut self, opening: Atom) -> Result<(), TextError> {
        self.copy(1);
        self.expect = Expect::Operator;
        while !self.rest.is_empty() {
            match [0, 1].map(|offset| self.words().plain(offset) == Some(QUOTE)) {
                [false, _] => self.copy(1),
                [true, true] => {
                    self.skip(2);
                    self.codes.push(keyword::QUOTE_IMAGE);
                }
                [true, false] => {
                    self.copy(1);
                    return Ok(());
                }
            }
        }
        if self.is_listing() {
            return Err(TextError::new(
                opening.index,
                "this string has no closing quote",
            ));
        }
        Ok(())
    }

    fn number_length(&self) -> Option<usize> {
        let words = self.words();
        let whole = words.digits_end(0);
        let has_point = words.plain(whole) == Some(POINT);
        let mantissa = if has_point {
            words.digits_end(whole + 1)
        } else {
            whole
        };
        if mantissa == usize::from(has_point) {
            return None;
        }
        let digits =
            mantissa + 1 + usize::from(matches!(words.plain(mantissa + 1), Some(PLUS | MINUS)));
        let has_exponent =
            words.plain(mantissa) == Some(LETTER_E) && words.digits_end(digits) > digits;
        Some(if has_exponent {
            words.digits_end(digits)
        } else {
            mantissa
        })
    }

    fn number(&mut self, first: Atom, length: usize) -> Result<(), TextError> {
        let digits = self.rest[..length].iter().filter(|atom| atom.code != SPACE);
        let text: String = digits.map(|atom| charset::to_char(atom.code)).collect();
        self.copy(length);
        // What is typed may begin with a line number.
        if self.expect != Expect::Statement {
            self.expect = Expect::Operator;
        }
        let has_own_value = self
            .rest
            .first()
            .is_some_and(|atom| atom.code == NUMBER_MARK);
        if self.is_listing() && !has_own_value {
            let number = Number::from_decimal(&text).ok_or_else(|| {
                TextError::new(first.index, format!("{text} is too big for the ZX81"))
            })?;
            self.codes.push(NUMBER_MARK);
            self.codes.extend(number.0);
        }
        Ok(())
    }
}
