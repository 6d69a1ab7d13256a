//! Writes WAV files.

use std::io::{self, Write};

use super::riff::wav_header;
use crate::Tape;
use crate::signal::SECOND;

const PCM: u16 = 1;
const RATE: u32 = 44_100;

/// Writes 16-bit mono. The longest tape that is read takes under 1 GB.
pub(crate) fn write(tape: &Tape, out: &mut dyn Write) -> io::Result<()> {
    const SAMPLE_SIZE: u16 = 2;
    let count = tape.length().saturating_mul(RATE.into()) / SECOND;
    let size = count as u32 * u32::from(SAMPLE_SIZE);
    out.write_all(&wav_header(PCM, RATE, 1, SAMPLE_SIZE, size))?;
    let mut samples = tape
        .samples(RATE)
        .map(|sample| (sample * f32::from(i16::MAX)) as i16);
    samples.try_for_each(|sample| out.write_all(&sample.to_le_bytes()))
}
