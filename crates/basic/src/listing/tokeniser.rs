//! Finds the keywords and numbers in a line.
//!
//! It follows enough of the grammar to know what may come next, which is how `FORI=1TO9` has
//! keywords in it and `LET TOTAL=SCORE` has not.

use super::lexer::{self, Atom, Known, Labels};
use super::words::{Expect, Names, Words};
use super::{Dialect, TextError};
use crate::charset::{self, COLON, NUMBER_MARK, QUOTE, SPACE};
use crate::{Number, keyword};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rules {
    /// Keys to press: the machine adds the hidden numbers, and judges the syntax.
    Typing,
    /// A statement as it is stored.
    Listing(Dialect),
    /// The text of a string that VAL reads.
    Expression,
}

/// A line's codes. They go on past a mistake.
#[derive(Default)]
pub(super) struct Tokens {
    pub(super) codes: Vec<u8>,
    /// Where in the text each code came from.
    pub(super) indexes: Vec<usize>,
    /// The first mistake.
    pub(super) error: Option<TextError>,
}

impl Tokens {
    pub(super) fn failed(error: TextError) -> Self {
        Self {
            error: Some(error),
            ..Self::default()
        }
    }

    fn into_codes(self) -> Result<Vec<u8>, TextError> {
        self.error.map_or(Ok(self.codes), Err)
    }

    fn push(&mut self, code: u8, index: usize) {
        self.codes.push(code);
        self.indexes.push(index);
    }

    fn fail(&mut self, atom: Atom, message: impl Into<String>) {
        self.error
            .get_or_insert_with(|| TextError::new(atom.index, message));
    }
}

/// The codes that a user would key in for a line with its keywords spelled out, number included.
///
/// Keywords become single codes outside strings and REM, and take the spaces beside them along.
/// A name such as `TOTAL` stays letters. Graphics and escapes are those of [`Dialect::Unicode`].
pub fn typed_line(text: &str) -> Result<Vec<u8>, TextError> {
    tokenise(&lexer::typed(text)?, Rules::Typing, &Names::default()).into_codes()
}

/// The codes of text that holds no keywords, such as the answer to a string INPUT.
pub fn typed_text(text: &str) -> Result<Vec<u8>, TextError> {
    Ok(lexer::typed(text)?.iter().map(|atom| atom.code).collect())
}

/// The codes of a listing's statement, unless it has a mistake in its characters or words.
pub(super) fn codes(
    text: &[char],
    dialect: Dialect,
    labels: &Labels,
    names: &Names,
) -> Option<Vec<u8>> {
    let binaries = None;
    let (atoms, _) = lexer::listed(text, dialect, Known { labels, binaries }).ok()?;
    let tokens = tokenise(&atoms, Rules::Listing(dialect), names);
    tokens.into_codes().ok()
}

pub(super) fn tokenise(atoms: &[Atom], rules: Rules, names: &Names) -> Tokens {
    let mut tokeniser = Tokeniser {
        rest: atoms,
        rules,
        names,
        expect: match rules {
            Rules::Expression => Expect::Operand,
            _ => Expect::Statement,
        },
        spaces: 0,
        tokens: Tokens::default(),
    };
    while let Some(&atom) = tokeniser.rest.first() {
        tokeniser.step(atom);
    }
    if !tokeniser.is_listing() {
        tokeniser.copy(0);
    }
    tokeniser.tokens
}

struct Tokeniser<'a> {
    rest: &'a [Atom],
    rules: Rules,
    names: &'a Names,
    expect: Expect,
    /// Spaces passed over, which are stored only if no keyword claims them.
    spaces: usize,
    tokens: Tokens,
}

impl<'a> Tokeniser<'a> {
    fn step(&mut self, atom: Atom) {
        if atom.exact {
            self.escape(atom.code);
        } else if atom.code == SPACE {
            self.skip(1);
            self.spaces += 1;
        } else if let Some((code, length)) = self.words().keyword(self.expect) {
            self.keyword(atom, code, length);
        } else if self.is_listing() && self.expect == Expect::Statement {
            self.no_statement(atom);
        } else if atom.code == QUOTE {
            self.string(atom);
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
        } else if let Some(length) = self.words().number_length() {
            self.number(atom, length);
        } else if self.is_listing() && atom.code == COLON {
            self.tokens
                .fail(atom, "the ZX81 takes one statement to a line");
            self.copy(1);
            self.expect = Expect::Statement;
        } else {
            self.copy(1);
            self.expect = Expect::after(atom.code);
        }
    }

