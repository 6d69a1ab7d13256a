//! What the firmware is doing: told by its hooks, or guessed from memory on an unknown ROM.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use zeddy_basic::sysvar;
use zeddy_machine::{Machine, Probe, Stop, Traps};

use crate::basic;
use crate::hooks::Hook;

/// An unknown ROM's editor is taken to be waiting once nothing has changed for this many frames.
const STILL_FRAMES: u32 = 5;
/// A ROM that is not ZX81 BASIC is given this many frames to start.
const PLAIN_START_FRAMES: u32 = 150;

/// What the firmware is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// It has just been switched on.
    #[default]
    Booting,
    /// Its editor waits for a key: at the command line, at an INPUT or after a report.
    Waiting,
    /// Its editor is busy with a key.
    Editing,
    /// It runs a program or a command.
    Running,
    /// LOAD listens to the tape.
    Loading,
    /// SAVE writes to the tape.
    Saving,
    /// The ROM is unknown, and memory does not look like BASIC's.
    Unknown,
}

impl Activity {
    /// Whether keys are meant for the editor and not for a program.
    pub(crate) fn is_editor(self) -> bool {
        matches!(self, Self::Booting | Self::Waiting | Self::Editing)
    }
}

/// The present activity, and how long it has lasted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub(crate) activity: Activity,
    /// The frames that have ended during this activity.
    pub(crate) frames: u32,
    fingerprint: u32,
    still_frames: u32,
}

impl Status {
    pub(crate) fn begin(&mut self, activity: Activity) {
        if activity != self.activity {
            (self.activity, self.frames) = (activity, 0);
        }
    }

    pub(crate) fn awaits_key(&self) -> bool {
        match self.activity {
            Activity::Unknown => self.frames >= PLAIN_START_FRAMES,
            activity => activity == Activity::Waiting,
        }
    }

    pub(crate) fn count_frame(&mut self) {
        self.frames = self.frames.saturating_add(1);
    }

    pub(crate) fn follow(&mut self, hook: Hook) {
        self.begin(match hook {
            Hook::EditorWait => Activity::Waiting,
            Hook::KeyTaken => Activity::Editing,
            Hook::LoadStart => Activity::Loading,
            Hook::SaveStart => Activity::Saving,
            Hook::LineAccepted | Hook::LineStart | Hook::TransferDone | Hook::UsrCall => {
                Activity::Running
            }
        });
    }

    /// Judges a ROM without hooks from one more frame.
    pub(crate) fn guess(&mut self, machine: &Machine, is_listening: bool) {
        let fingerprint = fingerprint(machine);
        if fingerprint == self.fingerprint {
            self.still_frames = self.still_frames.saturating_add(1);
        } else {
            (self.fingerprint, self.still_frames) = (fingerprint, 0);
        }
        self.begin(if is_listening {
            Activity::Loading
        } else if machine.rom().is_4k() || !basic::is_present(machine) {
            Activity::Unknown
        } else if !basic::has_cursor(machine) && basic::shown_report(machine).is_none() {
            Activity::Running
        } else if self.still_frames < STILL_FRAMES
            || self.activity != Activity::Waiting && is_writing(machine)
        {
            Activity::Editing
        } else {
            Activity::Waiting
        });
    }
}

/// A hash of the system variables, without those that the display routine keeps changing.
fn fingerprint(machine: &Machine) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for (start, end) in [
        (sysvar::ERR_NR, sysvar::LAST_K),
        (sysvar::NXTLIN, sysvar::FRAMES),
        (sysvar::COORDS, sysvar::CDFLAG),
        (sysvar::PRBUFF, sysvar::PROGRAM),
    ] {
        hasher.update(basic::memory(machine).between(start, end));
    }
    hasher.finalize()
}

/// Tries a copy of the machine for a frame, to see whether it is still at work on its program or
/// screen. Clearing the screen takes several frames, and changes no system variable meanwhile.
fn is_writing(machine: &Machine) -> bool {
    let mut trial = machine.clone();
    let mut watch = WriteWatch(sysvar::PROGRAM..machine.peek_word(sysvar::STKEND));
    trial.run_probed(u64::MAX, &Traps::new(), &mut watch) == Stop::Probe
}

struct WriteWatch(Range<u16>);

impl Probe for WriteWatch {
    fn write(&mut self, address: u16, _: u8, _: u8) -> bool {
        self.0.contains(&address)
    }
}
