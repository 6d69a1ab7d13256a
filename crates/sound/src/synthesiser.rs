//! Joins chunks end to end, and makes their samples.

use std::collections::VecDeque;

use zeddy_machine::Sound;

use crate::chip::Registers;
use crate::listener::{Chunk, TimedSound};
use crate::mixer::Mixer;

/// Makes one channel of samples from -1 to 1. Its times are in seconds since its first chunk.
pub struct Synthesiser {
    pub(crate) seconds_a_sample: f64,
    /// Those that have yet to be played, in order of time.
    sounds: VecDeque<TimedSound>,
    /// The time at which the last chunk ends, and the sound chips as they will be then.
    pub(crate) end: f64,
    registers: Registers,
    pub(crate) gain: f64,
    pub(crate) mixer: Mixer,
}

impl Synthesiser {
    /// Makes `rate` samples for each second.
    pub fn new(rate: u32) -> Self {
        Self {
            seconds_a_sample: 1.0 / f64::from(rate),
            sounds: VecDeque::new(),
            end: 0.0,
            registers: Registers::default(),
            gain: 0.0,
            mixer: Mixer::new(rate),
        }
    }

    /// The samples of the next chunk. Any part of a sample that is left over goes to the one after.
    pub fn samples(&mut self, chunk: Chunk) -> Vec<f32> {
        let (step, start) = (self.seconds_a_sample, self.end);
        self.append(chunk);
        let [first, end] = [start, self.end].map(|time| (time / step).floor());
        let mut samples = vec![0.0; (end - first) as usize];
        self.play(&mut samples, first * step, 1.0);
        samples
    }

    pub(crate) fn append(&mut self, chunk: Chunk) {
        // A chip may have changed in time that was not heard.
        for sound in self.registers.writes_to(chunk.registers) {
            self.schedule(self.end, sound);
        }
        for timed in chunk.sounds {
            self.schedule(self.end + timed.time, timed.sound);
        }
        self.end += chunk.length;
        self.gain = chunk.gain;
    }

    fn schedule(&mut self, time: f64, sound: Sound) {
        self.registers.apply(sound);
        let earlier = self.sounds.iter().rposition(|timed| timed.time <= time);
        let place = earlier.map_or(0, |place| place + 1);
        self.sounds.insert(place, TimedSound { time, sound });
    }

    /// Fills a block with the sound from `time` on, at `pace` times its proper speed.
    pub(crate) fn play(&mut self, block: &mut [f32], mut time: f64, pace: f64) {
        let step = pace * self.seconds_a_sample;
        for sample in block {
            while let Some(timed) = self.sounds.pop_front_if(|timed| timed.time < time + step) {
                self.mixer.apply(timed.sound, (timed.time - time) / step);
            }
            *sample = self.mixer.next_sample(self.gain);
            time += step;
        }
    }
}
