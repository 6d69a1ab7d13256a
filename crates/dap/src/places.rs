//! From the place at which the editor wants a breakpoint to a BASIC line or some addresses.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use zeddy_session::{Breakpoint, Rule, Session};

use crate::client::Client;
use crate::sources::{self, SourceName};
use crate::{data, memory};

/// A request replaces all the breakpoints of one group.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Source(SourceName),
    Names,
    Instructions,
    Data,
    Errors,
}

/// A breakpoint of any group, as the editor asks for it.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Wanted {
    pub(crate) line: Option<usize>,
    name: Option<String>,
    instruction_reference: Option<String>,
    offset: Option<i64>,
    data_id: Option<String>,
    access_type: Option<String>,
    condition: Option<String>,
    hit_condition: Option<String>,
    log_message: Option<String>,
}

impl Wanted {
    pub(crate) fn rule(&self, session: &Session) -> Result<Rule> {
        let parts = [&self.condition, &self.hit_condition, &self.log_message];
        let [condition, hits, message] = parts.map(|it| it.as_deref().unwrap_or_default());
        Ok(session.debugger().parse_rule(condition, hits, message)?)
    }
}

/// The session's breakpoints for one of the editor's, and the line of its source on which they really are.
pub(crate) fn resolve(
    group: &Group,
    wanted: &Wanted,
    session: &Session,
    client: &Client,
) -> Result<(Vec<Breakpoint>, Option<usize>)> {
    let debugger = session.debugger();
    let at_address = |address| Breakpoint::Execute {
        address,
        condition: None,
    };
    let at_line = |number| Breakpoint::Line {
        number,
        condition: None,
    };
    let source = match (group, &wanted.name, &wanted.instruction_reference) {
        (Group::Errors, ..) => return Ok((vec![Breakpoint::Error], None)),
        (Group::Names, Some(name), _) => {
            let breakpoint = match name.trim().strip_prefix("line ") {
                Some(line) => at_line(debugger.parse_line(line.trim())?),
                None => at_address(debugger.parse_address(name.trim())?),
            };
            return Ok((vec![breakpoint], None));
        }
        (Group::Data, ..) if let Some(id) = &wanted.data_id => {
            return Ok((
                data::breakpoints(id, wanted.access_type.as_deref(), session)?,
                None,
            ));
        }
        (Group::Instructions, _, Some(reference)) => {
            let address = memory::address(reference, wanted.offset, session)?;
            let address = u16::try_from(address).context("the address is outside memory")?;
            return Ok((vec![at_address(address)], None));
        }
        (Group::Source(source), ..) => source,
        _ => bail!("the breakpoint has no place"),
    };
    let line = wanted.line.context("the breakpoint has no line")?;
    let line = line.saturating_add(1 - client.first_line);
    if source.is_listing() {
        let number =
            sources::number_in_listing(line, session).context("the program has no such line")?;
        debugger.require_known_firmware()?;
        return Ok((vec![at_line(number)], Some(line)));
    }
    let path = source.path.as_deref().context("the source has no path")?;
    let (breakpoints, line) = debugger.breakpoints_at(&*session.setup().files, path, line)?;
    Ok((breakpoints, Some(line)))
}
