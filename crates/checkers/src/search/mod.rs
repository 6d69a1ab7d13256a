//! Alpha-beta search, deepened a move at a time, with captures played out.
//!
//! It is limited by the positions that it visits and not by the clock, so its answer is the same
//! on every computer.

mod bitboard;
mod evaluation;

use crate::draw::QUIET_TURNS;
use crate::{Position, Side, Turn};
use bitboard::{Bitboard, Move};
use evaluation::evaluate;

/// A win is worth this, less the turns that it takes.
const WIN: i32 = 30_000;
/// Scores beyond this are wins that have been found.
const SURE_WIN: i32 = WIN - 1000;
const DRAW: i32 = 0;
const TABLE_SIZE: usize = 1 << 16;
/// The search stops deepening, and drops the pass that it is in, after so many positions.
const MOST_POSITIONS: u32 = 300_000;

/// What an earlier visit found out about a position.
#[derive(Clone, Copy, Default)]
struct Entry {
    hash: u64,
    at_least: i16,
    at_most: i16,
    best: u16,
    depth: u8,
}

struct Search {
    table: Vec<Entry>,
    /// How often each move has refuted another, for the side at even and at odd depths.
    refutations: [Vec<u32>; 2],
    /// The moves of every position on the present line, one after another.
    moves: Vec<Move>,
    /// The hashes of the game's last positions, and then those of the present line.
    line: Vec<u64>,
    visited: u32,
}

/// The best turn that a search has found.
pub(crate) struct Found {
    pub(crate) turn: Turn,
    /// What it is worth to its side. A man is worth about 100.
    pub(crate) score: i32,
    /// How many turns ahead that score looks.
    pub(crate) depth: u8,
}

/// The best of some turns, looking up to `depth` turns ahead. Of equals it takes the first.
///
/// `earlier` holds the positions before this one, oldest first, back to the last capture or move
/// of a man. Coming back to one counts as a draw.
pub(crate) fn best_turn(
    position: &Position,
    side: Side,
    turns: Vec<Turn>,
    earlier: &[Position],
    depth: u8,
) -> Option<Found> {
    let board = Bitboard::of(position, side);
    let mut search = Search::new(board, side, earlier);
    let after = |turn: &Turn| Bitboard::of(&position.after(turn.path()), side.other());
    let mut choices: Vec<_> = turns.into_iter().map(|it| (after(&it), it)).collect();
    let mut scored = (DRAW, 0);
    for depth in 1..=depth {
        let (mut best, mut best_score) = (0, -WIN);
        for (index, &(next, _)) in choices.iter().enumerate() {
            let quiet = quiet_after(board, next, earlier.len());
            let score = -search.score(next, depth - 1, 1, quiet, -WIN, -best_score);
            if search.is_spent() {
                break;
            }
            if score > best_score {
                (best, best_score, scored) = (index, score, (score, depth));
            }
        }
        // The last pass's best goes first, so even a part of a pass can only improve on it.
        choices.get_mut(..=best)?.rotate_right(1);
        if search.is_spent() || best_score.abs() >= WIN - i32::from(depth) {
            break;
        }
    }
    let ((_, turn), (score, depth)) = (choices.into_iter().next()?, scored);
    Some(Found { turn, score, depth })
}

/// The turns since a capture or a man's move, once a move has been made.
fn quiet_after(board: Bitboard, next: Bitboard, quiet: usize) -> usize {
    if board.is_reversible(next) {
        quiet + 1
    } else {
        0
    }
}

impl Search {
    fn new(board: Bitboard, side: Side, earlier: &[Position]) -> Self {
        let sides = [side.other(), side].into_iter().cycle();
        let hashes = earlier.iter().rev().zip(sides);
        let mut line: Vec<_> = hashes
            .map(|(position, side)| Bitboard::of(position, side).hash())
            .collect();
        line.reverse();
        line.push(board.hash());
        Self {
            table: vec![Entry::default(); TABLE_SIZE],
            refutations: [vec![0; Move::NAMES], vec![0; Move::NAMES]],
            moves: Vec::new(),
            line,
            visited: 0,
        }
    }

    fn is_spent(&self) -> bool {
        self.visited >= MOST_POSITIONS
    }

    /// The score for the side to move, if it lies between `alpha` and `beta`; otherwise a bound.
    fn score(
        &mut self,
        board: Bitboard,
        depth: u8,
        ply: i32,
        quiet: usize,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        self.visited += 1;
        let must_capture = board.can_capture();
        if !must_capture && board.count_steps() == 0 {
            return ply - WIN;
        }
        let hash = board.hash();
        let mut same_side = self.line.iter().rev().take(quiet).skip(1).step_by(2);
        if quiet >= QUIET_TURNS || same_side.any(|&seen| seen == hash) {
            return DRAW;
        }
        if depth == 0 && !must_capture || self.is_spent() {
            return evaluate(board);
        }

        let slot = hash as usize % TABLE_SIZE;
        let known = Some(self.table[slot]).filter(|entry| entry.hash == hash);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            let at_least = shift_win(entry.at_least.into(), -ply);
            let at_most = shift_win(entry.at_most.into(), -ply);
            if at_least >= beta || at_least == at_most {
                return at_least;
            } else if at_most <= alpha {
                return at_most;
            }
        }

        let first = self.moves.len();
        board.add_moves(&mut self.moves);
        let end = self.moves.len();
        // A forced move costs no depth.
        let next_depth = depth.saturating_sub(u8::from(end - first > 1 || !must_capture));
        let (mut best, mut best_score) = (0, -WIN);
        self.line.push(hash);
        for index in first..end {
            let chosen = self.take_likeliest(index, ply, known.map(|it| it.best));
            let (name, next) = (chosen.name, chosen.next());
            let (floor, quiet) = (alpha.max(best_score), quiet_after(board, next, quiet));
            let mut look = |beta: i32| -self.score(next, next_depth, ply + 1, quiet, -beta, -floor);
            // It is quicker to show that a move is no better than to find what it is worth.
            let mut score = look(if index == first { beta } else { floor + 1 });
            if index > first && floor < score && score < beta {
                score = look(beta);
            }
            if score > best_score {
                (best, best_score) = (name, score);
            }
            if score >= beta {
                self.refutations[ply as usize % 2][usize::from(name)] += u32::from(depth).pow(2);
                break;
            }
        }
        self.line.pop();
        self.moves.truncate(first);

        let stored = shift_win(best_score, ply) as i16;
        self.table[slot] = Entry {
            hash,
            at_least: if best_score > alpha { stored } else { i16::MIN },
            at_most: if best_score < beta { stored } else { i16::MAX },
            best,
            depth,
        };
        best_score
    }

    /// Brings the most promising of the moves from `index` on to that place.
    fn take_likeliest(&mut self, index: usize, ply: i32, known_best: Option<u16>) -> Move {
        let refutations = &self.refutations[ply as usize % 2];
        let promise = |&at: &usize| match self.moves[at].name {
            name if Some(name) == known_best => u32::MAX,
            name => refutations[usize::from(name)],
        };
        let likeliest = (index..self.moves.len()).max_by_key(promise);
        self.moves.swap(index, likeliest.unwrap_or(index));
        self.moves[index]
    }
}

/// The table counts the turns to a win from its own position, and the search from the root.
fn shift_win(score: i32, ply: i32) -> i32 {
    if score.abs() > SURE_WIN {
        score + score.signum() * ply
    } else {
        score
    }
}
