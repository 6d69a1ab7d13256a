//! Mends the headers of WAV and AIFF files before symphonia reads them.
//!
//! A recorder that was stopped, or that wrote to a pipe, leaves their sizes wrong. symphonia
//! believes the sizes, and so would refuse such a file or drop its end.

use std::ops::Range;

use crate::source::Source;
use crate::{Error, Format};

/// The tag, the size and the kind of the chunk that holds all the others.
const OUTER_HEADER_SIZE: u64 = 12;
const CHUNK_HEADER_SIZE: u64 = 8;
const MOST_CHUNKS: usize = 1000;
const LONGEST_FORMAT_CHUNK: u64 = 64;

const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
/// With these, PCM and floating point.
const PLAIN_ENCODINGS: [u16; 4] = [1, 3, A_LAW, MU_LAW];
/// The real encoding is further on in the chunk.
const EXTENSIBLE: u16 = 0xFFFE;

/// A file as it should have been: a header, and then some of its own bytes.
pub(super) struct Mended {
    pub(super) header: Vec<u8>,
    pub(super) samples: Range<u64>,
    /// The bits in a sample, where the new header may not show them.
    pub(super) bits: Option<u32>,
    /// Whether there are more samples than the old header said.
    pub(super) was_too_short: bool,
}

struct Chunk {
    tag: [u8; 4],
    body: Range<u64>,
}

/// The start of the chunk that describes the samples, if it comes first, and where the samples are.
type Sound = (Vec<u8>, Range<u64>);

struct Chunks<'a, 'b> {
    source: &'a mut Source<'b>,
    is_big_endian: bool,
}

impl Chunks<'_, '_> {
    fn at(&mut self, offset: u64) -> Result<Option<Chunk>, Error> {
        let [a, b, c, d, e, f, g, h] = self.source.bytes(offset, CHUNK_HEADER_SIZE)?[..] else {
            return Ok(None);
        };
        let (tag, size) = ([a, b, c, d], u32::from_le_bytes([e, f, g, h]));
        let size = if self.is_big_endian {
            size.swap_bytes()
        } else {
            size
        };
        let start = offset + CHUNK_HEADER_SIZE;
        let body = start..start + u64::from(size);
        Ok((tag.is_ascii() && tag[0] >= b' ').then_some(Chunk { tag, body }))
    }

    fn find(&mut self, description: &[u8; 4], samples: &[u8; 4]) -> Result<Option<Sound>, Error> {
        let (mut offset, mut format) = (OUTER_HEADER_SIZE, Vec::new());
        for _ in 0..MOST_CHUNKS {
            let Some(Chunk { tag, body }) = self.at(offset)? else {
                break;
            };
            if tag == *samples {
                return Ok(Some((format, body)));
            } else if tag == *description && format.is_empty() {
                format = self
                    .source
                    .bytes(body.start, LONGEST_FORMAT_CHUNK.min(body.end - body.start))?;
            }
            offset = body.end.next_multiple_of(2);
        }
        Ok(None)
    }

    /// Where the samples really end: where the header says only if a chunk or a tag follows there.
    fn true_end(&mut self, samples: &Range<u64>) -> Result<u64, Error> {
        let size = self.source.size;
        if samples.end + CHUNK_HEADER_SIZE >= size {
            return Ok(samples.end.min(size));
        }
        // Some writers leave out the byte that pads a chunk.
        for offset in [samples.end.next_multiple_of(2), samples.end] {
            let is_real = |chunk: Chunk| {
                chunk.body.end <= size + 1
                    || chunk.tag.starts_with(b"TAG")
                    || chunk.tag.starts_with(b"ID3")
            };
            if self.at(offset)?.is_some_and(is_real) {
                return Ok(samples.end);
            }
        }
        Ok(size)
    }
}

/// The mended file, if its format is one that may need mending.
pub(super) fn mend(format: Format, source: &mut Source) -> Result<Option<Mended>, Error> {
    let chunks = |source, is_big_endian| Chunks {
        source,
        is_big_endian,
    };
    match format {
        Format::Wav => mend_wav(chunks(source, false)).map(Some),
        Format::Aiff => mend_aiff(chunks(source, true)),
        _ => Ok(None),
    }
}

