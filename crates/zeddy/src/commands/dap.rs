//! `zeddy dap`.

use std::cell::RefCell;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use zeddy_dap::Adapter;
use zeddy_session::Session;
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

pub(crate) fn run() {
    let mut adapter = Adapter::new(io::stdin(), io::stdout(), console());
    let Some(launch) = adapter.await_launch(|rom, model| MachineArgs::of(rom, model).setup())
    else {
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
