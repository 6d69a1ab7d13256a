//! The files in a zip archive, and which of them are tapes.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_basic::keyword;
use zeddy_basic::listing::{self, Dialect};
use zeddy_host::{Reader, Scratch};
use zip::ZipArchive;

use super::games::{self, Candidate};
use crate::format::{MB, has_extension, stem};
use crate::formats::signature;
use crate::input::Input;
use crate::meter::Metered;
use crate::selection::words;
use crate::spool::Spool;
use crate::{Error, Format};

const MAX_FILES: usize = 50_000;
/// The bytes that list the files, which are all kept in memory.
const MAX_DIRECTORY: u64 = 8 * MB;
/// Enough of a text to tell a listing from instructions.
const TEXT_HEAD_SIZE: u64 = 4096;
const LISTING: Format = Format::Listing(Dialect::Unicode);
/// A text file with one of these words in its name is never a listing.
const DOCUMENT_WORDS: [&str; 9] = [
    "readme",
    "licence",
    "license",
    "copying",
    "instructions",
    "manual",
    "changelog",
    "liesmich",
    "leeme",
];

pub(super) struct Directory<'a> {
    zip: ZipArchive<Metered<Box<dyn Reader + 'a>>>,
    /// In the order of their names.
    files: Vec<File>,
    /// Holds the one file that is being unpacked.
    scratch: Box<dyn Scratch>,
}

struct File {
    index: usize,
    name: PathBuf,
    size: u64,
    checksum: u32,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Tape(Format),
    /// Text that does not look like a listing, but may hold one.
    Text,
    Other,
}

impl<'a> Directory<'a> {
    pub(super) fn read(input: Input<'a>, scratch: Box<dyn Scratch>) -> Result<Self, Error> {
        let input = Metered::new(input.reader, MAX_DIRECTORY);
        let meter = Arc::clone(&input.meter);
        let zip = match ZipArchive::new(input) {
            Ok(zip) if zip.len() <= MAX_FILES => zip,
            Err(error) if !meter.is_spent() => {
                return Err(Error::Invalid(format!(
                    "the zip archive is damaged ({error})"
                )));
            }
            _ => {
                return Err(Error::Invalid(format!(
                    "the zip archive is cut short, or too large: the limit is {MAX_FILES} files, listed in {} MB",
                    MAX_DIRECTORY / MB
                )));
            }
        };
        meter.allow(u64::MAX);
        let mut directory = Self {
            zip,
            files: Vec::new(),
            scratch,
        };
        let files = (0..directory.zip.len()).filter_map(|index| directory.file(index));
        directory.files = files.collect();
        // Names such as `maze.p` and `./maze.p` are now the same, so the later ones are numbered.
        let mut counts = HashMap::new();
        for file in &mut directory.files {
            let count = counts.entry(file.name.clone()).or_insert(0);
            *count += 1;
            if *count > 1 {
                let has_dot = file.name.extension().is_some();
                let dot = if has_dot { "" } else { "." };
                file.name.as_mut_os_string().push(format!("{dot}~{count}"));
            }
        }
        directory
            .files
            .sort_by_cached_key(|file| games::in_natural_order(&file.name));
        Ok(directory)
    }

