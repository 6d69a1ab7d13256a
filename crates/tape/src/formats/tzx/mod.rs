//! TZX files.
//!
//! Every block is played into pulses, and the programs are then read from those. So a file loads
//! here if it would load on a real machine, whichever blocks it is made of.

mod blocks;
mod id;
mod layout;
mod player;
mod writer;

pub(crate) use self::layout::SIGNATURE;
pub(crate) use self::writer::write;

use self::blocks::{Block, Fields};
use self::layout::{MAX_BLOCKS, VERSION};
use self::player::Player;
use crate::allowance::Allowance;
use crate::decode::{BurstFinder, Listener, SecondPass};
use crate::{Error, Tape, foreign};

/// The most pulses that LOAD takes for one bit, and the gaps between them.
const MOST_LEVELS_IN_A_BIT: usize = 26;

pub(crate) fn read(bytes: &[u8], allowance: &mut Allowance) -> Result<Tape, Error> {
    let (blocks, truncation) = blocks::split(
        bytes
            .get(SIGNATURE.len() + VERSION.len()..)
            .unwrap_or_default(),
    );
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

/// Plays the blocks once for the programs in them, and again only if there is anything else to keep.
fn hear(blocks: &[Block], allowance: &mut Allowance) -> Result<Tape, Error> {
    let (mut finder, mut listener) = (BurstFinder::default(), Listener::default());
    let (mut levels, mut bursts, mut was_high) = (0, 0, false);
    let (room, steps) = (allowance.pulses_to_keep(), allowance.steps());
    let mut player = Player::new(steps, |high, duration| {
        levels += usize::from(high != was_high);
        was_high = high;
        if let Some(burst) = finder.push(high, duration) {
            listener.push(burst);
            bursts += 1;
        }
        levels <= room + MOST_LEVELS_IN_A_BIT * (bursts + 1)
    });
    let outcome = play(blocks, &mut player);
    let spent = player.spend(0).map_or(usize::MAX, |left| steps - left);
    allowance.spend_steps(spent)?;
    outcome?;
    finder.finish().into_iter().for_each(|it| listener.push(it));

    let mut second_pass = SecondPass::of_clean_signal(listener.finish(), room);
    if !second_pass.is_accounted_for(levels.div_ceil(2)) {
        let hear = |high, duration| {
            second_pass.push(high, duration);
            !second_pass.is_full()
        };
        // A player that is stopped has left more pulses than the allowance takes.
        let _ = play(blocks, &mut Player::new(steps, hear));
    }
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
