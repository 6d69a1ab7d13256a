//! The panes for Checkers: a board to play on, and the memory behind it.

mod animation;
mod board;
mod board_input;
mod controls;
mod game_files;
mod games;
mod help;
mod memory;
mod move_list;
mod notes;
mod pieces;
mod play;
mod players;
mod request;
mod resuming;
mod setting_up;
mod table;
mod watching;
mod wording;

pub(crate) use game_files::GAME_EXTENSION;
pub use game_files::is_game_file;
pub(crate) use games::{Command, Games};
pub(crate) use memory::BytesPane;
pub(crate) use play::BoardPane;
pub(crate) use resuming::{EarlierWork, built_in};
