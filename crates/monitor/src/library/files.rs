//! Finds the files of a library, by their names alone.

use std::collections::{HashSet, VecDeque};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use zeddy_tape::{Archive, Format, describe_io_error};

use super::LibraryError;
use crate::SNAPSHOT_EXTENSION;

/// Several times as many programs as were ever published.
pub(super) const MOST_FILES: usize = 50_000;
/// A zip of no more games is opened again for each, as a folder may hold more such zips than a
/// process may have open.
const SMALL_ZIP: usize = 100;

/// Our own and EightyOne's.
const SNAPSHOTS: [&str; 2] = [SNAPSHOT_EXTENSION, "z81"];

/// A file that is, or may be, a program.
pub(super) struct Found {
    pub(super) path: PathBuf,
    pub(super) title: String,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    File,
    /// It is as likely to be instructions, and is listed only if it opens.
    Text,
    /// One of the games in a zip.
    Zipped {
        /// What the zip's directory says of its content.
        fingerprint: String,
        /// The zip if it is kept open, and the game's place in it.
        open: Option<(Arc<Mutex<Archive>>, usize)>,
    },
    /// A folder, a zip or a pipe that is not to be opened, and why.
    Closed(String),
}

/// Whether a path is to be browsed and not loaded: a folder, or a zip of several games.
pub fn is_library(path: &Path) -> bool {
    let has_several = || Archive::open(path).is_ok_and(|zip| zip.games().len() > 1);
    path.is_dir() || Format::of_path(path) == Some(Format::Zip) && has_several()
}

/// Refuses what is neither a folder that can be read nor a zip.
pub(super) fn check_root(root: &Path) -> Result<(), LibraryError> {
    let refusal = |cause: String| LibraryError::new(root, cause);
    let unreadable = |error| refusal(describe_io_error(&error));
    if fs::metadata(root).map_err(unreadable)?.is_dir() {
        return fs::read_dir(root).map(drop).map_err(unreadable);
    }
    match Archive::open(root) {
        Ok(_) => Ok(()),
        Err(error) if Format::of_path(root) == Some(Format::Zip) => {
            Err(refusal(error.cause.to_string()))
        }
        Err(_) => Err(refusal("this is neither a folder nor a zip".to_owned())),
    }
}

/// Every program in a folder and below it, or in a zip. It gives up once it is not wanted.
pub(super) fn find(root: &Path, is_wanted: &dyn Fn() -> bool) -> Result<Vec<Found>, LibraryError> {
    let mut walk = Walk::default();
    match root.is_dir() {
        true => walk.folders.push_back(root.to_owned()),
        false => walk.enter_zip(root.to_owned()),
    }
    while let Some(folder) = walk.folders.pop_front().filter(|_| is_wanted())
        && walk.found.len() <= MOST_FILES
    {
        if let Err(error) = walk.enter_folder(&folder) {
            walk.add(folder, Kind::Closed(describe_io_error(&error)));
        }
    }
    match walk.found.len() {
        ..=MOST_FILES => Ok(walk.found),
        _ => Err(LibraryError::new(
            root,
            format!("too many programs: the limit for a library is {MOST_FILES}"),
        )),
    }
}

#[derive(Default)]
struct Walk {
    found: Vec<Found>,
    /// Links come last, so that a folder is listed under its own name if it has one here.
    folders: VecDeque<PathBuf>,
    entered: HashSet<PathBuf>,
}

impl Walk {
    fn enter_folder(&mut self, folder: &Path) -> std::io::Result<()> {
        if !self.entered.insert(fs::canonicalize(folder)?) {
            return Ok(());
        }
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (path, kind) = (entry.path(), entry.file_type()?);
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            } else if kind.is_dir() {
                self.folders.push_front(path);
            } else if kind.is_symlink() && path.is_dir() {
                self.folders.push_back(path);
            } else {
                self.consider_file(path);
            }
        }
        Ok(())
    }

    fn consider_file(&mut self, path: PathBuf) {
        let extension = path.extension().unwrap_or_default();
        match Format::of_path(&path) {
            Some(Format::Zip) => self.enter_zip(path),
            Some(_) if extension.eq_ignore_ascii_case("txt") => self.add(path, Kind::Text),
            Some(_) => self.add(path, Kind::File),
            None if SNAPSHOTS
                .iter()
                .any(|it| extension.eq_ignore_ascii_case(it)) =>
            {
                self.add(path, Kind::File)
            }
            None => {}
        }
    }

    fn enter_zip(&mut self, path: PathBuf) {
        let archive = match Archive::open(&path) {
            Ok(archive) => archive,
            Err(error) => return self.add(path, Kind::Closed(error.cause.to_string())),
        };
        // A zip of one game is named for it.
        if archive.games().len() <= 1 {
            return self.add(path, Kind::File);
        }
        let games = archive.games().to_vec();
        let archive = Arc::new(Mutex::new(archive));
        let found = games.iter().enumerate().map(|(index, game)| Found {
            path: path.join(&game.members[0]),
            title: title(game.title.as_ref()),
            kind: Kind::Zipped {
                fingerprint: format!("{} {}", game.size, game.checksum),
                open: (games.len() > SMALL_ZIP).then(|| (archive.clone(), index)),
            },
        });
        self.found.extend(found);
    }

    fn add(&mut self, path: PathBuf, mut kind: Kind) {
        // Opening a pipe could wait for ever.
        if fs::metadata(&path).is_ok_and(|it| !it.is_file() && !it.is_dir()) {
            kind = Kind::Closed("this is not a regular file".to_owned());
        }
        let title = title(path.file_stem().unwrap_or_default());
        self.found.push(Found { path, title, kind });
    }
}

fn title(name: &OsStr) -> String {
    name.to_string_lossy().replace('_', " ")
}
