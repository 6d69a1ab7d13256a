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
        let arguments: Arguments = request.arguments()?;
        let (expression, text) = (&arguments.expression, arguments.expression.trim());
        if arguments.context.is_some_and(|it| it != "repl") {
            return self.value_of(text, session);
        }
        let word = text.split_whitespace().next().unwrap_or_default();
        let mut commands = self.console.commands().iter();
        let is_command = commands.any(|it| it.name.eq_ignore_ascii_case(word));
        let as_expression = (!is_command).then(|| self.value_of(text, session));
        if let Some(Ok(value)) = as_expression {
            return Ok(value);
        }
        let output = self.console.execute(session, expression, LONGEST_COMMAND);
        let output = output.map_err(|error| match as_expression {
            Some(Err(other)) => anyhow::anyhow!("{error}; as an expression, {other}"),
            _ => error.into(),
        })?;
        self.invalidate();
        Ok(json!({"result": output.trim_end_matches('\n'), "variablesReference": 0}))
    }

    fn value_of(&mut self, text: &str, session: &Session) -> Result<Value> {
        if let Some(array) = variables::array_named(&text.to_uppercase(), session) {
            let mut entry = self.describe(&array, &[], session);
            entry["result"] = entry["value"].take();
            if let Some(fields) = entry.as_object_mut() {
                fields.retain(|name, _| !matches!(&**name, "name" | "value" | "evaluateName"));
            }
            return Ok(entry);
        }
        // Assembler source names a register without the @.
        let result = if let Ok(stop) = self.execution.stop()
            && stop.is_in_machine_code(session)
            && let Ok(register) = session.debugger().evaluate(&format!("@{text}"))
        {
            register
        } else {
            session.debugger().evaluate(text)?
        };
        let mut body = json!({"result": result, "variablesReference": 0});
        if let Ok(address) = result.parse::<u16>() {
            body["memoryReference"] = memory::reference(address.into()).into();
        }
        Ok(body)
    }
}
