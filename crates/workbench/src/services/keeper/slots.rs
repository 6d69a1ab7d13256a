//! Saves to a slot in a way that can be undone, since F3 is next to F4.

use std::path::PathBuf;

use anyhow::{Context, Result};
use zeddy_session::{KeptMachine, SessionState};

use super::writer::{Occasion, Writer};
use super::{Keeper, shortcut};
use crate::event::Event;
use crate::shared::Shared;
use crate::shared::failure;

/// One of a game's save slots.
#[derive(Clone)]
pub(crate) struct Slot {
    pub(crate) path: PathBuf,
    /// From 1.
    pub(crate) number: usize,
}

impl Slot {
    /// Returns the file of the kept machine that the slot held before, if it held one.
    fn write(
        &self,
        new: &SessionState,
        shared: &mut Shared,
        writer: &mut Writer,
    ) -> Result<Option<PathBuf>> {
        let (files, session) = (shared.files(), &mut shared.session);
        let kept = match session.read_snapshot(&self.path) {
            Ok(state) => {
                let old = KeptMachine {
                    state,
                    tape_file: session.copy_to_keep().tape_file,
                    has_unsaved_work: true,
                    has_unsaved_program: false,
                };
                let kept = writer.keep_beside(&old);
                Some(kept.with_context(|| format!("Slot {} is left as it was", self.number))?)
            }
            Err(_) => None,
        };
        let bytes = new.to_snapshot();
        let written = files
            .make_folders(&self.path.with_file_name(""))
            .and_then(|()| match kept {
                Some(_) => files.write(&self.path, &bytes),
                // It gets a backup, as it may hold a machine that needs another ROM or a later Zeddy.
                None => session.write_file(&self.path, &bytes),
            });
        written.map_err(|error| failure(&self.path, &error))?;
        Ok(kept)
    }
}

impl Keeper {
    pub(super) fn save_to(&mut self, slot: Slot, shared: &mut Shared) {
        self.keep_replaced(shared);
        let (number, now) = (slot.number, shared.session.now().clone());
        let written = slot.write(&now, shared, &mut self.writer);
        let Some(old) = shared.actions.report(written) else {
            return;
        };
        let mut news = format!("Saved to slot {number}; F4 restores it");
        if let Some(old) = old {
            news += &format!(", and {} undoes this", shortcut());
            self.from_slots.insert(old, slot);
            self.start_from_newest();
            // After a crash, the newest file must be the running machine's and not the slot's.
            let machine = shared.session.copy_to_keep();
            self.writer.write(machine, Occasion::StillRunning);
        }
        shared.actions.announce(Event::SlotChanged);
        shared.actions.tell(news);
    }

    pub(super) fn undo_save(&mut self, slot: &Slot, old: &KeptMachine, shared: &mut Shared) {
        let written = slot.write(&old.state, shared, &mut self.writer);
        if let Some(undone) = shared.actions.report(written) {
            self.visited.extend(undone);
            self.refresh();
            shared.actions.announce(Event::SlotChanged);
            let number = slot.number;
            (shared.actions).tell(format_args!("Slot {number} is as it was, and is restored"));
        }
    }
}
