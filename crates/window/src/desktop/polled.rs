//! The link that minifb offers everywhere: the pointer is polled, and the canvas is sent whole.

use anyhow::Result;
use egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2};
use minifb::{MouseButton, MouseMode, Window};

use super::link::{Input, Link};
use crate::render::Canvas;

const BUTTONS: [(MouseButton, PointerButton); 3] = [
    (MouseButton::Left, PointerButton::Primary),
    (MouseButton::Middle, PointerButton::Middle),
    (MouseButton::Right, PointerButton::Secondary),
];

pub(super) struct PolledLink {
    position: Option<(f32, f32)>,
    pressed: [bool; BUTTONS.len()],
}

impl PolledLink {
    pub(super) fn new(window: &Window) -> Self {
        Self {
            position: None,
            pressed: BUTTONS.map(|(button, _)| window.get_mouse_down(button)),
        }
    }
}

impl Link for PolledLink {
    fn poll(&mut self, window: &Window, input: &mut Input) -> Result<()> {
        let (events, modifiers) = (&mut input.events, input.modifiers);
        let position = window.get_unscaled_mouse_pos(MouseMode::Pass);
        let pos = position.map_or(Pos2::ZERO, Pos2::from);
        if std::mem::replace(&mut self.position, position) != position {
            events.push(Event::PointerMoved(pos));
        }
        for ((polled, button), was_pressed) in BUTTONS.into_iter().zip(&mut self.pressed) {
            let pressed = window.get_mouse_down(polled);
            if std::mem::replace(was_pressed, pressed) != pressed {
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

    fn present(&mut self, window: &mut Window, canvas: &Canvas) -> Result<()> {
        let [width, height] = canvas.size();
        Ok(window.update_with_buffer(canvas.pixels(), width, height)?)
    }
}

pub(super) fn wheel(notches: Vec2, modifiers: Modifiers) -> Event {
    Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: notches,
        phase: TouchPhase::Move,
        modifiers,
    }
}
