//! Colours a listing's text, and underlines what is wrong with it.

use std::collections::HashMap;
use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Color32, FontId, Stroke, TextFormat};
use zeddy_basic::keyword;

use crate::theme;

pub(super) const FONT: FontId = FontId::monospace(14.0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Plain,
    LineNumber,
    Keyword,
    Text,
    Remark,
    Inverse,
}

/// Something to underline: from a column of a row to the end of its word, or with no column the row.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// Both count from 1.
    pub(super) row: usize,
    pub(super) column: Option<usize>,
    pub(super) colour: Color32,
}

pub(super) fn job(text: &str, marks: &[Mark]) -> LayoutJob {
    let (mut job, mut by_row) = (LayoutJob::default(), HashMap::<usize, Vec<Mark>>::new());
    // The first is drawn last, over the others.
    for &mark in marks.iter().rev() {
        by_row.entry(mark.row).or_default().push(mark);
    }
    for (row, number) in text.split_inclusive('\n').zip(1..) {
        let characters: Vec<char> = row.chars().collect();
        let mut styles = Vec::from_iter(kinds(&characters).into_iter().map(|kind| (kind, None)));
        for mark in by_row.get(&number).into_iter().flatten() {
            styles[marked(&characters, mark.column)]
                .iter_mut()
                .for_each(|it| it.1 = Some(mark.colour));
        }
        let mut rest = &characters[..];
        for run in styles.chunk_by(|one, next| one == next) {
            let piece;
            (piece, rest) = rest.split_at(run.len());
            job.append(&String::from_iter(piece), 0.0, format(run[0]));
        }
    }
    if job.sections.is_empty() {
        job.append("", 0.0, format((Kind::Plain, None)));
    }
    job
}

/// The word that a place in a row is in, or has just ended.
pub(super) fn word_at(row: &[char], place: usize) -> Range<usize> {
    let is_in_word = |it: &&char| it.is_ascii_alphabetic() || **it == '$';
    let place = place.min(row.len());
    place - row[..place].iter().rev().take_while(is_in_word).count()
        ..place + row[place..].iter().take_while(is_in_word).count()
}

fn marked(row: &[char], column: Option<usize>) -> Range<usize> {
    let length = row
        .iter()
        .rposition(|it| !it.is_whitespace())
        .map_or(0, |it| it + 1);
    let Some(column) = column.filter(|_| length > 0) else {
        return 0..length;
    };
    // Something that is missing is marked on the last character that there is.
    let start = column.clamp(1, length) - 1;
    start..word_at(row, start).end.max(start + 1)
}

fn kinds(row: &[char]) -> Vec<Kind> {
    let indent = row.iter().take_while(|it| it.is_whitespace()).count();
    if row.get(indent) == Some(&'#') {
        return vec![Kind::Remark; row.len()];
    }
    let digits = row[indent..]
        .iter()
        .take_while(|it| it.is_ascii_digit())
        .count();
    let (mut kinds, mut within) = (vec![Kind::LineNumber; indent + digits], Kind::Plain);
    while let Some(&character) = row.get(kinds.len()) {
        let at = kinds.len();
        let (kind, length) = match (character, within) {
            ('%', _) if row.get(at + 1).is_some_and(|&it| it != '\n') => (Kind::Inverse, 2),
            ('\\', _) if row.get(at + 1) == Some(&'"') => (within, 2),
            ('"', Kind::Plain | Kind::Text) => {
                within = if within == Kind::Text {
                    Kind::Plain
                } else {
                    Kind::Text
                };
                (Kind::Text, 1)
            }
            (_, Kind::Plain) if character.is_ascii_alphabetic() => {
                let end = word_at(row, at).end;
                let code = keyword::code(&String::from_iter(&row[at..end]));
                if code == Some(keyword::REM) {
                    within = Kind::Remark;
                }
                (code.map_or(Kind::Plain, |_| Kind::Keyword), end - at)
            }
            _ => (within, 1),
        };
        kinds.resize(at + length, kind);
    }
    kinds
}

fn format((kind, mark): (Kind, Option<Color32>)) -> TextFormat {
    let (color, background) = match kind {
        Kind::Plain => (theme::TEXT, Color32::TRANSPARENT),
        Kind::LineNumber | Kind::Remark => (theme::TEXT_WEAK, Color32::TRANSPARENT),
        Kind::Keyword => (theme::FOCUS, Color32::TRANSPARENT),
        Kind::Text => (theme::GREEN, Color32::TRANSPARENT),
        Kind::Inverse => (theme::BACKDROP, theme::GREEN),
    };
    TextFormat {
        background: mark.map_or(background, |it| it.gamma_multiply(0.22)),
        underline: mark.map_or(Stroke::NONE, |it| Stroke::new(2.0, it)),
        ..TextFormat::simple(FONT, mark.map_or(color, |_| theme::TEXT))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_count_only_outside_strings_and_remarks() {
        let initials = |row: &str| -> String {
            let kinds = kinds(&Vec::from_iter(row.chars()));
            kinds
                .iter()
                .filter_map(|it| format!("{it:?}").chars().next())
                .collect()
        };
        assert_eq!(initials(r#"10 if A then REM TO"#), "LLPKKPPPKKKKPKKKRRR");
        assert_eq!(initials(r#"PRINT "TO%A";PI"#), "KKKKKPTTTIITPKK");
    }

    #[test]
    fn a_mark_past_the_end_of_any_row_is_harmless() {
        let text = "10 PRINT é\n\n%";
        let mark = |row| Mark {
            row,
            column: Some(99),
            colour: Color32::RED,
        };
        assert_eq!(job(text, &[1, 2, 3, 4].map(mark)).text, text);
    }
}
