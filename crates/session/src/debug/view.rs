//! What a caller may ask of the debugger.

use std::ops::RangeInclusive;
use std::path::Path;

use zeddy_basic::{Memory, charset};

use super::{Debugger, Trace};
use crate::timeline::Timeline;
use crate::{
    Breakpoint, BreakpointId, CommandError, Condition, DebugError, DebugNotice, Diagnosis, Elapsed,
    Frame, Hit, Notice, Profile, SourceLine, Symbols, Write,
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

    /// An address as the commands take it: `16514`, `$4082`, `0x4082`, `D_FILE`, `label+3` or `@HL`.
    pub fn parse_address(self, text: &str) -> Result<u16, CommandError> {
        super::parse_address(text, self.symbols(), self.timeline.machine().cpu())
    }

    /// `ADDR [LEN]`, as `peek` and `watch` take it.
    pub fn parse_range(
        self,
        text: &str,
        usual_length: u16,
    ) -> Result<RangeInclusive<u16>, CommandError> {
        super::parse_range(
            text,
            usual_length,
            self.symbols(),
            self.timeline.machine().cpu(),
        )
    }

    /// A condition, which may use the symbols. They are looked up each time that it is tested.
    pub fn parse_condition(self, text: &str) -> Result<Condition, CommandError> {
        Condition::new(text, self.symbols())
    }

    /// The value of an expression, as `print` gives it.
    pub fn evaluate(self, expression: &str) -> Result<String, CommandError> {
        super::evaluate(expression, self.timeline.machine(), self.symbols())
    }

    /// Why an expression is false, such as `A is 3`, or `None` if it is true.
    pub fn why_false(self, expression: &str) -> Result<Option<String>, CommandError> {
        super::why_false(expression, self.timeline.machine(), self.symbols())
    }

    /// Where a BASIC line is in the listing that was opened, if memory still has that line.
    pub fn source_of_line(self, number: u16) -> Option<SourceLine<'a>> {
        self.debugger
            .source_of_line(number, self.timeline.machine())
    }

    /// The first BASIC line at or after a line of the listing that was opened, and its own line there.
    pub fn basic_line_from(self, text_line: usize) -> Option<(u16, SourceLine<'a>)> {
        self.debugger.listing.as_ref()?.line_from(text_line)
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

    /// The file that is being traced to.
    pub fn trace_path(self) -> Option<&'a Path> {
        self.debugger.trace.as_ref().map(Trace::path)
    }

    /// The times that [`seek`](crate::DebugControls::seek) can reach. After going back, the end lies ahead.
    pub fn timeline(self) -> RangeInclusive<u64> {
        self.timeline.span()
    }

    /// The Z80's calls that have not returned, innermost first, down to the code that BASIC called.
    /// While the display has the CPU, they are those of the program that it has interrupted.
    ///
    /// It replays some history, so ask once for each stop.
    pub fn call_stack(self) -> Vec<Frame> {
        let cpu = self.timeline.machine().cpu();
        let (pc, sp) = match self.debugger.track(self.timeline).interrupted_place() {
            Some(place) if !self.steps_into_display() => place,
            _ => (cpu.pc, cpu.sp),
        };
        super::frames(&self.timeline.history, &self.timeline.now, pc, sp)
    }

    /// The write that gave a byte its value, if history goes back so far.
    ///
    /// Beyond the last few seconds it passes over stretches at whose end the byte was unchanged.
    pub fn last_write(self, address: u16) -> Option<Write> {
        super::last_write(&self.timeline.history, &self.timeline.now, address)
    }

    /// The time of the last breakpoint, step or pause before the present moment.
    pub fn previous_stop(self) -> Option<u64> {
        let stops = &self.timeline.history.stops;
        stops.within(..self.timeline.clock()).next_back()
    }

    /// The time since [`Self::previous_stop`]. It replays all of that.
    pub fn elapsed(self) -> Result<Elapsed, DebugError> {
        let start = self.previous_stop().ok_or(DebugError::NoEarlierStop)?;
        super::elapsed(&self.timeline.history, start, self.timeline.clock())
            .ok_or(DebugError::NoHistory)
    }
}
