//! Makes recordings as a cassette and a sound card would, from the published timings.

use std::f64::consts::TAU;
use std::io::{Cursor, Seek, Write};

use hound::{SampleFormat, WavSpec, WavWriter};
use zeddy_tape::{Options, Program};

/// A level, from -1 to 1, held for some seconds.
pub(crate) type Level = (f64, f64);

pub(crate) const LOW: f64 = -1.0;
pub(crate) const HIGH: f64 = 1.0;

pub(crate) fn silence(seconds: f64) -> Vec<Level> {
    vec![(LOW, seconds)]
}

/// Pulses of 150 µs high and low: four for a 0 and nine for a 1, then 1300 µs more of low.
pub(crate) fn saved(bytes: &[u8]) -> Vec<Level> {
    let bits = bytes
        .iter()
        .flat_map(|byte| (0..8).rev().map(move |place| byte >> place & 1));
    bits.flat_map(|bit| {
        [
            [(HIGH, 150e-6), (LOW, 150e-6)].repeat(4 + 5 * usize::from(bit)),
            silence(1300e-6),
        ]
        .concat()
    })
    .collect()
}

/// A small generator of its own, so that every run hears the same noise.
pub(crate) struct Noise(pub(crate) u64);

impl Noise {
    /// From 0 to 1.
    pub(crate) fn uniform(&mut self) -> f64 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Close to normal, with a deviation of 1.
    fn normal(&mut self) -> f64 {
        ((0..6).map(|_| self.uniform()).sum::<f64>() - 3.0) * 2f64.sqrt()
    }
}

/// What happens to a signal. Sizes are in units of the signal's own amplitude.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wear {
    pub(crate) rate: u32,
    pub(crate) speed: f64,
    /// The share by which the speed swings, slowly (wow) and quickly (flutter).
    pub(crate) wow: f64,
    /// The share of the level that is lost at the bottom of each slow fade.
    pub(crate) fading: f64,
    /// The corner, in Hz, of a dull head.
    pub(crate) treble: f64,
    /// The corner, in Hz, of AC coupling.
    pub(crate) bass: f64,
    /// The deviation of white noise.
    pub(crate) hiss: f64,
    pub(crate) hum: f64,
    pub(crate) offset: f64,
    pub(crate) clicks_per_second: f64,
    /// The signal's amplitude as a share of full scale. It is negative for an inverted recording.
    pub(crate) volume: f64,
    pub(crate) seed: u64,
}

impl Wear {
    pub(crate) const NONE: Self = Self {
        rate: 44_100,
        speed: 1.0,
        wow: 0.0,
        fading: 0.0,
        treble: f64::INFINITY,
        bass: 0.0,
        hiss: 0.0,
        hum: 0.0,
        offset: 0.0,
        clicks_per_second: 0.0,
        volume: 0.25,
        seed: 1,
    };

    /// A tired cassette on a cheap deck.
    pub(crate) const OLD: Self = Self {
        speed: 0.93,
        wow: 0.03,
        fading: 0.5,
        treble: 5000.0,
        bass: 300.0,
        hiss: 0.1,
        hum: 0.5,
        offset: 0.4,
        volume: -0.2,
        ..Self::NONE
    };

    pub(crate) fn play(self, levels: impl IntoIterator<Item = Level>) -> impl Iterator<Item = f32> {
        const CLICK: f64 = 3.0;
        const CLICK_SECONDS: f64 = 100e-6;
        let tick = 1.0 / f64::from(self.rate);
        let follow = move |hertz: f64| 1.0 - (-TAU * hertz * tick).exp();
        let (treble, bass, click_decay) = (
            follow(self.treble),
            follow(self.bass),
            (-tick / CLICK_SECONDS).exp(),
        );
        let (mut levels, mut noise) = (levels.into_iter(), Noise(self.seed));
        let (mut level, mut left, mut dulled, mut drift, mut click) =
            (LOW, 0.0, LOW, if bass > 0.0 { LOW } else { 0.0 }, 0.0);
        (0..).map_while(move |sample: u32| {
            let wave = |hertz: f64| (TAU * hertz * tick * f64::from(sample)).sin();
            let span = tick * self.speed * (1.0 + self.wow * (0.7 * wave(0.8) + 0.3 * wave(11.0)));
            // A sample is the mean of the levels during it.
            let (mut needed, mut sum) = (span, 0.0);
            while left < needed {
                (sum, needed) = (sum + level * left, needed - left);
                (level, left) = levels.next()?;
            }
            left -= needed;
            dulled += treble * ((sum + level * needed) / span - dulled);
            drift += bass * (dulled - drift);
            click = if noise.uniform() < self.clicks_per_second * tick {
                CLICK
            } else {
                click * click_decay
            };
            let signal = (dulled - drift) * (1.0 - self.fading * (1.0 + wave(0.37)) / 2.0);
            Some(
                (self.volume
                    * (signal
                        + click
                        + self.hiss * noise.normal()
                        + self.hum * wave(50.0)
                        + self.offset)) as f32,
            )
        })
    }
}

