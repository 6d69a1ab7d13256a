//! Where the machine has stopped: the Z80's calls, then the BASIC line and its GOSUBs.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_session::{Frame, Session};

use crate::client::Request;
use crate::{Adapter, memory, sources};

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
