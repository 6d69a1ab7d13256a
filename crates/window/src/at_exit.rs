//! Finishes work even when a library ends the process.
//!
//! Xlib calls `exit` when its display goes away, and so does macOS for Cmd+Q. Nothing on the stack
//! is dropped then, but the thread's locals are.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::{Rc, Weak};

/// Work that must be finished, however the window ends.
pub(crate) trait Finish: 'static {
    /// May be called more than once.
    fn finish(&mut self);
}

/// A value that is finished when it is dropped, or when the process exits before that.
pub(crate) struct FinishedAtExit<T: Finish>(Rc<RefCell<T>>);

struct Unfinished(Vec<Weak<RefCell<dyn Finish>>>);

thread_local! {
    static UNFINISHED: RefCell<Unfinished> = const { RefCell::new(Unfinished(Vec::new())) };
}

impl<T: Finish> FinishedAtExit<T> {
    pub(crate) fn new(value: T) -> Self {
        let value = Rc::new(RefCell::new(value));
        let weak: Weak<RefCell<T>> = Rc::downgrade(&value);
        UNFINISHED.with_borrow_mut(|unfinished| unfinished.0.push(weak));
        Self(value)
    }

    pub(crate) fn get(&self) -> Ref<'_, T> {
        self.0.borrow()
    }

    pub(crate) fn get_mut(&mut self) -> RefMut<'_, T> {
        self.0.borrow_mut()
    }
}

impl<T: Finish + Default> Default for FinishedAtExit<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Finish> Drop for FinishedAtExit<T> {
    fn drop(&mut self) {
        self.get_mut().finish();
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        for value in self.0.iter().filter_map(Weak::upgrade) {
            if let Ok(mut value) = value.try_borrow_mut() {
                value.finish();
            }
        }
    }
}
