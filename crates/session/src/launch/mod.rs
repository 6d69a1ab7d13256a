//! The one way in: from a [`Setup`] to a session that is loading its file.

mod binaries;
mod listing_file;
mod plan;
mod reading;

use std::sync::Arc;

use crate::advisor::Advisor;
use crate::debug::{self, Listing};
use crate::state::{Input, entered};
use crate::{FileError, HAS_DEBUGGER, KeptMachine, Notice, Session, SessionState, Setup, snapshot};
pub(crate) use binaries::binary_path;
pub use binaries::read_binary;
pub use listing_file::check_text;
use plan::TapePlan;
pub use reading::{ReadOptions, Source};

/// A refused listing's message quotes no more of its warnings.
const MOST_TOLD: usize = 3;

/// Why a file did not open. It prints as one line that names the file and the cause.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    /// It is no tape, recording or listing.
    #[error(transparent)]
    Tape(#[from] zeddy_tape::OpenError),
    /// It, or one of its symbol files, cannot be used as asked.
    #[error(transparent)]
    Unusable(#[from] FileError),
    /// No window has left a machine.
    #[error("there is nothing to resume: no window has left a machine yet")]
    NothingToResume,
}

impl LaunchError {
    /// Whether the file would open with a ROM that is not at hand.
    pub fn lacks_rom(&self) -> bool {
        matches!(self, Self::Unusable(error) if error.lacks_rom)
    }
}

impl Session {
    /// Reads a setup's file, chooses the hardware and starts to load. The notes say what was
    /// chosen, and what is doubtful.
    pub fn launch(setup: Setup) -> Result<(Self, Vec<Notice>), LaunchError> {
        let mut session = Self::new(setup.clone());
        let notes = session.relaunch(setup)?;
        Ok((session, notes))
    }

    /// As [`Self::launch`], but keeps the breakpoints, the symbols and what SAVE has made.
    /// A refusal leaves the session as it was. It does not resume a paused session.
    pub fn relaunch(&mut self, mut setup: Setup) -> Result<Vec<Notice>, LaunchError> {
        setup.add_spare(&self.setup.firmware);
        for firmware in &self.setup.spare_firmware {
            setup.add_spare(firmware);
        }
        // All that can fail comes before the first change.
        setup.read_source()?;
        let read_symbols = || debug::read_for_launch(&self.debugger.symbols, &setup);
        let symbols = HAS_DEBUGGER.then(read_symbols).transpose()?;
        // A snapshot that carries no ROM may have the one that is running.
        let (running, mut plan, mut kept) = (self.timeline.firmware(), None, None);
        match &setup.source {
            Some(Source::Tape { tape, path }) => {
                plan = Some(TapePlan::of(tape, path.as_deref(), &setup)?)
            }
            Some(Source::Snapshot { bytes, path }) => {
                let state = snapshot::from_bytes(bytes, path, running, &setup)?;
                kept = Some(KeptMachine::saved(state, None));
            }
            Some(Source::Kept(label)) => kept = Some(label.read(running, &setup)?),
            // A file has just been read into one of the others.
            Some(Source::File(_)) | None => {}
        }

        self.setup = setup.lasting();
        self.card = None;
        let mut debugger_notes = Vec::new();
        if HAS_DEBUGGER && let Some((symbols, notes)) = symbols {
            plan.iter().for_each(|plan| self.follow_listing(plan));
            self.debugger_mut().set_symbols(symbols);
            debugger_notes = notes;
            debugger_notes.extend(plan.iter().flat_map(|plan| self.missing_lines(plan)));
        }
        if let Some(plan) = plan {
            return Ok([self.start_loading(plan), debugger_notes].concat());
        }
        match kept {
            Some(kept) => self.keeping().bring_back(&kept),
            None => self.switch_to(self.setup.bare_machine()),
        }
        Ok(debugger_notes)
    }

    /// As [`Self::relaunch`], with the choices that the session already has.
    pub fn open(&mut self, source: impl Into<Source>) -> Result<Vec<Notice>, LaunchError> {
        self.relaunch(self.setup.opening(source))
    }

    /// As [`Self::relaunch`], for a program that has been built again. A listing that has gained
    /// a syntax error is refused too, so that a slip does not cost the running machine.
    pub fn reload(&mut self, mut setup: Setup) -> Result<Vec<Notice>, LaunchError> {
        setup.read_source()?;
        let listing = self.debugger.listing.as_deref();
        let had_errors = listing.is_some_and(|it| it.map.has_syntax_errors());
        if let Some(Source::Tape { tape, path }) = &setup.source
            && let Some(path) = path
            && tape.source_map().is_some_and(|it| it.has_syntax_errors())
            && !had_errors
        {
            let warnings = tape.warnings();
            let told = warnings[..warnings.len().min(MOST_TOLD)].join("; ");
            return Err(FileError::new(path, told).into());
        }
        self.relaunch(setup)
    }

    /// Changes to another computer that has just been switched on, with the same tape rewound.
    fn switch_to(&mut self, state: SessionState) {
        self.keeping().before_replacing();
        let tape = self.timeline.now.tape.take();
        self.advisor = Advisor::default();
        self.start_history_at(state);
        if let Some(tape) = tape {
            self.deck().insert(tape);
        }
    }

    /// Gives the debugger the program's listing.
    fn follow_listing(&mut self, plan: &TapePlan) {
        let listing = (plan.file.as_deref()).and_then(|path| Listing::of(&plan.tape, path));
        self.debugger.listing = listing.map(Arc::new);
        if let Some(program) = plan.tape.programs().next() {
            self.debugger.lines_run.keep_those_in(program.memory());
        }
    }

    /// Tells of the breakpoints on lines that the program lacks.
    fn missing_lines(&self, plan: &TapePlan) -> Vec<Notice> {
        let (debugger, first) = (self.debugger(), plan.tape.programs().next());
        let ids = debugger.breakpoints().iter().map(|(id, _)| *id);
        ids.filter_map(|id| debugger.missing_line(id, first?.memory()))
            .collect()
    }

    /// Resets the machine, inserts the tape and queues the keys that load it. Returns the plan's notes.
    fn start_loading(&mut self, plan: TapePlan) -> Vec<Notice> {
        // A machine that will do is only reset, so that history goes back beyond this file.
        let will_do = self.machine().config() == plan.config
            && self.machine().demands().is_empty()
            && self.timeline.firmware().sha1() == plan.firmware.sha1();
        if !will_do {
            self.switch_to(SessionState::new(plan.config, plan.firmware));
        }
        self.reset();
        self.advisor = Advisor::default();
        self.set_traps();
        self.deck().insert(plan.tape);
        self.deck().set_file(plan.file.as_deref());
        let keys = plan.commands.iter().flat_map(|line| entered(line));
        self.timeline.input(Input::Open(plan.start));
        self.timeline.input(Input::Type(keys.collect()));
        self.timeline.unsaved.note_opening();
        self.is_starting = true;
        plan.notes
    }
}
