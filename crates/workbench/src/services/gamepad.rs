//! A gamepad that presses keys, or browses the library.

use std::time::Duration;

use zeddy_session::{Control, Mapping, Pad};

use crate::host::GamepadEvent;
use crate::library::Command;
use crate::service::Service;
use crate::shared::Shared;

/// In the library, a direction that is held repeats after the first time, and then at the second.
const REPEAT_TIMES: [Duration; 2] = [Duration::from_millis(350), Duration::from_millis(70)];

#[derive(Default)]
pub(crate) struct Gamepad {
    /// The gamepads that are plugged in.
    pub(crate) names: Vec<String>,
    pub(crate) pad: Pad,
    /// The direction that is held in the library, and when it next counts.
    pub(crate) repeating: Option<(Control, Duration)>,
}

impl Gamepad {
    /// While the library is being browsed, presses go there and not to the ZX81.
    pub(crate) fn take(
        &mut self,
        event: GamepadEvent,
        mapping: &Mapping,
        is_browsing: bool,
        shared: &mut Shared,
    ) {
        let session = &mut shared.session;
        match event {
            GamepadEvent::Connected(names) => {
                (self.names, self.repeating) = (names, None);
                self.pad.release_all(session);
            }
            GamepadEvent::Select if is_browsing => shared.actions.ask(Command::Leave),
            GamepadEvent::Select => shared.actions.ask(Command::Browse),
            GamepadEvent::Changed(control, is_down) => {
                let is_for_game = is_down && !is_browsing;
                self.pad.change(control, is_for_game, mapping, session);
                self.repeating.take_if(|(held, _)| *held == control);
                if is_down && is_browsing {
                    shared.actions.ask(Command::Press(control));
                    let repeats = Control::DIRECTIONS.contains(&control);
                    self.repeating = repeats.then_some((control, shared.now + REPEAT_TIMES[0]));
                }
            }
        }
    }
}

impl Service for Gamepad {
    fn update(&mut self, shared: &mut Shared) -> bool {
        if let Some((control, due)) = &mut self.repeating
            && *due <= shared.now
        {
            *due = shared.now + REPEAT_TIMES[1];
            shared.actions.ask(Command::Press(*control));
        }
        false
    }
}
