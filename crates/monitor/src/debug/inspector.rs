//! The probe through which the debugger sees every instruction and every access.

use zeddy_machine::{Cpu, Executed, Probe};

use super::memory::Mirrors;
use super::{Debugger, DisplayTracker, LineCost};
use crate::hit::{Access, BreakpointId, Direction, Hit};
use crate::world::World;
use crate::{Activity, basic};

/// Watches one stretch of running. No BASIC line starts inside a stretch.
pub(crate) struct Inspector<'a> {
    debugger: &'a mut Debugger,
    display: DisplayTracker,
    /// The line to charge for the time.
    line: Option<u16>,
    cost: LineCost,
    is_stepping: bool,
    mirrors: Mirrors,
    caught: Option<(BreakpointId, Access)>,
    hit: Option<Hit>,
}

impl<'a> Inspector<'a> {
    pub(crate) fn new(debugger: &'a mut Debugger, world: &World) -> Self {
        let is_charged =
            debugger.is_profiling && world.assistant.status.activity == Activity::Running;
        Self {
            display: debugger.display.take().unwrap_or_default(),
            line: basic::current_line(&world.machine).filter(|_| is_charged),
            cost: LineCost::default(),
            is_stepping: debugger
                .goal
                .as_ref()
                .is_some_and(|goal| !goal.is_in_basic()),
            mirrors: Mirrors::of(&world.machine),
            caught: None,
            hit: None,
            debugger,
        }
    }

    /// Gives the debugger what has been learnt, and returns the breakpoint that has hit.
    pub(crate) fn finish(self) -> Option<Hit> {
        self.debugger.display = Some(self.display);
        if let Some(line) = self.line {
            let total = self.debugger.profile.line(line);
            total.t_states += self.cost.t_states;
            total.display_t_states += self.cost.display_t_states;
        }
        self.hit
    }

    fn check(&mut self, access: Access) -> bool {
        if self.caught.is_none() {
            self.caught = self
                .debugger
                .breakpoints
                .catching(&access, &self.mirrors)
                .map(|id| (id, access));
        }
        false
    }
}

impl Probe for Inspector<'_> {
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        let was_in_display = self.display.is_in_display();
        self.display.executed(step, cpu);
        self.cost.charge(step, was_in_display);
        let is_all_shown = self.debugger.steps_into_display;
        if let Some((id, access)) = self.caught.take() {
            self.debugger
                .delayed_hit
                .get_or_insert(Hit::of_access(id, access, step.pc));
            if was_in_display || is_all_shown {
                self.hit = self.debugger.delayed_hit.take();
            }
        }
        if self.hit.is_none() && !self.display.is_in_display() {
            self.hit = self.debugger.delayed_hit.take();
        }
        self.hit.is_some() || self.is_stepping && (is_all_shown || self.display.is_in_program(cpu))
    }

    fn read(&mut self, address: u16, value: u8) -> bool {
        self.check(Access::Read { address, value })
    }

    fn write(&mut self, address: u16, old: u8, new: u8) -> bool {
        self.display.write(address, old, new);
        self.check(Access::Write { address, old, new })
    }

    fn input(&mut self, port: u16, value: u8) -> bool {
        self.check(Access::Port {
            direction: Direction::In,
            port,
            value,
        })
    }

    fn output(&mut self, port: u16, value: u8) -> bool {
        self.check(Access::Port {
            direction: Direction::Out,
            port,
            value,
        })
    }
}
