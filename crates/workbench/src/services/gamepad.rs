//! A gamepad that presses keys, or browses the library.

use std::collections::BTreeMap;
use std::time::Duration;

use zeddy_machine::{Joystick, Keys};

use crate::host::GamepadEvent;
use crate::library::Command;
use crate::mapping::{Control, Mapping};
use crate::service::Service;
use crate::shared::Shared;

/// In the library, a direction that is held repeats after the first time, and then at the second.
const REPEAT_TIMES: [Duration; 2] = [Duration::from_millis(350), Duration::from_millis(70)];

#[derive(Default)]
pub(crate) struct Gamepad {
    /// The gamepads that are plugged in.
    pub(crate) names: Vec<String>,
    /// The controls that are down, with the keys that they pressed. The mapping may since have changed.
    pub(crate) held: BTreeMap<Control, Keys>,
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
                // An unplugged gamepad reports no releases.
                let held = std::mem::take(&mut self.held);
                held.into_values()
                    .for_each(|keys| session.keyboard().release(keys));
                session.keyboard().set_joystick(Joystick::NONE);
            }
            GamepadEvent::Select if is_browsing => shared.actions.ask(Command::Leave),
            GamepadEvent::Select => shared.actions.ask(Command::Browse),
            GamepadEvent::Changed(control, is_down) => {
                if let Some(keys) = self.held.remove(&control) {
                    session.keyboard().release(keys);
                }
                let switch = control.joystick_switch();
                if let Some(switch) = switch {
                    let is_closed = is_down && !is_browsing;
                    session.keyboard().work_joystick(switch, is_closed);
                }
                self.repeating.take_if(|(held, _)| *held == control);
                if is_down && is_browsing {
                    shared.actions.ask(Command::Press(control));
                    let repeats = Control::DIRECTIONS.contains(&control);
                    self.repeating = repeats.then_some((control, shared.now + REPEAT_TIMES[0]));
                } else if is_down
                    && let Some(keys) = mapping.keys(control)
                    && !(session.now().has_joystick_keys() && switch.is_some())
                {
                    self.held.insert(control, keys);
                    session.keyboard().press(keys);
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
