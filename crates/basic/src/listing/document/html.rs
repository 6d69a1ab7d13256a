//! The text of a saved web page, with its preformatted parts as blocks of code.

use html5gum::{DefaultEmitter, Span, StartTag, Token, Tokenizer};

use super::splitter::Splitter;
use crate::listing::remark::Place;

const PREFORMATTED: [&str; 4] = ["pre", "textarea", "xmp", "listing"];
const UNSEEN: [&str; 5] = ["script", "style", "title", "noscript", "iframe"];
/// Any other element begins a paragraph.
#[rustfmt::skip]
const INLINE: [&str; 24] = [
    "a", "abbr", "b", "big", "code", "del", "em", "font", "i", "img", "ins", "kbd", "mark", "nobr",
    "s", "samp", "small", "span", "strong", "sub", "sup", "tt", "u", "var",
];

pub(super) fn read(text: &str, splitter: &mut Splitter) {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let mut page = Page {
        text,
        splitter,
        offset: 0,
        place: (1, 1),
        is_unseen: false,
    };
    for Ok(token) in Tokenizer::new_with_emitter(text, emitter) {
        match token {
            Token::StartTag(tag) if is_comparison(&tag) => {
                page.characters(page.source(tag.span), tag.span);
            }
            Token::StartTag(tag) => page.tag(&String::from_utf8_lossy(&tag.name), true),
            Token::EndTag(tag) => page.tag(&String::from_utf8_lossy(&tag.name), false),
            Token::String(run) => page.characters(&String::from_utf8_lossy(&run.value), run.span),
            _ => {}
        }
    }
}

/// Whether a tag is really an unescaped `IF A<B THEN`, which a browser would hide.
fn is_comparison(tag: &StartTag<usize>) -> bool {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"-:".contains(byte);
    let mut attributes = tag.attributes.keys();
    !tag.name.iter().all(is_in_name) || attributes.any(|name| name.as_slice() == b"then")
}

struct Page<'a> {
    text: &'a str,
    splitter: &'a mut Splitter,
    /// How far the source has been read, and the place there.
    offset: usize,
    place: Place,
    is_unseen: bool,
}

impl<'a> Page<'a> {
    fn source(&self, span: Span) -> &'a str {
        self.text.get(span.start..span.end).unwrap_or_default()
    }

    fn tag(&mut self, name: &str, is_start: bool) {
        match name {
            "br" => self.splitter.end_row(),
            "td" | "th" => self.splitter.push(' ', self.place),
            _ if UNSEEN.contains(&name) => self.is_unseen = is_start,
            _ if PREFORMATTED.contains(&name) => self.splitter.set_in_block(is_start),
            _ if INLINE.contains(&name) || name == "wbr" => {}
            _ => self.splitter.end_paragraph(),
        }
    }

    fn characters(&mut self, run: &str, span: Span) {
        if self.is_unseen {
            return;
        }
        self.move_to(span.start);
        let mut is_after_break = false;
        for (index, character) in run.char_indices() {
            let is_indent = is_after_break && matches!(character, ' ' | '\t' | '\n');
            is_after_break = is_indent;
            match character {
                '\n' if self.splitter.is_in_block => self.splitter.end_row(),
                _ if is_indent => {}
                '\n' => {
                    is_after_break = true;
                    self.source_break(&run[index..]);
                }
                _ => self.splitter.push(character, self.place),
            }
            self.move_past(character);
        }
    }

    /// A browser shows a line end as a space, unless a style says otherwise. A line number after it decides.
    fn source_break(&mut self, after: &str) {
        if self.splitter.row.text.is_empty() {
            return;
        }
        let after = after.trim_start();
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        // A highlighted keyword is in an element of its own, so the run may end after the number.
        let word: Vec<char> = rest.trim_start().chars().take(10).collect();
        let is_line = word.is_empty() && !rest.is_empty()
            || crate::listing::rows::leading_keyword(&word).is_some();
        if rest.len() < after.len() && is_line {
            self.splitter.end_row();
        } else {
            self.splitter.push(' ', self.place);
        }
    }

    /// Moves past one character's source, which may be a reference such as `&lt;`.
    fn move_past(&mut self, character: char) {
        let rest = &self.text[self.offset..];
        let length = match rest.strip_prefix('&') {
            Some(name) if character != '&' || name.starts_with("amp") => {
                let after =
                    name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
                rest.len() - after.strip_prefix(';').unwrap_or(after).len()
            }
            _ => 1,
        };
        self.move_to(self.offset + length);
    }

    fn move_to(&mut self, offset: usize) {
        while self.offset < offset
            && let Some(character) = self.text[self.offset..].chars().next()
        {
            let (line, column) = self.place;
            self.place = match character {
                '\n' => (line + 1, 1),
                _ => (line, column + 1),
            };
            self.offset += character.len_utf8();
        }
    }
}
