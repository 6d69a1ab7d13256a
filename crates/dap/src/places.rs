//! From the place at which the editor wants a breakpoint to a BASIC line or some addresses.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use zeddy_session::{Breakpoint, Session};

use crate::client::Client;
use crate::memory;
use crate::sources::{self, SourceName};

/// A request replaces all the breakpoints of one group.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Source(SourceName),
    Names,
    Instructions,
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
    condition: Option<String>,
}

/// The session's breakpoints for one of the editor's, and the line of its source on which they really are.
pub(crate) fn resolve(
    group: &Group,
    wanted: &Wanted,
    session: &Session,
    client: &Client,
) -> Result<(Vec<Breakpoint>, Option<usize>)> {
    let debugger = session.debugger();
    let condition = match &wanted.condition {
        Some(text) if !text.trim().is_empty() => Some(debugger.parse_condition(text)?),
        _ => None,
    };
    let at_address = |address| Breakpoint::Execute {
        address,
        condition: condition.clone(),
    };
    let at_line = |number| {
        ensure!(
            session.now().firmware().is_known(),
            "BASIC's lines cannot be followed on this ROM"
        );
        let condition = condition.clone();
        Ok(vec![Breakpoint::Line { number, condition }])
    };
    let source = match (group, &wanted.name, &wanted.instruction_reference) {
        (Group::Errors, ..) => return Ok((vec![Breakpoint::Error], None)),
        (Group::Names, Some(name), _) => {
            let number = name.trim().strip_prefix("line ");
            let breakpoints = match number.and_then(|it| it.trim().parse().ok()) {
                Some(number) => at_line(number)?,
                None => vec![at_address(debugger.parse_address(name.trim())?)],
            };
            return Ok((breakpoints, None));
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
        return Ok((at_line(number)?, Some(line)));
    }
    let path = source.path.as_deref().context("the source has no path")?;
    let first = debugger.basic_line_from(0);
    if first.is_some_and(|(_, first)| sources::is_same_file(first.path, path)) {
        let found = debugger.basic_line_from(line);
        let (number, place) = found.context("no BASIC line is here or below")?;
        return Ok((at_line(number)?, Some(place.line)));
    }
    let (symbols, files) = (debugger.symbols(), &*session.setup().files);
    match symbols.code_from(files, path, line) {
        Some((line, starts)) => Ok((starts.iter().copied().map(at_address).collect(), Some(line))),
        None if symbols.code_from(files, path, 0).is_some() => bail!("no code is here or below"),
        None => bail!(
            "this file is not the program, and no SLD or assembler listing in `symbols` has its lines"
        ),
    }
}
