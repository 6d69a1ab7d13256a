//! The panes for Checkers: a board to play on, and the memory behind it.

mod animation;
mod board;
mod board_input;
mod controls;
mod games;
mod help;
mod memory;
mod move_list;
mod pieces;
mod play;
mod players;
mod request;
mod resuming;
mod watching;
mod wording;

pub(crate) use games::{Command, Games};
pub(crate) use memory::BytesPane;
pub(crate) use play::BoardPane;
pub(crate) use resuming::{EarlierWork, built_in};
