//! What a position is worth to the side to move, when it has nothing to capture.

use super::bitboard::{Bitboard, FAR_ROW, each};

const MAN: i32 = 100;
const KING: i32 = 135;
const GUARDING_THE_BACK_ROW: i32 = 9;
const IN_THE_CENTRE: i32 = 4;
const A_FREE_STEP: i32 = 2;
/// A lead counts double once so much material is left, so the side ahead exchanges pieces.
const LEAD_DOUBLES_AT: i32 = 600;
/// The cost of each step between a king of the side ahead and the nearest enemy.
const A_STEP_FROM_THE_ENEMY: i32 = 3;
/// With no more pieces than this on the board, men leave the back row and kings go hunting.
const ENDGAME_PIECES: u32 = 12;

const BACK_ROW: u64 = FAR_ROW << 56;
/// The four rows and columns in the middle.
const CENTRE: u64 = 0x0000_3C3C_3C3C_0000;
/// The rows whose distance from the back row has the bit 1, 2 and 4 set.
const ROWS_ADVANCED: [u64; 3] = [
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

pub(super) fn evaluate(board: Bitboard) -> i32 {
    let other = board.turned();
    let (own, enemy) = (material(board), material(other));
    let lead = own - enemy;
    let is_endgame = (board.own | board.enemy).count_ones() <= ENDGAME_PIECES;
    let distance_to_go = match lead {
        _ if !is_endgame => 0,
        1.. => distance_to_enemy(board),
        0 => 0,
        _ => -distance_to_enemy(other),
    };
    lead + lead * LEAD_DOUBLES_AT / (own + enemy).max(1) + placing(board, is_endgame)
        - placing(other, is_endgame)
        - A_STEP_FROM_THE_ENEMY * distance_to_go
}

fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

fn material(board: Bitboard) -> i32 {
    MAN * count(board.own & !board.kings) + KING * count(board.own & board.kings)
}

fn placing(board: Bitboard, is_endgame: bool) -> i32 {
    let men = board.own & !board.kings;
    let [ones, twos, fours] = ROWS_ADVANCED;
    let of_men = if is_endgame {
        3 * (count(men & ones) + 2 * count(men & twos) + 4 * count(men & fours))
    } else if board.enemy & !board.kings == 0 {
        0
    } else {
        GUARDING_THE_BACK_ROW * count(men & BACK_ROW)
    };
    of_men + IN_THE_CENTRE * count(board.own & CENTRE) + A_FREE_STEP * board.count_steps() as i32
}

/// The steps from each king to the enemy nearest it, added up.
fn distance_to_enemy(board: Bitboard) -> i32 {
    let steps = |one: u64, other: u64| {
        let (one, other) = (one.trailing_zeros(), other.trailing_zeros());
        (one / 8)
            .abs_diff(other / 8)
            .max((one % 8).abs_diff(other % 8))
    };
    let nearest = |king| each(board.enemy).map(|enemy| steps(king, enemy)).min();
    each(board.own & board.kings)
        .filter_map(nearest)
        .sum::<u32>() as i32
}
