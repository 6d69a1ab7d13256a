//! A debugger's view of the bus.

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

/// Watches nothing.
impl Probe for () {}
