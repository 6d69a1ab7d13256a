//! Sees a newly opened tape through its LOAD, and starts a program that does not start itself.

use serde::{Deserialize, Serialize};
use zeddy_basic::{Line, sysvar};
use zeddy_tape::Entry;

use super::activity::Activity;
use super::{Motor, World, input};
use crate::Notice;

/// What to do with a program that does not start itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    /// Type RUN, or GOTO 1 if it carries variables.
    #[default]
    Run,
    /// Nothing.
    LoadOnly,
}

impl World {
    fn opening_entry(&self) -> Option<&Entry> {
        self.host.opening?;
        self.tape.as_ref()?.entries().first()
    }

    /// Without hooks, the only sign that a load is complete is that its signal has been played.
    pub(super) fn opening_deadline(&self) -> Option<u64> {
        let end = self
            .opening_entry()
            .filter(|_| !self.firmware.is_known())?
            .end;
        let remaining = end.saturating_sub(self.machine.tape_position());
        self.machine
            .cassette()
            .is_playing()
            .then(|| self.machine.clock().saturating_add(remaining))
    }

    pub(super) fn finish_load(&mut self) {
        self.machine.stop_tape();
        self.host.motor = Motor::Automatic;
        if self.host.opening == Some(Start::Run)
            && let Some(command) = self.start_command()
        {
            self.host
                .typist
                .push_first(input::entered(command).into_iter());
        }
        self.host.opening = None;
    }

    fn start_command(&self) -> Option<&'static str> {
        let image = self.opening_entry()?.program.memory();
        // NXTLIN may point outside the image, so only the machine knows what BASIC finds there.
        let next_line = self
            .machine
            .peek_word(image.word(sysvar::NXTLIN))
            .swap_bytes();
        if next_line <= Line::MAX_NUMBER || image.lines().next().is_none() {
            return None;
        }
        Some(match image.variables().next() {
            Some(_) => "GOTO 1",
            None => "RUN",
        })
    }

    /// Gives up on a load that has been broken off, or has run out of tape.
    pub(super) fn check_opening(&mut self) {
        let length = self.machine.cassette().length();
        let has_started = self.machine.tape_position() > 0;
        let cause = if self.host.opening.is_none() {
            return;
        } else if self.machine.tape_position() >= length && !self.host.typist.is_busy() {
            "the tape has ended"
        } else if has_started && self.host.status.activity == Activity::Waiting {
            "LOAD was broken off"
        } else {
            return;
        };
        self.host.opening = None;
        self.notices.push(Notice::NotLoaded {
            cause: cause.to_owned(),
        });
    }
}
