//! `zeddy run --watch`: runs the commands again after each build.

use std::cell::RefCell;
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Instant;

use anyhow::Result;
use zeddy_session::FileWatch;

use super::script::Script;
use super::{Cut, RunArgs, Runner, tell_failure};
use crate::messages::tell;

/// The files of a build, which are looked at no more often than they should be.
pub(super) struct Watch {
    pub(super) files: FileWatch,
    last_look: Instant,
}

impl Watch {
    pub(super) fn has_changed(&mut self) -> bool {
        if self.last_look.elapsed() < FileWatch::INTERVAL {
            return false;
        }
        self.last_look = Instant::now();
        self.files.has_changed()
    }
}

pub(super) fn run(args: &RunArgs, program: &Path) -> Result<()> {
    let is_stream = |path: &&Path| *path == "-" || path.exists() && !path.is_file();
    let (stream, script) = match args.script.as_deref() {
        Some(path) if is_stream(&path) => (Some(path), None),
        script => (None, script),
    };
    let mut files = FileWatch::new(crate::desktop::files(), program);
    let symbols = args.programming.symbols.iter().map(AsRef::as_ref);
    symbols.chain(script).for_each(|path| files.add(path));
    let last_look = Instant::now();
    let files = RefCell::new(Watch { files, last_look });
    let (sender, conversation) = mpsc::channel();
    stream.inspect(|path| listen(path, sender.clone()));

    let (mut machine, mut said) = (None, Vec::<String>::new());
    loop {
        // A build that does not open leaves the last machine to answer.
        let outcome = Runner::start(args, Some(&files)).and_then(|runner| {
            let runner = machine.insert(runner);
            runner.run_commands(args, script.map(Script::open).transpose()?)?;
            said.iter().try_for_each(|line| runner.execute(line))
        });
        let ending = outcome.as_ref().map_or("failed", |()| "done");
        let mut is_rebuilt = was_cut_by_a_build(outcome)?;
        if !is_rebuilt {
            tell(format_args!("{ending}; watching {}", program.display()));
        }
        while !is_rebuilt && !files.borrow_mut().has_changed() {
            if let Ok(line) = conversation.recv_timeout(FileWatch::INTERVAL) {
                let outcome = machine.as_mut().map_or(Ok(()), |it| it.execute(&line));
                is_rebuilt = was_cut_by_a_build(outcome)?;
                said.push(line);
            }
        }
    }
}

/// Tells of any failure. Only one to write the output ends the watch.
fn was_cut_by_a_build(outcome: Result<()>) -> Result<bool> {
    match outcome {
        Err(error) if matches!(error.downcast_ref(), Some(Cut::Rebuilt)) => return Ok(true),
        Err(error) if error.is::<std::io::Error>() => return Err(error),
        Err(error) => tell_failure(&error),
        Ok(()) => {}
    }
    Ok(false)
}

/// Reads a stream on another thread, so that a build is seen while it is silent.
fn listen(path: &Path, lines: Sender<String>) {
    let path = path.to_owned();
    thread::spawn(move || {
        let send = |line: &str| Ok(lines.send(line.to_owned())?);
        if let Err(error) = Script::open(&path).and_then(|script| script.run(send)) {
            tell_failure(&error);
        }
    });
}
