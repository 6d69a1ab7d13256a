//! Finds the turns that threw away a man or more.

use crate::draw::repeatable_positions;
use crate::search::best_turn;
use crate::{Level, Record, Turn, Verdict};

/// Nearly a man, since the search also scores where the pieces stand.
const LEAST_LOSS: i32 = 85;
/// With a lead like this the game is decided, and a slower way to end it is no blunder.
const DECISIVE: i32 = 500;

/// A turn that level 5 finds much worse than another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blunder {
    /// Its place in the move list, from 0.
    pub index: usize,
    /// What level 5 would have played.
    pub better: Turn,
}

impl Blunder {
    /// Judges one record of a game. It takes about as long as two of level 5's turns.
    pub fn at(records: &[Record], index: usize) -> Option<Self> {
        let record = records.get(index)?;
        let (side, played) = record.played.clone()?;
        let turns = record.before.legal_turns(side);
        if record.verdict != Verdict::Legal || turns.len() == 1 {
            return None;
        }
        let earlier = repeatable_positions(&records[..index]);
        let search = |turns, depth| best_turn(&record.before, side, turns, &earlier, depth);
        let best = search(turns, Level::STRONGEST.depth()?).filter(|it| it.turn != played)?;
        let played = search(vec![played], best.depth)?;
        let [best_score, score] =
            [best.score, played.score].map(|it| it.clamp(-DECISIVE, DECISIVE));
        let better = best.turn;
        (best_score - score >= LEAST_LOSS).then_some(Self { index, better })
    }
}
