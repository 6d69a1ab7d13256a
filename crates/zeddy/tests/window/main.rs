//! Tests of the real window, under Xvfb and driven by xdotool.

#![cfg(all(unix, not(target_os = "macos")))]

mod checkers;
mod debugger;
mod harness;
mod shell;
