//! Writes each of the program's instructions to a file.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zeddy_machine::Machine;
use zeddy_z80::Instruction;

use crate::{CommandError, Symbols};

/// An endless program would fill the disk. This is about a gigabyte.
const MOST_LINES: u64 = 10_000_000;

#[derive(Clone)]
pub(crate) struct Trace {
    path: PathBuf,
    /// Shared, since a session can be cloned.
    file: Arc<Mutex<BufWriter<File>>>,
    lines: u64,
    /// The stack pointer with which the display file was entered. In FAST no NMI marks that.
    drawing: Option<u16>,
}

impl Trace {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().append(true).open(path)?;
        Ok(Self {
            path: path.to_owned(),
            file: Arc::new(Mutex::new(BufWriter::new(file))),
            lines: 0,
            drawing: None,
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn is_full(&self) -> bool {
        self.lines == MOST_LINES
    }

    pub(crate) fn describe_limit(&self) -> String {
        let path = self.path.display();
        format!("{path}: the limit is {MOST_LINES} instructions")
    }

    /// Notes the instruction that is about to run, with the registers before it.
    pub(crate) fn note(
        &mut self,
        machine: &Machine,
        symbols: &Symbols,
    ) -> Result<(), CommandError> {
        let cpu = machine.cpu();
        self.drawing.take_if(|sp| cpu.sp > *sp);
        if machine.is_drawn(cpu.pc) {
            self.drawing.get_or_insert(cpu.sp);
        }
        if self.drawing.is_some() {
            return Ok(());
        }
        self.lines += 1;
        let instruction = Instruction::decode(cpu.pc, |address| machine.peek(address));
        let label = symbols.label_before(cpu.pc);
        let label = label.map(|it| format!("  {it}")).unwrap_or_default();
        self.with_file(|file| {
            writeln!(
                file,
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
            )
        })
    }

    pub(crate) fn flush(&self) -> Result<(), CommandError> {
        self.with_file(BufWriter::flush)
    }

    fn with_file(
        &self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), CommandError> {
        write(&mut self.file.lock().unwrap_or_else(PoisonError::into_inner))
            .map_err(|error| CommandError::in_file(&self.path, &error))
    }
}
