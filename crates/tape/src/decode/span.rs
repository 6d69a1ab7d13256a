//! The bits between two landmarks, whose true number is therefore known, and the faults heard in them.

use std::ops::Range;

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::{DisplayFile, keyword};

use super::bits::BYTE;
use super::heard::Heard;
use super::outline::{HEAD, Landmark};
use super::rules::{Areas, Neighbours, line_head};

pub(super) struct Span<'a> {
    pub(super) heard: &'a Heard<'a>,
    areas: &'a Areas,
    pub(super) bits: Range<usize>,
    /// The bytes of the image that they stand for.
    pub(super) bytes: Range<usize>,
    neighbours: Neighbours,
    /// Its runs of doubtful bits, and the bits on each side of its dropouts.
    pub(super) spots: Vec<Range<usize>>,
}

/// The spans between the landmarks that have places.
pub(super) fn spans<'a>(heard: &'a Heard, areas: &'a Areas, marks: &[Landmark]) -> Vec<Span<'a>> {
    let number = |mark: &Landmark| mark.line.map(|(number, _)| number);
    let placed = marks.iter().enumerate();
    let placed = Vec::from_iter(placed.filter_map(|(index, it)| Some((index, it.place?))));
    let span = |&[(first, start), (last, end)]: &[(usize, usize); 2]| {
        let bits = marks[first].at..marks[last].at;
        Span {
            heard,
            areas,
            spots: spots(heard, &bits),
            bits,
            bytes: start..end,
            neighbours: [
                marks[..first].iter().rev().find_map(number),
                marks[last..].iter().find_map(number),
            ],
        }
    };
    placed.array_windows().map(span).collect()
}

fn spots(heard: &Heard, within: &Range<usize>) -> Vec<Range<usize>> {
    let bits = heard.bits;
    // The first bit after a silence may be only the tail of a longer burst.
    let is_after_silence = |at: usize| {
        let is_late = heard.lateness(&(at - 1..at)) > heard.slack();
        bits[at - 1].ends_run || bits[at - 1].is_doubtful && (is_late || bits[at].is_unclear())
    };
    let is_in_spot = |&at: &usize| {
        bits[at].is_doubtful
            || bits[at].ends_run && at + 1 < within.end
            || at > within.start && is_after_silence(at)
    };
    let mut spots: Vec<Range<usize>> = Vec::new();
    for at in within.clone().filter(is_in_spot) {
        match spots.last_mut() {
            Some(last) if at <= last.end + 1 => last.end = at + 1,
            _ => spots.push(at..at + 1),
        }
    }
    spots
}

impl Span<'_> {
    /// The bits that were lost or, below zero, added.
    pub(super) fn slip(&self) -> isize {
        (self.bytes.len() * BYTE) as isize - self.bits.len() as isize
    }

    pub(super) fn added(&self) -> usize {
        self.bits.len().saturating_sub(self.bytes.len() * BYTE)
    }

    /// The spots that have time in them for a bit that was not heard.
    pub(super) fn gaps(&self) -> Vec<Range<usize>> {
        let is_gap = |spot: &&Range<usize>| {
            self.heard.dropouts(spot).next().is_some()
                || self.heard.lateness(spot) + self.heard.slack() >= self.heard.periods[0]
        };
        self.spots.iter().filter(is_gap).cloned().collect()
    }

    /// Whether the rules allow it to have some bytes.
    pub(super) fn allows(&self, bytes: &[u8]) -> bool {
        self.areas.allow(self.bytes.start, bytes, self.neighbours)
    }

    pub(super) fn is_allowed_as_heard(&self) -> bool {
        let bytes = self.heard.bytes(self.bits.start).take(self.bytes.len());
        self.allows(&Vec::from_iter(bytes))
    }

    pub(super) fn begins_with_line(&self) -> bool {
        self.areas.lines.contains(&self.bytes.start)
    }

    pub(super) fn begins_with_rem(&self) -> bool {
        self.heard.byte(self.bits.start + HEAD) == Some(keyword::REM)
    }

    pub(super) fn is_one_line(&self) -> bool {
        let head = line_head(self.heard.bytes(self.bits.start));
        self.begins_with_line() && head.is_some_and(|(_, size)| size == self.bytes.len())
    }

    /// Whether a bit could be lost at one spot and added at another, with no rule to show it.
    pub(super) fn may_hide_slips(&self) -> bool {
        self.spots.len() > 1 && (!self.is_one_line() || self.begins_with_rem())
    }

    /// Whether it has a full screen whose rows begin well, and then go out of step.
    pub(super) fn has_shifted_rows(&self) -> bool {
        let screen = &self.areas.screen;
        let is_within = self.bytes.start <= screen.start && screen.end <= self.bytes.end;
        is_within && screen.len() == DisplayFile::FULL_SIZE && {
            let start = self.bits.start + (screen.start - self.bytes.start) * BYTE;
            let bytes = self.heard.bytes(start).take(DisplayFile::FULL_SIZE);
            let mut row_ends = bytes.step_by(DisplayFile::COLUMNS + 1);
            row_ends.next() == Some(NEWLINE) && row_ends.any(|code| code != NEWLINE)
        }
    }

    /// Where a heard bit belongs if none before it was lost or added.
    pub(super) fn place_of(&self, at: usize) -> usize {
        (self.bytes.start * BYTE + at - self.bits.start).min(self.bytes.end * BYTE - 1)
    }

    pub(super) fn widened(&self, bits: &Range<usize>, by: usize) -> Range<usize> {
        bits.start.saturating_sub(by).max(self.bits.start)..(bits.end + by).min(self.bits.end)
    }

    /// The fewest bits that cover a spot, with room for those that were added, in each position.
    pub(super) fn windows_on(
        &self,
        spot: &Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> + use<> {
        let size = spot.len().max(1 + self.added()).min(self.bits.len());
        let first = spot.end.saturating_sub(size).max(self.bits.start);
        (first..=spot.start.min(self.bits.end - size)).map(move |start| start..start + size)
    }

    /// The same for a spot of one bit that could be anywhere.
    pub(super) fn all_windows(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let size = (1 + self.added()).min(self.bits.len());
        (self.bits.start..=self.bits.end - size).map(move |start| start..start + size)
    }
}
