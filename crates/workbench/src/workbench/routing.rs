//! Decides who gets each key: a hotkey's owner, the panes, what covers the machine, or the machine.

use egui::{Context, Event as Input, Key, Modifiers};
use zeddy_session::{Activity, Control, KeyEvent, Stroke};

use super::Workbench;
use super::covering::Cover;
use crate::action::Action;
use crate::focus::{self, Keyboard};
use crate::games::KeyMapCommand;
use crate::hotkey::Hotkey;
use crate::layout::hotkeys;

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

impl Workbench {
    pub(super) fn route(&mut self, inputs: &[Input]) -> Routed {
        let (mut routed, context) = (Routed::default(), self.drawing.gui.context.clone());
        for input in inputs.iter().cloned() {
            match input {
                Input::Key { key, pressed, .. } if !pressed => {
                    // A release goes to both, since the keyboard may have changed hands.
                    let is_its_key = |it: &&Hotkey| it.shortcut.logical_key == key;
                    for hotkey in self.services.hotkeys().filter(is_its_key) {
                        (hotkey.released)(&mut self.shared.actions);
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
                    if let Some(hotkey) = self.hotkey_for(key, modifiers, &context) {
                        if hotkey.repeats || !repeat {
                            (hotkey.pressed)(&mut self.shared.actions);
                        }
                    } else if context.text_edit_focused() && modifiers.command {
                        routed
                            .to_gui
                            .push(if key == Key::X { Input::Cut } else { input });
                    } else if !focus::has_dialog(&context)
                        && self.is_for_cover(key, modifiers, repeat)
                    {
                        continue;
                    } else if self.is_for_gui(key, modifiers, &context) {
                        routed.to_gui.push(input);
                    } else {
                        routed.to_machine.push(input);
                    }
                }
                Input::Text(_) if !self.layout.dock.keyboard.is_with_gui(&context) => {
                    routed.to_machine.push(input)
                }
                // The host follows this with a release of every key.
                Input::WindowFocused(_) => {}
                _ => routed.to_gui.push(input),
            }
        }
        routed
    }

    /// A text box keeps the keys with Ctrl, but for the window's own.
    fn hotkey_for(&self, key: Key, held: Modifiers, context: &Context) -> Option<&'static Hotkey> {
        let is_with_gui = self.layout.dock.keyboard.is_with_gui(context);
        let is_for_box = context.text_edit_focused() && held.command;
        let fits = |it: &&Hotkey| it.matches(key, held) && !(it.is_for_machine && is_with_gui);
        let of_service = self.services.hotkeys().find(fits).filter(|_| !is_for_box);
        hotkeys::find(key, held, context).or(of_service)
    }

    /// Gives a press to what covers the machine, or opens the menu. Returns whether it has.
    fn is_for_cover(&mut self, key: Key, held: Modifiers, is_repeat: bool) -> bool {
        let (cover, actions) = (self.cover(), &mut self.shared.actions);
        let is_playing =
            self.layout.full_screen.is_some() && self.layout.dock.keyboard == Keyboard::Machine;
        match (cover, key) {
            (None, Key::Escape) if is_playing && is_repeat => {}
            (None, Key::Escape) if is_playing => actions.push(Action::ToggleMenu),
            (None, _) => return false,
            (Some(Cover::Question), _) | (_, Key::Escape | Key::Enter) if is_repeat => {}
            (Some(_), Key::Escape) => actions.push(Action::Press(Control::B)),
            (Some(Cover::Library), _) => return false,
            (Some(Cover::Question), _) => actions.ask(KeyMapCommand::Answer(key, held)),
            (Some(Cover::Menu), _) => actions.push(Action::Press(match key {
                Key::ArrowLeft => Control::Left,
                Key::ArrowDown => Control::Down,
                Key::ArrowUp => Control::Up,
                Key::ArrowRight => Control::Right,
                Key::Enter => Control::A,
                _ => return true,
            })),
        }
        true
    }

    /// Whether egui gets this press. Tab takes the keyboard, unless it is a running game's key to
    /// fire, and Esc returns it.
    fn is_for_gui(&mut self, key: Key, held: Modifiers, context: &Context) -> bool {
        let is_running = self.shared.session.now().activity() == Activity::Running;
        let dock = &mut self.layout.dock;
        let had_keyboard = dock.keyboard.is_with_gui(context);
        let is_fire = is_running && !held.shift && !had_keyboard && dock.key_reader().is_none();
        match key {
            Key::Tab if held.alt || is_fire => return false,
            Key::Tab if !had_keyboard => {
                dock.keyboard = dock.key_reader().map_or(Keyboard::Machine, Keyboard::Pane);
            }
            Key::Escape if !focus::has_dialog(context) => dock.keyboard = Keyboard::Machine,
            _ => {}
        }
        had_keyboard || key == Key::Tab
    }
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
