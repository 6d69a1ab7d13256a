//! Where the machine has stopped: the Z80's calls, then the BASIC line and its GOSUBs.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use zeddy_session::Session;

use crate::client::Request;
use crate::{Adapter, memory, sources};

impl Adapter {
    pub(crate) fn stack_trace(&mut self, request: &Request, session: &Session) -> Result<Value> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Arguments {
            start_frame: Option<usize>,
            levels: Option<usize>,
        }
        let arguments: Arguments = request.arguments()?;
        let calls = self.execution.stop()?.calls(session).iter();
        let mut places: Vec<_> = calls.map(|call| Place::Call(call.address)).collect();
        places.push(Place::Line(session.now().current_line().unwrap_or(0)));
        places.extend(session.now().gosub_stack().into_iter().map(Place::Line));
        let start = arguments.start_frame.unwrap_or(0);
        let levels = arguments.levels.filter(|&it| it > 0).unwrap_or(usize::MAX);
        let wanted = (1..).zip(&places).skip(start).take(levels);
        let frames = wanted.map(|(id, place)| self.frame(id, place, session));
        Ok(json!({"stackFrames": Vec::from_iter(frames), "totalFrames": places.len()}))
    }

    fn frame(&self, id: usize, place: &Place, session: &Session) -> Value {
        let symbols = session.debugger().symbols();
        let (name, source, address) = match *place {
            Place::Call(address) => {
                let label = symbols.label_before(address);
                let name = label.map_or(format!("${address:04X}"), |it| it.to_string());
                let source = symbols.source_at(address);
                let source = source.map(|it| (sources::file(it.path), it.line));
                (name, source, Some(address))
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
            frame["line"] = self.client.line(line).into();
            frame["column"] = self.client.first_column.into();
        }
        if let Some(address) = address {
            frame["instructionPointerReference"] = memory::reference(address.into()).into();
        }
        frame
    }
}

enum Place {
    Call(u16),
    Line(u16),
}
