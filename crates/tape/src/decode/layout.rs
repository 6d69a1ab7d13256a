//! Puts what was found on a tape, with the rest of the signal around it.

use std::iter::Peekable;
use std::ops::Range;

use super::{Content, Doubt, Find};
use crate::formats::foreign;
use crate::signal::{self, MILLISECOND, Pulses, SECOND, Time};
use crate::{Error, Program, Tape, header};

/// A longer silence parts one signal from the next.
const SILENCE: u64 = SECOND / 2;
/// Edges this close to a program are its own.
const MARGIN: u64 = MILLISECOND / 2;
/// The doubtful bits that a warning gives one by one.
const DOUBTS_SHOWN: usize = 4;

/// A tape of the whole programs, made new, and of `signal` as it is everywhere else.
pub(crate) fn lay_out(finds: Vec<Find>, signal: &[u32], is_recording: bool) -> Result<Tape, Error> {
    let mut layout = Layout {
        tape: Tape::default(),
        position: 0,
        highs: signal::highs(signal).peekable(),
    };
    let has_zx80 = finds
        .iter()
        .any(|find| matches!(find.content, Content::Zx80Program));
    for Find { span, content } in finds {
        let at = Time(span.start);
        match content {
            Content::Program { program, doubts } => {
                layout.tape.warnings.extend(caution(&program, at, &doubts).filter(|_| is_recording));
                layout.copy_until(span.start);
                layout.tape.push_program(program, is_recording.then_some(span.start));
                layout.skip_until(span.end);
            }
            Content::Damaged(damage) => {
                layout.tape.warnings.push(damage.description.clone());
                layout.tape.damage.push(damage);
            }
            Content::Zx80Program => layout.tape.warnings.push(format!("there is a ZX80 program at {at}")),
            Content::Data(size) if is_recording => layout.tape.warnings.push(format!(
                "the {size} bytes at {at} are not a whole program: they are a loader's data, or a program whose start is damaged or cut short"
            )),
            Content::Data(_) => {}
        }
    }
    layout.copy_until(u64::MAX);
    let mut tape = layout.tape;
    match tape.entries() {
        [] if !tape.damage.is_empty() => Ok(tape),
        [] if has_zx80 => Err(Error::invalid(foreign::ZX80)),
        // Some Forth systems for the ZX81 read this format, so the signal is kept.
        [] if foreign::is_spectrum_signal(signal) => {
            tape.warnings.insert(0, foreign::SPECTRUM_SIGNAL.to_owned());
            Ok(tape)
        }
        _ => Ok(tape),
    }
}

struct Layout<I: Iterator> {
    tape: Tape,
    /// How much of the signal has been dealt with.
    position: u64,
    highs: Peekable<I>,
}

impl<I: Iterator<Item = Range<u64>>> Layout<I> {
    fn copy_until(&mut self, end: u64) {
        let mut pulses = Pulses::default();
        while let Some(high) = self
            .highs
            .next_if(|high| high.start.saturating_add(MARGIN) < end)
        {
            let low = high.start.saturating_sub(self.position);
            if low > SILENCE || pulses.length() == 0 {
                self.keep(std::mem::take(&mut pulses));
                self.tape.push_silence(low);
            } else {
                pulses.push(false, low);
            }
            self.position = high.end.min(end);
            pulses.push(true, self.position - high.start);
        }
        self.keep(pulses);
        if end < u64::MAX {
            self.tape.push_silence(end.saturating_sub(self.position));
        }
    }

    fn keep(&mut self, pulses: Pulses) {
        if pulses.length() > 0 {
            self.tape.push_signal(pulses.durations().into());
        }
    }

    fn skip_until(&mut self, end: u64) {
        while self
            .highs
            .next_if(|high| high.start + MARGIN < end)
            .is_some()
        {}
        self.position = end;
    }
}

/// Why a program from a recording may not be exact. There is no checksum to settle it.
fn caution(program: &Program, at: Time, doubts: &[Doubt]) -> Option<String> {
    let title = program.title();
    let flaw = header::flaw(program);
    if doubts.is_empty() {
        return flaw.map(|flaw| {
            format!(
                "\"{title}\" at {at} was read clearly, but {flaw}; it may be protected, or damaged"
            )
        });
    }
    let place = |doubt: &Doubt| {
        let line = doubt
            .address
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
    let mut places: Vec<String> = doubts.iter().take(DOUBTS_SHOWN).map(place).collect();
    places.dedup();
    let count = if doubts.len() == 1 {
        "1 doubtful bit".to_owned()
    } else {
        format!("{} doubtful bits", doubts.len())
    };
    let more = if doubts.len() > DOUBTS_SHOWN {
        " and later"
    } else {
        ""
    };
    let flaw = flaw.map(|flaw| format!(", and {flaw}")).unwrap_or_default();
    Some(format!(
        "\"{title}\" has {count}, at {}{more}{flaw}",
        places.join(", ")
    ))
}
