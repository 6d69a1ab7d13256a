//! Makes one whole program of copies that are damaged in different places.
//!
//! A dropout loses an unknown number of bits, so the bits after it may have no place until another
//! copy shows what it hid. The program is therefore built from its start: each piece is tried where
//! its outline or the dropout's length puts it, and is taken only if it agrees with what is known.

use std::ops::Range;

use zeddy_basic::Basic;
use zeddy_basic::image::END_MARK;

use super::clear_bits::{ClearBits, FRAYED_BITS, Piece, are_named_alike};
use crate::{Program, header, signal};

/// The bits that may be compared for one tape: under a second's work.
const MOST_COMPARISONS: usize = 400_000_000;
/// A match proves a place once it has this many ones and this many zeros.
const PROOF: usize = 12;
/// More are needed for a piece that could be anywhere.
const PROOF_ANYWHERE: usize = 48;
/// A dropout of no more bits than this is placed by its length alone.
const SHORT_DROPOUT: usize = 24;
/// A piece that fits nowhere in this many known bits is from another program.
const DISPROOF: usize = 64;
/// Two SAVEs of one program differ in some system variables, such as FRAMES: by at most one bit in this many.
const DRIFT: usize = 6;

/// A whole program, and the copies that agree on it.
pub(crate) struct Joined {
    pub(crate) program: Program,
    pub(crate) copies: Vec<Share>,
}

pub(crate) struct Share {
    /// Its place among the copies that were offered.
    pub(crate) index: usize,
    /// The bytes of the image that came from it.
    pub(crate) bytes: Vec<Range<usize>>,
}

/// Why copies make no whole program.
pub(crate) enum Failure {
    /// The copy with this index disagrees with what is known, first at the address named.
    Differs(usize, String),
    /// They agree, but none has the byte at the address named.
    Lacks(String),
    /// Too little is in common to tell.
    Unproven,
}

#[derive(Default)]
pub(crate) struct Joiner {
    comparisons: usize,
}

/// A copy, and how far it has been used.
struct Cursor<'a> {
    copy: &'a ClearBits,
    pieces: &'a [Piece],
    /// The last point in it whose place is known: the number of a bit, and its time.
    anchor: Option<(usize, u64)>,
    share: Share,
    has_agreed: bool,
}

enum Place {
    At(usize),
    /// More must be known first.
    Ahead,
    /// The piece fits in too many places, or is too short to tell.
    Unclear,
    /// It belongs about here and does not fit: the copy is of another program, or is misread.
    Nowhere(usize),
}

/// The bits that are known, from the image's first on.
struct Known {
    bits: Vec<bool>,
    total: usize,
    /// The bits of the system variables.
    system: usize,
}

impl Joiner {
    /// The program that the first copy is of, if it and some of the others make it whole.
    pub(crate) fn join(&mut self, copies: &[&ClearBits]) -> Result<Joined, Failure> {
        let (mut candidates, mut failure) = (Vec::from_iter(0..copies.len()), Failure::Unproven);
        while candidates.len() > 1 && candidates[0] == 0 {
            match self.build(copies, &candidates) {
                Err(Failure::Differs(differing, spot)) => {
                    candidates.retain(|&index| index != differing);
                    failure = Failure::Differs(differing, spot);
                }
                outcome => return outcome,
            }
        }
        Err(failure)
    }

    /// Checks that a faulty copy is of a whole program: they agree wherever it was heard clearly.
    pub(crate) fn check_copy(&mut self, whole: &Program, copy: &ClearBits) -> Result<(), Failure> {
        let (size, basic) = (whole.image().len(), whole.memory().basic());
        let is_unlike = |other: usize| other != size || copy.basic != basic;
        if copy.size().is_some_and(is_unlike) || self.comparisons >= MOST_COMPARISONS {
            return Err(Failure::Unproven);
        }
        self.comparisons += 8 * size;
        let mut known = Known::of_size(size, basic);
        known.bits.extend(signal::bits(whole.image()));
        let (mut cursor, mut agreed) = (Cursor::new(copy, 0), 0);
        while let Some(piece) = cursor.pieces.first() {
            match self.place(piece, &cursor, &known) {
                Place::At(start) => {
                    cursor.take(piece, start, &mut known);
                    agreed += piece.bits.len();
                }
                Place::Nowhere(start) => return Err(cursor.difference(start, &known)),
                Place::Ahead | Place::Unclear => {}
            }
            cursor.pieces = &cursor.pieces[1..];
        }
        // A little of any two programs is alike, so that proves nothing without the name and size.
        let is_named = copy.size().is_some() && are_named_alike(&copy.name, whole.name());
        let is_nearly_all = 10 * agreed >= 9 * copy.count();
        let is_most = 2 * agreed.saturating_sub(known.system) > known.total - known.system;
        (is_nearly_all && (is_named || is_most))
            .then_some(())
            .ok_or(Failure::Unproven)
    }

