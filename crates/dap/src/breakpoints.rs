//! The editor's breakpoints, and the session's that stand for them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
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
    has_program: bool,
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
    pub(crate) fn set_in_source(
        &mut self,
        request: &Request,
        session: &mut Session,
        client: &Client,
    ) -> Result<Value> {
        let arguments: Arguments = request.arguments()?;
        let source = arguments.source.context("setBreakpoints needs a source")?;
        self.replace(
            Group::Source(source.identity()),
            arguments.breakpoints,
            session,
            client,
        )
    }

    pub(crate) fn set_on_names(
        &mut self,
        request: &Request,
        session: &mut Session,
        client: &Client,
    ) -> Result<Value> {
        self.replace(
            Group::Names,
            request.arguments::<Arguments>()?.breakpoints,
            session,
            client,
        )
    }

    pub(crate) fn set_on_instructions(
        &mut self,
        request: &Request,
        session: &mut Session,
        client: &Client,
    ) -> Result<Value> {
        self.replace(
            Group::Instructions,
            request.arguments::<Arguments>()?.breakpoints,
            session,
            client,
        )
    }

    pub(crate) fn set_on_errors(
        &mut self,
        request: &Request,
        session: &mut Session,
        client: &Client,
    ) -> Result<Value> {
        let filters = request.arguments::<Arguments>()?.filters;
        let wanted = filters
            .iter()
            .any(|it| it == ERROR_FILTER)
            .then(Wanted::default);
        self.replace(Group::Errors, wanted.into_iter().collect(), session, client)?;
        Ok(Value::Null)
    }

    /// Sets on the launched machine the breakpoints that were asked for before it was there.
    pub(crate) fn move_to(&mut self, session: &mut Session, client: &mut Client) {
        self.has_program = true;
        for (group, mut entries) in std::mem::take(&mut self.groups) {
            for entry in &mut entries {
                let state = self.bind(&group, entry, session, client);
                if group != Group::Errors {
                    client.event(
                        "breakpoint",
                        json!({"reason": "changed", "breakpoint": state}),
                    );
                }
            }
            self.groups.insert(group, entries);
        }
    }

    /// The protocol's reason for a stop at one of the session's breakpoints, and the editor's numbers for it.
    pub(crate) fn describe(
        &self,
        hit: BreakpointId,
        session: &Session,
    ) -> (&'static str, Vec<u64>) {
        let mut entries = self
            .groups
            .iter()
            .flat_map(|(group, all)| all.iter().map(move |it| (group, it)));
        let owner = entries.find(|(_, entry)| entry.set.contains(&hit));
        let reason = match (owner, kind_of(hit, session)) {
            (_, Some(Breakpoint::Error)) => return ("exception", Vec::new()),
            (_, Some(Breakpoint::Read(_) | Breakpoint::Write(_) | Breakpoint::Port(_))) => {
                "data breakpoint"
            }
            (Some((Group::Names, _)), _) => "function breakpoint",
            (Some((Group::Instructions, _)), _) => "instruction breakpoint",
            _ => "breakpoint",
        };
        (
            reason,
            owner.map(|(_, entry)| entry.id).into_iter().collect(),
        )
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
        for id in self
            .groups
            .remove(&group)
            .into_iter()
            .flatten()
            .flat_map(|it| it.set)
        {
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
        let (reason, message) = match () {
            () if !self.has_program => (
                "pending",
                "the program has not been launched yet".to_owned(),
            ),
            () if self.are_off => (
                "failed",
                "the program is running without debugging".to_owned(),
            ),
            () => match resolve(group, &entry.wanted, session, client) {
                Err(error) => ("failed", format!("{error:#}")),
                Ok((breakpoints, line)) => {
                    entry.set = breakpoints
                        .into_iter()
                        .map(|it| session.debugger_mut().add_breakpoint(it))
                        .collect();
                    state["verified"] = true.into();
                    if let Some(line) = line {
                        state["line"] = client.line(line).into();
                    }
                    return state;
                }
            },
        };
        (state["reason"], state["message"]) = (reason.into(), message.into());
        state
    }
}

pub(crate) fn kind_of(id: BreakpointId, session: &Session) -> Option<&Breakpoint> {
    let mut all = session.debugger().breakpoints().iter();
    all.find(|it| it.0 == id).map(|it| &it.1)
}
