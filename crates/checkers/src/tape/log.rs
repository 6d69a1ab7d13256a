//! Works out the move list from the positions that memory goes through.
//!
//! The moves may have been clicked, typed or replayed, so only the positions are trusted.

use super::state::{GameState, Stage};
use crate::{Position, Record, Side, Turn, Verdict};

#[derive(Clone, Default)]
pub(super) struct Log {
    /// The position before the first record.
    pub(super) start: Option<Position>,
    records: Vec<Record>,
    /// When each record was seen to have happened.
    clocks: Vec<u64>,
    /// How many records have happened. After a rewind the rest lie ahead.
    present: usize,
    /// Changes whenever the list is started afresh.
    pub(super) game: u32,
    /// Whether the game's result has been tallied.
    pub(super) is_counted: bool,
    /// Whether the program has printed YOU WIN, which any key rubs out.
    pub(super) has_resigned: bool,
}

impl Log {
    /// Takes a list that was saved in place of this one. No rewind shortens it.
    pub(super) fn replace(&mut self, start: Option<Position>, records: Vec<Record>) {
        self.clocks = vec![0; records.len()];
        self.present = records.len();
        (self.start, self.records) = (start, records);
    }

    /// Forgets all but the first so many records.
    pub(super) fn keep_first(&mut self, count: usize) {
        self.has_resigned &= count >= self.present;
        self.present = self.present.min(count);
        self.records.truncate(self.present);
        self.clocks.truncate(self.present);
    }

    pub(super) fn records(&self) -> &[Record] {
        &self.records[..self.present]
    }

    /// The last position that has been accounted for.
    pub(super) fn position(&self) -> Option<Position> {
        self.records().last().map(|last| last.after).or(self.start)
    }

    /// Forgets, for now, what happened after a time.
    pub(super) fn rewind(&mut self, clock: u64) {
        self.present = self.clocks[..self.present].partition_point(|&seen| seen <= clock);
    }

    pub(super) fn restart(&mut self, start: Position) {
        *self = Self {
            start: Some(start),
            game: self.game.wrapping_add(1),
            ..Self::default()
        };
    }

    /// Accounts for the position in memory. `start` is the one with which games begin.
    /// With `is_poked`, the program has not run since the last look.
    pub(super) fn follow(
        &mut self,
        state: &GameState,
        start: Position,
        is_poked: bool,
        clock: u64,
    ) {
        self.has_resigned = match state.stage {
            Stage::Resigned => true,
            Stage::Stopped => self.has_resigned,
            _ => false,
        };
        let now = state.position;
        let last = self.position().unwrap_or(now);
        let is_working = state.stage.is_working();
        if is_working && now == start && last != start {
            return self.restart(start);
        }
        if self.position().is_some_and(|last| agree(last, now)) || self.catch_up(now, clock) {
            return self.settle(now);
        }
        let typed = typed_hop(state, last).filter(|_| !is_poked);
        if let Some(turns) = typed.or_else(|| explain(last, now)) {
            turns.into_iter().for_each(|it| self.add_turn(it, clock));
        } else if is_working {
            // A working program may be half-way through a move, with a piece on two squares.
            return;
        } else if let Some(reply) = reply(start, now) {
            self.restart(start);
            self.add_turn((Side::Black, reply), clock);
        } else if self.present > 0 {
            self.add_change(now, clock);
        } else {
            self.restart(now);
            self.is_counted = is_poked;
        }
        self.settle(now);
    }

    /// Takes the last position to be exactly as memory has it, crowns and all.
    fn settle(&mut self, now: Position) {
        match self.records[..self.present].last_mut() {
            Some(last) => last.after = now,
            None => self.start = Some(now),
        }
    }

    /// After a rewind, moves on to the record that led to a position.
    fn catch_up(&mut self, now: Position, clock: u64) -> bool {
        let is_due = |&index: &usize| index == self.present || self.clocks[index - 1] <= clock;
        let ahead = (self.present..self.records.len()).take_while(is_due);
        let reached = ahead.filter(|&index| agree(self.records[index].after, now));
        let Some(index) = reached.last() else {
            return false;
        };
        self.clocks[index] = self.clocks[index].min(clock);
        self.present = index + 1;
        true
    }

    /// The player's jumps arrive one at a time, and make one turn.
    fn add_turn(&mut self, (side, turn): (Side, Turn), clock: u64) {
        let last = self.records().last();
        let so_far = last.and_then(|last| Some((last.before, last.turn_by(side)?)));
        let record = match so_far {
            Some((before, begun)) if side == Side::Red && begun.to() == turn.from() => {
                let landings = turn.path()[1..].iter().copied();
                let whole = landings.fold(begun.clone(), Turn::then);
                self.present -= 1;
                Record::of_turn(before, side, whole)
            }
            _ => {
                let before = self.position().unwrap_or_default();
                let mut record = Record::of_turn(before, side, turn);
                if so_far.is_some() && side == Side::Red {
                    record.verdict = Verdict::Illegal;
                }
                record
            }
        };
        self.add(record, clock);
    }

    /// Changes in a row make one record, and none if they put the board back as it was.
    fn add_change(&mut self, now: Position, clock: u64) {
        if self.records().last().is_some_and(|it| it.played.is_none()) {
            self.keep_first(self.present - 1);
        }
        if let Some(before) = self.position().filter(|&before| before != now) {
            self.add(Record::unexplained(before, now, Side::Red), clock);
        }
    }

    fn add(&mut self, record: Record, clock: u64) {
        self.keep_first(self.present);
        self.records.push(record);
        self.clocks.push(clock);
        self.present += 1;
    }
}

type Played = (Side, Turn);

/// The program's last two answers, if it has finished with them and they lead to its position.
fn typed_hop(state: &GameState, last: Position) -> Option<Vec<Played>> {
    let hop = Turn::hop(state.from?, state.to?);
    let is_made = !state.stage.is_working() && agree(last.after(hop.path()), state.position);
    is_made.then(|| vec![(Side::Red, hop)])
}

/// The computer's turn, a legal turn of the player's, or that and the reply to it.
fn explain(last: Position, now: Position) -> Option<Vec<Played>> {
    if let Some(reply) = reply(last, now) {
        return Some(vec![(Side::Black, reply)]);
    }
    last.legal_turns(Side::Red).into_iter().find_map(|turn| {
        let between = last.after(turn.path());
        let mut turns = vec![(Side::Red, turn)];
        if !agree(between, now) {
            turns.push((Side::Black, reply(between, now)?));
        }
        Some(turns)
    })
}

/// The turn of the program's that leads from one position to another. Its turns are the legal
/// ones, except that even a king stops jumping on the far row.
fn reply(before: Position, after: Position) -> Option<Turn> {
    let turns = before.legal_turns(Side::Black).into_iter();
    turns
        .map(|turn| turn.cut_short(|square| square.row() == Side::Black.far_row()))
        .find(|turn| agree(before.after(turn.path()), after))
}

/// Whether two positions are the same, but for the crowns that line 230 fails to give.
fn agree(one: Position, other: Position) -> bool {
    one.crowned() == other.crowned()
}
