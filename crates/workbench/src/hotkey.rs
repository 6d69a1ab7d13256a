//! Shortcuts that work wherever the keyboard is.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use crate::action::Actions;

/// A shortcut, its line in the help, and what it asks for.
#[derive(Clone, Copy)]
pub(crate) struct Hotkey {
    pub(crate) shortcut: KeyboardShortcut,
    pub(crate) description: &'static str,
    pub(crate) pressed: fn(&mut Actions),
    pub(crate) released: fn(&mut Actions),
    pub(crate) repeats: bool,
    pub(crate) is_for_machine: bool,
}

impl Hotkey {
    pub(crate) const fn new(
        modifiers: Modifiers,
        key: Key,
        description: &'static str,
        pressed: fn(&mut Actions),
    ) -> Self {
        Self {
            shortcut: KeyboardShortcut::new(modifiers, key),
            description,
            pressed,
            released: |_| {},
            repeats: false,
            is_for_machine: false,
        }
    }

    /// A key by itself.
    pub(crate) const fn plain(
        key: Key,
        description: &'static str,
        pressed: fn(&mut Actions),
    ) -> Self {
        Self::new(Modifiers::NONE, key, description, pressed)
    }

    /// A key with Ctrl, or on a Mac with Cmd.
    pub(crate) const fn command(
        key: Key,
        description: &'static str,
        pressed: fn(&mut Actions),
    ) -> Self {
        Self::new(Modifiers::COMMAND, key, description, pressed)
    }

    /// Makes it act again and again while it is held.
    pub(crate) const fn repeating(self) -> Self {
        Self {
            repeats: true,
            ..self
        }
    }

    /// Makes it act only while the ZX81 has the keyboard, as panes have other uses for the key.
    pub(crate) const fn for_machine(self) -> Self {
        Self {
            is_for_machine: true,
            ..self
        }
    }

    pub(crate) const fn on_release(self, released: fn(&mut Actions)) -> Self {
        Self { released, ..self }
    }

    pub(crate) fn matches(&self, key: Key, held: Modifiers) -> bool {
        self.shortcut.logical_key == key && held.matches_exact(self.shortcut.modifiers)
    }

    /// Adds a button that does the same, and names the shortcut in its tooltip.
    pub(crate) fn add_button(&self, ui: &mut Ui, button: Button, actions: &mut Actions) {
        let keys = ui.format_shortcut(&self.shortcut);
        let hint = format!("{} ({keys})", self.description);
        if ui.add(button).on_hover_text(hint).clicked() {
            (self.pressed)(actions);
        }
    }
}
