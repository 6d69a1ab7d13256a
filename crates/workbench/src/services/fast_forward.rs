//! Page Down runs the machine fast while it is held, and Page Up starts the tape again.

use egui::Key;
use zeddy_session::Activity;

use super::loading;
use crate::hotkey::Hotkey;
use crate::pace::Speed;
use crate::service::Service;
use crate::shared::Shared;

/// Top speed would run through a whole game before the key was let go.
const FAST: Speed = Speed::Percent(1000);

const HOTKEYS: &[Hotkey] = &[
    Hotkey::plain(Key::PageUp, "Start the tape again", |actions| {
        actions.ask(loading::Command::LoadAgain { from: 0 })
    })
    .for_machine(),
    Hotkey::plain(Key::PageDown, "Fast-forward, while held", |actions| {
        actions.ask(Command::Start)
    })
    .on_release(|actions| actions.ask(Command::Stop))
    .for_machine(),
];

#[derive(PartialEq)]
pub(crate) enum Command {
    Start,
    Stop,
}

#[derive(Default)]
pub(crate) struct FastForward {
    /// The speed to go back to, while the key is held.
    usual: Option<Speed>,
}

impl FastForward {
    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        if let Some(usual) = self.usual.take() {
            shared.speed = usual;
        }
        if command == Command::Start && shared.speed != Speed::Unlimited {
            self.usual = Some(shared.speed);
            shared.speed = FAST;
        }
    }
}

impl Service for FastForward {
    /// Even at ten times its speed, a tape takes most of a minute.
    fn wants_full_speed(&mut self, shared: &mut Shared) -> bool {
        let is_at_tape = matches!(
            shared.session.now().activity(),
            Activity::Loading | Activity::Saving
        );
        self.usual.is_some() && is_at_tape
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        HOTKEYS
    }
}
