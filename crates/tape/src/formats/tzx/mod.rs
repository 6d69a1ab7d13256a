//! TZX files.
//!
//! Every block is played into pulses, and the programs are then read from those. So a file loads
//! here if it would load on a real machine, whichever blocks it is made of.

mod blocks;
mod id;
mod player;
mod writer;

pub(crate) use writer::write;

use self::blocks::{Block, Fields};
use self::player::Player;
use super::foreign;
use crate::{Error, Tape, decode};

pub(crate) const SIGNATURE: &[u8] = b"ZXTape!\x1A";
/// The version that has the generalised data block. Files misstate theirs, so it is never checked.
const VERSION: [u8; 2] = [1, 20];

/// TZX counts time in the Spectrum's 3.5 MHz ticks. This many make [`T_STATES`].
const TICKS: u64 = 14;
const T_STATES: u64 = 13;

/// Jumps and loops can make a few blocks play for ever.
const MAX_BLOCKS_PLAYED: usize = 1_000_000;

pub(crate) fn read(bytes: &[u8]) -> Result<Tape, Error> {
    let (blocks, truncation) = blocks::split(
        bytes
            .get(SIGNATURE.len() + VERSION.len()..)
            .unwrap_or_default(),
    );
    let pulses = play(&blocks, Player::new(bytes.len()))?.into_pulses();
    let finds = decode::decode(&decode::bursts_in(pulses.durations()));
    let mut tape = decode::lay_out(finds, pulses.durations(), false)?;
    if tape.entries().is_empty() && blocks.iter().any(|block| block.id == id::STANDARD_DATA) {
        return Err(Error::invalid(foreign::SPECTRUM));
    }
    tape.notes
        .extend(blocks.iter().flat_map(|block| block.texts()));
    if let Some(truncation) = &truncation {
        if tape.entries().is_empty() {
            return Err(Error::invalid(truncation));
        }
        tape.warnings.push(truncation.clone());
    }
    tape.unless_blank("this TZX file holds no signal")
}

/// Plays the blocks in the order that their jumps, loops and calls give.
fn play(blocks: &[Block], mut player: Player) -> Result<Player, Error> {
    let (mut index, mut loop_start, mut repeats) = (0, 0, 0);
    // The blocks that a call has still to go to, last first, and under them where to go on.
    let mut calls: Vec<usize> = Vec::new();
    for _ in 0..MAX_BLOCKS_PLAYED {
        let Some(&block) = blocks.get(index) else {
            return Ok(player);
        };
        let mut fields = Fields(block.body);
        let here = index;
        let target = |offset: u64| here.wrapping_add_signed((offset as i16).into());
        index += 1;
        match block.id {
            id::JUMP => index = target(fields.number(2)),
            id::LOOP_START => (loop_start, repeats) = (index, fields.number(2)),
            id::LOOP_END if repeats > 1 => (index, repeats) = (loop_start, repeats - 1),
            id::CALL => {
                player.spend(block.body.len())?;
                calls = (0..fields.number(2))
                    .map(|_| target(fields.number(2)))
                    .chain([index])
                    .collect();
                calls.reverse();
                index = calls.pop().unwrap_or(index);
            }
            id::RETURN => index = calls.pop().unwrap_or(index),
            _ => player.play(block)?,
        }
    }
    Err(Error::invalid("the TZX file's jumps and loops never end"))
}
