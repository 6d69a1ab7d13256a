//! What may cover the machine, which then waits: a question about keys, the pause menu or the library.

use zeddy_session::Control;

use super::Workbench;
use crate::action::Actions;
use crate::focus::Keyboard;
use crate::games::KeyMapCommand;
use crate::layout::pause_menu::PauseMenu;
use crate::library;
use crate::pane::State;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cover {
    Question,
    Menu,
    Library,
}

impl Workbench {
    /// The one on top, which has the keyboard and the gamepad.
    pub(super) fn cover(&self) -> Option<Cover> {
        if self.services.key_map.asked_for().is_some() {
            Some(Cover::Question)
        } else if self.layout.menu.is_some() {
            Some(Cover::Menu)
        } else {
            self.services.library.is_browsing.then_some(Cover::Library)
        }
    }

    pub(super) fn follow_cover(&mut self) {
        let (is_covered, keyboard) = (self.cover().is_some(), &mut self.layout.dock.keyboard);
        if is_covered != (*keyboard == Keyboard::Cover) {
            *keyboard = if is_covered {
                Keyboard::Cover
            } else {
                Keyboard::Machine
            };
            self.services.gamepad.repeating = None;
            self.drawing
                .gui
                .context
                .memory_mut(|it| it.stop_text_input());
        }
    }

    pub(super) fn toggle_menu(&mut self) {
        match self.cover() {
            None => self.layout.menu = Some(PauseMenu::new(self.layout.full_screen.is_some())),
            Some(Cover::Question) => self.shared.actions.ask(KeyMapCommand::StopAsking),
            Some(Cover::Menu) => self.layout.menu = None,
            Some(Cover::Library) => self.shared.actions.ask(library::Command::Leave),
        }
    }

    pub(super) fn press_on_cover(&mut self, control: Control) {
        let (cover, mut actions) = (self.cover(), Actions::default());
        match (cover, &mut self.layout.menu) {
            (Some(Cover::Question), _) => actions.ask(KeyMapCommand::StopAsking),
            (_, Some(menu)) => menu.press(
                control,
                State::new(&self.shared, &self.services),
                &mut actions,
            ),
            (Some(_), None) => actions.ask(library::Command::Press(control)),
            (None, None) => {}
        }
        self.shared.actions.append(actions);
    }
}
