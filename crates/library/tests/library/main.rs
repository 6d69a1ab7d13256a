//! The library as its callers meet it.

#[expect(dead_code, reason = "the monitor's tests use the rest")]
#[path = "../../../monitor/tests/monitor/rig/programs.rs"]
mod programs;

mod controls;
mod instructions;
#[cfg(feature = "catalog")]
mod readable;
mod scanning;
