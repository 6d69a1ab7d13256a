//! The BASIC program at work: its listing, and under that its variables or its profile.

mod chosen;
mod listing;
mod variables;

use egui::{Ui, Vec2, vec2};
use zeddy_session::{BreakpointId, Session};

use super::breakpoints::{self, Trigger};
use super::profile::{self, Profile};
use super::queries::{paused_at, running_line};
use crate::action::Actions;
use crate::pane::{Pane, State, store_changed};
use crate::widgets;
use listing::Listing;
use variables::VariableTable;

/// The share of the pane that the listing leaves at first, and the most that it can be made to.
const LOWER_SHARE: f32 = 0.5;
const MOST_LOWER_SHARE: f32 = 0.85;
/// Of a deep GOSUB stack, only the innermost calls are named.
const MOST_CALLS: usize = 6;

#[derive(Clone, Copy, Default, PartialEq)]
enum Lower {
    #[default]
    Variables,
    Profile,
}

#[derive(Default)]
pub(super) struct BasicPane {
    listing: Listing,
    variables: VariableTable,
    profile: Profile<u16>,
    lower: Lower,
    /// `None` until the box is first shown.
    trigger: Option<Trigger>,
    calls: Vec<u16>,
    breakpoints: Vec<BreakpointId>,
    /// Where the listing was last scrolled to the marked line. `None` while hidden.
    followed: Option<(Option<u64>, bool)>,
}

impl BasicPane {
    fn show_lower(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let session = state.session;
        ui.take_available_height();
        breakpoints::show_list(ui, state, "Click a line to stop before it.", actions);
        self.trigger
            .get_or_insert(Trigger::Condition)
            .show(ui, state, actions);
        ui.horizontal_wrapped(|ui| {
            breakpoints::show_error_switch(ui, session, actions);
            ui.selectable_value(&mut self.lower, Lower::Variables, "Variables");
            ui.selectable_value(&mut self.lower, Lower::Profile, "Profile");
            ui.separator();
            match self.lower {
                Lower::Variables => self.show_calls(ui),
                Lower::Profile => profile::show_switch(ui, session, actions),
            }
        });
        if self.lower == Lower::Variables {
            self.variables.show(ui, session, actions);
        } else if let Some(line) = self.profile.show(ui, session) {
            self.listing.reveal(line);
        }
    }

    fn show_calls(&mut self, ui: &mut Ui) {
        ui.weak("GOSUB stack:");
        ui.spacing_mut().item_spacing.x = 6.0;
        for &line in self.calls.iter().take(MOST_CALLS) {
            if ui.link(line.to_string()).clicked() {
                self.listing.reveal(line);
            }
        }
        if self.calls.is_empty() {
            ui.weak("empty");
        } else if self.calls.len() > MOST_CALLS {
            let rest = ui.weak(format!("+{}", self.calls.len() - MOST_CALLS));
            rest.on_hover_text(format!("{:?}", self.calls));
        }
    }

    /// The listing follows the marked line from stop to stop, and lies still while the program runs.
    fn follow(&mut self, session: &Session) -> bool {
        let (stop, is_waiting) = (paused_at(session), session.now().is_ready());
        let has_appeared = self.followed.is_none();
        let has_moved = store_changed(&mut self.followed, Some((stop, is_waiting)));
        let has_stopped = stop.is_some() || session.now().report().is_some();
        if (has_appeared || has_moved && has_stopped)
            && let Some(line) = self.listing.marked
        {
            self.listing.reveal(line);
            return true;
        }
        false
    }
}

impl Pane for BasicPane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let height = ui.available_height();
        let foot = widgets::foot("under the listing")
            .resizable(true)
            .default_size(height * LOWER_SHARE)
            .max_size(height * MOST_LOWER_SHARE);
        widgets::show_foot(foot, ui, |ui| self.show_lower(ui, state, actions));
        self.listing.show(ui, state.session, actions);
    }

    fn least_size(&self) -> Vec2 {
        vec2(320.0, 220.0)
    }

    fn hide(&mut self) {
        self.variables.changes.forget();
        self.followed = None;
    }

    fn watch(&mut self, state: State) -> bool {
        let session = state.session;
        let line = running_line(session).or_else(|| Some(session.now().report()?.line));
        let breakpoints = session.debugger().breakpoints().iter();
        let breakpoints = breakpoints.map(|(id, _)| *id).collect();
        let has_lower_changed = match self.lower {
            Lower::Variables => {
                self.variables.update(session)
                    | store_changed(&mut self.calls, session.now().gosub_stack())
            }
            Lower::Profile => self.profile.update(session),
        };
        has_lower_changed
            | self.listing.update(session)
            | store_changed(&mut self.listing.marked, line)
            | store_changed(&mut self.breakpoints, breakpoints)
            | self.follow(session)
    }
}
