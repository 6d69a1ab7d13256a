//! Knows whether a machine holds work that is nowhere else, and sets it aside before it is replaced.

use std::path::PathBuf;

use zeddy_basic::{charset, keyword};
use zeddy_machine::Joystick;

use super::{Checkpoint, Session};
use crate::basic;
use crate::world::{Activity, Input, is_only_shift};

/// Machines that nobody collects stop piling up at this number.
const MOST_SET_ASIDE: usize = 16;

/// A machine as it was left, to keep.
#[derive(Clone)]
pub struct LeftMachine {
    /// All of it.
    pub checkpoint: Checkpoint,
    /// The file that its tape came from.
    pub tape_file: Option<PathBuf>,
    /// Whether the user had typed or played since it was opened or saved.
    pub has_unsaved_work: bool,
    /// Whether that work includes the program's lines, which no amount of play may push out.
    pub has_unsaved_program: bool,
}

#[derive(Clone, Default)]
pub(super) struct Unsaved {
    has_work: bool,
    /// The machine at its last prompt, for as long as it has lines that the user has not saved.
    with_program: Option<Box<LeftMachine>>,
    /// A checksum of the program, while the editor holds a line that may change it.
    before_edit: Option<u32>,
    /// Set from the opening of a tape until the user does anything.
    is_untouched: bool,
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
        self.is_untouched &= !is_work;
        self.user_inputs += u64::from(is_work);
    }

    /// The machine has been emptied or replaced.
    pub(super) fn start_afresh(&mut self) {
        self.note_save();
        (self.before_edit, self.is_untouched) = (None, false);
    }

    /// The keys that load a tape are not the user's.
    pub(super) fn note_opening(&mut self) {
        (self.has_work, self.is_untouched) = (false, true);
    }

    pub(super) fn note_save(&mut self) {
        (self.has_work, self.with_program) = (false, None);
    }

    pub(super) fn forget_typed_line(&mut self) {
        self.before_edit = None;
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.is_untouched
    }

    fn queue(&mut self, left: LeftMachine) {
        let clock = |left: &LeftMachine| left.checkpoint.machine().clock();
        // One step may be made of several, such as a new game that has to open its tape.
        if self.set_aside.last().map(clock) == Some(clock(&left)) {
            return;
        }
        if self.set_aside.len() == MOST_SET_ASIDE {
            let played = self.set_aside.iter().position(|it| !it.has_unsaved_program);
            self.set_aside.remove(played.unwrap_or(0));
        }
        self.set_aside.push(left);
    }
}

impl Session {
    /// The machine as it is now, to keep.
    pub fn as_left(&self) -> LeftMachine {
        LeftMachine {
            checkpoint: self.checkpoint(),
            tape_file: self.tape_file.clone(),
            has_unsaved_work: self.unsaved.has_work,
            has_unsaved_program: self.unsaved.with_program.is_some(),
        }
    }

    /// Goes on with a machine that was left. The present one is set aside.
    pub fn take_up(&mut self, left: &LeftMachine) {
        self.set_aside();
        self.restore(&left.checkpoint);
        self.set_tape_file(left.tape_file.as_deref());
        self.unsaved.start_afresh();
        self.unsaved.has_work = left.has_unsaved_work;
        self.unsaved.with_program = left.has_unsaved_program.then(|| left.clone().into());
        self.follow_editor();
    }

    /// Sets the machine aside for [`Self::take_set_aside`], unless there is nothing in it. Resetting,
    /// opening, rebuilding and loading a snapshot do so by themselves, and [`Self::restore`] does not.
    pub fn set_aside(&mut self) {
        self.set_aside_wrecked_program();
        let is_blank = match self.activity() {
            Activity::Booting => true,
            activity => {
                let has_program = !basic::memory(self.machine()).program_area().is_empty();
                activity.is_editor() && !has_program && !self.unsaved.has_work
            }
        };
        if !is_blank {
            self.unsaved.queue(self.as_left());
        }
    }

    /// Notes whether the last line that was entered has changed the program. Comparing it with its
    /// file would not do, since many games keep their score in a REM.
    pub(super) fn follow_editor(&mut self) {
        if self.activity() != Activity::Waiting || self.is_in_input() {
            return;
        }
        let lines = self.memory().program_area();
        let (is_empty, checksum) = (lines.is_empty(), crc32fast::hash(lines));
        let is_edited = self.unsaved.before_edit.is_some_and(|it| it != checksum);
        let first_code = basic::typed(self.machine()).find(|&code| code != charset::SPACE);
        let may_edit = |code: u8| code == keyword::POKE || charset::to_char(code).is_ascii_digit();
        self.unsaved.before_edit = first_code.is_some_and(may_edit).then_some(checksum);
        if is_empty {
            self.set_aside_lost_program();
        } else if is_edited || first_code.is_none() && self.unsaved.with_program.is_some() {
            self.note_unsaved_program();
        }
    }

    /// Writes bytes that the user has chosen. Within the program's lines, they are an edit.
    pub fn edit_memory(&mut self, address: u16, bytes: &[u8]) {
        let before = crc32fast::hash(self.memory().program_area());
        self.poke(address, bytes);
        let lines = self.memory().program_area();
        if !lines.is_empty() && crc32fast::hash(lines) != before {
            self.note_unsaved_program();
        }
    }

    fn note_unsaved_program(&mut self) {
        self.unsaved.has_work = true;
        self.unsaved.with_program = Some(Box::new(LeftMachine {
            has_unsaved_program: true,
            ..self.as_left()
        }));
    }

    /// Sets an unsaved program aside as it was at the last prompt, if a crash has since broken its lines.
    pub fn set_aside_wrecked_program(&mut self) {
        let shape = |machine| {
            let lines = basic::memory(machine).lines();
            lines.map(|line| (line.number, line.body.len()))
        };
        let earlier = self.unsaved.with_program.as_ref();
        // While the editor stores a line, the others are on the move.
        if self.unsaved.before_edit.is_none()
            && earlier.is_some_and(|it| shape(it.checkpoint.machine()).ne(shape(self.machine())))
        {
            self.set_aside_lost_program();
        }
    }

    /// NEW, LOAD or a crash has taken the program. If it was not saved, it is set aside as it was.
    pub(super) fn set_aside_lost_program(&mut self) {
        if let Some(left) = self.unsaved.with_program.take() {
            self.unsaved.queue(*left);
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
