//! Writes a tape as TZX: a generalised block for each program, and plain pulses for anything else.

use std::io::{self, Write};

use super::blocks::{SIGNATURE, T_STATES, TICKS, VERSION};
use super::id;
use super::player::first_pulse;
use crate::signal::{self, BIT_GAP, MILLISECOND, PULSE_HIGH, PULSE_LOW};
use crate::tape::Part;
use crate::{Program, Tape};

pub(crate) fn write(tape: &Tape, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&[SIGNATURE, &VERSION].concat())?;
    // Players put their own silence before the first block.
    let is_silence = |part: &&Part| matches!(part, Part::Silence(_));
    let mut parts = tape.parts().skip_while(is_silence).peekable();
    while let Some(part) = parts.next() {
        match part {
            Part::Silence(duration) => write_pause(duration.div_ceil(MILLISECOND), out)?,
            Part::Signal(pulses) => write_signal(pulses, out)?,
            Part::Program(program) => {
                let pause = parts.peek().and_then(|next| match next {
                    Part::Silence(duration) => u16::try_from(duration / MILLISECOND).ok(),
                    _ => None,
                });
                if pause.is_some() {
                    parts.next();
                }
                write_program(program, pause.unwrap_or(0), out)?;
            }
        }
    }
    Ok(())
}

fn ticks(t_states: u64) -> u64 {
    (t_states * TICKS + T_STATES / 2) / T_STATES
}

fn write_program(program: &Program, pause: u16, out: &mut dyn Write) -> io::Result<()> {
    const NO_PILOT: [u8; 6] = [0; 6];
    const MOST_PULSES: usize = 2 * signal::pulse_count(true) as usize;
    let symbol = |bit| {
        let mut pulses = [PULSE_HIGH, PULSE_LOW].repeat(signal::pulse_count(bit) as usize);
        pulses.pop();
        pulses.push(BIT_GAP);
        pulses.resize(MOST_PULSES, 0);
        let mut symbol = vec![first_pulse::HIGH];
        for pulse in pulses {
            symbol.extend((ticks(pulse.into()) as u16).to_le_bytes());
        }
        symbol
    };
    let data = program.tape_bytes();
    let bit_count = (8 * data.len() as u32).to_le_bytes();
    let body = [
        &pause.to_le_bytes()[..],
        &NO_PILOT,
        &bit_count,
        &[MOST_PULSES as u8, 2],
        &symbol(false),
        &symbol(true),
        &data,
    ]
    .concat();
    out.write_all(&[id::GENERALISED_DATA])?;
    out.write_all(&(body.len() as u32).to_le_bytes())?;
    out.write_all(&body)
}

fn write_pause(mut milliseconds: u64, out: &mut dyn Write) -> io::Result<()> {
    while milliseconds > 0 {
        let pause = u16::try_from(milliseconds).unwrap_or(u16::MAX);
        out.write_all(&[&[id::PAUSE], &pause.to_le_bytes()[..]].concat())?;
        milliseconds -= u64::from(pause);
    }
    Ok(())
}

fn write_signal(pulses: &[u32], out: &mut dyn Write) -> io::Result<()> {
    const LONGEST: u64 = u16::MAX as u64;
    let mut words: Vec<u16> = Vec::new();
    for (_, duration) in signal::levels(pulses) {
        let duration = ticks(duration);
        // A pulse that is too long for a word goes on after an empty one.
        words.extend((0..duration / LONGEST).flat_map(|_| [u16::MAX, 0]));
        words.push((duration % LONGEST) as u16);
    }
    let starts_high = words.first() == Some(&0);
    out.write_all(&[id::SET_LEVEL, 1, 0, 0, 0, starts_high.into()])?;
    for block in words[usize::from(starts_high)..].chunks(u8::MAX.into()) {
        out.write_all(&[id::PULSES, block.len() as u8])?;
        block
            .iter()
            .try_for_each(|word| out.write_all(&word.to_le_bytes()))?;
    }
    Ok(())
}
