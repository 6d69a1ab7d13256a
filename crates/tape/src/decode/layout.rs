//! Puts what was found on a tape, with the rest of the signal around it.

use std::sync::Arc;

use super::{Content, Doubt, Doubts, Find};
use crate::formats::foreign;
use crate::signal::{MILLISECOND, SECOND, Time};
use crate::tape::Fault;
use crate::{Computer, Program, Tape, header};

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
    for Find { span, content } in finds {
        let at = Time(span.start);
        match content {
            Content::Program { program, doubts } => {
                let caution = caution(&program, at, &doubts).filter(|_| is_recording);
                layout.copy_until(span.start);
                layout
                    .tape
                    .push_program(program, is_recording.then_some(span.start));
                layout.skip_until(span.end);
                match doubts.remains {
                    Some(remains) => layout.tape.push_fault(Fault::Doubtful, remains, caution),
                    None => layout.tape.warnings.extend(caution),
                }
            }
            Content::Damaged(damage, remains) => {
                layout.copy_until(span.end);
                layout.tape.push_damage(damage, remains);
            }
            Content::Data(size, remains) if is_recording => {
                let warning = format!(
                    "the {size} bytes at {at} are not a whole program: they are a loader's data, or a program whose start is damaged or cut short"
                );
                layout
                    .tape
                    .push_fault(Fault::Unframed, remains, Some(warning));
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
                while self
                    .rest
                    .first()
                    .is_some_and(|&low| u64::from(low) <= SILENCE)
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
            self.tape.push_signal(pulses);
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

/// Why a program from a recording may not be exact. There is no checksum to settle it.
fn caution(program: &Program, at: Time, doubts: &Doubts) -> Option<String> {
    let is_zx80 = program.computer() == Computer::Zx80;
    let title = match is_zx80 {
        true => "the ZX80 program".to_owned(),
        false => format!("\"{}\"", program.title()),
    };
    let is_tiny = !is_zx80 && header::is_tiny(program.image());
    let flaw = header::flaw(program).filter(|_| !is_tiny);
    if doubts.count == 0 {
        return flaw.map(|flaw| {
            format!("{title} at {at} was read clearly, but {flaw}; it may be protected, or damaged")
        });
    }
    let place = |doubt: &Doubt| {
        let line = doubt
            .address
            .filter(|_| program.computer() == Computer::Zx81)
            .and_then(|address| program.memory().line_at(address));
        match (doubt.address, line) {
            (Some(address), Some(line)) => format!(
                "{} (address {address}, line {})",
                Time(doubt.time),
                line.number
            ),
            (Some(address), None) => format!("{} (address {address})", Time(doubt.time)),
            (None, _) => format!("{} (in the name)", Time(doubt.time)),
        }
    };
    let mut places: Vec<String> = doubts.first.iter().map(place).collect();
    places.dedup();
    let count = if doubts.count == 1 {
        "1 doubtful bit".to_owned()
    } else {
        format!("{} doubtful bits", doubts.count)
    };
    let more = if doubts.count > doubts.first.len() {
        " and later"
    } else {
        ""
    };
    let flaw = flaw.map(|flaw| format!(", and {flaw}")).unwrap_or_default();
    Some(format!(
        "{title} has {count}, at {}{more}{flaw}",
        places.join(", ")
    ))
}
