//! Finds the recordings in a file that was made by joining several end to end.
//!
//! symphonia stops at the end of the first, or takes the others to be arranged as that one is.

use memchr::memmem::Finder;

use super::frames;
use super::piece::{self, Piece};
use crate::input::Input;
use crate::{Error, Format};

/// The bytes that are searched at once.
const STRIDE: u64 = 1 << 16;
/// Enough to see any signature whole.
const OVERLAP: u64 = 16;

pub(super) fn find(format: Format, input: &mut Input) -> Result<Vec<Piece>, Error> {
    let is_flac = |it: &[u8]| matches!(it, [_, _, _, _, 0 | 0x80, 0, 0, 34, ..]);
    match format {
        Format::Mp3 | Format::Aac => match frames::end_of_tags(input)? {
            start if input.bytes(start, 4)? == b"fLaC" => cut(input, start, b"fLaC", 0, is_flac),
            _ => match frames::runs(input) {
                Err(Error::Io(_)) => Ok(vec![Piece::new(0..input.size)]),
                runs => runs,
            },
        },
        Format::Flac => cut(input, 0, b"fLaC", 0, is_flac),
        Format::Wav => cut(input, 0, b"WAVE", 8, |it| {
            matches!(&it[..4], b"RIFF" | b"RIFX" | b"RF64")
        }),
        Format::Aiff => cut(input, 0, b"AIF", 8, |it| it.starts_with(b"FORM")),
        Format::Caf => cut(input, 0, b"caff\0\x01\0\0desc", 0, |_| true),
        Format::M4a => cut(input, 0, b"ftyp", 4, |it| it.starts_with(&[0; 3])),
        Format::Ogg => {
            // Each track of a recording has a first page, and those come together.
            let mut was_first = true;
            cut(input, 0, b"OggS\0", 0, |page| {
                let is_first = matches!(page, [_, _, _, _, _, 2, 0, 0, 0, 0, 0, 0, 0, 0, ..]);
                let begins_recording = is_first && !was_first;
                was_first = is_first;
                begins_recording
            })
        }
        _ => Ok(vec![Piece::new(0..input.size)]),
    }
}

/// Cuts a file before each header, which has a mark so many bytes in and passes a test.
fn cut(
    input: &mut Input,
    mut start: u64,
    mark: &[u8],
    depth: usize,
    mut is_header: impl FnMut(&[u8]) -> bool,
) -> Result<Vec<Piece>, Error> {
    let (mut pieces, finder) = (Vec::new(), Finder::new(mark));
    for offset in (start..input.size).step_by(STRIDE as usize) {
        // A failure is reported when the sound has been read as far.
        let bytes = input.bytes(offset, STRIDE + OVERLAP).unwrap_or_default();
        let Some(marked) = bytes.get(depth..) else {
            break;
        };
        for at in finder.find_iter(marked).filter(|&at| at < STRIDE as usize) {
            let end = offset + at as u64;
            if is_header(&bytes[at..]) && end > start {
                piece::add(&mut pieces, Piece::new(start..end))?;
                start = end;
            }
        }
    }
    pieces.push(Piece::new(start..input.size));
    Ok(pieces)
}
