//! Running and stopping.
//!
//! A window may run, pause or rewind the machine too, so the editor is told what is seen of the session,
//! and not what was asked of it.

use anyhow::{Context, Result};
use serde_json::{Value, json};
use zeddy_session::{Breakpoint, Hit, Session, Step};

use crate::adapter::{Adapter, THREAD};
use crate::breakpoints;
use crate::state::{Goal, State, Stop};

impl Adapter {
    /// Starts the program, or tells the editor what has happened to it since the last look.
    pub(crate) fn observe(&mut self, session: &mut Session) {
        match &self.execution.state {
            State::Unstarted if self.execution.stops_on_entry => {
                // On an unknown ROM no line is seen to start, and the end of the hurry has to do.
                let _ = session.debugger_mut().step(Step::Line);
                self.run(Goal::Entry, session);
            }
            State::Unstarted => self.run(Goal::Breakpoint, session),
            State::Stopped(_) if !session.is_paused() => {
                let body = json!({"threadId": THREAD, "allThreadsContinued": true});
                self.client.event("continued", body);
                self.run(Goal::Breakpoint, session);
            }
            State::Stopped(stop) if stop.clock != session.machine().clock() => {
                match session.debugger().last_hit() {
                    Some(hit) => self.stop_at(&hit.clone(), session),
                    None => self.stop("step", Stop::anywhere(session), session),
                }
            }
            State::Stopped(_) => {}
            &State::Running(goal) if session.is_paused() => self.arrive(goal, session),
            State::Running(Goal::Entry) if !session.is_hurrying() => {
                session.debugger_mut().pause_in_program();
                self.stop("entry", Stop::anywhere(session), session);
            }
            State::Running(_) => self.tell_of_wait(session),
        }
    }

    pub(crate) fn resume(&mut self, session: &mut Session) -> Value {
        self.run(Goal::Breakpoint, session);
        json!({"allThreadsContinued": true})
    }

    pub(crate) fn pause(&mut self, session: &mut Session) -> Value {
        session.debugger_mut().pause_in_program();
        self.stop("pause", Stop::anywhere(session), session);
        Value::Null
    }

    pub(crate) fn terminate(&mut self, session: &mut Session) -> Value {
        session.pause();
        self.execution.state = State::Stopped(Stop::in_basic(session));
        self.client.event("terminated", json!({}));
        Value::Null
    }

    pub(crate) fn exception_info(&mut self) -> Result<Value> {
        let error = self.execution.stop()?.error.as_ref();
        let error = error.context("the program has not stopped at an error")?;
        let (report, description) = error.split_once(": ").unwrap_or(("error", error));
        Ok(json!({"exceptionId": report, "description": description, "breakMode": "always"}))
    }

    pub(crate) fn run(&mut self, goal: Goal, session: &mut Session) {
        self.execution.arrays.clear();
        self.execution.state = State::Running(goal);
        session.resume();
    }

