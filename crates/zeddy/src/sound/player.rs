//! Performs passages, a block of samples at a time.

use std::collections::VecDeque;

use zeddy_machine::Sound;

use super::chip::Registers;
use super::mixer::Mixer;
use super::playhead::{Plan, Playhead};
use super::score::{Cue, Passage};

pub(super) struct Player {
    seconds_a_sample: f64,
    /// In order of time, on the playhead's scale.
    cues: VecDeque<Cue>,
    /// The time at which the last passage ends, and the sound chip as it will be then.
    end: f64,
    registers: Registers,
    gain: f64,
    playhead: Playhead,
    mixer: Mixer,
}

impl Player {
    pub(super) fn new(rate: u32) -> Self {
        Self {
            seconds_a_sample: 1.0 / f64::from(rate),
            cues: VecDeque::new(),
            end: 0.0,
            registers: Registers::default(),
            gain: 0.0,
            playhead: Playhead::new(),
            mixer: Mixer::new(rate),
        }
    }

    pub(super) fn append(&mut self, passage: Passage) {
        // The chip may have changed in time that was not heard.
        for sound in self.registers.writes_to(passage.registers) {
            self.schedule(self.end, sound);
        }
        for cue in passage.cues {
            self.schedule(self.end + cue.time, cue.sound);
        }
        self.end += passage.length;
        self.gain = passage.gain;
    }

    fn schedule(&mut self, time: f64, sound: Sound) {
        if let Sound::Ay { register, value } = sound {
            self.registers.write(register, value);
        }
        let place = self.cues.iter().rposition(|cue| cue.time <= time);
        self.cues
            .insert(place.map_or(0, |place| place + 1), Cue { time, sound });
    }

    pub(super) fn fill(&mut self, block: &mut [f32]) {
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
            while let Some(cue) = self.cues.pop_front_if(|cue| cue.time < time + step) {
                self.mixer.apply(cue.sound, (cue.time - time) / step);
            }
            *sample = self.mixer.next_sample(self.gain);
            time += step;
        }
    }
}
