//! What a program may do in a folder that the user has not handed over to it.
//!
//! It sees the ZX81's kinds of file, makes only those, and changes only what it has made.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use sha1::{Digest, Sha1};
use zeddy_host::{FileKind, Files, is_hidden};

use super::Refusal;
use crate::{GameId, Setup};

/// The extensions of programs, and of their data, pictures, characters and music.
const KINDS: [&str; 16] = [
    "p", "81", "p81", "o", "80", "bin", "dat", "sav", "hrg", "chr", "col", "stc", "pt3", "afb",
    "zxm", SCREEN,
];
/// A picture to a ZX81, but a program to Windows, so it may be read and not made.
const SCREEN: &str = "scr";
/// What `SAVE "+NAME"` makes. Anything may be in one, so a program sees only its own.
const BACKUP: &str = "bak";

/// The names that are looked at to find whether a folder has anything for a ZX81.
const MOST_SEARCHED: usize = 2000;
/// Within the configuration folder.
const RECORDS_FOLDER: &str = "made-on-cards";
/// A record is padded to this size, so that the next can be written over it in place.
const RECORD_SIZE: usize = 48;

#[derive(Clone)]
pub(crate) struct Guard {
    files: Arc<dyn Files>,
    /// What the program has made, and how it left each.
    made: HashMap<PathBuf, String>,
    /// The same for later runs, in a small file each, so that a game can replace its high scores.
    records: Option<(PathBuf, GameId)>,
    /// Whether each folder is shown, as of the time at which it last changed.
    folders: HashMap<PathBuf, (Option<SystemTime>, bool)>,
}

impl Guard {
    pub(crate) fn new(setup: &Setup, game: Option<GameId>) -> Self {
        let config_folder = setup.config_folder.as_ref();
        Self {
            files: setup.files.clone(),
            made: HashMap::new(),
            records: config_folder.map(|it| it.join(RECORDS_FOLDER)).zip(game),
            folders: HashMap::new(),
        }
    }

    /// A folder is the program's only while it is empty, since the user may put files in it.
    pub(super) fn check_changing(&self, path: &Path) -> Result<(), Refusal> {
        let has_files = self.files.list(path).is_ok_and(|it| !it.is_empty());
        if self.has_made(path) && !has_files {
            Ok(())
        } else {
            Err(Refusal::NotItsOwn)
        }
    }

    /// Whether a program sees a file or a folder, whose links have been followed.
    pub(super) fn shows(&mut self, path: &Path, is_folder: bool) -> bool {
        if !is_folder {
            return is_zx81_file(path) || is_of_kind(path, &[BACKUP]) && self.has_made(path);
        }
        let time = self.files.info(path).ok().and_then(|it| it.modified);
        match self.folders.get(path) {
            Some(&(then, is_shown)) if then == time => is_shown,
            _ => {
                let is_shown = self.has_made(path) || self.has_zx81_files(path);
                self.folders.insert(path.to_owned(), (time, is_shown));
                is_shown
            }
        }
    }

    /// The program has made, written or removed what is at a path.
    pub(super) fn note(&mut self, path: &Path) {
        let state = self.state_of(path);
        // A record that cannot be written only means that the user is asked next time.
        if let Some(record) = self.record_of(path) {
            let _ = match &state {
                Some(state) => self.write_record(&record, state),
                None => self.files.remove(&record),
            };
        }
        match state {
            Some(state) => self.made.insert(path.to_owned(), state),
            None => self.made.remove(path),
        };
    }

    /// A file that someone else has changed since is no longer the program's.
    pub(super) fn has_made(&self, path: &Path) -> bool {
        let recorded = || {
            let record = self.files.read(&self.record_of(path)?, RECORD_SIZE as u64);
            Some(String::from_utf8(record.ok()?).ok()?.trim_end().to_owned())
        };
        let left = self.made.get(path).cloned().or_else(recorded);
        left.is_some() && left == self.state_of(path)
    }

    /// A program may write a file a few bytes at a time, too often to wait for the disk each time.
    fn write_record(&self, record: &Path, state: &str) -> io::Result<()> {
        let padded = format!("{state:RECORD_SIZE$}");
        if self.files.exists(record) {
            return self.files.write_at(record, Some(0), padded.as_bytes());
        }
        self.files.make_folders(&record.with_file_name(""))?;
        self.files.write(record, padded.as_bytes())
    }

    /// How a file or a folder stands, as text. A program cannot make a link, so one has no state.
    fn state_of(&self, path: &Path) -> Option<String> {
        let info = self.files.info(path).ok()?;
        match info.kind {
            _ if self.files.is_link(path) => None,
            FileKind::Folder => Some("folder".to_owned()),
            _ => info.size_and_time(),
        }
    }

    fn has_zx81_files(&self, folder: &Path) -> bool {
        let (mut folders, mut searched) = (VecDeque::from([folder.to_owned()]), 0);
        while let Some(folder) = folders.pop_front() {
            for path in self.files.list(&folder).unwrap_or_default() {
                searched += 1;
                if searched > MOST_SEARCHED {
                    return false;
                } else if is_hidden(&path) {
                    continue;
                } else if self.files.is_folder(&path) && !self.files.is_link(&path) {
                    folders.push_back(path);
                } else if is_zx81_file(&path) {
                    return true;
                }
            }
        }
        false
    }

    fn record_of(&self, path: &Path) -> Option<PathBuf> {
        let (folder, game) = self.records.as_ref()?;
        let hasher = Sha1::new_with_prefix(game.to_string());
        let hash = hasher.chain_update(path.as_os_str().as_encoded_bytes());
        Some(folder.join(crate::words::hex(&hash.finalize())))
    }
}

pub(super) fn check_making(name: &Path) -> Result<(), Refusal> {
    let may_be_made =
        is_of_kind(name, &KINDS) && !is_of_kind(name, &[SCREEN]) || is_of_kind(name, &[BACKUP]);
    may_be_made.then_some(()).ok_or(Refusal::OtherKind)
}

/// Whether a file's name is that of a ZX81's program, or of data for one.
pub fn is_zx81_file(path: &Path) -> bool {
    is_of_kind(path, &KINDS)
}

fn is_of_kind(path: &Path, kinds: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    kinds
        .iter()
        .any(|kind| extension.eq_ignore_ascii_case(kind))
}
