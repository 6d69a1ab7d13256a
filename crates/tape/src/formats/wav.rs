//! Writes WAV files.

use std::io::{self, Write};

use crate::Tape;
use crate::signal::SECOND;

// The encodings of samples.
pub(crate) const PCM: u16 = 1;
pub(crate) const FLOAT: u16 = 3;
pub(crate) const A_LAW: u16 = 6;
pub(crate) const MU_LAW: u16 = 7;

const RATE: u32 = 44_100;

/// Writes 16-bit mono. The longest tape that is read takes under 1 GB.
pub(crate) fn write(tape: &Tape, out: &mut dyn Write) -> io::Result<()> {
    const SAMPLE_SIZE: u16 = 2;
    let count = tape.length().saturating_mul(RATE.into()) / SECOND;
    let size = count as u32 * u32::from(SAMPLE_SIZE);
    out.write_all(&header(PCM, RATE, 1, SAMPLE_SIZE, size))?;
    let mut samples = tape
        .samples(RATE)
        .map(|sample| (sample * f32::from(i16::MAX)) as i16);
    samples.try_for_each(|sample| out.write_all(&sample.to_le_bytes()))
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
