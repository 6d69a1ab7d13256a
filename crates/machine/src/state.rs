//! A machine as data, for snapshots.

use serde::{Deserialize, Serialize};

use crate::chroma::Chroma;
use crate::printer::Printer;
use crate::quicksilva::QsSound;
use crate::sound::ZonX;
use crate::television::Television;
use crate::ula::{Circuit, Ula};
use crate::zxpand::Zxpand;
use crate::{Config, Cpu, Demand, Joystick, Keys, Machine, Rom, memory};

/// Thousands of years, and far from overflow.
const LATEST_CLOCK: u64 = 1 << 60;

/// All of a machine but its ROM and its tape, with named fields for a self-describing format.
///
/// Stored snapshots depend on these names and those of the parts: a field may be added with a
/// default, but none may be renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    config: Config,
    clock: u64,
    cpu: Cpu,
    #[serde(with = "serde_bytes")]
    ram: Vec<u8>,
    ula: Ula,
    television: Television,
    keys: Keys,
    chroma: Chroma,
    zonx: ZonX,
    #[serde(default)]
    qs_sound: QsSound,
    #[serde(default)]
    zxpand: Zxpand,
    #[serde(default)]
    joystick: Joystick,
    printer: Printer,
    pattern_page: Option<u8>,
    demands: Vec<Demand>,
    low_patterns_judged: bool,
}

/// A state that no machine could have been in.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the state of its {part} is impossible")]
pub struct StateError {
    part: &'static str,
}

impl State {
    fn check(&self) -> Result<(), StateError> {
        let require = |part, holds: bool| holds.then_some(()).ok_or(StateError { part });
        require("clock", self.clock < LATEST_CLOCK)?;
        require("memory", self.ram.len() == memory::SIZE)?;
        require("ULA", self.ula.is_valid(self.clock))?;
        require(
            "television",
            self.television.is_valid(self.clock, self.ula.vsync),
        )?;
        require("colour", self.television.border() == self.chroma.border())?;
        require("printer", self.printer.is_valid(self.clock))
    }
}

impl Machine {
    /// The machine's state. It holds no byte of the ROM.
    pub fn state(&self) -> State {
        let board = &self.board;
        State {
            config: board.config,
            clock: board.clock,
            cpu: self.cpu.clone(),
            ram: board.memory.ram_image(),
            ula: board.ula.clone(),
            television: board.television.clone(),
            keys: board.keys,
            chroma: board.chroma,
            zonx: board.zonx.clone(),
            qs_sound: board.qs_sound.clone(),
            zxpand: board.zxpand.clone(),
            joystick: board.joystick,
            printer: board.printer.clone(),
            pattern_page: board.pattern_page,
            demands: board.demands.clone(),
            low_patterns_judged: board.low_patterns_judged,
        }
    }

    /// The machine that had this state, with no tape in the player.
    pub fn from_state(mut state: State, rom: Rom) -> Result<Self, StateError> {
        state.ula.circuit = Circuit::of(state.config.model);
        state.check()?;
        let mut machine = Self::new(state.config, rom);
        machine.cpu = state.cpu;
        let board = &mut machine.board;
        board.clock = state.clock;
        board.zxpand = state.zxpand;
        board.rewire_memory(state.ram);
        board.follow_pc(machine.cpu.pc);
        board.ula = state.ula;
        board.television = state.television;
        board.keys = state.keys;
        board.chroma = state.chroma;
        board.zonx = state.zonx;
        board.qs_sound = state.qs_sound;
        board.joystick = state.joystick;
        board.printer = state.printer;
        board.pattern_page = state.pattern_page;
        board.demands = state.demands;
        board.low_patterns_judged = state.low_patterns_judged;
        Ok(machine)
    }
}
