//! From the start of a conversation to a machine with the editor's program in it.

use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::Value;
use zeddy_machine::Model;
use zeddy_session::{Session, Setup};

use crate::Adapter;
use crate::client::Request;

/// Editors send their breakpoints and the launch at about the same time, and a breakpoint can be
/// verified only after the launch. One that waits for its answer first gets it after this long.
const LAUNCH_PATIENCE: Duration = Duration::from_millis(250);
const MOST_HELD_BACK: usize = 256;

/// What the editor has launched.
pub struct Launch {
    /// The program and the machine, for a window to start from.
    pub setup: Setup,
    /// The same, ready to run with no window.
    pub session: Session,
    /// Whether the user wants the television beside the editor.
    pub wants_window: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arguments {
    program: PathBuf,
    symbols: Option<Vec<PathBuf>>,
    stop_on_entry: Option<bool>,
    window: Option<bool>,
    rom: Option<PathBuf>,
    model: Option<String>,
    no_debug: Option<bool>,
}

impl Adapter {
    /// Answers the editor until it has launched a program, or has left.
    ///
    /// `machine` gives the set-up for the ROM and the model that the launch names, as `--rom` and `--model` would.
    pub fn await_launch(
        &mut self,
        machine: impl Fn(Option<&Path>, Option<Model>) -> Result<Setup>,
    ) -> Option<Launch> {
        let mut bare = Session::new(Setup::default());
        while !self.client.is_gone {
            if self.client.waiting.is_empty() {
                self.client.receive(Duration::MAX);
            }
            self.let_launch_go_first();
            let request = self.client.next_request()?;
            if !is_launch(&request) {
                self.answer(&request, &mut bare);
                continue;
            }
            match self.launch(&request, &machine) {
                Ok(launch) => {
                    self.client.respond(&request, Ok(Value::Null));
                    return Some(launch);
                }
                Err(error) => self.client.respond(&request, Err(error)),
            }
        }
        None
    }

    fn let_launch_go_first(&mut self) {
        let client = &mut self.client;
        let first = client.waiting.front();
        if first.is_none_or(|it| it.command != "setBreakpoints") {
            return;
        }
        while !client.waiting.iter().any(is_launch) {
            if client.waiting.len() >= MOST_HELD_BACK || !client.receive(LAUNCH_PATIENCE) {
                return;
            }
        }
        let waiting = client.waiting.make_contiguous();
        waiting.sort_by_key(|it| !is_launch(it));
    }

    fn launch(
        &mut self,
        request: &Request,
        machine: impl Fn(Option<&Path>, Option<Model>) -> Result<Setup>,
    ) -> Result<Launch> {
        let arguments: Arguments = request.arguments()?;
        let model = arguments.model.map(|name| name.parse()).transpose();
        let model = model.map_err(|error| anyhow!("model: {error}"))?;
        let mut setup = machine(arguments.rom.as_deref(), model)?;
        // The editor knows its files by their whole paths.
        let program = path::absolute(&arguments.program).context("program")?;
        let symbols = arguments.symbols.iter().flatten().map(path::absolute);
        setup.symbols = symbols.collect::<Result<_, _>>().context("symbols")?;
        setup.save_folder = program.with_file_name("");
        setup.source = Some(setup.read(&program, &|_, _| {})?);
        let (session, notes) = Session::launch(setup.clone())?;
        notes.iter().for_each(|note| self.tell(setup.explain(note)));
        self.breakpoints.are_off = arguments.no_debug == Some(true);
        self.execution.stops_on_entry =
            arguments.stop_on_entry == Some(true) && !self.breakpoints.are_off;
        self.is_launched = true;
        Ok(Launch {
            setup,
            session,
            wants_window: arguments.window.unwrap_or(true),
        })
    }
}

fn is_launch(request: &Request) -> bool {
    request.command == "launch" && request.fault.is_none()
}
