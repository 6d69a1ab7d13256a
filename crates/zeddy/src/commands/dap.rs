//! `zeddy dap`.

use std::cell::RefCell;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use clap::{Args, FromArgMatches};
use serde_json::{Map, Value};
use zeddy_dap::Adapter;
use zeddy_session::{Session, Setup};
use zeddy_window::{Options, Remote};

use crate::desktop::console;
use crate::flags::MachineArgs;

#[derive(clap::Args)]
pub(crate) struct DapArgs {
    /// Unused. VS Code starts a program from the PATH only with one of the extension's files after it.
    #[arg(long, hide = true)]
    extension: Option<PathBuf>,
}

struct Editor(Rc<RefCell<Adapter>>);

impl Remote for Editor {
    fn serve(&mut self, session: &mut Session) -> bool {
        self.0.borrow_mut().serve(session)
    }

    fn hear(&mut self, notice: &str) {
        self.0.borrow_mut().tell(notice);
    }
}

/// Takes out each argument that has a flag's name, in any usual spelling, and reads it as that flag.
fn machine(arguments: &mut Map<String, Value>) -> Result<Setup> {
    let command = MachineArgs::augment_args(clap::Command::new("launch").no_binary_name(true));
    let plain = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
    let mut flags = Vec::new();
    arguments.retain(|name, value| {
        let mut known = command
            .get_arguments()
            .filter_map(|it| Some((it.get_long()?, it)));
        let Some((long, flag)) = known.find(|(long, _)| plain(long) == plain(name)) else {
            return true;
        };
        flags.extend(match value {
            Value::Bool(is_on) if !flag.get_action().takes_values() => {
                is_on.then(|| format!("--{long}"))
            }
            Value::Bool(is_on) => Some(format!("--{long}={}", if *is_on { "on" } else { "off" })),
            Value::String(text) => Some(format!("--{long}={text}")),
            other => Some(format!("--{long}={other}")),
        });
        false
    });
    let matches = command
        .disable_help_flag(true)
        .try_get_matches_from(flags)
        .map_err(|error| {
            let text = error.to_string();
            let words: Vec<&str> = text.split_whitespace().skip(1).collect();
            anyhow!(words.join(" ").replace("'--", "'"))
        })?;
    MachineArgs::from_arg_matches(&matches)?.setup()
}

pub(crate) fn run() {
    let mut adapter = Adapter::new(io::stdin(), io::stdout(), console(), machine);
    let Some(launch) = adapter.await_launch() else {
        return;
    };
    if !launch.wants_window {
        return adapter.run_alone(launch.session);
    }
    let adapter = Rc::new(RefCell::new(adapter));
    let mut options = Options::new(launch.setup, console());
    options.remote = Some(Box::new(Editor(adapter.clone())));
    let outcome = zeddy_window::run(options);
    let mut adapter = adapter.borrow_mut();
    match outcome {
        Err(error) if !adapter.has_machine() => {
            adapter.tell(format_args!("Going on with no window: {error:#}"));
            return adapter.run_alone(launch.session);
        }
        Err(error) => adapter.tell(format_args!("{error:#}")),
        Ok(()) => {}
    }
    adapter.finish();
}
