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
    first: Vec<Find>,
    /// Whether each of those is good enough that it need not be tried again.
    is_settled: Vec<bool>,
    is_recording: bool,
    /// The first find that the signal has not yet passed.
    next: usize,
    now: u64,
    tries: [(BurstFinder, Listener); 3],
    pulses: Pulses,
    most_pulses: usize,
}

impl SecondPass {
    pub(crate) fn of_recording(first: Vec<Find>, most_pulses: usize) -> Self {
        Self::new(first, most_pulses, true)
    }

    /// For a signal that has no noise, so that what LOAD makes of it is right by definition.
    pub(crate) fn of_clean_signal(first: Vec<Find>, most_pulses: usize) -> Self {
        Self::new(first, most_pulses, false)
    }

    fn new(first: Vec<Find>, most_pulses: usize, is_recording: bool) -> Self {
        let is_settled = |find: &Find| {
            if is_recording {
                find.is_sound()
            } else {
                find.is_flawless()
            }
        };
        Self {
            is_settled: first.iter().map(is_settled).collect(),
            first,
            is_recording,
            next: 0,
            now: 0,
            tries: TRIES
                .map(|longest| (BurstFinder::new(longest), Listener::reading_by(load::read))),
            pulses: Pulses::default(),
            most_pulses,
        }
    }

    pub(crate) fn first_hearing(&self) -> &[Find] {
        &self.first
    }

    /// Whether the programs of the first hearing explain every one of a signal's pulses.
    pub(crate) fn is_accounted_for(&self, pulse_count: usize) -> bool {
        let pulses = self
            .first
            .iter()
            .zip(&self.is_settled)
            .map(|(find, is_settled)| match &find.content {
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
        while self
            .first
            .get(self.next)
            .is_some_and(|find| find.span.end <= start)
        {
            self.next += 1;
        }
        let find = self
            .first
            .get(self.next)
            .filter(|find| find.span.start <= start);
        let is_settled = find.is_some() && self.is_settled[self.next];
        for (finder, listener) in &mut self.tries {
            if let Some(burst) = finder.push(high && !is_settled, duration) {
                listener.push(burst);
            }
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
        let again = self.tries.into_iter().flat_map(|(finder, mut listener)| {
            finder
                .finish()
                .into_iter()
                .for_each(|burst| listener.push(burst));
            listener.finish()
        });
        // Where both hearings find damage, the first knows better what noise has done.
        let is_new = |find: &Find| match find.content {
            Content::Program { .. } => true,
            Content::Damaged(..) => {
                let mut near = during(&self.first, &find.span, |it| it).iter();
                !near.any(|other| other.is_program() && other.overlaps(find))
            }
            Content::Data(..) => false,
        };
        let again: Vec<Find> = again.filter(is_new).collect();
        let finds = best(self.first.into_iter().chain(again).collect(), |it| it);
        let mut tape = lay_out(finds, self.pulses.durations(), self.is_recording);
        tape.warnings.extend(
            end.map(|end| format!("after {end}, signals that are not programs are left out")),
        );
        tape
    }
}
