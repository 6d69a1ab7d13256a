//! Settles the faults between each pair of landmarks by the [rules](super::rules).
//!
//! The landmarks give the number of bits that belong between them. Every way in which one fault
//! could have made what was heard is tried. If the rules allow just one, that is taken; if they
//! allow several that are no likelier than each other, the bits are a hole.

use std::ops::Range;

use zeddy_basic::charset::NEWLINE;
use zeddy_basic::{DisplayFile, Line, keyword};

use super::bits::{BYTE, Bit};
use super::heard::{FRAYED_BITS, Heard};
use super::outline::{HEAD, Landmark};
use super::rules::{Areas, FULL_SCREEN, Neighbours, line_head};
use crate::signal;

/// The most bits that are guessed at a fault that was heard, and at one that was not.
const MOST_GUESSED: usize = 8;
const MOST_GUESSED_BLIND: usize = 4;
/// The bytes that may be checked for each byte of the image, and for any image.
const WORK_PER_BYTE: usize = 500;
const LEAST_WORK: usize = 1_000_000;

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

impl Reading {
    pub(super) fn is_mended(&self, at: usize) -> bool {
        let later = self.mended.partition_point(|(bits, _)| bits.end <= at);
        self.mended.get(later).is_some_and(|it| it.0.contains(&at))
    }
}

/// The bits between two landmarks, and the bytes of the image that they stand for.
struct Span {
    bits: Range<usize>,
    bytes: Range<usize>,
    neighbours: Neighbours,
    /// Its runs of doubtful bits, and the bits on each side of its dropouts.
    spots: Vec<Range<usize>>,
}

/// Some heard bits, what to put in their place, and the bytes of the span that result.
struct Guess {
    window: Range<usize>,
    fill: Vec<bool>,
    bytes: Vec<u8>,
}

struct Settler<'a> {
    heard: &'a Heard<'a>,
    areas: &'a Areas,
    work_left: usize,
    reading: Reading,
}

pub(super) fn settle(heard: &Heard, areas: &Areas, marks: &[Landmark]) -> Reading {
    let mut settler = Settler {
        heard,
        areas,
        work_left: LEAST_WORK + WORK_PER_BYTE * areas.size(),
        reading: Reading {
            image: vec![None; areas.size() * BYTE],
            places: vec![None; heard.bits.len()],
            distrusted: Vec::new(),
            doubts: Vec::new(),
            mended: Vec::new(),
        },
    };
    let spans = spans(heard, marks);
    // A protected program breaks the rules on purpose, so a broken rule proves nothing about it.
    let mut clear = spans.iter().filter(|it| it.is_clear());
    let is_regular = clear.all(|it| !areas.lines.contains(&it.bytes.start) || settler.allows(it));
    for span in &spans {
        match span.slip() {
            0 => settler.settle_doubts(span, is_regular),
            _ => settler.settle_slip(span),
        }
    }
    // With no end to count from, what follows the last landmark has a place up to the next dropout.
    let (at, place) = spans
        .last()
        .map_or((0, 0), |it| (it.bits.end, it.bytes.end));
    let run = heard.runs().find(|run| run.end > at);
    let end = run.filter(|run| run.start <= at).map_or(at, |run| run.end);
    settler.place(
        at..end.min(at + (areas.size() - place) * BYTE),
        place * BYTE,
    );
    settler.reading
}

