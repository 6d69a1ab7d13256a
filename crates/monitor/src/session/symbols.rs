//! The user's symbols, and the files that the program came from.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Session;
use crate::symbols::names_beside;
use crate::{
    CommandError, DebugNotice, Notice, SourceLine, SymbolError, SymbolFile, Symbols, debug,
};

impl Session {
    /// The names of addresses: the system variables, and the user's own.
    pub fn symbols(&self) -> &Symbols {
        &self.debugger.symbols
    }

    /// Replaces the user's symbols with those of an assembler's symbol file, and counts them.
    pub fn load_symbols(&mut self, path: &Path) -> Result<usize, SymbolError> {
        self.add_symbols_to(Vec::new(), path)
    }

    /// Adds the symbols and source lines of an assembler's file, in place of what was read from it
    /// before, and counts all the symbols. Opening a program reads the file again.
    pub fn add_symbols(&mut self, path: &Path) -> Result<usize, SymbolError> {
        self.add_symbols_to(self.symbols().files().to_vec(), path)
    }

    /// Forgets the user's symbols.
    pub fn clear_symbols(&mut self) {
        self.set_symbols(Vec::new());
    }

    /// An address as the commands take it: `16514`, `$4082`, `0x4082`, `D_FILE`, `label+3` or `@HL`.
    pub fn parse_address(&self, text: &str) -> Result<u16, CommandError> {
        debug::parse_address(text, self.symbols(), self.machine().cpu())
    }

    /// `ADDR [LEN]`, as `peek` and `watch` take it.
    pub fn parse_range(&self, text: &str) -> Result<RangeInclusive<u16>, CommandError> {
        debug::parse_range(text, 1, self.symbols(), self.machine().cpu())
    }

    /// The value of an expression, as `print` gives it.
    pub fn evaluate(&self, expression: &str) -> Result<String, CommandError> {
        debug::evaluate(expression, self.machine(), self.symbols())
    }

    /// Where a BASIC line is in the listing that was opened, if memory still has that line.
    pub fn source_of_line(&self, number: u16) -> Option<SourceLine<'_>> {
        self.debugger.source_of_line(number, self.machine())
    }

    /// The first BASIC line at or after a line of the listing that was opened, and its own line there.
    pub fn basic_line_from(&self, text_line: usize) -> Option<(u16, SourceLine<'_>)> {
        self.listing()?.line_from(text_line)
    }

    fn add_symbols_to(
        &mut self,
        mut files: Vec<Arc<SymbolFile>>,
        path: &Path,
    ) -> Result<usize, SymbolError> {
        let file = SymbolFile::read(path, false)?;
        if let Some(warning) = warning_of(&file) {
            self.notify(warning);
        }
        add(&mut files, file);
        self.set_symbols(files);
        Ok(self.symbols().count())
    }

    fn set_symbols(&mut self, files: Vec<Arc<SymbolFile>>) {
        self.debugger.symbols = Symbols::of(files);
        self.debugger.symbols.follow(&self.world.firmware);
        self.move_breakpoints_with_labels();
    }

    /// Reads a newly opened program's symbols: those beside it, those that were asked for before,
    /// which may have been rebuilt, and those that are asked for now.
    pub(crate) fn read_symbols_for(
        &mut self,
        program: Option<&Path>,
        asked: &[PathBuf],
    ) -> Result<Vec<Notice>, SymbolError> {
        let (mut files, mut notes) = (Vec::new(), Vec::new());
        let unread =
            |error: SymbolError| Notice::Debugger(DebugNotice::SymbolsUnread(error.to_string()));
        let beside = program.map(names_beside).unwrap_or_default();
        for path in beside.iter().filter(|path| path.is_file()) {
            match SymbolFile::read(path, true) {
                Ok(file) => add(&mut files, file),
                Err(error) => notes.extend(error.is_worth_telling().then(|| unread(error))),
            }
        }
        let earlier = self.symbols().files().iter();
        for old in
            earlier.filter(|it| !it.is_unasked && !asked.iter().any(|path| path == it.path()))
        {
            match SymbolFile::read(old.path(), false) {
                Ok(file) => add(&mut files, file),
                Err(error) => {
                    notes.push(unread(error));
                    files.push(old.clone());
                }
            }
        }
        for path in asked {
            add(&mut files, SymbolFile::read(path, false)?);
        }
        // z88dk writes its unlinked files beside its map as a matter of course.
        if files.iter().any(|file| !file.is_unlinked()) {
            files.retain(|file| !(file.is_unasked && file.is_unlinked()));
        }
        for file in &files {
            let found = || Notice::Debugger(DebugNotice::SymbolsFound(file.to_string()));
            notes.extend((file.is_unasked && !file.is_unlinked()).then(found));
            notes.extend(warning_of(file));
        }
        notes.extend(disagreement(&files));
        self.set_symbols(files);
        Ok(notes)
    }

    pub(crate) fn listing(&self) -> Option<&debug::Listing> {
        self.debugger.listing.as_deref()
    }

    pub(crate) fn set_listing(&mut self, listing: Option<debug::Listing>) {
        self.debugger.listing = listing.map(Arc::new);
    }
}

/// One file may go by several names, and does where case does not matter.
fn add(files: &mut Vec<Arc<SymbolFile>>, file: SymbolFile) {
    let real = |it: &SymbolFile| {
        it.path()
            .canonicalize()
            .unwrap_or_else(|_| it.path().into())
    };
    files.retain(|other| real(other) != real(&file));
    files.push(Arc::new(file));
}

/// Nobody chose the order of the files beside a tape, and one may be left from an older build.
fn disagreement(files: &[Arc<SymbolFile>]) -> Option<Notice> {
    let mut holding = HashMap::new();
    for file in files.iter().rev() {
        for (name, own) in file.labels() {
            let (address, other) = *holding.entry(name).or_insert((own, file));
            if address != own && file.is_unasked && other.is_unasked {
                let other = other.path().display();
                return Some(Notice::InFile {
                    file: file.path().to_owned(),
                    warning: format!(
                        "`{name}` is ${own:04X} here, but ${address:04X} in {other}, which holds; \
                        one of the two may be out of date"
                    ),
                });
            }
        }
    }
    None
}

fn warning_of(file: &SymbolFile) -> Option<Notice> {
    Some(Notice::InFile {
        file: file.path().to_owned(),
        warning: file.warning()?,
    })
}
