//! Knows whether a machine holds work that is nowhere else, and sets it aside before it is replaced.

use std::path::PathBuf;

use zeddy_machine::Joystick;

use super::{Checkpoint, Session};
use crate::basic;
use crate::world::{Activity, Input, is_only_shift};

/// Machines that nobody collects stop piling up at this number.
const MOST_SET_ASIDE: usize = 4;

/// A machine as it was left, to keep.
#[derive(Clone)]
#[non_exhaustive]
pub struct LeftMachine {
    /// All of it.
    pub checkpoint: Checkpoint,
    /// The file that its tape came from.
    pub tape_file: Option<PathBuf>,
    /// Whether the user had typed or played since it was opened or saved.
    pub has_unsaved_work: bool,
}

#[derive(Clone, Default)]
pub(super) struct Unsaved {
    pub(super) has_work: bool,
    user_inputs: u64,
    /// Oldest first.
    set_aside: Vec<LeftMachine>,
}

impl Unsaved {
    pub(super) fn note(&mut self, input: &Input) {
        let is_work = match input {
            // It goes down with every shortcut that has Shift in it.
            Input::Press(keys) => !is_only_shift(*keys),
            Input::Joystick(joystick) => *joystick != Joystick::NONE,
            Input::Type(_) | Input::Poke { .. } | Input::SetCpu(_) => true,
            _ => false,
        };
        self.has_work |= is_work;
        self.user_inputs += u64::from(is_work);
    }
}

impl Session {
    /// The machine as it is now, to keep.
    pub fn as_left(&self) -> LeftMachine {
        LeftMachine {
            checkpoint: self.checkpoint(),
            tape_file: self.tape_file.clone(),
            has_unsaved_work: self.unsaved.has_work,
        }
    }

    /// Goes on with a machine that was left. The present one is set aside.
    pub fn take_up(&mut self, left: &LeftMachine) {
        self.set_aside();
        self.restore(&left.checkpoint);
        self.set_tape_file(left.tape_file.as_deref());
        self.unsaved.has_work = left.has_unsaved_work;
    }

    /// Sets the machine aside for [`Self::take_set_aside`], unless there is nothing in it. Resetting,
    /// opening, rebuilding and loading a snapshot do so by themselves, and [`Self::restore`] does not.
    pub fn set_aside(&mut self) {
        let is_blank = match self.activity() {
            Activity::Booting => true,
            activity => {
                let has_program = !basic::memory(self.machine()).program_area().is_empty();
                activity.is_editor() && !has_program && !self.unsaved.has_work
            }
        };
        if !is_blank {
            let left = self.as_left();
            let (now, earlier) = (self.machine().clock(), &mut self.unsaved.set_aside);
            // One step may be made of several, such as a new game that has to open its tape.
            if earlier
                .last()
                .is_none_or(|it| it.checkpoint.machine().clock() != now)
            {
                earlier.truncate(MOST_SET_ASIDE - 1);
                earlier.push(left);
            }
        }
    }

    /// The machines that have been set aside since the last call, oldest first.
    pub fn take_set_aside(&mut self) -> Vec<LeftMachine> {
        std::mem::take(&mut self.unsaved.set_aside)
    }

    /// A count that rises whenever the user types, plays or pokes.
    pub fn user_inputs(&self) -> u64 {
        self.unsaved.user_inputs
    }
}
