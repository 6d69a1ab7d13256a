//! Reads one program whose start has been found: as it was heard if that is beyond doubt, and
//! else by way of its [outline](super::outline).

use std::sync::Arc;

use zeddy_basic::Basic;
use zeddy_basic::sysvar;

use super::bits::{BYTE, Bit, STRAY_BITS, bytes};
use super::heard::Heard;
use super::outline::Landmark;
use super::patchy::Patchy;
use super::rules::Areas;
use super::{Content, Doubt, Doubts, diagnosis, faults, outline, settle};
use crate::damage::ClearBits;
use crate::header::{HEADER_SIZE, image_size};
use crate::{HAS_FAULTS, Program, header};

/// The bits after a program's announced end that may yet be its own, since some were added.
const MOST_ADDED: usize = 4096;

/// What some bits from the start of an image on hold, and how many of them it takes up.
/// The image announces `size` bytes, and its first run has `run` bits.
pub(super) fn read(
    named: ClearBits,
    bits: &[Bit],
    size: usize,
    run: usize,
) -> Option<(Content, usize)> {
    if run >= size * BYTE {
        let image = ended(&bits[..size * BYTE]);
        let program = named.program(&bytes(&image))?;
        let is_tiny = named.basic == Basic::Zx81 && header::is_tiny(program.image());
        let is_clear = !image.iter().any(|bit| bit.is_doubtful);
        let is_exact = || run == image.len() && !has_shifted_lines(&image);
        if is_clear && (is_tiny || program.flaw().is_none() || is_exact()) {
            let doubts = Doubts::default();
            return Some((Content::Program { program, doubts }, image.len()));
        }
    }
    if let Some((program, at)) = with_pointer_mended(&named, &bits[..run]) {
        let (mut mended, size) = (bits[..run].to_vec(), program.image().len());
        (mended[at].value, mended[at].is_doubtful) = (!bits[at].value, false);
        let (mut content, taken) = read_faulty(named, &mended, size)?;
        if let Content::Program { doubts, .. } = &mut content {
            let address = Some(program.address() + (at / BYTE) as u16);
            doubts.add_first(bits[at], address, true);
        }
        return Some((content, taken));
    }
    let (content, taken) = read_faulty(named, bits, size)?;
    // A slip in the pointers gives a false size. Such a program is left to be read as one with no start.
    let is_flawed =
        matches!(&content, Content::Program { program, .. } if program.flaw().is_some());
    (!is_flawed || !has_shifted_lines(&bits[..taken])).then_some((content, taken))
}

/// Whether an image has two lines in a row that begin in the middle of bytes, as after a slip.
fn has_shifted_lines(image: &[Bit]) -> bool {
    let marks = outline::unplaced_lines(&Heard::new(image));
    let is_shifted = |it: &Landmark| it.line.is_some() && !it.at.is_multiple_of(BYTE);
    marks.windows(2).any(|pair| pair.iter().all(is_shifted))
}

/// An image's bits, the last of which has only its burst to go by.
fn ended(bits: &[Bit]) -> Vec<Bit> {
    let mut bits = bits.to_vec();
    if let Some(last) = bits.last_mut()
        && let Some(value) = last.by_length
    {
        (last.value, last.is_doubtful) = (value, false);
    }
    bits
}

/// The program that a run holds, and the bit that it takes, if one wrong bit in the pointers to its
/// areas is all that keeps it from the rules.
fn with_pointer_mended(named: &ClearBits, run: &[Bit]) -> Option<(Program, usize)> {
    if named.basic == Basic::Zx80 {
        return None;
    }
    let start = bytes(run.get(..HEADER_SIZE * BYTE)?);
    let sound = |start: &[u8]| {
        let size = image_size(start).ok()?;
        run.len()
            .checked_sub(size * BYTE)
            .filter(|&spare| spare <= STRAY_BITS)?;
        let mut image = bytes(&ended(&run[..size * BYTE]));
        image[..HEADER_SIZE].copy_from_slice(start);
        let areas = Areas::of(start, size, Basic::Zx81);
        let program = named.program(&image).filter(|it| it.flaw().is_none())?;
        let rest = &image[areas.screen.start..];
        (!rest.is_empty() && areas.allow(areas.screen.start, rest, [None; 2])).then_some(program)
    };
    if sound(&start).is_some() {
        return None;
    }
    let bits_of = |pointer| header::offset(pointer) * BYTE..header::offset(pointer + 2) * BYTE;
    let mut pointers = [sysvar::D_FILE, sysvar::VARS, sysvar::E_LINE]
        .into_iter()
        .flat_map(bits_of);
    pointers.find_map(|at| {
        let mut start = start.clone();
        start[at / BYTE] ^= 0x80 >> (at % BYTE);
        Some((sound(&start)?, at))
    })
}

fn read_faulty(named: ClearBits, bits: &[Bit], size: usize) -> Option<(Content, usize)> {
    let start = bytes(&bits[..bits.len().min(HEADER_SIZE * BYTE)]);
    let areas = Areas::of(&start, size, named.basic);
    let near = &bits[..bits.len().min(size * BYTE + MOST_ADDED)];
    let marks = outline::outline(&Heard::new(near), &areas);
    let end = marks.last().filter(|it| it.place == Some(size));
    let own = end.map_or_else(|| near.to_vec(), |end| ended(&near[..end.at]));
    let heard = Heard::new(&own);
    let reading = settle::settle(&heard, &areas, &marks);
    let clear_bits = named.with_image(&heard, &reading);
    let image = Patchy::of(&reading);
    let whole = match image.first_hole() {
        None => clear_bits.program(&image.bytes),
        Some(_) => None,
    };
    let address = clear_bits.basic.image_start();
    let found =
        (HAS_FAULTS && !own.is_empty()).then(|| faults::in_reading(&heard, &reading, address));
    let found = found.unwrap_or_default();
    let Some(program) = whole else {
        let mut damage = diagnosis::damage(clear_bits, &heard, &areas, &marks, &reading, image)?;
        damage.faults.add(found);
        damage
            .faults
            .add(faults::cut_short(&own).filter(|_| end.is_none()));
        return Some((Content::Damaged(damage), own.len()));
    };
    let doubt = |at: usize, place: usize, is_mended| {
        let address = program.address() + (place / BYTE) as u16;
        Doubt::new(own[at.min(own.len() - 1)].time, Some(address), is_mended)
    };
    let (mended, doubtful) = (reading.mended.iter(), reading.doubts.iter());
    let mended = mended.map(|(bits, place)| doubt(bits.start, *place, true));
    let doubtful = doubtful.map(|&(at, place)| doubt(at, place, false));
    let mut doubts = Doubts::of(mended.chain(doubtful));
    doubts.faults.add(found);
    doubts.clear_bits = (doubts.count > 0).then(|| Arc::new(clear_bits));
    let taken = end.map_or(size * BYTE, |end| end.at).min(own.len());
    Some((Content::Program { program, doubts }, taken))
}
