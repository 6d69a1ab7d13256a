//! The probe through which the debugger sees every instruction and every access.

use zeddy_machine::{Cpu, Executed, Fetches, Follower, Machine, Probe, Stop, Traps};

use super::profile::Meter;
use super::watched::{Kind, Watched};
use super::{Debugger, DisplayTracker};
use crate::Activity;
use crate::hit::{Access, BreakpointId, Cause, Hit};
use crate::state::SessionState;

/// Watches one stretch of running. No BASIC line starts inside a stretch.
pub(crate) struct Watcher<'a> {
    debugger: &'a mut Debugger,
    display: DisplayTracker,
    /// Set if the time is to be charged.
    meter: Option<Meter>,
    watched: Watched,
    is_stepping: bool,
    /// Whether only an access can stop the run, so that it can take the fast path.
    is_following: bool,
    caught: Option<(BreakpointId, Access)>,
    hit: Option<Hit>,
}

impl<'a> Watcher<'a> {
    pub(crate) fn new(debugger: &'a mut Debugger, state: &SessionState) -> Self {
        let meter = match state.activity() {
            _ if !debugger.is_profiling => None,
            Activity::Running => Some(debugger.profile.meter(state.current_line())),
            Activity::Unknown => Some(debugger.profile.meter(None)),
            _ => None,
        };
        let is_stepping = debugger.stops_at_each_instruction();
        Self {
            display: debugger.display.take().unwrap_or_default(),
            meter,
            watched: debugger.breakpoints.take_watched(&state.machine),
            is_stepping,
            is_following: !is_stepping && debugger.delayed_hit.is_none(),
            caught: None,
            hit: None,
            debugger,
        }
    }

    /// Runs on the fast path until an access is caught. Its hit may have to wait for the display to
    /// finish, and only the plain path can stop there.
    pub(crate) fn run(&mut self, machine: &mut Machine, until: u64, traps: &Traps) -> Stop {
        if self.is_following {
            let frames = machine.frames();
            let stop = machine.run_followed(until, traps, self);
            let has_other_cause = machine.frames() != frames
                || machine.clock() >= until
                || machine.card_command().is_some();
            if stop != Stop::Probe || self.hit.is_some() || has_other_cause {
                return stop;
            }
            self.is_following = false;
        }
        machine.run_probed(until, traps, self)
    }

    /// Gives the debugger what has been learnt, and returns the breakpoint that has hit.
    pub(crate) fn finish(self) -> Option<Hit> {
        self.debugger.display = Some(self.display);
        self.debugger.breakpoints.watched = Some(self.watched);
        if let Some(meter) = self.meter {
            self.debugger.profile.read(meter);
        }
        self.hit
    }

    /// Returns whether to leave the fast path.
    #[cold]
    #[inline(never)]
    fn check(&mut self, access: Access) -> bool {
        if self.caught.is_none() {
            let breakpoints = &self.debugger.breakpoints;
            let id = breakpoints.catching(&access, &self.watched.mirrors);
            self.caught = id.map(|id| (id, access));
        }
        self.is_following && self.caught.is_some()
    }

    #[cold]
    #[inline(never)]
    fn pass_each(&mut self, fetches: Fetches, sp: u16) {
        for (step, pc) in fetches.steps() {
            self.passed(&step, pc, sp);
        }
    }
}

impl Follower for Watcher<'_> {
    #[inline(always)]
    fn passed(&mut self, step: &Executed, pc: u16, sp: u16) {
        if let Some(meter) = &mut self.meter {
            meter.charge(step, self.display.is_in_display());
        }
        self.display.pass(step, pc, sp);
    }

    #[inline(always)]
    fn skipped(&mut self, fetches: Fetches, sp: u16) {
        if self.display.may_end(sp, fetches.end()) {
            self.pass_each(fetches, sp);
        } else if let Some(meter) = &mut self.meter {
            meter.charge_fetches(fetches, self.display.is_in_display());
        }
    }
}

