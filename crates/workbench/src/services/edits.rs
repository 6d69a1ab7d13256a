//! The bytes that the user has changed in the panes, so that each change can be undone.

use egui::Key;

use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::service::Service;
use crate::shared::Shared;

pub(crate) const UNDO: Hotkey =
    Hotkey::command(Key::Z, "Undo a poke or a Checkers turn", |actions| {
        actions.ask(Command::Undo)
    })
    .repeating();
pub(crate) const REDO: Hotkey =
    Hotkey::command(Key::Y, "Redo it", |actions| actions.ask(Command::Redo)).repeating();

pub(crate) enum Command {
    /// Writes bytes to their addresses, as one change.
    Poke(Vec<(u16, u8)>),
    /// The same, where a change to the program's lines is work that must be kept.
    Edit(Vec<(u16, u8)>),
    /// With no change to go back over, each of these is announced.
    Undo,
    Redo,
    /// Memory has moved on, so that the old bytes would no longer make sense.
    Forget,
}

/// One byte of a change.
struct Written {
    address: u16,
    old: u8,
    new: u8,
}

#[derive(Default)]
pub(crate) struct Edits {
    done: Vec<Vec<Written>>,
    undone: Vec<Vec<Written>>,
}

impl Edits {
    pub(crate) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        match command {
            Command::Poke(bytes) => self.write(&bytes, false, shared),
            Command::Edit(bytes) => self.write(&bytes, true, shared),
            Command::Undo if let Some(change) = self.done.pop() => {
                self.undone.extend(reverse(change, shared))
            }
            Command::Redo if let Some(change) = self.undone.pop() => {
                self.done.extend(reverse(change, shared))
            }
            Command::Undo => {
                self.undone.clear();
                shared.actions.announce(Event::Undo);
            }
            Command::Redo => shared.actions.announce(Event::Redo),
            Command::Forget => *self = Self::default(),
        }
    }

    fn write(&mut self, bytes: &[(u16, u8)], is_work: bool, shared: &mut Shared) {
        let (session, mut change) = (&mut shared.session, Vec::new());
        for &(address, byte) in bytes {
            let old = session.machine().peek(address);
            if is_work {
                session.edit_memory(address, &[byte]);
            } else {
                session.poke(address, &[byte]);
            }
            let new = session.machine().peek(address);
            change.extend((new != old).then_some(Written { address, old, new }));
        }
        if !change.is_empty() {
            self.done.push(change);
            self.undone.clear();
        }
    }
}

/// Puts the old bytes back, and gives the change that that is. A byte that the program has since
/// written is the program's again, and then nothing is done.
fn reverse(change: Vec<Written>, shared: &mut Shared) -> Option<Vec<Written>> {
    let is_overwritten = |it: &&Written| shared.session.machine().peek(it.address) != it.new;
    if let Some(byte) = change.iter().find(is_overwritten) {
        let address = shared.preferences.radix.address(byte.address);
        shared.actions.tell(format!(
            "The byte at {address} has changed since, so it stays as it is"
        ));
        return None;
    }
    let write_back = |Written { address, old, new }| {
        shared.session.poke(address, &[old]);
        Written {
            address,
            old: new,
            new: old,
        }
    };
    Some(change.into_iter().map(write_back).collect())
}

impl Service for Edits {
    fn handle(&mut self, event: &Event, _: &mut Shared) {
        if matches!(event, Event::Started) {
            *self = Self::default();
        }
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        &[UNDO, REDO]
    }
}
