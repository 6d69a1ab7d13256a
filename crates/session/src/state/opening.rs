//! Sees a newly opened tape through its LOAD, and starts a program that does not start itself.

use serde::{Deserialize, Serialize};
use zeddy_basic::{Line, sysvar};
use zeddy_tape::Entry;

use super::activity::Activity;
use super::{Motor, SessionState, input};
use crate::{Notice, zx80};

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

impl SessionState {
    /// Without hooks, the only sign that a load is complete is that its signal has been played.
    pub(super) fn opening_deadline(&self) -> Option<u64> {
        if self.automation.opening.is_none()
            || self.firmware.is_known()
            || !self.machine.cassette().is_playing()
        {
            return None;
        }
        let position = self.machine.tape_position();
        let entry = self.entries().iter().find(|entry| entry.end > position)?;
        Some(self.clock().saturating_add(entry.end - position))
    }

    pub(super) fn finish_load(&mut self) {
        self.machine.stop_tape();
        self.automation.motor = Motor::Automatic;
        if self.automation.opening == Some(Start::Run)
            && let Some(command) = self.start_command()
        {
            self.automation.typist.push_first(input::entered(&command));
        }
        self.automation.opening = None;
    }

    fn start_command(&self) -> Option<String> {
        let distance = |entry: &&Entry| entry.end.abs_diff(self.machine.tape_position());
        let image = self.entries().iter().min_by_key(distance)?.program.memory();
        if image.is_zx80() {
            return zx80::start_command(image);
        }
        // NXTLIN may point outside the image, so only the machine knows what BASIC finds there.
        let address = image.word(sysvar::NXTLIN);
        let next_line = self.machine.peek_word(address).swap_bytes();
        if next_line <= Line::MAX_NUMBER || image.lines().next().is_none() {
            return None;
        }
        Some(match image.variables().next() {
            Some(_) => "GOTO 1".to_owned(),
            None => "RUN".to_owned(),
        })
    }

    /// Gives up on a load that has been broken off, or has run out of tape.
    pub(super) fn check_opening(&mut self) {
        let cause = if self.automation.opening.is_none() || self.is_typing() {
            return;
        } else if self.machine.tape_position() >= self.machine.cassette().length() {
            "the tape has ended"
        } else if self.activity() == Activity::Waiting {
            "LOAD was broken off"
        } else {
            return;
        };
        self.automation.opening = None;
        let cause = cause.to_owned();
        self.notices.push(Notice::NotLoaded { cause });
    }
}
