//! Names the texts that a failed download leaves under a tape's name.

use zeddy_basic::Memory;
use zeddy_basic::listing::{ParseError, Parsed};

use crate::{Error, Format};

/// What a text is, if its beginning says so.
pub(crate) fn kind(text: &str) -> Option<&'static str> {
    let head: String = text.trim_start().chars().take(256).collect();
    let head = head.to_ascii_lowercase();
    let mut marks = head.chars().filter(|c| !c.is_whitespace());
    Some(match (marks.next()?, marks.next()?) {
        ('<', '?') if !head.contains("<html") && !head.contains("doctype html") => "XML",
        ('<', '?' | '!') => "a web page",
        ('<', _)
            if ["<html", "<head", "<body", "<title", "<h1"]
                .iter()
                .any(|it| head.contains(it)) =>
        {
            "a web page"
        }
        ('<', 'a'..='z') => "HTML or XML",
        ('{', '"' | '}') | ('[', '{' | '"') => "JSON",
        _ if head.starts_with("version https://git-lfs.") => "a Git LFS pointer",
        _ => return None,
    })
}

/// Refuses a text that is better named for what it is than treated as the listing that was tried.
pub(crate) fn refuse(
    text: &str,
    named: Format,
    tried: &Result<Parsed, ParseError>,
) -> Result<(), Error> {
    let is_marked = kind(text).is_some() || is_status(text);
    let is_named_as_tape = !matches!(named, Format::Listing(_));
    let is_refused = match tried {
        // "403 Forbidden" is a FOR with a mistake in it.
        Ok(it) => {
            let lines = Memory::of_image(&it.image).lines().count();
            is_marked && it.syntax_errors.len() >= lines.max(1)
        }
        Err(ParseError::NoLines) => is_marked || is_named_as_tape,
        Err(ParseError::Mistake(remark)) if is_marked && is_named_as_tape => {
            let what = description(text, named);
            let why = format!("{what}; nor does it build as a listing ({remark})");
            return Err(Error::Invalid(why));
        }
        Err(_) => false,
    };
    if is_refused {
        Err(refusal(text, named))
    } else {
        Ok(())
    }
}

/// Whether a text begins as a server's report of an error does, such as "404: Not Found".
fn is_status(text: &str) -> bool {
    match text.trim_start().as_bytes() {
        [b'4' | b'5', b'0'..=b'5', b'0'..=b'9', rest @ ..] => {
            let is_brief = text.trim().lines().count() <= 3;
            is_brief && matches!(rest, [] | [b':' | b' ' | b'.' | b'\r' | b'\n', ..])
        }
        text => text.starts_with(b"HTTP/"),
    }
}

/// Why a text with no BASIC in it is not the file that its name promises.
pub(crate) fn refusal(text: &str, named: Format) -> Error {
    let what = description(text, named);
    Error::Invalid(format!(
        "{what}; if it was downloaded, the download did not bring the file itself"
    ))
}

fn description(text: &str, named: Format) -> String {
    const LONGEST_QUOTATION: usize = 60;
    let what = kind(text).map(str::to_owned).unwrap_or_else(|| {
        let line = text.trim_start().chars().take_while(|c| !c.is_control());
        let line: String = line.take(LONGEST_QUOTATION).collect();
        format!("text that begins \"{}\"", line.trim_end())
    });
    format!("this is {what}, not {}", named.kind_and_limit().0)
}
