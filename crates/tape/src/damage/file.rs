//! A damaged program's file: what survives as an ordinary `.p` or `.o`, and then a record of what
//! it lacks and of all that was heard, for another copy to complete. LOAD stops before the record.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use zeddy_basic::Basic;

use super::{ClearBits, Damage, Loss, Piece, SHORTEST_PIECE};
use crate::{Format, Program, signal};

const SIGNATURE: &[u8] = b"ZEDDY DAMAGE 1\n";
/// Bits that the image has too are not stored again, if they make this many of its bytes. Some
/// emulators load a whole file, so it should be little larger than the program.
const SHORTEST_QUOTE: usize = 8;
/// The bits of the largest image.
const MOST_BITS: usize = 8 * (u16::MAX - Program::ADDRESS) as usize;
/// No bit takes less than a T-state, nor longer than this.
const LONGEST_PERIOD: u64 = u16::MAX as u64;

/// What follows the signature, as CBOR. The names of its fields are stored, so they must not change.
#[derive(Serialize, Deserialize)]
struct Record {
    /// The CRC-32 of the image, which another program may have edited.
    checksum: u32,
    losses: Vec<Loss>,
    name: ByteBuf,
    recorded_at: u64,
    image: Option<(u64, usize)>,
    periods: [u64; 2],
    pieces: Vec<StoredPiece>,
}

/// When it starts and ends, its place, and its bits.
#[derive(Serialize, Deserialize)]
struct StoredPiece(u64, u64, Option<usize>, Vec<Bits>);

#[derive(Serialize, Deserialize)]
enum Bits {
    /// So many, packed.
    Own(usize, ByteBuf),
    /// Those of so many of the image's bytes from an offset on.
    Quote(usize, usize),
}

/// Whether a file's name says that it is damaged, as `game.damaged.p` and `game.damaged-2.p` do.
pub fn is_named_damaged(path: &Path) -> bool {
    let tag = Path::new(path.file_stem().unwrap_or_default()).extension();
    let tag = tag.unwrap_or_default().to_string_lossy();
    let tag = tag.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    tag.eq_ignore_ascii_case("damaged")
}

impl Damage {
    /// The contents of its file.
    pub fn file_contents(&self) -> Vec<u8> {
        let (image, clear_bits) = (self.salvage.image(), &self.clear_bits);
        let windows = image.windows(SHORTEST_QUOTE).enumerate().rev();
        let offsets: HashMap<&[u8], usize> = windows.map(|(offset, it)| (it, offset)).collect();
        let stored = |it: &Piece| {
            let bits = quoting(&it.bits, image, &offsets);
            StoredPiece(it.start, it.end, it.place, bits)
        };
        let mut record = Record {
            checksum: crc32fast::hash(image),
            losses: self.losses.clone(),
            name: clear_bits.name.clone().into(),
            recorded_at: clear_bits.recorded_at,
            image: clear_bits.image,
            periods: clear_bits.periods,
            pieces: Vec::new(),
        };
        // A file that is too large would not open, so the shortest pieces are then left out.
        let mut shortest = SHORTEST_PIECE;
        loop {
            let is_kept = |it: &&Piece| it.bits.len() >= shortest;
            record.pieces = Vec::from_iter(clear_bits.pieces.iter().filter(is_kept).map(stored));
            let mut contents = [image, SIGNATURE].concat();
            ciborium::into_writer(&record, &mut contents).expect("memory takes any record");
            if Format::P.check_size(contents.len() as u64).is_ok() || record.losses.is_empty() {
                return contents;
            }
            if record.pieces.is_empty() {
                record.losses.truncate(record.losses.len() / 2);
            }
            shortest = shortest.saturating_mul(2);
        }
    }
}

