//! Gathers what there is to hear in each tick.

use zeddy_machine::{CLOCK_HZ, Machine, Sound, SoundEvent};

use crate::buzz::BuzzFilter;
use crate::chip::Registers;
use crate::controls::Controls;

/// At any more times true speed than this, sound is only a screech.
const TOP_SPEED: f64 = 4.0;
/// In seconds. A clock that has moved further in one tick has jumped.
const LONGEST_TICK: f64 = 0.25;

/// A sound and its time in seconds.
pub(crate) struct TimedSound {
    pub(crate) time: f64,
    pub(crate) sound: Sound,
}

/// One tick's sound. Chunks are played end to end, whatever lay between them.
pub(crate) struct Chunk {
    /// In seconds.
    pub(crate) length: f64,
    pub(crate) gain: f64,
    /// The sound chip as the chunk finds it.
    pub(crate) registers: Registers,
    /// Timed from the start. The first edges of a tone may lie before it.
    pub(crate) sounds: Vec<TimedSound>,
}

impl Chunk {
    /// Whether it is worth opening a device for.
    pub(crate) fn has_sound(&self) -> bool {
        let mut registers = self.registers;
        registers.hold_a_note() || self.sounds.iter().any(|timed| registers.apply(timed.sound))
    }
}

/// Makes each chunk from the machine as the last tick left it.
#[derive(Default)]
pub(crate) struct ChunkBuilder {
    clock: u64,
    registers: Registers,
    buzz: BuzzFilter,
}

impl ChunkBuilder {
    /// The chunk since the last call, unless that time is not to be heard.
    pub(crate) fn next_chunk(
        &mut self,
        machine: &Machine,
        events: &[SoundEvent],
        speed: Option<f64>,
        controls: Controls,
    ) -> Option<Chunk> {
        let start = std::mem::replace(&mut self.clock, machine.clock());
        let registers = std::mem::replace(&mut self.registers, Registers::of(machine));
        let speed = speed.filter(|&speed| speed <= TOP_SPEED && controls.gain() > 0.0);
        let seconds = |clock: u64, speed| (clock as f64 - start as f64) / CLOCK_HZ as f64 / speed;
        let has_not_jumped =
            |&speed: &f64| (0.0..LONGEST_TICK).contains(&seconds(self.clock, speed));
        let Some(speed) = speed.filter(has_not_jumped) else {
            self.buzz = BuzzFilter::default();
            return None;
        };
        let sounds = self
            .audible(events, start, controls.buzz)
            .into_iter()
            .map(|SoundEvent { clock, sound }| TimedSound {
                time: seconds(clock, speed),
                sound,
            })
            .collect();
        Some(Chunk {
            length: seconds(self.clock, speed),
            gain: controls.gain(),
            registers,
            sounds,
        })
    }

    fn audible(&mut self, events: &[SoundEvent], start: u64, wants_buzz: bool) -> Vec<SoundEvent> {
        let mut heard = Vec::new();
        // After a small step back in time, some events belong to what was already played.
        let this_tick = start..=self.clock;
        for event in events.iter().filter(|it| this_tick.contains(&it.clock)) {
            match event.sound {
                Sound::Sync(is_on) if !wants_buzz => {
                    heard.extend(self.buzz.pass(event.clock, is_on))
                }
                _ => heard.push(*event),
            }
        }
        heard
    }
}
