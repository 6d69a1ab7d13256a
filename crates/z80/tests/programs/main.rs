//! Whole programs on a flat 64K of RAM.

mod flat_bus;
mod interrupts;
mod zexall;
