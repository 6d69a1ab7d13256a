//! A gamepad that presses keys, or works the pause menu and the library.

use std::time::Duration;

use zeddy_session::{Control, Mapping, Pad};

use crate::action::Action;
use crate::host::GamepadEvent;
use crate::service::Service;
use crate::shared::Shared;

/// In a menu, a direction that is held repeats after the first time, and then at the second.
const REPEAT_TIMES: [Duration; 2] = [Duration::from_millis(350), Duration::from_millis(70)];

#[derive(Default)]
pub(crate) struct Gamepad {
    /// The gamepads that are plugged in.
    pub(crate) names: Vec<String>,
    pub(crate) pad: Pad,
    /// The direction that is held in a menu, and when it next counts.
    pub(crate) repeating: Option<(Control, Duration)>,
}

impl Gamepad {
    /// While something covers the machine, presses go to that.
    pub(crate) fn take(
        &mut self,
        event: GamepadEvent,
        mapping: &Mapping,
        is_covered: bool,
        shared: &mut Shared,
    ) {
        let session = &mut shared.session;
        match event {
            GamepadEvent::Connected(names) => {
                (self.names, self.repeating) = (names, None);
                self.pad.release_all(session);
            }
            GamepadEvent::Select => shared.actions.push(Action::ToggleMenu),
            GamepadEvent::Changed(control, is_down) => {
                let is_for_game = is_down && !is_covered;
                self.pad.change(control, is_for_game, mapping, session);
                self.repeating.take_if(|(held, _)| *held == control);
                if is_down && is_covered {
                    shared.actions.push(Action::Press(control));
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
            shared.actions.push(Action::Press(*control));
        }
        false
    }
}
