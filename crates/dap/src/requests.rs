//! Hands each request to the part that answers it.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_machine::CLOCK_HZ;
use zeddy_session::{Session, Step};

use crate::adapter::{Adapter, THREAD};
use crate::client::Request;
use crate::{breakpoints, memory, sources};

/// How long the machine runs between looks for a request, when no window sets its pace.
const SLICE: u64 = CLOCK_HZ / 10;

impl Adapter {
    /// Tells the editor what has become of the machine, and answers its requests. It never waits.
    /// The first call must come before the machine has run. Returns whether the editor is still there.
    pub fn serve(&mut self, session: &mut Session) -> bool {
        if !self.has_machine() {
            session.pause();
            self.breakpoints.move_to(session, &mut self.client);
        }
        loop {
            for message in session.debugger_mut().take_log() {
                self.tell(message);
            }
            if self.is_configured {
                self.observe(session);
            }
            for notice in session.take_notices() {
                self.tell(session.setup().explain(&notice));
            }
            self.client.flush();
            let Some(request) = self.client.next_request() else {
                return !self.client.is_gone;
            };
            self.answer(&request, session);
        }
    }

    /// Runs the machine as fast as it goes, until the editor leaves. The program's end ends the debugging.
    pub fn run_alone(&mut self, mut session: Session) {
        self.execution.has_no_window = true;
        while self.serve(&mut session) {
            let has_no_future = session.machine().clock() >= *session.debugger().timeline().end();
            if session.is_paused() || session.now().is_ready() && has_no_future {
                self.client.receive(Duration::MAX);
            } else {
                session.advance(SLICE);
            }
        }
    }

    pub(crate) fn answer(&mut self, request: &Request, session: &mut Session) {
        let outcome = self.carry_out(request, session);
        self.client.respond(request, outcome);
        self.client.is_gone |= request.command == "disconnect" && request.fault.is_none();
    }

    fn carry_out(&mut self, request: &Request, session: &mut Session) -> Result<Value> {
        if let Some(fault) = &request.fault {
            // The editor may be unable to match the response with anything that it sent.
            self.client.print("stderr", fault);
            bail!("{fault}");
        }
        match request.command.as_str() {
            "initialize" => self.initialize(request),
            "configurationDone" => {
                self.is_configured = true;
                Ok(Value::Null)
            }
            "setBreakpoints"
            | "setFunctionBreakpoints"
            | "setInstructionBreakpoints"
            | "setDataBreakpoints"
            | "setExceptionBreakpoints" => self.breakpoints.set(request, session, &self.client),
            "threads" => Ok(json!({"threads": [{"id": THREAD, "name": "ZX81"}]})),
            "disconnect" => Ok(Value::Null),
            "launch" => bail!("a program has been launched already"),
            "attach" => bail!("there is nothing to attach to: use a launch request"),
            _ => self.carry_out_on_program(request, session),
        }
    }

    fn carry_out_on_program(&mut self, request: &Request, session: &mut Session) -> Result<Value> {
        type Handler = fn(&mut Adapter, &Request, &mut Session) -> Result<Value>;
        let handler: Handler = match request.command.as_str() {
            "continue" => |it, _, session| Ok(it.resume(session)),
            "pause" => |it, _, session| Ok(it.pause(session)),
            "next" => |it, request, session| it.step(Step::Over, request, session),
            "stepIn" => |it, request, session| it.step(Step::Instruction, request, session),
            "stepOut" => |it, request, session| it.step(Step::Out, request, session),
            "stepBack" => Self::step_back,
            "reverseContinue" => |it, _, session| Ok(it.run_back(session)),
            "terminate" => |it, _, session| Ok(it.terminate(session)),
            "restart" => Self::restart,
            "dataBreakpointInfo" => Self::data_breakpoint_info,
            "exceptionInfo" => |it, _, _| it.exception_info(),
            "stackTrace" => |it, request, session| it.stack_trace(request, session),
            "scopes" => |it, request, _| it.scopes(request),
            "variables" => Self::variables,
            "setVariable" => Self::set_variable,
            "evaluate" => Self::evaluate,
            "source" => |_, request, session| sources::content(request, session),
            "readMemory" => |_, request, session| memory::read(request, session),
            "writeMemory" => |_, request, session| memory::write(request, session),
            "disassemble" => {
                |it, request, session| memory::disassemble(request, session, &it.client)
            }
            other => bail!("Zeddy does not know the request {other:?}"),
        };
        ensure!(self.launched.is_some(), "no program has been launched");
        handler(self, request, session)
    }

    fn initialize(&mut self, request: &Request) -> Result<Value> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Arguments {
            lines_start_at1: Option<bool>,
            columns_start_at1: Option<bool>,
            path_format: Option<String>,
            supports_invalidated_event: Option<bool>,
        }
        let arguments: Arguments = request.arguments()?;
        ensure!(
            arguments.path_format.as_deref() != Some("uri"),
            "Zeddy takes paths, not URIs"
        );
        self.client.first_line = arguments.lines_start_at1.unwrap_or(true).into();
        self.client.first_column = arguments.columns_start_at1.unwrap_or(true).into();
        self.can_invalidate = arguments.supports_invalidated_event == Some(true);
        self.client.event("initialized", json!({}));
        Ok(json!({
            "supportsConfigurationDoneRequest": true,
            "supportsConditionalBreakpoints": true,
            "supportsHitConditionalBreakpoints": true,
            "supportsLogPoints": true,
            "supportsDataBreakpoints": true,
            "supportsDataBreakpointBytes": true,
            "supportsRestartRequest": true,
            "supportsFunctionBreakpoints": true,
            "supportsInstructionBreakpoints": true,
            "supportsExceptionInfoRequest": true,
            "supportsStepBack": true,
            "supportsSteppingGranularity": true,
            "supportsEvaluateForHovers": true,
            "supportsSetVariable": true,
            "supportsReadMemoryRequest": true,
            "supportsWriteMemoryRequest": true,
            "supportsDisassembleRequest": true,
            "supportsTerminateRequest": true,
            "exceptionBreakpointFilters": [{
                "filter": breakpoints::ERROR_FILTER,
                "label": "BASIC errors",
                "description": "Stop before any report but 0, STOP and BREAK",
                "default": true,
            }],
        }))
    }
}
