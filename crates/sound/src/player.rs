//! Plays chunks, a block of samples at a time.

use std::collections::VecDeque;

use zeddy_machine::Sound;

use crate::chip::Registers;
use crate::chunk::{Chunk, TimedSound};
use crate::mixer::Mixer;
use crate::playhead::{Plan, Playhead};

pub(crate) struct Player {
    seconds_a_sample: f64,
    /// In order of time, on the playhead's scale.
    sounds: VecDeque<TimedSound>,
    /// The time at which the last chunk ends, and the sound chip as it will be then.
    end: f64,
    registers: Registers,
    gain: f64,
    playhead: Playhead,
    mixer: Mixer,
}

impl Player {
    pub(crate) fn new(rate: u32) -> Self {
        Self {
            seconds_a_sample: 1.0 / f64::from(rate),
            sounds: VecDeque::new(),
            end: 0.0,
            registers: Registers::default(),
            gain: 0.0,
            playhead: Playhead::new(),
            mixer: Mixer::new(rate),
        }
    }

    pub(crate) fn append(&mut self, chunk: Chunk) {
        // The chip may have changed in time that was not heard.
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
        let place = self.sounds.iter().rposition(|timed| timed.time <= time);
        self.sounds.insert(
            place.map_or(0, |place| place + 1),
            TimedSound { time, sound },
        );
    }

    pub(crate) fn fill(&mut self, block: &mut [f32]) {
        let length = block.len() as f64 * self.seconds_a_sample;
        match self.playhead.advance(length, self.end) {
            Plan::Play { start, pace } => self.play(block, start, pace * self.seconds_a_sample),
            Plan::Hold => block.fill_with(|| self.mixer.next_sample(self.gain)),
            Plan::Rest if self.mixer.is_faded_out() => block.fill(0.0),
            Plan::Rest => block.fill_with(|| self.mixer.next_sample(0.0)),
        }
    }

    fn play(&mut self, block: &mut [f32], mut time: f64, step: f64) {
        for sample in block {
            while let Some(timed) = self.sounds.pop_front_if(|timed| timed.time < time + step) {
                self.mixer.apply(timed.sound, (timed.time - time) / step);
            }
            *sample = self.mixer.next_sample(self.gain);
            time += step;
        }
    }
}
