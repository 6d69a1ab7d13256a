//! Has a firmware check statements, out of sight.
//!
//! Each firmware has its own corners of syntax, and its own rounding of the values that it hides
//! after numbers. So only its own code can say what it would store.

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::sysvar;
use zeddy_machine::{CLOCK_HZ, Config, Machine, Rom, Stop, Traps};

use super::{STACK_ENTRY, memory, poke, poke_word};

/// The check returns to this address, with or without a report.
const DONE: u16 = sysvar::PROGRAM;
const TEXT: u16 = DONE + 1;
/// More than any statement that fits on the screen needs.
const MOST_ROOM: usize = 12 * 1024;
const LONGEST_CHECK: u64 = 10 * CLOCK_HZ;
const NO_REPORT: u8 = 0xFF;

/// A machine with no display and no program, which runs nothing but the syntax check.
pub(super) struct Checker {
    machine: Machine,
    traps: Traps,
    /// The firmware's routine that checks the statement at CH_ADD.
    routine: u16,
}

impl Checker {
    pub(super) fn new(rom: &Rom, routine: u16) -> Self {
        let mut traps = Traps::new();
        traps.insert(DONE);
        Self {
            machine: Machine::new(Config::default(), rom.clone()),
            traps,
            routine,
        }
    }

    /// A statement as it is stored, with its hidden values and NEWLINE. `None` if the firmware
    /// refuses it, or cannot check it in `room` bytes.
    pub(super) fn stored(&mut self, statement: &[u8], room: usize) -> Option<&[u8]> {
        if statement.len() >= room / 2 {
            return None;
        }
        let machine = &mut self.machine;
        let end = TEXT + statement.len() as u16 + 1;
        let stack = TEXT + room.min(MOST_ROOM) as u16 - STACK_ENTRY;
        poke(machine, TEXT, &[statement, &[NEWLINE]].concat());
        // FLAGS of 0 asks for a check and not a run.
        poke(machine, sysvar::ERR_NR, &[NO_REPORT, 0]);
        for (address, value) in [
            (sysvar::E_LINE, TEXT),
            (sysvar::CH_ADD, TEXT),
            (sysvar::STKBOT, end),
            (sysvar::STKEND, end),
            (sysvar::MEM, sysvar::MEMBOT),
            (sysvar::ERR_SP, stack),
            (stack, DONE),
        ] {
            poke_word(machine, address, value);
        }
        let cpu = machine.cpu_mut();
        (cpu.pc, cpu.sp, cpu.iy) = (self.routine, stack, sysvar::ERR_NR);

        let deadline = machine.clock() + LONGEST_CHECK;
        while machine.run(deadline, &self.traps) != Stop::Trap(DONE) {
            if machine.clock() >= deadline {
                return None;
            }
        }
        let memory = memory(machine);
        let is_accepted = memory.byte(sysvar::ERR_NR) == NO_REPORT;
        is_accepted.then(|| memory.between(TEXT, memory.word(sysvar::STKBOT)))
    }
}
