//! Writes each of the program's instructions to a file.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_host::Files;
use zeddy_machine::Machine;
use zeddy_z80::Instruction;

use super::Debugger;
use crate::timeline::Timeline;
use crate::{CommandError, DebugControls, DebugNotice, DebugView, Notice, Symbols};

/// An endless program would fill the disk. This is about a gigabyte.
const MOST_LINES: u64 = 10_000_000;
/// The bytes that are gathered for each write.
const MOST_UNWRITTEN: usize = 256 * 1024;

#[derive(Clone)]
pub(crate) struct Trace {
    files: Arc<dyn Files>,
    path: PathBuf,
    unwritten: String,
    lines: u64,
    /// The stack pointer with which the display file was entered. In FAST no NMI marks that.
    drawing: Option<u16>,
}

impl DebugControls<'_> {
    /// Writes each of the program's instructions to a file from now on. The machine runs far slower.
    pub fn start_trace(&mut self, path: &Path) -> Result<(), CommandError> {
        self.stop_trace()?;
        // This keeps what the file held, and refuses the tape's own file.
        let emptied = self.0.write_file(path, &[]);
        emptied.map_err(|error| CommandError::in_file(path, &error))?;
        self.0.debugger.trace = Some(Trace {
            files: self.0.setup.files.clone(),
            path: path.to_owned(),
            unwritten: String::new(),
            lines: 0,
            drawing: None,
        });
        Ok(())
    }

    /// Ends the trace, if there is one.
    pub fn stop_trace(&mut self) -> Result<(), CommandError> {
        let trace = self.0.debugger.trace.take();
        trace.map_or(Ok(()), |mut it| it.flush())
    }
}

impl<'a> DebugView<'a> {
    /// The file that is being traced to.
    pub fn trace_path(self) -> Option<&'a Path> {
        Some(&self.debugger.trace.as_ref()?.path)
    }
}

impl Trace {
    /// Notes the instruction that is about to run, with the registers before it.
    fn note(&mut self, machine: &Machine, symbols: &Symbols) {
        let cpu = machine.cpu();
        self.drawing.take_if(|sp| cpu.sp > *sp);
        if machine.is_drawn(cpu.pc) {
            self.drawing.get_or_insert(cpu.sp);
        }
        if self.drawing.is_some() {
            return;
        }
        self.lines += 1;
        let instruction = Instruction::decode(cpu.pc, |address| machine.peek(address));
        let label = symbols.label_before(cpu.pc);
        let label = label.map(|it| format!("  {it}")).unwrap_or_default();
        // Writing to a string cannot fail.
        let _ = writeln!(
            self.unwritten,
            "{:04X}  {:20} AF={:04X} BC={:04X} DE={:04X} HL={:04X} IX={:04X} SP={:04X} T={}{label}",
            cpu.pc,
            instruction.labelled(|operand| symbols.name_at(operand)),
            cpu.af(),
            cpu.bc(),
            cpu.de(),
            cpu.hl(),
            cpu.ix,
            cpu.sp,
            machine.clock()
        );
    }

    fn flush(&mut self) -> Result<(), CommandError> {
        if self.unwritten.is_empty() {
            return Ok(());
        }
        let bytes = self.unwritten.as_bytes();
        let written = self.files.write_at(&self.path, None, bytes);
        self.unwritten.clear();
        written.map_err(|error| CommandError::in_file(&self.path, &error))
    }
}

impl Debugger {
    /// Traces the instruction that is about to run, if it is the program's.
    pub(crate) fn trace_instruction(&mut self, timeline: &mut Timeline) {
        let (Some(trace), Some(display)) = (&mut self.trace, &self.display) else {
            return;
        };
        if display.is_in_program(timeline.machine().cpu()) {
            trace.note(timeline.machine(), &self.symbols);
        }
        if trace.unwritten.len() >= MOST_UNWRITTEN || trace.lines == MOST_LINES {
            self.flush_trace(timeline);
        }
    }

    /// Writes what has been traced, since someone may be reading the file between commands. The
    /// trace ends if that fails, or if it is full.
    pub(crate) fn flush_trace(&mut self, timeline: &mut Timeline) {
        let Some(trace) = &mut self.trace else {
            return;
        };
        let ending = match trace.flush() {
            Err(cause) => DebugNotice::TraceFailed(cause.to_string()),
            Ok(()) if trace.lines == MOST_LINES => DebugNotice::Warning(format!(
                "The trace has ended: {}: the limit is {MOST_LINES} instructions",
                trace.path.display()
            )),
            Ok(()) => return,
        };
        self.trace = None;
        timeline.notify(Notice::Debugger(ending));
    }
}