fn spans(heard: &Heard, marks: &[Landmark]) -> Vec<Span> {
    let number = |mark: &Landmark| mark.line.map(|(number, _)| number);
    let placed = marks.iter().enumerate();
    let placed: Vec<(usize, usize)> = placed
        .filter_map(|(index, it)| Some((index, it.place?)))
        .collect();
    let span = |&[(first, start), (last, end)]: &[(usize, usize); 2]| {
        let bits = marks[first].at..marks[last].at;
        Span {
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
    // What ends a silence may be only the last of a burst.
    let is_after_silence = |at: usize| {
        let earlier = bits[at - 1];
        let due = earlier.time + heard.periods[usize::from(earlier.value)];
        let is_late = bits[at].time > due + heard.step() / 4;
        earlier.ends_run || earlier.is_doubtful && (is_late || bits[at].is_unclear())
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

impl Span {
    /// The bits that were lost or, below zero, added.
    fn slip(&self) -> isize {
        (self.bytes.len() * BYTE) as isize - self.bits.len() as isize
    }

    fn is_clear(&self) -> bool {
        self.slip() == 0 && self.spots.is_empty()
    }

    /// Where a heard bit belongs if none before it was lost or added.
    fn place_of(&self, at: usize) -> usize {
        (self.bytes.start * BYTE + at - self.bits.start).min(self.bytes.end * BYTE - 1)
    }

    fn widened(&self, bits: &Range<usize>, by: usize) -> Range<usize> {
        bits.start.saturating_sub(by).max(self.bits.start)..(bits.end + by).min(self.bits.end)
    }

    /// The fewest bits that cover a spot of some size, with room for those that were added.
    fn window_size(&self, spot: usize) -> usize {
        let added = self.slip().min(0).unsigned_abs();
        spot.max(1 + added).min(self.bits.len())
    }

    /// Each position in which so many bits cover a spot.
    fn windows(&self, spot: &Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
        let size = self.window_size(spot.len());
        let first = spot.end.saturating_sub(size).max(self.bits.start);
        (first..=spot.start.min(self.bits.end - size)).map(move |start| start..start + size)
    }
}

impl Settler<'_> {
    fn allows(&self, span: &Span) -> bool {
        let bytes: Vec<u8> = self
            .heard
            .bytes(span.bits.start)
            .take(span.bytes.len())
            .collect();
        self.areas.allow(span.bytes.start, &bytes, span.neighbours)
    }

    /// For a span that has the right number of bits.
    fn settle_doubts(&mut self, span: &Span, is_regular: bool) {
        if span.spots.is_empty() || self.allows(span) {
            self.place(span.bits.clone(), span.bytes.start * BYTE);
            for spot in &span.spots {
                if self.has_rival(span, &span.widened(spot, 1)) {
                    self.doubt(span, spot);
                }
            }
            return;
        }
        for reach in [0, 1] {
            let windows = span.spots.iter().map(|spot| span.widened(spot, reach));
            let guesses = self.guesses(span, windows.collect(), MOST_GUESSED);
            if let Some(guesses) = guesses.filter(|it| !it.is_empty()) {
                return self.take_best(span, guesses);
            }
        }
        let is_in_head = span.spots[0].start < span.bits.start + HEAD
            && self.areas.lines.contains(&span.bytes.start);
        if is_regular && (is_in_head || self.is_one_line(span) || self.has_shifted_rows(span)) {
            return self.leave_hole(span, span.bits.clone(), true);
        }
        self.place(span.bits.clone(), span.bytes.start * BYTE);
        span.spots.iter().for_each(|spot| self.doubt(span, spot));
    }

    /// For a span in which bits were lost or added.
    fn settle_slip(&mut self, span: &Span) {
        let has_dropout = |spot: &&Range<usize>| self.heard.dropouts(spot).next().is_some();
        let mut spots: Vec<&Range<usize>> = span.spots.iter().filter(has_dropout).collect();
        let dropouts = spots.len();
        if dropouts == 0 {
            spots.extend(&span.spots);
        }
        let windows = spots.iter().flat_map(|spot| span.windows(spot)).collect();
        let at_spots = (dropouts < 2).then(|| self.guesses(span, windows, MOST_GUESSED));
        match (at_spots.flatten(), &spots[..]) {
            (Some(guesses), _) if !guesses.is_empty() => return self.take_best(span, guesses),
            (Some(_), _) if dropouts == 0 => {}
            (_, [first @ last] | [first, .., last]) => {
                let reach = FRAYED_BITS - 1 + span.slip().min(0).unsigned_abs();
                let hole = span.widened(&(first.start..last.end), reach);
                return self.leave_hole(span, hole, false);
            }
            (_, []) => {}
        }
        // Samples that are lost or repeated in step with the bits leave no trace of where.
        let size = span.window_size(1);
        let starts = span.bits.start..=span.bits.end - size;
        let windows = starts.map(|start| start..start + size).collect();
        match self.guesses(span, windows, MOST_GUESSED_BLIND) {
            Some(guesses) if !guesses.is_empty() => self.take_best(span, guesses),
            _ => self.leave_hole(span, self.past_sound_head(span), true),
        }
    }

    /// A span's bits, but for the number and length of a line if that length is the span's.
    fn past_sound_head(&self, span: &Span) -> Range<usize> {
        let is_sound = self.is_one_line(span) && span.bits.len() > HEAD;
        span.bits.start + if is_sound { HEAD } else { 0 }..span.bits.end
    }

    /// Whether a span is a full screen whose rows begin well, and then go out of step.
    fn has_shifted_rows(&self, span: &Span) -> bool {
        let start = self.areas.screen.start.checked_sub(span.bytes.start);
        let screen = start.filter(|_| {
            self.areas.screen.len() == FULL_SCREEN && self.areas.screen.end <= span.bytes.end
        });
        screen.is_some_and(|start| {
            let mut row_ends = self
                .heard
                .bytes(span.bits.start + start * BYTE)
                .take(FULL_SCREEN)
                .step_by(DisplayFile::COLUMNS + 1);
            row_ends.next() == Some(NEWLINE) && row_ends.any(|code| code != NEWLINE)
        })
    }

    fn is_one_line(&self, span: &Span) -> bool {
        let head = line_head(self.heard.bytes(span.bits.start));
        self.areas.lines.contains(&span.bytes.start)
            && head.is_some_and(|(_, size)| size == span.bytes.len())
    }

    /// Every way to fill any one of some windows that the rules allow, unless there are too many to try.
    fn guesses(
        &mut self,
        span: &Span,
        windows: Vec<Range<usize>>,
        most: usize,
    ) -> Option<Vec<Guess>> {
        let size = |window: &Range<usize>| window.len().saturating_add_signed(span.slip());
        let count = windows
            .iter()
            .map(|it| (size(it) <= most).then(|| 1 << size(it)));
        self.spend(
            count
                .sum::<Option<usize>>()?
                .saturating_mul(span.bytes.len()),
        )?;
        let fills = windows
            .iter()
            .flat_map(|it| fills(size(it)).map(move |fill| (it, fill)));
        Some(
            fills
                .filter_map(|(window, fill)| self.guess(span, window, fill))
                .collect(),
        )
    }

    /// Whether the rules allow some heard bits to be other than they are.
    fn has_rival(&mut self, span: &Span, window: &Range<usize>) -> bool {
        let heard = &self.heard.bits[window.clone()];
        window.len() > MOST_GUESSED
            || fills(window.len()).any(|fill| {
                heard
                    .iter()
                    .zip(&fill)
                    .any(|(bit, &other)| bit.value != other)
                    && (self.spend(span.bytes.len()).is_none()
                        || self.guess(span, window, fill).is_some())
            })
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left = self.work_left.checked_sub(work)?;
        Some(())
    }

    fn guess(&self, span: &Span, window: &Range<usize>, fill: Vec<bool>) -> Option<Guess> {
        let before = (window.start - span.bits.start) / BYTE;
        let after = (span.bits.end - window.end) / BYTE;
        let (start, end) = (
            span.bits.start + before * BYTE,
            span.bits.end - after * BYTE,
        );
        let values = |bits: Range<usize>| self.heard.bits[bits].iter().map(|bit| bit.value);
        let middle = values(start..window.start).chain(fill.iter().copied());
        let middle: Vec<bool> = middle.chain(values(window.end..end)).collect();
        let bytes = self.heard.bytes(span.bits.start).take(before);
        let bytes = bytes.chain(signal::bytes(&middle));
        let bytes: Vec<u8> = bytes.chain(self.heard.bytes(end).take(after)).collect();
        let window = window.clone();
        let is_allowed = self.areas.allow(span.bytes.start, &bytes, span.neighbours);
        is_allowed.then_some(Guess {
            window,
            fill,
            bytes,
        })
    }

    /// Whether a guess is what a dropout would explain. The tape runs on through one, so the bits
    /// must take the time that passed; and it can cut a burst short, but not lengthen one.
    fn keeps_time(&self, Guess { window, fill, .. }: &Guess) -> bool {
        let (bits, periods) = (&self.heard.bits[window.clone()], self.heard.periods);
        let (Some(first), Some(next)) = (bits.first(), self.heard.bits.get(window.end)) else {
            return false;
        };
        let duration = |bit: bool| periods[usize::from(bit)];
        let (passed, slack) = (next.time - first.time, self.heard.step() / 4);
        let is_late = passed > bits.iter().map(|bit| duration(bit.value)).sum::<u64>() + slack;
        let keeps_one = |bit: Option<&Bit>, guessed: Option<&bool>| {
            bit.is_none_or(|bit| bit.by_length != Some(true)) || guessed == Some(&true)
        };
        is_late
            && passed.abs_diff(fill.iter().copied().map(duration).sum()) <= slack
            && keeps_one(bits.first(), fill.first())
            && keeps_one(bits.last(), fill.last())
    }

    fn take_best(&mut self, span: &Span, mut guesses: Vec<Guess>) {
        // Anything at all is allowed after REM, so making one explains nothing.
        let is_rem = |code: Option<u8>| code == Some(keyword::REM);
        let is_real = |it: &Guess| !is_rem(it.bytes.get(Line::HEADER_SIZE).copied());
        if !is_rem(self.heard.byte(span.bits.start + HEAD))
            && self.areas.lines.contains(&span.bytes.start)
            && guesses.iter().any(is_real)
        {
            guesses.retain(is_real);
        }
        let starts = guesses.iter().map(|it| it.window.start);
        let ends = guesses.iter().map(|it| it.window.end);
        let hole = starts.min().unwrap_or(span.bits.start)..ends.max().unwrap_or(span.bits.end);
        let (timely, others): (Vec<_>, Vec<_>) = guesses.iter().partition(|it| self.keeps_time(it));
        let likeliest = if timely.is_empty() { others } else { timely };
        let Some(best) = likeliest
            .first()
            .filter(|best| likeliest.iter().all(|it| it.bytes == best.bytes))
        else {
            return self.leave_hole(span, hole, true);
        };
        self.leave_hole(span, hole.clone(), true);
        let image = self.reading.image[span.bytes.start * BYTE..].iter_mut();
        for (known, bit) in image.zip(signal::bits(&best.bytes)) {
            *known = Some(bit);
        }
        self.reading
            .mended
            .push((hole, span.place_of(best.window.start)));
        let others = span
            .spots
            .iter()
            .filter(|it| it.end <= best.window.start || best.window.end <= it.start);
        others.for_each(|spot| self.doubt(span, spot));
    }

    /// Places the bits on each side of a hole. Those in it are of no use if a slip may be among them.
    fn leave_hole(&mut self, span: &Span, hole: Range<usize>, is_useless: bool) {
        let room = span.bytes.len() * BYTE;
        let before = (hole.start - span.bits.start).min(room);
        let after = (span.bits.end - hole.end).min(room - before);
        self.place(
            span.bits.start..span.bits.start + before,
            span.bytes.start * BYTE,
        );
        self.place(
            span.bits.end - after..span.bits.end,
            span.bytes.end * BYTE - after,
        );
        if is_useless || self.heard.dropouts(&hole).next().is_none() {
            self.reading.distrusted.push(hole);
        }
    }

    fn place(&mut self, bits: Range<usize>, first: usize) {
        for (at, place) in bits.zip(first..) {
            self.reading.image[place] = Some(self.heard.bits[at].value);
            self.reading.places[at] = Some(place as u32);
        }
    }

    fn doubt(&mut self, span: &Span, spot: &Range<usize>) {
        let is_doubtful =
            |&at: &usize| self.heard.bits[at].is_doubtful || self.heard.bits[at].ends_run;
        let doubts = spot
            .clone()
            .filter(is_doubtful)
            .map(|at| (at, span.place_of(at)));
        self.reading.doubts.extend(doubts);
    }
}

/// Every row of so many bits.
fn fills(size: usize) -> impl Iterator<Item = Vec<bool>> {
    (0..1usize << size).map(move |bits| (0..size).map(|place| bits >> place & 1 == 1).collect())
}
