//! The window's own hotkeys, which the toolbar's buttons share. They work even in a text box.

use egui::{Context, Key, Modifiers};

use crate::action::Action;
use crate::editor;
use crate::hotkey::Hotkey;
use crate::ids::{LayoutId, PaneId};
use crate::services::capture;
use crate::services::keeper;
use crate::services::loading::Purpose;

pub(super) const OPEN: Hotkey = Hotkey::command(Key::O, "Open a tape or a listing", |actions| {
    Purpose::Run.choose_file(actions)
});
pub(crate) const SAVE: Hotkey = Hotkey::command(Key::S, "Save the program as a file", |actions| {
    actions.ask(editor::Command::Save)
});
const RUN: Hotkey = Hotkey::command(Key::Enter, "Run the Editor's text; F5 in it", |actions| {
    actions.ask(editor::Command::Run)
});
pub(super) const SETTINGS: Hotkey = Hotkey::command(Key::Comma, "Settings", |actions| {
    actions.push(Action::ShowPane(PaneId::Window))
});
pub(super) const PAUSE: Hotkey = Hotkey::command(Key::P, "Pause or resume", |actions| {
    actions.push(Action::PauseOrResume)
});
pub(super) const RESET: Hotkey =
    Hotkey::command(Key::R, "Reset, which clears the memory", |actions| {
        actions.push(Action::Reset)
    });
const PASTE: Hotkey = Hotkey::command(Key::V, "Type the clipboard's text", |actions| {
    actions.push(Action::Paste)
});
const COPY: Hotkey = Hotkey::command(Key::C, "Copy the screen as text", |actions| {
    actions.push(Action::Copy)
});
pub(super) const SCREENSHOT: Hotkey = Hotkey::plain(Key::F12, "Save a screenshot", |actions| {
    actions.ask(capture::Command::Screenshot)
});
pub(super) const RECORD: Hotkey = Hotkey::new(
    Modifiers::SHIFT,
    Key::F12,
    "Start or stop a GIF",
    |actions| actions.ask(capture::Command::StartOrStop),
);
pub(super) const KEYBOARD: Hotkey =
    Hotkey::command(Key::K, "Show or hide the keyboard", |actions| {
        actions.push(Action::TogglePane(PaneId::Keyboard))
    });
pub(super) const PANES: Hotkey = Hotkey::command(Key::B, "Hide or show the panes", |actions| {
    actions.change_preferences(|preferences| preferences.panes ^= true)
});
pub(super) const HELP: Hotkey = Hotkey::plain(Key::F1, "Keys and shortcuts", |actions| {
    actions.push(Action::ToggleHelp)
});
pub(crate) const FULL_SCREEN: Hotkey = Hotkey::new(
    Modifiers::ALT,
    Key::Enter,
    "Full screen, and back",
    |actions| actions.push(Action::ToggleFullScreen),
);
const QUIT: Hotkey = Hotkey::command(Key::Q, "Quit", |actions| actions.ask(keeper::Command::Quit));

pub(super) const PLAY: Hotkey = Hotkey::command(Key::Num1, "The Play layout", |actions| {
    actions.push(Action::SetLayout(LayoutId::Play))
});
pub(super) const PEEK: Hotkey = Hotkey::command(Key::Num2, "The Peek layout", |actions| {
    actions.push(Action::SetLayout(LayoutId::Peek))
});
pub(super) const BASIC: Hotkey = Hotkey::command(Key::Num3, "The BASIC layout", |actions| {
    actions.push(Action::SetLayout(LayoutId::Basic))
});
pub(super) const Z80: Hotkey = Hotkey::command(Key::Num4, "The Z80 layout", |actions| {
    actions.push(Action::SetLayout(LayoutId::Z80))
});
pub(super) const DEFAULT: Hotkey = Hotkey::command(Key::Num0, "The default layout", |actions| {
    actions.push(Action::SetLayout(LayoutId::Default))
});

/// In the order of the help.
pub(super) const ALL: &[Hotkey] = &[
    OPEN,
    SAVE,
    RUN,
    PAUSE,
    RESET,
    PASTE,
    COPY,
    SCREENSHOT,
    RECORD,
    KEYBOARD,
    PANES,
    PLAY,
    PEEK,
    BASIC,
    Z80,
    DEFAULT,
    FULL_SCREEN,
    SETTINGS,
    HELP,
    QUIT,
];

pub(crate) fn find(key: Key, held: Modifiers, context: &Context) -> Option<&'static Hotkey> {
    if key == Key::Insert && held.shift_only() {
        return Some(&PASTE);
    } else if key == Key::F5 && editor::has_keyboard(context) {
        return Some(&RUN);
    }
    ALL.iter().find(|hotkey| hotkey.matches(key, held))
}
