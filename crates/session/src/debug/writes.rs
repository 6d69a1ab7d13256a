//! Finds out who wrote a byte, by replaying history.

use std::fmt;

use zeddy_machine::{Cpu, Executed, Probe};

use super::memory::Mirrors;
use crate::DebugView;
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
        let (clock, pc, old, new) = (self.clock, self.pc, self.old, self.new);
        match self.line {
            _ if self.by_host => write!(f, "a poke, load or reset")?,
            Some(line) => write!(f, "line {line} (instruction at ${pc:04X})")?,
            None => write!(f, "the instruction at ${pc:04X}")?,
        }
        write!(f, " wrote {new} over {old} at clock {clock}")
    }
}

impl DebugView<'_> {
    /// The write that gave a byte its value, if history goes back so far.
    ///
    /// Beyond the last few seconds it passes over stretches at whose end the byte was unchanged.
    pub fn last_write(self, address: u16) -> Option<Write> {
        let (history, mut end) = (&self.timeline.history, &self.timeline.now);
        for (age, keyframe) in history.keyframes_until(end.clock()).enumerate() {
            let has_changed = keyframe.machine.peek(address) != end.machine.peek(address);
            if (has_changed || age < THOROUGH_STRETCHES)
                && let Some(write) = last_write_between(history, keyframe, end.clock(), address)
            {
                return Some(write);
            }
            end = keyframe;
        }
        None
    }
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
        let is_running = state.activity() == Activity::Running;
        let mut watcher = Watcher {
            cell: state.machine.cell(address),
            mirrors: Mirrors::of(&state.machine),
            bytes: None,
            pc: 0,
        };
        let until = inputs.peek().map_or(end, |(time, _)| end.min(*time));
        state.run(until, &traps, Some(&mut watcher));
        let (clock, pc) = (state.clock(), watcher.pc);
        let write = |(old, new), line, by_host| Write {
            clock,
            pc,
            line,
            old,
            new,
            by_host,
        };
        if let Some(bytes) = watcher.bytes {
            let line = is_running.then(|| state.current_line()).flatten();
            last = Some(write(bytes, line, false));
        }
        while let Some((_, input)) = inputs.next_if(|(time, _)| *time <= clock) {
            let old = state.machine.peek(address);
            state.apply(input);
            let new = state.machine.peek(address);
            if old != new || input.writes(address) {
                last = Some(write((old, new), None, true));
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
