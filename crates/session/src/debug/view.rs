//! What a caller may ask of the debugger.

use std::ops::RangeInclusive;

use zeddy_basic::{Memory, charset};

use super::Debugger;
use crate::timeline::Timeline;
use crate::{
    Breakpoint, BreakpointId, DebugError, DebugNotice, Diagnosis, Hit, Notice, Profile, SourceLine,
    Symbols,
};

/// What a session's debugger knows. Nothing here changes the machine, not even as a read would.
#[derive(Clone, Copy)]
pub struct DebugView<'a> {
    pub(crate) debugger: &'a Debugger,
    pub(crate) timeline: &'a Timeline,
}

impl<'a> DebugView<'a> {
    /// The breakpoints, oldest first.
    pub fn breakpoints(self) -> &'a [(BreakpointId, Breakpoint)] {
        &self.debugger.breakpoints.all
    }

    /// The label that a breakpoint follows, and whether it exists. Without it, the breakpoint sleeps.
    pub fn breakpoint_label(self, id: BreakpointId) -> Option<(&'a str, bool)> {
        self.debugger.breakpoints.label(id)
    }

    /// The breakpoint at which the machine stands, if it has not moved since.
    pub fn last_hit(self) -> Option<&'a Hit> {
        self.debugger.last_hit.as_ref()
    }

    /// What to say if a breakpoint is on a line that a program lacks.
    pub fn missing_line(self, id: BreakpointId, program: Memory) -> Option<Notice> {
        let &Breakpoint::Line { number, .. } = self.debugger.breakpoints.get(id)? else {
            return None;
        };
        let mut numbers = program.lines().map(|line| line.number);
        if numbers.clone().any(|other| other == number) {
            return None;
        }
        let next = numbers.find(|&other| other > number);
        let next = next.map_or(String::new(), |next| format!(" (the next is {next})"));
        Some(Notice::debug_warning(format!(
            "There is no line {number}{next}, so breakpoint {id} stops nothing until there is"
        )))
    }

    /// Fails unless BASIC's lines can be followed, as they can on a [known](crate::Firmware::is_known) firmware.
    pub fn require_known_firmware(self) -> Result<(), DebugError> {
        let firmware = self.timeline.firmware();
        if !firmware.is_known() {
            return Err(DebugError::UnknownFirmware(firmware.name().to_owned()));
        }
        Ok(())
    }

    /// The names of addresses: the system variables, and the user's own.
    pub fn symbols(self) -> &'a Symbols {
        &self.debugger.symbols
    }

    /// Where a BASIC line is in the listing that was opened, if memory still has that line.
    pub fn source_of_line(self, number: u16) -> Option<SourceLine<'a>> {
        self.debugger
            .source_of_line(number, self.timeline.machine())
    }

    /// The [report](crate::SessionState::report) on the screen, with what has caused it and where.
    pub fn diagnosis(self) -> Option<Diagnosis<'a>> {
        let report = self.timeline.now.report()?;
        let source = self.source_of_line(report.line);
        Some(Diagnosis::new(report, self.timeline.machine(), source))
    }

    /// The notice of an error, if there is more to say than the screen does.
    pub(crate) fn notice_of_error(self) -> Option<Notice> {
        let diagnosis = self.diagnosis()?;
        // The ZXpand's reports are inverse, and it has said what it refused.
        let is_zxpands =
            diagnosis.report.code & charset::INVERSE != 0 && self.timeline.machine().has_overlay();
        let has_more = diagnosis.culprit.is_some() || diagnosis.source.is_some();
        (diagnosis.is_error() && has_more && !is_zxpands)
            .then(|| Notice::Debugger(DebugNotice::Error(diagnosis.to_string())))
    }

    /// Whether steps go through the interrupts that make the picture.
    pub fn steps_into_display(self) -> bool {
        self.debugger.steps_into_display
    }

    /// Whether the profile is being added to.
    pub fn is_profiling(self) -> bool {
        self.debugger.is_profiling
    }

    /// What each BASIC line and each label has cost.
    pub fn profile(self) -> &'a Profile {
        &self.debugger.profile
    }

    /// The times that [`seek`](crate::DebugControls::seek) can reach. After going back, the end lies ahead.
    pub fn timeline(self) -> RangeInclusive<u64> {
        self.timeline.span()
    }
}
