//! Reads gamepads as a joystick of the period with a few more buttons.

use std::sync::mpsc::Sender;
use std::thread;

use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use zeddy_workbench::{Control, GamepadEvent, HostEvent};

/// How far a stick must lean to count.
const LEAN: f32 = 0.5;

fn control(button: Button) -> Option<Control> {
    Some(match button {
        Button::DPadLeft => Control::Left,
        Button::DPadDown => Control::Down,
        Button::DPadUp => Control::Up,
        Button::DPadRight => Control::Right,
        Button::South => Control::A,
        Button::East => Control::B,
        Button::West => Control::X,
        Button::North => Control::Y,
        Button::Start => Control::Start,
        _ => return None,
    })
}

/// Listens on another thread, so that finding devices never delays the first picture.
pub(crate) fn listen(sender: Sender<HostEvent>) {
    thread::spawn(move || -> Option<()> {
        // Force feedback would bring a thread that wakes twenty times a second.
        let builder = GilrsBuilder::new().with_force_feedback(false);
        // Where devices cannot be listed, the pane says that there is no gamepad.
        let mut gilrs = builder.build().ok()?;
        let mut stick = Stick::default();
        sender.send(HostEvent::Gamepad(connected(&gilrs))).ok()?;
        loop {
            let events = match gilrs.next_event_blocking(None).map(|event| event.event) {
                Some(EventType::Connected | EventType::Disconnected) => {
                    stick = Stick::default();
                    vec![connected(&gilrs)]
                }
                Some(EventType::ButtonPressed(Button::Select | Button::Mode, _)) => {
                    vec![GamepadEvent::Select]
                }
                Some(EventType::ButtonPressed(button, _)) => press(button, true),
                Some(EventType::ButtonReleased(button, _)) => press(button, false),
                Some(EventType::AxisChanged(axis, value, _)) => stick.lean(axis, value),
                _ => Vec::new(),
            };
            for event in events {
                sender.send(HostEvent::Gamepad(event)).ok()?;
            }
        }
    });
}

fn connected(gilrs: &Gilrs) -> GamepadEvent {
    GamepadEvent::Connected(gilrs.gamepads().map(|(_, pad)| pad.name().into()).collect())
}

fn press(button: Button, is_down: bool) -> Vec<GamepadEvent> {
    Vec::from_iter(control(button).map(|control| GamepadEvent::Changed(control, is_down)))
}

/// Which way the left stick leans along each axis.
#[derive(Default)]
struct Stick([Option<Control>; 2]);

impl Stick {
    fn lean(&mut self, axis: Axis, value: f32) -> Vec<GamepadEvent> {
        let (leaning, negative, positive) = match axis {
            Axis::LeftStickX => (&mut self.0[0], Control::Left, Control::Right),
            Axis::LeftStickY => (&mut self.0[1], Control::Down, Control::Up),
            _ => return Vec::new(),
        };
        let now = (value.abs() >= LEAN).then_some(if value < 0.0 { negative } else { positive });
        let before = std::mem::replace(leaning, now);
        if before == now {
            return Vec::new();
        }
        let released = before.map(|control| GamepadEvent::Changed(control, false));
        let pressed = now.map(|control| GamepadEvent::Changed(control, true));
        released.into_iter().chain(pressed).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::GamepadEvent::Changed;
    use super::*;

    #[test]
    fn a_stick_counts_once_it_leans_far_enough() {
        let mut stick = Stick::default();
        let mut lean = |value| stick.lean(Axis::LeftStickX, value);
        assert_eq!(lean(0.3), []);
        assert_eq!(lean(0.7), [Changed(Control::Right, true)]);
        assert_eq!(lean(0.9), []);
        assert_eq!(
            lean(-1.0),
            [Changed(Control::Right, false), Changed(Control::Left, true)]
        );
        assert_eq!(lean(0.0), [Changed(Control::Left, false)]);
    }
}
