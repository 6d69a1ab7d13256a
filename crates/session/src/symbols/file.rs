//! Finds and reads one of an assembler's files.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

use zeddy_basic::text::printable;
use zeddy_host::Files;

use super::contents::Contents;
use super::{listing, sld, table};
use crate::FileError;

const LARGEST_FILE: u64 = 16 * 1024 * 1024;
/// What assemblers and their users call such files. Those that say the most come last, and so prevail.
const EXTENSIONS: [&str; 8] = [
    "lis", "lst", "lbl", "labels", "sym", "map", "sld.txt", "sld",
];
const SOURCE_EXTENSIONS: [&str; 6] = ["asm", "ASM", "z80", "s", "a80", "src"];
const NOT_SYMBOLS: &str = "no line is like `NAME EQU $4082` or `NAME = $4082`, \
    and it is no other symbol file or assembler's listing";
const UNLINKED: &str = "this file was made before linking, so its addresses are not the program's \
    and are left out; use the linker's map";

/// Whether to tell of a file that nobody asked for. BASIC listings and games' maps have these
/// extensions too.
pub(crate) fn is_worth_telling(error: &FileError) -> bool {
    let extension = error.path.extension().unwrap_or_default();
    let is_common = |it: &&str| extension.eq_ignore_ascii_case(it);
    error.cause != NOT_SYMBOLS || !["lis", "lst", "map"].iter().any(is_common)
}

/// A symbol file, an SLD file or an assembler's listing. It prints as its path and what it holds.
#[derive(Debug)]
pub struct SymbolFile {
    path: PathBuf,
    pub(crate) real_path: PathBuf,
    /// Whether it was found beside a tape, and so goes when that does.
    pub(crate) is_unasked: bool,
    pub(super) contents: Contents,
    /// Where each of the contents' sources seems to be.
    pub(super) source_paths: Vec<PathBuf>,
}

impl SymbolFile {
    pub(crate) fn read(
        files: &dyn Files,
        path: &Path,
        is_unasked: bool,
    ) -> Result<Self, FileError> {
        let bytes = files.read(path, LARGEST_FILE);
        let bytes = bytes.map_err(|error| FileError::io(path, &error))?;
        let text = zeddy_basic::text::decode(&bytes).replace('\0', "");
        let contents = if sld::is_sld(&text) {
            sld::read(&text).map_err(|cause| FileError::new(path, cause))?
        } else {
            listing::read(&text).unwrap_or_else(|| table::read(&text))
        };
        let understood = contents.definitions.len() + contents.code.len();
        // A file that only has the right name may be anything, with a line that fits by chance.
        let is_other = understood == 0 || is_unasked && understood < contents.unread.len();
        if is_other && !contents.is_unlinked {
            return Err(FileError::new(path, NOT_SYMBOLS));
        }
        let sources = contents.sources.iter();
        Ok(Self {
            source_paths: sources.map(|name| find_source(files, name, path)).collect(),
            path: path.to_owned(),
            real_path: files.real_path(path).unwrap_or_else(|_| path.to_owned()),
            is_unasked,
            contents,
        })
    }

    /// Where it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn is_unlinked(&self) -> bool {
        self.contents.is_unlinked
    }

    /// The last address of each name that is not known to be a constant.
    pub(crate) fn labels(&self) -> BTreeMap<&str, u16> {
        let definitions = self.contents.definitions.iter();
        let labels = definitions.filter(|it| !it.is_constant);
        labels.map(|it| (it.name.as_str(), it.value)).collect()
    }

    pub(crate) fn warning(&self) -> Option<String> {
        Some(match self.contents.unread[..] {
            [] if self.is_unlinked() => UNLINKED.to_owned(),
            [] => return None,
            [only] => format!("line {only} defines no symbol, and was left out"),
            [first, ref rest @ ..] => format!(
                "line {first} and {} more define no symbol, and were left out",
                rest.len()
            ),
        })
    }
}

impl fmt::Display for SymbolFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let definitions = self.contents.definitions.iter();
        let names: HashSet<_> = definitions.map(|it| &it.name).collect();
        let plural = if names.len() == 1 { "" } else { "s" };
        let path = printable(&self.path.to_string_lossy());
        write!(f, "{path}: {} symbol{plural}", names.len())?;
        if !self.contents.code.is_empty() {
            f.write_str(", with source lines")?;
        }
        Ok(())
    }
}

/// Every path at which a tape's symbols are looked for: `game.sym`, `game.p.sym`, `GAME.SYM`...
pub(crate) fn names_beside(tape: &Path) -> Vec<PathBuf> {
    let names = |extension: &str| {
        [
            tape.with_extension(extension),
            tape.with_extension(extension.to_uppercase()),
            tape.with_added_extension(extension),
        ]
    };
    let all = EXTENSIONS.into_iter().flat_map(names);
    all.filter(|path| path != tape).collect()
}

/// An assembler names a source from the folder that it ran in, and may write to a folder below that.
fn find_source(files: &dyn Files, name: &str, symbol_file: &Path) -> PathBuf {
    let stem = Path::new(symbol_file.file_name().unwrap_or_default());
    let names: Vec<PathBuf> = match name {
        "" => SOURCE_EXTENSIONS.map(|it| stem.with_extension(it)).into(),
        _ => vec![name.replace('\\', "/").into()],
    };
    let folder = symbol_file.with_file_name("");
    let above = match folder.file_name() {
        Some(_) => folder.with_file_name(""),
        None => folder.join(".."),
    };
    let folders = [folder.clone(), folder.join("src"), above.join("src"), above];
    let mut paths = folders
        .iter()
        .flat_map(|folder| names.iter().map(|name| folder.join(name)));
    paths
        .find(|path| files.is_file(path))
        .unwrap_or_else(|| folder.join(&names[0]))
}
