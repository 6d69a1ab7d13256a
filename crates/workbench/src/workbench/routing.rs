//! Decides who gets each key: a hotkey's owner, the panes or the ZX81.

use egui::{Context, Event as Input, Key, Modifiers};
use zeddy_session::{KeyEvent, Stroke};

use crate::action::Actions;
use crate::dock::Dock;
use crate::focus::{self, Keyboard};
use crate::hotkey::Hotkey;
use crate::layout::hotkeys;
use crate::service::Services;

/// Input, sorted by where it goes.
#[derive(Default)]
pub(super) struct Routed {
    pub(super) to_gui: Vec<Input>,
    pub(super) to_machine: Vec<Input>,
}

/// Splits input into the batches that egui must see one at a time.
pub(super) fn batches(inputs: &[Input]) -> impl Iterator<Item = &[Input]> {
    inputs.chunk_by(|this, next| !goes_alone(this) && !goes_alone(next))
}

/// Together with the motion before it, a button's press would read as a long drag, and together
/// with its release, it would go unnoticed by a slider. A key that moves the focus changes where
/// the typing on either side of it goes.
fn goes_alone(input: &Input) -> bool {
    let moves_focus = focus::key_press(input).is_some_and(|(key, held)| {
        held.command || matches!(key, Key::Tab | Key::Enter | Key::Escape)
    });
    moves_focus || matches!(input, Input::PointerButton { .. })
}

pub(super) fn route(
    inputs: &[Input],
    context: &Context,
    dock: &mut Dock,
    services: &Services,
    actions: &mut Actions,
) -> Routed {
    let mut routed = Routed::default();
    for input in inputs.iter().cloned() {
        match input {
            Input::Key { key, pressed, .. } if !pressed => {
                // A release goes to both, since the keyboard may have changed hands.
                let is_its_key = |it: &&Hotkey| it.shortcut.logical_key == key;
                for hotkey in services.hotkeys().filter(is_its_key) {
                    (hotkey.released)(actions);
                }
                routed.to_machine.push(input.clone());
                if context.input(|state| state.key_down(key)) || !routed.to_gui.is_empty() {
                    routed.to_gui.push(input);
                }
            }
            Input::Key {
                key,
                modifiers,
                repeat,
                ..
            } => {
                let mut press = |hotkey: &Hotkey| {
                    if hotkey.repeats || !repeat {
                        (hotkey.pressed)(actions);
                    }
                };
                if let Some(hotkey) = hotkeys::find(key, modifiers) {
                    press(hotkey);
                } else if context.text_edit_focused() && modifiers.command {
                    let input = if key == Key::X { Input::Cut } else { input };
                    routed.to_gui.push(input);
                } else if let Some(hotkey) = services.hotkeys().find(|it| {
                    it.matches(key, modifiers)
                        && !(it.is_for_machine && dock.keyboard.is_with_gui(context))
                }) {
                    press(hotkey);
                } else if takes_key(key, modifiers, context, dock) {
                    routed.to_gui.push(input);
                } else {
                    routed.to_machine.push(input);
                }
            }
            Input::Text(_) if !dock.keyboard.is_with_gui(context) => routed.to_machine.push(input),
            // The host follows this with a release of every key.
            Input::WindowFocused(_) => {}
            _ => routed.to_gui.push(input),
        }
    }
    routed
}

/// Whether egui gets this press. Tab, which the ZX81 lacks, takes the keyboard, and Esc returns it.
fn takes_key(key: Key, held: Modifiers, context: &Context, dock: &mut Dock) -> bool {
    let had_keyboard = dock.keyboard.is_with_gui(context);
    match key {
        Key::Tab if held.alt => return false,
        Key::Tab if !had_keyboard => {
            dock.keyboard = dock.key_reader().map_or(Keyboard::Machine, Keyboard::Pane);
        }
        Key::Escape if !focus::has_dialog(context) => dock.keyboard = Keyboard::Machine,
        _ => {}
    }
    had_keyboard || key == Key::Tab
}

/// An input as the session takes it. Its names for keys are egui's.
pub(super) fn key_event(input: &Input) -> Option<KeyEvent<'_>> {
    Some(match *input {
        Input::Key { key, pressed, .. } if !pressed => KeyEvent::Up(key.name()),
        Input::Key {
            key,
            repeat,
            modifiers,
            ..
        } => KeyEvent::Down(Stroke {
            name: key.name(),
            is_repeat: repeat,
            shift: modifiers.shift,
            alt: modifiers.alt,
            ctrl: modifiers.ctrl,
        }),
        Input::Text(ref text) => KeyEvent::Text(text),
        _ => return None,
    })
}
