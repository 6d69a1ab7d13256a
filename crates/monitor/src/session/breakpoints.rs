//! Setting and removing breakpoints.

use zeddy_basic::Memory;

use super::Session;
use crate::debug;
use crate::{Breakpoint, BreakpointId, CommandError, Condition, DebugNotice, Hit, Notice};

impl Session {
    /// Sets a breakpoint. One on a BASIC line needs a [known](crate::Firmware::is_known) firmware.
    pub fn add_breakpoint(&mut self, breakpoint: Breakpoint) -> BreakpointId {
        if let Some(address) = breakpoint.instruction_address() {
            self.traps.insert(address);
        }
        self.debugger.breakpoints.add(breakpoint)
    }

    /// Changes a breakpoint, which keeps its number.
    pub fn replace_breakpoint(&mut self, id: BreakpointId, breakpoint: Breakpoint) {
        self.debugger.breakpoints.replace(id, breakpoint);
        self.debugger.has_stale_traps = true;
    }

    /// Removes a breakpoint, and says whether there was one.
    pub fn remove_breakpoint(&mut self, id: BreakpointId) -> bool {
        self.debugger.has_stale_traps = true;
        self.debugger.breakpoints.remove(id)
    }

    /// Removes every breakpoint. Their numbers are not used again.
    pub fn clear_breakpoints(&mut self) {
        self.debugger.has_stale_traps = true;
        self.debugger.breakpoints.clear();
    }

    /// The breakpoints, oldest first.
    pub fn breakpoints(&self) -> &[(BreakpointId, Breakpoint)] {
        self.debugger.breakpoints.all()
    }

    /// The breakpoint at which the machine stands, if it has not moved since.
    pub fn last_hit(&self) -> Option<&Hit> {
        self.debugger.last_hit.as_ref()
    }

    /// A condition, which may use the symbols. They are looked up each time that it is tested.
    pub fn parse_condition(&self, text: &str) -> Result<Condition, CommandError> {
        Condition::new(text, self.symbols())
    }

    /// Ties a breakpoint to its address as it was typed, such as `draw+3`, so that it moves whenever
    /// the symbols do. It does nothing for an address that has no label in it.
    pub fn follow_label(&mut self, id: BreakpointId, address: &str) {
        let is_label = |term: &str| self.symbols().is_label(term.trim());
        if address.split(['+', '-']).any(is_label) && !address.contains('@') {
            self.debugger.breakpoints.anchor(id, address.trim());
        }
    }

    /// The label that a breakpoint follows, and whether it exists. Without it, the breakpoint sleeps.
    pub fn breakpoint_label(&self, id: BreakpointId) -> Option<(&str, bool)> {
        let breakpoints = &self.debugger.breakpoints;
        Some((breakpoints.label(id)?, breakpoints.lost_label(id).is_none()))
    }

    /// What to say if a breakpoint is on a line that a program lacks.
    pub(crate) fn missing_line(&self, id: BreakpointId, program: Memory) -> Option<Notice> {
        let &Breakpoint::Line { number, .. } = self.debugger.breakpoints.get(id)? else {
            return None;
        };
        let mut numbers = program.lines().map(|line| line.number);
        if numbers.clone().any(|other| other == number) {
            return None;
        }
        let next = numbers.find(|&other| other > number);
        Some(Notice::Debugger(DebugNotice::NoSuchLine {
            id,
            number,
            next,
        }))
    }

    pub(super) fn move_breakpoints_with_labels(&mut self) {
        let (symbols, cpu) = (&self.debugger.symbols, self.world.machine.cpu());
        let find = |text: &str| debug::parse_address(text, symbols, cpu).ok();
        for id in self.debugger.breakpoints.follow(find) {
            let label = self
                .debugger
                .breakpoints
                .label(id)
                .unwrap_or_default()
                .to_owned();
            self.notify(Notice::Debugger(DebugNotice::LabelLost { id, label }));
        }
        self.debugger.has_stale_traps = true;
    }
}
