//! Stepping and running backwards.

use anyhow::Result;
use serde_json::Value;
use zeddy_machine::CLOCK_HZ;
use zeddy_session::{Hit, Reason, Session, Step, Until};

use crate::client::Request;
use crate::state::Stop;
use crate::{Adapter, stepping};

/// How much history is replayed at a time in looking for a breakpoint, latest first.
const STRETCH: u64 = 5 * CLOCK_HZ;
/// A replay does not stop where it starts, so each stretch runs this far into the next.
const OVERLAP: u64 = CLOCK_HZ / 50;

impl Adapter {
    pub(crate) fn step_back(&mut self, request: &Request, session: &mut Session) -> Result<Value> {
        let by_instruction = stepping::is_by_instruction(request)?;
        if self.execution.steps_in_code(session)? || by_instruction {
            session.debugger_mut().back(1)?;
            let has_left_code =
                !by_instruction && !Stop::anywhere(session).is_in_machine_code(session);
            if !has_left_code || session.debugger_mut().back_line(1).is_err() {
                self.stop("step", Stop::at_instruction(session), session);
                return Ok(Value::Null);
            }
        } else if let Err(error) = session.debugger_mut().back_line(1) {
            // The editor has taken the program for running, and needs to hear that it has stopped.
            self.tell(error);
        }
        self.stop("step", Stop::in_basic(session), session);
        Ok(Value::Null)
    }

    /// Goes back to the last breakpoint that the program passed or, with none, to its first line.
    pub(crate) fn run_back(&mut self, session: &mut Session) -> Value {
        let found = last_hit_before(session);
        let clock = match found {
            Some((clock, _)) => clock,
            None => first_line(session),
        };
        session.debugger_mut().seek(clock);
        session.pause();
        match found {
            Some((_, hit)) => self.stop_at(&hit, session),
            None => self.stop("entry", Stop::anywhere(session), session),
        }
        Value::Null
    }
}

fn last_hit_before(session: &Session) -> Option<(u64, Hit)> {
    let first = *session.debugger().timeline().start();
    let now = session.machine().clock();
    let (mut scout, mut start) = (session.scout(), now);
    while start > first {
        let end = now.min(start + OVERLAP);
        start = start.saturating_sub(STRETCH).max(first);
        scout.debugger_mut().seek(start);
        let mut found = None;
        while let Some(budget) = end.checked_sub(scout.machine().clock())
            && let Reason::Breakpoint(hit) = scout.run_until(Until::BudgetSpent, budget)
            && scout.machine().clock() < now
        {
            found = Some((scout.machine().clock(), hit));
        }
        if found.is_some() {
            return found;
        }
    }
    None
}

/// The time of the earliest line in the history, or else of its start.
fn first_line(session: &Session) -> u64 {
    let first = *session.debugger().timeline().start();
    let now = session.machine().clock();
    let mut scout = session.scout();
    scout.debugger_mut().seek(first);
    if scout.debugger_mut().step(Step::Line).is_err() {
        return first;
    }
    scout.advance(now.saturating_sub(first));
    scout.machine().clock().min(now)
}