fn quoting(mut bits: &[bool], image: &[u8], offsets: &HashMap<&[u8], usize>) -> Vec<Bits> {
    let own = |bits: &[bool]| Bits::Own(bits.len(), Vec::from_iter(signal::bytes(bits)).into());
    let (mut stored, mut start) = (Vec::new(), 0);
    while let Some(window) = bits.get(start..start + 8 * SHORTEST_QUOTE) {
        let Some(&offset) = offsets.get(&Vec::from_iter(signal::bytes(window))[..]) else {
            start += 1;
            continue;
        };
        let pairs = signal::bits(&image[offset..]).zip(&bits[start..]);
        let size = pairs.take_while(|(ours, theirs)| ours == *theirs).count() / 8;
        stored.extend((start > 0).then(|| own(&bits[..start])));
        stored.push(Bits::Quote(offset, size));
        (bits, start) = (&bits[start + 8 * size..], 0);
    }
    stored.extend((!bits.is_empty()).then(|| own(bits)));
    stored
}

/// The damage of which a file's program is what survives, if the file or its name says so.
pub(crate) fn stored_damage(path: &Path, contents: &[u8], program: &Program) -> Option<Damage> {
    let record = contents[program.image().len()..].strip_prefix(SIGNATURE);
    if record.is_none() && !is_named_damaged(path) {
        return None;
    }
    let record = record.and_then(|bytes| ciborium::from_reader::<Record, _>(bytes).ok());
    let known = record.and_then(|record| record.unpacked(program));
    let (clear_bits, losses) =
        known.unwrap_or_else(|| (without_zeros(program), vec![Loss::Unknown]));
    let has_name = clear_bits.basic == Basic::Zx81 && !clear_bits.name.is_empty();
    let salvage = match clear_bits.program(program.image()) {
        Some(named) if has_name => named,
        _ => program.clone(),
    };
    let clear_bits = Arc::new(clear_bits);
    Some(Damage::new(clear_bits, "is damaged", salvage, losses))
}

impl Record {
    fn unpacked(self, program: &Program) -> Option<(ClearBits, Vec<Loss>)> {
        let (image, mut room) = (program.image(), 2 * MOST_BITS);
        let piece = |StoredPiece(start, end, place, stored)| {
            let mut bits = Vec::new();
            for part in &stored {
                let (bytes, count) = match *part {
                    Bits::Own(count, ref bytes) => (&bytes[..], count),
                    Bits::Quote(offset, size) => (image.get(offset..)?.get(..size)?, 8 * size),
                };
                room = room.checked_sub(count)?;
                bits.extend(signal::bits(bytes).take(count));
            }
            let is_sane = bits.len() >= SHORTEST_PIECE && place.is_none_or(|it| it < MOST_BITS);
            is_sane.then_some(Piece {
                start,
                end,
                place,
                bits,
            })
        };
        let pieces: Option<Vec<Piece>> = self.pieces.into_iter().map(piece).collect();
        let clear_bits = ClearBits {
            image: self.image,
            periods: self.periods.map(|it| it.clamp(1, LONGEST_PERIOD)),
            pieces: pieces?,
            ..ClearBits::named(&self.name, program.memory().basic(), self.recorded_at)
        };
        let is_sane = clear_bits.size().is_none_or(|size| size <= MOST_BITS / 8);
        (is_sane && self.checksum == crc32fast::hash(image)).then_some((clear_bits, self.losses))
    }
}

/// What can be trusted of an image whose holes are zeros, and may have frayed the bytes beside them.
fn without_zeros(program: &Program) -> ClearBits {
    let image = program.image();
    let is_trusted =
        |&at: &usize| !image[at.saturating_sub(1)..image.len().min(at + 2)].contains(&0);
    let trusted: Vec<usize> = (0..image.len()).filter(is_trusted).collect();
    let runs = trusted.chunk_by(|a, b| a + 1 == *b);
    let pieces = runs
        .filter(|run| 8 * run.len() >= SHORTEST_PIECE)
        .map(|run| Piece {
            start: 0,
            end: 0,
            place: Some(8 * run[0]),
            bits: signal::bits(&image[run[0]..][..run.len()]).collect(),
        });
    ClearBits {
        image: Some((0, image.len())),
        pieces: pieces.collect(),
        ..ClearBits::named(&[], program.memory().basic(), 0)
    }
}
