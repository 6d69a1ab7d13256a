//! Finds the programs among bits.
//!
//! Nothing on the tape marks where a program or a byte begins. LOAD trusts the first bit after a
//! silence; here the system variables are recognised too, so a click before the name does no harm.

use std::ops::Range;

use zeddy_basic::charset::INVERSE;

use super::bits::{Bit, bytes};
use super::{Content, Doubt, Find, salvage};
use crate::program::{MAX_NAME, image_size, name_size};
use crate::signal::SECOND;
use crate::{Program, header};

const BYTE: usize = 8;
/// A longer silence is the end of a program, not a dropout in it.
const LONGEST_DROPOUT: u64 = 4 * SECOND;
/// Switching back to the picture may add this many bits to a program.
pub(super) const STRAY_BITS: usize = 7;
/// Fewer bits that are no program are not worth a mention.
const SHORTEST_DATA: usize = 8 * BYTE;

const LARGEST_ZX80_PROGRAM: usize = 16 * 1024;

/// The indexes at which a program's name and image begin.
#[derive(Clone, Copy)]
struct Start {
    name: usize,
    image: usize,
}

pub(super) fn find_all(bits: &[Bit]) -> Vec<Find> {
    let mut finds = Vec::new();
    let mut position = 0;
    while position < bits.len() {
        let run = position..run_end(bits, position);
        let Some(start) = find_start(bits, run.clone()) else {
            finds.extend(unframed(&bits[run.clone()]));
            position = run.end;
            continue;
        };
        finds.extend(unframed(&bits[position..start.name]));
        let (mut content, end) = read_program(bits, start);
        if let Content::Program { doubts, .. } = &mut content {
            let taken = finds.last().map_or(0, |find| find.span.end);
            doubts.splice(..0, doubt_about_name(&bits[..=start.name], taken));
        }
        finds.push(Find {
            span: span(&bits[start.name..end]),
            content,
        });
        position = end;
    }
    finds
}

/// The index after the last bit that follows on from `start` without a break.
fn run_end(bits: &[Bit], start: usize) -> usize {
    bits[start..]
        .iter()
        .position(|bit| bit.ends_run)
        .map_or(bits.len(), |last| start + last + 1)
}

fn span(bits: &[Bit]) -> Range<u64> {
    bits[0].time..bits[bits.len() - 1].end()
}

fn bytes_at(bits: &[Bit], start: usize, most: usize) -> Vec<u8> {
    bytes(&bits[start..bits.len().min(start + most * BYTE)])
}

/// Where the first program that begins in a run does so.
fn find_start(bits: &[Bit], run: Range<usize>) -> Option<Start> {
    let header_at = |image: usize| bytes_at(bits, image, header::JUDGED_SIZE);
    let as_load_would =
        name_size(&bytes_at(&bits[..run.end], run.start, MAX_NAME)).map(|size| Start {
            name: run.start,
            image: run.start + size * BYTE,
        });
    let spare_bits = |start: Start| {
        run.end
            .checked_sub(start.image + image_size(&header_at(start.image)).ok()? * BYTE)
    };
    let is_convincing = |&start: &Start| {
        header::is_usual(&header_at(start.image))
            || spare_bits(start).is_some_and(|spare| spare <= STRAY_BITS)
    };
    if let Some(start) = as_load_would.filter(is_convincing) {
        return Some(start);
    }
    // A header that is only possible gives way to a usual one among the bits that it claims.
    let is_zx80 = || header::is_zx80(&bytes_at(&bits[..run.end], run.start, LARGEST_ZX80_PROGRAM));
    let possible = as_load_would.filter(|start| header::is_possible(&header_at(start.image)));
    let possible = possible.and_then(|start| Some((start, spare_bits(start)?)));
    let claimed = run.start..run.end - possible.map_or(0, |(_, spare)| spare);
    find_usual_start(bits, claimed).or(possible.map(|(start, _)| start).filter(|_| !is_zx80()))
}

/// Looks for the system variables at every bit, and then back from them for the name.
fn find_usual_start(bits: &[Bit], within: Range<usize>) -> Option<Start> {
    let image = within.clone().find(|&image| {
        has_zero_versn(bits, image) && header::is_usual(&bytes_at(bits, image, header::JUDGED_SIZE))
    })?;
    let earlier = bits[within.start..image].rchunks_exact(BYTE).take(MAX_NAME);
    let is_in_name = |(count, byte): &(usize, &[Bit])| {
        *count == 0 || bytes(byte)[0] & INVERSE == 0 && !byte.iter().any(|bit| bit.ends_run)
    };
    let name = image - earlier.enumerate().take_while(is_in_name).count() * BYTE;
    Some(Start { name, image })
}

