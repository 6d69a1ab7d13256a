//! A debugger's view of the bus.

use crate::graphics::FETCH;
use crate::{Cpu, Interrupt};

/// One step of the CPU: an instruction, a display byte or a halted cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Executed {
    /// The program counter before it.
    pub pc: u16,
    /// When it started.
    pub start: u64,
    /// When it ended, after the response to any interrupt.
    pub end: u64,
    /// Whether it was a halted cycle.
    pub is_halted: bool,
    /// The interrupt that the CPU accepted after it.
    pub interrupt: Option<Interrupt>,
}

/// Watches [`Machine::run_probed`](crate::Machine::run_probed). When a method returns true, the run
/// stops at the end of the step.
#[allow(unused_variables)]
pub trait Probe {
    /// A step has ended, leaving the CPU as `cpu`.
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        false
    }

    /// The CPU read data or an operand. Opcode fetches do not count.
    fn read(&mut self, address: u16, value: u8) -> bool {
        false
    }

    /// The CPU wrote `new` to an address that held `old`. ROM ignores it.
    fn write(&mut self, address: u16, old: u8, new: u8) -> bool {
        false
    }

    /// An NMI held the CPU for some T-states of this step, which may be none.
    fn waited(&mut self, t_states: u64) {}

    /// The CPU read a port.
    fn input(&mut self, port: u16, value: u8) -> bool {
        false
    }

    /// The CPU wrote to a port.
    fn output(&mut self, port: u16, value: u8) -> bool {
        false
    }
}

/// Steps in a row that each only fetch, with no wait or interrupt: characters and the HALT that
/// ends them, or halted cycles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fetches {
    /// The program counter before the first.
    pub pc: u16,
    /// When the first started.
    pub start: u64,
    /// How many there are, which may be none.
    pub count: u64,
    /// Whether they are halted cycles, which leave the program counter as it is.
    pub is_halted: bool,
}

impl Fetches {
    /// When the last ended.
    #[inline(always)]
    pub fn end(self) -> u64 {
        self.start + self.count * FETCH
    }

    /// All of them as if they were one step.
    #[inline(always)]
    pub fn as_one(self) -> Executed {
        Executed {
            pc: self.pc,
            start: self.start,
            end: self.end(),
            is_halted: self.is_halted,
            interrupt: None,
        }
    }

    /// Each of them, with the program counter after it.
    #[inline(always)]
    pub fn steps(self) -> impl Iterator<Item = (Executed, u16)> {
        let pc_after = move |count| {
            self.pc
                .wrapping_add(if self.is_halted { 0 } else { count as u16 })
        };
        (0..self.count).map(move |number| {
            let (pc, start) = (pc_after(number), self.start + number * FETCH);
            let one = Self {
                pc,
                start,
                count: 1,
                ..self
            };
            (one.as_one(), pc_after(number + 1))
        })
    }
}

/// A probe for [`Machine::run_followed`](crate::Machine::run_followed), which is compiled into the
/// fast path. It sees every access, and each step through one of three methods.
///
/// Most steps come here, where they cannot stop the run. The rest go to [`Probe::executed`], as does
/// any in which an access has asked to stop.
#[allow(unused_variables)]
pub trait Follower: Probe {
    /// If false, no time is spent on steps, and the start of any that it is shown may be wrong.
    const SEES_STEPS: bool = true;

    /// A step has ended, leaving these in PC and SP.
    #[inline(always)]
    fn passed(&mut self, step: &Executed, pc: u16, sp: u16) {}

    /// Some steps have ended, all with this stack pointer.
    #[inline(always)]
    fn skipped(&mut self, fetches: Fetches, sp: u16) {}
}

/// Watches nothing.
impl Probe for () {}

impl Follower for () {
    const SEES_STEPS: bool = false;
}
