//! Mends the headers of WAV, AIFF and CAF files before symphonia reads them.
//!
//! A recorder that was stopped, or that wrote to a pipe, leaves their sizes wrong. symphonia
//! believes the sizes, and so would refuse such a file or drop its end.

use std::ops::Range;

use super::piece::MOST_AT_ONCE_IN_CAF;
use super::shape::{Shape, check_channels};
use crate::formats::wav::{self, A_LAW, FLOAT, MU_LAW, PCM};
use crate::input::Input;
use crate::{Error, Format};

/// The tag, the size and the kind of the chunk that holds all the others.
const OUTER_HEADER_SIZE: u64 = 12;
const CHUNK_HEADER_SIZE: u64 = 8;
const CAF_SIGNATURE: &[u8] = b"caff\0\x01\0\0";
const CAF_CHUNK_HEADER_SIZE: u64 = 12;
/// A CAF file's samples come after a count of its edits.
const EDIT_COUNT_SIZE: u64 = 4;
const MOST_CHUNKS: usize = 1000;
const LONGEST_FORMAT_CHUNK: u64 = 64;

const PLAIN_ENCODINGS: [u16; 4] = [PCM, FLOAT, A_LAW, MU_LAW];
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    LittleEndian,
    BigEndian,
    /// Big-endian, with sizes of eight bytes and no padding.
    Caf,
}

impl Layout {
    fn number(self, bytes: &[u8]) -> u64 {
        let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        match self {
            Self::LittleEndian => bytes.iter().rfold(0, append),
            _ => bytes.iter().fold(0, append),
        }
    }
}

struct Chunks<'a, 'b> {
    input: &'a mut Input<'b>,
    layout: Layout,
}

impl Chunks<'_, '_> {
    fn header_size(&self) -> u64 {
        match self.layout {
            Layout::Caf => CAF_CHUNK_HEADER_SIZE,
            _ => CHUNK_HEADER_SIZE,
        }
    }

    fn padded(&self, end: u64) -> u64 {
        match self.layout {
            Layout::Caf => end,
            _ => end.next_multiple_of(2),
        }
    }

    fn at(&mut self, offset: u64) -> Result<Option<Chunk>, Error> {
        let start = offset + self.header_size();
        if start > self.input.size {
            return Ok(None);
        }
        let header = self.input.bytes(offset, self.header_size())?;
        let Some((&tag, size)) = header.split_first_chunk::<4>() else {
            return Ok(None);
        };
        let size = self.layout.number(size);
        // No file that is read is larger, and a CAF gives an unknown size as all ones.
        let body = start..start + size.min(u32::MAX.into());
        Ok((tag.is_ascii() && tag[0] >= b' ').then_some(Chunk { tag, body }))
    }

    fn find(&mut self, description: &[u8; 4], samples: &[u8; 4]) -> Result<Option<Sound>, Error> {
        let mut offset = match self.layout {
            Layout::Caf => CAF_SIGNATURE.len() as u64,
            _ => OUTER_HEADER_SIZE,
        };
        let mut format = Vec::new();
        for _ in 0..MOST_CHUNKS {
            let Some(Chunk { tag, body }) = self.at(offset)? else {
                break;
            };
            if tag == *samples {
                return Ok(Some((format, body)));
            } else if tag == *description && format.is_empty() {
                format = self
                    .input
                    .bytes(body.start, LONGEST_FORMAT_CHUNK.min(body.end - body.start))?;
            }
            offset = self.padded(body.end);
        }
        Ok(None)
    }

    /// Where the samples really end: where the header says only if a chunk or a tag follows there.
    fn true_end(&mut self, samples: &Range<u64>) -> Result<u64, Error> {
        let size = self.input.size;
        if samples.end + self.header_size() >= size {
            return Ok(samples.end.min(size));
        }
        // Some writers leave out the byte that pads a chunk.
        for offset in [self.padded(samples.end), samples.end] {
            let is_real =
                |Chunk { tag, body }| body.end <= size + 1 || matches!(&tag[..3], b"TAG" | b"ID3");
            if self.at(offset)?.is_some_and(is_real) {
                return Ok(samples.end);
            }
        }
        Ok(size)
    }
}

/// The mended file, if its format is one that may need mending.
pub(super) fn mend(format: Format, input: &mut Input) -> Result<Option<Mended>, Error> {
    let is_rifx = input.bytes(0, 4)? == b"RIFX";
    let chunks = |input, layout| Chunks { input, layout };
    match format {
        Format::Wav if is_rifx => mend_wav(chunks(input, Layout::BigEndian)).map(Some),
        Format::Wav => mend_wav(chunks(input, Layout::LittleEndian)).map(Some),
        Format::Aiff => mend_aiff(chunks(input, Layout::BigEndian)),
        Format::Caf => mend_caf(chunks(input, Layout::Caf)),
        _ => Ok(None),
    }
}

