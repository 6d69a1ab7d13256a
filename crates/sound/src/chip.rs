//! The AY sound chips of the ZON X-81 and of the Quicksilva board.

use aym::{AY_REGISTER_COUNT, AyMode, AymBackend, AymPrecise, SoundChip};
use zeddy_machine::{CLOCK_HZ, Machine, Sound};

/// How many chips there are. Each is known by its place: the ZON X-81's, then Quicksilva's.
pub(crate) const CHIPS: usize = 2;
const CHIP_HZ: [usize; CHIPS] = [CLOCK_HZ as usize / 2, Sound::QS_CHIP_HZ as usize];
/// The library can run at most this many of a chip's clocks in a sample.
const MOST_CLOCKS: usize = 64;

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

/// The chip, register and value, if a sound is a write to a chip.
pub(crate) fn as_write(sound: Sound) -> Option<(usize, u8, u8)> {
    match sound {
        Sound::Ay { register, value } => Some((0, register, value)),
        Sound::QsAy { register, value } => Some((1, register, value)),
        _ => None,
    }
}

/// Each chip's registers that have a part in the sound.
#[derive(Clone, Copy, Default)]
pub(crate) struct Registers([[u8; AY_REGISTER_COUNT]; CHIPS]);

impl Registers {
    pub(crate) fn of(machine: &Machine) -> Self {
        let chips = [machine.ay_registers(), machine.qs_registers()];
        Self(chips.map(|all| std::array::from_fn(|register| all[register])))
    }

    /// Takes a sound in if it is a write, and returns whether the sound can make a difference.
    pub(crate) fn apply(&mut self, sound: Sound) -> bool {
        let Some((chip, register, value)) = as_write(sound) else {
            return true;
        };
        let register = usize::from(register);
        let Some(held) = self.0[chip].get_mut(register) else {
            return false;
        };
        // Writing a shape starts the envelope again, even if it is the same shape.
        let is_change = *held != value || register == SHAPE;
        *held = value;
        is_change
    }

    /// The writes that turn these registers into those.
    pub(crate) fn writes_to(self, wanted: Self) -> impl Iterator<Item = Sound> {
        let changes = move |chip: usize| {
            (0..)
                .zip(self.0[chip].into_iter().zip(wanted.0[chip]))
                .filter(|(_, (held, wanted))| held != wanted)
                .map(|(register, (_, value))| (register, value))
        };
        let zonx = changes(0).map(|(register, value)| Sound::Ay { register, value });
        zonx.chain(changes(1).map(|(register, value)| Sound::QsAy { register, value }))
    }

    /// Whether a chip would sound for ever if left alone.
    pub(crate) fn hold_a_note(self) -> bool {
        self.0.iter().any(|chip| {
            (0..CHANNELS).any(|channel| {
                let volume = chip[FIRST_VOLUME + channel];
                if volume & USES_ENVELOPE != 0 {
                    LASTING_SHAPES.contains(&(chip[SHAPE] & SHAPE_BITS))
                } else {
                    volume & FIXED_VOLUME != 0 && !chip[MIXER] >> channel & TONE_AND_NOISE != 0
                }
            })
        })
    }
}

pub(crate) struct Chip {
    synthesiser: Box<AymPrecise>,
    /// How many of its samples make one of the device's. Only a headset's low rate needs several.
    oversampling: usize,
}

impl Chip {
    pub(crate) fn new(chip: usize, rate: u32) -> Self {
        let clock = CHIP_HZ[chip];
        let oversampling = clock.div_ceil(MOST_CLOCKS * rate as usize);
        let rate = rate as usize * oversampling;
        Self {
            synthesiser: Box::new(AymBackend::new(SoundChip::AY, AyMode::Mono, clock, rate)),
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
