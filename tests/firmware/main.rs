//! The built-in firmware, held to what the Sinclair ROM does.
//!
//! Each test also runs on a Sinclair ROM, which checks the test itself.

#[macro_use]
#[expect(dead_code, reason = "the monitor's own tests use the rest")]
#[path = "../../crates/monitor/tests/monitor/rig/mod.rs"]
mod rig;

mod cassette;
mod differential;
mod entries;
mod interaction;
mod models;
mod pace;
mod pasting;
mod recorded;
mod released;
mod screen;
mod statements;
mod syntax;
mod system_variables;
mod workloads;

/// The T-states in a frame at 50 Hz.
const FRAME: u64 = 64_170;

/// How many random cases a test tries.
fn rounds(usual: u32) -> u32 {
    std::env::var("ZEDDY_TEST_ROUNDS").map_or(usual, |it| it.parse().unwrap())
}
