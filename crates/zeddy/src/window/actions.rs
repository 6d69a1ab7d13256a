//! The window's own commands, which toolbar buttons and hotkeys share.

use egui::{Key, Modifiers};

use super::pane::Hotkey;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Help,
    Open,
    OpenCheckers,
    Pause,
    Reset,
    Paste,
    Copy,
    Screenshot,
    Record,
    ToggleKeyboard,
    TogglePanes,
    Quit,
}

const fn command(key: Key, description: &'static str) -> Hotkey {
    Hotkey::new(Modifiers::COMMAND, key, description)
}

#[rustfmt::skip]
pub(super) const HOTKEYS: [(Action, Hotkey); 11] = [
    (Action::Open, command(Key::O, "Open a tape, recording or listing")),
    (Action::Pause, command(Key::P, "Pause or resume")),
    (Action::Reset, command(Key::R, "Reset, which clears the memory")),
    (Action::Paste, command(Key::V, "Type the clipboard's text as BASIC")),
    (Action::Copy, command(Key::C, "Copy the screen as text")),
    (Action::Screenshot, Hotkey::new(Modifiers::NONE, Key::F12, "Save a screenshot")),
    (Action::Record, Hotkey::new(Modifiers::SHIFT, Key::F12, "Start or stop recording a GIF")),
    (Action::ToggleKeyboard, command(Key::K, "Show or hide the keyboard")),
    (Action::TogglePanes, command(Key::B, "Show or hide the panes")),
    (Action::Help, Hotkey::new(Modifiers::NONE, Key::F1, "Show the keys and shortcuts")),
    (Action::Quit, command(Key::Q, "Quit")),
];

impl Action {
    pub(super) fn hotkey(self) -> Option<Hotkey> {
        let mut hotkeys = HOTKEYS.into_iter();
        hotkeys.find_map(|(action, hotkey)| (action == self).then_some(hotkey))
    }

    pub(super) fn for_key(key: Key, held: Modifiers) -> Option<Self> {
        if key == Key::Insert && held.shift_only() {
            return Some(Self::Paste);
        }
        let mut hotkeys = HOTKEYS.into_iter();
        hotkeys.find_map(|(action, hotkey)| hotkey.matches(key, held).then_some(action))
    }
}
