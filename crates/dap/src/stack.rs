//! Where the machine has stopped: the Z80's calls, then the BASIC line and its GOSUBs.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_session::{Frame, Session};

use crate::client::Request;
use crate::{Adapter, memory, sources};

/// What is known of one stop.
pub(crate) struct Stop {
    pub(crate) clock: u64,
    /// The report that BASIC is about to show, in words.
    pub(crate) error: Option<String>,
    /// Whether the user is following instructions, even those of the ROM.
    shows_rom: bool,
    /// Finding them replays history, so it is done once, and only if they are wanted.
    calls: Option<Vec<Frame>>,
}

impl Stop {
    pub(crate) fn anywhere(session: &Session) -> Self {
        Self {
            clock: session.machine().clock(),
            error: None,
            shows_rom: false,
            calls: None,
        }
    }

    pub(crate) fn in_basic(session: &Session) -> Self {
        let calls = Some(Vec::new());
        Self {
            calls,
            ..Self::anywhere(session)
        }
    }

    pub(crate) fn at_instruction(session: &Session) -> Self {
        Self {
            shows_rom: true,
            ..Self::anywhere(session)
        }
    }

    pub(crate) fn is_in_machine_code(&mut self, session: &Session) -> bool {
        !self.calls(session).is_empty()
    }

    /// The Z80's frames. The interpreter's own are left out.
    fn calls(&mut self, session: &Session) -> &[Frame] {
        self.calls.get_or_insert_with(|| {
            let calls = session.debugger().call_stack();
            let is_the_users = |frame: &Frame| session.machine().is_ram(frame.address);
            let is_shown = self.shows_rom || calls.iter().any(is_the_users);
            if is_shown { calls } else { Vec::new() }
        })
    }

    /// Whether a frame, by its number, is the Z80's.
    pub(crate) fn is_z80_frame(&self, id: usize) -> bool {
        self.calls.as_ref().is_some_and(|calls| id <= calls.len())
    }
}

impl Adapter {
    pub(crate) fn stack_trace(
        &mut self,
        request: &Request,
        session: &mut Session,
    ) -> Result<Value> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Arguments {
            start_frame: Option<usize>,
            levels: Option<usize>,
        }
        let arguments: Arguments = request.arguments()?;
        let calls = self.execution.stop()?.calls(session).to_vec();
        let lines = std::iter::once(session.now().current_line().unwrap_or(0))
            .chain(session.now().gosub_stack());
        let places: Vec<Place> = calls
            .into_iter()
            .map(Place::Call)
            .chain(lines.map(Place::Line))
            .collect();
        let levels = arguments.levels.filter(|&it| it > 0).unwrap_or(usize::MAX);
        let wanted = (1..)
            .zip(&places)
            .skip(arguments.start_frame.unwrap_or(0))
            .take(levels);
        let frames: Vec<Value> = wanted
            .map(|(id, place)| self.frame(id, place, session))
            .collect();
        Ok(json!({"stackFrames": frames, "totalFrames": places.len()}))
    }

    fn frame(&self, id: usize, place: &Place, session: &Session) -> Value {
        let symbols = session.debugger().symbols();
        let (name, source, address) = match *place {
            Place::Call(Frame { address, .. }) => {
                let label = symbols.label_before(address).map(|it| it.to_string());
                let source = symbols
                    .source_at(address)
                    .map(|it| (sources::file(it.path), it.line));
                (
                    label.unwrap_or_else(|| format!("${address:04X}")),
                    source,
                    Some(address),
                )
            }
            Place::Line(number) => {
                let source = sources::of_basic_line(number, session);
                let name = match (number, &source) {
                    (0, None) => "typed command".to_owned(),
                    _ => format!("line {number}"),
                };
                (name, source, (id == 1).then(|| session.machine().cpu().pc))
            }
        };
        let mut frame = json!({"id": id, "name": name, "line": 0, "column": 0});
        if let Some((source, line)) = source {
            frame["source"] = source;
            (frame["line"], frame["column"]) = (
                self.client.line(line).into(),
                self.client.first_column.into(),
            );
        }
        if let Some(address) = address {
            frame["instructionPointerReference"] = memory::reference(address.into()).into();
        }
        frame
    }
}

enum Place {
    Call(Frame),
    Line(u16),
}
