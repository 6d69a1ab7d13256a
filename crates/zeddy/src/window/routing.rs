//! Decides who gets each key: a hotkey's owner, the panes or the ZX81.

use egui::{Context, Event as Input, Key, Modifiers};

use super::actions::Action;
use super::chrome::side::Side;
use super::host::{Host, Keyboard};
use super::pane::Event;

/// Input, sorted by where it goes.
#[derive(Default)]
pub(super) struct Routed {
    pub(super) to_gui: Vec<Input>,
    pub(super) to_machine: Vec<Input>,
}

/// Whether anything in the window stands between the keyboard and the ZX81.
pub(super) fn gui_has_keyboard(context: &Context, host: &Host) -> bool {
    host.keyboard == Keyboard::Pane || has_focused_widget(context) || has_dialog(context)
}

pub(super) fn has_focused_widget(context: &Context) -> bool {
    context.memory(|memory| memory.focused().is_some())
}

pub(super) fn has_dialog(context: &Context) -> bool {
    egui::Popup::is_any_open(context) || context.memory(|memory| memory.top_modal_layer().is_some())
}

/// Splits input into the batches that egui must see one at a time.
///
/// A button goes alone. Together with the motion before it, a press would read as a long drag, and
/// together with its release, it would go unnoticed by a slider.
pub(super) fn batches(inputs: &[Input]) -> impl Iterator<Item = &[Input]> {
    let is_button = |input: &Input| matches!(input, Input::PointerButton { .. });
    inputs.chunk_by(move |this, next| !is_button(this) && !is_button(next) && !is_decisive(this))
}

/// Whether what follows this input may go elsewhere because of it, so that egui must see it first.
fn is_decisive(input: &Input) -> bool {
    match input {
        Input::Key {
            key,
            pressed,
            modifiers,
            ..
        } => {
            let moves_focus = matches!(key, Key::Tab | Key::Enter | Key::Escape);
            *pressed && (moves_focus || modifiers.command)
        }
        _ => false,
    }
}

pub(super) fn route(
    inputs: &[Input],
    context: &Context,
    side: &mut Side,
    host: &mut Host,
) -> Routed {
    let mut routed = Routed::default();
    for input in inputs.iter().cloned() {
        match input {
            Input::Key {
                key,
                pressed: false,
                ..
            } => {
                // A release goes to both, since the keyboard may have changed hands.
                host.held_keys.remove(&key);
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
                host.held_keys.insert(key);
                if let Some(action) = Action::for_key(key, modifiers) {
                    host.actions.extend((!repeat).then_some(action));
                } else if context.text_edit_focused() && modifiers.command {
                    routed
                        .to_gui
                        .push(if key == Key::X { Input::Cut } else { input });
                } else if let Some(hotkey) = side.hotkeys().find(|it| it.matches(key, modifiers)) {
                    host.events.push(Event::Hotkey(hotkey));
                } else if takes_key(key, modifiers, context, side, host) {
                    routed.to_gui.push(input);
                } else {
                    routed.to_machine.push(input);
                }
            }
            Input::Text(_) if !gui_has_keyboard(context, host) => routed.to_machine.push(input),
            // The desktop follows this with a release of every key.
            Input::WindowFocused(_) => {}
            _ => routed.to_gui.push(input),
        }
    }
    routed
}

/// Whether egui gets this press. Tab, which the ZX81 lacks, takes the keyboard, and Esc returns it.
fn takes_key(key: Key, held: Modifiers, context: &Context, side: &Side, host: &mut Host) -> bool {
    let had_keyboard = gui_has_keyboard(context, host);
    match key {
        Key::Tab if held.alt => return false,
        Key::Tab if !had_keyboard && side.shown_pane().is_some_and(|pane| pane.reads_keys()) => {
            host.keyboard = Keyboard::Pane;
        }
        Key::Escape if !has_dialog(context) => host.keyboard = Keyboard::Machine,
        _ => {}
    }
    had_keyboard || key == Key::Tab
}
