//! Writes down what there is to hear in each tick.

use zeddy_machine::{CLOCK_HZ, Machine, Sound, SoundEvent};

use super::Controls;
use super::buzz::BuzzFilter;
use super::chip::Registers;

/// At any more times true speed than this, sound is only a screech.
const TOP_SPEED: f64 = 4.0;
/// In seconds. A clock that has moved further in one tick has jumped.
const LONGEST_TICK: f64 = 0.25;

/// A sound and its time in seconds.
pub(super) struct Cue {
    pub(super) time: f64,
    pub(super) sound: Sound,
}

/// One tick's sound. Passages are played end to end, whatever lay between them.
pub(super) struct Passage {
    /// In seconds.
    pub(super) length: f64,
    pub(super) gain: f64,
    /// The sound chip as the passage finds it.
    pub(super) registers: Registers,
    /// Timed from the start. The first edges of a tone may lie before it.
    pub(super) cues: Vec<Cue>,
}

impl Passage {
    /// Whether it is worth opening a device for.
    pub(super) fn has_sound(&self) -> bool {
        let mut registers = self.registers;
        registers.hold_a_note()
            || self.cues.iter().any(|cue| match cue.sound {
                Sound::Ay { register, value } => registers.write(register, value),
                _ => true,
            })
    }
}

/// The machine as the last tick left it.
#[derive(Default)]
pub(super) struct Score {
    clock: u64,
    registers: Registers,
    buzz: BuzzFilter,
}

impl Score {
    /// The passage since the last call, unless that time is not to be heard.
    pub(super) fn next_passage(
        &mut self,
        machine: &Machine,
        events: &[SoundEvent],
        speed: Option<f64>,
        controls: Controls,
    ) -> Option<Passage> {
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
        let cues = self
            .audible(events, start, controls.buzz)
            .into_iter()
            .map(|SoundEvent { clock, sound }| Cue {
                time: seconds(clock, speed),
                sound,
            })
            .collect();
        Some(Passage {
            length: seconds(self.clock, speed),
            gain: controls.gain(),
            registers,
            cues,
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
