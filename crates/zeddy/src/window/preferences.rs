//! The window's own table in the settings file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use zeddy_machine::{Model, Standard};

use crate::options::Hardware;

pub(super) const TABLE: &str = "window";
pub(super) const ZOOMS: [u16; 6] = [100, 125, 150, 175, 200, 300];
const RECENT_COUNT: usize = 10;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    /// The rest of the hardware is not remembered, since it could stop the next tape from running.
    pub(super) model: Option<Model>,
    pub(super) standard: Option<Standard>,
    pub(super) overscan: bool,
    pub(super) keyboard: bool,
    pub(super) panes: bool,
    /// In percent. The desktop's own, if unset.
    pub(super) zoom: Option<u16>,
    /// Where SAVE, screenshots and recordings go. The current folder, if unset.
    pub(super) save_folder: Option<PathBuf>,
    /// Newest first.
    pub(super) recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            model: None,
            standard: None,
            overscan: false,
            keyboard: true,
            panes: true,
            zoom: None,
            save_folder: None,
            recent: Vec::new(),
        }
    }
}

impl Preferences {
    /// A model named on the command line comes with its own television.
    pub(super) fn complete(&self, hardware: &mut Hardware) {
        if hardware.model.is_none() {
            hardware.model = self.model;
            hardware.standard = hardware.standard.or(self.standard);
        }
    }

    /// Pixels per point.
    pub(super) fn zoom_or(&self, desktop: f32) -> f32 {
        let percent = self.zoom.map_or(desktop * 100.0, f32::from);
        percent.clamp(ZOOMS[0].into(), ZOOMS[ZOOMS.len() - 1].into()) / 100.0
    }

    pub(super) fn save_folder(&self) -> PathBuf {
        let current = || std::env::current_dir().unwrap_or_default();
        self.save_folder.clone().unwrap_or_else(current)
    }

    pub(super) fn add_recent(&mut self, path: &Path) {
        // TOML holds only Unicode.
        if let Ok(path) = std::path::absolute(path)
            && path.to_str().is_some()
        {
            self.recent.retain(|recent| *recent != path);
            self.recent.insert(0, path);
            self.recent.truncate(RECENT_COUNT);
        }
    }
}
