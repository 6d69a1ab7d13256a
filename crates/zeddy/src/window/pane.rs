//! What a side pane is, and what it hears from the window.

use std::path::PathBuf;

use egui::{KeyboardShortcut, Ui};
use zeddy_monitor::CommandError;

use super::host::Host;

/// One tab beside the television.
///
/// The window draws only when something has changed, so a pane does its watching in
/// [`update`](Pane::update) and keeps [`show`](Pane::show) for drawing and input.
pub(super) trait Pane {
    /// The tab's label, which no other pane has. [`Host::show_pane`] finds the pane by it.
    fn title(&self) -> &'static str;

    /// Draws the pane. It adds its own scroll area if it needs one.
    fn show(&mut self, ui: &mut Ui, host: &mut Host);

    /// Whether the pane has a tab at present.
    fn is_offered(&self) -> bool {
        true
    }

    /// Runs once a tick, after the machine has, even while the pane is hidden or the machine is
    /// paused. Returns whether the pane now looks different.
    fn update(&mut self, _host: &mut Host, _is_shown: bool) -> bool {
        false
    }

    /// Runs before every emulated frame, so it must be cheap. For as long as it returns true,
    /// the machine runs as fast as it can.
    fn wants_full_speed(&mut self, _host: &mut Host) -> bool {
        false
    }

    /// Adds controls to the toolbar, whether or not the pane is shown.
    fn toolbar(&mut self, _ui: &mut Ui, _host: &mut Host) {}

    /// Whether Tab hands the keyboard to the pane as a whole, which then reads Tab and the arrows
    /// from `ui.input` itself. Otherwise they move between its widgets.
    fn reads_keys(&self) -> bool {
        false
    }

    /// Shortcuts that work wherever the keyboard is. They arrive as [`Event::Hotkey`].
    fn hotkeys(&self) -> &'static [Hotkey] {
        &[]
    }

    /// Hears every event, even while hidden.
    fn handle(&mut self, _event: &Event, _host: &mut Host) {}
}

/// A shortcut, and its line in the help.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Hotkey {
    pub(super) shortcut: KeyboardShortcut,
    pub(super) description: &'static str,
}

impl Hotkey {
    pub(super) const fn new(
        modifiers: egui::Modifiers,
        key: egui::Key,
        description: &'static str,
    ) -> Self {
        Self {
            shortcut: KeyboardShortcut::new(modifiers, key),
            description,
        }
    }

    pub(super) fn matches(&self, key: egui::Key, held: egui::Modifiers) -> bool {
        self.shortcut.logical_key == key && held.matches_exact(self.shortcut.modifiers)
    }
}

/// Something that happened in the window. Every pane hears it.
pub(super) enum Event {
    /// A hotkey went down, or repeated. [`Host::is_held`] tells whether it still is.
    Hotkey(Hotkey),
    /// The user clicked this character cell of the television's 32 x 24.
    TelevisionClicked { row: usize, column: usize },
    /// Someone wants to see the byte at this address.
    Inspect(u16),
    /// The user answered the [`Host::choose_file`] that had this title.
    FileChosen { title: &'static str, path: PathBuf },
    /// The machine starts afresh: the window opened, a file was opened, or it was reset.
    Started,
    /// A command that [`Host::console`] left running has ended, with this output.
    CommandEnded(Result<String, CommandError>),
}