fn has_zero_versn(bits: &[Bit], image: usize) -> bool {
    bits[image..].iter().take(BYTE).all(|bit| !bit.value)
}

/// The program at a start, and the index after its last bit.
fn read_program(bits: &[Bit], start: Start) -> (Content, usize) {
    let name = bytes(&bits[start.name..start.image]);
    let size = image_size(&bytes_at(bits, start.image, header::JUDGED_SIZE)).unwrap_or(0);
    let wanted_end = start.image + size * BYTE;
    let end = signal_end(bits, start.image, wanted_end);
    let heard = &bits[start.image..end];
    let is_unbroken = run_end(bits, start.image) >= wanted_end;
    let whole = whole_program(
        &name,
        &bits[start.name..end.min(wanted_end)],
        start.image - start.name,
    );
    match whole {
        // A pause that lost no bits leaves everything after it in its right place.
        Some((program, doubts))
            if is_unbroken
                || end <= wanted_end + STRAY_BITS && header::flaw(&program).is_none() =>
        {
            (Content::Program { program, doubts }, wanted_end)
        }
        _ => (
            Content::Damaged(salvage::salvage(&name, heard, size, bits[start.name].time)),
            end,
        ),
    }
}

/// Where the bits that may belong to a program end: at its own end, a long silence or another program.
fn signal_end(bits: &[Bit], image: usize, wanted_end: usize) -> usize {
    let mut end = run_end(bits, image);
    while end < wanted_end.min(bits.len())
        && bits[end].time.saturating_sub(bits[end - 1].time) <= LONGEST_DROPOUT
    {
        let next = end..run_end(bits, end);
        let opening = next.start..next.end.min(next.start + (MAX_NAME + 1) * BYTE);
        if find_usual_start(bits, opening).is_some() {
            break;
        }
        end = next.end;
    }
    end
}

/// The program, if the bits of its name and image are enough for it, and which of them may be wrong.
fn whole_program(name: &[u8], bits: &[Bit], name_bits: usize) -> Option<(Program, Vec<Doubt>)> {
    let mut bits = bits.to_vec();
    let last = bits.last_mut()?;
    if let Some(value) = last.by_length {
        (last.value, last.is_doubtful) = (value, false);
    }
    last.ends_run = false;
    let program = Program::new(name, &bytes(&bits[name_bits..])).ok()?;
    let doubt = |(index, bit): (usize, &Bit)| Doubt {
        time: bit.time,
        address: index
            .checked_sub(name_bits)
            .map(|index| Program::ADDRESS + (index / BYTE) as u16),
    };
    let doubts = bits
        .iter()
        .enumerate()
        .filter(|(_, bit)| bit.is_doubtful || bit.ends_run)
        .map(doubt)
        .collect();
    Some((program, doubts))
}

/// Clear bits just before a name, and after the time that is `taken`, may have been part of it.
fn doubt_about_name(bits: &[Bit], taken: u64) -> Option<Doubt> {
    const NEAR: u64 = SECOND / 10;
    let (first, earlier) = bits.split_last()?;
    let is_near = |bit: &&Bit| bit.time >= taken && bit.time + NEAR > first.time;
    let clear = earlier
        .iter()
        .rev()
        .take_while(is_near)
        .filter(|bit| !bit.is_unclear());
    (clear.count() >= BYTE / 2).then_some(Doubt {
        time: first.time,
        address: None,
    })
}

fn unframed(bits: &[Bit]) -> Option<Find> {
    let is_regular = bits.iter().filter(|bit| bit.is_unclear()).count() * 10 < bits.len();
    if bits.len() < SHORTEST_DATA
        || !is_regular
        || bits.iter().all(|bit| bit.value == bits[0].value)
    {
        return None;
    }
    let bytes = bytes(bits);
    let content = if header::is_zx80(&bytes) {
        Content::Zx80Program
    } else {
        Content::Data(bytes.len())
    };
    Some(Find {
        span: span(bits),
        content,
    })
}
