//! Closes the workbench even when a library ends the process.
//!
//! Xlib calls `exit` when its display goes away, and so does macOS for Cmd+Q. Nothing on the stack
//! is dropped then, but the thread's locals are, so the workbench is kept in one.

use std::cell::RefCell;
use std::io::{self, Write};

use anyhow::Result;
use zeddy_workbench::{Input, Output, Workbench};

/// A workbench that is closed when it is dropped, unless it has been already.
struct Unclosed(Option<Workbench>);

thread_local! {
    static OPEN: RefCell<Unclosed> = const { RefCell::new(Unclosed(None)) };
}

impl Unclosed {
    fn close(&mut self) -> Result<()> {
        self.0.take().map_or(Ok(()), |mut it| it.close(warn))
    }
}

impl Drop for Unclosed {
    fn drop(&mut self) {
        if let Err(error) = self.close() {
            warn(&error.to_string());
        }
    }
}

/// Makes this the thread's open workbench.
pub(crate) fn hold(workbench: Workbench) {
    OPEN.set(Unclosed(Some(workbench)));
}

/// Ticks the open workbench, if there is one.
pub(crate) fn tick(input: Input) -> Option<Output> {
    OPEN.with_borrow_mut(|open| Some(open.0.as_mut()?.tick(input)))
}

pub(crate) fn close() -> Result<()> {
    OPEN.with_borrow_mut(Unclosed::close)
}

pub(crate) fn warn(line: &str) {
    // A window that was started from a menu may have no standard error.
    let _ = writeln!(io::stderr(), "zeddy: {line}");
}
