//! The limits on all that one opening reads, however many files a zip or a command line holds.

use crate::format::MB;
use crate::signal::{MAX_LENGTH, SECOND};
use crate::{Error, Time};

/// The edges of signals that are kept as they came. An hour of a loader's data has 14 million.
const MAX_PULSES: usize = 16_000_000;
/// Each byte of a TZX file allows this many more steps of playing. A byte of ones has 144 levels.
const STEPS_PER_BYTE: usize = 160;
/// The size of the files that are not recordings.
const MAX_BYTES: u64 = 32 * MB;
const MAX_PROGRAMS: usize = 100_000;
/// The length of the recordings, counted once for each channel: the longest tape, in stereo.
const MAX_SOUND: u64 = 2 * MAX_LENGTH;

/// What has been used so far.
#[derive(Default)]
pub(crate) struct Allowance {
    bytes: u64,
    programs: usize,
    sound: u64,
    pulses_kept: usize,
    steps_granted: usize,
    steps_spent: usize,
    /// A limit has been passed, so there is no use in going on to the next file.
    pub(crate) is_exceeded: bool,
}

impl Allowance {
    pub(crate) fn read_bytes(&mut self, count: u64) -> Result<(), Error> {
        self.bytes = self.bytes.saturating_add(count);
        self.check(self.bytes <= MAX_BYTES, || Error::TooLarge {
            kind: "all the files that are opened together",
            limit: MAX_BYTES,
        })
    }

    pub(crate) fn keep_programs(&mut self, count: usize) -> Result<(), Error> {
        self.programs += count;
        self.check(self.programs <= MAX_PROGRAMS, || {
            Error::Invalid(format!("too large: the limit is {MAX_PROGRAMS} programs"))
        })
    }

    /// The time that a recording with so many channels may still take.
    pub(crate) fn sound_left(&self, channels: usize) -> u64 {
        MAX_LENGTH.min(MAX_SOUND.saturating_sub(self.sound) / channels as u64)
    }

    /// Refuses a recording that is going to be too long, before it is heard.
    pub(crate) fn expect_sound(&mut self, length: u64, channels: usize) -> Result<(), Error> {
        if length <= self.sound_left(channels) {
            return Ok(());
        }
        let length_given = format!("this file gives its length as {}", Time(length));
        self.hear_sound(length, channels)
            .map_err(|error| Error::Invalid(format!("{error}; {length_given}")))
    }

    pub(crate) fn hear_sound(&mut self, length: u64, channels: usize) -> Result<(), Error> {
        let is_within = length <= self.sound_left(channels);
        self.sound = self
            .sound
            .saturating_add(length.saturating_mul(channels as u64));
        self.check(is_within, || {
            let hours = MAX_LENGTH / SECOND / 3600;
            Error::Invalid(format!(
                "too long: the limit for a tape is {hours} hours, and for all its channels together {}",
                2 * hours
            ))
        })
    }

    pub(crate) fn pulses_to_keep(&self) -> usize {
        MAX_PULSES.saturating_sub(self.pulses_kept)
    }

    pub(crate) fn keep_pulses(&mut self, count: usize) -> Result<(), Error> {
        self.pulses_kept += count;
        self.check(self.pulses_kept <= MAX_PULSES, too_many_pulses)
    }

    /// The steps of playing that are left. Loops and compression can ask for any number.
    pub(crate) fn steps(&self) -> usize {
        (MAX_PULSES.saturating_add(self.steps_granted)).saturating_sub(self.steps_spent)
    }

    pub(crate) fn grant_steps_for(&mut self, bytes: usize) {
        let steps = bytes.saturating_mul(STEPS_PER_BYTE);
        self.steps_granted = self.steps_granted.saturating_add(steps);
    }

    pub(crate) fn spend_steps(&mut self, count: usize) -> Result<(), Error> {
        self.steps_spent = self.steps_spent.saturating_add(count);
        self.check(self.steps() > 0, too_many_pulses)
    }

    fn check(&mut self, is_within: bool, error: impl FnOnce() -> Error) -> Result<(), Error> {
        self.is_exceeded |= !is_within;
        if is_within { Ok(()) } else { Err(error()) }
    }
}

pub(crate) fn too_many_pulses() -> Error {
    Error::Invalid(format!(
        "too long: the limit is {} million pulses besides those of programs",
        MAX_PULSES / 1_000_000
    ))
}