    fn is_listing(&self) -> bool {
        matches!(self.rules, Rules::Listing(_))
    }

    fn words(&self) -> Words<'a> {
        Words {
            atoms: self.rest,
            names: self.names,
        }
    }

    fn no_statement(&mut self, atom: Atom) {
        let found: String = (0..self.words().word_end(0).max(1))
            .map(|index| charset::to_char(self.rest[index].code))
            .collect();
        let message =
            format!("a statement begins with a keyword such as LET or PRINT, not with {found}");
        self.tokens.fail(atom, message);
        self.expect = Expect::Target;
    }

    fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    fn copy(&mut self, count: usize) {
        let spaces = std::mem::take(&mut self.spaces);
        if spaces > 0 && self.keeps_spaces() {
            let index = self.rest.first().map_or(0, |atom| atom.index);
            (0..spaces).for_each(|_| self.tokens.push(SPACE, index));
        }
        for atom in &self.rest[..count] {
            self.tokens.push(atom.code, atom.index);
        }
        self.skip(count);
    }

    fn keeps_spaces(&self) -> bool {
        let last = self.tokens.codes.last().copied();
        let after_keyword =
            self.expect != Expect::Operator && last.is_some_and(keyword::has_space_after);
        match self.rules {
            Rules::Typing | Rules::Expression => !after_keyword,
            Rules::Listing(Dialect::B81) => !after_keyword && last.is_some(),
            Rules::Listing(Dialect::Zmakebas | Dialect::Zxtext2p) => false,
            Rules::Listing(_) => self.expect == Expect::RestOfName && self.words().word_end(0) > 0,
        }
    }

    fn escape(&mut self, code: u8) {
        if code == NUMBER_MARK {
            let number = self.rest.iter().take(1 + Number::SIZE);
            self.copy(number.take_while(|atom| atom.exact).count());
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

    fn keyword(&mut self, atom: Atom, code: u8, length: usize) {
        if self.is_listing() && self.expect == Expect::Statement && !keyword::is_statement(code) {
            self.no_statement(atom);
        }
        self.skip(length);
        self.spaces = 0;
        self.tokens.push(code, atom.index);
        self.expect = Expect::after(code);
        if code == keyword::REM {
            self.skip(usize::from(self.words().plain(0) == Some(SPACE)));
            self.copy(self.rest.len());
        }
    }

    fn string(&mut self, opening: Atom) {
        self.copy(1);
        self.expect = Expect::Operator;
        while !self.rest.is_empty() {
            match [0, 1].map(|offset| self.words().plain(offset) == Some(QUOTE)) {
                [false, _] => self.copy(1),
                [true, true] => {
                    self.tokens.push(keyword::QUOTE_IMAGE, self.rest[0].index);
                    self.skip(2);
                }
                [true, false] => return self.copy(1),
            }
        }
        if self.is_listing() {
            self.tokens
                .fail(opening, "this string has no closing quote");
        }
    }

    fn number(&mut self, first: Atom, length: usize) {
        let digits = self.rest[..length].iter().filter(|atom| atom.code != SPACE);
        let text: String = digits.map(|atom| charset::to_char(atom.code)).collect();
        self.copy(length);
        // What is typed may begin with a line number.
        if self.expect != Expect::Statement {
            self.expect = Expect::Operator;
        }
        let has_own_value = self.rest.first().is_some_and(|it| it.code == NUMBER_MARK);
        if self.is_listing() && !has_own_value {
            let number = Number::from_numeral(&text).unwrap_or_else(|| {
                self.tokens
                    .fail(first, format!("{text} is too big for the ZX81"));
                Number::LARGEST
            });
            let index = self.tokens.indexes.last().copied().unwrap_or(0);
            for code in [NUMBER_MARK].into_iter().chain(number.0) {
                self.tokens.push(code, index);
            }
        }
    }
}
