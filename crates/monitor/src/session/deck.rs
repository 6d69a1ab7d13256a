//! The cassette deck: its tape, its buttons, and a motor that runs while the machine listens.

use std::path::PathBuf;

use zeddy_basic::sysvar;
use zeddy_machine::{Cpu, Executed, Machine, Probe, Traps};
use zeddy_tape::{Computer, Program, Tape};

use super::{Session, Warned};
use crate::Activity;
use crate::hardware::{end_of, kilobytes_for_basic, ramtop_needed_by};
use crate::world::{Input, Motor, Start, entered};
use crate::zxpand::Card;

const RAM_START: u32 = 0x4000;
const KILOBYTE: u32 = 1024;
/// BASIC starts with RAMTOP no higher than this, however much RAM there is.
pub(super) const USUAL_RAMTOP: u32 = 0x8000;
/// The RAMTOPs that a large program may be given.
const HIGHER_RAMTOPS: [u16; 2] = [0xC000, 0xFF00];

/// The automatic motor looks at the machine once in this many frames.
const MOTOR_INTERVAL: u64 = 10;
/// How long it looks, in T-states.
const LISTENING_TIME: u64 = 8000;
/// A loader reads the port this often in that time, and BASIC scanning the keyboard does not.
const LISTENING_READS: u32 = 32;

/// Why a tape cannot be opened on a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpenError {
    /// Its program does not fit in the RAM.
    #[error("the program needs {needed}K of RAM, and the machine has {fitted}K")]
    TooBig {
        /// The least that would do, in kilobytes.
        needed: u32,
        /// What there is for BASIC, in kilobytes.
        fitted: u32,
    },
    /// The RAMTOP that was asked for would lie in the program or beyond the RAM.
    #[error(
        "RAMTOP cannot be {ramtop}: with this program and RAM it may be from {least} to {most}"
    )]
    BadRamtop {
        /// What was asked for.
        ramtop: u16,
        /// The lowest that leaves room for the program and its stack.
        least: u32,
        /// The end of the RAM.
        most: u32,
    },
    /// Its program is a ZX80's and the firmware a ZX81's, or the other way about.
    #[error("this is a {0} program, which the firmware that is running cannot load")]
    OtherComputer(Computer),
}

impl Session {
    /// Resets the machine, inserts a tape and queues the keys that load its first program, or the
    /// one that it is then wound to.
    /// It does not resume a paused session.
    pub fn open(&mut self, tape: Tape, start: Start) -> Result<(), OpenError> {
        tape.programs()
            .take(1)
            .try_for_each(|first| self.check_fit(first))?;
        let mut commands = self
            .ramtop_for(&tape)?
            .map(ramtop_commands)
            .unwrap_or_default();
        match self.firmware().is_zx80() {
            // It has no RAMTOP, and its programs have no names.
            true => commands = vec!["LOAD".to_owned()],
            false => commands.push("LOAD \"\"".to_owned()),
        }
        self.reset();
        self.warned = Warned::default();
        self.set_traps();
        self.insert_tape(tape);
        self.input(Input::Open(start));
        self.is_starting = true;
        self.input(Input::Type(
            commands.iter().flat_map(|line| entered(line)).collect(),
        ));
        self.unsaved.note_opening();
        self.card = Card::default();
        Ok(())
    }

    /// Chooses the RAMTOP that [`Self::open`] sets before it loads. With none, it leaves BASIC's
    /// own unless a program on the tape needs more.
    pub fn set_ramtop(&mut self, ramtop: Option<u16>) {
        self.hardware.ramtop = ramtop;
    }

    /// Puts a tape in the deck, rewound. A LOAD that is waiting gets it.
    pub fn insert_tape(&mut self, tape: Tape) {
        self.input(Input::InsertTape(tape));
    }

    /// The tape in the deck. Its position and motion are the machine's.
    pub fn tape(&self) -> Option<&Tape> {
        self.world.tape.as_ref()
    }

    /// Names the folder of the tape's file, where `LOAD "NAME"` looks for a file `name.p`.
    pub fn set_tape_folder(&mut self, folder: PathBuf) {
        self.tape_folder = Some(folder);
    }

    /// Plays the tape until it is stopped or a LOAD is complete.
    pub fn play_tape(&mut self) {
        self.drive(true, Motor::Manual);
    }

    /// Stops the tape until it is played or the next LOAD starts.
    pub fn stop_tape(&mut self) {
        self.drive(false, Motor::Manual);
    }

    /// Winds the tape to a position, in T-states from its start.
    pub fn wind_tape(&mut self, position: u64) {
        self.input(Input::Wind(
            position.min(self.machine().cassette().length()),
        ));
    }

    pub(super) fn drive(&mut self, is_playing: bool, motor: Motor) {
        self.input(Input::Drive { is_playing, motor });
    }

    pub(super) fn check_fit(&self, program: &Program) -> Result<(), OpenError> {
        if (program.computer() == Computer::Zx80) != self.firmware().is_zx80() {
            return Err(OpenError::OtherComputer(program.computer()));
        }
        let needed = (end_of(program) - RAM_START).div_ceil(KILOBYTE);
        let fitted = kilobytes_for_basic(self.machine().config().ram);
        match needed > fitted {
            true => Err(OpenError::TooBig { needed, fitted }),
            false => Ok(()),
        }
    }

    /// The RAMTOP to set before loading a tape, if BASIC's own will not do.
    fn ramtop_for(&self, tape: &Tape) -> Result<Option<u16>, OpenError> {
        let most = RAM_START + KILOBYTE * kilobytes_for_basic(self.machine().config().ram);
        let mut needs = tape.programs().map(ramtop_needed_by);
        if let Some(ramtop) = self.hardware.ramtop {
            let least = needs.next().unwrap_or(RAM_START + KILOBYTE);
            let is_possible = (least..=most).contains(&ramtop.into());
            return is_possible
                .then_some(Some(ramtop))
                .ok_or(OpenError::BadRamtop {
                    ramtop,
                    least,
                    most,
                });
        }
        // A small loader may chain a large part, and RAMTOP cannot be raised then.
        let needed = needs.max().unwrap_or(0);
        let possible = || {
            HIGHER_RAMTOPS
                .into_iter()
                .filter(|&ramtop| u32::from(ramtop) <= most)
        };
        let enough = possible().find(|&ramtop| u32::from(ramtop) >= needed);
        Ok(enough
            .or(possible().next_back())
            .filter(|_| needed > USUAL_RAMTOP))
    }

    /// Serves loaders that no hook tells of: a program's own, or an unknown ROM's.
    pub(super) fn work_motor(&mut self) {
        let machine = self.machine();
        if self.world.assistant.motor == Motor::Manual
            || !machine.frames().is_multiple_of(MOTOR_INTERVAL)
        {
            return;
        }
        let is_playing = machine.cassette().is_playing();
        let end_of_signal = self.tape().map_or(0, Tape::end_of_signal);
        if !is_playing && machine.tape_position() >= end_of_signal {
            return;
        }
        let is_in_known_load = self.firmware().is_known() && self.activity() == Activity::Loading;
        if is_playing != (is_in_known_load || is_listening(machine)) {
            self.drive(!is_playing, Motor::Automatic);
        }
    }
}

/// RAMTOP takes effect at the next NEW.
fn ramtop_commands(ramtop: u16) -> Vec<String> {
    let bytes = (sysvar::RAMTOP..).zip(ramtop.to_le_bytes());
    bytes
        .map(|(address, byte)| format!("POKE {address},{byte}"))
        .chain(["NEW".to_owned()])
        .collect()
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
