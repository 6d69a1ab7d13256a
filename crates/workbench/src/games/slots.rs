//! Saves and restores snapshots: in four slots for each game, or in any file.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use egui::Key;
use zeddy_session::{GameId, Slot, Thumbnail};

use super::records::game_in;
use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::service::Service;
use crate::services::keeper;
use crate::shared::Shared;

pub(crate) const SAVE: Hotkey = Hotkey::plain(Key::F3, "Save the game in its slot", |actions| {
    actions.ask(Command::Save)
});
pub(crate) const RESTORE: Hotkey = Hotkey::plain(Key::F4, "Restore it from there", |actions| {
    actions.ask(Command::Restore)
});

pub(crate) enum Command {
    /// Makes this the slot that the next two use.
    Choose(usize),
    Save,
    /// If the game's slot is empty, this restores the general one of the same number.
    Restore,
    /// Restores a general slot, or one of another game's.
    RestoreOther(Slot),
    RestoreFile(PathBuf),
    /// Reads what the slots hold, for the pane to show.
    Preview,
}

/// What is in a slot.
pub(super) enum Preview {
    Empty,
    Unusable(String),
    Saved(Thumbnail, Option<SystemTime>),
}

#[derive(Default)]
pub(crate) struct Slots {
    pub(super) chosen: usize,
    /// The game's slots, and then the others that it may use. Empty until they are asked for, and
    /// again whenever they have changed.
    pub(super) previews: Vec<(Option<GameId>, [Preview; Slot::COUNT])>,
}

impl Slots {
    /// The chosen slot's, from 1.
    pub(crate) fn number(&self) -> usize {
        self.chosen + 1
    }

    /// The command that chooses the next slot, or the one before.
    pub(crate) fn stepping(&self, step: isize) -> Command {
        Command::Choose((self.chosen + Slot::COUNT).wrapping_add_signed(step) % Slot::COUNT)
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        let outcome = self.carry_out(command, shared);
        shared.actions.report(outcome);
    }

    fn carry_out(&mut self, command: Command, shared: &mut Shared) -> Result<()> {
        let (game, number) = (game_in(&shared.session), self.number());
        match command {
            Command::Choose(slot) => self.chosen = slot,
            Command::Save => {
                let slot = Slot { game, number };
                shared.actions.ask_first(keeper::Command::SaveTo(slot));
            }
            Command::Restore => {
                let own = Slot { game, number }.path(shared.session.setup())?;
                let general = Slot { game: None, number }.path(shared.session.setup())?;
                if shared.files().exists(&own) {
                    restore(&own, &format!("slot {number}"), shared)?;
                } else if shared.files().exists(&general) {
                    restore(&general, &format!("general slot {number}"), shared)?;
                } else {
                    let news = format!("Slot {number} is empty; F3 saves to it");
                    shared.actions.tell(news);
                }
            }
            Command::RestoreOther(slot @ Slot { game, number }) => {
                let kind = if game.is_some() { "shared" } else { "general" };
                let path = slot.path(shared.session.setup())?;
                restore(&path, &format!("{kind} slot {number}"), shared)?;
            }
            Command::RestoreFile(path) => restore(&path, &path.to_string_lossy(), shared)?,
            Command::Preview => {
                let games = game.into_iter().chain(game.and_then(GameId::first_part));
                let read = |game| (game, std::array::from_fn(|it| preview(game, it, shared)));
                self.previews = games.map(Some).chain([None]).map(read).collect();
            }
        }
        Ok(())
    }
}

impl Service for Slots {
    fn handle(&mut self, event: &Event, shared: &mut Shared) {
        if matches!(event, Event::GameChanged)
            && let Some(game) = game_in(&shared.session)
        {
            let claimed = shared.session.keeping().claim_shared_slots(game);
            shared.actions.report(claimed);
        }
        if matches!(event, Event::GameChanged | Event::SlotChanged) {
            self.previews.clear();
        }
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        &[SAVE, RESTORE]
    }
}

fn preview(game: Option<GameId>, index: usize, shared: &Shared) -> Preview {
    let number = index + 1;
    let Ok(path) = Slot { game, number }.path(shared.session.setup()) else {
        return Preview::Empty;
    };
    let Ok(info) = shared.files().info(&path) else {
        return Preview::Empty;
    };
    match shared.session.read_snapshot(&path) {
        Ok(state) => Preview::Saved(Thumbnail::of(&state), info.modified),
        Err(error) => Preview::Unusable(error.to_string()),
    }
}

fn restore(path: &Path, name: &str, shared: &mut Shared) -> Result<()> {
    shared.session.load_snapshot(path)?;
    shared.console.cancel(&mut shared.session);
    shared.actions.tell(format_args!("Restored {name}"));
    Ok(())
}
