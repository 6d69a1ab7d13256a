//! The ZON X-81's AY sound chip.

use aym::{AY_REGISTER_COUNT, AyMode, AymBackend, AymPrecise, SoundChip};
use zeddy_machine::{CLOCK_HZ, Machine, Sound};

const CHIP_HZ: usize = CLOCK_HZ as usize / 2;
/// The library can run at most 64 of the chip's clocks in a sample.
const LOWEST_RATE: usize = CHIP_HZ.div_ceil(64);

const CHANNELS: usize = 3;
/// A clear bit here lets a channel's tone through, and one three places up its noise.
const MIXER: usize = 7;
const TONE_AND_NOISE: u8 = 0b1001;
const FIRST_VOLUME: usize = 8;
const FIXED_VOLUME: u8 = 0x0F;
const USES_ENVELOPE: u8 = 0x10;
const SHAPE: usize = 13;
const SHAPE_BITS: u8 = 0x0F;
/// The envelopes that repeat, or end at full volume.
const LASTING_SHAPES: [u8; 6] = [8, 10, 11, 12, 13, 14];

/// The registers that have a part in the sound.
#[derive(Clone, Copy, Default)]
pub(crate) struct Registers([u8; AY_REGISTER_COUNT]);

impl Registers {
    pub(crate) fn of(machine: &Machine) -> Self {
        let all = machine.ay_registers();
        Self(std::array::from_fn(|register| all[register]))
    }

    /// Returns whether the write can make a difference.
    pub(crate) fn write(&mut self, register: u8, value: u8) -> bool {
        let register = usize::from(register);
        let Some(held) = self.0.get_mut(register) else {
            return false;
        };
        // Writing a shape starts the envelope again.
        std::mem::replace(held, value) != value || register == SHAPE
    }

    /// The writes that turn these registers into those.
    pub(crate) fn writes_to(self, wanted: Self) -> impl Iterator<Item = Sound> {
        (0..)
            .zip(self.0.into_iter().zip(wanted.0))
            .filter(|(_, (held, wanted))| held != wanted)
            .map(|(register, (_, value))| Sound::Ay { register, value })
    }

    /// Whether the chip would sound for ever if left alone.
    pub(crate) fn hold_a_note(self) -> bool {
        (0..CHANNELS).any(|channel| {
            let volume = self.0[FIRST_VOLUME + channel];
            if volume & USES_ENVELOPE != 0 {
                LASTING_SHAPES.contains(&(self.0[SHAPE] & SHAPE_BITS))
            } else {
                volume & FIXED_VOLUME != 0 && !self.0[MIXER] >> channel & TONE_AND_NOISE != 0
            }
        })
    }
}

pub(crate) struct Chip {
    synthesiser: Box<AymPrecise>,
    /// How many of its samples make one of the device's. Only a headset's low rate needs several.
    oversampling: usize,
}

impl Chip {
    pub(crate) fn new(rate: u32) -> Self {
        let oversampling = LOWEST_RATE.div_ceil(rate as usize);
        let rate = rate as usize * oversampling;
        Self {
            synthesiser: Box::new(AymBackend::new(SoundChip::AY, AyMode::Mono, CHIP_HZ, rate)),
            oversampling,
        }
    }

    pub(crate) fn write(&mut self, register: u8, value: u8) {
        self.synthesiser.write_register(register, value);
    }

    /// From 0 to about 0.7 for each of the three channels.
    pub(crate) fn next_sample(&mut self) -> f64 {
        let samples = (0..self.oversampling).map(|_| self.synthesiser.next_sample().left);
        samples.sum::<f64>() / self.oversampling as f64
    }
}
