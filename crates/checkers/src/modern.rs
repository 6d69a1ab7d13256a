//! A game by the rules, against the modern opponent or between two people.

use serde::{Deserialize, Serialize};

use crate::draw::repeatable_positions;
use crate::{Draw, Illegal, Level, Opponent, Outcome, Position, Record, Side, Square, Turn};

/// The sides that people play. The modern opponent takes any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    /// The side that starts.
    #[default]
    Red,
    /// The other.
    Black,
    /// Two people share the board.
    Both,
}

impl Seat {
    /// Whether a person plays this side.
    pub fn has(self, side: Side) -> bool {
        !matches!(
            (self, side),
            (Self::Red, Side::Black) | (Self::Black, Side::Red)
        )
    }
}

/// Red moves first, unless a position has been set up.
#[derive(Clone, Debug)]
pub struct ModernGame {
    opponent: Opponent,
    pub(crate) seat: Seat,
    /// The position before the first record, and whose turn it was.
    pub(crate) start: (Position, Side),
    records: Vec<Record>,
    /// How the game ended, if the board does not show it.
    pub(crate) declared: Option<Outcome>,
    /// What each undo has taken back, the latest last.
    undone: Vec<(Vec<Record>, Option<Outcome>)>,
}

impl ModernGame {
    /// A game at its start. It goes on until one side cannot move or resigns, or it is a [`Draw`].
    pub fn new(opponent: Opponent) -> Self {
        Self {
            opponent,
            seat: Seat::default(),
            start: (Position::opening(), Side::Red),
            records: Vec::new(),
            declared: None,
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
        self.records.last().map_or(self.start.0, |last| last.after)
    }

    /// The turns so far.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The turns open to a person now: none once the game is over.
    pub fn choices(&self) -> Vec<Turn> {
        let turns = Some(self.turns()).filter(|_| self.seat.has(self.side_to_move()));
        turns.unwrap_or_default()
    }

    /// How the game has ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let side = self.side_to_move();
        let is_stuck = self.position().legal_turns(side).is_empty();
        let on_board = is_stuck.then_some(Outcome::Won(side.other()));
        (on_board.or(self.declared)).or_else(|| Draw::of(&self.records).map(Outcome::Drawn))
    }

    /// Plays a person's turn and any reply.
    pub fn play(&mut self, turn: &Turn) -> Result<(), Illegal> {
        self.play_path(turn.path())?;
        match self.reply_search().and_then(|search| search()) {
            Some(reply) => self.play_path(reply.path()),
            None => Ok(()),
        }
    }

    /// Plays the turn of the side to move, along a path of one square or more.
    pub(crate) fn play_path(&mut self, path: &[Square]) -> Result<(), Illegal> {
        let (before, side) = (self.position(), self.side_to_move());
        let turn = before.judge(side, &self.turns(), path)?;
        self.records.push(Record::of_turn(before, side, turn));
        self.undone.clear();
        Ok(())
    }

    /// The search for the opponent's reply, if one is due. It can run as a task.
    pub(crate) fn reply_search(&mut self) -> Option<impl FnOnce() -> Option<Turn> + Send + use<>> {
        let (side, turns) = (self.side_to_move(), self.turns());
        if turns.is_empty() || self.seat.has(side) {
            return None;
        }
        let (position, earlier) = (self.position(), repeatable_positions(&self.records));
        let mut opponent = self.opponent.fork();
        Some(move || opponent.choose_among(&position, side, turns, &earlier))
    }

    /// Takes in a change that is no move. Changes in a row make one record.
    pub(crate) fn change_board(&mut self, after: Position) {
        let side = self.side_to_move();
        self.records.pop_if(|last| last.played.is_none());
        let record = Record::unexplained(self.position(), after, side);
        let is_change = (after, side) != (self.position(), self.side_to_move());
        self.records.extend(is_change.then_some(record));
        self.undone.clear();
    }

    /// The person whose turn it is gives up, or else the only one.
    pub(crate) fn resign(&mut self) {
        let side = self.side_to_move();
        let winner = if self.seat.has(side) {
            side.other()
        } else {
            side
        };
        self.declared = Some(Outcome::Won(winner));
        self.undone.clear();
    }

    /// Whether there is something to take back.
    pub fn can_undo(&self) -> bool {
        self.undo_to().is_some()
    }

    /// Takes back a resignation, or else what a person last did and the reply to it.
    pub fn undo(&mut self) {
        if let Some(count) = self.undo_to() {
            self.go_back_to(count);
        }
    }

    /// Takes back all but the first so many records.
    pub(crate) fn go_back_to(&mut self, count: usize) {
        let later = self.records.split_off(count.min(self.records.len()));
        self.undone.push((later, self.declared.take()));
    }

    /// Whether something has been undone, and nothing played since.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Plays again what was last undone.
    pub fn redo(&mut self) {
        if let Some((records, declared)) = self.undone.pop() {
            self.records.extend(records);
            self.declared = declared;
        }
    }

    /// Sets the men up again.
    pub fn restart(&mut self) {
        self.replace((Position::opening(), Side::Red), Vec::new());
    }

    /// Takes up another game, with the same players.
    pub(crate) fn replace(&mut self, start: (Position, Side), records: Vec<Record>) {
        (self.start, self.records, self.declared) = (start, records, None);
        self.undone.clear();
    }

    pub(crate) fn side_to_move(&self) -> Side {
        self.records.last().map_or(self.start.1, |it| it.to_move)
    }

    fn undo_to(&self) -> Option<usize> {
        let is_persons = |it: &Record| it.played.is_none() || self.seat.has(it.mover());
        let of_declared = self.declared.map(|_| self.records.len());
        of_declared.or_else(|| self.records.iter().rposition(is_persons))
    }

    fn turns(&self) -> Vec<Turn> {
        match self.outcome() {
            Some(_) => Vec::new(),
            None => self.position().legal_turns(self.side_to_move()),
        }
    }
}