fn mend_wav(mut chunks: Chunks) -> Result<Mended, Error> {
    let (format, stated) = chunks
        .find(b"fmt ", b"data")?
        .ok_or_else(|| Error::invalid("the WAV file is truncated or damaged: it has no samples"))?;
    let words: Vec<u16> = format
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u16::from_le_bytes)
        .collect();
    let &[
        encoding,
        channels,
        rate_low,
        rate_high,
        _,
        _,
        frame_size,
        bits,
        ref extension @ ..,
    ] = &words[..]
    else {
        return Err(Error::invalid(
            "the WAV file is damaged: it does not say how its samples are stored",
        ));
    };
    let rate = u32::from(rate_high) << 16 | u32::from(rate_low);
    super::Shape::new(rate, channels.into(), None)?;
    let encoding = match (encoding, extension) {
        (EXTENSIBLE, &[_size, _valid_bits, _, _, real, ..]) => real,
        _ => encoding,
    };
    let sample_size = (frame_size / channels).max(bits.div_ceil(8));
    if !PLAIN_ENCODINGS.contains(&encoding) || !(1..=8).contains(&sample_size) {
        return Err(Error::invalid(format!(
            "the WAV file's encoding (type {encoding}, {bits}-bit) is not supported; save it as plain PCM"
        )));
    }
    let samples = stated.start..chunks.true_end(&stated)?;
    let size = u32::try_from(samples.end - samples.start).unwrap_or(u32::MAX);
    Ok(Mended {
        header: wav_header(encoding, rate, channels, sample_size, size),
        was_too_short: !stated.is_empty() && samples.end > stated.end,
        samples,
        bits: Some(bits.into()),
    })
}

/// The plainest header for so many bytes of samples.
pub(super) fn wav_header(
    encoding: u16,
    rate: u32,
    channels: u16,
    sample_size: u16,
    size: u32,
) -> Vec<u8> {
    let frame_size = channels * sample_size;
    // The telephone laws must say that they have no more to say.
    let extension: &[u8] = if matches!(encoding, A_LAW | MU_LAW) {
        &[0; 2]
    } else {
        &[]
    };
    #[rustfmt::skip]
    let format = [
        &encoding.to_le_bytes()[..], &channels.to_le_bytes(), &rate.to_le_bytes(),
        &(rate * u32::from(frame_size)).to_le_bytes(), &frame_size.to_le_bytes(),
        &(8 * sample_size).to_le_bytes(), extension,
    ].concat();
    let rest = [
        b"WAVEfmt ",
        &(format.len() as u32).to_le_bytes()[..],
        &format,
        b"data",
        &size.to_le_bytes(),
    ]
    .concat();
    [
        b"RIFF",
        &size.saturating_add(rest.len() as u32).to_le_bytes()[..],
        &rest,
    ]
    .concat()
}

fn mend_aiff(mut chunks: Chunks) -> Result<Option<Mended>, Error> {
    let found = chunks.find(b"COMM", b"SSND")?;
    let Some((mut format, stated)) = found.filter(|(format, _)| !format.is_empty()) else {
        return Ok(None);
    };
    let samples = stated.start..chunks.true_end(&stated)?;
    let size = u32::try_from(samples.end - samples.start).unwrap_or(u32::MAX);
    let kind = chunks.source.bytes(CHUNK_HEADER_SIZE, 4)?;
    let format_size = format.len() as u32;
    format.resize(format.len().next_multiple_of(2), 0);
    let rest = [
        &kind[..],
        b"COMM",
        &format_size.to_be_bytes(),
        &format,
        b"SSND",
        &size.to_be_bytes(),
    ]
    .concat();
    Ok(Some(Mended {
        header: [
            b"FORM",
            &size.saturating_add(rest.len() as u32).to_be_bytes()[..],
            &rest,
        ]
        .concat(),
        was_too_short: stated.end > stated.start + CHUNK_HEADER_SIZE && samples.end > stated.end,
        samples,
        bits: None,
    }))
}
