//! WAV files.
//!
//! A recorder that was stopped, or that wrote to a pipe, leaves the sizes in the header wrong. The
//! WAV libraries refuse such files, so the few chunks that matter are read here.

use std::io::{self, Read, Write};

use super::{Samples, Shape, finite};
use crate::signal::SECOND;
use crate::{Error, Tape};

const BLOCK_FRAMES: usize = 16 * 1024;
const LONGEST_FORMAT_CHUNK: u64 = 64;

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
/// The real encoding is further on in the chunk.
const EXTENSIBLE: u16 = 0xFFFE;

const WRITTEN_RATE: u32 = 44_100;

/// Appends one channel of some frames: the frames, the channel, and the number of channels.
type Unpacker = fn(&[u8], usize, usize, &mut Vec<f32>);

struct Wav<R> {
    data: R,
    shape: Shape,
    frame_size: usize,
    unpack: Unpacker,
    buffer: Vec<u8>,
}

pub(crate) fn open<'a>(mut input: Box<dyn Read + 'a>) -> Result<Box<dyn Samples + 'a>, Error> {
    let _riff: [u8; 12] = read_header(&mut input)?;
    let mut format = Vec::new();
    let size = loop {
        let [id @ .., a, b, c, d]: [u8; 8] = read_header(&mut input)?;
        let size = u32::from_le_bytes([a, b, c, d]);
        if &id == b"data" {
            break size;
        }
        if !id.is_ascii() || id[0] == 0 {
            return Err(Error::invalid("the WAV file is damaged: it has no samples"));
        }
        let mut chunk = input.by_ref().take(u64::from(size).next_multiple_of(2));
        if &id == b"fmt " && format.is_empty() {
            chunk
                .by_ref()
                .take(LONGEST_FORMAT_CHUNK)
                .read_to_end(&mut format)?;
        }
        io::copy(&mut chunk, &mut io::sink())?;
    };
    let (shape, sample_size, unpack) = read_format(&format)?;
    let is_size_unknown = size == 0 || size == u32::MAX;
    let data = input.take(if is_size_unknown {
        u64::MAX
    } else {
        size.into()
    });
    Ok(Box::new(Wav {
        data,
        shape,
        frame_size: sample_size * shape.channels,
        unpack,
        buffer: Vec::new(),
    }))
}

fn read_header<const N: usize>(input: &mut dyn Read) -> Result<[u8; N], Error> {
    let mut bytes = [0; N];
    match input.read_exact(&mut bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(Error::invalid(
            "truncated: the WAV file ends before its samples begin",
        )),
        result => Ok(result.map(|()| bytes)?),
    }
}

fn read_format(chunk: &[u8]) -> Result<(Shape, usize, Unpacker), Error> {
    let words: Vec<u16> = chunk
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
    let shape = Shape::new(
        u32::from(rate_high) << 16 | u32::from(rate_low),
        channels.into(),
        bits.into(),
    )?;
    let encoding = match (encoding, extension) {
        (EXTENSIBLE, &[_size, _valid_bits, _, _, real, ..]) => real,
        _ => encoding,
    };
    let sample_size = usize::from((frame_size / channels).max(bits.div_ceil(8)));
    let unpacker: Unpacker = match (encoding, sample_size) {
        (PCM, 1) => |frames, first, step, out| {
            unpack(frames, first, step, out, |[byte]| {
                f32::from(byte) / 128.0 - 1.0
            })
        },
        (PCM, 2) => |frames, first, step, out| {
            unpack(frames, first, step, out, |[low, high]| {
                integer([0, 0, low, high])
            })
        },
        (PCM, 3) => |frames, first, step, out| {
            unpack(frames, first, step, out, |[low, middle, high]| {
                integer([0, low, middle, high])
            })
        },
        (PCM, 4) => |frames, first, step, out| unpack(frames, first, step, out, integer),
        (FLOAT, 4) => |frames, first, step, out| {
            unpack(frames, first, step, out, |bytes| {
                finite(f32::from_le_bytes(bytes))
            })
        },
        (FLOAT, 8) => |frames, first, step, out| {
            unpack(frames, first, step, out, |bytes| {
                finite(f64::from_le_bytes(bytes) as f32)
            })
        },
        (A_LAW, 1) => |frames, first, step, out| {
            unpack(frames, first, step, out, |[byte]| expanded(byte ^ 0xD5))
        },
        (MU_LAW, 1) => {
            |frames, first, step, out| unpack(frames, first, step, out, |[byte]| expanded(!byte))
        }
        _ => {
            return Err(Error::invalid(format!(
                "the WAV file's encoding (type {encoding}, {bits}-bit) is not supported; save it as plain PCM"
            )));
        }
    };
    Ok((shape, sample_size, unpacker))
}

fn unpack<const N: usize>(
    frames: &[u8],
    first: usize,
    step: usize,
    out: &mut Vec<f32>,
    value: impl Fn([u8; N]) -> f32,
) {
    out.extend(
        frames
            .as_chunks()
            .0
            .chunks_exact(step)
            .map(|frame| value(frame[first])),
    );
}

fn integer(bytes: [u8; 4]) -> f32 {
    i32::from_le_bytes(bytes) as f32 / -(i32::MIN as f32)
}

/// A sign, three bits of exponent and four of mantissa. The two telephone laws differ only near zero.
fn expanded(byte: u8) -> f32 {
    let size = ((16 + u16::from(byte & 0x0F)) << (byte >> 4 & 7)) - 16;
    f32::from(size) / if byte & 0x80 == 0 { 4096.0 } else { -4096.0 }
}

impl<R: Read> Samples for Wav<R> {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn next_block(&mut self, channels: &mut [Vec<f32>]) -> Result<bool, Error> {
        self.buffer.clear();
        self.data
            .by_ref()
            .take((BLOCK_FRAMES * self.frame_size) as u64)
            .read_to_end(&mut self.buffer)?;
        for (index, samples) in channels.iter_mut().enumerate() {
            samples.clear();
            (self.unpack)(&self.buffer, index, self.shape.channels, samples);
        }
        Ok(self.buffer.len() >= self.frame_size)
    }
}

/// Writes 16-bit mono.
pub(crate) fn write(tape: &Tape, out: &mut dyn Write) -> io::Result<()> {
    const SAMPLE_SIZE: u16 = 2;
    const HEADER_REST: u32 = 36;
    let rate = u64::from(WRITTEN_RATE);
    let size = u32::try_from(
        tape.length() * rate / SECOND * u64::from(SAMPLE_SIZE) + u64::from(HEADER_REST),
    );
    let size = size.map_err(|_| io::Error::other("the tape is too long for a WAV file"))?;
    #[rustfmt::skip]
    let header: [&[u8]; 12] = [
        b"RIFF", &size.to_le_bytes(), b"WAVEfmt ", &16u32.to_le_bytes(),
        &PCM.to_le_bytes(), &1u16.to_le_bytes(), &WRITTEN_RATE.to_le_bytes(),
        &(WRITTEN_RATE * u32::from(SAMPLE_SIZE)).to_le_bytes(), &SAMPLE_SIZE.to_le_bytes(), &16u16.to_le_bytes(),
        b"data", &(size - HEADER_REST).to_le_bytes(),
    ];
    out.write_all(&header.concat())?;
    let mut samples = tape
        .samples(WRITTEN_RATE)
        .map(|sample| (sample * f32::from(i16::MAX)) as i16);
    samples.try_for_each(|sample| out.write_all(&sample.to_le_bytes()))
}
