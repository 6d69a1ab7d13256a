//! Whole turns, and how the legal ones are found.

use std::fmt;

use super::{Contents, Piece, Position, Side, Square};

const DIAGONALS: [(i8, i8); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// A step, or a chain of jumps. It prints as `62-53` or `62x44x26`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// Two squares or more.
    path: Vec<Square>,
}

impl Turn {
    pub(crate) fn hop(from: Square, to: Square) -> Self {
        let path = vec![from, to];
        Self { path }
    }

    pub(crate) fn then(mut self, to: Square) -> Self {
        self.path.push(to);
        self
    }

    /// The turn through the squares with these numbers, legal or not.
    pub(crate) fn of_numbers(numbers: &[u8]) -> Option<Self> {
        let path: Option<Vec<_>> = numbers.iter().copied().map(Square::new).collect();
        path.filter(|path| path.len() > 1).map(|path| Self { path })
    }

    pub(crate) fn numbers(&self) -> Vec<u8> {
        self.path.iter().map(|square| square.number()).collect()
    }

    /// Keeps the start and the landings up to the first that `is_last` picks.
    pub(crate) fn cut_short(mut self, is_last: impl Fn(&Square) -> bool) -> Self {
        if let Some(index) = self.path[1..].iter().position(is_last) {
            self.path.truncate(index + 2);
        }
        self
    }

    /// Where the piece starts, and then each square that it lands on.
    pub fn path(&self) -> &[Square] {
        &self.path
    }

    /// Where the piece starts.
    pub fn from(&self) -> Square {
        self.path[0]
    }

    /// Where the piece ends.
    pub fn to(&self) -> Square {
        self.path[self.path.len() - 1]
    }

    /// The squares that it jumps over.
    pub fn captures(&self) -> impl Iterator<Item = Square> {
        let hops = self.path.array_windows();
        hops.filter_map(|&[from, to]| from.jumped_to_reach(to))
    }

    /// Whether it jumps.
    pub fn is_capture(&self) -> bool {
        self.captures().next().is_some()
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.from())?;
        self.path.array_windows().try_for_each(|&[from, to]| {
            let sign = from.jumped_to_reach(to).map_or('-', |_| 'x');
            write!(f, "{sign}{to}")
        })
    }
}

impl Position {
    /// Every turn that a side may play. With none, it has lost.
    pub fn legal_turns(&self, side: Side) -> Vec<Turn> {
        let pieces = || self.pieces(side);
        let jumps: Vec<_> = pieces().flat_map(|(from, _)| self.jumps(from)).collect();
        if !jumps.is_empty() {
            return jumps;
        }
        let steps = pieces().flat_map(|(from, piece)| {
            let landings = self.landings(piece, from, 1);
            landings.map(move |to| Turn::hop(from, to))
        });
        steps.collect()
    }

    /// Every whole chain of jumps that the piece on a square could make.
    pub(crate) fn jumps(&self, from: Square) -> Vec<Turn> {
        let mut chains = Vec::new();
        if let Some(piece) = self.piece(from) {
            for to in self.jump_landings(piece, from) {
                self.follow_chain(piece, from, Turn::hop(from, to), &mut chains);
            }
        }
        chains
    }

    /// `piece` stays as it began the turn, so a man that is crowned finds no way on.
    fn follow_chain(&self, piece: Piece, from: Square, chain: Turn, chains: &mut Vec<Turn>) {
        let here = chain.to();
        let position = self.after(&[from, here]);
        let found = chains.len();
        for to in position.jump_landings(piece, here) {
            position.follow_chain(piece, here, chain.clone().then(to), chains);
        }
        if chains.len() == found {
            chains.push(chain);
        }
    }

    fn jump_landings(&self, piece: Piece, from: Square) -> impl Iterator<Item = Square> {
        self.landings(piece, from, 2).filter(move |&to| {
            let jumped = from.jumped_to_reach(to).and_then(|over| self.piece(over));
            jumped.is_some_and(|jumped| jumped.side != piece.side)
        })
    }

    fn landings(&self, piece: Piece, from: Square, distance: i8) -> impl Iterator<Item = Square> {
        DIAGONALS
            .into_iter()
            .filter_map(move |(down, right)| from.offset(down * distance, right * distance))
            .filter(move |&to| piece.may_head(from, to) && self[to] == Contents::Empty)
    }
}
