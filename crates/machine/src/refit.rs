//! Takes hardware out again.

use crate::{Config, Machine};

impl Machine {
    /// Goes back to the hardware that it had after so many [`demands`](Self::demands), as the later
    /// ones have turned out to be a crash's. The RAM that stays keeps its contents.
    pub fn withdraw_demands(&mut self, config: Config, count: usize) {
        let (ram, board) = (self.board.memory.ram_image(), &mut self.board);
        board.demands.truncate(count);
        board.config = config;
        board.rewire_memory(ram);
    }
}
