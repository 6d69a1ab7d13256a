//! The contracts of the fixed entry points, each called from a small Z80 program.

mod annex;
mod calculator;
mod caller;
mod control;
mod display;
mod keyboard;
mod memory;
mod numbers;
mod printing;
mod rare;
mod tape;
mod text;
mod toolkits;
