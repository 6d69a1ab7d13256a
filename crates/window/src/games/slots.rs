//! Saves and restores snapshots: in four slots for each game, or in any file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use egui::Key;
use zeddy_monitor::{Checkpoint, GameId, SNAPSHOT_EXTENSION, Session};

use super::records::game_in;
use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::service::Service;
use crate::services::keeper::{self, Keeper, Slot};
use crate::shared::Shared;

pub(super) const SLOTS: usize = 4;

const HOTKEYS: &[Hotkey] = &[
    Hotkey::plain(Key::F3, "Save to this game's chosen slot", |actions| {
        actions.ask::<Slots>(Command::Save)
    }),
    Hotkey::plain(Key::F4, "Restore from that slot", |actions| {
        actions.ask::<Slots>(Command::Restore)
    }),
];

pub(crate) enum Command {
    /// Makes this the slot that the next two use.
    Choose(usize),
    Save,
    /// An empty slot gives way to the general one of its number.
    Restore,
    /// From the slots of another game, or with none from the general ones.
    RestoreOther(Option<GameId>, usize),
    SaveFile(PathBuf),
    RestoreFile(PathBuf),
}

#[derive(Default)]
pub(crate) struct Slots {
    pub(super) chosen: usize,
    /// Counts the saves to slots, so that the pane can tell when to read them again.
    pub(super) saves: u64,
}

impl Slots {
    /// Returns the news.
    fn obey(&mut self, command: Command, shared: &mut Shared) -> Result<Option<String>> {
        let (game, number) = (game_in(&shared.session), self.chosen + 1);
        let path = || slot_path(game, self.chosen);
        Ok(Some(match command {
            Command::Choose(slot) => {
                self.chosen = slot;
                return Ok(None);
            }
            Command::Save => {
                let slot = Slot {
                    path: path()?,
                    number,
                };
                shared
                    .actions
                    .ask_first::<Keeper>(keeper::Command::SaveTo(slot));
                return Ok(None);
            }
            Command::Restore if path()?.exists() => {
                restore(&path()?, shared)?;
                format!("Restored slot {number}")
            }
            Command::Restore if slot_path(None, self.chosen)?.exists() => {
                return self.obey(Command::RestoreOther(None, self.chosen), shared);
            }
            Command::Restore => format!("Slot {number} is empty; F3 saves to it"),
            Command::RestoreOther(other, slot) => {
                restore(&slot_path(other, slot)?, shared)?;
                let kind = if other.is_some() { "shared" } else { "general" };
                format!("Restored {kind} slot {}", slot + 1)
            }
            Command::SaveFile(path) => {
                let snapshot = shared.session.checkpoint().to_bytes();
                let written = shared.session.write_file(&path, &snapshot);
                written.with_context(|| path.display().to_string())?;
                format!("Saved {}", path.display())
            }
            Command::RestoreFile(path) => {
                restore(&path, shared)?;
                format!("Restored {}", path.display())
            }
        }))
    }
}

impl Service for Slots {
    type Command = Command;

    fn perform(&mut self, command: Command, shared: &mut Shared) {
        let outcome = self.obey(command, shared);
        if let Some(news) = shared.actions.report(outcome).flatten() {
            shared.actions.tell(news);
        }
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) {
        if matches!(event, Event::GameChanged) {
            let claimed = claim_shared_slots(&shared.session);
            shared.actions.report(claimed);
        }
        self.saves += u64::from(matches!(event, Event::SlotChanged));
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        HOTKEYS
    }
}

/// A game's slot, or with no game one of the general ones.
pub(super) fn slot_path(game: Option<GameId>, slot: usize) -> Result<PathBuf> {
    let folder = zeddy_monitor::config_folder();
    let mut path = folder.context("there is no configuration folder to keep slots in")?;
    path.push("slots");
    path.extend(game.map(|game| game.to_string()));
    Ok(path.join(format!("{}.{SNAPSHOT_EXTENSION}", slot + 1)))
}

/// Games that begin with the same program once shared their slots. Each holds its own tape, so
/// those of the game in the deck can be told, and moved to its folder.
fn claim_shared_slots(session: &Session) -> Result<()> {
    let game = game_in(session);
    let Some(first_part) = game.and_then(GameId::first_part) else {
        return Ok(());
    };
    for slot in 0..SLOTS {
        let (Ok(shared), Ok(own)) = (slot_path(Some(first_part), slot), slot_path(game, slot))
        else {
            break;
        };
        let game_of = |saved: Checkpoint| saved.tape().and_then(GameId::of);
        if !own.exists() && session.read_state(&shared).ok().and_then(game_of) == game {
            fs::create_dir_all(own.with_file_name(""))
                .and_then(|()| fs::rename(&shared, &own))
                .with_context(|| own.display().to_string())?;
        }
    }
    Ok(())
}

fn restore(path: &Path, shared: &mut Shared) -> Result<()> {
    shared.session.load_state(path)?;
    shared.console.cancel(&mut shared.session);
    Ok(())
}
