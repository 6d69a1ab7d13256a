//! The threads of a scan, and the order in which they take the files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use thread_priority::{ThreadPriority, set_current_thread_priority};

use super::examine::{Examiner, Listed};
use super::files::{self, Found, Kind};
use super::{Game, GameStatus, LibraryError, ScanOptions};

pub(super) enum Report {
    /// Each file as an untried game, and whether to show it as one.
    Found(Result<Vec<(Game, bool)>, LibraryError>),
    Examined {
        file: usize,
        games: Vec<Listed>,
    },
}

/// The files that have yet to be examined, by their places.
#[derive(Default)]
pub(super) struct Queue {
    waiting: Mutex<BTreeSet<usize>>,
    preferred: Mutex<Vec<usize>>,
    is_abandoned: AtomicBool,
}

impl Queue {
    pub(super) fn prefer(&self, files: impl Iterator<Item = usize>) {
        *lock(&self.preferred) = files.collect();
    }

    pub(super) fn abandon(&self) {
        self.is_abandoned.store(true, Ordering::Relaxed);
    }

    fn is_wanted(&self) -> bool {
        !self.is_abandoned.load(Ordering::Relaxed)
    }

    fn take(&self, file: usize) -> bool {
        lock(&self.waiting).remove(&file)
    }

    fn take_next(&self) -> Option<usize> {
        let preferred = lock(&self.preferred)
            .iter()
            .copied()
            .find(|&it| self.take(it));
        preferred
            .or_else(|| lock(&self.waiting).pop_first())
            .filter(|_| self.is_wanted())
    }
}

/// Lets other threads go before this one, so that a game beside it runs smoothly.
pub fn give_way() {
    /// Out of 99, and a niceness of 7. At the lowest, a scan would stall while the computer is busy.
    const BELOW_NORMAL: u8 = 30;
    // Where this is refused, the system still shares out its cores.
    if let Ok(priority) = BELOW_NORMAL.try_into() {
        let _ = set_current_thread_priority(ThreadPriority::Crossplatform(priority));
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The reports end when the scan does.
pub(super) fn start(root: PathBuf, options: ScanOptions) -> (Arc<Queue>, Receiver<Report>) {
    let (sender, reports) = channel();
    let queue = Arc::new(Queue::default());
    let shared = queue.clone();
    thread::spawn(move || scan(&root, &options, &shared, &sender));
    (queue, reports)
}

// Sending fails only once the library has been dropped, which also empties the queue.
fn scan(root: &Path, options: &ScanOptions, queue: &Queue, sender: &Sender<Report>) {
    let mut files = match files::find(root, &|| queue.is_wanted()) {
        Ok(files) => files,
        Err(error) => return drop(sender.send(Report::Found(Err(error)))),
    };
    files.sort_by_cached_key(|found| (found.title.to_lowercase(), found.path.clone()));
    lock(&queue.waiting).extend(0..files.len());
    let untried = files.iter().enumerate().map(untried).collect();
    let _ = sender.send(Report::Found(Ok(untried)));

    let examiner = Examiner::new(options);
    let report = |file, games| drop(sender.send(Report::Examined { file, games }));
    thread::scope(|scope| {
        for _ in 0..options.threads.max(1) {
            scope.spawn(|| {
                if options.is_in_background {
                    give_way();
                }
                while let Some(file) = queue.take_next() {
                    report(file, examiner.examine(&files[file]));
                }
            });
        }
        // What the cache knows need not wait behind the trials of what it does not.
        for (file, found) in files.iter().enumerate().take_while(|_| queue.is_wanted()) {
            let is_waiting = lock(&queue.waiting).contains(&file);
            if is_waiting
                && let Some(games) = examiner.recall(found)
                && queue.take(file)
            {
                report(file, games);
            }
        }
    });
}

fn untried((file, found): (usize, &Found)) -> (Game, bool) {
    let game = Game {
        path: found.path.clone(),
        program: None,
        title: found.title.clone(),
        status: GameStatus::Waiting,
        file,
    };
    (game, !matches!(found.kind, Kind::Text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn preferred_files_come_first_and_none_comes_twice() {
        let queue = Queue::default();
        lock(&queue.waiting).extend(0..5);
        assert_eq!(queue.take_next(), Some(0));
        queue.prefer([4, 0, 2].into_iter());
        let rest: Vec<usize> = std::iter::from_fn(|| queue.take_next()).collect();
        assert_eq!(rest, [4, 2, 1, 3]);
    }
}
