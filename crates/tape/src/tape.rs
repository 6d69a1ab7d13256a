//! A whole cassette.

use std::sync::{Arc, OnceLock};

use crate::Program;
use crate::signal::{self, Pulses, SECOND};

/// The silence before each program, and after the last.
const PAUSE: u32 = SECOND as u32;

/// A program, and where it is on its tape.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The program.
    pub program: Program,
    /// A position in the silence before it, from which LOAD finds it.
    pub start: u64,
    /// The position just after its last bit.
    pub end: u64,
}

/// The programs on a cassette, and its signal. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    entries: Vec<Entry>,
    length: u64,
    warnings: Vec<String>,
    pulses: Arc<OnceLock<Arc<[u32]>>>,
}

impl Tape {
    /// A tape on which programs were saved one after another.
    pub fn of_programs(programs: impl IntoIterator<Item = Program>) -> Self {
        let mut tape = Self::default();
        for program in programs {
            let start = tape.length;
            tape.length += u64::from(PAUSE) + signal::duration(&program.tape_bytes());
            let end = tape.length;
            tape.entries.push(Entry {
                program,
                start,
                end,
            });
        }
        tape.length += u64::from(PAUSE);
        tape
    }

    /// A tape from its signal and its programs, each with the start and end of its [`Entry`].
    pub fn of_signal(pulses: Arc<[u32]>, programs: Vec<(Program, u64, u64)>) -> Self {
        Self {
            entries: programs
                .into_iter()
                .map(|(program, start, end)| Entry {
                    program,
                    start,
                    end,
                })
                .collect(),
            length: pulses.iter().copied().map(u64::from).sum(),
            warnings: Vec::new(),
            pulses: Arc::new(pulses.into()),
        }
    }

    /// The programs in order, with their positions. A tape for a custom loader may have none.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The programs in order.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.entries.iter().map(|entry| &entry.program)
    }

    /// The time that it takes to play.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// What the user should be told about the file, one line each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The signal, as durations of low, high, low and so on. It is made when first asked for.
    pub fn pulses(&self) -> Arc<[u32]> {
        Arc::clone(self.pulses.get_or_init(|| {
            let mut pulses = Pulses::default();
            for program in self.programs() {
                pulses.push(false, PAUSE);
                signal::levels(&program.tape_bytes())
                    .for_each(|(high, duration)| pulses.push(high, duration));
            }
            pulses.push(false, PAUSE);
            pulses.0.into()
        }))
    }
}
