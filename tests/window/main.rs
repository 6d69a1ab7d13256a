//! Tests of the real window, under Xvfb and driven by xdotool.

#![cfg(all(unix, not(target_os = "macos")))]

mod checkers;
mod debugger;
mod dropping;
mod files;
mod harness;
mod keeping;
mod keys;
mod library;
mod panes;
mod playing;
mod quitting;
mod shell;
mod sound;
mod television;
mod watching;
mod workbench;