impl Probe for Watcher<'_> {
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        let was_in_display = self.display.is_in_display();
        self.passed(step, cpu.pc, cpu.sp);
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

    #[inline(always)]
    fn waited(&mut self, t_states: u64) {
        if let Some(meter) = &mut self.meter {
            meter.waits += t_states;
        }
    }

    #[inline(always)]
    fn read(&mut self, address: u16, value: u8) -> bool {
        self.watched.has(Kind::Read, address) && self.check(Access::Read { address, value })
    }

    #[inline(always)]
    fn write(&mut self, address: u16, old: u8, new: u8) -> bool {
        self.display.write(address, old, new);
        self.watched.has(Kind::Write, address) && self.check(Access::Write { address, old, new })
    }

    #[inline(always)]
    fn input(&mut self, port: u16, value: u8) -> bool {
        self.watched.has(Kind::Port, port) && self.check(Access::In { port, value })
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) -> bool {
        self.watched.has(Kind::Port, port) && self.check(Access::Out { port, value })
    }
}

#[cfg(test)]
mod tests {
    use zeddy_basic::{listing, sysvar};
    use zeddy_machine::CLOCK_HZ;
    use zeddy_tape::{Program, Tape};

    use super::*;
    use crate::{Breakpoint, Profile, Reason, Session, Setup};

    /// It has SLOW, the picture that PAUSE draws without NMIs, FAST and an error.
    const SOURCE: &str = "10 FOR I=1 TO 5\n20 PRINT AT I,I;\"A\"\n30 NEXT I\n40 PAUSE 5\n50 FAST\n60 LET A=SIN 1\n70 PRINT Q";

    /// Each hit with its time, and the profile.
    fn watch(session: &Session, may_follow: bool) -> (Vec<(u64, Hit)>, Profile) {
        let (mut state, mut debugger) = (session.now().clone(), session.debugger.clone());
        let (end, traps, mut hits) = (state.clock() + 2 * CLOCK_HZ, state.traps(), Vec::new());
        while state.clock() < end {
            let mut watcher = Watcher::new(&mut debugger, &state);
            watcher.is_following &= may_follow;
            state.run_by(end, |machine, until| watcher.run(machine, until, &traps));
            hits.extend(watcher.finish().map(|hit| (state.clock(), hit)));
        }
        (hits, debugger.profile)
    }

    #[test]
    fn the_fast_path_gives_the_plain_paths_hits_and_profile() {
        let image = listing::parse(SOURCE, &Default::default()).unwrap().image;
        let mut start = Session::new(Setup::default());
        start
            .open(Tape::of_programs(Program::untitled("", &image)))
            .unwrap();
        let (number, condition) = (10, None);
        start
            .debugger_mut()
            .add_breakpoint(Breakpoint::Line { number, condition });
        assert!(matches!(
            start.advance(10 * CLOCK_HZ),
            Reason::Breakpoint(_)
        ));
        start.debugger_mut().set_profiling(true);
        let stack = start.machine().cpu().sp;
        for breakpoint in [
            Breakpoint::Error,
            Breakpoint::Write(stack - 20..=stack - 10),
            Breakpoint::Read(sysvar::CDFLAG..=sysvar::CDFLAG),
            Breakpoint::Port(0xFD),
        ] {
            let mut session = start.clone();
            session.debugger_mut().add_breakpoint(breakpoint.clone());
            let (fast, plain) = (watch(&session, true), watch(&session, false));
            let lines: Vec<_> = plain.1.lines().map(|(number, _)| number).collect();
            assert_eq!(lines, [10, 20, 30, 40, 50, 60, 70], "{breakpoint}");
            assert!(!plain.0.is_empty(), "{breakpoint}");
            assert_eq!(fast.0, plain.0, "{breakpoint}");
            assert!(fast.1 == plain.1, "{breakpoint}");
        }
    }
}
