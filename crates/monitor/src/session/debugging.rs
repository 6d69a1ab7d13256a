//! Breakpoints, steps, the profile and symbols.

use std::ops::RangeInclusive;
use std::path::Path;

use super::Session;
use crate::debug::{self, Goal, LONGEST_DISPLAY};
use crate::{
    Breakpoint, BreakpointId, CommandError, DebugError, Hit, Profile, Step, SymbolError, Symbols,
    Until, basic,
};

impl Session {
    /// Sets a breakpoint. One on a BASIC line needs a [known](crate::Firmware::is_known) firmware.
    pub fn add_breakpoint(&mut self, breakpoint: Breakpoint) -> BreakpointId {
        let id = self.debugger.breakpoints.add(breakpoint);
        self.set_traps();
        id
    }

    /// Changes a breakpoint, which keeps its number.
    pub fn replace_breakpoint(&mut self, id: BreakpointId, breakpoint: Breakpoint) {
        self.debugger.breakpoints.replace(id, breakpoint);
        self.set_traps();
    }

    /// Removes a breakpoint, and says whether there was one.
    pub fn remove_breakpoint(&mut self, id: BreakpointId) -> bool {
        let was_set = self.debugger.breakpoints.remove(id);
        self.set_traps();
        was_set
    }

    /// The breakpoints, oldest first.
    pub fn breakpoints(&self) -> &[(BreakpointId, Breakpoint)] {
        self.debugger.breakpoints.all()
    }

    /// The breakpoint at which the machine stands, if it has not moved since.
    pub fn last_hit(&self) -> Option<&Hit> {
        self.debugger.last_hit.as_ref()
    }

    /// Begins a step and resumes. [`Self::advance`] pauses again when it is over.
    pub fn step(&mut self, step: Step) -> Result<(), DebugError> {
        if matches!(step, Step::Line | Step::LineOver) {
            self.require_hooks()?;
        }
        self.find_track();
        self.debugger.mark(&self.world);
        self.debugger.goal = Some(Goal::new(
            step,
            &self.world,
            self.debugger.is_at_boundary(&self.world),
        ));
        self.resume();
        Ok(())
    }

    /// Pauses at an instruction of the program's. If the display has the CPU, that is within a frame.
    pub fn pause_in_program(&mut self) {
        self.find_track();
        if !self.debugger.is_at_boundary(&self.world) {
            self.debugger.goal = Some(Goal::new(Step::Instruction, &self.world, false));
            self.run_until(Until::Stepped, LONGEST_DISPLAY);
        }
        self.pause();
    }

    /// Chooses whether steps go through the interrupts that make the picture. At first they do not.
    pub fn set_steps_into_display(&mut self, is_on: bool) {
        self.debugger.steps_into_display = is_on;
    }

    /// Whether steps go through the interrupts that make the picture.
    pub fn steps_into_display(&self) -> bool {
        self.debugger.steps_into_display
    }

    /// The number of the BASIC line that is running or ran last, unless that was a typed command.
    pub fn current_line(&self) -> Option<u16> {
        basic::current_line(self.machine())
    }

    /// The lines that have made a GOSUB and not been returned to, innermost first.
    pub fn gosub_stack(&self) -> Vec<u16> {
        basic::gosub_stack(self.machine())
    }

    /// Starts or stops adding to the profile. The machine runs several times slower meanwhile.
    pub fn set_profiling(&mut self, is_on: bool) {
        self.debugger.is_profiling = is_on;
    }

    /// Whether the profile is being added to.
    pub fn is_profiling(&self) -> bool {
        self.debugger.is_profiling
    }

    /// What each BASIC line has cost.
    pub fn profile(&self) -> &Profile {
        &self.debugger.profile
    }

    /// Empties the profile.
    pub fn clear_profile(&mut self) {
        self.debugger.profile = Profile::default();
    }

    /// The names of addresses: the system variables, and the user's own.
    pub fn symbols(&self) -> &Symbols {
        &self.debugger.symbols
    }

    /// Replaces the user's symbols with those of an assembler's symbol file, and counts them.
    pub fn load_symbols(&mut self, path: &Path) -> Result<usize, SymbolError> {
        self.debugger.symbols = Symbols::read(path)?;
        Ok(self.debugger.symbols.count())
    }

    /// An address as the commands take it: `16514`, `$4082`, `0x4082`, `D_FILE` or `label+3`.
    pub fn parse_address(&self, text: &str) -> Result<u16, CommandError> {
        debug::parse_address(text, self.symbols())
    }

    /// `ADDR [LEN]`, as `peek` and `watch` take it.
    pub fn parse_range(&self, text: &str) -> Result<RangeInclusive<u16>, CommandError> {
        debug::parse_range(text, 1, self.symbols())
    }

    pub(crate) fn abandon_step(&mut self) {
        if self.debugger.goal.is_some() {
            self.pause();
        }
    }

    pub(crate) fn require_hooks(&self) -> Result<(), DebugError> {
        match self.firmware().is_known() {
            true => Ok(()),
            false => Err(DebugError::UnknownFirmware(
                self.firmware().name().to_owned(),
            )),
        }
    }
}
