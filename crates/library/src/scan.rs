//! The work that the tasks of a scan share, and the order in which they take the files.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use zeddy_session::Setup;

use crate::examine::Examiner;
use crate::finding::Found;
use crate::game::Listed;

/// The files are known by their places in the list.
pub(crate) struct Scan {
    files: Vec<Found>,
    examiner: Examiner,
    queue: Mutex<Queue>,
    /// The games of each file that has been examined, until the library takes them.
    results: Mutex<Vec<(usize, Vec<Listed>)>>,
}

impl Scan {
    pub(crate) fn new(files: Vec<Found>, setup: &Setup) -> Self {
        let queue = Queue {
            waiting: (0..files.len()).collect(),
            preferred: Vec::new(),
        };
        Self {
            files,
            examiner: Examiner::new(setup),
            queue: Mutex::new(queue),
            results: Mutex::default(),
        }
    }

    pub(crate) fn prefer(&self, files: Vec<usize>) {
        lock(&self.queue).preferred = files;
    }

    /// Examines one more file. Returns false if none was waiting.
    pub(crate) fn examine_next(&self) -> bool {
        let Some(file) = lock(&self.queue).take_next() else {
            return false;
        };
        let games = self.examiner.examine(&self.files[file]);
        lock(&self.results).push((file, games));
        true
    }

    /// Deals with a file at once if the cache knows it, so that it need not wait behind trials.
    pub(crate) fn recall(&self, file: usize) {
        let is_waiting = lock(&self.queue).waiting.contains(&file);
        if is_waiting && let Some(games) = self.examiner.recall(&self.files[file]) {
            let is_still_waiting = lock(&self.queue).waiting.remove(&file);
            if is_still_waiting {
                lock(&self.results).push((file, games));
            }
        }
    }

    pub(crate) fn take_results(&self) -> Vec<(usize, Vec<Listed>)> {
        std::mem::take(&mut lock(&self.results))
    }
}

struct Queue {
    waiting: BTreeSet<usize>,
    preferred: Vec<usize>,
}

impl Queue {
    fn take_next(&mut self) -> Option<usize> {
        let mut files = self.preferred.iter().chain(&self.waiting);
        let next = *files.find(|file| self.waiting.contains(file))?;
        self.waiting.take(&next)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn preferred_files_come_first_and_none_comes_twice() {
        let (waiting, preferred) = ((0..5).collect(), Vec::new());
        let mut queue = Queue { waiting, preferred };
        assert_eq!(queue.take_next(), Some(0));
        queue.preferred = vec![4, 0, 2];
        let rest: Vec<usize> = std::iter::from_fn(|| queue.take_next()).collect();
        assert_eq!(rest, [4, 2, 1, 3]);
    }
}
