//! Hands each request to the part that answers it.

use std::fmt::Display;
use std::io::{Read, Write};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_machine::CLOCK_HZ;
use zeddy_monitor::Console;
use zeddy_session::Session;

use crate::breakpoints::{self, Breakpoints};
use crate::client::{Client, Request};
use crate::execution::Execution;
use crate::stepping::Stride;
use crate::variables::Containers;
use crate::{memory, sources};

/// The protocol wants threads, and a ZX81 has one.
pub(crate) const THREAD: u32 = 1;
/// How long the machine runs between looks for a request, when no window sets its pace.
const SLICE: u64 = CLOCK_HZ / 10;

/// One debugging session with one editor.
pub struct Adapter {
    pub(crate) client: Client,
    pub(crate) console: Console,
    pub(crate) breakpoints: Breakpoints,
    pub(crate) execution: Execution,
    pub(crate) containers: Containers,
    pub(crate) can_invalidate: bool,
    pub(crate) is_launched: bool,
    is_configured: bool,
    /// Whether it has been handed the launched machine yet.
    is_attached: bool,
}

impl Adapter {
    /// An adapter that reads and writes the protocol, with the commands for the editor's debug console.
    pub fn new(
        input: impl Read + Send + 'static,
        output: impl Write + 'static,
        console: Console,
    ) -> Self {
        Self {
            client: Client::new(input, Box::new(output)),
            console,
            breakpoints: Breakpoints::default(),
            execution: Execution::default(),
            containers: Containers::default(),
            can_invalidate: false,
            is_launched: false,
            is_configured: false,
            is_attached: false,
        }
    }

    /// Tells the editor what has become of the machine, and answers its requests. It never waits.
    /// The first call must come before the machine has run. Returns whether the editor is still there.
    pub fn serve(&mut self, session: &mut Session) -> bool {
        if !std::mem::replace(&mut self.is_attached, true) {
            session.pause();
            self.breakpoints.move_to(session, &mut self.client);
        }
        loop {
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

    /// Puts a message in the editor's debug console.
    pub fn tell(&mut self, message: impl Display) {
        self.client.print("console", &message.to_string());
    }

    /// Whether [`Self::serve`] has been called.
    pub fn has_machine(&self) -> bool {
        self.is_attached
    }

    /// Tells the editor that the machine is gone, and waits for it to leave.
    pub fn finish(&mut self) {
        const PATIENCE: Duration = Duration::from_secs(2);
        if !self.client.is_gone {
            self.client.event("terminated", json!({}));
            self.client.flush();
        }
        while !self.client.is_gone && self.client.receive(PATIENCE) {
            while let Some(request) = self.client.next_request() {
                let is_leaving = request.command == "disconnect";
                let outcome = is_leaving.then_some(Value::Null);
                self.client.respond(
                    &request,
                    outcome.ok_or_else(|| anyhow::anyhow!("the window has been closed")),
                );
                self.client.is_gone |= is_leaving;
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
        let client = &mut self.client;
        match request.command.as_str() {
            "initialize" => self.initialize(request),
            "configurationDone" => {
                self.is_configured = true;
                Ok(Value::Null)
            }
            "setBreakpoints" => self.breakpoints.set_in_source(request, session, client),
            "setFunctionBreakpoints" => self.breakpoints.set_on_names(request, session, client),
            "setInstructionBreakpoints" => self
                .breakpoints
                .set_on_instructions(request, session, client),
            "setExceptionBreakpoints" => self.breakpoints.set_on_errors(request, session, client),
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
            "next" => |it, request, session| it.step(Stride::Over, request, session),
            "stepIn" => |it, request, session| it.step(Stride::Into, request, session),
            "stepOut" => |it, request, session| it.step(Stride::Out, request, session),
            "stepBack" => Self::step_back,
            "reverseContinue" => |it, _, session| Ok(it.run_back(session)),
            "terminate" => |it, _, session| Ok(it.terminate(session)),
            "exceptionInfo" => |it, _, _| it.exception_info(),
            "stackTrace" => Self::stack_trace,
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
        ensure!(self.is_launched, "no program has been launched");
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
