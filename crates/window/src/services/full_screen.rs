//! Whether the window fills the screen.

use egui::{Key, Modifiers};

use crate::hotkey::Hotkey;
use crate::service::Service;
use crate::shared::Shared;

pub(crate) const TOGGLE: Hotkey = Hotkey::new(
    Modifiers::ALT,
    Key::Enter,
    "Full screen; so does a double click on the picture",
    |actions| actions.ask::<FullScreen>(Toggle),
);

pub(crate) struct Toggle;

/// Whether the window is to fill the screen. The application sees that it does.
#[derive(Default)]
pub(crate) struct FullScreen {
    pub(crate) is_on: bool,
}

impl Service for FullScreen {
    type Command = Toggle;

    fn perform(&mut self, _: Toggle, _: &mut Shared) {
        self.is_on ^= true;
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        &[TOGGLE]
    }
}
