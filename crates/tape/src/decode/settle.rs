//! Settles the faults between each pair of landmarks by the [rules](super::rules).
//!
//! The landmarks give the number of bits that belong between them. Every way in which one fault
//! could have made what was heard is tried. If the rules allow just one, that is taken; if they
//! allow several that are no likelier than each other, the bits are a hole.

use std::ops::Range;

use super::bits::BYTE;
use super::guesses::{self, Guess, Guesser, MOST_GUESSED, MOST_GUESSED_BLIND};
use super::heard::Heard;
use super::outline::{HEAD, Landmark};
use super::rules::Areas;
use super::span::{Span, spans};
use crate::damage::FRAYED_BITS;
use crate::signal;

/// An image as far as its bits are known.
pub(super) struct Reading {
    pub(super) image: Vec<Option<bool>>,
    /// For each bit that was heard: where it belongs in the image, if that is known.
    pub(super) places: Vec<Option<u32>>,
    /// The heard bits that another copy is not to be compared with, besides the doubtful ones.
    pub(super) distrusted: Vec<Range<usize>>,
    /// The heard bits that may be wrong, with their places.
    pub(super) doubts: Vec<(usize, usize)>,
    /// The heard bits among which a fault was mended, and its place.
    pub(super) mended: Vec<(Range<usize>, usize)>,
}

pub(super) fn settle(heard: &Heard, areas: &Areas, marks: &[Landmark]) -> Reading {
    let mut reading = Reading {
        image: vec![None; areas.size() * BYTE],
        places: vec![None; heard.bits.len()],
        distrusted: Vec::new(),
        doubts: Vec::new(),
        mended: Vec::new(),
    };
    let spans = spans(heard, areas, marks);
    let guesser = &mut Guesser::for_image_of(areas.size());
    // A protected program breaks the rules on purpose, so a broken rule proves nothing about it.
    let is_clear_line = |it: &&Span| it.begins_with_line() && it.slip() == 0 && it.spots.is_empty();
    let is_regular = spans
        .iter()
        .filter(is_clear_line)
        .all(Span::is_allowed_as_heard);
    for span in &spans {
        match span.slip() {
            0 => reading.settle_doubts(span, guesser, is_regular),
            _ => reading.settle_slip(span, guesser),
        }
    }
    // With no end to count from, what follows the last landmark has a place up to the next dropout.
    let (at, place) = spans
        .last()
        .map_or((0, 0), |it| (it.bits.end, it.bytes.end));
    let run = heard.runs().find(|run| run.end > at);
    let end = run.filter(|run| run.start <= at).map_or(at, |run| run.end);
    let end = end.min(at + (areas.size() - place) * BYTE);
    reading.place(heard, at..end, place * BYTE);
    reading
}

impl Reading {
    pub(super) fn is_mended(&self, at: usize) -> bool {
        let later = self.mended.partition_point(|(bits, _)| bits.end <= at);
        self.mended.get(later).is_some_and(|it| it.0.contains(&at))
    }

    /// For a span that has the right number of bits.
    fn settle_doubts(&mut self, span: &Span, guesser: &mut Guesser, is_regular: bool) {
        if span.may_hide_slips() && !span.gaps().is_empty() {
            return self.leave_hole_at(span, &span.spots);
        }
        let is_allowed = span.spots.is_empty() || span.is_allowed_as_heard();
        if !is_allowed {
            for reach in [0, 1] {
                let windows = span.spots.iter().map(|spot| span.widened(spot, reach));
                let guesses = guesser.guesses(span, windows, MOST_GUESSED);
                if let Some(guesses) = guesses.filter(|it| !it.is_empty()) {
                    return self.take_best(span, &guesses);
                }
            }
            let is_in_head =
                span.begins_with_line() && span.spots[0].start < span.bits.start + HEAD;
            if is_regular && (is_in_head || span.is_one_line() || span.has_shifted_rows()) {
                return self.leave_distrusted_hole(span, span.bits.clone());
            }
        }
        self.place(span.heard, span.bits.clone(), span.bytes.start * BYTE);
        for spot in &span.spots {
            if !is_allowed || guesser.has_rival(span, &span.widened(spot, 1)) {
                self.doubt(span, spot);
            }
        }
    }

