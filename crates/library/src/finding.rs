//! Finds the files of a library, by their names alone.

use std::collections::{HashSet, VecDeque};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use zeddy_host::{FileKind, Files, describe_io_error, is_hidden};
use zeddy_tape::{Archive, Format};

use zeddy_session::SNAPSHOT_EXTENSION;

/// Several times as many programs as were ever published.
pub(crate) const MOST_FILES: usize = 50_000;
/// A zip of no more games is opened again for each, as a folder may hold more such zips than a
/// process may have open.
const SMALL_ZIP: usize = 100;

/// Our own and EightyOne's.
const SNAPSHOTS: [&str; 2] = [SNAPSHOT_EXTENSION, "z81"];

/// A file that is, or may be, a program.
pub(crate) struct Found {
    pub(crate) path: PathBuf,
    pub(crate) title: String,
    pub(crate) kind: Kind,
}

pub(crate) enum Kind {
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

/// Why there is no library at a path. It prints as one line that names the path and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct LibraryError {
    path: PathBuf,
    cause: String,
}

impl LibraryError {
    pub(crate) fn new(path: &Path, cause: impl ToString) -> Self {
        let (path, cause) = (path.to_owned(), cause.to_string());
        Self { path, cause }
    }
}

/// Whether a path is to be browsed and not loaded: a folder, or a zip of several games.
pub fn is_library(files: &dyn Files, path: &Path) -> bool {
    let has_several = || Archive::open(files, path).is_ok_and(|zip| zip.games().len() > 1);
    files.is_folder(path) || Format::of_path(path) == Some(Format::Zip) && has_several()
}

/// The file that a path leads into, as one to a member of a zip does, or else the path itself.
pub(crate) fn outer_file<'a>(files: &dyn Files, path: &'a Path) -> &'a Path {
    path.ancestors()
        .find(|it| files.is_file(it))
        .unwrap_or(path)
}

/// Refuses what is not there, and a folder or a zip that cannot be read.
pub(crate) fn check_root(files: &dyn Files, root: &Path) -> Result<(), LibraryError> {
    let unreadable = |error| LibraryError::new(root, describe_io_error(&error));
    match files
        .info(outer_file(files, root))
        .map_err(unreadable)?
        .kind
    {
        FileKind::Folder => files.list(root).map(drop).map_err(unreadable),
        FileKind::File if Format::of_path(root) == Some(Format::Zip) => Archive::open(files, root)
            .map(drop)
            .map_err(|error| LibraryError::new(root, error.cause)),
        _ => Ok(()),
    }
}

/// Finds every program in a folder and below it, in a zip, or in any other file.
pub(crate) struct Walk {
    files: Arc<dyn Files>,
    root: PathBuf,
    found: Vec<Found>,
    waiting: Vec<PathBuf>,
    /// Links to folders come last, so that a folder is listed under its own name if it has one here.
    links: VecDeque<PathBuf>,
    entered: HashSet<PathBuf>,
}

impl Walk {
    pub(crate) fn new(files: Arc<dyn Files>, root: &Path) -> Self {
        Self {
            files,
            root: root.to_owned(),
            found: Vec::new(),
            waiting: [root.to_owned()].into(),
            links: VecDeque::new(),
            entered: HashSet::new(),
        }
    }

    /// Looks at one more path. After the last, it gives the programs in order of title.
    pub(crate) fn step(&mut self) -> Option<Result<Vec<Found>, LibraryError>> {
        if self.found.len() > MOST_FILES {
            let cause = format!("too many programs: the limit for a library is {MOST_FILES}");
            return Some(Err(LibraryError::new(&self.root, cause)));
        }
        if let Some(path) = self.waiting.pop() {
            self.consider(path);
        } else if let Some(link) = self.links.pop_front() {
            self.enter_folder(link);
        } else {
            let mut found = std::mem::take(&mut self.found);
            found.sort_by_cached_key(|it| (it.title.to_lowercase(), it.path.clone()));
            return Some(Ok(found));
        }
        None
    }

    fn consider(&mut self, path: PathBuf) {
        let is_folder = self.files.is_folder(&path);
        if is_folder && self.files.is_link(&path) {
            self.links.push_back(path);
        } else if is_folder {
            self.enter_folder(path);
        } else if path == self.root && Archive::open(&*self.files, &path).is_ok() {
            self.enter_zip(path);
        } else if path == self.root {
            self.add(path, Kind::File);
        } else {
            self.consider_file(path);
        }
    }

    fn enter_folder(&mut self, folder: PathBuf) {
        let listed = self.files.real_path(&folder).and_then(|real| {
            if self.entered.insert(real) {
                self.files.list(&folder)
            } else {
                Ok(Vec::new())
            }
        });
        match listed {
            Ok(paths) => self
                .waiting
                .extend(paths.into_iter().filter(|it| !is_hidden(it))),
            Err(error) => self.add(folder, Kind::Closed(describe_io_error(&error))),
        }
    }

    fn consider_file(&mut self, path: PathBuf) {
        let extension = path.extension().unwrap_or_default();
        let is = |name| extension.eq_ignore_ascii_case(name);
        match Format::of_path(&path) {
            Some(Format::Zip) => self.enter_zip(path),
            Some(_) if is("txt") => self.add(path, Kind::Text),
            Some(_) => self.add(path, Kind::File),
            None if SNAPSHOTS.into_iter().any(is) => self.add(path, Kind::File),
            None => {}
        }
    }

    fn enter_zip(&mut self, path: PathBuf) {
        let archive = match Archive::open(&*self.files, &path) {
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
        // Opening a pipe could wait for ever, so only one that the user has named is opened.
        if let Ok(FileKind::Pipe | FileKind::Device) = self.files.info(&path).map(|it| it.kind)
            && path != self.root
        {
            kind = Kind::Closed("this is not a regular file".to_owned());
        }
        let title = title(path.file_stem().unwrap_or_default());
        self.found.push(Found { path, title, kind });
    }
}

fn title(name: &OsStr) -> String {
    name.to_string_lossy().replace('_', " ")
}
