//! Decides what must be drawn again, and draws it.

use std::time::Duration;

use egui::{CursorIcon, Event, OutputCommand};
use zeddy_machine::{Config, Picture, View};

use super::Workbench;
use crate::action::Actions;
use crate::focus::Keyboard;
use crate::host::Request;
use crate::pane::{State, store_changed};
use crate::panes::television::Placement;
use crate::render::{Canvas, Gui, Scaler};
use crate::services::keeper;

/// Panes that follow a running machine are redrawn no more often than this.
const PANE_INTERVAL: Duration = Duration::from_millis(50);
/// After a tick that drew them, they also wait this many times as long as that tick took.
const MACHINE_SHARE: u32 = 4;

/// Whatever the bars show that can change with no input.
#[derive(PartialEq)]
struct Indicators {
    config: Config,
    view: View,
    is_paused: bool,
    keyboard: Keyboard,
    reading: Option<(String, f32)>,
}

/// The pixels, and what they show.
#[derive(Default)]
pub(super) struct Drawing {
    pub(super) gui: Gui,
    pub(super) canvas: Canvas,
    scaler: Scaler,
    /// What the scaler holds.
    picture: Option<(Picture, View)>,
    /// The part of the picture that the television shows, if it is in sight.
    view: Option<View>,
    indicators: Option<Indicators>,
    /// Whether a pane looks different since the last layout, and when the next may be made for that.
    pub(super) has_pane_changed: bool,
    panes_due: Duration,
    /// Whether the last tick drew any pane.
    has_drawn_panes: bool,
    /// What the host was last asked for.
    title: String,
    cursor: CursorIcon,
    takes_text: bool,
}

impl Drawing {
    pub(super) fn fit(&mut self, size: [usize; 2], zoom: f32) {
        self.gui.set_zoom(zoom);
        if self.canvas.resize(size) {
            self.gui.wake();
        }
    }

    /// Puts off the panes if the last tick drew them and was slow, so that the machine keeps its speed.
    pub(super) fn allow_for(&mut self, last_tick: Duration, took: Duration) {
        if self.has_drawn_panes {
            self.panes_due = self.panes_due.max(last_tick + took + MACHINE_SHARE * took);
            self.has_drawn_panes = false;
        }
    }
}

impl Workbench {
    pub(super) fn draw(&mut self) {
        let (shared, drawing) = (&mut self.shared, &mut self.drawing);
        let state = State::new(shared, &self.services);
        drawing.has_pane_changed |= self.layout.dock.watch(state)
            | self
                .layout
                .full_screen
                .as_mut()
                .is_some_and(|it| it.watch(state));
        let machine = shared.session.machine();
        let indicators = Indicators {
            config: machine.config(),
            view: shared.preferences.view(machine),
            is_paused: shared.session.is_paused(),
            keyboard: self.layout.dock.keyboard,
            reading: self.services.loader.progress(),
        };
        drawing.has_pane_changed |=
            shared.marks.tick() | store_changed(&mut drawing.indicators, Some(indicators));
        let are_panes_due = drawing.has_pane_changed && shared.now >= drawing.panes_due;
        if are_panes_due || drawing.gui.is_due(shared.now) {
            self.lay_out(Vec::new());
        }
        self.refresh_picture();
        let drawing = &mut self.drawing;
        let hole = drawing.scaler.area();
        drawing.has_drawn_panes = drawing.gui.hand_over(&mut drawing.canvas, hole);
        drawing.canvas.compose(&mut drawing.scaler);
    }

    pub(super) fn lay_out(&mut self, events: Vec<Event>) {
        let (shared, drawing) = (&mut self.shared, &mut self.drawing);
        let (size, mut actions) = (drawing.canvas.size(), Actions::default());
        let state = State::new(shared, &self.services);
        let output = drawing
            .gui
            .run(size, shared.now, events, self.modifiers, |ui| {
                self.layout.show(ui, state, &mut actions);
                if self.files.is_browsing() {
                    self.files.show(ui, &mut actions);
                } else if let Some(cause) = state.services.keeper.why_still_open() {
                    keeper::show_question(ui, cause, &mut actions);
                }
            });
        let Placement { area, view } = Placement::take(&drawing.gui.context);
        drawing.scaler.place(area);
        drawing.view = view;
        (drawing.panes_due, drawing.has_pane_changed) = (shared.now + PANE_INTERVAL, false);

        let with_twins = |address| self.services.with_twins(address, &shared.session);
        let pointed = actions.pointed.map(with_twins).unwrap_or_default();
        if store_changed(&mut shared.marks.pointed, pointed) {
            drawing.gui.wake();
        }
        shared.actions.append(actions);

        if store_changed(&mut drawing.cursor, output.cursor_icon) {
            shared.requests.push(Request::Cursor(output.cursor_icon));
        }
        if store_changed(&mut drawing.takes_text, output.ime.is_some()) && shared.host.is_web_page {
            shared.requests.push(Request::TakeText(drawing.takes_text));
        }
        let has_other_program = shared.is_since_reset && shared.session.now().has_other_program();
        let name = shared
            .cassette()
            .filter(|_| !has_other_program)
            .map(|it| it.name);
        let title = name.map_or("Zeddy".into(), |name| format!("{name} - Zeddy"));
        if store_changed(&mut drawing.title, title) {
            shared.requests.push(Request::Title(drawing.title.clone()));
        }
        for command in output.commands {
            if let OutputCommand::CopyText(text) = command {
                shared.requests.push(Request::Copy(text));
            }
        }
    }

    fn refresh_picture(&mut self) {
        let (shared, drawing) = (&mut self.shared, &mut self.drawing);
        let Some(view) = drawing.view else { return };
        let (picture, scaler) = (shared.session.machine().picture(), &mut drawing.scaler);
        let is_shown = |shown: &(_, _)| shown.0 == *picture && shown.1 == view;
        scaler.set_look(shared.preferences.look);
        if !drawing.picture.as_ref().is_some_and(is_shown) || scaler.is_settling() {
            scaler.show([view.width, view.height], |pixels| {
                picture.render(view, pixels)
            });
            drawing.picture = Some((picture.clone(), view));
            let since = shared.blank_since.unwrap_or(shared.now);
            shared.blank_since = scaler.is_black().then_some(since);
        }
    }
}
