//! Sets breakpoints, reads symbols, and switches the profile and the trace.

use std::path::Path;
use std::sync::Arc;

use super::symbol_files::{add, warning_of};
use super::{Breakpoints, Trace};
use crate::{
    Breakpoint, BreakpointId, CommandError, FileError, Profile, Session, SymbolFile, Symbols,
};

/// The controls of a session's debugger. [`DebugView`](crate::DebugView) shows what they have done.
pub struct DebugControls<'a>(pub(crate) &'a mut Session);

impl DebugControls<'_> {
    /// Sets a breakpoint. One on a BASIC line needs a [known](crate::Firmware::is_known) firmware.
    pub fn add_breakpoint(&mut self, breakpoint: Breakpoint) -> BreakpointId {
        // Making all the traps again for each of thousands of breakpoints would be slow.
        if let Some(address) = breakpoint.instruction_address() {
            self.0.timeline.traps.insert(address);
        }
        self.0.debugger.breakpoints.add(breakpoint)
    }

    /// Changes a breakpoint, which keeps its number.
    pub fn replace_breakpoint(&mut self, id: BreakpointId, breakpoint: Breakpoint) {
        self.changing_breakpoints().replace(id, breakpoint);
    }

    /// Removes a breakpoint, and says whether there was one.
    pub fn remove_breakpoint(&mut self, id: BreakpointId) -> bool {
        self.changing_breakpoints().remove(id)
    }

    /// Removes every breakpoint. Their numbers are not used again.
    pub fn clear_breakpoints(&mut self) {
        self.changing_breakpoints().clear();
    }

    /// Ties a breakpoint to its address as it was typed, such as `draw+3`, so that it moves whenever
    /// the symbols do. It does nothing for an address that has no label in it.
    pub fn follow_label(&mut self, id: BreakpointId, address: &str) {
        let debugger = &mut self.0.debugger;
        let is_label = |term: &str| debugger.symbols.is_label(term.trim());
        if address.split(['+', '-']).any(is_label) && !address.contains('@') {
            debugger.breakpoints.anchor(id, address.trim());
        }
    }

    /// Adds the symbols and source lines of an assembler's file, in place of what was read from it
    /// before, and counts all the symbols. Opening a program reads the file again.
    pub fn add_symbols(&mut self, path: &Path) -> Result<usize, FileError> {
        let file = SymbolFile::read(&*self.0.setup.files, path, false)?;
        if let Some(warning) = warning_of(&file) {
            self.0.notify(warning);
        }
        let mut files = self.0.debugger.symbols.files().to_vec();
        add(&mut files, file);
        self.set_symbols(files);
        Ok(self.0.debugger.symbols.count())
    }

    /// Forgets the user's symbols.
    pub fn clear_symbols(&mut self) {
        self.set_symbols(Vec::new());
    }

    /// Starts or stops adding to the profile. The machine runs several times slower meanwhile.
    pub fn set_profiling(&mut self, is_on: bool) {
        self.0.debugger.is_profiling = is_on;
    }

    /// Empties the profile.
    pub fn clear_profile(&mut self) {
        self.0.debugger.profile = Profile::default();
    }

    /// Writes each of the program's instructions to a file from now on. The machine runs far slower.
    pub fn start_trace(&mut self, path: &Path) -> Result<(), CommandError> {
        self.stop_trace()?;
        // This keeps what the file held, and refuses the tape's own file.
        let emptied = self.0.write_file(path, &[]);
        emptied.map_err(|error| CommandError::in_file(path, &error))?;
        self.0.debugger.trace = Some(Trace::new(self.0.setup.files.clone(), path));
        Ok(())
    }

    /// Ends the trace, if there is one.
    pub fn stop_trace(&mut self) -> Result<(), CommandError> {
        let trace = self.0.debugger.trace.take();
        trace.map_or(Ok(()), |mut it| it.flush())
    }

    /// Replaces the user's symbols, and moves the breakpoints that follow labels.
    pub(crate) fn set_symbols(&mut self, files: Vec<Arc<SymbolFile>>) {
        let (debugger, timeline) = (&mut self.0.debugger, &mut self.0.timeline);
        debugger.symbols = Symbols::of(files);
        debugger.symbols.follow(timeline.firmware());
        debugger.has_stale_traps = true;
        let (symbols, cpu) = (&debugger.symbols, timeline.machine().cpu());
        let find = |text: &str| super::parse_address(text, symbols, cpu).ok();
        for warning in debugger.breakpoints.follow(find) {
            timeline.notify(warning);
        }
    }

    fn changing_breakpoints(&mut self) -> &mut Breakpoints {
        self.0.debugger.has_stale_traps = true;
        &mut self.0.debugger.breakpoints
    }
}
