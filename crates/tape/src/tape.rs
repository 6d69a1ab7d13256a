//! A whole cassette.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::signal::{self, Pulses, SECOND};
use crate::{Error, Format, Program};

/// The silence before a program, where the file does not say.
const PAUSE: u64 = SECOND;
/// The least silence before a program, which gives the one before it time to call LOAD.
const SHORTEST_PAUSE: u64 = SECOND / 5;

const NO_PROGRAM: &str =
    "it holds no ZX81 program, only a signal in some other format, such as a custom loader's";

/// A program, and where it is on its tape.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The program.
    pub program: Program,
    /// A position in the silence before it, from which LOAD finds it.
    pub start: u64,
    /// The position just after its last bit.
    pub end: u64,
    /// Where its first bit is in the recording that it was read from, if there was one.
    pub recorded_at: Option<u64>,
}

/// A program that could not be read whole.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Damage {
    /// Where the program begins in the recording.
    pub recorded_at: u64,
    /// Its name as text.
    pub title: String,
    /// The bytes that its image should have.
    pub size: usize,
    /// How many of them came before the signal first broke off.
    pub bytes_read: usize,
    /// One line on the time and nature of the damage, and on what survives.
    pub description: String,
    /// What survives, made into a program that loads.
    pub salvage: Option<Program>,
}

/// A stretch of a tape.
#[derive(Clone, Debug)]
pub(crate) enum Part {
    Silence(u64),
    /// Kept as bytes, and played as SAVE would have written it.
    Program(Program),
    /// Anything else, such as a custom loader's data, as durations of low, high, low and so on.
    Signal(Arc<[u32]>),
}

/// The programs on a cassette, and its signal. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    parts: Vec<Part>,
    entries: Vec<Entry>,
    length: u64,
    pulses: Arc<OnceLock<Arc<[u32]>>>,
    pub(crate) damage: Vec<Damage>,
    pub(crate) warnings: Vec<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) format: Option<Format>,
}

impl Tape {
    /// A tape on which programs were saved one after another.
    pub fn of_programs(programs: impl IntoIterator<Item = Program>) -> Self {
        let mut tape = Self::default();
        for program in programs {
            tape.push_silence(PAUSE);
            tape.push_program(program, None);
        }
        tape.finished()
    }

    /// A tape from its signal and its programs, each with the start and end of its [`Entry`].
    pub fn of_signal(pulses: Arc<[u32]>, programs: Vec<(Program, u64, u64)>) -> Self {
        let entry = |(program, start, end)| Entry {
            program,
            start,
            end,
            recorded_at: None,
        };
        let mut tape = Self {
            entries: programs.into_iter().map(entry).collect(),
            pulses: Arc::new(Arc::clone(&pulses).into()),
            ..Self::default()
        };
        tape.push_signal(pulses);
        tape
    }

