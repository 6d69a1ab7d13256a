//! The window's own table in the settings file.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use zeddy_machine::{Machine, Model, Standard, View};
use zeddy_session::Hardware;

use crate::host::Host;
use crate::radix::Radix;
use crate::render::Look;

pub(crate) const TABLE: &str = "window";
pub(crate) const ZOOMS: [u16; 6] = [100, 125, 150, 175, 200, 300];
/// The pixels per point of the sharpest phones.
const DENSEST: f32 = 4.0;
/// In points. More room than this only spreads the panes thin.
const ROOMY: [f32; 2] = [1600.0, 900.0];
const RECENT_COUNT: usize = 10;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    /// The rest of the hardware is not remembered, since it could stop the next tape from running.
    pub(crate) model: Option<Model>,
    pub(crate) standard: Option<Standard>,
    pub(crate) overscan: bool,
    /// It outranks `overscan`.
    pub(crate) full_raster: bool,
    pub(crate) look: Look,
    pub(crate) keyboard: bool,
    pub(crate) panes: bool,
    pub(crate) radix: Radix,
    /// The bytes in a row of the memory pane. As many as fit, if unset.
    pub(crate) row_width: Option<u16>,
    /// In percent. It suits the desktop and the window, if unset.
    pub(crate) zoom: Option<u16>,
    /// Where SAVE, screenshots and recordings go. The host's documents folder, if unset.
    pub(crate) save_folder: Option<PathBuf>,
    /// Newest first.
    pub(crate) recent: Vec<PathBuf>,
    /// The last folder or zip that was browsed.
    pub(crate) library: Option<PathBuf>,
    /// The window's width and height in pixels, once the user has changed them.
    pub(crate) size: Option<[usize; 2]>,
    pub(crate) spell_keywords: bool,
    /// Whether the user has been told that one key gives a whole keyword.
    pub(crate) keywords_explained: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            model: None,
            standard: None,
            overscan: false,
            full_raster: false,
            look: Look::default(),
            keyboard: true,
            panes: true,
            radix: Radix::default(),
            row_width: None,
            zoom: None,
            save_folder: None,
            recent: Vec::new(),
            library: None,
            size: None,
            spell_keywords: false,
            keywords_explained: false,
        }
    }
}

impl Preferences {
    /// A model named on the command line comes with its own television.
    pub(crate) fn complete(&self, hardware: &mut Hardware) {
        if hardware.model.is_none() {
            hardware.model = self.model;
            hardware.standard = hardware.standard.or(self.standard);
        }
    }

    /// The part of the picture that the television shows.
    pub(crate) fn view(&self, machine: &Machine) -> View {
        let standard = machine.config().standard;
        if self.full_raster {
            View::full(standard)
        } else if self.overscan {
            View::overscan(standard)
        } else {
            View::bordered(standard)
        }
    }

    /// Pixels per point. Unless the user has chosen, text grows with a large window, in quarters.
    pub(crate) fn zoom_for(&self, desktop: f32, [width, height]: [usize; 2]) -> f32 {
        let fitting = (width as f32 / ROOMY[0]).min(height as f32 / ROOMY[1]);
        let usual = desktop.max((fitting * 4.0).floor() / 4.0);
        let zoom = self
            .zoom
            .map_or(usual, |percent| f32::from(percent) / 100.0);
        zoom.clamp(1.0, DENSEST)
    }

    pub(crate) fn save_folder(&self, host: &Host) -> PathBuf {
        let chosen = self.save_folder.as_ref();
        chosen.unwrap_or(&host.documents_folder).clone()
    }

    /// A path that is not Unicode is left out, since TOML cannot hold it.
    pub(crate) fn add_recent(&mut self, absolute: PathBuf) {
        if absolute.to_str().is_some() {
            self.recent.retain(|recent| *recent != absolute);
            self.recent.insert(0, absolute);
            self.recent.truncate(RECENT_COUNT);
        }
    }

    pub(crate) fn set_library(&mut self, absolute: PathBuf) {
        self.library = absolute.to_str().map(PathBuf::from);
        self.add_recent(absolute);
    }
}
