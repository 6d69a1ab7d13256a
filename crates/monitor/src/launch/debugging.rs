//! Gives the debugger what goes with a newly opened program.

use super::{LaunchError, Setup, Source};
use crate::debug::Listing;
use crate::{Notice, Session};

/// A refused listing's message quotes no more of its warnings.
const MOST_TOLD: usize = 3;

impl Setup {
    pub(super) fn read_file(&mut self) -> Result<(), LaunchError> {
        if let Some(Source::File(path)) = &self.source {
            self.source = Some(self.reading.read(path, &|_, _| {})?);
        }
        Ok(())
    }
}

impl Session {
    /// As [`Self::relaunch`], for a program that has been built again. A listing that has gained
    /// a syntax error is refused too, so that a slip does not cost the running machine.
    pub fn reload(&mut self, mut setup: Setup) -> Result<Vec<Notice>, LaunchError> {
        setup.read_file()?;
        if let Some(Source::Tape {
            tape,
            path: Some(path),
        }) = &setup.source
            && tape.source_map().is_some_and(|it| it.has_syntax_errors())
            && !self.listing().is_some_and(Listing::has_syntax_errors)
        {
            let warnings = tape.warnings();
            let told = warnings[..warnings.len().min(MOST_TOLD)].join("; ");
            return Err(LaunchError::unusable(path, told));
        }
        self.relaunch(setup)
    }

    /// A snapshot is most likely of the program that is being debugged, so only a tape ends what went
    /// with that.
    pub(super) fn set_up_debugger(&mut self, setup: &Setup) -> Result<Vec<Notice>, LaunchError> {
        let Some(Source::Tape { tape, path }) = &setup.source else {
            for path in &setup.symbols {
                self.add_symbols(path)?;
            }
            return Ok(Vec::new());
        };
        let mut notes = self.read_symbols_for(path.as_deref(), &setup.symbols)?;
        self.set_listing(path.as_deref().and_then(|path| Listing::of(tape, path)));
        if let Some(program) = tape.programs().next() {
            let ids = self.breakpoints().iter().map(|(id, _)| *id);
            notes.extend(ids.filter_map(|id| self.missing_line(id, program.memory())));
        }
        Ok(notes)
    }
}
