//! Turns sounds into samples.

use std::f64::consts::TAU;

use zeddy_machine::Sound;

use crate::chip::{CHIPS, Chip, as_write};
use crate::steps::Steps;

// Shares of full scale. Bare square waves are harsh, so they get less than the chip.
const CHIP_LEVEL: f64 = 0.4;
const SYNC_LEVEL: f64 = 0.25;
const TAPE_LEVEL: f64 = 0.2;
/// A steady level drains away as through a capacitor with this corner.
const COUPLING_HZ: f64 = 15.0;
/// The seconds in which the gain can go from full to nothing. A sudden change would click.
const FADE: f64 = 0.01;

pub(crate) struct Mixer {
    rate: u32,
    /// Each is made at the first write to it, since it is the costly part.
    chips: [Option<Chip>; CHIPS],
    steps: Steps,
    is_sync_on: bool,
    is_tape_high: bool,
    steady_level: f64,
    gain: f64,
}

impl Mixer {
    pub(crate) fn new(rate: u32) -> Self {
        Self {
            rate,
            chips: Default::default(),
            steps: Steps::new(),
            is_sync_on: false,
            is_tape_high: false,
            steady_level: 0.0,
            gain: 0.0,
        }
    }

    /// Makes a sound happen `phase` of the way (0 to 1) through the next sample.
    pub(crate) fn apply(&mut self, sound: Sound, phase: f64) {
        if let Some((chip, register, value)) = as_write(sound) {
            let chip = self.chips[chip].get_or_insert_with(|| Chip::new(chip, self.rate));
            return chip.write(register, value);
        }
        let (wire, is_set, level) = match sound {
            Sound::Sync(is_on) => (&mut self.is_sync_on, is_on, -SYNC_LEVEL),
            Sound::TapeIn(is_high) => (&mut self.is_tape_high, is_high, TAPE_LEVEL),
            _ => return,
        };
        if *wire != is_set {
            *wire = is_set;
            self.steps.add(phase, if is_set { level } else { -level });
        }
    }

    pub(crate) fn is_faded_out(&self) -> bool {
        self.gain == 0.0
    }

    /// The next sample, with the gain moving towards `gain`.
    pub(crate) fn next_sample(&mut self, gain: f64) -> f32 {
        let seconds = 1.0 / f64::from(self.rate);
        let chips: f64 = self.chips.iter_mut().flatten().map(Chip::next_sample).sum();
        let level = self.steps.next_sample() + chips * CHIP_LEVEL;
        self.steady_level += (level - self.steady_level) * TAU * COUPLING_HZ * seconds;
        self.gain = gain.clamp(self.gain - seconds / FADE, self.gain + seconds / FADE);
        ((level - self.steady_level) * self.gain).clamp(-1.0, 1.0) as f32
    }
}
