//! Listens to a machine's MIC socket for whatever is saved through it.

use crate::data_signal::DataFinder;
use crate::decode::{BurstFinder, Content, FirstPass, LONGEST_GAP};
use crate::signal::{Pulses, SECOND, levels};
use crate::{Program, Tape};

/// The sync of the picture that follows a SAVE may add this much to its signal.
const LONGEST_STRAY_SIGNAL: u64 = SECOND / 50;

/// Something that a machine has saved.
#[derive(Clone, Debug)]
pub enum Saved {
    /// A program, in the format of SAVE.
    Program(Program),
    /// Data in some other format, with any programs that came with it.
    Signal(Tape),
}

/// Picks out what is saved from all that is on the MIC socket, which is mostly the picture's sync.
#[derive(Clone, Debug, Default)]
pub struct MicListener {
    data: DataFinder,
    /// This costs time at every edge, so it is there only if the firmware's own SAVE has to be heard.
    programs: Option<ProgramFinder>,
}

impl MicListener {
    /// Set `hears_save` if the caller has no other way to learn of the firmware's SAVE. Each program
    /// is then given as soon as it has ended, and is never passed over.
    pub fn new(hears_save: bool) -> Self {
        Self {
            data: DataFinder::default(),
            programs: hears_save.then(ProgramFinder::default),
        }
    }

    /// Hears the level change at a time, in T-states. An edge that only echoes a tape is no data.
    #[inline]
    pub fn set_level(&mut self, high: bool, time: u64, is_echo: bool) {
        if let Some(programs) = &mut self.programs {
            programs.hear_until(time);
            programs.level = Some((high, time));
        }
        if !is_echo {
            self.data.set_level(high, time);
        }
    }

    /// Drops any data so far, which the caller knows to be the firmware's own doing.
    pub fn forget_data(&mut self) {
        self.data = DataFinder::default();
    }

    /// What has been saved since the last call. Data counts as complete once a pause has followed
    /// it, or if the caller knows that it is over.
    pub fn take(&mut self, now: u64, is_over: bool) -> Vec<Saved> {
        let mut saved = Vec::new();
        if let Some(programs) = &mut self.programs {
            programs.hear_until(now);
            saved.extend(programs.found.drain(..).map(Saved::Program));
        }
        if let Some(data) = self.data.take(now, is_over) {
            let heard = hear(&data);
            if !holds_only_programs(&heard) {
                let tape = Tape::of_signal(data.durations().into(), Vec::new());
                saved.push(Saved::Signal(tape));
            } else if self.programs.is_none() {
                saved.extend(heard.programs().cloned().map(Saved::Program));
            }
        }
        saved
    }
}

fn hear(data: &Pulses) -> Tape {
    let play = |hear: &mut dyn FnMut(bool, u64) -> bool| {
        for (high, duration) in levels(data.durations()) {
            hear(high, duration);
        }
    };
    let mut first_pass = FirstPass::new(data.durations().len());
    play(&mut |high, duration| first_pass.push(high, duration));
    first_pass.finish(play).into_tape().completed()
}

fn holds_only_programs(tape: &Tape) -> bool {
    let others = tape.other_signals().into_iter();
    let stray: u64 = others.map(|span| span.end - span.start).sum();
    !tape.entries().is_empty() && tape.warnings().is_empty() && stray <= LONGEST_STRAY_SIGNAL
}

/// Turns levels into programs as they go by, and ignores everything else.
#[derive(Clone, Debug, Default)]
struct ProgramFinder {
    /// The level, and the time up to which it has been heard.
    level: Option<(bool, u64)>,
    bursts: BurstFinder,
    /// The T-states since the last burst, unless all that has been heard has been read.
    silence: Option<u64>,
    found: Vec<Program>,
}

impl ProgramFinder {
    fn hear_until(&mut self, time: u64) {
        let Some((high, since)) = self.level else {
            return;
        };
        self.level = Some((high, time));
        let duration = time.saturating_sub(since);
        if self.bursts.push(high, duration) {
            self.silence = Some(0);
        }
        self.silence = self.silence.map(|it| it.saturating_add(duration));
        if self.silence.take_if(|it| *it > 2 * LONGEST_GAP).is_some() {
            for find in std::mem::take(&mut self.bursts.listener).finish() {
                if let Content::Program { program, .. } = find.content {
                    self.found.push(program);
                }
            }
        }
    }
}
