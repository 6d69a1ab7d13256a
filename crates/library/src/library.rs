//! A folder or a zip of programs, each with a title, a picture and what it needs.
//!
//! The names are listed first. Tasks then run each program for a moment, unless a cache already
//! knows its content.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_host::{Priority, Runner, Task};
use zeddy_session::Setup;

use crate::finding::{Found, Kind, LibraryError, Walk, check_root};
use crate::game::{Game, GameStatus, Listed};
use crate::scan::Scan;

/// Each may hold a recording and a machine's history, so more would cost too much memory.
const MOST_AT_ONCE: usize = 4;

/// The games of a folder or a zip. Dropping it ends the scan.
pub struct Library {
    root: PathBuf,
    setup: Setup,
    runner: Arc<dyn Runner>,
    priority: Priority,
    /// In order of title.
    games: Vec<Game>,
    /// Each file's game as it was before it was tried, by which it is found again.
    files: Vec<Game>,
    done: usize,
    /// The first stage, which lists the files.
    listing: Option<Task<Result<Vec<Found>, LibraryError>>>,
    /// The second, and its tasks.
    scan: Option<Arc<Scan>>,
    tasks: Vec<Task<()>>,
}

impl Library {
    /// Starts to scan, and returns at once. Nothing is written at or below `root`. The setup supplies
    /// the files, and the configuration folder that has the user's ROMs and the cache.
    pub fn scan(
        root: &Path,
        setup: &Setup,
        runner: Arc<dyn Runner>,
        priority: Priority,
    ) -> Result<Self, LibraryError> {
        check_root(&*setup.files, root)?;
        let mut walk = Walk::new(setup.files.clone(), root);
        let listing = Task::in_steps(&*runner, Priority::Normal, move || walk.step());
        Ok(Self {
            root: root.to_owned(),
            setup: setup.clone(),
            runner,
            priority,
            games: Vec::new(),
            files: Vec::new(),
            done: 0,
            listing: Some(listing),
            scan: None,
            tasks: Vec::new(),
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
        let is_scanning = self.listing.is_some() || self.scan.is_some();
        is_scanning.then_some((self.done, self.files.len()))
    }

    /// Has these games tried before any other, in place of those last named.
    pub fn prefer<'a>(&self, games: impl IntoIterator<Item = &'a Game>) {
        if let Some(scan) = &self.scan {
            scan.prefer(games.into_iter().map(|game| game.file).collect());
        }
    }

    /// Takes in what the scan has found, without waiting. Returns whether there was anything.
    pub fn update(&mut self) -> Result<bool, LibraryError> {
        let before = self.progress();
        if self.listing.as_ref().is_some_and(Task::is_finished) {
            self.start_trials(self.runner.workers().min(MOST_AT_ONCE))?;
        }
        // This is asked first, as a task may add one more result and then finish.
        let is_over = self.tasks.iter().all(Task::is_finished);
        self.take_results();
        if is_over {
            self.end_scan()?;
        }
        Ok(self.progress() != before)
    }

    /// Joins in the scan until it is over, and reports its progress meanwhile.
    pub fn finish(&mut self, progress: &dyn Fn(u64, u64)) -> Result<(), LibraryError> {
        self.start_trials(self.runner.workers().clamp(1, MOST_AT_ONCE) - 1)?;
        while self.scan.as_ref().is_some_and(|scan| scan.examine_next()) {
            self.take_results();
            progress(self.done as u64, self.files.len() as u64);
        }
        self.end_scan()
    }

    /// Shows the files, and starts so many tasks to try them, unless that has been done.
    fn start_trials(&mut self, count: usize) -> Result<(), LibraryError> {
        let Some(listing) = self.listing.take() else {
            return Ok(());
        };
        let found = listing.finish();
        let found = found.map_err(|failure| LibraryError::new(&self.root, failure))??;
        self.list(&found);
        let scan = Arc::new(Scan::new(found, &self.setup));

        let (shared, mut files) = (scan.clone(), 0..self.files.len());
        let recall = move || {
            let Some(file) = files.next() else {
                return Some(());
            };
            shared.recall(file);
            None
        };
        self.tasks = vec![Task::in_steps(&*self.runner, Priority::Normal, recall)];
        for _ in 0..count {
            let shared = scan.clone();
            let examine = move || (!shared.examine_next()).then_some(());
            (self.tasks).push(Task::in_steps(&*self.runner, self.priority, examine));
        }
        self.scan = Some(scan);
        Ok(())
    }

    fn end_scan(&mut self) -> Result<(), LibraryError> {
        let outcomes: Vec<_> = self.tasks.drain(..).map(Task::finish).collect();
        self.take_results();
        self.scan = None;
        let outcome: Result<(), _> = outcomes.into_iter().collect();
        outcome.map_err(|failure| LibraryError::new(&self.root, failure))
    }

    fn take_results(&mut self) {
        let results = self.scan.as_deref().map(Scan::take_results);
        for (file, games) in results.unwrap_or_default() {
            self.replace(file, games);
        }
    }

    fn list(&mut self, found: &[Found]) {
        for (file, found) in found.iter().enumerate() {
            let game = Game {
                path: found.path.clone(),
                program: None,
                title: found.title.clone(),
                name_on_tape: None,
                status: GameStatus::Waiting,
                file,
            };
            if !matches!(found.kind, Kind::Text) {
                self.games.push(game.clone());
            }
            self.files.push(game);
        }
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
            name_on_tape: listed.name_on_tape,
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

fn order(game: &Game) -> (String, PathBuf, Option<usize>) {
    (game.title.to_lowercase(), game.path.clone(), game.program)
}
