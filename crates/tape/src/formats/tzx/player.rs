//! Plays the blocks that hold a signal.

use std::io::{BufReader, Read};

use flate2::read::ZlibDecoder;

use super::blocks::{Block, Fields, T_STATES, TICKS};
use super::id;
use crate::Error;
use crate::allowance::too_many_pulses;
use crate::signal::{self, MILLISECOND, SECOND};

const TICKS_PER_SECOND: u64 = SECOND * TICKS / T_STATES;
/// Nobody is there to start the tape again when a block says to stop it, so it pauses instead.
const STOP_MILLISECONDS: u64 = 2000;

/// What the first pulse of a generalised block's symbol does to the level.
pub(super) mod first_pulse {
    pub(crate) const TOGGLE: u8 = 0;
    pub(crate) const KEEP: u8 = 1;
    pub(crate) const LOW: u8 = 2;
    pub(crate) const HIGH: u8 = 3;
}

pub(super) struct Player<H> {
    /// Is given each level and its T-states, and says whether it can take more.
    hear: H,
    /// The level of the last pulse.
    high: bool,
    /// The ticks played, kept so that rounding to T-states never adds up.
    ticks: u64,
    now: u64,
    /// What is left to spend. Samples and empty pulses take time to play without adding edges.
    budget: usize,
}

impl<H: FnMut(bool, u64) -> bool> Player<H> {
    pub(super) fn new(budget: usize, hear: H) -> Self {
        Self {
            hear,
            high: false,
            ticks: 0,
            now: 0,
            budget,
        }
    }

    pub(super) fn play(&mut self, block: Block) -> Result<(), Error> {
        let mut fields = Fields(block.body);
        match block.id {
            id::STANDARD_DATA => self.standard_data(fields),
            id::TURBO_DATA => {
                let [pilot, first_sync, second_sync, zero, one, count] =
                    [2; 6].map(|size| fields.number(size));
                self.toggles((0..count).map(|_| pilot).chain([first_sync, second_sync]))?;
                self.pure_data([zero, one], fields)
            }
            id::TONE => {
                let (ticks, count) = (fields.number(2), fields.number(2));
                self.toggles((0..count).map(|_| ticks))
            }
            id::PULSES => self.toggles((0..fields.number(1)).map(|_| fields.number(2))),
            id::PURE_DATA => self.pure_data([fields.number(2), fields.number(2)], fields),
            id::DIRECT_RECORDING => {
                let [ticks, pause, last_bits, _length] =
                    [2, 2, 1, 3].map(|size| fields.number(size));
                bits(fields.0, last_bits).try_for_each(|high| self.pulse(high, ticks))?;
                self.pause(pause)
            }
            id::CSW_RECORDING => self.csw(fields),
            id::GENERALISED_DATA if has_old_layout(block.body) => self.old_generalised(fields),
            id::GENERALISED_DATA => self.generalised(fields),
            id::PAUSE => match fields.number(2) {
                0 => self.pause(STOP_MILLISECONDS),
                milliseconds => self.pause(milliseconds),
            },
            // It names the level of the next pulse, which a toggle is about to make.
            id::SET_LEVEL => self.pulse(block.body.last() == Some(&0), 0),
            _ => Ok(()),
        }
    }

    /// Takes some work from the budget, and returns what is left.
    pub(super) fn spend(&mut self, work: usize) -> Result<usize, Error> {
        self.budget = self.budget.saturating_sub(work);
        match self.budget {
            0 => Err(too_many_pulses()),
            left => Ok(left),
        }
    }

    fn pulse(&mut self, high: bool, ticks: u64) -> Result<(), Error> {
        self.high = high;
        self.ticks += ticks;
        let now = self.ticks * T_STATES / TICKS;
        signal::check_length(now)?;
        let duration = now - std::mem::replace(&mut self.now, now);
        let is_heard = duration == 0 || (self.hear)(high, duration);
        self.spend(if is_heard { 1 } else { usize::MAX }).map(drop)
    }

    fn toggles(&mut self, mut pulses: impl Iterator<Item = u64>) -> Result<(), Error> {
        pulses.try_for_each(|ticks| self.pulse(!self.high, ticks))
    }

    fn pause(&mut self, milliseconds: u64) -> Result<(), Error> {
        if milliseconds == 0 {
            return Ok(());
        }
        self.pulse(false, milliseconds * MILLISECOND * TICKS / T_STATES)
    }

    /// What the Spectrum's own SAVE writes.
    fn standard_data(&mut self, mut fields: Fields) -> Result<(), Error> {
        const PILOT: u64 = 2168;
        const PILOT_PULSES: usize = 3223;
        const SYNC: [u64; 2] = [667, 735];
        const BITS: [u64; 2] = [855, 1710];
        let (pause, _length) = (fields.number(2), fields.number(2));
        self.toggles(std::iter::repeat_n(PILOT, PILOT_PULSES).chain(SYNC))?;
        self.toggles(bits(fields.0, 8).flat_map(|bit| [BITS[usize::from(bit)]; 2]))?;
        self.pause(pause)
    }

    fn pure_data(&mut self, ticks: [u64; 2], mut fields: Fields) -> Result<(), Error> {
        let [last_bits, pause, _length] = [1, 2, 3].map(|size| fields.number(size));
        self.toggles(bits(fields.0, last_bits).flat_map(|bit| [ticks[usize::from(bit)]; 2]))?;
        self.pause(pause)
    }

