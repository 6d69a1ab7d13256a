//! TZX files.
//!
//! Every block is played into pulses, and the programs are then read from those. So a file loads
//! here if it would load on a real machine, whichever blocks it is made of.

mod blocks;
mod id;
mod player;
mod writer;

pub(crate) use self::blocks::SIGNATURE;
pub(crate) use self::writer::write;

use self::blocks::{Block, Fields, MAX_BLOCKS, VERSION};
use self::player::Player;
use crate::allowance::Allowance;
use crate::decode::FirstPass;
use crate::{Error, Tape, foreign};

pub(crate) fn read(bytes: &[u8], allowance: &mut Allowance) -> Result<Tape, Error> {
    let after_header = bytes.get(SIGNATURE.len() + VERSION.len()..);
    let (blocks, truncation) = blocks::split(after_header.unwrap_or_default());
    if blocks.len() > MAX_BLOCKS {
        return Err(Error::invalid(
            "too large: the limit for a TZX file is a million blocks",
        ));
    }
    allowance.grant_steps_for(bytes.len());
    let mut tape = hear(&blocks, allowance)?;
    if tape.entries().is_empty() && blocks.iter().any(|block| block.id == id::STANDARD_DATA) {
        return Err(Error::invalid(foreign::SPECTRUM));
    }
    let texts = blocks.iter().flat_map(|block| block.texts());
    tape.notes.extend(texts.take(Tape::MOST_NOTES + 1));
    if let Some(truncation) = &truncation {
        if tape.entries().is_empty() {
            return Err(Error::invalid(truncation));
        }
        tape.warnings.push(truncation.clone());
    }
    tape.unless_blank("this TZX file holds no signal")
}

fn hear(blocks: &[Block], allowance: &mut Allowance) -> Result<Tape, Error> {
    let (room, steps) = (allowance.pulses_to_keep(), allowance.steps());
    let mut first_pass = FirstPass::new(room);
    let mut player = Player::new(steps, |high, duration| first_pass.push(high, duration));
    let outcome = play(blocks, &mut player);
    let spent = player.spend(0).map_or(usize::MAX, |left| steps - left);
    allowance.spend_steps(spent)?;
    outcome?;
    // The second playing fails only if it makes too many pulses, which the allowance then reports.
    let second_pass = first_pass.finish(|hear| _ = play(blocks, &mut Player::new(steps, hear)));
    allowance.keep_pulses(second_pass.pulses_kept())?;
    Ok(second_pass.into_tape())
}

/// Plays the blocks in the order that their jumps, loops and calls give.
fn play(blocks: &[Block], player: &mut Player<impl FnMut(bool, u64) -> bool>) -> Result<(), Error> {
    let (mut index, mut loop_start, mut repeats) = (0, 0, 0);
    // The blocks that a call has still to go to, last first, and under them where to go on.
    let mut calls: Vec<usize> = Vec::new();
    for _ in 0..=MAX_BLOCKS {
        let Some(&block) = blocks.get(index) else {
            return Ok(());
        };
        player.spend(1)?;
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
