//! Where typing goes.

use egui::{Context, Event, Key, Modifiers};

use crate::ids::PaneId;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Keyboard {
    #[default]
    Machine,
    /// A pane as a whole. A widget that has egui's focus takes the keys as well.
    Pane(PaneId),
    /// The library, the pause menu or a question about keys, behind which the machine waits.
    Cover,
}

impl Keyboard {
    /// Whether anything in the window stands between the keyboard and the ZX81.
    pub(crate) fn is_with_gui(self, context: &Context) -> bool {
        self != Self::Machine || has_focused_widget(context) || has_dialog(context)
    }
}

pub(crate) fn has_focused_widget(context: &Context) -> bool {
    context.memory(|memory| memory.focused().is_some())
}

pub(crate) fn has_dialog(context: &Context) -> bool {
    egui::Popup::is_any_open(context) || context.memory(|memory| memory.top_modal_layer().is_some())
}

/// The key and the modifiers, if the event is a key going down.
pub(crate) fn key_press(event: &Event) -> Option<(Key, Modifiers)> {
    match *event {
        Event::Key {
            key,
            pressed,
            modifiers,
            ..
        } if pressed => Some((key, modifiers)),
        _ => None,
    }
}

/// Takes the presses of the up and down arrows, as steps of -1 and 1.
pub(crate) fn take_arrow_steps(context: &Context) -> Vec<isize> {
    let take = |key| context.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
    [vec![-1; take(Key::ArrowUp)], vec![1; take(Key::ArrowDown)]].concat()
}