    /// Pulse lengths in samples: a byte each, or a zero and then four bytes.
    fn csw(&mut self, mut fields: Fields) -> Result<(), Error> {
        const ZLIB: u64 = 2;
        let [_length, pause, rate, compression, _count] =
            [4, 2, 3, 1, 4].map(|size| fields.number(size));
        self.spend(fields.0.len())?;
        let input: Box<dyn Read> = match compression {
            ZLIB => Box::new(ZlibDecoder::new(fields.0)),
            _ => Box::new(fields.0),
        };
        let mut bytes = BufReader::new(input).bytes();
        let mut next = || {
            let byte = bytes.next().transpose();
            byte.map_err(|_| Error::invalid("a compressed block of the TZX file is damaged"))
        };
        while let Some(byte) = next()? {
            let mut samples = u64::from(byte);
            if byte == 0 {
                for place in 0..4 {
                    samples |= u64::from(next()?.unwrap_or(0)) << (8 * place);
                }
            }
            self.pulse(!self.high, samples * TICKS_PER_SECOND / rate.max(1))?;
        }
        self.pause(pause)
    }

    fn generalised(&mut self, mut fields: Fields) -> Result<(), Error> {
        let (_length, pause) = (fields.number(4), fields.number(2));
        let [pilot, data] = [(); 2].map(|()| [4, 1, 1].map(|size| fields.number(size) as usize));

        let (count, symbols) = alphabet(pilot, &mut fields);
        for &[symbol, low, high] in fields.bytes(count.saturating_mul(3)).as_chunks().0 {
            self.spend(1)?;
            (0..u16::from_le_bytes([low, high]))
                .try_for_each(|_| self.symbol(symbols.get(usize::from(symbol))))?;
        }

        let (count, symbols) = alphabet(data, &mut fields);
        let width = symbols.len().next_power_of_two().ilog2();
        self.spend(pilot[2] + symbols.len())?;
        let mut bits = signal::bits(fields.0);
        for _ in 0..count {
            let Some(symbol) =
                (0..width).try_fold(0, |symbol, _| Some(symbol << 1 | usize::from(bits.next()?)))
            else {
                break;
            };
            self.symbol(symbols.get(symbol))?;
        }
        self.pause(pause)
    }

    /// What EightyOne wrote before the block was settled: two symbols without flags, and the pause after them.
    fn old_generalised(&mut self, mut fields: Fields) -> Result<(), Error> {
        let [_length, _flags, _pilot, most_pulses, _symbols] =
            [4, 1, 5, 1, 1].map(|size| fields.number(size) as usize);
        let symbols =
            [(); 2].map(|()| [&[first_pulse::HIGH], fields.bytes(2 * most_pulses)].concat());
        let (last_bits, pause) = (fields.number(1), fields.number(2));
        self.spend(most_pulses)?;
        bits(fields.0, last_bits)
            .try_for_each(|bit| self.symbol(Some(&&symbols[usize::from(bit)][..])))?;
        self.pause(pause)
    }

    fn symbol(&mut self, definition: Option<&&[u8]>) -> Result<(), Error> {
        self.spend(1)?;
        let Some([flags, words @ ..]) = definition else {
            return Ok(());
        };
        let mut high = match flags & 3 {
            first_pulse::TOGGLE => !self.high,
            first_pulse::KEEP => self.high,
            level => level != first_pulse::LOW,
        };
        for &word in words.as_chunks().0 {
            let ticks = u16::from_le_bytes(word);
            if ticks == 0 {
                break;
            }
            self.pulse(high, ticks.into())?;
            high = !high;
        }
        Ok(())
    }
}

/// Whether a generalised block begins as the old layout does, and has the wrong length for the new.
fn has_old_layout(body: &[u8]) -> bool {
    const NEW_HEADER_SIZE: usize = 14;
    let [_, _, _, _, 0 | 1, 0, 0, 0, 0, 0, 1..=255, 2, ref rest @ ..] = *body else {
        return false;
    };
    let mut fields = Fields(rest);
    let data = [4, 1, 1].map(|size| fields.number(size) as usize);
    let (count, symbols) = alphabet(data, &mut fields);
    let bits = count as u64 * u64::from(symbols.len().next_power_of_two().ilog2());
    let new_length =
        (NEW_HEADER_SIZE + symbols.len() * (1 + 2 * data[1])) as u64 + bits.div_ceil(8);
    Fields(body).number(4) != new_length
}

/// How many symbols a stream has, and their definitions, which are absent if it has none.
fn alphabet<'a>(
    [count, most_pulses, size]: [usize; 3],
    fields: &mut Fields<'a>,
) -> (usize, Vec<&'a [u8]>) {
    let size = match (count, size) {
        (0, _) => 0,
        (_, 0) => 256,
        _ => size,
    };
    let symbols = (0..size).map(|_| fields.bytes(1 + 2 * most_pulses));
    (count, symbols.collect())
}

/// The bits of some bytes, of which the last may be only partly used.
fn bits(bytes: &[u8], last_bits: u64) -> impl Iterator<Item = bool> {
    let unused = match last_bits {
        1..8 => 8 - last_bits as usize,
        _ => 0,
    };
    signal::bits(bytes).take((8 * bytes.len()).saturating_sub(unused))
}
