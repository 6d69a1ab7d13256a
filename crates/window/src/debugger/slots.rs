//! Saves and restores snapshots: in four quick slots in the configuration folder, or in any file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use egui::Key;
use zeddy_monitor::SNAPSHOT_EXTENSION;

use crate::hotkey::Hotkey;
use crate::service::Service;
use crate::shared::Shared;

pub(super) const SLOTS: usize = 4;

const HOTKEYS: &[Hotkey] = &[
    Hotkey::plain(Key::F3, "Save to the quick slot", |actions| {
        actions.ask::<Slots>(Command::Save)
    }),
    Hotkey::plain(Key::F4, "Restore from the quick slot", |actions| {
        actions.ask::<Slots>(Command::Restore)
    }),
];

pub(crate) enum Command {
    /// Makes this the slot that the next two use.
    Choose(usize),
    Save,
    Restore,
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
        let number = self.chosen + 1;
        Ok(Some(match command {
            Command::Choose(slot) => {
                self.chosen = slot;
                return Ok(None);
            }
            Command::Save => {
                let path = slot_path(self.chosen)?;
                let folder = path.parent().unwrap_or(&path);
                std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
                shared.session.save_state(&path)?;
                self.saves += 1;
                format!("Saved to slot {number}; F4 restores it")
            }
            Command::Restore if !slot_path(self.chosen)?.exists() => {
                format!("Slot {number} is empty; F3 saves to it")
            }
            Command::Restore => {
                restore(&slot_path(self.chosen)?, shared)?;
                format!("Restored slot {number}")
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

    fn hotkeys(&self) -> &'static [Hotkey] {
        HOTKEYS
    }
}

pub(super) fn slot_path(slot: usize) -> Result<PathBuf> {
    let folder = zeddy_monitor::config_folder()
        .context("there is no configuration folder to keep slots in")?;
    Ok(folder
        .join("slots")
        .join(format!("{}.{SNAPSHOT_EXTENSION}", slot + 1)))
}

fn restore(path: &Path, shared: &mut Shared) -> Result<()> {
    shared.session.load_state(path)?;
    shared.console.cancel(&mut shared.session);
    Ok(())
}
