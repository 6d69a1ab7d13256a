//! Goes back in time, by replaying history from a keyframe.

use std::ops::RangeInclusive;

use super::Session;
use crate::debug::{self, DisplayTracker, LONGEST_DISPLAY};
use crate::world::World;
use crate::{DebugError, Write};

impl Session {
    /// The times that [`Self::seek`] can reach. After going back, the end lies ahead.
    pub fn timeline(&self) -> RangeInclusive<u64> {
        self.history.start().unwrap_or(self.world.clock())..=self.history.end()
    }

    /// Goes to a time on the timeline, or to its nearer end.
    ///
    /// Running on from there replays the recorded keys and loads, until there is a new input.
    pub fn seek(&mut self, clock: u64) {
        let timeline = self.timeline();
        if let Some(world) = self
            .history
            .world_at(clock.clamp(*timeline.start(), *timeline.end()))
        {
            self.world = world;
            self.debugger.goal = None;
            self.debugger.last_hit = None;
            self.adopt_world();
        }
    }

    /// Goes back some T-states, or as far as history does.
    pub fn rewind(&mut self, t_states: u64) {
        self.seek(self.world.clock().saturating_sub(t_states));
    }

    /// Makes the present the end of the timeline, with no key left down.
    pub fn discard_future(&mut self) {
        self.history.discard_after(self.world.clock());
        self.debugger.forget_after(self.world.clock());
        self.release_all();
    }

    /// Goes back one instruction, and pauses.
    pub fn back(&mut self) -> Result<(), DebugError> {
        let now = self.world.clock();
        // One display's length brings the tracker into step, and a step may span another.
        let mut world = self
            .world_before(3 * LONGEST_DISPLAY)
            .ok_or(DebugError::NoHistory)?;
        let mut finder = self.debugger.boundary_finder(world.clock(), now);
        self.history.play_until(&mut world, now, Some(&mut finder));
        let target = self.debugger.previous_stop(&finder);
        self.debugger.display = Some(finder.into_tracker());
        self.debugger.mark(&self.world);
        self.seek(target);
        self.pause();
        Ok(())
    }

    /// Goes back to the last start of a BASIC line, and pauses.
    pub fn back_line(&mut self) -> Result<(), DebugError> {
        self.require_hooks()?;
        let mut end = self.world.clock();
        let target = self.history.keyframes_until(end).find_map(|keyframe| {
            self.last_line_start(keyframe, std::mem::replace(&mut end, keyframe.clock()))
        });
        self.seek(target.ok_or(DebugError::NoEarlierLine)?);
        self.pause();
        Ok(())
    }

    /// The write that gave a byte its value, if history goes back so far.
    ///
    /// Beyond the last few seconds it passes over stretches at whose end the byte was unchanged.
    pub fn last_write(&self, address: u16) -> Option<Write> {
        debug::last_write(&self.history, &self.world, address)
    }

    /// Works out whether the machine is in the display's code, if nothing has been following it.
    pub(super) fn find_track(&mut self) {
        if self.debugger.display.is_none() {
            self.debugger.display = Some(self.track());
        }
    }

    pub(super) fn track(&self) -> DisplayTracker {
        self.debugger.display.clone().unwrap_or_else(|| {
            let mut tracker = DisplayTracker::default();
            if let Some(mut world) = self.world_before(LONGEST_DISPLAY) {
                self.history
                    .play_until(&mut world, self.world.clock(), Some(&mut tracker));
            }
            tracker
        })
    }

    /// The world some time ago, or as long ago as history allows.
    fn world_before(&self, t_states: u64) -> Option<World> {
        let now = self.world.clock();
        let start = self.history.start().filter(|&start| start < now)?;
        self.history
            .world_at(now.saturating_sub(t_states).max(start))
    }

    fn last_line_start(&self, keyframe: &World, end: u64) -> Option<u64> {
        let (mut world, traps, now) = (keyframe.clone(), keyframe.traps(), self.world.clock());
        let is_line_start = |world: &World| world.is_at_program_line() && world.clock() < now;
        let mut found = is_line_start(&world).then(|| world.clock());
        while world.clock() < end {
            self.history.play(&mut world, end, &traps, None);
            if is_line_start(&world) {
                found = Some(world.clock());
            }
        }
        found
    }
}
