//! Plays chunks for a device that has a clock of its own.

use crate::listener::Chunk;
use crate::playhead::{Plan, Playhead};
use crate::synthesiser::Synthesiser;

/// Takes chunks when the machine makes them, and gives samples when the device wants them.
pub struct Player {
    synthesiser: Synthesiser,
    playhead: Playhead,
}

impl Player {
    /// For a device that takes `rate` samples a second.
    pub fn new(rate: u32) -> Self {
        Self {
            synthesiser: Synthesiser::new(rate),
            playhead: Playhead::new(),
        }
    }

    /// Queues the next chunk.
    pub fn append(&mut self, chunk: Chunk) {
        self.synthesiser.append(chunk);
    }

    /// Makes the device's next samples. With no chunk left, notes hold for a moment and then fade.
    pub fn fill(&mut self, block: &mut [f32]) {
        let sound = &mut self.synthesiser;
        let length = block.len() as f64 * sound.seconds_a_sample;
        match self.playhead.advance(length, sound.end) {
            Plan::Play { start, pace } => sound.play(block, start, pace),
            Plan::Hold => block.fill_with(|| sound.mixer.next_sample(sound.gain)),
            Plan::Rest if sound.mixer.is_faded_out() => block.fill(0.0),
            Plan::Rest => block.fill_with(|| sound.mixer.next_sample(0.0)),
        }
    }
}
