//! Copies of the machine, made before anything replaces it, so that no step costs a user their work.

mod edited;
mod folder;
mod slots;
mod store;
mod unsaved;

use std::path::PathBuf;

use zeddy_basic::{charset, keyword};

use crate::state::Input;
use crate::{Activity, Session, SessionState, basic};
pub use folder::{KeptFolder, KeptLabel};
pub use slots::{Slot, SlotError};
pub use store::{Batch, KeepError, KeptId, Written};
pub(crate) use unsaved::UnsavedWork;

/// A copy of a machine, to keep.
#[derive(Clone)]
pub struct KeptMachine {
    /// All of it.
    pub state: SessionState,
    /// The file that its tape came from.
    pub tape_file: Option<PathBuf>,
    /// Whether the user had typed or played since it was opened or saved.
    pub has_unsaved_work: bool,
    /// Whether that work includes the program's lines, which no amount of play may push out.
    pub has_unsaved_program: bool,
}

impl KeptMachine {
    /// A machine that is safely in a file.
    pub(crate) fn saved(state: SessionState, tape_file: Option<PathBuf>) -> Self {
        Self {
            state,
            tape_file,
            has_unsaved_work: false,
            has_unsaved_program: false,
        }
    }
}

impl Session {
    /// The machine as it is now, with what is known of the user's work in it.
    pub fn copy_to_keep(&self) -> KeptMachine {
        KeptMachine {
            state: self.now().clone(),
            tape_file: self.deck.tape_file.clone(),
            has_unsaved_work: self.timeline.unsaved.has_work,
            has_unsaved_program: self.timeline.unsaved.with_program.is_some(),
        }
    }

    /// A count that rises whenever the user types, plays or pokes.
    pub fn user_inputs(&self) -> u64 {
        self.timeline.unsaved.user_inputs
    }
}

/// Makes copies of a session's machine, and brings them back.
pub struct Keeping<'a>(pub(crate) &'a mut Session);

impl Keeping<'_> {
    /// Goes on with a copy, and keeps a copy of the present machine.
    pub fn bring_back(&mut self, kept: &KeptMachine) {
        self.keep_copy();
        self.go_on_with(kept);
    }

    /// Goes on with a copy, and drops the present machine.
    pub fn go_on_with(&mut self, kept: &KeptMachine) {
        self.unsaved().start_afresh();
        self.0.restore(&kept.state);
        self.0.deck().set_file(kept.tape_file.as_deref());
        self.unsaved().has_work = kept.has_unsaved_work;
        self.unsaved().has_edited = kept.has_unsaved_program;
        self.unsaved().with_program = kept.has_unsaved_program.then(|| kept.clone().into());
        self.follow_editor();
    }

    /// Adds a copy to the [list](Self::list), unless there is nothing in the machine. Resetting,
    /// launching and loading a snapshot do so by themselves, and [`Session::restore`] does not.
    pub fn keep_copy(&mut self) {
        self.keep_program_if_wrecked();
        let now = self.0.now();
        let is_empty = !now.has_program() && !self.0.timeline.unsaved.has_work;
        if now.activity() == Activity::Booting || now.activity().is_editor() && is_empty {
            return;
        }
        let copy = self.0.copy_to_keep();
        self.store().add_replaced(copy);
    }

    /// Keeps an unsaved program as it was at the last prompt, if a crash has since broken its lines.
    pub fn keep_program_if_wrecked(&mut self) {
        let shape = |state| {
            let lines = SessionState::memory(state).lines();
            lines.map(|line| (line.number, line.body.len()))
        };
        let unsaved = &self.0.timeline.unsaved;
        // While the editor stores a line the others are being moved, and only seem to be broken.
        if unsaved.before_edit.is_none()
            && let Some(earlier) = &unsaved.with_program
            && shape(&earlier.state).ne(shape(self.0.now()))
        {
            self.unsaved().keep_lost_program();
        }
    }

    /// Switches the machine off without keeping it, unless it has lines that are saved nowhere.
    pub fn discard(&mut self) {
        if self.unsaved().with_program.is_none() {
            self.unsaved().start_afresh();
            self.0.timeline.input(Input::Reset);
        }
    }

    /// The machine is about to be emptied or replaced.
    pub(crate) fn before_replacing(&mut self) {
        self.keep_copy();
        self.unsaved().start_afresh();
    }

    /// Notes whether the last line that was entered has changed the program. Comparing it with its
    /// file would not do, since many games keep their score in a REM.
    pub(crate) fn follow_editor(&mut self) {
        let now = self.0.now();
        if now.activity() != Activity::Waiting || now.is_in_input() {
            return;
        }
        let (has_program, checksum) = (now.has_program(), now.checksum_of_lines());
        let first_code = basic::typed(&now.machine).find(|&code| code != charset::SPACE);
        let may_edit = |code: u8| code == keyword::POKE || charset::to_char(code).is_ascii_digit();
        let may_edit = first_code.is_some_and(may_edit) || now.automation.typist.has_pasted_line();
        let unsaved = self.unsaved();
        let is_edited = unsaved.before_edit.is_some_and(|it| it != checksum);
        unsaved.before_edit = may_edit.then_some(checksum);
        if !has_program {
            unsaved.keep_lost_program();
        } else if is_edited || first_code.is_none() && unsaved.with_program.is_some() {
            self.note_unsaved_program();
        }
    }

    pub(crate) fn note_unsaved_program(&mut self) {
        self.unsaved().has_work = true;
        self.unsaved().has_edited = true;
        self.unsaved().with_program = Some(Box::new(KeptMachine {
            has_unsaved_program: true,
            ..self.0.copy_to_keep()
        }));
    }

    fn unsaved(&mut self) -> &mut UnsavedWork {
        &mut self.0.timeline.unsaved
    }
}
