//! Zeddy's workbench: a television and its keyboard, with panes beside them, drawn into a buffer.
//!
//! It has no window, files, threads or clock of its own. A host opens a [`Workbench`] with what it
//! lends ([`Host`]), and then calls [`Workbench::tick`] in its own loop, with what has happened
//! ([`Input`]). Each tick returns what to show, play and do, and when to tick again ([`Output`]).
//!
//! Inside, a pane only draws: it reads the session and the services, and returns actions. A service
//! does the work that must go on while its pane is hidden. `dock/panes.rs` lists the panes, and
//! `service.rs` the services.

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]

mod action;
mod cassette;
mod checkers;
mod debugger;
mod dock;
mod editor;
mod event;
mod file_browser;
mod file_chooser;
mod focus;
mod games;
mod glyphs;
mod host;
mod hotkey;
mod ids;
mod layout;
mod library;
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
mod theme;
mod thumbnails;
mod widgets;
mod workbench;

pub use checkers::is_game_file;
pub use host::{FilePurpose, FileRequest, GamepadEvent, Host, HostEvent, Input, Output, Request};
pub use render::{Area, Screen};
pub use services::remote::Remote;
pub use theme::ACCENT;
pub use workbench::{Options, Workbench};
pub use zeddy_session::Control;
