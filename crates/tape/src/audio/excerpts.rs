//! Cuts the sound around each fault out of a recording.

use std::ops::{ControlFlow, Range};

use super::stream::Stream;
use crate::{Excerpt, SECOND, Tape};

/// An ear needs more of the signal on each side than an eye does.
const LEAD: u64 = SECOND / 2;

/// An excerpt, with the channel and the samples that it is to have.
struct Cut(Excerpt, usize, Range<u64>);

/// Plays the recording as far as the last fault on its tape.
pub(super) fn cut(stream: &mut Stream, tape: &Tape, take: &dyn Fn(Excerpt)) {
    let (shape, mut waiting) = (stream.shape, Vec::new());
    for track in tape.tracks() {
        for fault in track.faults.worst() {
            let shown = fault.shown();
            let first = shape.sample_at(shown.start.saturating_sub(LEAD));
            let excerpt = Excerpt {
                fault_at: fault.span.start,
                start: shape.time_of(first),
                rate: shape.rate,
                samples: Vec::new(),
            };
            let wanted = first..shape.sample_at(shown.end + LEAD);
            waiting.push(Cut(excerpt, track.faults.channel, wanted));
        }
    }
    if waiting.is_empty() {
        return;
    }
    waiting.sort_by_key(|cut| std::cmp::Reverse(cut.2.start));
    let (mut open, mut played) = (Vec::new(), 0);
    stream.play(|block| {
        let (start, end) = (played, played + block[0].len() as u64);
        played = end;
        open.extend(std::iter::from_fn(|| waiting.pop_if(|it| it.2.start < end)));
        for Cut(excerpt, channel, wanted) in &mut open {
            let [from, to] = [wanted.start, wanted.end].map(|it| it.clamp(start, end) - start);
            let samples = &block[*channel][from as usize..to as usize];
            let in_16_bits = |sample: &f32| (sample * 32768.0).round() as i16;
            excerpt.samples.extend(samples.iter().map(in_16_bits));
        }
        let whole = open.extract_if(.., |cut| cut.2.end <= end);
        whole.for_each(|cut| take(cut.0));
        if open.is_empty() && waiting.is_empty() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    open.into_iter().for_each(|cut| take(cut.0));
}
