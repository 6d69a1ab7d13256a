//! The modern opponent, which at level 1 scores each turn and looks no further.

use crate::draw::repeatable_positions;
use crate::{Level, Position, Record, Side, Turn, search};

const CAPTURE: i32 = 100;
const CROWNING: i32 = 60;
const SETTING_UP_A_JUMP: i32 = 25;
/// Less than a capture, and more than everything else together.
const LANDING_IN_DANGER: i32 = -90;
const ADVANCING_A_MAN: i32 = 2;
const ADVANCING_A_KING: i32 = 1;

/// Plays the best turn that it finds, and chooses at random among equals.
#[derive(Clone, Debug)]
pub struct Opponent {
    random: fastrand::Rng,
    pub(crate) level: Level,
}

impl Opponent {
    /// The same seed always gives the same choices.
    pub fn new(seed: u64, level: Level) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            level,
        }
    }

    /// Its turn for a side after the turns of a game, or `None` if that side has lost.
    pub fn choose_after(&mut self, records: &[Record], side: Side) -> Option<Turn> {
        let position = records.last().map_or_else(Position::opening, |it| it.after);
        let earlier = repeatable_positions(records);
        self.choose_among(&position, side, position.legal_turns(side), &earlier)
    }

    /// For hints, which must be the same each time.
    pub(crate) fn adviser(level: Level) -> Self {
        Self::new(0, level)
    }

    /// A copy that makes choices of its own.
    pub(crate) fn fork(&mut self) -> Self {
        Self::new(self.random.u64(..), self.level)
    }

    /// The best of some turns. Going back to one of the `earlier` positions counts towards a draw.
    pub fn choose_among(
        &mut self,
        position: &Position,
        side: Side,
        mut turns: Vec<Turn>,
        earlier: &[Position],
    ) -> Option<Turn> {
        self.random.shuffle(&mut turns);
        match self.level.depth() {
            _ if turns.len() <= 1 => turns.pop(),
            Some(depth) => Some(search::best_turn(position, side, turns, earlier, depth)?.turn),
            None => (turns.into_iter()).max_by_key(|turn| score(position, side, turn)),
        }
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
