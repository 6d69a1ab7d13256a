//! The recent past, as copies of the state at intervals and the inputs between them.
//!
//! The state at a time includes every input made at that time.

use std::collections::{BTreeSet, VecDeque};
use std::ops::RangeBounds;
use std::sync::Arc;

use zeddy_machine::{CLOCK_HZ, Probe, Traps};

use crate::state::{Events, Input, SessionState};

/// The oldest history is dropped to stay under this many bytes.
const MEMORY_BUDGET: usize = 44 * 1024 * 1024;
/// Keyframes are spaced so that the budget lasts this long: two seconds apart for a plain machine.
const SPAN: u64 = 13 * 60 * CLOCK_HZ;

#[derive(Clone)]
struct Keyframe {
    state: Arc<SessionState>,
    weight: usize,
}

/// Some moments in history. Only the latest few hundred are kept.
#[derive(Clone, Default)]
pub(crate) struct Times(BTreeSet<u64>);

impl Times {
    const MOST: usize = 256;

    pub(crate) fn add(&mut self, clock: u64) {
        self.0.insert(clock);
        if self.0.len() > Self::MOST {
            self.0.pop_first();
        }
    }

    pub(crate) fn remove(&mut self, clock: u64) {
        self.0.remove(&clock);
    }

    pub(crate) fn within(
        &self,
        span: impl RangeBounds<u64>,
    ) -> impl DoubleEndedIterator<Item = u64> {
        self.0.range(span).copied()
    }
}

#[derive(Clone, Default)]
pub(crate) struct History {
    keyframes: VecDeque<Keyframe>,
    inputs: VecDeque<(u64, Input)>,
    /// The latest time reached, which lies ahead after going back.
    pub(crate) end: u64,
    weight: usize,
    /// The times inside the display from which a step was taken. Steps stop at them as well, so that
    /// forwards and backwards always undo each other.
    pub(crate) marks: Times,
    /// The times at which the machine has been paused.
    pub(crate) stops: Times,
}

impl History {
    pub(crate) fn starting_at(clock: u64) -> Self {
        Self {
            end: clock,
            ..Self::default()
        }
    }

    pub(crate) fn start(&self) -> Option<u64> {
        self.keyframes.front().map(|it| it.state.clock())
    }

    /// The keyframes up to a time, newest first.
    pub(crate) fn keyframes_until(&self, clock: u64) -> impl Iterator<Item = &SessionState> {
        let count = self
            .keyframes
            .partition_point(|it| it.state.clock() <= clock);
        self.keyframes.range(..count).rev().map(|it| &*it.state)
    }

    /// The inputs after a time, oldest first.
    pub(crate) fn inputs_after(&self, clock: u64) -> impl Iterator<Item = &(u64, Input)> {
        self.inputs
            .range(self.inputs.partition_point(|(time, _)| *time <= clock)..)
    }

    /// Notes a state that is about to run, when it can have no more inputs at its present time.
    pub(crate) fn observe(&mut self, state: &SessionState) {
        let last = self.keyframes.back().map(|it| &*it.state);
        let interval = |last: &SessionState| SPAN / MEMORY_BUDGET as u64 * last.weight() as u64;
        if last.is_none_or(|last| state.clock() >= last.clock() + interval(last)) {
            let paper = state.machine.paper();
            let is_shared = last.is_some_and(|last| std::ptr::eq(last.machine.paper(), paper));
            let weight = state.weight() + if is_shared { 0 } else { size_of_val(paper) };
            self.weight += weight;
            let state = Arc::new(state.clone());
            self.keyframes.push_back(Keyframe { state, weight });
            self.trim();
        }
    }

    /// Notes that a time has been reached, and says whether it is the first time.
    pub(crate) fn reach(&mut self, clock: u64) -> bool {
        let is_new = clock > self.end;
        self.end = self.end.max(clock);
        is_new
    }

    pub(crate) fn record(&mut self, clock: u64, input: Input) {
        self.discard_after(clock);
        self.weight += input.weight();
        self.inputs.push_back((clock, input));
        self.trim();
    }

    /// Forgets the future. A keyframe of this very time goes too, since more inputs may come.
    pub(crate) fn discard_after(&mut self, clock: u64) {
        while let Some(keyframe) = self.keyframes.pop_back_if(|it| it.state.clock() >= clock) {
            self.weight -= keyframe.weight;
        }
        while let Some((_, input)) = self.inputs.pop_back_if(|(time, _)| *time > clock) {
            self.weight -= input.weight();
        }
        for times in [&mut self.marks, &mut self.stops] {
            times.0.retain(|&time| time <= clock);
        }
        self.end = clock;
    }

    fn trim(&mut self) {
        loop {
            let start = self.start().unwrap_or(self.end);
            while let Some((_, input)) = self.inputs.pop_front_if(|(time, _)| *time <= start) {
                self.weight -= input.weight();
            }
            match self.keyframes.pop_front_if(|_| self.weight > MEMORY_BUDGET) {
                Some(keyframe) => self.weight -= keyframe.weight,
                None => return,
            }
        }
    }

    /// Runs a state as [`SessionState::run`] does, but not past a recorded input, and applies those due.
    pub(crate) fn play(
        &self,
        state: &mut SessionState,
        until: u64,
        traps: &Traps,
        probe: Option<&mut dyn Probe>,
    ) -> Events {
        self.play_by(state, until, |state, until| state.run(until, traps, probe))
    }

    /// The same with some other way to run the state until a time.
    pub(crate) fn play_by(
        &self,
        state: &mut SessionState,
        until: u64,
        run: impl FnOnce(&mut SessionState, u64) -> Events,
    ) -> Events {
        let mut inputs = self.inputs_after(state.clock()).peekable();
        let until = inputs.peek().map_or(until, |(time, _)| until.min(*time));
        let events = run(state, until);
        while let Some((_, input)) = inputs.next_if(|(time, _)| *time <= state.clock()) {
            state.apply(input);
        }
        events
    }

    /// Replays without a stop.
    pub(crate) fn play_until(
        &self,
        state: &mut SessionState,
        until: u64,
        mut probe: Option<&mut dyn Probe>,
    ) {
        let traps = state.traps();
        while state.clock() < until {
            let probe = probe.as_mut().map(|probe| &mut **probe as &mut dyn Probe);
            self.play(state, until, &traps, probe);
        }
        state.notices.clear();
    }

    /// The state as it was at the first instruction boundary from a time on, if history goes back so far.
    pub(crate) fn state_at(&self, clock: u64) -> Option<SessionState> {
        let mut state = self.keyframes_until(clock).next()?.clone();
        self.play_until(&mut state, clock, None);
        Some(state)
    }
}
