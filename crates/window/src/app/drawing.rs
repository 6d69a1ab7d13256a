//! Decides what must be drawn again, and sends it to the desktop.

use std::time::{Duration, Instant};

use anyhow::Result;
use egui::{Event, OutputCommand};
use zeddy_machine::{Config, View};

use super::App;
use crate::action::Actions;
use crate::focus::Keyboard;
use crate::pane::State;
use crate::panes::television::Placement;
use crate::services::keeper::{self, Keeper};
use crate::services::loading::Loader;

/// Panes that follow a running machine are redrawn no more often than this.
const PANE_INTERVAL: Duration = Duration::from_millis(50);
/// Nor until the machine has had this many times as long as drawing them last took.
const MACHINE_SHARE: u32 = 4;

/// Whatever the bars show that can change with no input.
#[derive(PartialEq)]
pub(super) struct Indicators {
    config: Config,
    view: View,
    is_paused: bool,
    is_choosing: bool,
    keyboard: Keyboard,
    reading: Option<(String, f32)>,
}

impl App {
    fn indicators(&self) -> Indicators {
        let (machine, preferences) = (self.shared.session.machine(), &self.shared.preferences);
        Indicators {
            config: machine.config(),
            view: preferences.view(machine),
            is_paused: self.shared.session.is_paused(),
            is_choosing: self.files.is_in_window(),
            keyboard: self.layout.workbench.keyboard,
            reading: self.services.get::<Loader>().progress(),
        }
    }

    pub(super) fn fit_window(&mut self, is_exposed: bool) {
        self.gui
            .set_zoom(self.shared.preferences.zoom_or(self.desktop_zoom));
        if self.canvas.resize(self.desktop.size()) {
            self.gui.start_afresh();
        } else if is_exposed {
            self.canvas.damage_all();
        }
    }

    pub(super) fn draw(&mut self) -> Result<()> {
        let indicators = Some(self.indicators());
        self.has_pane_changed |=
            self.layout.notices.take_changed() || indicators != self.indicators;
        self.indicators = indicators;
        let started = Instant::now();
        if self.gui.is_due() || self.has_pane_changed && started >= self.panes_due {
            self.lay_out(Vec::new());
        }
        self.refresh_picture();
        let is_layer_new = self.gui.rasterise(&mut self.canvas);
        self.canvas.compose(&mut self.scaler, is_layer_new);
        if !self.canvas.damage().is_empty() {
            self.desktop.present(&self.canvas)?;
            self.canvas.forget_damage();
        }
        if is_layer_new {
            self.panes_due = self
                .panes_due
                .max(Instant::now() + MACHINE_SHARE * started.elapsed());
        }
        Ok(())
    }

    pub(super) fn lay_out(&mut self, events: Vec<Event>) {
        let size = self.canvas.size();
        let mut actions = Actions::default();
        let output = self.gui.run(size, events, self.modifiers, |ui| {
            match &mut self.full_screen {
                Some(layout) => {
                    let is_in_pane = self.layout.workbench.keyboard != Keyboard::Machine;
                    let state = State::new(&self.shared, &self.services);
                    layout.show(ui, state.with_keyboard(is_in_pane), &mut actions);
                }
                None => self
                    .layout
                    .show(ui, &self.shared, &self.services, &mut actions),
            }
            self.files.show(ui, &mut actions);
            if let Some(obstacle) = self.services.get::<Keeper>().obstacle()
                && !self.files.is_in_window()
            {
                keeper::show_question(ui, obstacle, &mut actions);
            }
        });
        let Placement { area, view } = Placement::take(self.gui.context());
        if area != *self.scaler.area() {
            self.gui.start_afresh();
        }
        self.scaler.place(area);
        self.view = view;
        self.point_at(actions.pointed());
        self.shared.actions.append(actions);
        (self.panes_due, self.has_pane_changed) = (Instant::now() + PANE_INTERVAL, false);

        self.desktop.set_cursor(output.cursor_icon);
        self.desktop.set_title(match self.shared.cassette() {
            Some(cassette) => format!("{} - Zeddy", cassette.name),
            None => "Zeddy".into(),
        });
        for command in output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.shared.actions.report(self.desktop.copy(text));
            }
        }
    }

    fn point_at(&mut self, address: Option<u16>) {
        let addresses = address.map(|it| self.services.with_twins(it, &self.shared.session));
        if self.shared.marks.point_at(addresses.unwrap_or_default()) {
            self.gui.wake();
        }
    }

    fn refresh_picture(&mut self) {
        let Some(view) = self.view else { return };
        let picture = self.shared.session.machine().picture();
        let is_shown = |shown: &(_, _)| shown.0 == *picture && shown.1 == view;
        self.scaler.set_look(self.shared.preferences.look);
        if !self.picture.as_ref().is_some_and(is_shown) || self.scaler.is_fading() {
            let size = [view.width, view.height];
            self.scaler
                .show(size, |pixels| picture.render(view, pixels));
            self.picture = Some((picture.clone(), view));
            self.shared.blank_since = self
                .scaler
                .is_black()
                .then(|| self.shared.blank_since.unwrap_or_else(Instant::now));
        }
    }
}
