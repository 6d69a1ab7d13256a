//! Sets breakpoints, reads symbols, and switches the profile.

use std::path::Path;
use std::sync::Arc;

use super::Breakpoints;
use super::symbol_files::with_more;
use crate::{Breakpoint, BreakpointId, FileError, Profile, Rule, Session, SymbolFile, Symbols};

/// The controls of a session's debugger. [`DebugView`](crate::DebugView) shows what they have done.
pub struct DebugControls<'a>(pub(crate) &'a mut Session);

impl DebugControls<'_> {
    /// Sets a breakpoint. One on a BASIC line needs a [known](crate::Firmware::is_known) firmware.
    pub fn add_breakpoint(&mut self, breakpoint: Breakpoint) -> BreakpointId {
        self.add(breakpoint, None)
    }

    /// Sets a breakpoint that has a rule of its own, beside any others at its place.
    pub fn add_breakpoint_with(&mut self, breakpoint: Breakpoint, rule: Rule) -> BreakpointId {
        self.add(breakpoint, Some(rule))
    }

    fn add(&mut self, breakpoint: Breakpoint, rule: Option<Rule>) -> BreakpointId {
        // Making all the traps again for each of thousands of breakpoints would be slow.
        if let Some(address) = breakpoint.instruction_address() {
            self.0.timeline.traps.insert(address);
        }
        let is_on_variable = matches!(breakpoint, Breakpoint::Variable(_));
        let id = self.0.debugger.breakpoints.add(breakpoint, rule);
        if is_on_variable {
            self.0.debugger.note_variables(&self.0.timeline);
        }
        id
    }

    /// The messages of the breakpoints that log in place of stopping, since the last call.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.0.debugger.log)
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
            debugger.breakpoints.anchor(id, address.trim(), 0);
        }
    }

    /// The same for a listing's `@label`, and for the nth of the addresses of a `FILE:LINE`.
    pub fn follow_source(&mut self, id: BreakpointId, place: &str, nth: usize) {
        self.0.debugger.breakpoints.anchor(id, place, nth);
    }

    /// Adds the symbols and source lines of an assembler's file, in place of what was read from it
    /// before, and counts all the symbols. Opening a program reads the file again.
    pub fn add_symbols(&mut self, path: &Path) -> Result<usize, FileError> {
        let (files, warnings) = with_more(&self.0.debugger.symbols, &[path], &self.0.setup)?;
        warnings.into_iter().for_each(|it| self.0.notify(it));
        self.set_symbols(files);
        Ok(self.0.debugger.symbols.count())
    }

    /// Forgets the user's symbols.
    pub fn clear_symbols(&mut self) {
        self.set_symbols(Vec::new());
    }

    /// Starts or stops adding to the profile. The machine runs more slowly meanwhile.
    pub fn set_profiling(&mut self, is_on: bool) {
        self.0.debugger.is_profiling = is_on;
    }

    /// Empties the profile.
    pub fn clear_profile(&mut self) {
        self.0.debugger.profile = Profile::default();
    }

    /// Replaces the user's symbols, and moves the breakpoints that follow labels.
    pub(crate) fn set_symbols(&mut self, files: Vec<Arc<SymbolFile>>) {
        self.0.debugger.symbols = Symbols::of(files, self.0.timeline.firmware().basic());
        let mut breakpoints = std::mem::take(self.changing_breakpoints());
        let (view, files) = (self.0.debugger(), &*self.0.setup.files);
        let warnings = breakpoints.follow(|old, text, nth| view.find_again(files, old, text, nth));
        self.0.debugger.breakpoints = breakpoints;
        warnings.into_iter().for_each(|it| self.0.notify(it));
    }

    fn changing_breakpoints(&mut self) -> &mut Breakpoints {
        self.0.debugger.has_stale_traps = true;
        &mut self.0.debugger.breakpoints
    }
}
