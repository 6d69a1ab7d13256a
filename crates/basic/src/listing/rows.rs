//! Splits a listing into rows, and takes the number and label off each.

use super::{Remark, TextError, lexer};
use crate::keyword;

/// A row of text, with any rows that a final backslash joins to it.
#[derive(Debug, Default)]
pub(super) struct Row {
    pub(super) text: Vec<char>,
    /// The line and column of each character.
    places: Vec<(usize, usize)>,
    pub(super) number: Option<u32>,
    /// The step for the numbers of the rows below, from `9000+2`.
    pub(super) step: Option<u32>,
    pub(super) label: Option<String>,
    /// Where the statement begins.
    pub(super) start: usize,
}

/// The rows of a text that have something on them, comments left out and directives left in.
pub(super) fn split(text: &str) -> Vec<Row> {
    let text = crate::text::with_line_feeds(text);
    let mut rows = Vec::new();
    let mut row = Row::default();
    for (line, physical) in (1..).zip(text.split('\n').chain([""])) {
        let joined = row.text.len();
        for (column, character) in (1..).zip(physical.chars()) {
            if let Some(character) = crate::text::plain(character)
                .filter(|c| !(row.text.is_empty() && c.is_whitespace()))
            {
                row.text.push(character);
                row.places.push((line, column));
            }
        }
        if row.is_comment() {
            row = Row::default();
        } else if !row.continues(joined) {
            rows.extend(std::mem::take(&mut row).finished());
        }
    }
    rows
}

impl Row {
    fn is_comment(&self) -> bool {
        !self.is_directive()
            && matches!(
                self.text[..],
                ['#' | '\'' | ';', ..] | ['/', '/', ..] | ['`', '`', '`', ..]
            )
    }

    pub(super) fn is_directive(&self) -> bool {
        self.text.starts_with(&['#', '!'])
    }

    /// Takes off a final backslash, if there is one that is not part of an escape or of the `joined` rows.
    fn continues(&mut self, joined: usize) -> bool {
        let spaces = self.text[joined..]
            .iter()
            .rev()
            .take_while(|c| c.is_whitespace())
            .count();
        let end = self.text.len() - spaces;
        let backslashes = self.text[joined..end]
            .iter()
            .rev()
            .take_while(|&&c| c == '\\')
            .count();
        // A backslash and two spaces draw a blank.
        let continues = backslashes % 2 == 1 && spaces != 2;
        if continues {
            self.text.truncate(end - 1);
            self.places.truncate(end - 1);
        }
        continues
    }

    fn finished(mut self) -> Option<Self> {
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
        (!self.text.is_empty()).then_some(self)
    }

    fn take_digits(&mut self) -> Option<u32> {
        let digits: String = self
            .statement()
            .iter()
            .take_while(|c| c.is_ascii_digit())
            .collect();
        self.start += digits.len();
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    fn skip_spaces(&mut self) {
        self.start += self
            .statement()
            .iter()
            .take_while(|c| c.is_whitespace())
            .count();
    }

    pub(super) fn statement(&self) -> &[char] {
        &self.text[self.start..]
    }

    /// The statement, up to a `'` comment that a tab or two spaces set apart.
    pub(super) fn without_comment(&self) -> &[char] {
        let statement = self.statement();
        let gap = |text: &[char]| matches!(text, [_, '\t', '\''] | [' ', ' ', '\'']);
        &statement[..statement
            .windows(3)
            .position(gap)
            .map_or(statement.len(), |start| start + 1)]
    }

    /// What follows the statement's keyword, if it begins with one.
    pub(super) fn after_keyword(&self) -> Option<&[char]> {
        let statement = self.statement();
        let begins_with = |word: &str| {
            word.chars().eq(statement
                .iter()
                .take(word.len())
                .map(char::to_ascii_uppercase))
        };
        keyword::spellings()
            .filter(|&(code, word)| keyword::is_statement(code) && begins_with(word))
            .map(|(_, word)| &statement[word.len()..])
            .last()
    }

    /// Whether the statement begins with a keyword that is a word by itself.
    pub(super) fn has_clear_keyword(&self) -> bool {
        self.after_keyword()
            .is_some_and(|rest| !rest.first().is_some_and(char::is_ascii_alphabetic))
    }

    /// The line of the text on which the row begins.
    pub(super) fn line(&self) -> usize {
        self.places.first().map_or(1, |place| place.0)
    }

    pub(super) fn remark(&self, index: usize, message: impl Into<String>) -> Remark {
        let (line, column) = self
            .places
            .get(index)
            .or(self.places.last())
            .copied()
            .unwrap_or((1, 1));
        Remark {
            line,
            column,
            message: message.into(),
        }
    }

    /// Places an error that was found in the statement.
    pub(super) fn locate(&self, error: TextError) -> Remark {
        self.remark(self.start + error.column - 1, error.message)
    }
}
