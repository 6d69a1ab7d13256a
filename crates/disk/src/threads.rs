//! Runs each task on a thread of its own.

use std::thread;

use thread_priority::{ThreadPriority, set_current_thread_priority};
use zeddy_host::{Job, Priority, Runner};

/// Out of 99, and a niceness of 7. At the lowest, a job would stall while the computer is busy.
const BELOW_NORMAL: u8 = 30;

/// The runner for a computer that has threads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threads;

impl Runner for Threads {
    fn start(&self, job: Job) {
        thread::spawn(move || {
            if job.priority() == Priority::Background
                && let Ok(priority) = BELOW_NORMAL.try_into()
            {
                // Where this is refused, the system still shares out its cores.
                let _ = set_current_thread_priority(ThreadPriority::Crossplatform(priority));
            }
            while job.step() {}
        });
    }

    fn workers(&self) -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }
}
