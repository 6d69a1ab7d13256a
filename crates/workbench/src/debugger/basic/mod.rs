//! The BASIC program at work: its listing, and under that its variables or its profile.

mod listing;
mod profile;
mod variables;

use egui::{Ui, Vec2, vec2};
use zeddy_session::{BreakpointId, Session};

use super::breakpoints;
use super::queries::{paused_at, running_line};
use crate::action::Actions;
use crate::pane::{Pane, State, store_changed};
use crate::widgets;
use listing::Listing;
use profile::ProfileTable;
pub(super) use profile::show_profile_switch;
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
    profile: ProfileTable,
    lower: Lower,
    /// The line that is marked: the running one, or the one that a report names.
    line: Option<u16>,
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
        ui.horizontal_wrapped(|ui| {
            breakpoints::show_error_switch(ui, session, actions);
            ui.selectable_value(&mut self.lower, Lower::Variables, "Variables");
            ui.selectable_value(&mut self.lower, Lower::Profile, "Profile");
            ui.separator();
            match self.lower {
                Lower::Variables => self.show_calls(ui),
                Lower::Profile => show_profile_switch(ui, session, actions),
            }
        });
        match self.lower {
            Lower::Variables => {
                if let Some(address) = self.variables.show(ui, session) {
                    actions.inspect(address);
                }
            }
            Lower::Profile => {
                if let Some(line) = self.profile.show(ui, session) {
                    self.listing.reveal(line);
                }
            }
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
        match self.calls.len() {
            0 => _ = ui.weak("empty"),
            1..=MOST_CALLS => {}
            depth => {
                _ = ui
                    .weak(format!("+{}", depth - MOST_CALLS))
                    .on_hover_text(format!("{:?}", self.calls))
            }
        }
    }

    /// The listing follows the marked line from stop to stop, and lies still while the program runs.
    fn follow(&mut self, session: &Session) -> bool {
        let (stop, is_waiting) = (paused_at(session), session.now().is_ready());
        let has_appeared = self.followed.is_none();
        let has_moved = store_changed(&mut self.followed, Some((stop, is_waiting)));
        let has_stopped = stop.is_some() || session.now().report().is_some();
        if (has_appeared || has_moved && has_stopped)
            && let Some(line) = self.line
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
        widgets::foot("under the listing")
            .resizable(true)
            .default_size(height * LOWER_SHARE)
            .max_size(height * MOST_LOWER_SHARE)
            .show_inside(ui, |ui| self.show_lower(ui, state, actions));
        self.listing.show(ui, state.session, self.line, actions);
    }

    fn least_size(&self) -> Vec2 {
        vec2(320.0, 220.0)
    }

    fn hide(&mut self) {
        self.variables.forget();
        self.followed = None;
    }

    fn watch(&mut self, state: State) -> bool {
        let session = state.session;
        let line = running_line(session).or_else(|| Some(session.now().report()?.line));
        let breakpoints = session
            .debugger()
            .breakpoints()
            .iter()
            .map(|(id, _)| *id)
            .collect();
        let has_lower_changed = match self.lower {
            Lower::Variables => {
                self.variables.update(session)
                    | store_changed(&mut self.calls, session.now().gosub_stack())
            }
            Lower::Profile => self.profile.update(session),
        };
        has_lower_changed
            | self.listing.update(session)
            | store_changed(&mut self.line, line)
            | store_changed(&mut self.breakpoints, breakpoints)
            | self.follow(session)
    }
}
