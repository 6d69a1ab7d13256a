//! Tests of what only the real window does, under Xvfb and driven by xdotool. The workbench has
//! tests of its own, which need no display.
//!
//! The computer may be busy, so each waits for a condition, and none for a fixed time.

#![cfg(all(unix, not(target_os = "macos")))]

mod closing;
mod dropping;
mod harness;
mod input;
mod opening;
mod retroarch;
mod sound;
#[expect(dead_code, reason = "the workbench's tests use the rest")]
#[path = "../../crates/workbench/tests/workbench/television.rs"]
mod television;
