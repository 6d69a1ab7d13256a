//! Slow work, which the host runs when and where it can.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Runs slow work: on a thread on a desktop, or a step at a time between ticks where there are none.
pub trait Runner: Send + Sync {
    /// Takes a job, and calls [`Job::step`] until that returns false. It must return at once.
    fn start(&self, job: Job);

    /// How many jobs can get on at the same time.
    fn workers(&self) -> usize;
}

/// How much a job matters beside the running machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// The user is waiting for it.
    Normal,
    /// It should let the machine go first, so that a game runs smoothly.
    Background,
}

/// The host's side of a [`Task`].
pub struct Job {
    priority: Priority,
    step: Box<dyn Fn() -> bool + Send>,
}

impl Job {
    /// How much it matters.
    pub fn priority(&self) -> Priority {
        self.priority
    }

    /// Does the next piece of the work. Returns whether there is more.
    pub fn step(&self) -> bool {
        (self.step)()
    }
}

/// A task whose work has panicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Zeddy has a fault here, and could not finish")]
pub struct TaskFailed;

/// Slow work that will give a `T`. Dropping it abandons any steps that have not begun.
#[must_use = "a task that is dropped may never run"]
pub struct Task<T>(Arc<Work<T>>);

struct Work<T> {
    /// It is locked for the length of a step.
    state: Mutex<State<T>>,
    is_finished: AtomicBool,
}

struct State<T> {
    next_step: Option<Box<dyn FnMut() -> Option<T> + Send>>,
    result: Option<T>,
}

impl<T: Send + 'static> Task<T> {
    /// Starts work that is done in one piece.
    pub fn start(runner: &dyn Runner, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let mut work = Some(work);
        Self::in_steps(runner, Priority::Normal, move || Some(work.take()?()))
    }

    /// Starts long work, whose `step` is called until it gives the result. A host with no threads
    /// can draw between steps.
    pub fn in_steps(
        runner: &dyn Runner,
        priority: Priority,
        step: impl FnMut() -> Option<T> + Send + 'static,
    ) -> Self {
        let work = Arc::new(Work {
            state: Mutex::new(State {
                next_step: Some(Box::new(step)),
                result: None,
            }),
            is_finished: AtomicBool::new(false),
        });
        let wanted = Arc::downgrade(&work);
        let step = Box::new(move || wanted.upgrade().is_some_and(|work| work.step()));
        runner.start(Job { priority, step });
        Self(work)
    }

    /// Whether [`Self::finish`] would return at once.
    pub fn is_finished(&self) -> bool {
        self.0.is_finished.load(Ordering::Acquire)
    }

    /// The result. Any steps that the host has not begun are done here, so this never waits for a
    /// host that has only one thread.
    pub fn finish(self) -> Result<T, TaskFailed> {
        while self.0.step() {}
        lock(&self.0.state).result.take().ok_or(TaskFailed)
    }
}

impl<T> Work<T> {
    /// Returns whether there is more to do.
    fn step(&self) -> bool {
        let mut state = lock(&self.state);
        let Some(mut step) = state.next_step.take() else {
            return false;
        };
        // Work that has panicked is dropped, so nothing sees what it left half done.
        match panic::catch_unwind(AssertUnwindSafe(&mut step)) {
            Ok(None) => state.next_step = Some(step),
            Ok(result) => state.result = result,
            Err(_) => {}
        }
        let has_more = state.next_step.is_some();
        self.is_finished.store(!has_more, Ordering::Release);
        has_more
    }
}

/// A runner with no threads. Its jobs get on only when the host calls [`Self::step`].
#[derive(Default)]
pub struct Queue(Mutex<VecDeque<Job>>);

impl Queue {
    /// Does one step of the job whose turn it is. Returns false if there was none.
    pub fn step(&self) -> bool {
        let Some(job) = lock(&self.0).pop_front() else {
            return false;
        };
        if job.step() {
            self.start(job);
        }
        true
    }
}

impl Runner for Queue {
    fn start(&self, job: Job) {
        lock(&self.0).push_back(job);
    }

    fn workers(&self) -> usize {
        1
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU32;

    use super::*;

    fn counting_to(end: u32, queue: &Queue) -> (Task<u32>, Arc<AtomicU32>) {
        let steps = Arc::new(AtomicU32::new(0));
        let counter = steps.clone();
        let step = move || (counter.fetch_add(1, Ordering::Relaxed) + 1 == end).then_some(end);
        (Task::in_steps(queue, Priority::Normal, step), steps)
    }

    #[test]
    fn a_queue_gives_its_jobs_a_step_each_in_turn() {
        let queue = Queue::default();
        let ((long, steps), (short, _)) = (counting_to(3, &queue), counting_to(1, &queue));
        assert!(queue.step() && queue.step());
        assert!(short.is_finished() && !long.is_finished());
        assert_eq!(steps.load(Ordering::Relaxed), 1);
        while queue.step() {}
        assert_eq!((long.finish(), short.finish()), (Ok(3), Ok(1)));
    }

    #[test]
    fn finishing_does_the_rest_and_dropping_abandons_it() {
        let queue = Queue::default();
        let ((wanted, _), (unwanted, steps)) = (counting_to(5, &queue), counting_to(5, &queue));
        assert_eq!(wanted.finish(), Ok(5));
        drop(unwanted);
        while queue.step() {}
        assert_eq!(steps.load(Ordering::Relaxed), 0);
    }

    #[test]
    fn a_panic_fails_the_task_and_not_the_host() {
        let queue = Queue::default();
        let task = Task::<()>::start(&queue, || panic!("on purpose"));
        assert!(queue.step());
        assert!(task.is_finished());
        assert_eq!(task.finish(), Err(TaskFailed));
    }
}
