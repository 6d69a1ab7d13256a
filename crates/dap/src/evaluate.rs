//! The debug console's commands, and the expressions of watches and hovers.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_machine::CLOCK_HZ;
use zeddy_session::Session;

use crate::client::Request;
use crate::{Adapter, memory, variables};

/// No other request is answered during a command, so it gets this much emulated time at most.
const LONGEST_COMMAND: u64 = 120 * CLOCK_HZ;

#[derive(Deserialize)]
struct Arguments {
    expression: String,
    context: Option<String>,
}

impl Adapter {
    pub(crate) fn evaluate(&mut self, request: &Request, session: &mut Session) -> Result<Value> {
        let Arguments {
            expression,
            context,
        } = request.arguments()?;
        let text = expression.trim();
        if context.is_some_and(|it| it != "repl") {
            return self.value_of(text, session);
        }
        let word = text.split_whitespace().next().unwrap_or_default();
        let is_command = self
            .console
            .commands()
            .iter()
            .any(|it| it.name.eq_ignore_ascii_case(word));
        let as_expression = (!is_command).then(|| self.value_of(text, session));
        if let Some(Ok(value)) = as_expression {
            return Ok(value);
        }
        let output = self.console.execute(session, &expression, LONGEST_COMMAND);
        let output = output.map_err(|error| match as_expression {
            Some(Err(other)) => anyhow::anyhow!("{error}; as an expression, {other}"),
            _ => error.into(),
        })?;
        if self.can_invalidate {
            self.client
                .event("invalidated", json!({"areas": ["variables"]}));
        }
        Ok(json!({"result": output.trim_end_matches('\n'), "variablesReference": 0}))
    }

    fn value_of(&mut self, text: &str, session: &Session) -> Result<Value> {
        if let Some(array) = variables::array_named(&text.to_uppercase(), session) {
            let mut entry = self.containers.describe(&array, &[], session);
            entry["result"] = entry["value"].take();
            if let Some(fields) = entry.as_object_mut() {
                fields
                    .retain(|name, _| !["name", "value", "evaluateName"].contains(&name.as_str()));
            }
            return Ok(entry);
        }
        // Assembler source names a register without the @.
        let is_in_code = self
            .execution
            .stop()
            .is_ok_and(|stop| stop.is_in_machine_code(session));
        let as_register = is_in_code
            .then(|| session.debugger().evaluate(&format!("@{text}")).ok())
            .flatten();
        let result = as_register.map_or_else(|| session.debugger().evaluate(text), Ok)?;
        let mut body = json!({"result": result, "variablesReference": 0});
        if let Ok(address) = result.parse::<u16>() {
            body["memoryReference"] = memory::reference(address.into()).into();
        }
        Ok(body)
    }
}
