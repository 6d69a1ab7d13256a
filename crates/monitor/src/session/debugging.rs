//! Steps, the profile and reports.

use zeddy_basic::charset;

use super::Session;
use crate::debug::{Goal, LONGEST_DISPLAY};
use crate::{DebugError, DebugNotice, Diagnosis, Notice, Profile, Step, Until, basic};

impl Session {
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

    /// What each BASIC line and each label has cost.
    pub fn profile(&self) -> &Profile {
        &self.debugger.profile
    }

    /// Empties the profile.
    pub fn clear_profile(&mut self) {
        self.debugger.profile = Profile::default();
    }

    /// The [report](Self::report) on the screen, with what has caused it and where.
    pub fn diagnosis(&self) -> Option<Diagnosis<'_>> {
        let report = self.report()?;
        let source = self.source_of_line(report.line);
        Some(Diagnosis::new(report, self.machine(), source))
    }

    /// Tells of an error, if there is more to say than the screen does.
    pub(super) fn explain_report(&mut self) {
        // The ZXpand's reports are inverse, and it has said what it refused.
        let is_inverse = self
            .report()
            .is_some_and(|it| it.code & charset::INVERSE != 0);
        if is_inverse && self.machine().has_overlay() {
            return;
        }
        let adds = |it: &Diagnosis| it.is_error() && (it.culprit.is_some() || it.source.is_some());
        if let Some(text) = self.diagnosis().filter(adds).map(|it| it.to_string()) {
            self.notify(Notice::Debugger(DebugNotice::Error(text)));
        }
    }

    /// Goes on from one step to the next as if the machine had not stopped between.
    pub(crate) fn step_on(&mut self, step: Step) -> Result<(), DebugError> {
        self.debugger.forget_stop(self.world.clock());
        self.step(step)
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
