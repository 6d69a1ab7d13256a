//! The panes for Checkers: a board to play on, and the memory behind it.

mod animation;
mod board;
mod controls;
mod cursor;
mod games;
mod hand;
mod help;
mod memory;
mod pieces;
mod play;
mod score;
mod wording;

use std::cell::Cell;
use std::rc::Rc;

use super::host::Host;
use super::pane::Pane;

pub(super) fn panes(host: &mut Host) -> Vec<Box<dyn Pane>> {
    let is_offered = Rc::new(Cell::new(false));
    vec![
        Box::new(play::PlayPane::new(host, is_offered.clone())),
        Box::new(memory::MemoryPane::new(is_offered)),
    ]
}