    /// A file, unless it is a folder or a system's hidden bookkeeping.
    fn file(&mut self, index: usize) -> Option<File> {
        let entry = self.zip.by_index_data(index).ok()?;
        if !entry.is_file() {
            return None;
        }
        let name = entry
            .name()
            .unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw()));
        let name = name.replace(char::is_control, "?");
        // Without these steps, the name cannot lead out of the archive.
        let steps = name
            .split(['/', '\\'])
            .filter(|step| !matches!(*step, "" | "." | ".."));
        let (name, size, checksum) = (PathBuf::from_iter(steps), entry.size(), entry.crc32());
        let own_name = name.file_name()?.as_encoded_bytes();
        let is_hidden = own_name.starts_with(b".");
        let is_bookkeeping = own_name.starts_with(b"._") || Format::of_path(&name).is_none();
        if is_hidden && is_bookkeeping {
            return None;
        }
        let kind = if is_hidden {
            Kind::Other
        } else {
            self.kind(index, &name)
        };
        Some(File {
            index,
            kind,
            name,
            size,
            checksum,
        })
    }

    fn kind(&mut self, index: usize, name: &Path) -> Kind {
        if let Some(format) = Format::of_path(name)
            && !has_extension(name, &["txt"])
        {
            return Kind::Tape(format);
        }
        let stem = words(&stem(name)).concat();
        let is_document = DOCUMENT_WORDS.iter().any(|word| stem.contains(word));
        let mut head = Vec::new();
        if let Ok(file) = self.zip.by_index(index) {
            // A file that breaks off is judged by what there is of it.
            let _ = file.take(TEXT_HEAD_SIZE).read_to_end(&mut head);
        }
        match (signature::by_head(&head), listing::decode(&head)) {
            // Many kinds of document are zip archives inside.
            (Some(Format::Zip), _) => Kind::Other,
            (Some(format), _) => Kind::Tape(format),
            (None, Some(_)) if is_document => Kind::Other,
            (None, Some(text)) if is_mostly_basic(&text) => Kind::Tape(LISTING),
            (None, Some(_)) => Kind::Text,
            (None, None) => Kind::Other,
        }
    }

    /// The files that seem to be tapes or, if there are none, the texts that may be listings.
    pub(super) fn candidates(&self) -> Vec<Candidate<'_>> {
        let is_tape = |file: &File| matches!(file.kind, Kind::Tape(_));
        let has_tapes = self.files.iter().any(is_tape);
        let files = self.files.iter().filter_map(|file| {
            let format = match file.kind {
                Kind::Tape(format) => format,
                Kind::Text if !has_tapes => LISTING,
                _ => return None,
            };
            Some(Candidate {
                name: &file.name,
                format,
                size: file.size,
                checksum: file.checksum,
            })
        });
        files.collect()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.name.as_path())
    }

    /// Whether files have exactly the same name, of which the zip crate gives only the last.
    pub(super) fn has_duplicate_names(&self) -> bool {
        self.zip.has_duplicate_names()
    }

    fn find(&self, name: &Path) -> Option<&File> {
        let key = games::in_natural_order(name);
        let is_earlier = |file: &File| games::in_natural_order(&file.name) < key;
        let first = self.files.partition_point(is_earlier);
        self.files[first..].iter().find(|file| file.name == name)
    }

    /// The format that a file seems to have, if any, and its size.
    pub(super) fn format_and_size(&self, name: &Path) -> (Option<Format>, u64) {
        match self.find(name).map(|file| (file.kind, file.size)) {
            Some((Kind::Tape(format), size)) => (Some(format), size),
            Some((Kind::Text, size)) => (Some(LISTING), size),
            _ => (None, 0),
        }
    }

    pub(super) fn input(&mut self, name: &Path) -> Result<Input<'_>, Error> {
        let file = self.find(name).map(|file| (file.index, file.size));
        let (index, size) =
            file.ok_or_else(|| Error::invalid("the zip archive holds no such file"))?;
        let contents = self.zip.by_index(index);
        let contents =
            contents.map_err(|error| Error::Invalid(format!("it cannot be unpacked ({error})")))?;
        let unpacked = Spool::new(contents, size, &mut self.scratch);
        Ok(Input::new(unpacked, size))
    }
}

/// Whether at least half the rows of a text are a line number and a statement.
fn is_mostly_basic(text: &str) -> bool {
    let is_statement = |row: &&str| {
        let rest = row.trim_start_matches(|c: char| c.is_ascii_digit());
        let mut words = rest.trim_start().split(|c: char| !c.is_ascii_alphabetic());
        let code = words.next().and_then(keyword::code);
        rest.len() < row.len() && code.is_some_and(keyword::is_statement)
    };
    let rows = || {
        text.split(['\n', '\r'])
            .map(str::trim)
            .filter(|row| !row.is_empty() && !row.starts_with('#'))
    };
    let statements = rows().filter(is_statement).count();
    statements > 0 && 2 * statements >= rows().count()
}
