//! From an address to a line of source, and back.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::{Path, PathBuf};

use zeddy_basic::text::printable;
use zeddy_host::Files;

use super::{SymbolFile, Symbols};

/// A line of one of the user's files. It prints as `game.asm, line 12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLine<'a> {
    /// The file. It need not exist.
    pub path: &'a Path,
    /// The line, from 1.
    pub line: usize,
}

impl fmt::Display for SourceLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = printable(&self.path.to_string_lossy());
        write!(f, "{path}, line {}", self.line)
    }
}

#[derive(Debug)]
struct SourceFile {
    path: PathBuf,
    /// Where the code of each line begins.
    starts: BTreeMap<usize, Vec<u16>>,
}

#[derive(Debug, Default)]
pub(super) struct Sources {
    files: Vec<SourceFile>,
    by_address: HashMap<u16, (usize, usize)>,
}

impl Sources {
    /// Where each instruction that has a line of source begins.
    pub(super) fn addresses(&self) -> impl Iterator<Item = u16> {
        self.by_address.keys().copied()
    }

    /// What a file says of a source replaces what an earlier one said.
    pub(super) fn add(&mut self, file: &SymbolFile) {
        let mut places = Vec::new();
        for path in &file.source_paths {
            let known = self.files.iter().position(|it| it.path == *path);
            places.push(known.unwrap_or(self.files.len()));
            match known {
                Some(place) => self.files[place].starts.clear(),
                None => self.files.push(SourceFile {
                    path: path.clone(),
                    starts: BTreeMap::new(),
                }),
            }
        }
        self.by_address
            .retain(|_, (place, _)| !places.contains(place));
        let mut last = None;
        for code in &file.contents.code {
            let place = (places[code.source], code.line);
            self.by_address.insert(code.address, place);
            // Only the first instruction of a macro counts as the start of its line.
            if last != Some(place) {
                last = Some(place);
                let starts = self.files[place.0].starts.entry(code.line);
                starts.or_default().push(code.address);
            }
        }
    }
}

impl Symbols {
    /// The line of assembler source that made the instruction at exactly this address.
    pub fn source_at(&self, address: u16) -> Option<SourceLine<'_>> {
        let &(place, line) = self.index.sources.by_address.get(&address)?;
        let path = &self.index.sources.files[place].path;
        Some(SourceLine { path, line })
    }

    /// The first line of a source file, from `line` on, that made code, and where that code begins.
    /// There are several addresses if the line was assembled several times.
    pub fn code_from(
        &self,
        files: &dyn Files,
        path: &Path,
        line: usize,
    ) -> Option<(usize, &[u16])> {
        let is_same = |it: &&SourceFile| it.path == path || names_file(files, path, &it.path);
        // Assemblers often leave out the folder.
        let is_likely =
            |it: &&SourceFile| it.path.file_name() == path.file_name() && !files.exists(&it.path);
        let sources = || self.index.sources.files.iter();
        let source = sources().find(is_same);
        let source = source.or_else(|| sources().find(is_likely))?;
        let (&line, starts) = source.starts.range(line..).next()?;
        Some((line, starts))
    }
}

/// Whether a user's path leads to a source file or, if it leads nowhere, is the end of that file's path.
pub(crate) fn names_file(files: &dyn Files, typed: &Path, source: &Path) -> bool {
    match files.real_path(typed) {
        Ok(real) => files.real_path(source).is_ok_and(|it| it == real),
        Err(_) => source.ends_with(typed),
    }
}
