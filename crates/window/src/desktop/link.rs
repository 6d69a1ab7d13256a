//! What each way of reaching the desktop provides.

use std::path::PathBuf;

use anyhow::Result;
use egui::{Event, Modifiers};
use minifb::Window;
use zeddy_workbench::Screen;

/// How pixels reach the window and the pointer is read, which has a better way on X11.
pub(super) trait Link {
    /// Adds to `input` whatever has not come as a report.
    fn poll(&mut self, window: &Window, input: &mut Input) -> Result<()>;

    fn has_focus(&self, window: &mut Window) -> bool {
        window.is_active()
    }

    /// Shows at least the changed parts of `screen`.
    fn present(&mut self, window: &mut Window, screen: &Screen) -> Result<()>;

    /// Makes the window fill the screen or go back, where the desktop lets a program do that.
    fn set_full_screen(&mut self, _is_on: bool) -> Result<()> {
        Ok(())
    }
}

/// What the user did since the last poll.
pub(crate) struct Input {
    /// Positions are in pixels.
    pub(crate) events: Vec<Event>,
    pub(crate) modifiers: Modifiers,
    /// Every pixel must be presented again.
    pub(crate) is_exposed: bool,
    pub(crate) dropped_file: Option<PathBuf>,
}

/// What is known of the screen before a window opens.
pub(crate) struct Display {
    /// The largest window that fits, in pixels.
    pub(crate) size: [usize; 2],
    /// Pixels per point.
    pub(crate) zoom: f32,
}