    fn build(&mut self, copies: &[&ClearBits], candidates: &[usize]) -> Result<Joined, Failure> {
        let mut known = Known::of_size(copies[0].size().unwrap_or(0), copies[0].basic);
        let cursor = |&index: &usize| Cursor::new(copies[index], index);
        let mut cursors: Vec<Cursor> = candidates.iter().map(cursor).collect();
        while self.comparisons < MOST_COMPARISONS {
            let mut has_moved = false;
            for cursor in &mut cursors {
                while let Some(piece) = cursor.pieces.first() {
                    match self.place(piece, cursor, &known) {
                        Place::At(start) => cursor.take(piece, start, &mut known),
                        Place::Unclear => {}
                        Place::Ahead => break,
                        Place::Nowhere(start) => return Err(cursor.difference(start, &known)),
                    }
                    (cursor.pieces, has_moved) = (&cursor.pieces[1..], true);
                }
            }
            if !has_moved {
                // A later piece may fit where this one, for want of a place to start from, does not.
                let is_unplaced = |it: &&mut Cursor| it.anchor.is_none() && !it.pieces.is_empty();
                let Some(cursor) = cursors.iter_mut().find(is_unplaced) else {
                    break;
                };
                cursor.pieces = &cursor.pieces[1..];
            }
        }
        cursors.retain(|cursor| cursor.has_agreed);
        let agreed = cursors.iter().map(|it| it.copy);
        let headed = agreed.filter(|copy| copy.size().is_some());
        let named = headed.max_by_key(|copy| copy.name.len());
        let program = named.and_then(|named| named.program(&known.image()?));
        let is_sound =
            cursors.len() > 1 && cursors[0].share.index == 0 && self.comparisons < MOST_COMPARISONS;
        match program {
            _ if !is_sound => Err(Failure::Unproven),
            None => Err(Failure::Lacks(known.spot(known.bits.len(), copies[0]))),
            Some(program) => {
                let copies = cursors.into_iter().map(|cursor| cursor.share).collect();
                Ok(Joined { program, copies })
            }
        }
    }

    fn place(&mut self, piece: &Piece, cursor: &Cursor, known: &Known) -> Place {
        match piece.place {
            Some(start) if start > known.bits.len() => return Place::Ahead,
            Some(start) if self.compare(cursor, start, known).is_some() => return Place::At(start),
            Some(_) if self.comparisons >= MOST_COMPARISONS => return Place::Unclear,
            Some(start) if start + piece.bits.len() > known.system => return Place::Nowhere(start),
            Some(_) => return Place::Unclear,
            None => {}
        }
        let Some((from, time)) = cursor.anchor else {
            let starts = 0..known.bits.len();
            let mut proven = starts.filter(|&start| {
                self.compare(cursor, start, known)
                    .is_some_and(|it| it.proof >= PROOF_ANYWHERE)
            });
            return match (proven.next(), proven.next()) {
                (Some(start), None) => Place::At(start),
                _ => Place::Ahead,
            };
        };
        let gap = piece.start.saturating_sub(time);
        let Some(expected) = known.after(from, gap, cursor.copy.periods) else {
            return Place::Ahead;
        };
        let lost = expected - from;
        self.comparisons += lost;
        let slack = if gap == 0 { 0 } else { lost / 8 + 3 };
        let starts =
            expected.saturating_sub(slack).max(from)..=(expected + slack).min(known.bits.len());
        let matches: Vec<(usize, Match)> = starts
            .filter_map(|start| Some((start, self.compare(cursor, start, known)?)))
            .collect();
        let credible = matches
            .iter()
            .filter(|(start, it)| it.proof >= PROOF || *start == expected && lost <= SHORT_DROPOUT);
        let overlap = (known.bits.len() - expected)
            .saturating_sub(slack)
            .min(piece.bits.len());
        match credible
            .min_by_key(|(start, it)| (it.proof < PROOF, it.faults, start.abs_diff(expected)))
        {
            Some(&(start, _)) => Place::At(start),
            None if matches.is_empty()
                && overlap >= DISPROOF
                && expected + overlap > known.system =>
            {
                Place::Nowhere(expected)
            }
            None if expected + slack + piece.bits.len() > known.bits.len()
                && known.bits.len() < known.total =>
            {
                Place::Ahead
            }
            None => Place::Unclear,
        }
    }

