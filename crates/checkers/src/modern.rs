//! A game against the modern opponent.

use crate::{Illegal, Opponent, Position, Record, Side, Turn};

/// The player has red and moves first. The opponent replies at once.
#[derive(Clone, Debug)]
pub struct ModernGame {
    opponent: Opponent,
    records: Vec<Record>,
}

impl ModernGame {
    /// A game at its start.
    pub fn new(opponent: Opponent) -> Self {
        Self {
            opponent,
            records: Vec::new(),
        }
    }

    /// The board as it stands.
    pub fn position(&self) -> Position {
        let last = self.records.last();
        last.map_or_else(Position::opening, |last| last.after)
    }

    /// The turns so far.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The turns open to the player: none once the game is over.
    pub fn choices(&self) -> Vec<Turn> {
        match self.side_to_move() {
            Side::Red => self.position().legal_turns(Side::Red),
            Side::Black => Vec::new(),
        }
    }

    /// Who has won, once the game is over.
    pub fn winner(&self) -> Option<Side> {
        let is_over = self.choices().is_empty();
        is_over.then(|| self.side_to_move().other())
    }

    /// Plays the player's turn and the reply.
    pub fn play(&mut self, turn: &Turn) -> Result<(), Illegal> {
        let turn = self
            .position()
            .judge(Side::Red, &self.choices(), turn.path())?;
        self.apply(Side::Red, turn);
        if let Some(reply) = self.opponent.choose(&self.position(), Side::Black) {
            self.apply(Side::Black, reply);
        }
        Ok(())
    }

    /// Takes back the player's last turn, and the reply to it.
    pub fn undo(&mut self) {
        let is_players = |record: &Record| record.turn_by(Side::Red).is_some();
        let last = self.records.iter().rposition(is_players);
        self.records.truncate(last.unwrap_or(0));
    }

    /// Sets the men up again.
    pub fn restart(&mut self) {
        self.records.clear();
    }

    /// It stays black's turn only when black has no move.
    fn side_to_move(&self) -> Side {
        let last = self.records.last().and_then(|last| last.played.as_ref());
        last.map_or(Side::Red, |(side, _)| side.other())
    }

    fn apply(&mut self, side: Side, turn: Turn) {
        let record = Record::of_turn(self.position(), side, turn);
        self.records.push(record);
    }
}
