//! A game against the modern opponent.

use crate::draw::repeatable_positions;
use crate::{Draw, Illegal, Level, Opponent, Outcome, Position, Record, Side, Square, Turn};

/// The player has red and moves first.
#[derive(Clone, Debug)]
pub struct ModernGame {
    opponent: Opponent,
    records: Vec<Record>,
    /// What each undo has taken back, the latest last.
    undone: Vec<Vec<Record>>,
}

impl ModernGame {
    /// A game at its start. It goes on until one side cannot move, or it is a [`Draw`].
    pub fn new(opponent: Opponent) -> Self {
        Self {
            opponent,
            records: Vec::new(),
            undone: Vec::new(),
        }
    }

    /// How hard the opponent tries.
    pub fn level(&self) -> Level {
        self.opponent.level
    }

    /// Changes the level, from the next reply on.
    pub fn set_level(&mut self, level: Level) {
        self.opponent.level = level;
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
        self.choices_of(Side::Red)
    }

    /// How the game has ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let side = self.side_to_move();
        if self.position().legal_turns(side).is_empty() {
            Some(Outcome::Won(side.other()))
        } else {
            Draw::of(&self.records).map(Outcome::Drawn)
        }
    }

    /// Plays the player's turn and the reply.
    pub fn play(&mut self, turn: &Turn) -> Result<(), Illegal> {
        self.play_for(Side::Red, turn.path())?;
        if Draw::of(&self.records).is_none()
            && let Some(reply) = self.opponent.choose_after(&self.records, Side::Black)
        {
            self.play_for(Side::Black, reply.path())?;
        }
        Ok(())
    }

    /// Plays one side's turn, along a path of one square or more.
    pub(crate) fn play_for(&mut self, side: Side, path: &[Square]) -> Result<(), Illegal> {
        let before = self.position();
        let turn = before.judge(side, &self.choices_of(side), path)?;
        self.records.push(Record::of_turn(before, side, turn));
        self.undone.clear();
        Ok(())
    }

    /// The search for the opponent's reply, if one is due. It can run as a task.
    pub(crate) fn reply_search(&mut self) -> Option<impl FnOnce() -> Option<Turn> + Send + use<>> {
        let turns = self.choices_of(Side::Black);
        if turns.is_empty() {
            return None;
        }
        let (position, earlier) = (self.position(), repeatable_positions(&self.records));
        let mut opponent = self.opponent.fork();
        Some(move || opponent.choose_among(&position, Side::Black, turns, &earlier))
    }

    /// Takes back the player's last turn, and the reply to it.
    pub fn undo(&mut self) {
        let is_players = |record: &Record| record.turn_by(Side::Red).is_some();
        if let Some(last) = self.records.iter().rposition(is_players) {
            self.undone.push(self.records.split_off(last));
        }
    }

    /// Whether something has been undone, and nothing played since.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Plays again what was last undone.
    pub fn redo(&mut self) {
        self.records.extend(self.undone.pop().unwrap_or_default());
    }

    /// Sets the men up again.
    pub fn restart(&mut self) {
        self.records.clear();
        self.undone.clear();
    }

    pub(crate) fn side_to_move(&self) -> Side {
        let last = self.records.last().and_then(|last| last.played.as_ref());
        last.map_or(Side::Red, |(side, _)| side.other())
    }

    fn choices_of(&self, side: Side) -> Vec<Turn> {
        if side == self.side_to_move() && Draw::of(&self.records).is_none() {
            self.position().legal_turns(side)
        } else {
            Vec::new()
        }
    }
}