    /// How a copy's next piece agrees with the known bits from some place on, if it does.
    fn compare(&mut self, cursor: &Cursor, start: usize, known: &Known) -> Option<Match> {
        if self.comparisons >= MOST_COMPARISONS {
            return None;
        }
        let (mut faults, mut counts) = (0, [0; 2]);
        let bits = cursor.trusted_bits(start, known);
        for (place, (&bit, &other)) in (start..).zip(bits.iter().zip(&known.bits[start..])) {
            self.comparisons += 1;
            if bit == other {
                counts[usize::from(bit)] += 1;
            } else if place < known.system {
                faults += 1;
            } else {
                return None;
            }
        }
        (faults * DRIFT <= counts[0] + counts[1]).then(|| Match {
            faults,
            proof: counts[0].min(counts[1]).saturating_sub(faults),
        })
    }
}

struct Match {
    faults: usize,
    proof: usize,
}

impl<'a> Cursor<'a> {
    fn new(copy: &'a ClearBits, index: usize) -> Self {
        Self {
            copy,
            pieces: &copy.pieces,
            anchor: copy.image.map(|(start, _)| (0, start)),
            share: Share {
                index,
                bytes: Vec::new(),
            },
            has_agreed: false,
        }
    }

    /// The next piece's bits if it starts at some place. A copy that is cut short ends in frayed ones.
    fn trusted_bits(&self, start: usize, known: &Known) -> &'a [bool] {
        let (bits, room) = (&self.pieces[0].bits, known.total.saturating_sub(start));
        let is_cut_short = self.pieces.len() == 1 && bits.len() + 8 <= room;
        &bits[..room.min(bits.len() - if is_cut_short { FRAYED_BITS } else { 0 })]
    }

    fn difference(&self, start: usize, known: &Known) -> Failure {
        let pairs = (start..).zip(self.pieces[0].bits.iter().zip(&known.bits[start..]));
        let mut differences = pairs.filter(|&(place, (a, b))| a != b && place >= known.system);
        let place = differences.next().map_or(start, |(place, _)| place);
        Failure::Differs(self.share.index, known.spot(place, self.copy))
    }

    fn take(&mut self, piece: &Piece, start: usize, known: &mut Known) {
        let before = known.bits.len();
        let bits = self.trusted_bits(start, known);
        known.bits.extend(bits.iter().skip(before - start));
        // A byte counts for the copy that gave its first bit.
        let bytes = before.div_ceil(8)..known.bits.len().div_ceil(8);
        match self.share.bytes.last_mut() {
            Some(last) if last.end == bytes.start => last.end = bytes.end,
            _ if bytes.is_empty() => {}
            _ => self.share.bytes.push(bytes),
        }
        self.anchor = Some((start + piece.bits.len(), piece.end));
        self.has_agreed = true;
    }
}

impl Known {
    fn of_size(size: usize, basic: Basic) -> Self {
        Self {
            bits: Vec::new(),
            total: 8 * size,
            system: 8 * header::system_size(basic).min(size),
        }
    }

    /// A bit's address for a message, with the line that it is in if that can be told.
    fn spot(&self, place: usize, copy: &ClearBits) -> String {
        let mut image: Vec<u8> = signal::bytes(&self.bits).collect();
        image.resize(self.total / 8, 0);
        let address = copy.basic.image_start().wrapping_add((place / 8) as u16);
        match copy.program(&image) {
            Some(program) => format!("address {}", program.place(address)),
            None => format!("address {address}"),
        }
    }

    /// The place that a tape reaches from another in some time, unless that is past what is known.
    fn after(&self, mut place: usize, time: u64, periods: [u64; 2]) -> Option<usize> {
        let mut taken = 0;
        while taken + periods[0] / 2 < time {
            taken += periods[usize::from(*self.bits.get(place)?)];
            place += 1;
        }
        (place <= self.bits.len()).then_some(place)
    }

    /// The bytes, once all are known. The last bits are often in doubt, but follow from the end marker.
    fn image(&self) -> Option<Vec<u8>> {
        let image: Vec<u8> = signal::bytes(&self.bits).collect();
        let is_whole = self.bits.len() == self.total
            || 8 * image.len() == self.total && image.last() == Some(&END_MARK);
        is_whole.then_some(image)
    }
}
