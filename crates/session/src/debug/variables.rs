//! Follows a BASIC variable, wherever it moves.
//!
//! While a line runs, the variables may be half written or half moved. So values are compared only
//! between lines: before each one, and when the editor starts to wait.

use std::collections::BTreeMap;
use std::fmt;

use zeddy_basic::syntax::{Form, Subscript};
use zeddy_basic::{Memory, Value, subscripted};

use super::Debugger;
use super::expression::parse;
use super::values::{Fault, Scope};
use crate::hit::{BreakpointId, Cause, Hit};
use crate::hooks::Hook;
use crate::state::SessionState;
use crate::timeline::Timeline;
use crate::words::excerpt;
use crate::{CommandError, DebugView};

/// A variable, a whole array, or one of its elements. It prints as `A`, `A()` or `A(2,3)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariableName {
    name: String,
    subscripts: Vec<u16>,
    /// An array of numbers may share its name with a number.
    wants_array: bool,
}

impl VariableName {
    fn value(&self, memory: Memory) -> Option<Value<'static>> {
        let named = memory.variables().filter(|it| it.name == self.name);
        let variable = named
            .filter(|it| !self.wants_array || self.name.ends_with('$') || it.identity().1)
            .min_by_key(|it| it.value.dimensions().len())?;
        match self.subscripts[..] {
            [] => Some(variable.value.into_kept()),
            _ => Some(variable.value.element(&self.subscripts)?.into_kept()),
        }
    }

    /// What has been done to it, such as `changed A(3) from 0 to 1`. Its removal does not count.
    fn change(&self, old: Option<&Value>, new: Option<&Value>) -> Option<String> {
        let new = new.filter(|&new| Some(new) != old)?;
        let shown = |value: &Value| match value {
            Value::String(_) => format!("\"{}\"", excerpt(&value.to_string())),
            _ => value.to_string(),
        };
        let old = old.filter(|old| old.dimensions() == new.dimensions());
        Some(match (old, new.dimensions()) {
            (None, []) => format!("set {self} to {}", shown(new)),
            (Some(old), []) => format!("changed {self} from {} to {}", shown(old), shown(new)),
            (None, _) => format!("made {}", subscripted(&self.name, &new.top_subscripts())),
            (Some(old), _) => {
                let all = (0..new.element_count()).map(|nth| new.subscripts_of(nth));
                let mut changed = all.filter(|it| old.element(it) != new.element(it));
                let first = changed.next()?;
                let (from, to) = (shown(&old.element(&first)?), shown(&new.element(&first)?));
                let more = match changed.count() {
                    0 => String::new(),
                    count => format!(", and {count} more"),
                };
                format!(
                    "changed {} from {from} to {to}{more}",
                    subscripted(&self.name, &first)
                )
            }
        })
    }
}

impl fmt::Display for VariableName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_whole_array = self.wants_array && self.subscripts.is_empty();
        let brackets = if is_whole_array { "()" } else { "" };
        write!(f, "{}{brackets}", subscripted(&self.name, &self.subscripts))
    }
}

/// Whatever runs next from a moment between lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Author {
    Line(u16),
    #[default]
    TypedCommand,
    /// Not the machine at all.
    Host,
}

impl Author {
    fn after(state: &SessionState) -> Self {
        let is_in_program = state.is_at_program_line() || state.is_in_input();
        let line = state.current_line().filter(|_| is_in_program);
        line.map_or(Self::TypedCommand, Self::Line)
    }
}

impl fmt::Display for Author {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::TypedCommand => f.write_str("a typed command"),
            Self::Host => f.write_str("a `let`, poke or load"),
        }
    }
}

/// What the watched variables held at the last moment between lines.
#[derive(Clone, Default)]
pub(crate) struct LastValues {
    values: BTreeMap<BreakpointId, (VariableName, Option<Value<'static>>)>,
    author: Author,
}

impl Debugger {
    /// Takes the watched variables' values afresh, after the breakpoints or the machine have been replaced.
    pub(crate) fn note_variables(&mut self, timeline: &Timeline) {
        self.last_values = LastValues::default();
        let mut names = self.breakpoints.variables().peekable();
        if names.peek().is_none() {
            return;
        }
        let earlier = (!timeline.now.is_between_lines()).then(|| last_between_lines(timeline));
        let state = earlier
            .as_ref()
            .and_then(Option::as_ref)
            .unwrap_or(&timeline.now);
        let entry =
            |(id, name): (_, &VariableName)| (id, (name.clone(), name.value(state.memory())));
        self.last_values.values = names.map(entry).collect();
        self.last_values.author = Author::after(state);
    }

    /// Keeps a variable that the user has set from stopping the machine.
    pub(super) fn note_setting(&mut self, timeline: &Timeline, set: &str) {
        for (name, value) in self
            .last_values
            .values
            .values_mut()
            .filter(|it| it.0.name == set)
        {
            *value = name.value(timeline.now.memory());
        }
    }

