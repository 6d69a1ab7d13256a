//! Tapes that are kept as hex text, as web emulators keep them.

use std::path::Path;

use zeddy_basic::listing;

use super::{images, signature};
use crate::{Error, Format};

/// A name such as `maze.tzx.hex` without its last extension.
pub(crate) fn inner_name(name: &Path) -> Option<&Path> {
    let is_hex = name.extension()?.eq_ignore_ascii_case("hex");
    is_hex.then_some(Path::new(name.file_stem()?))
}

/// Whether a file's first bytes are nothing but hex digits and spacing.
pub(crate) fn is_all_digits(head: &[u8]) -> bool {
    listing::decode(head).is_some_and(|text| leading_digits(&text).1.is_empty())
}

/// The tape that a text spells out, if it does. Digits alone are not enough: they must make a tape.
pub(crate) fn decode(name: &Path, text: &str) -> Result<Option<Vec<u8>>, Error> {
    let (digits, rest) = leading_digits(text);
    let (pairs, odd) = digits.as_chunks();
    let bytes: Vec<u8> = pairs.iter().map(|[high, low]| high << 4 | low).collect();
    let is_marked = signature::by_head(&bytes).is_some_and(|format| !format.is_recording());
    let is_named = || match inner_name(name) {
        Some(_) => !bytes.is_empty(),
        None => {
            Format::of_path(name).is_some_and(|named| images::guess(&bytes, None) == Some(named))
        }
    };
    if !(is_marked || rest.is_empty() && is_named()) {
        return Ok(None);
    }
    let fault = match rest.chars().next() {
        Some(stray) => {
            let line = 1 + text[..text.len() - rest.len()].matches('\n').count();
            format!("line {line} has {stray:?}, which is not a hex digit")
        }
        None if !odd.is_empty() => "it has an odd number of digits".to_owned(),
        None => return Ok(Some(bytes)),
    };
    Err(Error::Invalid(format!("this is hex text, but {fault}")))
}

/// The values of the digits that a text begins with, however they are spaced, and the rest of it.
fn leading_digits(text: &str) -> (Vec<u8>, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_hexdigit() || c.is_whitespace());
    let digits = text[..text.len() - rest.len()].chars();
    let values = digits.filter_map(|c| c.to_digit(16)).map(|it| it as u8);
    (values.collect(), rest)
}
