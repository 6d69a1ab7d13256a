//! From the start of a conversation to a machine with the editor's program in it.

use std::path::{self, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use zeddy_session::{Notice, Session, Setup};

use crate::Adapter;
use crate::adapter::THREAD;
use crate::client::Request;
use crate::state::Execution;

/// Editors send their breakpoints and the launch at about the same time, and a breakpoint can be
/// verified only after the launch. One that waits for its answer first gets it after this long.
const LAUNCH_PATIENCE: Duration = Duration::from_millis(250);
const MOST_HELD_BACK: usize = 256;

/// What editors put in a launch for their own use, besides whatever begins with `_`.
#[rustfmt::skip]
const EDITORS_OWN: [&str; 13] = [
    "type", "request", "name", "preLaunchTask", "postDebugTask", "internalConsoleOptions", "presentation",
    "debugServer", "serverReadyAction", "suppressMultipleSessionWarning", "linux", "osx", "windows",
];

/// Takes the choices of machine out of a launch's arguments, and gives their set-up.
pub type ChooseMachine = fn(&mut Map<String, Value>) -> Result<Setup>;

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
    no_debug: Option<bool>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl Adapter {
    /// Answers the editor until it has launched a program, or has left.
    pub fn await_launch(&mut self) -> Option<Launch> {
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
            match self.launch(&request) {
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

    fn launch(&mut self, request: &Request) -> Result<Launch> {
        let arguments: Value = request.arguments()?;
        let (setup, launch) = self.read(&arguments)?;
        let (session, notes) = Session::launch(setup.clone())?;
        self.begin(arguments, &launch, &notes, &setup);
        Ok(Launch {
            setup,
            session,
            wants_window: launch.window.unwrap_or(true),
        })
    }

    /// Reads the program again and starts it afresh. If it does not open, the old one goes on.
    pub(crate) fn restart(&mut self, request: &Request, session: &mut Session) -> Result<Value> {
        let mut given: Value = request.arguments()?;
        let arguments = given.get_mut("arguments").map(Value::take);
        let arguments = arguments.or(self.launched.clone()).unwrap_or_default();
        let (setup, launch) = self.read(&arguments)?;
        let notes = session.relaunch(setup.clone())?;
        for id in self.execution.usr_targets.drain(..) {
            session.debugger_mut().remove_breakpoint(id);
        }
        session.pause();
        self.begin(arguments, &launch, &notes, &setup);
        self.breakpoints.move_to(session, &mut self.client);
        self.client.event(
            "continued",
            json!({"threadId": THREAD, "allThreadsContinued": true}),
        );
        Ok(Value::Null)
    }

    /// The set-up that some arguments ask for, with its program read.
    fn read(&mut self, arguments: &Value) -> Result<(Setup, Arguments)> {
        let mut arguments =
            Arguments::deserialize(arguments).context("bad arguments for launch")?;
        let others = &mut arguments.others;
        others.retain(|name, value| {
            !name.starts_with('_') && !EDITORS_OWN.contains(&name.as_str()) && !value.is_null()
        });
        let mut setup = (self.choose_machine)(others)?;
        for name in others.keys() {
            self.tell(format_args!(
                "Zeddy does not know the launch argument {name:?}, so it does nothing"
            ));
        }
        // The editor knows its files by their whole paths.
        let program = path::absolute(&arguments.program).context("program")?;
        let symbols = arguments.symbols.iter().flatten().map(path::absolute);
        setup.symbols = symbols.collect::<Result<_, _>>().context("symbols")?;
        setup.save_folder = program.with_file_name("");
        setup.source = Some(setup.read(&program, &|_, _| {})?);
        Ok((setup, arguments))
    }

    fn begin(&mut self, given: Value, arguments: &Arguments, notes: &[Notice], setup: &Setup) {
        notes.iter().for_each(|note| self.tell(setup.explain(note)));
        self.breakpoints.are_off = arguments.no_debug == Some(true);
        self.execution = Execution {
            stops_on_entry: arguments.stop_on_entry == Some(true) && !self.breakpoints.are_off,
            has_no_window: self.execution.has_no_window,
            ..Execution::default()
        };
        self.launched = Some(given);
    }
}

fn is_launch(request: &Request) -> bool {
    request.command == "launch" && request.fault.is_none()
}