    /// A hit for each watched variable that has changed, if a hook has ended a line.
    pub(super) fn changed_variables(
        &mut self,
        state: &SessionState,
        hook: Option<Hook>,
    ) -> Vec<Hit> {
        let (watched, mut hits) = (&mut self.last_values, Vec::new());
        if watched.values.is_empty() || !ends_line(hook) {
            return hits;
        }
        for (&id, (name, old)) in &mut watched.values {
            let new = name.value(state.memory());
            if let Some(change) = name.change(old.as_ref(), new.as_ref())
                && state.automation.opening.is_none()
                && self.breakpoints.get(id).is_some()
            {
                let cause = Cause::Variable(format!("{} {change}", watched.author));
                hits.push(Hit { id, cause });
            }
            *old = new;
        }
        watched.author = Author::after(state);
        hits
    }
}

fn ends_line(hook: Option<Hook>) -> bool {
    matches!(hook, Some(Hook::LineStart | Hook::EditorWait))
}

/// The machine as the present line began, unless that is long ago. Machine code is then running.
fn last_between_lines(timeline: &Timeline) -> Option<SessionState> {
    const MOST_REPLAYS: usize = 2;
    let (history, now) = (&timeline.history, timeline.clock());
    let latest = |keyframe| {
        let mut found = None;
        replay(timeline, keyframe, now, |state, _| {
            found = Some(state.clock())
        });
        found
    };
    history.state_at(
        history
            .keyframes_until(now)
            .take(MOST_REPLAYS)
            .find_map(latest)?,
    )
}

/// Shows each moment between lines from a keyframe up to a time, and whether it follows an input.
fn replay(
    timeline: &Timeline,
    keyframe: &SessionState,
    end: u64,
    mut see: impl FnMut(&SessionState, bool),
) {
    let (mut state, traps) = (keyframe.clone(), keyframe.traps());
    let mut inputs = timeline.history.inputs_after(state.clock()).peekable();
    if state.is_between_lines() {
        see(&state, true);
    }
    while state.clock() < end {
        let until = inputs.peek().map_or(end, |(time, _)| end.min(*time));
        if ends_line(state.run(until, &traps, None).hook) {
            see(&state, false);
        }
        while let Some((_, input)) = inputs.next_if(|(time, _)| *time <= state.clock()) {
            state.apply(input);
            if state.is_between_lines() {
                see(&state, true);
            }
        }
    }
}

/// A change to a variable. It prints as one line that says who made it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{author} {what}, after clock {clock}")]
pub struct VariableChange {
    /// The time at which the line that made it began.
    clock: u64,
    author: Author,
    what: String,
}

/// A variable at one moment between lines.
#[derive(Clone)]
struct Sighting {
    value: Option<Value<'static>>,
    clock: u64,
    next_author: Author,
    follows_input: bool,
}

impl DebugView<'_> {
    /// A variable as users name it. Any subscripts are worked out now, and once only.
    pub fn parse_variable(self, text: &str) -> Result<VariableName, CommandError> {
        self.require_known_firmware()?;
        let whole_array = text.trim().strip_suffix("()");
        let scope = Scope::new(self.timeline.machine(), Some(self.symbols()));
        let (name, subscripts) = target(whole_array.unwrap_or(text), self)?;
        let subscripts = scope
            .indices(&name, &subscripts)
            .map_err(CommandError::failed)?;
        let wants_array = whole_array.is_some() || !subscripts.is_empty();
        Ok(VariableName {
            name,
            subscripts,
            wants_array,
        })
    }

    /// The last line that gave a variable another value, if history goes back so far.
    pub fn last_change(self, name: &VariableName) -> Result<Option<VariableChange>, CommandError> {
        let (timeline, now) = (self.timeline, &self.timeline.now);
        let sight = |state: &SessionState, follows_input| Sighting {
            value: name.value(state.memory()),
            clock: state.clock(),
            next_author: Author::after(state),
            follows_input,
        };
        let change = |earlier: &Sighting, later: &Sighting| {
            Some(VariableChange {
                what: name.change(earlier.value.as_ref(), later.value.as_ref())?,
                clock: earlier.clock,
                author: if later.follows_input {
                    Author::Host
                } else {
                    earlier.next_author
                },
            })
        };
        let missing = || CommandError::failed(Fault::NoVariable(name.to_string()));
        // Machine code finds the variables whole, and may have changed one.
        let is_whole = now.is_between_lines() || now.machine.is_ram(now.machine.cpu().pc);
        let (mut later, mut end) = (is_whole.then(|| sight(now, false)), now.clock());
        for keyframe in timeline.history.keyframes_until(end) {
            let (mut first, mut last, mut found) = (None, None::<Sighting>, None);
            replay(timeline, keyframe, end, |state, follows_input| {
                let seen = sight(state, follows_input);
                found = last
                    .as_ref()
                    .and_then(|last| change(last, &seen))
                    .or(found.take());
                first.get_or_insert_with(|| seen.clone());
                last = Some(seen);
            });
            if later
                .as_ref()
                .or(last.as_ref())
                .is_some_and(|it| it.value.is_none())
            {
                return Err(missing());
            }
            let across = last
                .zip(later.as_ref())
                .and_then(|(last, later)| change(&last, later));
            if let Some(change) = across.or(found) {
                return Ok(Some(change));
            }
            (later, end) = (first.or(later), keyframe.clock());
        }
        name.value(now.memory()).map(|_| None).ok_or_else(missing)
    }
}

/// The name and the subscripts of what may stand before the `=` of a LET.
pub(super) fn target(
    text: &str,
    debugger: DebugView,
) -> Result<(String, Vec<Subscript>), CommandError> {
    let is_a_name = |name: &str| {
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_ascii_alphanumeric())
    };
    let text = text.trim();
    // A variable may be called LEN, or share its name with a symbol.
    if is_a_name(text) {
        return Ok((text.to_ascii_uppercase(), Vec::new()));
    }
    match parse(text, debugger.symbols())?.form {
        Form::Variable { name, subscripts } => Ok((name, subscripts)),
        _ => Err(CommandError::Failed(format!(
            "`{}` is not a variable",
            excerpt(text)
        ))),
    }
}