    /// For a span in which bits were lost or added.
    fn settle_slip(&mut self, span: &Span, guesser: &mut Guesser) {
        let gaps = span.gaps();
        let spots = if gaps.is_empty() { &span.spots } else { &gaps };
        let windows = spots.iter().flat_map(|spot| span.windows_on(spot));
        if gaps.len() > 1 {
            return self.leave_hole_at(span, spots);
        }
        match guesser.guesses(span, windows, MOST_GUESSED) {
            Some(guesses) if !guesses.is_empty() => return self.take_best(span, &guesses),
            Some(_) if gaps.is_empty() => {}
            _ => return self.leave_hole_at(span, spots),
        }
        // Samples that are lost or repeated in step with the bits leave no trace of where.
        match guesser.guesses(span, span.all_windows(), MOST_GUESSED_BLIND) {
            Some(guesses) if !guesses.is_empty() => self.take_best(span, &guesses),
            _ if span.is_one_line() && span.bits.len() > HEAD => {
                self.leave_distrusted_hole(span, span.bits.start + HEAD..span.bits.end);
            }
            _ => self.leave_distrusted_hole(span, span.bits.clone()),
        }
    }

    fn take_best(&mut self, span: &Span, guesses: &[Guess]) {
        let start = guesses.iter().map(|it| it.window.start).min();
        let end = guesses.iter().map(|it| it.window.end).max();
        let hole = start.unwrap_or(span.bits.start)..end.unwrap_or(span.bits.end);
        self.leave_distrusted_hole(span, hole.clone());
        let Some(Guess { window, bytes, .. }) = guesses::best(span, guesses) else {
            return;
        };
        let image = self.image[span.bytes.start * BYTE..].iter_mut();
        image
            .zip(signal::bits(bytes))
            .for_each(|(known, bit)| *known = Some(bit));
        self.mended.push((hole, span.place_of(window.start)));
        for spot in &span.spots {
            if spot.end <= window.start || window.end <= spot.start {
                self.doubt(span, spot);
            }
        }
    }

    /// Leaves a hole from the first of some spots to the last. Another copy may place what is between them.
    fn leave_hole_at(&mut self, span: &Span, spots: &[Range<usize>]) {
        let reach = FRAYED_BITS - 1 + span.added();
        let widened = spots.iter().map(|spot| span.widened(spot, reach));
        let hole = widened.clone().reduce(|first, last| first.start..last.end);
        self.leave_hole(span, &hole.unwrap_or(span.bits.clone()));
        self.distrusted.extend(widened);
    }

    /// Leaves a hole, and distrusts all its bits, since a slip may be anywhere among them.
    fn leave_distrusted_hole(&mut self, span: &Span, hole: Range<usize>) {
        self.leave_hole(span, &hole);
        self.distrusted.push(hole);
    }

    /// Places the bits on each side of a hole.
    fn leave_hole(&mut self, span: &Span, hole: &Range<usize>) {
        let (bits, room) = (&span.bits, span.bytes.len() * BYTE);
        let before = (hole.start - bits.start).min(room);
        let after = (bits.end - hole.end).min(room - before);
        let (heard, start, end) = (span.heard, span.bytes.start * BYTE, span.bytes.end * BYTE);
        self.place(heard, bits.start..bits.start + before, start);
        self.place(heard, bits.end - after..bits.end, end - after);
    }

    fn place(&mut self, heard: &Heard, bits: Range<usize>, first: usize) {
        for (at, place) in bits.zip(first..) {
            self.image[place] = Some(heard.bits[at].value);
            self.places[at] = Some(place as u32);
        }
    }

    fn doubt(&mut self, span: &Span, spot: &Range<usize>) {
        let bits = span.heard.bits;
        for at in spot.clone() {
            if bits[at].is_doubtful || bits[at].ends_run {
                self.doubts.push((at, span.place_of(at)));
            }
        }
    }
}
