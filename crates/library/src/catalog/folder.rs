//! A folder in which only the catalogue's own files are ever changed.
//!
//! A ledger there has a row for each file, with the SHA-1 of what was written. A file is the
//! catalogue's for as long as it still holds that. Each row is added before its file is written, so
//! a run that is stopped leaves no file unaccounted for.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zeddy_host::{Files, describe_io_error};

use super::{CatalogError, Tally};
use crate::comparing::sha1;

const LEDGER: &str = ".catalog-files";
const HEADING: &str = "The files that zeddy catalog wrote here. It changes no others.\n";
/// No file of a catalogue is larger.
const LARGEST_FILE: u64 = 1 << 30;

pub(super) struct Folder {
    files: Arc<dyn Files>,
    pub(super) path: PathBuf,
    /// Each file that earlier runs wrote, with the hashes that it may have.
    earlier: BTreeMap<String, BTreeSet<String>>,
    now: Mutex<Now>,
}

#[derive(Default)]
struct Now {
    /// The files that this run wants, and the hash of each that is the catalogue's.
    wanted: BTreeMap<String, Option<String>>,
    tally: Tally,
}

/// What has a name in the folder.
enum Holder {
    Nothing,
    File {
        hash: String,
    },
    /// A link, a folder or a file that cannot be read.
    Other,
}

impl Folder {
    /// Reads the ledger, if there is one. It changes nothing.
    pub(super) fn open(files: Arc<dyn Files>, path: &Path) -> Result<Self, CatalogError> {
        if files.exists(path) && !files.is_folder(path) {
            let cause = "this is a file; the last argument is the folder to write the site in";
            return Err(CatalogError::new(path, cause));
        }
        let ledger = path.join(LEDGER);
        let text = match (files.is_link(&ledger), files.exists(&ledger)) {
            (false, false) => HEADING.into(),
            (false, true) if files.is_file(&ledger) => files
                .read(&ledger, LARGEST_FILE)
                .map_err(failure(&ledger))?,
            _ => Vec::new(),
        };
        let cause = "this is not a catalogue's list of files, and is in the way of one";
        let earlier = read_ledger(&text).ok_or_else(|| CatalogError::new(&ledger, cause))?;
        Ok(Self {
            files,
            path: path.to_owned(),
            earlier,
            now: Mutex::default(),
        })
    }

    pub(super) fn has_written(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let real = |folder: &Path| self.files.real_path(folder).ok();
        self.earlier.contains_key(&*name) && real(&path.with_file_name("")) == real(&self.path)
    }

    /// Makes the folder and its ledger, unless they are there.
    pub(super) fn begin(&self) -> Result<(), CatalogError> {
        let ledger = self.path.join(LEDGER);
        self.files
            .make_folders(&self.path)
            .map_err(failure(&self.path))?;
        if self.files.exists(&ledger) {
            return Ok(());
        }
        self.files
            .write(&ledger, HEADING.as_bytes())
            .map_err(failure(&ledger))
    }

    /// Writes a file, unless it is right already or another's file has its name.
    pub(super) fn put(&self, name: &str, contents: &[u8]) -> Result<(), CatalogError> {
        let (path, wanted) = (self.path.join(name), sha1(contents));
        let was_written = |hash| self.earlier.get(name).is_some_and(|it| it.contains(hash));
        let holder = self.holder(&path);
        let is_free = match &holder {
            Holder::Nothing => true,
            Holder::File { hash } => *hash != wanted && was_written(hash),
            Holder::Other => false,
        };
        let mut now = self.lock();
        let is_own = is_free || was_written(&wanted);
        now.wanted
            .insert(name.to_owned(), is_own.then(|| wanted.clone()));
        if !is_free {
            // One that the user has edited is left in peace, while there is nothing new to put in it.
            match holder {
                Holder::File { hash } if hash == wanted || is_own => now.tally.unchanged += 1,
                _ => now.tally.in_the_way.push(path),
            }
            return Ok(());
        }
        let (ledger, row) = (self.path.join(LEDGER), format!("\n{wanted} {name}\n"));
        (self.files.write_at(&ledger, None, row.as_bytes())).map_err(failure(&ledger))?;
        now.tally.written += 1;
        drop(now);
        self.files.write(&path, contents).map_err(failure(&path))
    }

    /// Removes the catalogue's files that this run has not asked for, and counts what was done.
    pub(super) fn finish(&self) -> Result<Tally, CatalogError> {
        let Now { wanted, mut tally } = std::mem::take(&mut *self.lock());
        for (name, hashes) in self.earlier.iter().filter(|it| !wanted.contains_key(it.0)) {
            let path = self.path.join(name);
            if matches!(self.holder(&path), Holder::File { hash } if hashes.contains(&hash)) {
                self.files.remove(&path).map_err(failure(&path))?;
                tally.removed += 1;
            }
        }
        let row = |(name, hash): (String, Option<String>)| Some(format!("{} {name}\n", hash?));
        let text = HEADING.to_owned() + &String::from_iter(wanted.into_iter().filter_map(row));
        let ledger = self.path.join(LEDGER);
        if !matches!(self.holder(&ledger), Holder::File { hash } if hash == sha1(text.as_bytes())) {
            self.files
                .write(&ledger, text.as_bytes())
                .map_err(failure(&ledger))?;
        }
        tally.in_the_way.sort();
        Ok(tally)
    }

    fn holder(&self, path: &Path) -> Holder {
        let files = &*self.files;
        if files.is_link(path) {
            Holder::Other
        } else if !files.exists(path) {
            Holder::Nothing
        } else if files.is_file(path)
            && let Ok(contents) = files.read(path, LARGEST_FILE)
        {
            Holder::File {
                hash: sha1(&contents),
            }
        } else {
            Holder::Other
        }
    }

    fn lock(&self) -> MutexGuard<'_, Now> {
        self.now.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A row that is cut short, or whose name could lead out of the folder, counts for nothing.
fn read_ledger(bytes: &[u8]) -> Option<BTreeMap<String, BTreeSet<String>>> {
    let text = zeddy_basic::text::decode(bytes);
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '.');
    let mut files: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for row in text.strip_prefix(HEADING.trim_end())?.lines() {
        if let Some((hash, name)) = row.trim().split_once(' ')
            && name.chars().all(is_plain)
            && !name.starts_with('.')
        {
            files
                .entry(name.to_owned())
                .or_default()
                .insert(hash.to_owned());
        }
    }
    Some(files)
}

pub(super) fn failure(path: &Path) -> impl FnOnce(io::Error) -> CatalogError {
    move |error| CatalogError::new(path, describe_io_error(&error))
}
