//! Tests of the workbench, driven through `tick` in emulated time. They need no display, and give
//! the same result however busy the computer is.

#![allow(
    clippy::disallowed_methods,
    reason = "a failing test saves a screenshot"
)]

mod checkers;
mod debugger;
mod dock;
mod editor;
mod files;
mod gamepad;
mod harness;
mod keeping;
mod keys;
mod library;
mod messages;
mod panes;
mod pause_menu;
mod playing;
mod quitting;
mod sharing;
mod shell;
mod sound;
mod television;
mod watching;
