//! Zeddy's window: a television and its keyboard, with panes beside them.
//!
//! The application (`app`) owns the session, the services and the panes. A pane only draws: it
//! reads the session and the services, and returns actions. A service does the work that must go
//! on while its pane is hidden. `app/parts.rs` lists both.

mod action;
mod app;
mod at_exit;
mod cassette;
mod checkers;
mod debugger;
mod desktop;
mod event;
mod files;
mod focus;
#[cfg(feature = "gamepad")]
mod gamepad;
mod games;
mod glyphs;
mod hotkey;
mod ids;
mod keyboard;
mod layout;
mod library;
mod mapping;
mod marks;
mod notices;
mod pace;
mod pane;
mod panes;
mod preferences;
mod radix;
mod render;
mod service;
mod services;
mod settings;
mod shared;
mod start;
mod theme;
mod thumbnails;
mod widgets;
mod workbench;

pub use desktop::without_own_console;
pub use services::remote::Remote;
pub use start::{Options, run};
