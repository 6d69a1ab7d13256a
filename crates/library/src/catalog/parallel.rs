//! Shares a list of jobs among the host's workers, and reports how far they have got.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use zeddy_host::{Runner, Task};

use super::CatalogError;

/// Each may hold a recording's signal or a machine's history.
const MOST_AT_ONCE: usize = 8;

/// The part of a catalogue's work that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Reading the sources, counted in bytes.
    Reading,
    /// Reading the files that they are compared with, counted in files.
    Comparing,
    /// Running the programs, counted in programs.
    Trying,
}

/// Is told, from any thread, how much of a stage is done and how much there is.
pub type Progress = Arc<dyn Fn(Stage, u64, u64) + Send + Sync>;

pub(super) struct Workers {
    pub(super) runner: Arc<dyn Runner>,
    pub(super) progress: Progress,
}

impl Workers {
    /// Does a job for each size, and gives the results in order. A job is given its place, and a
    /// way to say how much of its size is done. After one has failed, no other is begun.
    pub(super) fn each<T: Send + 'static>(
        &self,
        stage: Stage,
        sizes: Vec<u64>,
        job: impl Fn(usize, &dyn Fn(u64)) -> Result<T, CatalogError> + Send + Sync + 'static,
    ) -> Result<Vec<T>, CatalogError> {
        let (count, total, progress) = (sizes.len(), sizes.iter().sum(), self.progress.clone());
        let (next, done) = (AtomicUsize::new(0), AtomicU64::new(0));
        let work = Arc::new(move || {
            let mut results = Vec::new();
            let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for place in places.take_while(|&place| place < count) {
                let (size, reported) = (sizes[place], Cell::new(0));
                let report = |part: u64| {
                    let more = part.min(size).saturating_sub(reported.get());
                    reported.set(reported.get() + more);
                    progress(stage, done.fetch_add(more, Relaxed) + more, total);
                };
                let result = job(place, &report).inspect_err(|_| next.store(count, Relaxed));
                report(size);
                results.push((place, result));
            }
            results
        });
        let start = |_| {
            let work = work.clone();
            Task::start(&*self.runner, move || work())
        };
        let workers = self.runner.workers().clamp(1, MOST_AT_ONCE).min(count);
        let tasks: Vec<_> = (0..workers).map(start).collect();
        let shares: Vec<_> = tasks.into_iter().map(Task::finish).collect();
        let mut results = Vec::new();
        for share in shares {
            results
                .extend(share.map_err(|failure| CatalogError::new(Path::new("catalog"), failure))?);
        }
        results.sort_by_key(|&(place, _)| place);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
