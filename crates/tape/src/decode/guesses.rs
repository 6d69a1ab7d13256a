//! Tries each way in which one fault could have made what was heard of a span.

use std::ops::Range;

use zeddy_basic::{Line, keyword};

use super::bits::{BYTE, Bit};
use super::span::Span;
use crate::signal;

/// The most bits that are guessed at a fault that was heard, and at one that was not.
pub(super) const MOST_GUESSED: usize = 8;
pub(super) const MOST_GUESSED_BLIND: usize = 4;
/// The bytes that may be checked for each byte of the image, and for any image.
const WORK_PER_BYTE: usize = 500;
const LEAST_WORK: usize = 1_000_000;

/// Some heard bits, what to put in their place, and the bytes of the span that result.
pub(super) struct Guess {
    pub(super) window: Range<usize>,
    fill: Vec<bool>,
    pub(super) bytes: Vec<u8>,
}

pub(super) struct Guesser {
    work_left: usize,
}

impl Guesser {
    pub(super) fn for_image_of(size: usize) -> Self {
        let work_left = LEAST_WORK + WORK_PER_BYTE * size;
        Self { work_left }
    }

    /// Every way to fill any one of some windows that the rules allow, unless there are too many to try.
    pub(super) fn guesses(
        &mut self,
        span: &Span,
        windows: impl Iterator<Item = Range<usize>>,
        most: usize,
    ) -> Option<Vec<Guess>> {
        let windows: Vec<Range<usize>> = windows.collect();
        let size = |window: &Range<usize>| window.len().saturating_add_signed(span.slip());
        let ways = |window| (size(window) <= most).then(|| 1 << size(window));
        let count: Option<usize> = windows.iter().map(ways).sum();
        self.spend(count?.saturating_mul(span.bytes.len()))?;
        let mut guesses = Vec::new();
        for window in &windows {
            guesses.extend(fills(size(window)).filter_map(|fill| Guess::new(span, window, fill)));
        }
        // Anything at all is allowed after REM, so a guess that turns the line into one proves nothing.
        let is_no_rem = |it: &Guess| it.bytes.get(Line::HEADER_SIZE) != Some(&keyword::REM);
        if span.begins_with_line() && !span.begins_with_rem() && guesses.iter().any(is_no_rem) {
            guesses.retain(is_no_rem);
        }
        Some(guesses)
    }

    /// Whether the rules allow some heard bits to be other than they are.
    pub(super) fn has_rival(&mut self, span: &Span, window: &Range<usize>) -> bool {
        let heard = Vec::from_iter(span.heard.bits[window.clone()].iter().map(|bit| bit.value));
        let is_rival = |fill| {
            self.spend(span.bytes.len()).is_none() || Guess::new(span, window, fill).is_some()
        };
        window.len() > MOST_GUESSED || fills(window.len()).filter(|it| *it != heard).any(is_rival)
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left = self.work_left.checked_sub(work)?;
        Some(())
    }
}

/// Every row of so many bits.
fn fills(size: usize) -> impl Iterator<Item = Vec<bool>> {
    (0..1usize << size).map(move |bits| (0..size).map(|place| bits >> place & 1 == 1).collect())
}

impl Guess {
    fn new(span: &Span, window: &Range<usize>, fill: Vec<bool>) -> Option<Self> {
        let before = (window.start - span.bits.start) / BYTE;
        let after = (span.bits.end - window.end) / BYTE;
        let start = span.bits.start + before * BYTE;
        let end = span.bits.end - after * BYTE;
        let values = |bits: Range<usize>| span.heard.bits[bits].iter().map(|bit| bit.value);
        let middle = values(start..window.start).chain(fill.iter().copied());
        let middle: Vec<bool> = middle.chain(values(window.end..end)).collect();
        let bytes = span.heard.bytes(span.bits.start).take(before);
        let bytes = bytes.chain(signal::bytes(&middle));
        let bytes: Vec<u8> = bytes.chain(span.heard.bytes(end).take(after)).collect();
        let window = window.clone();
        span.allows(&bytes).then_some(Self {
            window,
            fill,
            bytes,
        })
    }

    /// Whether a dropout would explain it. The tape runs on through one, so the bits must take the
    /// time that passed; and it can cut a burst short, but not lengthen one.
    fn keeps_time(&self, span: &Span) -> bool {
        let (heard, bits) = (span.heard, &span.heard.bits[self.window.clone()]);
        let lateness = heard.lateness(&self.window);
        let passed = heard.duration(bits.iter().map(|bit| bit.value)) + lateness;
        let keeps_one = |bit: Option<&Bit>, guessed: Option<&bool>| {
            bit.is_none_or(|bit| bit.by_length != Some(true)) || guessed == Some(&true)
        };
        lateness > heard.slack()
            && passed.abs_diff(heard.duration(self.fill.iter().copied())) <= heard.slack()
            && keeps_one(bits.first(), self.fill.first())
            && keeps_one(bits.last(), self.fill.last())
    }
}

/// The guess to take, unless another that gives other bytes is as likely.
pub(super) fn best<'a>(span: &Span, guesses: &'a [Guess]) -> Option<&'a Guess> {
    let (timely, others): (Vec<_>, Vec<_>) = guesses.iter().partition(|it| it.keeps_time(span));
    let likeliest = if timely.is_empty() && (span.slip() == 0 || !span.may_hide_slips()) {
        others
    } else {
        timely
    };
    let best = *likeliest.first()?;
    likeliest
        .iter()
        .all(|it| it.bytes == best.bytes)
        .then_some(best)
}
