//! Saves to a slot in a way that can be undone, since F3 is next to F4.

use zeddy_session::{KeptMachine, Slot};

use super::{Keeper, shortcut};
use crate::event::Event;
use crate::shared::Shared;

impl Keeper {
    pub(super) fn save_to(&mut self, slot: Slot, shared: &mut Shared) {
        self.keep_replaced(shared);
        self.writer.wait(shared);
        let now = shared.session.now().clone();
        let saved = shared.session.keeping().save_to(slot, &now, shared.date);
        let Some(displaced) = shared.actions.report(saved) else {
            return;
        };
        let mut news = format!("Saved to slot {}; F4 restores it", slot.number);
        if displaced.is_some() {
            news += &format!(", and {} undoes this", shortcut(shared));
            self.start_from_newest();
            // After a crash, the newest file must be the running machine's and not the slot's.
            shared.session.keeping().keep_running();
            self.writer.write_all(shared);
        }
        shared.actions.announce(Event::SlotChanged);
        shared.actions.tell(news);
    }

    pub(super) fn undo_save(&mut self, slot: Slot, old: &KeptMachine, shared: &mut Shared) {
        let saved = (shared.session.keeping()).save_to(slot, &old.state, shared.date);
        let Some(displaced) = shared.actions.report(saved) else {
            return;
        };
        if let Some(undone) = displaced {
            // Going further back must not put it in the slot again.
            shared.session.keeping().take_slot(&undone);
            self.visited.push(undone);
        }
        self.refresh(shared);
        shared.actions.announce(Event::SlotChanged);
        let number = slot.number;
        (shared.actions).tell(format_args!("Slot {number} is as it was, and is restored"));
    }
}
