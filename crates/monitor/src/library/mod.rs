//! A folder or a zip of programs, each with a title, a picture and what it needs.
//!
//! The names are listed first. Other threads then run each program for a moment, unless a cache
//! already knows its content.

mod cache;
mod controls;
mod examine;
mod files;
mod game;
mod named_keys;
mod responses;
mod scan;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::installed::installed_roms;
use crate::{Firmware, config_folder};
use examine::Listed;
use scan::{Queue, Report};

pub use controls::Controls;
pub use files::is_library;
pub use game::{Findings, Game, GameStatus};
pub use scan::give_way;

/// Within the configuration folder.
const CACHE_FOLDER: &str = "library-cache";
/// Each may hold a recording and a machine's history, so more would cost too much memory.
const MOST_THREADS: usize = 4;

/// How to scan a library.
#[derive(Clone, Debug)]
pub struct ScanOptions {
    /// Where results are kept from one scan to the next, if anywhere.
    pub cache_folder: Option<PathBuf>,
    /// The user's ROMs, for the programs that need one.
    pub roms: Vec<Firmware>,
    /// How many programs run at once.
    pub threads: usize,
    /// Whether they give way to all else that the computer has to do.
    pub is_in_background: bool,
}

/// The user's cache and installed ROMs, on all cores.
impl Default for ScanOptions {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            cache_folder: config_folder().map(|folder| folder.join(CACHE_FOLDER)),
            roms: installed_roms(),
            threads: cores.min(MOST_THREADS),
            is_in_background: false,
        }
    }
}

/// Why there is no library at a path. It prints as one line that names the path and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct LibraryError {
    path: PathBuf,
    cause: String,
}

impl LibraryError {
    fn new(path: &Path, cause: String) -> Self {
        let path = path.to_owned();
        Self { path, cause }
    }
}

/// The games of a folder or a zip. Dropping it ends the scan.
pub struct Library {
    root: PathBuf,
    /// In order of title.
    games: Vec<Game>,
    /// Each file's game as it was before it was tried, by which it is found again.
    files: Vec<Game>,
    done: usize,
    is_finished: bool,
    reports: Receiver<Report>,
    queue: Arc<Queue>,
}

impl Library {
    /// Starts to scan, and returns at once. Nothing is written at or below `root`.
    pub fn scan(root: &Path, options: ScanOptions) -> Result<Self, LibraryError> {
        files::check_root(root)?;
        let (queue, reports) = scan::start(root.to_owned(), options);
        Ok(Self {
            root: root.to_owned(),
            games: Vec::new(),
            files: Vec::new(),
            done: 0,
            is_finished: false,
            reports,
            queue,
        })
    }

    /// The folder or the zip.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The games that have been found, in order of title.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The files that have been dealt with and the files in all, until the scan is over.
    pub fn progress(&self) -> Option<(usize, usize)> {
        (!self.is_finished).then_some((self.done, self.files.len()))
    }

    /// Has these games tried before any other, in place of those last named.
    pub fn prefer<'a>(&self, games: impl IntoIterator<Item = &'a Game>) {
        self.queue.prefer(games.into_iter().map(|game| game.file));
    }

    /// Takes in what the scan has found, waiting at most so long for something. Returns whether
    /// there was anything.
    pub fn update(&mut self, mut patience: Duration) -> Result<bool, LibraryError> {
        let mut has_changed = false;
        while !self.is_finished {
            match self.reports.recv_timeout(std::mem::take(&mut patience)) {
                Ok(Report::Found(files)) => self.list(files?),
                Ok(Report::Examined { file, games }) => self.replace(file, games),
                Err(RecvTimeoutError::Disconnected) => self.is_finished = true,
                Err(RecvTimeoutError::Timeout) => break,
            }
            has_changed = true;
        }
        Ok(has_changed)
    }

    /// Waits for the scan to end, and reports its progress meanwhile.
    pub fn finish(&mut self, progress: &dyn Fn(u64, u64)) -> Result<(), LibraryError> {
        while let Some((done, total)) = self.progress() {
            if total > 0 {
                progress(done as u64, total as u64);
            }
            self.update(Duration::MAX)?;
        }
        Ok(())
    }

    fn list(&mut self, files: Vec<(Game, bool)>) {
        let shown = files.iter().filter(|(_, is_shown)| *is_shown);
        self.games = shown.map(|(game, _)| game.clone()).collect();
        self.games.sort_by_cached_key(order);
        self.files = files.into_iter().map(|(game, _)| game).collect();
    }

    fn replace(&mut self, file: usize, games: Vec<Listed>) {
        self.done += 1;
        let untried = &self.files[file];
        let key = order(untried);
        let place = self.games.partition_point(|game| order(game) < key);
        let is_listed = self.games.get(place).is_some_and(|game| game.file == file);
        let game = |listed: Listed| Game {
            program: listed.program,
            title: listed.title.unwrap_or_else(|| untried.title.clone()),
            status: listed.status,
            ..untried.clone()
        };
        let games = games.into_iter().map(game);
        let (here, elsewhere): (Vec<_>, _) = games.partition(|it| order(it) == key);
        self.games
            .splice(place..place + usize::from(is_listed), here);
        for game in elsewhere {
            let key = order(&game);
            let place = self.games.partition_point(|other| order(other) <= key);
            self.games.insert(place, game);
        }
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        self.queue.abandon();
    }
}

fn order(game: &Game) -> (String, PathBuf, Option<usize>) {
    (game.title.to_lowercase(), game.path.clone(), game.program)
}