    /// The machine has paused: at a breakpoint, at the end of a step or of part of one, or for the user.
    fn arrive(&mut self, goal: Goal, session: &mut Session) {
        let hit = session.debugger().last_hit().cloned();
        let (reason, stop) = match (goal, hit) {
            (Goal::Entry, _) if session.now().current_line().is_some() => {
                ("entry", Stop::anywhere(session))
            }
            (_, Some(hit)) if self.execution.usr_targets.contains(&hit.id) => {
                ("step", Stop::at_instruction(session))
            }
            (_, Some(hit)) => return self.stop_at(&hit, session),
            _ if self.execution.has_no_window && has_ended(session) => {
                return self.tell_of_wait(session);
            }
            (Goal::Entry, _) => ("entry", Stop::anywhere(session)),
            (Goal::Breakpoint, _) => ("pause", Stop::anywhere(session)),
            (Goal::Instruction, _) => ("step", Stop::at_instruction(session)),
            (Goal::Line(deepest), _) => {
                let is_too_deep =
                    session.now().gosub_stack().len() > deepest && !session.now().is_ready();
                if is_too_deep && session.debugger_mut().step(Step::LineOver).is_ok() {
                    return;
                }
                ("step", Stop::in_basic(session))
            }
            (Goal::Source(step, from), _) => {
                let (pc, symbols) = (session.machine().cpu().pc, session.debugger().symbols());
                let source = symbols.source_at(pc);
                let is_in_macro =
                    pc > from && source.is_some() && source == symbols.source_at(from);
                let (next, goal) = if is_in_macro {
                    (step, Goal::Source(step, pc))
                } else {
                    (Step::Line, Goal::ANY_LINE)
                };
                let is_in_code = Stop::anywhere(session).is_in_machine_code(session);
                let is_back_in_basic = !is_in_code && session.machine().is_ram(from);
                if (is_in_macro || is_back_in_basic) && session.debugger_mut().step(next).is_ok() {
                    return self.run(goal, session);
                }
                ("step", Stop::at_instruction(session))
            }
        };
        self.stop(reason, stop, session);
    }

    pub(crate) fn stop_at(&mut self, hit: &Hit, session: &mut Session) {
        let (reason, id) = self.breakpoints.describe(hit.id, session);
        let text = hit.to_string();
        let cause = text.split_once(": ").map_or(&*text, |(_, cause)| cause);
        let kind = breakpoints::kind_of(hit.id, session);
        let mut stop = match kind {
            Some(Breakpoint::Line { .. } | Breakpoint::AnyLine(_) | Breakpoint::Variable(_)) => {
                Stop::in_basic(session)
            }
            Some(it) if it.instruction_address().is_some() => Stop::at_instruction(session),
            _ => Stop::anywhere(session),
        };
        let mut body = json!({"reason": reason, "hitBreakpointIds": id.as_slice()});
        if kind == Some(&Breakpoint::Error) {
            let error = cause.trim_start_matches("before ");
            (body["text"], body["description"]) = (error.into(), error.into());
            stop.error = Some(error.to_owned());
        } else if id.is_none() || reason == "data breakpoint" {
            body["description"] = text.as_str().into();
        }
        self.announce(body, stop, session);
    }

    pub(crate) fn stop(&mut self, reason: &str, stop: Stop, session: &mut Session) {
        self.announce(json!({"reason": reason}), stop, session);
    }

    fn announce(&mut self, mut body: Value, stop: Stop, session: &mut Session) {
        for id in self.execution.usr_targets.drain(..) {
            session.debugger_mut().remove_breakpoint(id);
        }
        self.execution.arrays.clear();
        self.execution.state = State::Stopped(stop);
        self.execution.has_told_of_wait = false;
        (body["threadId"], body["allThreadsStopped"]) = (THREAD.into(), true.into());
        self.client.event("stopped", body);
    }

    /// Says once that BASIC has come to a report or, where there is no keyboard, to an INPUT.
    fn tell_of_wait(&mut self, session: &mut Session) {
        let is_news = session.now().is_ready() && !self.execution.has_told_of_wait;
        self.execution.has_told_of_wait = session.now().is_ready();
        if !is_news {
            return;
        }
        let Some(diagnosis) = session.debugger().diagnosis() else {
            if self.execution.has_no_window && session.now().is_in_input() {
                self.tell("The program waits at an INPUT. Answer here with `enter TEXT`");
            }
            return;
        };
        if self.execution.has_no_window {
            let screen = session.memory().display_file().to_string();
            self.client.print("stdout", screen.trim_end());
        }
        self.tell(format!("The program has ended with report {diagnosis}"));
        if self.execution.has_no_window {
            let body = json!({"exitCode": u8::from(diagnosis.is_error())});
            self.client.event("exited", body);
            self.terminate(session);
        }
    }
}

fn has_ended(session: &Session) -> bool {
    session.now().is_ready() && session.now().report().is_some()
}
