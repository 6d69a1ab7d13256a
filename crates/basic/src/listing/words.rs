//! Tells keywords from the names of variables.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::LazyLock;

use super::lexer::Atom;
use crate::charset::{
    self, CLOSE_BRACKET, DOLLAR, LETTER_E, MINUS, OPEN_BRACKET, PLUS, POINT, QUOTE, SPACE,
};
use crate::keyword;

/// Looking no further into a word keeps the work in proportion to the text.
const LONGEST_WORD: usize = 48;

/// Every spelling of every keyword as codes, the longest first.
static KEYWORDS: LazyLock<Vec<(u8, Vec<u8>)>> = LazyLock::new(|| {
    let mut keywords: Vec<(u8, Vec<u8>)> = keyword::spellings()
        .filter(|&(code, _)| code != keyword::QUOTE_IMAGE)
        .map(|(code, spelling)| (code, letters(spelling)))
        .collect();
    keywords.sort_by_key(|(_, spelling)| Reverse(spelling.len()));
    keywords
});

/// The codes of a word's characters.
pub(super) fn letters(word: &str) -> Vec<u8> {
    word.chars().filter_map(charset::from_char).collect()
}

/// The variables that a program assigns to.
#[derive(Default)]
pub(super) struct Names(HashSet<Vec<u8>>);

impl Names {
    /// Notes the variable, if any, that a stored statement assigns to.
    pub(super) fn learn(&mut self, statement: &[u8]) {
        let mut codes = crate::program::visible(statement)
            .take_while(|&code| code != keyword::REM)
            .skip_while(|&code| Expect::after(code) != Expect::Target);
        if codes.next().is_some() {
            let name = codes.take_while(|&code| charset::is_alphanumeric(code));
            self.0.insert(name.collect());
        }
    }

    /// Whether some text begins with one of the names.
    pub(super) fn begins(&self, text: &str) -> bool {
        let word = text.chars().take_while(char::is_ascii_alphanumeric);
        let name: Vec<u8> = word.filter_map(charset::from_char).collect();
        self.0.contains(&name)
    }
}

/// What the grammar allows next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expect {
    Statement,
    /// The variable that LET, FOR, NEXT, DIM or INPUT names.
    Target,
    Operand,
    Operator,
    /// An operator or, after a space, more of the same name.
    RestOfName,
}

impl Expect {
    /// What follows a keyword or a symbol.
    pub(super) fn after(code: u8) -> Self {
        match code {
            keyword::THEN => Self::Statement,
            keyword::LET | keyword::FOR | keyword::NEXT | keyword::DIM | keyword::INPUT => {
                Self::Target
            }
            CLOSE_BRACKET | DOLLAR => Self::Operator,
            _ if keyword::is_constant(code) => Self::Operator,
            _ => Self::Operand,
        }
    }
}

/// The text that is still to be tokenised. Offsets count from its start.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub(super) atoms: &'a [Atom],
    pub(super) names: &'a Names,
}

