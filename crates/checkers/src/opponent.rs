//! The modern opponent, which looks one move ahead and no further.

use crate::{Position, Side, Turn};

const CAPTURE: i32 = 100;
const CROWNING: i32 = 60;
const SETTING_UP_A_JUMP: i32 = 25;
/// Less than a capture, and more than everything else together.
const LANDING_IN_DANGER: i32 = -90;
const ADVANCING_A_MAN: i32 = 2;
const ADVANCING_A_KING: i32 = 1;

/// Plays the turn that scores best, and chooses at random among equals.
#[derive(Clone, Debug)]
pub struct Opponent {
    random: fastrand::Rng,
}

impl Opponent {
    /// The same seed always gives the same choices.
    pub fn new(seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self { random }
    }

    /// Its turn for a side, or `None` if that side has lost.
    pub fn choose(&mut self, position: &Position, side: Side) -> Option<Turn> {
        let mut turns = position.legal_turns(side);
        self.random.shuffle(&mut turns);
        let turns = turns.into_iter();
        turns.max_by_key(|turn| score(position, side, turn))
    }
}

fn score(before: &Position, side: Side, turn: &Turn) -> i32 {
    let (from, to) = (turn.from(), turn.to());
    let after = before.after(turn.path());
    let is_man = before.piece(from).is_some_and(|piece| !piece.is_king);
    let replies = after.legal_turns(side.other());
    let is_in_danger = replies.iter().flat_map(Turn::captures).any(|at| at == to);
    // A king has no far row to make for, so it advances by closing in on the enemy.
    let gap = |square| {
        let enemies = after.pieces(side.other());
        enemies.map(|(enemy, _)| enemy.distance(square)).min()
    };
    let merits = [
        (is_man && to.row() == side.far_row(), CROWNING),
        (!after.jumps(to).is_empty(), SETTING_UP_A_JUMP),
        (is_in_danger, LANDING_IN_DANGER),
        (is_man, ADVANCING_A_MAN),
        (!is_man && gap(to) < gap(from), ADVANCING_A_KING),
    ];
    let earned = merits.iter().filter(|(applies, _)| *applies);
    earned.map(|(_, points)| points).sum::<i32>() + CAPTURE * turn.captures().count() as i32
}
