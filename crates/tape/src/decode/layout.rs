//! Puts what was found on a tape, with the rest of the signal around it.

use std::sync::Arc;

use super::{Content, Find};
use crate::signal::{MILLISECOND, SECOND, Time};
use crate::tape::{Origin, Part};
use crate::{Entry, Faults, Tape, foreign};

/// A longer silence parts one signal from the next.
const SILENCE: u64 = SECOND / 2;
/// Edges this close to a program are its own.
pub(super) const MARGIN: u64 = MILLISECOND / 2;

/// A tape of the whole programs, made new, and of `signal` as it is everywhere else.
pub(crate) fn lay_out(finds: Vec<Find>, signal: &[u32], is_recording: bool) -> Tape {
    let mut layout = Layout {
        tape: Tape::default(),
        position: 0,
        rest: signal,
        rest_start: 0,
    };
    for Find {
        span,
        mut content,
        channel,
    } in finds
    {
        match content.faults() {
            Some(faults) if is_recording => faults.channel = channel,
            Some(faults) => *faults = Faults::default(),
            None => {}
        }
        let at = Time(span.start);
        match content {
            Content::Program { program, doubts } => {
                let warning = is_recording.then(|| doubts.warning(&program, at)).flatten();
                layout.copy_until(span.start);
                layout.tape.warnings.extend(warning.clone());
                layout.tape.push_entry(Entry {
                    recorded_at: is_recording.then_some(span.start),
                    origin: Origin {
                        faults: doubts.faults,
                        ..Origin::new(doubts.clear_bits, warning)
                    },
                    ..Entry::of(program)
                });
                layout.skip_until(span.end);
            }
            Content::Damaged(mut damage) => {
                damage.is_recorded = is_recording;
                layout.copy_until(span.end);
                layout.tape.warnings.push(damage.description.clone());
                layout.tape.push_damage(damage);
            }
            Content::Data(size, clear_bits) if is_recording => {
                let warning = format!(
                    "the {size} bytes at {at} are not a whole program: they are a loader's data, or a program whose start is damaged or cut short"
                );
                layout.tape.warnings.push(warning.clone());
                let origin = Origin::new(Some(clear_bits), Some(warning));
                layout.tape.unframed.push(origin);
            }
            Content::Data(..) => {}
        }
    }
    layout.copy_until(u64::MAX);
    let mut tape = layout.tape;
    // Some Forth systems for the ZX81 read this format, so the signal is kept.
    if tape.entries().is_empty() && tape.damage().is_empty() && foreign::is_spectrum_signal(signal)
    {
        tape.warnings
            .push_first(foreign::SPECTRUM_SIGNAL.to_owned());
    }
    tape
}

struct Layout<'a> {
    tape: Tape,
    /// How much of the signal is on the tape.
    position: u64,
    /// The durations of low, high, low and so on that have yet to be dealt with, and when they begin.
    rest: &'a [u32],
    rest_start: u64,
}

impl<'a> Layout<'a> {
    /// Takes the next high that starts before a time, with the low before it. Returns when it starts.
    fn next_high(&mut self, before: u64) -> Option<u64> {
        let (&[low, high], rest) = self.rest.split_first_chunk()?;
        let start = self.rest_start + u64::from(low);
        (start + MARGIN < before).then(|| {
            (self.rest, self.rest_start) = (rest, start + u64::from(high));
            start
        })
    }

    /// Takes the highs up to the next silence: when the first starts, and the durations from there on.
    fn next_signal(&mut self, before: u64) -> Option<(u64, &'a [u32])> {
        loop {
            let durations = self.rest;
            let start = self.next_high(before)?;
            // An empty high only joins two parts of a very long low.
            if durations[1] > 0 {
                while let [low, ..] = *self.rest
                    && u64::from(low) <= SILENCE
                    && self.next_high(before).is_some()
                {}
                return Some((start, &durations[1..durations.len() - self.rest.len()]));
            }
        }
    }

    fn copy_until(&mut self, end: u64) {
        while let Some((start, durations)) = self.next_signal(end) {
            self.tape.push_silence(start.saturating_sub(self.position));
            self.position = self.rest_start.min(end);
            let mut pulses: Arc<[u32]> = [0].iter().chain(durations).copied().collect();
            if let Some([.., last]) = Arc::get_mut(&mut pulses) {
                *last -= (self.rest_start - self.position) as u32;
            }
            self.tape.push(Part::Signal(pulses));
        }
        if end < u64::MAX {
            self.tape.push_silence(end.saturating_sub(self.position));
            self.position = self.position.max(end);
        }
    }

    fn skip_until(&mut self, end: u64) {
        while self.next_high(end).is_some() {}
        self.position = end;
    }
}
