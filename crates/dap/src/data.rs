//! Breakpoints on a variable or on some bytes of memory.

use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_basic::sysvar;
use zeddy_session::{Breakpoint, Session};

use crate::Adapter;
use crate::client::Request;
use crate::variables::{REGISTERS, SYSTEM};

/// An id is this and a name, or else an address and a length. Either outlasts the launch.
const VARIABLE: &str = "variable ";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arguments {
    variables_reference: Option<usize>,
    name: String,
    bytes: Option<usize>,
    as_address: Option<bool>,
}

impl Adapter {
    pub(crate) fn data_breakpoint_info(
        &mut self,
        request: &Request,
        session: &mut Session,
    ) -> Result<Value> {
        let arguments: Arguments = request.arguments()?;
        let (name, reference) = (arguments.name.trim(), arguments.variables_reference);
        let is_variable = session
            .memory()
            .variables()
            .any(|it| it.name.eq_ignore_ascii_case(name));
        let is_label =
            reference.is_none() && !is_variable && session.debugger().parse_address(name).is_ok();
        let id = if reference == Some(REGISTERS) {
            let description =
                "a register cannot be watched, but a breakpoint's condition can test it";
            return Ok(json!({"dataId": null, "description": description}));
        } else if arguments.as_address == Some(true) || reference == Some(SYSTEM) || is_label {
            let variable = sysvar::named_among(session.memory().basic().system_variables(), name);
            let size = arguments.bytes.or(variable.map(|it| it.size.into()));
            format!("{} {}", name.replace(' ', ""), size.unwrap_or(1))
        } else {
            format!("{VARIABLE}{name}")
        };
        let kinds: &[&str] = if id.starts_with(VARIABLE) {
            &["write"]
        } else {
            &["read", "write", "readWrite"]
        };
        Ok(match breakpoints(&id, None, session) {
            Ok(_) => {
                json!({"dataId": id, "description": name, "accessTypes": kinds, "canPersist": true})
            }
            Err(error) => json!({"dataId": null, "description": error.to_string()}),
        })
    }
}

/// The session's breakpoints for an id and a kind of access.
pub(crate) fn breakpoints(
    id: &str,
    access: Option<&str>,
    session: &Session,
) -> Result<Vec<Breakpoint>> {
    let debugger = session.debugger();
    let range = || debugger.parse_range(id, 1);
    Ok(
        match (id.strip_prefix(VARIABLE), access.unwrap_or("write")) {
            (Some(name), "write") => vec![Breakpoint::Variable(debugger.parse_variable(name)?)],
            (Some(_), _) => bail!("a variable can be watched only for a change"),
            (None, "write") => vec![Breakpoint::Write(range()?)],
            (None, "read") => vec![Breakpoint::Read(range()?)],
            (None, "readWrite") => vec![Breakpoint::Read(range()?), Breakpoint::Write(range()?)],
            (None, other) => bail!("{other:?} is no kind of access"),
        },
    )
}
