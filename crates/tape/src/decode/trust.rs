//! Picks out the bits of a faulty program that can be trusted.

use super::heard::Heard;
use super::settle::Reading;
use crate::damage::{ClearBits, FRAYED_BITS, Piece, SHORTEST_PIECE};

impl ClearBits {
    /// With the bits from the start of its image on.
    pub(super) fn with_image(mut self, heard: &Heard, reading: &Reading) -> Self {
        let size = reading.image.len() / 8;
        self.image = heard.bits.first().map(|first| (first.time, size));
        let mut is_distrusted = vec![false; heard.bits.len()];
        for bits in &reading.distrusted {
            is_distrusted[bits.clone()].fill(true);
        }
        self.with_pieces(heard, |at| is_distrusted[at], |at| reading.places[at])
    }

    /// With bits from somewhere in it.
    pub(super) fn with_unplaced(self, heard: &Heard) -> Self {
        self.with_pieces(heard, |at| at < FRAYED_BITS, |_| None)
    }

    fn with_pieces(
        mut self,
        heard: &Heard,
        is_distrusted: impl Fn(usize) -> bool,
        place: impl Fn(usize) -> Option<u32>,
    ) -> Self {
        self.periods = heard.periods;
        let clear = heard.runs().flatten();
        // What has made one bit doubtful may have cut a 1 beside it down to a perfect 0.
        let is_near_doubt = |at: usize| {
            let mut near = heard.bits.iter().take(at + 2).skip(at.saturating_sub(1));
            near.any(|bit| bit.is_doubtful)
        };
        let clear = clear.filter(|&at| !is_near_doubt(at) && !is_distrusted(at));
        let clear: Vec<usize> = clear.collect();
        let follows = |&a: &usize, &b: &usize| a + 1 == b && place(a).map(|it| it + 1) == place(b);
        for piece in clear
            .chunk_by(follows)
            .filter(|it| it.len() >= SHORTEST_PIECE)
        {
            let bits = &heard.bits[piece[0]..][..piece.len()];
            self.pieces.push(Piece {
                start: bits[0].time,
                end: bits[bits.len() - 1].end(),
                place: place(piece[0]).map(|it| it as usize),
                bits: bits.iter().map(|bit| bit.value).collect(),
            });
        }
        self
    }
}
