//! A position as sets of squares, in which moves are found fast enough to search.
//!
//! Bit 0 is the top left square. The side to move always plays up the board, towards bit 0, so
//! the board is turned round after every move.

use crate::{Contents, Position, Side, Square};

pub(super) const FAR_ROW: u64 = 0xFF;
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// How far a step moves a bit, and the squares from which it stays on the board.
#[derive(Clone, Copy)]
struct Direction(i32, u64);

/// A man has only the first two.
const DIRECTIONS: [Direction; 4] = [
    Direction(-9, !LEFT_COLUMN),
    Direction(-7, !RIGHT_COLUMN),
    Direction(7, !LEFT_COLUMN),
    Direction(9, !RIGHT_COLUMN),
];

impl Direction {
    #[inline(always)]
    fn step(self, squares: u64) -> u64 {
        match self {
            Self(shift @ 0.., inside) => (squares & inside) << shift,
            Self(shift, inside) => (squares & inside) >> -shift,
        }
    }

    #[inline(always)]
    fn step_back(self, square: u64) -> u64 {
        square.rotate_right(self.0 as u32)
    }
}

/// The pieces as the side to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bitboard {
    pub(super) own: u64,
    pub(super) enemy: u64,
    pub(super) kings: u64,
    /// The squares on which a piece may land.
    pub(super) empty: u64,
}

/// A whole turn.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// The squares that it starts and ends on, as a number below [`Self::NAMES`].
    pub(super) name: u16,
    /// Not yet turned round, as most moves are never looked into.
    after: Bitboard,
}

impl Move {
    pub(super) const NAMES: usize = 64 * 64;

    /// What it leaves, as the other side sees it.
    pub(super) fn next(self) -> Bitboard {
        self.after.turned()
    }
}

impl Bitboard {
    pub(super) fn of(position: &Position, to_move: Side) -> Self {
        let set = |is_in: &dyn Fn(Contents) -> bool| {
            let squares = Square::all().enumerate();
            let members = squares.filter(|&(_, square)| is_in(position[square]));
            members.fold(0, |set, (bit, _)| set | 1 << bit)
        };
        let side = |side| set(&|it| matches!(it, Contents::Piece(piece) if piece.side == side));
        let red = Self {
            own: side(Side::Red),
            enemy: side(Side::Black),
            kings: set(&|it| matches!(it, Contents::Piece(piece) if piece.is_king)),
            empty: set(&|it| it == Contents::Empty),
        };
        match to_move {
            Side::Red => red,
            Side::Black => red.turned(),
        }
    }

    /// The same pieces as the other side sees them.
    pub(super) fn turned(self) -> Self {
        Self {
            own: self.enemy.reverse_bits(),
            enemy: self.own.reverse_bits(),
            kings: self.kings.reverse_bits(),
            empty: self.empty.reverse_bits(),
        }
    }

    pub(super) fn hash(self) -> u64 {
        let mix = |hash: u64, set: u64| {
            let product = u128::from(hash ^ set) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        };
        mix(
            mix(mix(0x5851_F42D_4C95_7F2D, self.own), self.enemy),
            self.kings,
        )
    }

    /// Whether the move that led to `next` could be taken back: a king's step.
    pub(super) fn is_reversible(self, next: Self) -> bool {
        self.own & !self.kings == (next.enemy & !next.kings).reverse_bits()
            && self.enemy.count_ones() == next.own.count_ones()
    }

    #[inline(always)]
    fn movers(self, direction: Direction) -> u64 {
        if direction.0 < 0 {
            self.own
        } else {
            self.own & self.kings
        }
    }

    #[inline(always)]
    fn step_landings(self, direction: Direction) -> u64 {
        direction.step(self.movers(direction)) & self.empty
    }

    #[inline(always)]
    fn jump_landings(self, pieces: u64, direction: Direction) -> u64 {
        direction.step(direction.step(pieces) & self.enemy) & self.empty
    }

    pub(super) fn can_capture(self) -> bool {
        let landings = |it| self.jump_landings(self.movers(it), it);
        let [a, b, c, d] = DIRECTIONS;
        landings(a) | landings(b) | landings(c) | landings(d) != 0
    }

    pub(super) fn count_steps(self) -> u32 {
        let [a, b, c, d] = DIRECTIONS;
        let count = |it| self.step_landings(it).count_ones();
        count(a) + count(b) + count(c) + count(d)
    }

    /// Appends every legal turn.
    pub(super) fn add_moves(self, moves: &mut Vec<Move>) {
        if self.can_capture() {
            return each(self.own).for_each(|from| self.add_jumps(from, from, false, moves));
        }
        for direction in DIRECTIONS {
            for to in each(self.step_landings(direction)) {
                let from = direction.step_back(to);
                moves.push(self.moved(from, to).finish(from, to));
            }
        }
    }

    /// A man is crowned only when the chain is over, so it finds no way on from the far row.
    fn add_jumps(self, start: u64, at: u64, has_jumped: bool, moves: &mut Vec<Move>) {
        let found = moves.len();
        for direction in DIRECTIONS {
            let to = self.jump_landings(at & self.movers(direction), direction);
            if to != 0 {
                let (mut after, jumped) = (self.moved(at, to), direction.step(at));
                after.enemy &= !jumped;
                after.kings &= !jumped;
                after.empty |= jumped;
                after.add_jumps(start, to, true, moves);
            }
        }
        if has_jumped && moves.len() == found {
            moves.push(self.finish(start, at));
        }
    }

    fn moved(mut self, from: u64, to: u64) -> Self {
        self.own ^= from | to;
        self.empty ^= from | to;
        if self.kings & from != 0 {
            self.kings ^= from | to;
        }
        self
    }

    fn finish(mut self, from: u64, to: u64) -> Move {
        self.kings |= to & FAR_ROW;
        Move {
            name: (from.trailing_zeros() * 64 + to.trailing_zeros()) as u16,
            after: self,
        }
    }
}

/// Each square of a set, as a set of its own.
pub(super) fn each(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_moves_are_those_of_the_rules_in_random_games() {
        for seed in 0..40 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut position, mut side) = (Position::opening(), Side::Red);
            // The tape lets a piece stand on a light square, and a stray byte on a dark one.
            let mut any_square = || random.choice(Square::all().collect::<Vec<_>>()).unwrap();
            position = position.after(&[any_square(), any_square()]);
            position[any_square()] = Contents::Stray(1);
            for _ in 0..120 {
                let turns = position.legal_turns(side);
                let after = |turn: &crate::Turn| position.after(turn.path());
                let mut moves = Vec::new();
                Bitboard::of(&position, side).add_moves(&mut moves);
                assert_eq!(moves.len(), turns.len());
                for turn in &turns {
                    let expected = Bitboard::of(&after(turn), side.other());
                    assert!(moves.iter().any(|it| it.next() == expected), "{turn}");
                }
                let Some(turn) = random.choice(&turns) else {
                    break;
                };
                (position, side) = (after(turn), side.other());
            }
        }
    }
}
