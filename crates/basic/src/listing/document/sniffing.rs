//! Tells a web page from plain text, with or without the means to read one.

use crate::listing::rows::Row;

/// Whether the text is a page, or a piece of one.
pub(super) fn is_page(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    let begins_tag = |c: char| c.is_ascii_alphabetic() || c == '!' || c == '?';
    text.strip_prefix('<')
        .is_some_and(|rest| rest.starts_with(begins_tag))
        || !text.starts_with("#!") && (text.contains("\n<pre") || has_breaks_between_lines(text))
}

/// Whether `<br>` tags part the lines. Digits after them are not enough, since a program may print
/// such tags: one number at least must have a statement after it, or the markup around one.
fn has_breaks_between_lines(text: &str) -> bool {
    let mut numbered = text.split("<br").skip(1).filter_map(|after| {
        let next = after.trim_start_matches([' ', '/']).strip_prefix('>')?;
        Some(Row::heading_of(next.trim_start())).filter(|row| row.number.is_some())
    });
    let is_line =
        |row: Row| row.keyword().is_some() || matches!(row.statement(), ['<' | '&' | '\\', ..]);
    numbered.clone().nth(1).is_some() && numbered.any(is_line)
}
