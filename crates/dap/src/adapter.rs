//! One debugging session with one editor.

use std::fmt::Display;
use std::io::{Read, Write};
use std::time::Duration;

use serde_json::{Value, json};
use zeddy_monitor::Console;

use crate::ChooseMachine;
use crate::breakpoints::Breakpoints;
use crate::client::Client;
use crate::state::Execution;

/// The protocol wants threads, and a ZX81 has one.
pub(crate) const THREAD: u32 = 1;

/// One debugging session with one editor.
pub struct Adapter {
    pub(crate) client: Client,
    pub(crate) console: Console,
    pub(crate) breakpoints: Breakpoints,
    pub(crate) execution: Execution,
    pub(crate) can_invalidate: bool,
    pub(crate) choose_machine: ChooseMachine,
    /// The arguments of the launch, once there has been one.
    pub(crate) launched: Option<Value>,
    pub(crate) is_configured: bool,
}

impl Adapter {
    /// An adapter that reads and writes the protocol, with the commands for the editor's debug console.
    pub fn new(
        input: impl Read + Send + 'static,
        output: impl Write + 'static,
        console: Console,
        choose_machine: ChooseMachine,
    ) -> Self {
        Self {
            client: Client::new(input, Box::new(output)),
            console,
            breakpoints: Breakpoints::default(),
            execution: Execution::default(),
            can_invalidate: false,
            choose_machine,
            launched: None,
            is_configured: false,
        }
    }

    /// Puts a message in the editor's debug console.
    pub fn tell(&mut self, message: impl Display) {
        self.client.print("console", &message.to_string());
    }

    /// Has the editor ask again for the variables and the stack, which a change of PC or SP alters.
    pub(crate) fn invalidate(&mut self) {
        if let Ok(stop) = self.execution.stop() {
            stop.forget_calls();
        }
        if self.can_invalidate {
            self.client
                .event("invalidated", json!({"areas": ["stacks", "variables"]}));
        }
    }

    /// Whether [`Self::serve`] has been called.
    pub fn has_machine(&self) -> bool {
        self.breakpoints.has_program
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
                if request.command == "disconnect" {
                    self.client.respond(&request, Ok(Value::Null));
                    self.client.is_gone = true;
                } else {
                    let refusal = anyhow::anyhow!("the window has been closed");
                    self.client.respond(&request, Err(refusal));
                }
            }
        }
    }
}
