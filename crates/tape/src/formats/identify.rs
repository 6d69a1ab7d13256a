//! Tells a file's format, going by what is in it before what it is called.

use std::path::Path;

use zeddy_basic::listing::{self, Dialect};

use super::signature::{self, HEAD_SIZE};
use super::{hex, images, page};
use crate::input::Input;
use crate::{Error, Format, foreign, header};

/// The format. A file that is too large for it is refused before it is read.
///
/// If the input is a tape in hex text, it is replaced by the tape.
pub(crate) fn identify(name: &Path, input: &mut Input) -> Result<Format, Error> {
    let (size, head) = (input.size, input.bytes(0, HEAD_SIZE)?);
    if head.is_empty() {
        return Err(Error::Empty);
    }
    if let Some(format) = signature::by_head(&head) {
        format.check_size(size)?;
        return Ok(format);
    }
    if let Some(explanation) = foreign::by_signature(&head) {
        return Err(Error::invalid(explanation));
    }
    let named = Format::of_path(name);
    let listing = match named {
        Some(listing @ Format::Listing(_)) => listing,
        _ => Format::Listing(Dialect::Unicode),
    };
    // An MP3 may begin with padding, or in the middle of a frame.
    let unmarked = named.filter(|named| matches!(named, Format::Mp3 | Format::Aac));
    if listing.check_size(size).is_err() {
        if hex::is_all_digits(&head) && !head.contains(&0) {
            let (kind, limit) = ("a tape in hex text", listing.kind_and_limit().1);
            return Err(Error::TooLarge { kind, limit });
        }
        if let Some(named) = named
            && named != listing
            && let Some(text) = listing::decode(&head)
            && page::kind(&text).is_some()
        {
            return Err(page::refusal(&text, named));
        }
        // Nothing without a signature is larger than a listing, but the name's own limit explains it better.
        named.unwrap_or(Format::P).check_size(size)?;
        return unmarked.ok_or_else(|| Format::unrecognised(named));
    }
    let bytes = input.bytes(0, size)?;
    let image = images::guess(&bytes, named);
    // The smallest images, and truncated ones, have so few bytes that they can pass for text.
    let is_tiny = header::is_tiny(&bytes) || images::begins_with_tiny_program(&bytes);
    let is_image = (is_tiny || image == named) && image.is_some() && bytes.contains(&0);
    if let Some(text) = listing::decode(&bytes) {
        if let Some(tape) = hex::decode(name, &text)? {
            *input = Input::of_bytes(tape);
            return identify(hex::inner_name(name).unwrap_or(name), input);
        } else if !is_image {
            return Ok(listing);
        }
    }
    if image != Some(Format::O)
        && let Some(explanation) = foreign::by_name(name)
    {
        return Err(Error::invalid(explanation));
    }
    image.or(named).unwrap_or(listing).check_size(size)?;
    image
        .or(unmarked)
        .ok_or_else(|| Format::unrecognised(named))
}