impl Words<'_> {
    /// The code at an offset, unless it was written as an escape.
    pub(super) fn plain(self, offset: usize) -> Option<u8> {
        let atom = self.atoms.get(offset)?;
        (!atom.exact).then_some(atom.code)
    }

    fn run_end(self, start: usize, belongs: impl Fn(u8) -> bool) -> usize {
        let is_in_run = |&offset: &usize| self.plain(offset).is_some_and(&belongs);
        start + (start..start + LONGEST_WORD).take_while(is_in_run).count()
    }

    pub(super) fn word_end(self, start: usize) -> usize {
        self.run_end(start, charset::is_alphanumeric)
    }

    fn spaces_end(self, start: usize) -> usize {
        self.run_end(start, |code| code == SPACE)
    }

    /// The end of some digits, which may have spaces among them.
    fn digits_end(self, start: usize) -> usize {
        let (mut end, mut next) = (start, self.spaces_end(start));
        while self.plain(next).is_some_and(charset::is_digit) {
            end = next + 1;
            next = self.spaces_end(end);
        }
        end
    }

    /// The length of the number that the text begins with. The editor takes `.`, `1E` and `1 E 3` for numbers.
    pub(super) fn number_length(self) -> Option<usize> {
        let after = |start: usize, wanted: &[u8]| {
            let offset = self.spaces_end(start);
            wanted.contains(&self.plain(offset)?).then_some(offset + 1)
        };
        let whole = self.digits_end(0);
        let mantissa = after(whole, &[POINT]).map_or(whole, |point| self.digits_end(point));
        let is_word = |end: &usize| self.plain(*end).is_some_and(charset::is_letter);
        let exponent = after(mantissa, &[LETTER_E]).filter(|end| !is_word(end));
        let exponent =
            exponent.map(|end| self.digits_end(after(end, &[PLUS, MINUS]).unwrap_or(end)));
        (mantissa > 0).then(|| exponent.unwrap_or(mantissa))
    }

    /// Each keyword that is spelled at an offset, the longest first, and where it ends.
    fn spelled(self, start: usize) -> impl Iterator<Item = (u8, usize)> {
        KEYWORDS
            .iter()
            .filter(move |(_, spelling)| {
                (start..)
                    .zip(spelling)
                    .all(|(offset, &code)| self.plain(offset) == Some(code))
            })
            .map(move |(code, spelling)| (*code, start + spelling.len()))
    }

    /// The keyword that the text begins with, and its length.
    pub(super) fn keyword(self, expect: Expect) -> Option<(u8, usize)> {
        self.spelled(0)
            .find(|&(code, end)| self.is_keyword(code, end, expect))
    }

    fn is_keyword(self, code: u8, end: usize, expect: Expect) -> bool {
        let word_end = self.word_end(0);
        let is_whole_word = end >= word_end;
        match expect {
            _ if word_end == 0 => true,
            Expect::Statement => keyword::is_statement(code) || self.is_followed_well(code, end),
            Expect::Target => false,
            Expect::Operator => keyword::is_infix(code) || is_whole_word,
            Expect::RestOfName => keyword::is_infix(code) && self.is_followed_well(code, end),
            Expect::Operand if keyword::is_statement(code) => false,
            Expect::Operand if end <= word_end && self.is_name(0, word_end) => {
                is_whole_word
                    && !keyword::is_constant(code)
                    && self.has_operand_at(self.spaces_end(end))
            }
            Expect::Operand => self.is_followed_well(code, end),
        }
    }

    fn is_name(self, start: usize, end: usize) -> bool {
        let word = self.atoms[start..end].iter().map(|atom| atom.code);
        self.names.0.contains(&Vec::from_iter(word))
    }

    fn has_operand_at(self, start: usize) -> bool {
        let is_operator = self
            .spelled(start)
            .any(|(code, end)| keyword::is_infix(code) && end == self.word_end(start));
        let begins_operand =
            |code| charset::is_alphanumeric(code) || matches!(code, QUOTE | OPEN_BRACKET | POINT);
        !is_operator && self.plain(start).is_some_and(begins_operand)
    }

    /// Whether the rest of the word, if there is any, makes sense after a keyword that ends at `start`.
    fn is_followed_well(self, code: u8, start: usize) -> bool {
        let end = self.word_end(start);
        if start == end || self.plain(start - 1) == Some(DOLLAR) {
            return true;
        }
        let mut keywords = self.spelled(start);
        match Expect::after(code) {
            Expect::Statement => keywords.any(|(next, _)| keyword::is_statement(next)),
            Expect::Operator => keywords.any(|(next, _)| keyword::is_infix(next)),
            _ => {
                self.plain(start).is_some_and(charset::is_digit)
                    || end == start + 1 && self.plain(end) == Some(DOLLAR)
                    || self.is_name(start, end)
                    || self.name_before_operator(start).is_some()
                    || keywords.any(|(next, next_end)| {
                        let is_function = keyword::is_prefix(next) || keyword::is_constant(next);
                        is_function
                            && next_end < LONGEST_WORD
                            && self.is_followed_well(next, next_end)
                    })
            }
        }
    }

    /// The end of a variable's name that runs straight into an operator, as A does in `ATHENSTOP`.
    fn name_before_operator(self, start: usize) -> Option<usize> {
        (start + 1..self.word_end(start)).rev().find(|&end| {
            self.spelled(end).any(|(code, _)| keyword::is_infix(code)) && self.is_name(start, end)
        })
    }

    /// The length of the name that the text begins with, and whether an operator must follow it.
    pub(super) fn name(self, expect: Expect) -> (usize, bool) {
        let end = self.word_end(0);
        if expect == Expect::Operand
            && !self.is_name(0, end)
            && let Some(split) = self.name_before_operator(0)
            && self
                .spelled(split)
                .any(|(code, end)| keyword::is_infix(code) && self.is_followed_well(code, end))
        {
            return (split, true);
        }
        (end, false)
    }
}
