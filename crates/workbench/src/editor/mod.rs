//! The editor: the machine's program as text, to change, check, run and save.

mod building;
mod colouring;
mod following;
mod keywords;
mod pane;
mod saving;
mod service;

pub(crate) use pane::{EditorPane, has_keyboard};
pub(crate) use service::{Command, Editor};
