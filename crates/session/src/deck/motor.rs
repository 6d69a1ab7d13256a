//! Runs the tape while the machine listens to it, for loaders that no hook tells of.

use zeddy_machine::{Cpu, Executed, Machine, Probe, Traps};
use zeddy_tape::Tape;

use super::DeckControls;
use crate::Activity;
use crate::state::Motor;

/// The automatic motor looks at the machine once in this many frames.
const MOTOR_INTERVAL: u64 = 10;
/// How long it looks, in T-states.
const LISTENING_TIME: u64 = 8000;
/// A loader reads the port this often in that time, and BASIC scanning the keyboard does not.
const LISTENING_READS: u32 = 32;

impl DeckControls<'_> {
    /// Serves a program's own loader, or an unknown ROM's. It is called after every frame.
    pub(crate) fn work_motor(&mut self) {
        let (now, machine) = (&self.timeline.now, self.timeline.machine());
        if now.automation.motor == Motor::Manual || !machine.frames().is_multiple_of(MOTOR_INTERVAL)
        {
            return;
        }
        let is_playing = machine.cassette().is_playing();
        let end_of_signal = now.tape().map_or(0, Tape::end_of_signal);
        if !is_playing && machine.tape_position() >= end_of_signal {
            return;
        }
        let is_in_known_load = now.firmware.is_known() && now.activity() == Activity::Loading;
        if is_playing != (is_in_known_load || is_listening(machine)) {
            self.drive(!is_playing, Motor::Automatic);
        }
    }
}

/// Tries a copy of the machine for a moment, to see whether it polls the tape with no display.
fn is_listening(machine: &Machine) -> bool {
    let mut trial = machine.clone();
    let mut reads = ReadCounter::default();
    let end = trial.clock() + LISTENING_TIME;
    while trial.clock() < end && !reads.is_decided() {
        trial.run_probed(end, &Traps::new(), &mut reads);
    }
    reads.count >= LISTENING_READS && !reads.is_interrupted
}

#[derive(Default)]
struct ReadCounter {
    count: u32,
    is_interrupted: bool,
}

impl ReadCounter {
    fn is_decided(&self) -> bool {
        self.is_interrupted || self.count >= LISTENING_READS
    }
}

impl Probe for ReadCounter {
    fn executed(&mut self, step: &Executed, _: &Cpu) -> bool {
        self.is_interrupted |= step.interrupt.is_some();
        self.is_decided()
    }

    fn input(&mut self, port: u16, _: u8) -> bool {
        let is_tape_port = port.is_multiple_of(2);
        self.count += u32::from(is_tape_port);
        false
    }
}
