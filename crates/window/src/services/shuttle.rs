//! The player's two keys: one starts the tape again, and one runs fast while it is held.

use egui::Key;
use zeddy_monitor::Activity;

use super::loading::{Command, Loader};
use crate::hotkey::Hotkey;
use crate::pace::Speed;
use crate::service::Service;
use crate::shared::Shared;

/// Top speed would run through a whole game before the key was let go.
const FAST: Speed = Speed::Percent(1000);

const HOTKEYS: &[Hotkey] = &[
    Hotkey::plain(Key::PageUp, "Start the tape again", |actions| {
        actions.ask::<Loader>(Command::LoadAgain { from: 0 })
    })
    .for_machine(),
    Hotkey::plain(Key::PageDown, "Fast-forward, while held", |actions| {
        actions.ask::<Shuttle>(true)
    })
    .on_release(|actions| actions.ask::<Shuttle>(false))
    .for_machine(),
];

#[derive(Default)]
pub(crate) struct Shuttle {
    /// The speed to go back to, while the key is held.
    usual: Option<Speed>,
}

impl Service for Shuttle {
    /// Whether the key is down.
    type Command = bool;

    fn perform(&mut self, is_held: bool, shared: &mut Shared) {
        if let Some(usual) = self.usual.take() {
            shared.speed = usual;
        }
        if is_held && shared.speed != Speed::Unlimited {
            self.usual = Some(std::mem::replace(&mut shared.speed, FAST));
        }
    }

    /// Even at ten times its speed, a tape takes most of a minute.
    fn wants_full_speed(&mut self, shared: &mut Shared) -> bool {
        let is_at_tape = matches!(
            shared.session.activity(),
            Activity::Loading | Activity::Saving
        );
        self.usual.is_some() && is_at_tape
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        HOTKEYS
    }
}
