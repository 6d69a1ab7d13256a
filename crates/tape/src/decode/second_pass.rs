//! Hears again the parts of a signal in which the first hearing found no good program. It reads them
//! by LOAD's own rule, and keeps as pulses whatever is not a program at all.

use super::layout::MARGIN;
use super::pulses::LONGEST_HALF_PULSE;
use super::{BurstFinder, Content, Find, Listener, best, during, lay_out, load};
use crate::signal::{self, Pulses};
use crate::{Tape, Time};

/// The longest low and high in a burst, for each try: LOAD's own rule, the same for a signal that
/// may be upside down, and a shorter one for short gaps that a recording has blurred.
const TRIES: [[u64; 2]; 3] = [
    [LONGEST_HALF_PULSE; 2],
    [LONGEST_HALF_PULSE, u64::MAX],
    [LONGEST_HALF_PULSE * 2 / 3; 2],
];

pub(crate) struct SecondPass {
    /// What the first hearing found.
    pub(crate) first: Vec<Find>,
    /// The channel of a recording that this hearing listens to.
    pub(crate) channel: usize,
    /// Whether each of those is good enough that it need not be tried again.
    is_settled: Vec<bool>,
    is_recording: bool,
    /// The first find that the signal has not yet passed.
    next: usize,
    now: u64,
    tries: [BurstFinder; 3],
    pulses: Pulses,
    most_pulses: usize,
}

impl SecondPass {
    /// A signal that is not a recording has no noise, so what LOAD makes of it is right by definition.
    pub(crate) fn new(first: Vec<Find>, most_pulses: usize, is_recording: bool) -> Self {
        let is_settled = if is_recording {
            Find::is_sound
        } else {
            Find::is_flawless
        };
        Self {
            is_settled: first.iter().map(is_settled).collect(),
            first,
            channel: 0,
            is_recording,
            next: 0,
            now: 0,
            tries: TRIES.map(|longest| BurstFinder::new(longest, Listener::reading_by(load::read))),
            pulses: Pulses::default(),
            most_pulses,
        }
    }

    /// Whether the programs of the first hearing explain every one of a signal's pulses.
    pub(crate) fn is_accounted_for(&self, pulse_count: usize) -> bool {
        let finds = self.first.iter().zip(&self.is_settled);
        let pulses = finds.map(|(find, is_settled)| match &find.content {
            Content::Program { program, .. } if *is_settled => {
                signal::sum_over_bits(&program.tape_bytes(), signal::pulse_count)
            }
            _ => 0,
        });
        pulses.sum::<u64>() == pulse_count as u64
    }

    /// Hears the whole signal, a level at a time.
    pub(crate) fn push(&mut self, high: bool, duration: u64) {
        let start = self.now + MARGIN;
        self.now += duration;
        while let Some(find) = self.first.get(self.next)
            && find.span.end <= start
        {
            self.next += 1;
        }
        let next = self.first.get(self.next);
        let find = next.filter(|find| find.span.start <= start);
        let is_settled = find.is_some() && self.is_settled[self.next];
        for finder in &mut self.tries {
            finder.push(high && !is_settled, duration);
        }
        let is_program = find.is_some_and(|find| match find.content {
            Content::Program { .. } => true,
            Content::Damaged(..) => self.is_recording,
            Content::Data(..) => false,
        });
        if !self.is_full() {
            self.pulses.push(high && !is_program, duration);
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.pulses_kept() > self.most_pulses
    }

    pub(crate) fn pulses_kept(&self) -> usize {
        self.pulses.durations().len()
    }

    pub(crate) fn into_tape(self) -> Tape {
        let end = self.is_full().then(|| Time(self.pulses.length()));
        let again = self.tries.into_iter().flat_map(BurstFinder::finish);
        // Where both hearings find damage, the first knows better what noise has done.
        let is_new = |find: &Find| match find.content {
            Content::Program { .. } => true,
            Content::Damaged(..) => {
                let mut near = during(&self.first, &find.span).iter();
                !near.any(|other| other.is_program() && other.overlaps(find))
            }
            Content::Data(..) => false,
        };
        let again: Vec<Find> = again
            .filter(is_new)
            .map(|find| Find {
                channel: self.channel,
                ..find
            })
            .collect();
        let finds = best(self.first.into_iter().chain(again).collect());
        let mut tape = lay_out(finds, self.pulses.durations(), self.is_recording);
        tape.warnings.extend(
            end.map(|end| format!("after {end}, signals that are not programs are left out")),
        );
        tape
    }
}
