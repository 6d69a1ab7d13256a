//! The editor's breakpoints, and the session's that stand for them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_session::{Breakpoint, BreakpointId, Session};

use crate::client::{Client, Request};
use crate::places::{Group, Wanted, resolve};
use crate::sources::SourceName;

pub(crate) const ERROR_FILTER: &str = "error";
/// More than a ZX81 has lines.
const MOST_IN_A_GROUP: usize = 10_000;

#[derive(Deserialize)]
struct Arguments {
    source: Option<SourceName>,
    #[serde(default)]
    breakpoints: Vec<Wanted>,
    #[serde(default)]
    filters: Vec<String>,
}

struct Entry {
    id: u64,
    wanted: Wanted,
    /// A line of a macro has code in several places.
    set: Vec<BreakpointId>,
}

pub(crate) struct Breakpoints {
    groups: BTreeMap<Group, Vec<Entry>>,
    last_id: u64,
    /// Whether they have been moved to the launched machine.
    pub(crate) has_program: bool,
    /// Whether the user has asked to run without debugging.
    pub(crate) are_off: bool,
}

/// Errors stop the program unless the editor says otherwise.
impl Default for Breakpoints {
    fn default() -> Self {
        let on_errors = Entry {
            id: 1,
            wanted: Wanted::default(),
            set: Vec::new(),
        };
        Self {
            last_id: on_errors.id,
            groups: [(Group::Errors, vec![on_errors])].into(),
            has_program: false,
            are_off: false,
        }
    }
}

impl Breakpoints {
    /// Answers any of the five requests that replace a group of breakpoints.
    pub(crate) fn set(
        &mut self,
        request: &Request,
        session: &mut Session,
        client: &Client,
    ) -> Result<Value> {
        let arguments: Arguments = request.arguments()?;
        let group = match request.command.as_str() {
            "setFunctionBreakpoints" => Group::Names,
            "setInstructionBreakpoints" => Group::Instructions,
            "setDataBreakpoints" => Group::Data,
            "setExceptionBreakpoints" => {
                let is_on = arguments.filters.iter().any(|it| it == ERROR_FILTER);
                let wanted = Vec::from_iter(is_on.then(Wanted::default));
                self.replace(Group::Errors, wanted, session, client)?;
                return Ok(Value::Null);
            }
            _ => {
                let source = arguments.source.context("setBreakpoints needs a source")?;
                Group::Source(source.identity())
            }
        };
        self.replace(group, arguments.breakpoints, session, client)
    }

    /// Sets the breakpoints on a machine that has just been launched, or started again.
    pub(crate) fn move_to(&mut self, session: &mut Session, client: &mut Client) {
        self.has_program = true;
        for (group, mut entries) in std::mem::take(&mut self.groups) {
            for entry in &mut entries {
                for id in entry.set.drain(..) {
                    session.debugger_mut().remove_breakpoint(id);
                }
                let state = self.bind(&group, entry, session, client);
                if group != Group::Errors {
                    let body = json!({"reason": "changed", "breakpoint": state});
                    client.event("breakpoint", body);
                }
            }
            self.groups.insert(group, entries);
        }
    }

    /// The protocol's reason for a stop at one of the session's breakpoints, and the editor's number for it.
    pub(crate) fn describe(&self, hit: BreakpointId, session: &Session) -> (&str, Option<u64>) {
        let owner = self.groups.iter().find_map(|(group, entries)| {
            Some((group, entries.iter().find(|it| it.set.contains(&hit))?.id))
        });
        let reason = match (owner, kind_of(hit, session)) {
            (_, Some(Breakpoint::Error)) => return ("exception", None),
            (
                _,
                Some(
                    Breakpoint::Read(_)
                    | Breakpoint::Write(_)
                    | Breakpoint::Port(_)
                    | Breakpoint::Variable(_),
                ),
            ) => "data breakpoint",
            (Some((Group::Names, _)), _) => "function breakpoint",
            (Some((Group::Instructions, _)), _) => "instruction breakpoint",
            _ => "breakpoint",
        };
        (reason, owner.map(|(_, id)| id))
    }

    fn replace(
        &mut self,
        group: Group,
        wanted: Vec<Wanted>,
        session: &mut Session,
        client: &Client,
    ) -> Result<Value> {
        ensure!(
            wanted.len() <= MOST_IN_A_GROUP,
            "too many breakpoints: the limit is {MOST_IN_A_GROUP}"
        );
        let old = self.groups.remove(&group).unwrap_or_default();
        for id in old.into_iter().flat_map(|entry| entry.set) {
            session.debugger_mut().remove_breakpoint(id);
        }
        let (mut entries, mut states) = (Vec::new(), Vec::new());
        for wanted in wanted {
            self.last_id += 1;
            let (id, set) = (self.last_id, Vec::new());
            let mut entry = Entry { id, wanted, set };
            states.push(self.bind(&group, &mut entry, session, client));
            entries.push(entry);
        }
        self.groups.insert(group, entries);
        Ok(json!({"breakpoints": states}))
    }

    /// Sets a breakpoint in the session if it can be, and gives its state for the editor.
    fn bind(
        &self,
        group: &Group,
        entry: &mut Entry,
        session: &mut Session,
        client: &Client,
    ) -> Value {
        let mut state = json!({"id": entry.id, "verified": false});
        if let (Group::Source(source), Some(line)) = (group, entry.wanted.line) {
            (state["source"], state["line"]) = (source.to_json(), line.into());
        }
        let resolved = if !self.has_program {
            Err(anyhow!("the program has not been launched yet"))
        } else if self.are_off {
            Err(anyhow!("the program is running without debugging"))
        } else {
            resolve(group, &entry.wanted, session, client)
                .and_then(|it| Ok((it, entry.wanted.rule(session)?)))
        };
        match resolved {
            Ok(((breakpoints, line), rule)) => {
                let add = |it| session.debugger_mut().add_breakpoint_with(it, rule.clone());
                entry.set = breakpoints.into_iter().map(add).collect();
                state["verified"] = true.into();
                if let Some(line) = line {
                    state["line"] = client.line(line).into();
                }
            }
            Err(error) => {
                let is_pending = !self.has_program;
                state["reason"] = if is_pending { "pending" } else { "failed" }.into();
                state["message"] = format!("{error:#}").into();
            }
        }
        state
    }
}

pub(crate) fn kind_of(id: BreakpointId, session: &Session) -> Option<&Breakpoint> {
    let mut all = session.debugger().breakpoints().iter();
    all.find(|it| it.0 == id).map(|it| &it.1)
}
