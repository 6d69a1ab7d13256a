//! Works the ZX81's keys and joystick from the keyboard and the pad.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zeddy_machine::{Key, Keys};
use zeddy_session::{Activity, Control, HostKeys, Mapping, Session};

use crate::keyboard::KeysDown;
use crate::on_screen::OnScreenKeyboard;
use crate::{Button, Frontend};

/// The session's controls go by where they are on the pad, as in the window.
const CONTROLS: [(Button, Control); 9] = [
    (Button::Left, Control::Left),
    (Button::Down, Control::Down),
    (Button::Up, Control::Up),
    (Button::Right, Control::Right),
    (Button::B, Control::A),
    (Button::A, Control::B),
    (Button::Y, Control::X),
    (Button::X, Control::Y),
    (Button::Start, Control::Start),
];
/// libretro's numbers for the arrows and Tab, in the order of [`Control::JOYSTICK`].
const JOYSTICK_KEYS: [u16; 5] = [276, 274, 273, 275, 9];

/// All that is remembered from one frame to the next. It is part of a state, so that a frame that
/// is run again does the same.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Input {
    /// Each key that is down keeps the chord that it began with, though Shift may come up first.
    keys: BTreeMap<u16, Option<Keys>>,
    /// For each button, the frames for which it has been down.
    held_for: [u32; Button::ALL.len()],
    pub(crate) on_screen: OnScreenKeyboard,
}

impl Input {
    /// Returns whether the real keyboard is in use.
    pub(crate) fn apply(
        &mut self,
        frontend: &dyn Frontend,
        mapping: &Mapping,
        session: &mut Session,
    ) -> bool {
        let (down, now) = (KeysDown::poll(frontend), session.now());
        self.keys.retain(|code, _| down.codes.contains(code));
        for &code in &down.codes {
            let chord = || {
                down.with_stroke(code, |it, text| {
                    HostKeys::chord_for(it, text, mapping.arrows(), now)
                })
            };
            self.keys.entry(code).or_insert_with(chord);
        }
        let mut chords = Vec::from_iter(self.keys.values().flatten().copied());
        let is_running = now.activity() == Activity::Running;
        chords.extend(
            (down.shift && is_running && down.codes.is_empty()).then_some(Keys::from(Key::SHIFT)),
        );

        // RetroArch makes a pad of some of the keyboard's keys, which must not count twice.
        for (button, frames) in Button::ALL.into_iter().zip(&mut self.held_for) {
            let is_down = !down.is_any() && frontend.is_button_down(button);
            *frames = if is_down { frames.saturating_add(1) } else { 0 };
        }
        let held_for = |button: Button| self.held_for[button as usize];
        chords.extend(self.on_screen.work(held_for));
        let is_held = |control| {
            let is_it = |it: &(Button, Control)| it.1 == control && held_for(it.0) > 0;
            !self.on_screen.is_shown && CONTROLS.iter().any(is_it)
        };
        let is_joystick_alone =
            |control: Control| now.has_joystick_keys() && control.joystick_switch().is_some();
        let pressing = Control::ALL
            .into_iter()
            .filter(|&it| is_held(it) && !is_joystick_alone(it));
        chords.extend(pressing.filter_map(|control| mapping.keys(control)));

        session.keyboard().hold_only(&chords);
        for (control, code) in Control::JOYSTICK.into_iter().zip(JOYSTICK_KEYS) {
            if let Some(switch) = control.joystick_switch() {
                let is_closed = is_held(control) || down.codes.contains(&code);
                session.keyboard().work_joystick(switch, is_closed);
            }
        }
        !down.codes.is_empty()
    }
}

/// What each button does, as the front end lists it.
pub(crate) fn button_names(mapping: &Mapping) -> Vec<(Button, String)> {
    let name = |(button, control)| {
        let key = mapping
            .keys(control)
            .map_or("nothing".into(), |it| it.to_string());
        (button, format!("{}: {key}", control_name(control)))
    };
    let keyboard = (Button::Select, "On-screen keyboard".into());
    CONTROLS.into_iter().map(name).chain([keyboard]).collect()
}

pub(crate) fn control_name(control: Control) -> String {
    match CONTROLS.iter().find(|it| it.1 == control) {
        _ if control == Control::A => "Fire".into(),
        Some((button, _)) if !Control::DIRECTIONS.contains(&control) => {
            format!("Button {button:?}")
        }
        _ => format!("{control:?}"),
    }
}
