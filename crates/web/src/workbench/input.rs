//! Gathers what happens in the page, for the workbench's next tick.

use egui::{
    Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchDeviceId, TouchId, TouchPhase, pos2,
    vec2,
};
use wasm_bindgen::prelude::*;
use zeddy_workbench::{GamepadEvent, HostEvent};

use super::Page;
use crate::control;

/// What a finger or a mouse does.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Down,
    Move,
    Up,
    Gone,
}

#[wasm_bindgen]
impl Page {
    /// The modifiers that are held, for the events that follow. `command` is Ctrl, or a Mac's Cmd.
    pub fn hold(&mut self, shift: bool, alt: bool, command: bool) {
        self.modifiers = Modifiers {
            shift,
            alt,
            ctrl: command,
            command,
            mac_cmd: false,
        };
    }

    /// A key goes down or comes up.
    pub fn key(&mut self, name: &str, pressed: bool, repeat: bool) {
        let event = |key| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat,
            modifiers: self.modifiers,
        };
        self.keys_and_pointer
            .extend(Key::from_name(name).map(event));
    }

    /// Some text has been typed.
    pub fn text(&mut self, text: String) {
        self.keys_and_pointer.push(Event::Text(text));
    }

    /// A mouse or a finger, at a place in pixels. The button has the browser's number.
    pub fn pointer(&mut self, phase: Phase, x: f32, y: f32, button: i32, is_finger: bool) {
        let (pos, events) = (pos2(x, y), &mut self.keys_and_pointer);
        let button = match button {
            1 => PointerButton::Middle,
            2 => PointerButton::Secondary,
            _ => PointerButton::Primary,
        };
        if phase != Phase::Gone {
            events.push(Event::PointerMoved(pos));
        }
        if is_finger {
            let phase = match phase {
                Phase::Down => TouchPhase::Start,
                Phase::Move => TouchPhase::Move,
                Phase::Up => TouchPhase::End,
                Phase::Gone => TouchPhase::Cancel,
            };
            events.push(Event::Touch {
                device_id: TouchDeviceId(0),
                id: TouchId(0),
                phase,
                pos,
                force: None,
            });
        }
        match phase {
            Phase::Down | Phase::Up => events.push(Event::PointerButton {
                pos,
                button,
                pressed: phase == Phase::Down,
                modifiers: self.modifiers,
            }),
            Phase::Gone => events.push(Event::PointerGone),
            Phase::Move => {}
        }
    }

    /// The wheel has turned by so many points.
    pub fn wheel(&mut self, x: f32, y: f32) {
        self.keys_and_pointer.push(Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(x, y),
            phase: TouchPhase::Move,
            modifiers: self.modifiers,
        });
    }

    /// The user has pasted some text.
    pub fn paste(&mut self, text: String) {
        self.events.push(HostEvent::Pasted(text));
    }

    /// The gamepads that are plugged in have changed.
    pub fn pads(&mut self, names: Vec<String>) {
        self.events
            .push(HostEvent::Gamepad(GamepadEvent::Connected(names)));
    }

    /// A gamepad's control goes down or comes up.
    pub fn pad(&mut self, place: usize, is_down: bool) {
        let change = |control| HostEvent::Gamepad(GamepadEvent::Changed(control, is_down));
        self.events.extend(control(place).map(change));
    }

    /// Opens a file that is in the storage.
    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&mut self, path: String) {
        self.events.push(HostEvent::Dropped(path.into()));
    }

    /// Answers the last request for a file.
    pub fn answer(&mut self, path: String) {
        self.events.push(HostEvent::FileChosen(path.into()));
    }

    /// The browser has stopped filling the screen.
    #[wasm_bindgen(js_name = leaveFullScreen)]
    pub fn leave_full_screen(&mut self) {
        self.events.push(HostEvent::LeftFullScreen);
    }

    /// The canvas has lost its pixels.
    pub fn expose(&mut self) {
        self.events.push(HostEvent::Exposed);
    }
}