fn mend_wav(mut chunks: Chunks) -> Result<Mended, Error> {
    let (format, stated) = chunks
        .find(b"fmt ", b"data")?
        .ok_or_else(|| Error::invalid("the WAV file is truncated or damaged: it has no samples"))?;
    let is_big_endian = chunks.layout == Layout::BigEndian;
    let field = |at: usize, size: usize| Some(chunks.layout.number(format.get(at..at + size)?));
    let word = |at| field(at, 2).map(|it| it as u16);
    let (Some(encoding), Some(channels), Some(rate), Some(frame_size), Some(bits)) =
        (word(0), word(2), field(4, 4), word(12), word(14))
    else {
        return Err(Error::invalid(
            "the WAV file is damaged: it does not say how its samples are stored",
        ));
    };
    let rate = rate as u32;
    Shape::new(rate, channels.into(), None)?;
    let encoding = match (encoding, word(24), word(26)) {
        // In a big-endian file, it may be in either half of its four bytes.
        (EXTENSIBLE, Some(first), Some(second)) => first | second,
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
    // symphonia reads big-endian samples, but not in a WAV file.
    let header = if is_big_endian && sample_size > 1 {
        caf_header
    } else {
        wav::header
    };
    Ok(Mended {
        header: header(encoding, rate, channels, sample_size, size),
        was_too_short: !stated.is_empty() && samples.end > stated.end,
        samples,
        bits: Some(bits.into()),
    })
}

/// The plainest header for so many bytes of big-endian samples.
fn caf_header(encoding: u16, rate: u32, channels: u16, sample_size: u16, size: u32) -> Vec<u8> {
    let is_float = (encoding == FLOAT).into();
    let fields = [
        is_float,
        channels * sample_size,
        1,
        channels,
        8 * sample_size,
    ];
    let fields = fields.map(|field| u32::from(field).to_be_bytes()).concat();
    let format = [&f64::from(rate).to_be_bytes()[..], b"lpcm", &fields].concat();
    #[rustfmt::skip]
    let parts = [
        CAF_SIGNATURE, b"desc", &(format.len() as u64).to_be_bytes(), &format,
        b"data", &(u64::from(size) + EDIT_COUNT_SIZE).to_be_bytes(), &[0; EDIT_COUNT_SIZE as usize],
    ];
    parts.concat()
}

/// Gives the samples their true size, unless other chunks follow them, which shows that they have it.
fn mend_caf(mut chunks: Chunks) -> Result<Option<Mended>, Error> {
    /// The top byte of the size of a packet, which can make symphonia overflow. It is in the first chunk.
    const PACKET_SIZE: u64 = CAF_SIGNATURE.len() as u64 + CAF_CHUNK_HEADER_SIZE + 16;
    if let [1..=u8::MAX] = chunks.input.bytes(PACKET_SIZE, 1)?[..] {
        return Err(Error::invalid(
            "the CAF file is damaged: its packets are too large",
        ));
    }
    let found = chunks.find(b"desc", b"data")?;
    let Some((_, stated)) = found.filter(|(_, it)| it.start <= MOST_AT_ONCE_IN_CAF) else {
        return Ok(None);
    };
    let samples = stated.start..chunks.true_end(&stated)?;
    if samples.end + CAF_CHUNK_HEADER_SIZE < chunks.input.size {
        return Ok(None);
    }
    let size = (samples.end - samples.start).to_be_bytes();
    let mut header = chunks.input.bytes(0, stated.start - size.len() as u64)?;
    header.extend(size);
    Ok(Some(Mended {
        header,
        was_too_short: stated.end > stated.start + EDIT_COUNT_SIZE && samples.end > stated.end,
        samples,
        bits: None,
    }))
}

fn mend_aiff(mut chunks: Chunks) -> Result<Option<Mended>, Error> {
    let found = chunks.find(b"COMM", b"SSND")?;
    let Some((mut format, stated)) = found.filter(|(format, _)| !format.is_empty()) else {
        return Ok(None);
    };
    if let [high, low, ..] = format[..] {
        check_channels(u16::from_be_bytes([high, low]).into())?;
    }
    let samples = stated.start..chunks.true_end(&stated)?;
    let size = u32::try_from(samples.end - samples.start).unwrap_or(u32::MAX);
    let kind = chunks.input.bytes(CHUNK_HEADER_SIZE, 4)?;
    let format_size = (format.len() as u32).to_be_bytes();
    format.resize(format.len().next_multiple_of(2), 0);
    let description = [b"COMM", &format_size, &format[..]].concat();
    let rest = [&kind, &description[..], b"SSND", &size.to_be_bytes()].concat();
    let whole_size = size.saturating_add(rest.len() as u32).to_be_bytes();
    Ok(Some(Mended {
        header: [b"FORM", &whole_size, &rest[..]].concat(),
        was_too_short: stated.end > stated.start + CHUNK_HEADER_SIZE && samples.end > stated.end,
        samples,
        bits: None,
    }))
}
