//! Gathers what there is to hear in each tick.

use zeddy_machine::{CLOCK_HZ, Machine, Sound, SoundEvent};
use zeddy_session::Session;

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
pub struct Chunk {
    /// In seconds.
    pub(crate) length: f64,
    pub(crate) gain: f64,
    /// The sound chips' registers at its start.
    pub(crate) registers: Registers,
    /// Timed from the start. The first edges of a tone may lie before it.
    pub(crate) sounds: Vec<TimedSound>,
}

impl Chunk {
    /// False for silence, which is not worth opening a device for.
    pub fn has_sound(&self) -> bool {
        let mut registers = self.registers;
        registers.hold_a_note() || self.sounds.iter().any(|timed| registers.apply(timed.sound))
    }
}

/// Follows one machine, and makes a chunk of each stretch that it runs.
#[derive(Default)]
pub struct Listener {
    clock: u64,
    registers: Registers,
    buzz: BuzzFilter,
}

impl Listener {
    /// The sound that a session has made since the last call. The first call starts the listening.
    ///
    /// `speed` is the multiple of true speed at which it ran, or `None` if that time was not paced:
    /// paused, rewinding or flat out. There is no chunk then, nor while the controls give silence,
    /// nor if it has run for a quarter of a second or more, which is taken for a jump in time.
    pub fn listen(
        &mut self,
        session: &mut Session,
        speed: Option<f64>,
        controls: Controls,
    ) -> Option<Chunk> {
        let events = session.take_sounds();
        session.set_listening(controls.gain() > 0.0);
        self.gather(session.machine(), &events, speed, controls)
    }

    /// As [`Self::listen`], for a bare machine and the events that have been taken from it.
    pub fn gather(
        &mut self,
        machine: &Machine,
        events: &[SoundEvent],
        speed: Option<f64>,
        controls: Controls,
    ) -> Option<Chunk> {
        let (start, registers) = (self.clock, self.registers);
        (self.clock, self.registers) = (machine.clock(), Registers::of(machine));
        let seconds = |clock: u64, speed| (clock as f64 - start as f64) / CLOCK_HZ as f64 / speed;
        let is_heard = |&speed: &f64| {
            let has_jumped = !(0.0..LONGEST_TICK).contains(&seconds(self.clock, speed));
            speed <= TOP_SPEED && controls.gain() > 0.0 && !has_jumped
        };
        let Some(speed) = speed.filter(is_heard) else {
            self.buzz = BuzzFilter::default();
            return None;
        };
        let timed = |SoundEvent { clock, sound }| TimedSound {
            time: seconds(clock, speed),
            sound,
        };
        let sounds = self.audible(events, start, controls.buzz);
        Some(Chunk {
            length: seconds(self.clock, speed),
            gain: controls.gain(),
            registers,
            sounds: sounds.into_iter().map(timed).collect(),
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
