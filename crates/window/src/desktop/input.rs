//! Turns reports into the input that the window takes.

use egui::{Event, TouchPhase};

use super::keys::KeyReader;
use super::link::Input;
use super::reports::Report;

pub(super) fn read(reports: impl IntoIterator<Item = Report>, keys: &mut KeyReader) -> Input {
    let (mut events, mut dropped_file) = (Vec::new(), None);
    for report in reports {
        let modifiers = keys.modifiers();
        match report {
            Report::Key(key, is_down) => events.extend(keys.change(key, is_down)),
            Report::Label(label) => keys.label_next(label),
            Report::Character(character) => keys.type_character(character, &mut events),
            Report::Button(button, pressed, pos) => events.extend([
                Event::PointerMoved(pos),
                Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    modifiers,
                },
            ]),
            Report::Wheel(unit, delta) => events.push(Event::MouseWheel {
                unit,
                delta,
                phase: TouchPhase::Move,
                modifiers,
            }),
            Report::Dropped(path) => dropped_file = Some(path),
        }
    }
    Input {
        events,
        modifiers: keys.modifiers(),
        is_exposed: false,
        dropped_file,
    }
}
