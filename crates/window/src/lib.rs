//! Zeddy's workbench in a window on the desktop.
//!
//! This crate is the workbench's host. It lends it threads, owns the loop, and connects
//! it to the window, the clipboard, file dialogs, gamepads, signals and the sound card.

mod at_exit;
mod clipboard;
mod desktop;
#[cfg(any(windows, target_os = "macos"))]
mod dialog;
#[cfg(feature = "gamepad")]
mod gamepad;
mod running;

pub use desktop::without_own_console;
pub use running::run;
pub use zeddy_workbench::{Options, Remote, is_game_file};
