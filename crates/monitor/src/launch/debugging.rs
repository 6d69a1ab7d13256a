//! Gives the debugger what goes with a newly opened program.

use std::path::Path;

use zeddy_tape::Tape;

use super::{LaunchError, Setup, Source};
use crate::debug::Listing;
use crate::{Notice, Session};

impl Setup {
    pub(super) fn read_file(&mut self) -> Result<(), LaunchError> {
        if let Some(Source::File(path)) = &self.source {
            self.source = Some(self.reading.read(path, &|_, _| {})?);
        }
        Ok(())
    }
}

impl Session {
    /// As [`Self::relaunch`], for a program that has been built again.
    pub fn reload(&mut self, setup: Setup) -> Result<Vec<Notice>, LaunchError> {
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
        self.set_listing(path.as_deref().and_then(|path| listing_of(tape, path)));
        if let Some(program) = tape.programs().next() {
            let ids = self.breakpoints().iter().map(|(id, _)| *id);
            notes.extend(ids.filter_map(|id| self.missing_line(id, program.memory())));
        }
        Ok(notes)
    }
}

fn listing_of(tape: &Tape, path: &Path) -> Option<Listing> {
    let program = tape.programs().next()?.memory();
    Some(Listing::new(path, program, |_| None))
}
