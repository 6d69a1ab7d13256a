//! Finds out who wrote a byte, by replaying history.

use std::fmt;

use zeddy_machine::{Cpu, Executed, Probe};

use super::memory::Mirrors;
use crate::basic;
use crate::history::History;
use crate::state::{Activity, SessionState};

/// So many of the latest stretches between keyframes are searched whatever they changed.
const THOROUGH_STRETCHES: usize = 4;

/// A write to memory. It prints as one line that says who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Write {
    /// The time just after it.
    pub clock: u64,
    /// The address of the instruction.
    pub pc: u16,
    /// The BASIC line that was running.
    pub line: Option<u16>,
    /// The byte before.
    pub old: u8,
    /// The byte after.
    pub new: u8,
    /// Whether it was no instruction at all, but a poke, an instant load or a reset.
    pub by_host: bool,
}

impl fmt::Display for Write {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            clock,
            pc,
            old,
            new,
            ..
        } = self;
        match self.line {
            _ if self.by_host => write!(f, "a poke, load or reset")?,
            Some(line) => write!(f, "line {line} (instruction at ${pc:04X})")?,
            None => write!(f, "the instruction at ${pc:04X}")?,
        }
        write!(f, " wrote {new} over {old} at clock {clock}")
    }
}

pub(crate) fn last_write(history: &History, now: &SessionState, address: u16) -> Option<Write> {
    let mut later = now;
    history
        .keyframes_until(now.clock())
        .enumerate()
        .find_map(|(age, keyframe)| {
            let end = std::mem::replace(&mut later, keyframe);
            let has_changed = keyframe.machine.peek(address) != end.machine.peek(address);
            (has_changed || age < THOROUGH_STRETCHES)
                .then(|| last_write_between(history, keyframe, end.clock(), address))?
        })
}

fn last_write_between(
    history: &History,
    keyframe: &SessionState,
    end: u64,
    address: u16,
) -> Option<Write> {
    let (mut state, traps) = (keyframe.clone(), keyframe.traps());
    let mut inputs = history.inputs_after(state.clock()).peekable();
    let mut last = None;
    while state.clock() < end {
        let is_running = state.automation.status.activity == Activity::Running;
        let mut watcher = Watcher {
            cell: state.machine.cell(address),
            mirrors: Mirrors::of(&state.machine),
            bytes: None,
            pc: 0,
        };
        state.run(
            inputs.peek().map_or(end, |(time, _)| end.min(*time)),
            &traps,
            Some(&mut watcher),
        );
        let (clock, pc) = (state.clock(), watcher.pc);
        if let Some((old, new)) = watcher.bytes {
            let line = basic::current_line(&state.machine).filter(|_| is_running);
            last = Some(Write {
                clock,
                pc,
                line,
                old,
                new,
                by_host: false,
            });
        }
        while let Some((_, input)) = inputs.next_if(|(time, _)| *time <= clock) {
            let old = state.machine.peek(address);
            state.apply(input);
            let new = state.machine.peek(address);
            if old != new || input.writes(address) {
                last = Some(Write {
                    clock,
                    pc,
                    line: None,
                    old,
                    new,
                    by_host: true,
                });
            }
        }
    }
    last
}

struct Watcher {
    cell: u16,
    mirrors: Mirrors,
    bytes: Option<(u8, u8)>,
    pc: u16,
}

impl Probe for Watcher {
    fn executed(&mut self, step: &Executed, _: &Cpu) -> bool {
        self.pc = step.pc;
        self.bytes.is_some()
    }

    fn write(&mut self, address: u16, old: u8, new: u8) -> bool {
        if self.mirrors.cell(address) == self.cell {
            self.bytes = Some((old, new));
        }
        false
    }
}
