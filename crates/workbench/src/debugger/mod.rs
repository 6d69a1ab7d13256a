//! The debugger's panes and services. What they show is worked out by the monitor.

mod basic;
mod breakpoints;
mod byte_entry;
pub(crate) mod changes;
mod commands;
mod console;
mod controls;
mod display_file;
mod field;
pub(crate) mod grid;
mod list;
mod memory;
mod profile;
mod queries;
mod screen;
mod stamps;
mod stepper;
mod terminal;
mod text;
mod timeline;
mod z80;

use crate::pane::Pane;
pub(crate) use console::ConsolePane;
use controls::WithControls;
pub(crate) use display_file::DisplayFilePane;
pub(crate) use memory::MemoryPane;
pub(crate) use screen::ScreenPane;
pub(crate) use stepper::{Command as StepperCommand, Stepper};
pub(crate) use terminal::{Command as TerminalCommand, Terminal};

pub(crate) fn basic_pane() -> impl Pane {
    WithControls::new(controls::LINE_STEPS, basic::BasicPane::default())
}

pub(crate) fn z80_pane() -> impl Pane {
    WithControls::new(controls::INSTRUCTION_STEPS, z80::Z80Pane::default())
}
