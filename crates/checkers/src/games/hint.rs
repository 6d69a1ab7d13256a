//! The player's best turn, found by a task.

use zeddy_host::Task;

use super::{Against, Games, Search};
use crate::draw::repeatable_positions;
use crate::{Level, Opponent, Turn};

pub(super) enum Hint {
    Searching(Search),
    Found(Turn),
}

impl Games {
    /// Begins to look for the player's best turn.
    pub fn ask_for_hint(&mut self) {
        let (position, turns) = (self.position(), self.choices());
        let earlier = match self.against {
            Against::Tape => Vec::new(),
            Against::Modern => repeatable_positions(self.records()),
        };
        let side = self.side_to_move();
        if !turns.is_empty() && self.hint.as_ref().is_none_or(|(of, _)| *of != position) {
            let mut adviser = Opponent::adviser(Level::STRONGEST);
            let search = move || adviser.choose_among(&position, side, turns, &earlier);
            let search = Task::start(&*self.runner, search);
            self.hint = Some((position, Hint::Searching(search)));
        }
    }

    /// The hint that was asked for, once it has been found and for as long as it can be played.
    pub fn hint(&self) -> Option<&Turn> {
        match &self.hint {
            Some((of, Hint::Found(turn))) if *of == self.position() => Some(turn),
            _ => None,
        }
    }

    pub(super) fn collect_hint(&mut self) -> bool {
        let is_ready = |(_, hint): &mut _| matches!(hint, Hint::Searching(it) if it.is_finished());
        let Some((position, Hint::Searching(search))) = self.hint.take_if(is_ready) else {
            return false;
        };
        let turn = search.finish().ok().flatten();
        self.hint = turn.map(|turn| (position, Hint::Found(turn)));
        true
    }
}
