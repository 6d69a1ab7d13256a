//! Where typing goes.

use egui::Context;

use crate::ids::PaneId;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Keyboard {
    #[default]
    Machine,
    /// A pane as a whole. A widget that has egui's focus takes the keys as well.
    Pane(PaneId),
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