    /// The programs in order, with their positions. A tape for a custom loader may have none.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The programs in order.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.entries.iter().map(|entry| &entry.program)
    }

    /// The programs that could not be read whole. They are not among the entries.
    pub fn damage(&self) -> &[Damage] {
        &self.damage
    }

    /// The stretches that hold something other than a whole program, such as a custom loader's data.
    pub fn other_signals(&self) -> Vec<Range<u64>> {
        let mut position = 0;
        let span = |part: &Part| {
            let start = position;
            position += part.length();
            matches!(part, Part::Signal(_)).then_some(start..position)
        };
        self.parts.iter().filter_map(span).collect()
    }

    /// The time that it takes to play.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// What the user should be told about the file, its damage included, one line each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What the file says about itself, such as its publisher or its sample rate.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The format that the file turned out to have.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// The first program, or why there is none.
    pub fn first_program(&self) -> Result<&Program, Error> {
        self.programs()
            .next()
            .ok_or_else(|| match self.damage.first() {
                Some(damage) => Error::invalid(&damage.description),
                None => Error::invalid(self.warnings.first().map_or(NO_PROGRAM, String::as_str)),
            })
    }

    /// The same tape from one of its entries on.
    pub fn from_entry(&self, index: usize) -> Self {
        let mut places =
            (0..self.parts.len()).filter(|&place| matches!(self.parts[place], Part::Program(_)));
        self.remade(&self.parts[places.nth(index).unwrap_or(self.parts.len())..])
    }

    /// A tape of just one of its entries.
    pub fn only_entry(&self, index: usize) -> Self {
        let program = self.programs().nth(index).cloned().map(Part::Program);
        self.remade(program.as_slice()).finished()
    }

    /// The same tape with another program in place of its first.
    pub fn with_first_program(&self, program: Program) -> Self {
        let mut parts = self.parts.clone();
        if let Some(first) = parts
            .iter_mut()
            .find(|part| matches!(part, Part::Program(_)))
        {
            *first = Part::Program(program);
        }
        self.remade(&parts)
    }

    fn remade(&self, parts: &[Part]) -> Self {
        let mut tape = Self {
            warnings: self.warnings.clone(),
            format: self.format,
            ..Self::default()
        };
        for part in parts.iter().cloned() {
            match part {
                Part::Silence(duration) => tape.push_silence(duration),
                Part::Program(program) => tape.push_program(program, None),
                Part::Signal(pulses) => tape.push_signal(pulses),
            }
        }
        tape
    }

    /// The signal as a square wave for a sound card, made as it is needed.
    pub fn samples(&self, rate: u32) -> impl Iterator<Item = f32> + Send + use<> {
        /// Loud enough for a real ZX81, with room for a player's resampling to overshoot.
        const LEVEL: f32 = 0.85;
        let durations = |part: Part| {
            let mut pulses = Pulses::default();
            part.play(&mut pulses);
            [-LEVEL, LEVEL]
                .into_iter()
                .cycle()
                .zip(pulses.into_durations())
        };
        let (mut now, mut made) = (0, 0);
        self.parts
            .clone()
            .into_iter()
            .flat_map(durations)
            .flat_map(move |(level, duration)| {
                now += u64::from(duration);
                let due = now * u64::from(rate) / SECOND;
                std::iter::repeat_n(level, (due - std::mem::replace(&mut made, due)) as usize)
            })
    }

    /// The signal, as durations of low, high, low and so on. It is made when first asked for.
    pub fn pulses(&self) -> Arc<[u32]> {
        Arc::clone(self.pulses.get_or_init(|| {
            let mut pulses = Pulses::default();
            self.parts.iter().for_each(|part| part.play(&mut pulses));
            pulses.into_durations().into()
        }))
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub(crate) fn push_silence(&mut self, duration: u64) {
        self.length += duration;
        match self.parts.last_mut() {
            Some(Part::Silence(earlier)) => *earlier += duration,
            _ if duration > 0 => self.parts.push(Part::Silence(duration)),
            _ => {}
        }
    }

    pub(crate) fn push_signal(&mut self, pulses: Arc<[u32]>) {
        let part = Part::Signal(pulses);
        self.length += part.length();
        self.parts.push(part);
    }

    pub(crate) fn push_program(&mut self, program: Program, recorded_at: Option<u64>) {
        let is_first = matches!(self.parts[..], [] | [Part::Silence(_)]);
        let silence = self.pause_for(if is_first { PAUSE } else { SHORTEST_PAUSE });
        let start = self.length - silence.min(PAUSE);
        let part = Part::Program(program.clone());
        self.length += part.length();
        self.parts.push(part);
        self.entries.push(Entry {
            program,
            start,
            end: self.length,
            recorded_at,
        });
    }

    /// Makes the tape end in at least so much silence, and returns how much it ends in.
    fn pause_for(&mut self, least: u64) -> u64 {
        let silence = match self.parts.last() {
            Some(&Part::Silence(silence)) => silence,
            _ => 0,
        };
        self.push_silence(least.saturating_sub(silence));
        silence.max(least)
    }

    pub(crate) fn finished(mut self) -> Self {
        self.pause_for(PAUSE);
        self
    }

    /// Splices another tape on.
    pub(crate) fn append(&mut self, other: Self) {
        let shifted = |entry: Entry| Entry {
            start: entry.start + self.length,
            end: entry.end + self.length,
            ..entry
        };
        self.entries.extend(other.entries.into_iter().map(shifted));
        self.length += other.length;
        self.parts.extend(other.parts);
        self.damage.extend(other.damage);
        self.warnings.extend(other.warnings);
        self.notes.extend(other.notes);
        self.format = self.format.or(other.format);
    }

    /// The tape, unless it has nothing on it.
    pub(crate) fn unless_blank(mut self, why: &str) -> Result<Self, Error> {
        if self.damage.is_empty()
            && self
                .parts
                .iter()
                .all(|part| matches!(part, Part::Silence(_)))
        {
            return Err(Error::invalid(why));
        }
        if self.entries.is_empty() && self.warnings.is_empty() {
            self.warnings.push(NO_PROGRAM.to_owned());
        }
        Ok(self.finished())
    }
}

impl Part {
    fn length(&self) -> u64 {
        match self {
            Self::Silence(duration) => *duration,
            Self::Program(program) => signal::duration(&program.tape_bytes()),
            Self::Signal(pulses) => pulses.iter().copied().map(u64::from).sum(),
        }
    }

    fn play(&self, pulses: &mut Pulses) {
        match self {
            Self::Silence(duration) => pulses.push(false, *duration),
            Self::Program(program) => pulses.push_bytes(&program.tape_bytes()),
            Self::Signal(durations) => {
                signal::levels(durations).for_each(|(high, duration)| pulses.push(high, duration))
            }
        }
    }
}
