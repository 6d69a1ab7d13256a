//! What the host knows of the ZX80's 4K BASIC: its keys, and how to start a program.

pub(crate) mod keymap;
mod start;

pub(crate) use start::start_command;
