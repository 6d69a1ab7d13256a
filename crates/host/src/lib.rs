//! What Zeddy asks of its host, the program that it runs in.
//!
//! The emulator has no files or threads of its own, so that it can run on a web page or in a
//! console. The host supplies [`Files`], and a [`Runner`] for each slow [`Task`]. This crate has
//! the forms that need no operating system: [`MemoryFiles`] and [`Queue`]. `zeddy-disk` has the
//! forms for a desktop.

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]

mod files;
mod memory;
mod task;

pub use files::{
    Backup, Contents, FileInfo, FileKind, Files, Moved, Reader, Scratch, describe_io_error,
    is_hidden, numbered,
};
pub use memory::{Change, MemoryFiles};
pub use task::{Job, Priority, Queue, Runner, Task, TaskFailed};
