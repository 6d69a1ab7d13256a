//! Finds the programs among bits.
//!
//! Nothing on the tape marks where a program or a byte begins. LOAD trusts the first bit after a
//! silence; here the system variables are recognised too, so a click before the name does no harm.

use std::ops::Range;

use zeddy_basic::Basic;
use zeddy_basic::charset::INVERSE;

use super::bits::{BYTE, Bit, STRAY_BITS, bytes, bytes_at, span};
use super::heard::Heard;
use super::unframed::unframed;
use super::{Content, Find, faults, outline, reading};
use crate::HAS_FAULTS;
use crate::damage::ClearBits;
use crate::header::{self, MAX_NAME, image_size, name_size};
use crate::signal::{BIT_GAP, SECOND, burst_length};

/// A longer silence is in a program only if the program is long enough to have gone on through it.
const LONGEST_PAUSE: u64 = 4 * SECOND;

/// The indexes at which a program's name and image begin.
#[derive(Clone, Copy)]
struct Start {
    name: usize,
    image: usize,
    basic: Basic,
}

impl Start {
    fn size(self, bits: &[Bit]) -> Option<usize> {
        let header = header_at(bits, self.image);
        if self.basic == Basic::Zx80 {
            header::zx80_size(&header)
        } else {
            image_size(&header).ok()
        }
    }

    /// Whether the program ends where a run does, but for stray bits.
    fn fills_run(self, bits: &[Bit], run_end: usize) -> bool {
        matches!(self.spare_bits(bits, run_end), Some(..=STRAY_BITS))
    }

    /// The bits that a run has after the program's last, unless it ends sooner.
    fn spare_bits(self, bits: &[Bit], run_end: usize) -> Option<usize> {
        run_end.checked_sub(self.image + self.size(bits)? * BYTE)
    }
}

