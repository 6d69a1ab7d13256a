//! The link that minifb offers everywhere: the pointer is polled, and every pixel is sent.

use anyhow::Result;
use egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2};
use minifb::{MouseButton, MouseMode, Window};
use zeddy_workbench::Screen;

use super::link::{Input, Link};

const BUTTONS: [(MouseButton, PointerButton); 3] = [
    (MouseButton::Left, PointerButton::Primary),
    (MouseButton::Middle, PointerButton::Middle),
    (MouseButton::Right, PointerButton::Secondary),
];

/// Where the pointer was when it was last polled.
#[derive(Default)]
pub(super) struct Pointer(Pos2);

impl Pointer {
    pub(super) fn motion(&mut self, window: &Window) -> Option<Event> {
        let position = window.get_unscaled_mouse_pos(MouseMode::Pass)?.into();
        let has_moved = position != self.0;
        self.0 = position;
        has_moved.then_some(Event::PointerMoved(position))
    }
}

/// Stands in if the system's own link cannot be made.
pub(super) struct PolledLink {
    pointer: Pointer,
    pressed: [bool; BUTTONS.len()],
}

impl PolledLink {
    pub(super) fn new(window: &Window) -> Self {
        Self {
            pointer: Pointer::default(),
            pressed: BUTTONS.map(|(button, _)| window.get_mouse_down(button)),
        }
    }
}

impl Link for PolledLink {
    fn poll(&mut self, window: &Window, input: &mut Input) -> Result<()> {
        let (events, modifiers) = (&mut input.events, input.modifiers);
        events.extend(self.pointer.motion(window));
        let pos = self.pointer.0;
        for ((polled, button), was_pressed) in BUTTONS.into_iter().zip(&mut self.pressed) {
            let pressed = window.get_mouse_down(polled);
            if *was_pressed != pressed {
                *was_pressed = pressed;
                events.push(Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    modifiers,
                });
            }
        }
        let notches = window.get_scroll_wheel();
        events.extend(notches.map(|notches| wheel(notches.into(), modifiers)));
        Ok(())
    }

    fn present(&mut self, window: &mut Window, screen: &Screen) -> Result<()> {
        present_whole(window, screen)
    }
}

pub(super) fn present_whole(window: &mut Window, screen: &Screen) -> Result<()> {
    let [width, height] = screen.size;
    Ok(window.update_with_buffer(&screen.pixels, width, height)?)
}

pub(super) fn wheel(notches: Vec2, modifiers: Modifiers) -> Event {
    Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: notches,
        phase: TouchPhase::Move,
        modifiers,
    }
}
