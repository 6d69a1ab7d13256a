//! Shortcuts that work wherever the keyboard is.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use crate::action::{Actions, Ask};

/// A shortcut, its line in the help, and what it asks for.
#[derive(Clone, Copy)]
pub(crate) struct Hotkey {
    pub(crate) shortcut: KeyboardShortcut,
    pub(crate) help: &'static str,
    pub(crate) pressed: Ask,
    pub(crate) released: Ask,
    pub(crate) repeats: bool,
    pub(crate) is_for_machine: bool,
}

impl Hotkey {
    pub(crate) const fn new(held: Modifiers, key: Key, help: &'static str, pressed: Ask) -> Self {
        Self {
            shortcut: KeyboardShortcut::new(held, key),
            help,
            pressed,
            released: |_| {},
            repeats: false,
            is_for_machine: false,
        }
    }

    /// A key by itself.
    pub(crate) const fn plain(key: Key, help: &'static str, pressed: Ask) -> Self {
        Self::new(Modifiers::NONE, key, help, pressed)
    }

    /// A key with Ctrl, or on a Mac with Cmd.
    pub(crate) const fn command(key: Key, help: &'static str, pressed: Ask) -> Self {
        Self::new(Modifiers::COMMAND, key, help, pressed)
    }

    /// Makes it act again and again while it is held.
    pub(crate) const fn repeating(mut self) -> Self {
        self.repeats = true;
        self
    }

    /// Makes it act only while the machine has the keyboard, as panes have other uses for the key.
    pub(crate) const fn for_machine(mut self) -> Self {
        self.is_for_machine = true;
        self
    }

    pub(crate) const fn on_release(self, released: Ask) -> Self {
        Self { released, ..self }
    }

    pub(crate) fn matches(&self, key: Key, held: Modifiers) -> bool {
        self.shortcut.logical_key == key && held.matches_exact(self.shortcut.modifiers)
    }

    /// Adds an entry of a menu that does the same, and shows the shortcut.
    pub(crate) fn add_entry(&self, ui: &mut Ui, label: &str, is_on: bool, actions: &mut Actions) {
        let entry = Button::new(label).shortcut_text(ui.format_shortcut(&self.shortcut));
        if ui.add(entry.selected(is_on)).clicked() {
            (self.pressed)(actions);
        }
    }

    /// Adds a button that does the same, and names the shortcut in its tooltip.
    pub(crate) fn add_button(&self, ui: &mut Ui, button: Button, actions: &mut Actions) {
        let keys = ui.format_shortcut(&self.shortcut);
        let hint = format!("{} ({keys})", self.help);
        if ui.add(button).on_hover_text(hint).clicked() {
            (self.pressed)(actions);
        }
    }
}
