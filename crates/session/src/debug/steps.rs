//! Knows when a step is over.

use zeddy_machine::Machine;
use zeddy_z80::Instruction;

use super::LONGEST_DISPLAY;
use crate::basic;
use crate::hooks::Hook;
use crate::state::{Events, SessionState};

const JP_HL: u8 = 0xE9;
const PREFIX_IX: u8 = 0xDD;
const PREFIX_IY: u8 = 0xFD;

/// How far to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// One instruction.
    Instruction,
    /// One instruction, with the whole of any call or repeat that it makes.
    Over,
    /// Until the running subroutine has returned.
    Out,
    /// To the start of the next BASIC line.
    Line,
    /// The same, with the whole of any GOSUB on the way.
    LineOver,
}

/// What an instruction does to the flow of control.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    /// A call, a repeat or HALT, after which the CPU comes to the next instruction, at this address.
    Detour(u16),
    Return,
    /// JP (HL) and its like, with which a routine that has taken its return address goes back.
    JumpToRegister,
    Onward,
}

impl Flow {
    fn of_next_instruction(machine: &Machine) -> Self {
        let instruction = Instruction::decode(machine.cpu().pc, |address| machine.peek(address));
        match instruction.bytes() {
            _ if instruction.is_return() => Self::Return,
            [JP_HL] | [PREFIX_IX | PREFIX_IY, JP_HL] => Self::JumpToRegister,
            _ if instruction.can_be_stepped_over() => Self::Detour(instruction.end()),
            _ => Self::Onward,
        }
    }
}

#[derive(Clone, Copy)]
enum Target {
    /// The next instruction, or this time if the CPU is halted for good or a mark comes first.
    Next { limit: u64 },
    /// The instruction after a detour, with the stack as it was.
    AfterDetour { next: u16, sp: u16 },
    /// A return that leaves the stack above this.
    Caller { sp: u16 },
    /// The start of a BASIC line, within at most so many GOSUBs.
    Line { deepest: usize },
}

/// A step in progress.
#[derive(Clone)]
pub(crate) struct Goal {
    target: Target,
    /// The program's last instruction, and the stack pointer before it.
    last: Option<(Flow, u16)>,
    pub(crate) is_met: bool,
}

impl Goal {
    pub(crate) fn new(step: Step, state: &SessionState, is_at_boundary: bool) -> Self {
        let sp = state.machine.cpu().sp;
        let line = |deepest| Target::Line { deepest };
        let target = match (step, Flow::of_next_instruction(&state.machine)) {
            (Step::Line, _) => line(usize::MAX),
            (Step::LineOver, _) => line(state.gosub_stack().len()),
            (Step::Out, _) if is_at_boundary => Target::Caller { sp },
            (Step::Over, Flow::Detour(next)) if is_at_boundary => Target::AfterDetour { next, sp },
            _ => Target::Next {
                limit: state.clock() + LONGEST_DISPLAY,
            },
        };
        Self {
            target,
            last: None,
            is_met: false,
        }
    }

    pub(crate) fn is_in_basic(&self) -> bool {
        matches!(self.target, Target::Line { .. })
    }

    /// Notes the instruction that is about to run, and gives the time by which to stop.
    pub(super) fn prepare(
        &mut self,
        state: &SessionState,
        is_at_boundary: bool,
        next_mark: Option<u64>,
    ) -> Option<u64> {
        if is_at_boundary {
            let flow = Flow::of_next_instruction(&state.machine);
            self.last = Some((flow, state.machine.cpu().sp));
        }
        let Target::Next { limit } = &mut self.target else {
            return None;
        };
        *limit = next_mark.map_or(*limit, |mark| mark.min(*limit));
        Some(*limit)
    }

    pub(super) fn judge(&mut self, state: &SessionState, events: Events, is_at_boundary: bool) {
        let cpu = state.machine.cpu();
        let has_returned = matches!(self.last, Some((Flow::Return, before)) if before != cpu.sp);
        let has_jumped_back = has_returned || matches!(self.last, Some((Flow::JumpToRegister, _)));
        let is_above = |sp: u16| cpu.sp.wrapping_sub(sp).cast_signed() > 0;
        self.is_met = match self.target {
            Target::Line { deepest } => match events.hook {
                Some(Hook::LineStart) => {
                    state.is_at_program_line() && state.gosub_stack().len() <= deepest
                }
                Some(Hook::EditorWait) => state.is_ready() && !basic::is_in_input(&state.machine),
                _ => false,
            },
            Target::Next { limit } => is_at_boundary || state.clock() >= limit,
            _ if !is_at_boundary => false,
            Target::AfterDetour { next, sp } => {
                is_above(sp) || cpu.sp == sp && (cpu.pc == next || has_jumped_back)
            }
            Target::Caller { sp } => has_returned && is_above(sp),
        };
    }
}