/// Writes interleaved samples as a WAV file of integers or, at 32 bits, of floats.
pub(crate) fn write_wav(
    out: impl Write + Seek,
    rate: u32,
    bits: u16,
    channels: u16,
    samples: impl IntoIterator<Item = f32>,
) {
    let sample_format = if bits == 32 {
        SampleFormat::Float
    } else {
        SampleFormat::Int
    };
    let mut writer = WavWriter::new(
        out,
        WavSpec {
            channels,
            sample_rate: rate,
            bits_per_sample: bits,
            sample_format,
        },
    )
    .unwrap();
    for sample in samples {
        match sample_format {
            SampleFormat::Float => writer.write_sample(sample),
            SampleFormat::Int => writer.write_sample(
                (sample.clamp(-1.0, 1.0) * ((1 << (bits - 1)) - 1) as f32).round() as i32,
            ),
        }
        .unwrap();
    }
    writer.finalize().unwrap();
}

pub(crate) fn wav(
    rate: u32,
    bits: u16,
    channels: u16,
    samples: impl IntoIterator<Item = f32>,
) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    write_wav(&mut file, rate, bits, channels, samples);
    file.into_inner()
}

/// A program with a REM of so many random bytes, as it goes to tape under a one-letter name.
pub(crate) fn random_program(size: usize, noise: &mut Noise) -> Program {
    let remark: String = (0..size)
        .map(|_| format!("\\{:02X}", (noise.uniform() * 256.0) as u8))
        .collect();
    let parsed =
        zeddy_basic::listing::parse(&format!("1 REM {remark}\n2 PRINT 1"), &Default::default())
            .unwrap();
    Program::new(&[0x37], &parsed.image).unwrap()
}

/// How some readings of a known program came out.
#[derive(Debug, Default)]
pub(crate) struct Outcomes {
    pub(crate) exact: u32,
    pub(crate) exact_with_warning: u32,
    pub(crate) wrong_with_warning: u32,
    pub(crate) wrong_in_silence: u32,
}

impl Outcomes {
    pub(crate) fn count(&mut self, program: &Program, rate: u32, samples: &[f32]) {
        let file = wav(rate, 32, 1, samples.iter().copied());
        let tape = zeddy_tape::read("side.wav".as_ref(), &file, &Options::default());
        let verdict = tape.map(|tape| (tape.programs().eq([program]), tape.warnings().is_empty()));
        *match verdict.unwrap_or_default() {
            (true, true) => &mut self.exact,
            (true, false) => &mut self.exact_with_warning,
            (false, false) => &mut self.wrong_with_warning,
            (false, true) => &mut self.wrong_in_silence,
        } += 1;
    }
}

/// Reads an old tape many times, each with up to 4 ms of its image lost to silence or to crackle.
pub(crate) fn brief_faults(program: &Program, trials: u32) -> Outcomes {
    const RATE: u32 = 22_050;
    let levels = [silence(0.5), saved(&program.tape_bytes()), silence(0.3)].concat();
    let clean: Vec<f32> = Wear {
        rate: RATE,
        ..Wear::OLD
    }
    .play(levels)
    .collect();
    let (mut noise, mut outcomes) = (Noise(7), Outcomes::default());
    for trial in 0..trials {
        let start = ((0.15 + 0.75 * noise.uniform()) * clean.len() as f64) as usize;
        let length = (noise.uniform() * 0.004 * f64::from(RATE)) as usize;
        let mut samples = clean.clone();
        // From none, through about the signal's own size, to five times that.
        let crackle = (trial % 6) as f32 * 0.35;
        for sample in &mut samples[start..start + length] {
            *sample = clean[start] + crackle * (noise.uniform() - 0.5) as f32;
        }
        outcomes.count(program, RATE, &samples);
    }
    outcomes
}
