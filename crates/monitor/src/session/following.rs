//! Follows machine code: its calls, its time and its trace.

use std::path::Path;

use super::Session;
use crate::debug::{self, Trace};
use crate::{CommandError, DebugError, DebugNotice, Elapsed, Frame, Notice};

impl Session {
    /// The Z80's calls that have not returned, innermost first, down to the code that BASIC called.
    /// While the display has the CPU, they are those of the program that it has interrupted.
    ///
    /// It replays some history, so ask once for each stop.
    pub fn call_stack(&self) -> Vec<Frame> {
        let cpu = self.machine().cpu();
        let interrupted = self.track().interrupted_place();
        let (pc, sp) = interrupted
            .filter(|_| !self.steps_into_display())
            .unwrap_or((cpu.pc, cpu.sp));
        debug::frames(&self.history, &self.world, pc, sp)
    }

    /// The time of the last breakpoint, step or pause before the present moment.
    pub fn previous_stop(&self) -> Option<u64> {
        self.debugger.stop_before(self.world.clock())
    }

    /// The time since [`Self::previous_stop`]. It replays all of that.
    pub fn elapsed(&self) -> Result<Elapsed, DebugError> {
        let start = self.previous_stop().ok_or(DebugError::NoEarlierStop)?;
        debug::elapsed(&self.history, start, self.world.clock()).ok_or(DebugError::NoHistory)
    }

    /// Writes each of the program's instructions to a file from now on. The machine runs far slower.
    pub fn start_trace(&mut self, path: &Path) -> Result<(), CommandError> {
        self.stop_trace()?;
        // This keeps what the file held, and spares the tape.
        let trace = self.write_file(path, &[]).and_then(|()| Trace::open(path));
        self.debugger.trace = Some(trace.map_err(|error| CommandError::in_file(path, &error))?);
        Ok(())
    }

    /// Ends the trace, if there is one.
    pub fn stop_trace(&mut self) -> Result<(), CommandError> {
        let trace = self.debugger.trace.take();
        trace.map_or(Ok(()), |it| it.flush())
    }

    /// The file that is being traced to.
    pub fn trace_path(&self) -> Option<&Path> {
        self.debugger.trace.as_ref().map(Trace::path)
    }

    pub(super) fn trace_instruction(&mut self) {
        let written = self.debugger.trace_instruction(&self.world);
        self.end_trace_unless(written);
        if let Some(trace) = self.debugger.trace.take_if(|trace| trace.is_full()) {
            self.notify(Notice::Debugger(match trace.flush() {
                Ok(()) => DebugNotice::TraceEnded(trace.describe_limit()),
                Err(cause) => DebugNotice::TraceFailed(cause.to_string()),
            }));
        }
    }

    /// Someone may be reading the file between commands.
    pub(super) fn flush_trace(&mut self) {
        let written = self.debugger.trace.as_ref().map_or(Ok(()), Trace::flush);
        self.end_trace_unless(written);
    }

    fn end_trace_unless(&mut self, written: Result<(), CommandError>) {
        if let Err(cause) = written {
            self.debugger.trace = None;
            self.notify(Notice::Debugger(DebugNotice::TraceFailed(
                cause.to_string(),
            )));
        }
    }
}
