//! Says which rule a move breaks.

use super::{Contents, Position, Side, Square, Turn};

/// Why a move is not allowed, as a clause addressed to whoever tried it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    /// The first square holds no piece of the side to move.
    #[error("you have no piece on {0}")]
    NoPiece(Square),
    /// The piece can neither step nor jump.
    #[error("the piece on {0} cannot move")]
    Blocked(Square),
    /// The move is neither a step nor a jump.
    #[error("a piece moves diagonally, one square or two in a jump")]
    NotDiagonal,
    /// The landing square is not empty.
    #[error("{0} is not free")]
    Occupied(Square),
    /// A man moves away from the far row.
    #[error("only a king may move backwards")]
    Backwards,
    /// A jump passes over no opposing piece.
    #[error("there is no opposing piece on {0} to jump")]
    NothingToJump(Square),
    /// A jump is possible, such as this one.
    #[error("you must capture, as with {0}")]
    MustCapture(Turn),
    /// The piece has to jump again, as in this turn.
    #[error("the piece must go on jumping, as with {0}")]
    MustGoOn(Turn),
    /// The move goes on after a step, a crowning or the last jump.
    #[error("the turn ends on {0}")]
    TurnIsOver(Square),
}

impl Position {
    /// The turn that follows `path`, or the rule that forbids it. `choices` are the turns open to
    /// `side`, and the path has at least one square.
    pub(crate) fn judge(
        &self,
        side: Side,
        choices: &[Turn],
        path: &[Square],
    ) -> Result<Turn, Illegal> {
        let shared = |turn: &&Turn| {
            let pairs = turn.path().iter().zip(path);
            pairs.take_while(|(ours, theirs)| ours == theirs).count()
        };
        let nearest = choices.iter().rev().max_by_key(shared);
        let nearest = nearest.ok_or(Illegal::Blocked(path[0]))?;
        let agreed = shared(&nearest);
        if nearest.path() == path {
            return Ok(nearest.clone());
        }
        if agreed == nearest.path().len() {
            return Err(Illegal::TurnIsOver(nearest.to()));
        }
        let last_good = agreed.saturating_sub(1);
        let (from, to) = (path[last_good], path.get(last_good + 1).copied());
        self.after(&path[..agreed]).check_hop(side, from, to)?;
        Err(if !nearest.is_capture() {
            Illegal::Blocked(path[0])
        } else if agreed > 1 {
            Illegal::MustGoOn(nearest.clone())
        } else {
            Illegal::MustCapture(nearest.clone())
        })
    }

    /// Checks one step or jump, whatever else the side could play.
    fn check_hop(&self, side: Side, from: Square, to: Option<Square>) -> Result<(), Illegal> {
        let piece = self.piece(from).filter(|piece| piece.side == side);
        let piece = piece.ok_or(Illegal::NoPiece(from))?;
        let Some(to) = to else {
            return Ok(());
        };
        let is_opposing = |square| self.piece(square).is_some_and(|it| it.side != side);
        if !matches!(from.diagonal_distance(to), Some(1 | 2)) {
            Err(Illegal::NotDiagonal)
        } else if !piece.may_head(from, to) {
            Err(Illegal::Backwards)
        } else if self[to] != Contents::Empty {
            Err(Illegal::Occupied(to))
        } else {
            match from.jumped_to_reach(to) {
                Some(over) if !is_opposing(over) => Err(Illegal::NothingToJump(over)),
                _ => Ok(()),
            }
        }
    }
}
