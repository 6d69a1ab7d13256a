//! What a pane is, and what it may read.

use std::ops::Deref;

use egui::{Ui, Vec2, vec2};
use zeddy_session::Session;

use crate::action::Actions;
use crate::event::Event;
use crate::radix::Radix;
use crate::service::Services;
use crate::shared::Shared;

/// A pane only draws: it reads the [`State`], and changes nothing but by [`Actions`].
///
/// Any number of panes may be in sight at once. What must go on while a pane is hidden belongs
/// to a [`Service`](crate::service::Service).
pub(crate) trait Pane {
    /// Draws the pane. It adds its own scroll area if it needs one.
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions);

    /// Runs once a tick while the pane is in sight. Returns whether it now looks different,
    /// since the window draws only when something has changed.
    fn watch(&mut self, _state: State) -> bool {
        false
    }

    /// The pane has gone out of sight.
    fn hide(&mut self) {}

    /// The user has picked the pane, by its tab or from a menu.
    fn activate(&mut self) {}

    /// The room in which all of it can be reached. With less, the dock scrolls it.
    fn least_size(&self) -> Vec2 {
        vec2(240.0, 120.0)
    }

    /// Whether the dock gives it a background and a margin.
    fn is_framed(&self) -> bool {
        true
    }

    /// Whether the pane has anything to show at present. If not, it has no tab.
    fn is_offered(&self, _state: State) -> bool {
        true
    }

    /// Whether Tab hands the keyboard to the pane as a whole, which then reads Tab and the arrows
    /// from `ui.input` itself. Otherwise they move between its widgets.
    fn reads_keys(&self) -> bool {
        false
    }

    /// Hears every event, even while hidden.
    fn handle(&mut self, _event: &Event, _state: State, _actions: &mut Actions) {}
}

/// What a pane may read: the services, and all that is [`Shared`] with them.
#[derive(Clone, Copy)]
pub(crate) struct State<'a> {
    pub(crate) session: &'a Session,
    /// Whether typing goes to this pane as a whole.
    pub(crate) has_keyboard: bool,
    pub(crate) services: &'a Services,
    shared: &'a Shared,
}

impl<'a> State<'a> {
    pub(crate) fn new(shared: &'a Shared, services: &'a Services) -> Self {
        Self {
            session: &shared.session,
            has_keyboard: false,
            shared,
            services,
        }
    }

    pub(crate) fn with_keyboard(self, has_keyboard: bool) -> Self {
        Self {
            has_keyboard,
            ..self
        }
    }

    pub(crate) fn radix(self) -> Radix {
        self.preferences.radix
    }
}

impl Deref for State<'_> {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        self.shared
    }
}

/// Stores a value, and says whether it differs from the one that was there.
pub(crate) fn store_changed<T: PartialEq>(known: &mut T, value: T) -> bool {
    let has_changed = *known != value;
    *known = value;
    has_changed
}
