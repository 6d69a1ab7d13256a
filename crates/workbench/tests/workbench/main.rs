//! Tests of the workbench, driven through `tick` in emulated time. They need no display, and give
//! the same result however busy the computer is.

#![allow(
    clippy::disallowed_methods,
    reason = "a failing test saves a screenshot"
)]

mod checkers;
mod debugger;
mod dock;
mod files;
mod gamepad;
mod harness;
mod keeping;
mod keys;
mod library;
mod panes;
mod playing;
mod quitting;
mod sharing;
mod shell;
mod sound;
mod television;
mod watching;
