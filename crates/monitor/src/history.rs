//! The recent past, as copies of the world at intervals and the inputs between them.
//!
//! The world at a time includes every input made at that time.

use std::collections::VecDeque;
use std::sync::Arc;

use zeddy_machine::{CLOCK_HZ, Probe, Traps};

use crate::world::{Events, Input, World};

/// The oldest history is dropped to stay under this many bytes.
const MEMORY_BUDGET: usize = 44 * 1024 * 1024;
/// Keyframes are spaced so that the budget lasts this long: two seconds apart for a plain machine.
const SPAN: u64 = 13 * 60 * CLOCK_HZ;

#[derive(Clone)]
struct Keyframe {
    world: Arc<World>,
    weight: usize,
}

impl Keyframe {
    fn clock(&self) -> u64 {
        self.world.clock()
    }

    fn next_is_due(&self, clock: u64) -> bool {
        clock >= self.clock() + SPAN / MEMORY_BUDGET as u64 * self.world.weight() as u64
    }
}

#[derive(Clone, Default)]
pub(crate) struct History {
    keyframes: VecDeque<Keyframe>,
    inputs: VecDeque<(u64, Input)>,
    /// The latest time reached, which lies ahead after going back.
    end: u64,
    weight: usize,
}

impl History {
    pub(crate) fn start(&self) -> Option<u64> {
        self.keyframes.front().map(Keyframe::clock)
    }

    pub(crate) fn end(&self) -> u64 {
        self.end
    }

    /// The keyframes up to a time, newest first.
    pub(crate) fn keyframes_until(&self, clock: u64) -> impl Iterator<Item = &World> {
        let count = self
            .keyframes
            .partition_point(|keyframe| keyframe.clock() <= clock);
        self.keyframes
            .range(..count)
            .rev()
            .map(|keyframe| &*keyframe.world)
    }

    /// The inputs after a time, oldest first.
    pub(crate) fn inputs_after(&self, clock: u64) -> impl Iterator<Item = &(u64, Input)> {
        self.inputs
            .range(self.inputs.partition_point(|(time, _)| *time <= clock)..)
    }

    /// Notes a world that is about to run, when it can have no more inputs at its present time.
    pub(crate) fn observe(&mut self, world: &World) {
        let last = self.keyframes.back();
        if last.is_none_or(|last| last.next_is_due(world.clock())) {
            let paper = world.machine.paper();
            let is_shared =
                last.is_some_and(|last| std::ptr::eq(last.world.machine.paper(), paper));
            let weight = world.weight() + if is_shared { 0 } else { size_of_val(paper) };
            self.weight += weight;
            self.keyframes.push_back(Keyframe {
                world: Arc::new(world.clone()),
                weight,
            });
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
        while let Some(keyframe) = self
            .keyframes
            .pop_back_if(|keyframe| keyframe.clock() >= clock)
        {
            self.weight -= keyframe.weight;
        }
        while let Some((_, input)) = self.inputs.pop_back_if(|(time, _)| *time > clock) {
            self.weight -= input.weight();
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

    /// Runs a world as [`World::run`] does, but not past a recorded input, and applies those due.
    pub(crate) fn play(
        &self,
        world: &mut World,
        until: u64,
        traps: &Traps,
        probe: Option<&mut dyn Probe>,
    ) -> Events {
        let mut inputs = self.inputs_after(world.clock()).peekable();
        let until = inputs.peek().map_or(until, |(time, _)| until.min(*time));
        let events = world.run(until, traps, probe);
        while let Some((_, input)) = inputs.next_if(|(time, _)| *time <= world.clock()) {
            world.apply(input);
        }
        events
    }

    /// Replays without a stop.
    pub(crate) fn play_until(
        &self,
        world: &mut World,
        until: u64,
        mut probe: Option<&mut dyn Probe>,
    ) {
        let traps = world.traps();
        while world.clock() < until {
            let probe = probe.as_mut().map(|probe| &mut **probe as &mut dyn Probe);
            self.play(world, until, &traps, probe);
        }
        world.notices.clear();
    }

    /// The world as it was at the first instruction boundary from a time on, if history goes back so far.
    pub(crate) fn world_at(&self, clock: u64) -> Option<World> {
        let mut world = self.keyframes_until(clock).next()?.clone();
        self.play_until(&mut world, clock, None);
        Some(world)
    }
}
