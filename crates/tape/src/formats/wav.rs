//! Writes WAV files.

use std::io::{self, BufWriter, Write};

use crate::Tape;
use crate::signal::SECOND;

// The encodings of samples.
pub(crate) const PCM: u16 = 1;
pub(crate) const FLOAT: u16 = 3;
pub(crate) const A_LAW: u16 = 6;
pub(crate) const MU_LAW: u16 = 7;

const SAMPLE_SIZE: u16 = 2;
const RATE: u32 = 44_100;

/// Writes 16-bit mono. The longest tape that is read takes under 1 GB.
pub(crate) fn write(tape: &Tape, out: &mut dyn Write) -> io::Result<()> {
    let count = tape.length().saturating_mul(RATE.into()) / SECOND;
    let size = count as u32 * u32::from(SAMPLE_SIZE);
    // A buffer of a known type saves a call through `dyn` for each sample.
    let mut out = BufWriter::new(out);
    out.write_all(&wav_header(RATE, 1, size))?;
    tape.samples(RATE).try_for_each(|sample| {
        out.write_all(&((sample * f32::from(i16::MAX)) as i16).to_le_bytes())
    })?;
    out.flush()
}

/// The start of a WAV file of 16-bit samples, which take `size` bytes in all.
pub fn wav_header(rate: u32, channels: u16, size: u32) -> Vec<u8> {
    header(PCM, rate, channels, SAMPLE_SIZE, size)
}

/// The plainest header for so many bytes of samples.
pub(crate) fn header(
    encoding: u16,
    rate: u32,
    channels: u16,
    sample_size: u16,
    size: u32,
) -> Vec<u8> {
    let frame_size = channels * sample_size;
    // A-law and mu-law must give the size of an extension, even though it is empty.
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
    let format_size = (format.len() as u32).to_le_bytes();
    let description = [b"fmt ", &format_size, &format[..]].concat();
    let rest = [b"WAVE", &description[..], b"data", &size.to_le_bytes()].concat();
    let whole_size = size.saturating_add(rest.len() as u32).to_le_bytes();
    [b"RIFF", &whole_size, &rest[..]].concat()
}
