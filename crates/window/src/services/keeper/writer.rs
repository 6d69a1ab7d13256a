//! Writes kept machines on another thread, so that a game does not stutter.

use std::io;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use zeddy_monitor::{KeptMachines, LeftMachine};

use crate::at_exit::Finish;

/// Why a machine is kept.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    /// It goes on running, so its next file takes the place of this one.
    Meanwhile,
    /// Another machine has taken its place.
    Replaced,
}

struct Writing {
    occasion: Occasion,
    left: LeftMachine,
    thread: JoinHandle<io::Result<PathBuf>>,
}

#[derive(Default)]
pub(super) struct Writer {
    /// None if the user has no configuration folder.
    pub(super) store: Option<KeptMachines>,
    /// The running machine as of the last tick, unless its file is up to date.
    pub(super) unwritten: Option<LeftMachine>,
    /// The latest file of the running machine.
    pub(super) present_file: Option<PathBuf>,
    /// The files of the machines that this window has replaced, oldest first.
    pub(super) replaced_files: Vec<PathBuf>,
    /// The last machine that was replaced, if it could not be written.
    pub(super) stranded: Option<LeftMachine>,
    /// Why a write has failed, until the user has been told.
    pub(super) failure: Option<String>,
    writing: Option<Writing>,
}

impl Writer {
    pub(super) fn new() -> Self {
        let store = KeptMachines::of_user();
        Self {
            store,
            ..Self::default()
        }
    }

    pub(super) fn write(&mut self, left: LeftMachine, occasion: Occasion) {
        self.wait();
        let (store, earlier, copy) = (self.store.clone(), self.present_file.clone(), left.clone());
        let thread = thread::spawn(move || keep(store.as_ref(), &copy, earlier));
        self.writing = Some(Writing {
            occasion,
            left,
            thread,
        });
    }

    /// Takes in the result of a write that has ended. Returns whether there was one.
    pub(super) fn poll(&mut self) -> bool {
        let has_ended = (self.writing.as_ref()).is_some_and(|it| it.thread.is_finished());
        if has_ended {
            self.wait();
        }
        has_ended
    }

    pub(super) fn wait(&mut self) {
        let Some(writing) = self.writing.take() else {
            return;
        };
        let outcome = writing.thread.join();
        let outcome = outcome.unwrap_or_else(|_| Err(io::Error::other("the writer failed")));
        let file = self.note_failure(outcome);
        match writing.occasion {
            Occasion::Meanwhile => self.present_file = file.or(self.present_file.take()),
            Occasion::Replaced => {
                self.stranded = file.is_none().then_some(writing.left);
                self.replaced_files.extend(file);
                self.present_file = None;
            }
        }
    }

    fn note_failure(&mut self, outcome: io::Result<PathBuf>) -> Option<PathBuf> {
        let note = |error| {
            let folder = self.store.as_ref().map(KeptMachines::folder);
            let place = folder.map_or(String::new(), |it| format!("{}: ", it.display()));
            let cause = zeddy_tape::describe_io_error(&error);
            self.failure = Some(format!("The machine cannot be kept: {place}{cause}"));
        };
        outcome.map_err(note).ok()
    }
}

impl Finish for Writer {
    /// No thread can be started while the process exits.
    fn finish(&mut self) {
        self.wait();
        if let Some(left) = self.unwritten.take() {
            let outcome = keep(self.store.as_ref(), &left, self.present_file.take());
            self.note_failure(outcome);
        }
    }
}

fn keep(
    store: Option<&KeptMachines>,
    left: &LeftMachine,
    earlier: Option<PathBuf>,
) -> io::Result<PathBuf> {
    let store = store.ok_or_else(|| io::Error::other("there is no configuration folder"))?;
    store.keep(left, earlier.as_deref())
}
