//! Knows whether a machine holds work that is nowhere else.

use zeddy_machine::Joystick;

use super::KeptMachine;
use super::store::Store;
use crate::state::{Input, is_only_shift};

#[derive(Clone, Default)]
pub(crate) struct UnsavedWork {
    pub(super) has_work: bool,
    /// The machine at its last prompt, for as long as it has lines that the user has not saved.
    pub(super) with_program: Option<Box<KeptMachine>>,
    /// A checksum of the program, while the editor holds a line that may change it.
    pub(super) before_edit: Option<u32>,
    /// Whether the user has changed the program's lines, even if they have saved it since.
    pub(super) has_edited: bool,
    /// Set from the opening of a tape until the user does anything.
    is_untouched: bool,
    pub(super) user_inputs: u64,
    pub(super) store: Store,
}

impl UnsavedWork {
    pub(crate) fn note(&mut self, input: &Input) {
        let is_work = match input {
            // SHIFT alone is not work, since it goes down with any of the window's shortcuts that has Shift.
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
    pub(crate) fn start_afresh(&mut self) {
        self.note_save();
        (self.before_edit, self.is_untouched, self.has_edited) = (None, false, false);
    }

    /// The keys that load a tape are not the user's.
    pub(crate) fn note_opening(&mut self) {
        (self.has_work, self.is_untouched) = (false, true);
    }

    pub(crate) fn note_save(&mut self) {
        (self.has_work, self.with_program) = (false, None);
    }

    /// Pasted lines may change the program without passing through the editor.
    pub(crate) fn expect_edit(&mut self, checksum: u32) {
        self.before_edit = Some(checksum);
    }

    pub(crate) fn forget_typed_line(&mut self) {
        self.before_edit = None;
    }

    pub(crate) fn is_untouched(&self) -> bool {
        self.is_untouched
    }

    /// NEW, LOAD or a crash has taken the program. If it was not saved, it is kept as it was.
    pub(crate) fn keep_lost_program(&mut self) {
        if let Some(kept) = self.with_program.take() {
            self.store.add_replaced(*kept);
        }
    }
}
