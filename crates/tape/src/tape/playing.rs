//! Makes a tape's signal, a little at a time.

use std::sync::Arc;

use super::Tape;
use crate::Program;
use crate::signal::{self, BIT_GAP, Pulses, SECOND};

/// The bytes of a program that are made into pulses at once: about a second's.
const BYTES_AT_ONCE: usize = 32;

/// A stretch of a tape.
#[derive(Clone, Debug)]
pub(crate) enum Part {
    Silence(u64),
    /// Kept as bytes, and played as SAVE would have written it.
    Program(Program),
    /// Anything else, such as a custom loader's data, as durations of low, high, low and so on.
    Signal(Arc<[u32]>),
}

impl Part {
    pub(crate) fn length(&self) -> u64 {
        match self {
            Self::Silence(duration) => *duration,
            Self::Program(program) => signal::duration(&program.tape_bytes()),
            Self::Signal(pulses) => pulses.iter().copied().map(u64::from).sum(),
        }
    }

    /// The pulses around a time in the part, and the time at which they begin.
    fn pulses_at(&self, time: u64) -> (u64, Arc<[u32]>) {
        let (mut start, mut pulses) = (0, Pulses::default());
        match self {
            Self::Signal(durations) => return (0, Arc::clone(durations)),
            Self::Silence(duration) => pulses.push(false, *duration),
            Self::Program(program) => {
                for bytes in program.tape_bytes().chunks(BYTES_AT_ONCE) {
                    let end = start + signal::duration(bytes);
                    if time < end {
                        pulses.push_bytes(bytes);
                        break;
                    }
                    start = end;
                }
            }
        }
        (start, pulses.durations().into())
    }
}

impl Tape {
    /// A short stretch of the signal that holds a position: where it starts, and its durations of
    /// low, high, low and so on. There are none from the tape's end on.
    pub fn pulses_at(&self, position: u64) -> (u64, Arc<[u32]>) {
        if position >= self.length {
            return (self.length, Arc::default());
        }
        let later = self.parts.partition_point(|&(start, _)| start <= position);
        let (start, part) = &self.parts[later - 1];
        let (offset, pulses) = part.pulses_at(position - start);
        (start + offset, pulses)
    }

    /// The position after which there is only silence.
    pub fn end_of_signal(&self) -> u64 {
        let mut ends = self.length;
        for (start, part) in self.parts.iter().rev() {
            let last_low = match part {
                Part::Silence(_) => {
                    ends = *start;
                    continue;
                }
                Part::Program(_) => BIT_GAP,
                Part::Signal(pulses) if pulses.len() % 2 == 1 => pulses[pulses.len() - 1],
                Part::Signal(_) => 0,
            };
            return ends - u64::from(last_low);
        }
        0
    }

    /// Each level and its duration, made as it is needed.
    fn levels(&self) -> impl Iterator<Item = (bool, u32)> + Send + use<> {
        let (tape, mut position) = (self.clone(), 0);
        let stretches = std::iter::from_fn(move || {
            let (_, pulses) = tape.pulses_at(position);
            position += pulses.iter().copied().map(u64::from).sum::<u64>();
            (!pulses.is_empty()).then_some(pulses)
        });
        stretches
            .flat_map(|pulses| (0..pulses.len()).map(move |index| (index % 2 == 1, pulses[index])))
    }

    /// The signal as a square wave for a sound card, made as it is needed.
    pub fn samples(&self, rate: u32) -> impl Iterator<Item = f32> + Send + use<> {
        /// Loud enough for a real ZX81, with room for a player's resampling to overshoot.
        const LEVEL: f32 = 0.85;
        let (mut now, mut made) = (0, 0);
        self.levels().flat_map(move |(high, duration)| {
            now += u64::from(duration);
            let due = now / SECOND * u64::from(rate) + now % SECOND * u64::from(rate) / SECOND;
            let count = due - std::mem::replace(&mut made, due);
            std::iter::repeat_n(if high { LEVEL } else { -LEVEL }, count as usize)
        })
    }

    /// The whole signal, as durations of low, high, low and so on. It is made when first asked for,
    /// and takes about 400 bytes for each byte of a program: [`Self::pulses_at`] takes none.
    pub fn pulses(&self) -> Arc<[u32]> {
        Arc::clone(self.pulses.get_or_init(|| {
            let mut pulses = Pulses::default();
            self.levels()
                .for_each(|(high, duration)| pulses.push(high, duration.into()));
            pulses.durations().into()
        }))
    }
}