pub(super) fn find_all(bits: &[Bit]) -> Vec<Find> {
    let mut finds = Vec::new();
    let (mut position, mut taken, mut run_end) = (0, 0, 0);
    while position < bits.len() {
        if run_end <= position {
            run_end = self::run_end(bits, position);
        }
        let start = find_start(bits, position..run_end);
        let Some((start, (mut content, end))) =
            start.and_then(|start| Some((start, read_program(bits, start, run_end)?)))
        else {
            position = run_end;
            continue;
        };
        finds.extend(unframed(&bits[taken..start.name]));
        if let Content::Program { doubts, .. } = &mut content
            && start.basic == Basic::Zx81
        {
            let taken = finds.last().map_or(0, |find| find.span.end);
            let in_name = bits[start.name..start.image].iter().rev();
            let in_name = in_name.filter(|bit| bit.is_doubtful || bit.ends_run);
            let before = doubt_about_name(&bits[..=start.name], taken);
            in_name
                .chain(before)
                .for_each(|&bit| doubts.add_first(bit, None, false));
        }
        finds.push(Find {
            span: span(&bits[start.name..end]),
            content,
            channel: 0,
        });
        (position, taken) = (end, end);
    }
    finds.extend(unframed(&bits[taken..]));
    if HAS_FAULTS {
        let found = finds.iter_mut().filter_map(|it| it.content.faults());
        found.for_each(|it| faults::complete(it, bits));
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

fn header_at(bits: &[Bit], image: usize) -> Vec<u8> {
    bytes_at(bits, image, header::JUDGED_SIZE)
}

/// Where LOAD takes a run's name and image to begin.
fn as_load_would(bits: &[Bit], run: &Range<usize>) -> Option<Start> {
    let size = name_size(&bytes_at(&bits[..run.end], run.start, MAX_NAME))?;
    Some(Start {
        name: run.start,
        image: run.start + size * BYTE,
        basic: Basic::Zx81,
    })
}

/// Where the first program that begins in a run does so.
fn find_start(bits: &[Bit], run: Range<usize>) -> Option<Start> {
    // A header that goes on after a dropout would give a false size.
    let bits = &bits[..run.end];
    let spare_bits = |start: Start| start.spare_bits(bits, run.end);
    let fits = |start: Start| start.fills_run(bits, run.end);
    let zx80 = Start {
        name: run.start,
        image: run.start,
        basic: Basic::Zx80,
    };
    let zx81 = as_load_would(bits, &run);
    if header::is_usual_zx80(&header_at(bits, run.start)) {
        return Some(zx80);
    }
    let is_convincing =
        |&start: &Start| header::is_unmistakable(&header_at(bits, start.image)) || fits(start);
    if let Some(start) = zx81.filter(is_convincing) {
        return Some(start);
    }
    if fits(zx80)
        && let Some(size) = zx80.size(bits)
        && header::is_zx80(&bytes_at(bits, run.start, size))
    {
        return Some(zx80);
    }
    // A slip has spoilt a ZX80's other system variables, but no ZX81's name begins as they do.
    let is_near = |size: usize| run.len().abs_diff(size * BYTE) <= outline::MOST_SLIP;
    if zx80.size(bits).is_some_and(is_near)
        && bytes_at(bits, run.start, 1) == [header::ZX80_FIRST_BYTE]
    {
        return Some(zx80);
    }
    // A usual header among the same bits is preferred to one that is merely possible.
    let possible = zx81.filter(|start| header::is_possible(&header_at(bits, start.image)));
    let possible = possible.and_then(|start| Some((start, spare_bits(start)?)));
    let claimed = run.start..run.end - possible.map_or(0, |(_, spare)| spare);
    find_usual_start(bits, claimed).or(possible.map(|(start, _)| start))
}

/// Looks for the system variables at every bit, and then back from them for the name.
fn find_usual_start(bits: &[Bit], within: Range<usize>) -> Option<Start> {
    let mut byte = 0;
    let mut ends = within.start..bits.len().min(within.end + BYTE - 1);
    let (image, basic) = ends.find_map(|end| {
        byte = byte << 1 | u8::from(bits[end].value);
        let image = within.start + (end + 1 - within.start).checked_sub(BYTE)?;
        // This saves the making of most headers: D_FILE or VARS would be below RAM.
        let has_pointer = |high_byte: usize| {
            bits.get(image + high_byte * BYTE..)
                .is_some_and(|rest| rest.iter().take(2).any(|bit| bit.value))
        };
        if [0, header::LAMBDA_VERSN].contains(&byte)
            && has_pointer(4)
            && header::is_unmistakable(&header_at(bits, image))
        {
            return Some((image, Basic::Zx81));
        }
        (byte == header::ZX80_FIRST_BYTE && header::is_usual_zx80(&header_at(bits, image)))
            .then_some((image, Basic::Zx80))
    })?;
    let earlier = bits[within.start..image]
        .rchunks_exact(BYTE)
        .take(if basic == Basic::Zx80 { 0 } else { MAX_NAME });
    let is_in_name = |(count, byte): &(usize, &[Bit])| {
        *count == 0 || bytes(byte)[0] & INVERSE == 0 && !byte.iter().any(|bit| bit.ends_run)
    };
    let name = image - earlier.enumerate().take_while(is_in_name).count() * BYTE;
    Some(Start { name, image, basic })
}

/// The program at a start in a run, and the index after its last bit.
fn read_program(bits: &[Bit], start: Start, run_end: usize) -> Option<(Content, usize)> {
    let name = bytes(&bits[start.name..start.image]);
    let size = start.size(bits)?;
    let end = signal_end(bits, run_end, start.image + size * BYTE);
    let named = ClearBits::named(&name, start.basic, bits[start.name].time);
    let (content, taken) =
        reading::read(named, &bits[start.image..end], size, run_end - start.image)?;
    Some((content, start.image + taken))
}

/// Where the bits that may belong to a program end, from the end of its first run on: at its own end,
/// at a silence that it cannot have outlasted, or at another program.
fn signal_end(bits: &[Bit], mut end: usize, wanted_end: usize) -> usize {
    /// The longest and shortest time that a lost bit may have taken, on a tape at the wrong speed.
    const LONGEST_BIT: u64 = (burst_length(true) + BIT_GAP) as u64 * 5 / 4;
    const SHORTEST_BIT: u64 = (burst_length(false) + BIT_GAP) as u64 * 3 / 4;
    let mut time_lost = 0;
    while end < wanted_end.min(bits.len()) {
        let gap = bits[end].time.saturating_sub(bits[end - 1].end());
        let next = end..run_end(bits, end);
        let missing = wanted_end.saturating_sub(next.end) as u64;
        let may_be_over = (wanted_end - end) as u64 * SHORTEST_BIT <= time_lost
            && ends_in_marker(&bits[end.saturating_sub(2 * BYTE)..end]);
        time_lost += gap;
        let is_too_late = gap > LONGEST_PAUSE && time_lost > missing * LONGEST_BIT;
        if is_too_late || gap > SECOND / 5 && may_be_over || begins_program(bits, &next, gap) {
            break;
        }
        end = next.end;
    }
    end
}

fn ends_in_marker(bits: &[Bit]) -> bool {
    outline::marked_end(&Heard::new(bits), bits.len()).is_some()
}

/// Whether a run that comes after some silence is a program of its own.
fn begins_program(bits: &[Bit], run: &Range<usize>, silence: u64) -> bool {
    let opening = run.start..run.end.min(run.start + (MAX_NAME + 1) * BYTE);
    let fits = |start: Start| start.fills_run(bits, run.end);
    find_usual_start(&bits[..run.end], opening).is_some()
        || silence > SECOND / 10 && as_load_would(bits, run).is_some_and(fits)
}

/// A name's first bit, if clear bits just before it, and after the time that is `taken`, may have
/// been part of it.
fn doubt_about_name(bits: &[Bit], taken: u64) -> Option<&Bit> {
    const NEAR: u64 = SECOND / 10;
    let (first, earlier) = bits.split_last()?;
    let is_near = |bit: &&Bit| bit.time >= taken && bit.time + NEAR > first.time;
    let near = earlier.iter().rev().take_while(is_near);
    let clear = near.filter(|bit| !bit.is_unclear());
    (clear.count() >= BYTE / 2).then_some(first)
}
