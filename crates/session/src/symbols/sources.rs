//! From an address to a line of source, and back.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::{Path, PathBuf};

use zeddy_basic::text::printable;
use zeddy_host::Files;

use super::SymbolFile;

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
    sources: Vec<SourceFile>,
    by_address: HashMap<u16, (usize, usize)>,
}

impl Sources {
    /// What a file says of a source replaces what an earlier one said.
    pub(super) fn add(&mut self, file: &SymbolFile) {
        let mut places = Vec::new();
        for path in &file.source_paths {
            let known = self.sources.iter().position(|it| it.path == *path);
            places.push(known.unwrap_or(self.sources.len()));
            match known {
                Some(place) => self.sources[place].starts.clear(),
                None => self.sources.push(SourceFile {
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
            // The later instructions of a macro are no starts of its line.
            if last.replace(place) != Some(place) {
                let starts = self.sources[place.0].starts.entry(code.line);
                starts.or_default().push(code.address);
            }
        }
    }

    pub(super) fn at(&self, address: u16) -> Option<SourceLine<'_>> {
        let &(place, line) = self.by_address.get(&address)?;
        let path = &self.sources[place].path;
        Some(SourceLine { path, line })
    }

    pub(super) fn code_from(
        &self,
        files: &dyn Files,
        path: &Path,
        line: usize,
    ) -> Option<(usize, &[u16])> {
        let real = files.real_path(path).ok();
        let is_same = |it: &&SourceFile| {
            it.path == path || real.is_some() && files.real_path(&it.path).ok() == real
        };
        // Assemblers often leave out the folder.
        let is_likely =
            |it: &&SourceFile| it.path.file_name() == path.file_name() && !files.exists(&it.path);
        let source = self.sources.iter().find(is_same);
        let source = source.or_else(|| self.sources.iter().find(is_likely))?;
        let (&line, starts) = source.starts.range(line..).next()?;
        Some((line, starts))
    }
}
