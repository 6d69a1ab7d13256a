//! A row of a listing, with the place in the file of each of its characters.

use std::ops::Range;
use std::sync::LazyLock;

use super::remark::Place;
use super::{Remark, TextError, lexer};
use crate::keyword;

/// A row of text, with any rows that are joined to it.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) text: Vec<char>,
    places: Vec<Place>,
    /// The spaces before the text.
    pub(super) indent: usize,
    pub(super) blank_rows_above: usize,
    /// Which of a document's blocks of code it is in, if any.
    pub(super) block: Option<usize>,
    pub(super) number: Option<u32>,
    /// The step for the numbers of the rows below, from `9000+2`.
    pub(super) step: Option<u32>,
    pub(super) label: Option<String>,
    /// Where the statement begins.
    pub(super) start: usize,
}

impl Row {
    /// A row of just enough of some text to hold a line's number and its keyword.
    pub(super) fn heading_of(text: &str) -> Self {
        const LENGTH: usize = 24;
        let mut row = Self::default();
        for character in text.chars().take(LENGTH).filter_map(crate::text::plain) {
            row.push(character, (1, 1));
        }
        row.with_heading_read()
    }

    pub(super) fn push(&mut self, character: char, place: Place) {
        if self.text.is_empty() && character.is_whitespace() {
            self.indent += 1;
        } else {
            self.text.push(character);
            self.places.push(place);
        }
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.places.truncate(length);
    }

    /// Adds some spaces, and then another row's text.
    pub(super) fn append(&mut self, spaces: usize, other: &Self) {
        let place = self.places.last().copied().unwrap_or_default();
        (0..spaces).for_each(|_| self.push(' ', place));
        self.text.extend(&other.text);
        self.places.extend(&other.places);
    }

    /// Part of the text, as a row of its own.
    pub(super) fn part(&self, range: Range<usize>) -> Self {
        let part = Self {
            text: self.text[range.clone()].to_vec(),
            places: self.places[range].to_vec(),
            block: self.block,
            ..Self::default()
        };
        part.with_heading_read()
    }

    /// Takes the number and the label off the front of the text.
    pub(super) fn with_heading_read(mut self) -> Self {
        (self.start, self.step, self.label) = (0, None, None);
        self.number = self.take_digits();
        if self.number.is_some() && self.text.get(self.start) == Some(&'+') {
            self.start += 1;
            self.step = self.take_digits();
        }
        self.skip_spaces();
        if let ['@', rest @ ..] = self.statement() {
            let name = lexer::label_name(rest);
            if rest.get(name.len()) == Some(&':') {
                self.start += name.len() + "@:".len();
                self.label = Some(name);
                self.skip_spaces();
            }
        }
        self
    }

    fn take_digits(&mut self) -> Option<u32> {
        let rest = self.statement();
        let digits = String::from_iter(&rest[..lexer::leading_digits(rest)]);
        self.start += digits.len();
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    fn skip_spaces(&mut self) {
        self.start += lexer::leading_spaces(self.statement());
    }

    pub(super) fn is_comment(&self) -> bool {
        !self.is_directive()
            && matches!(
                self.text[..],
                ['#' | '\'' | ';', ..] | ['/', '/', ..] | ['`', '`', '`', ..]
            )
    }

    pub(super) fn is_directive(&self) -> bool {
        self.text.starts_with(&['#', '!'])
    }

    /// Whether it has a number with a space after it.
    pub(super) fn has_spaced_number(&self) -> bool {
        self.number.is_some() && self.text[self.start - 1].is_whitespace()
    }

    pub(super) fn statement(&self) -> &[char] {
        &self.text[self.start..]
    }

    /// The statement, up to a `'` comment that a tab or two spaces set apart.
    pub(super) fn without_comment(&self) -> &[char] {
        let statement = self.statement();
        let gap = |text: &[char]| matches!(text, [_, '\t', '\''] | [' ', ' ', '\'']);
        let start = statement.windows(3).position(gap);
        start.map_or(statement, |start| &statement[..=start])
    }

    /// The code of the keyword that the statement begins with.
    pub(super) fn keyword(&self) -> Option<u8> {
        Some(leading_keyword(self.statement())?.0)
    }

    pub(super) fn is_remark(&self) -> bool {
        self.keyword() == Some(keyword::REM)
    }

    /// What follows its keyword.
    pub(super) fn after_keyword(&self) -> Option<&[char]> {
        Some(leading_keyword(self.statement())?.1)
    }

    /// Whether the statement begins with a keyword that is a word by itself.
    pub(super) fn has_clear_keyword(&self) -> bool {
        self.after_keyword()
            .is_some_and(|rest| !rest.first().is_some_and(char::is_ascii_alphabetic))
    }

    pub(super) fn is_numbered_statement(&self) -> bool {
        self.number.is_some() && self.has_clear_keyword()
    }

    /// Whether the statement has some capitals outside its strings, in any case and however spaced.
    pub(super) fn mentions(&self, capitals: &str) -> bool {
        let statement = String::from_iter(self.statement()).to_ascii_uppercase();
        lexer::outside_strings(&statement).any(|part| part.replace(' ', "").contains(capitals))
    }

    pub(super) fn has_lower_case(&self) -> bool {
        self.statement().iter().any(char::is_ascii_lowercase)
    }

    pub(super) fn has_odd_quotes(&self) -> bool {
        let mut is_escaped = false;
        let quotes = self.text.iter().filter(|&&c| {
            let is_plain = !is_escaped;
            is_escaped = is_plain && matches!(c, '\\' | '%');
            is_plain && c == '"'
        });
        quotes.count() % 2 == 1
    }

    /// The line of the text on which the row begins.
    pub(super) fn line(&self) -> usize {
        self.places.first().map_or(1, |place| place.0 as usize)
    }

    /// The line on which it ends.
    pub(super) fn last_line(&self) -> usize {
        self.places.last().map_or(1, |place| place.0 as usize)
    }

    pub(super) fn remark(&self, index: usize, message: impl Into<String>) -> Remark {
        let place = self.places.get(index).or(self.places.last());
        Remark::new(place.copied().unwrap_or((1, 1)), message)
    }

    /// Places an error that was found in the statement.
    pub(super) fn locate(&self, error: &TextError) -> Remark {
        self.remark(self.start + error.column - 1, &error.message)
    }
}

/// The statement keyword that some text begins with, and the text after it.
pub(super) fn leading_keyword(text: &[char]) -> Option<(u8, &[char])> {
    /// Several stages ask this of every row, so the statements are picked out once.
    static STATEMENTS: LazyLock<Vec<(u8, &str)>> = LazyLock::new(|| {
        let spellings = keyword::spellings();
        spellings
            .filter(|&(code, _)| keyword::is_statement(code))
            .collect()
    });
    STATEMENTS.iter().rev().find_map(|&(code, word)| {
        let (start, rest) = text.split_at_checked(word.len())?;
        let mut pairs = word.bytes().zip(start);
        let is_it = pairs.all(|(letter, found)| char::from(letter) == found.to_ascii_uppercase());
        is_it.then_some((code, rest))
    })
}
