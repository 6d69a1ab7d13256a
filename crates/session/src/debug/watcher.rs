//! The probe through which the debugger sees every instruction and every access.

use zeddy_machine::{Cpu, Executed, Probe};

use super::memory::Mirrors;
use super::{Debugger, DisplayTracker, LineCost};
use crate::Activity;
use crate::hit::{Access, BreakpointId, Cause, Hit};
use crate::state::SessionState;

/// Watches one stretch of running. No BASIC line starts inside a stretch.
pub(crate) struct Watcher<'a> {
    debugger: &'a mut Debugger,
    display: DisplayTracker,
    /// The line to charge for the time.
    line: Option<u16>,
    cost: LineCost,
    /// Whether to charge each instruction too.
    is_profiling: bool,
    is_halted: bool,
    /// The wait states of the step that is under way.
    waits: u64,
    is_stepping: bool,
    mirrors: Mirrors,
    caught: Option<(BreakpointId, Access)>,
    hit: Option<Hit>,
}

impl<'a> Watcher<'a> {
    pub(crate) fn new(debugger: &'a mut Debugger, state: &SessionState) -> Self {
        let activity = state.activity();
        let is_charged = debugger.is_profiling && activity == Activity::Running;
        Self {
            display: debugger.display.take().unwrap_or_default(),
            line: is_charged.then(|| state.current_line()).flatten(),
            cost: LineCost::default(),
            is_profiling: is_charged || debugger.is_profiling && activity == Activity::Unknown,
            is_halted: state.machine.cpu().halted,
            waits: 0,
            is_stepping: debugger.stops_at_each_instruction(),
            mirrors: Mirrors::of(&state.machine),
            caught: None,
            hit: None,
            debugger,
        }
    }

    /// Gives the debugger what has been learnt, and returns the breakpoint that has hit.
    pub(crate) fn finish(self) -> Option<Hit> {
        self.debugger.display = Some(self.display);
        if let Some(line) = self.line {
            self.debugger.profile.line(line).add_time(self.cost);
        }
        self.hit
    }

    fn check(&mut self, access: Access) -> bool {
        if self.caught.is_none() {
            let id = self.debugger.breakpoints.catching(&access, &self.mirrors);
            self.caught = id.map(|id| (id, access));
        }
        false
    }
}

impl Probe for Watcher<'_> {
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        let was_in_display = self.display.is_in_display();
        self.display.executed(step, cpu);
        let mut cost = LineCost::default();
        cost.charge(step, std::mem::take(&mut self.waits), was_in_display);
        self.cost.add_time(cost);
        let was_halted = std::mem::replace(&mut self.is_halted, cpu.halted);
        if self.is_profiling {
            let address = (!was_in_display && !was_halted).then_some(step.pc);
            self.debugger.profile.charge_instruction(address, cost);
        }
        let is_all_shown = self.debugger.steps_into_display;
        if let Some((id, access)) = self.caught.take() {
            let pc = step.pc;
            let cause = Cause::Access { pc, access };
            self.debugger.delayed_hit.get_or_insert(Hit { id, cause });
            if was_in_display || is_all_shown {
                self.hit = self.debugger.delayed_hit.take();
            }
        }
        if self.hit.is_none() && !self.display.is_in_display() {
            self.hit = self.debugger.delayed_hit.take();
        }
        self.hit.is_some() || self.is_stepping && (is_all_shown || self.display.is_in_program(cpu))
    }

    fn waited(&mut self, t_states: u64) {
        self.waits += t_states;
    }

    fn read(&mut self, address: u16, value: u8) -> bool {
        self.check(Access::Read { address, value })
    }

    fn write(&mut self, address: u16, old: u8, new: u8) -> bool {
        self.display.write(address, old, new);
        self.check(Access::Write { address, old, new })
    }

    fn input(&mut self, port: u16, value: u8) -> bool {
        self.check(Access::In { port, value })
    }

    fn output(&mut self, port: u16, value: u8) -> bool {
        self.check(Access::Out { port, value })
    }
}
