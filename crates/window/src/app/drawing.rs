//! Decides what must be drawn again, and sends it to the desktop.

use std::time::{Duration, Instant};

use anyhow::Result;
use egui::{Event, OutputCommand};
use zeddy_machine::{Config, Keys, View};
use zeddy_monitor::Activity;

use super::App;
use crate::action::Actions;
use crate::focus::Keyboard;
use crate::layout::Badge;
use crate::services::loading::Loader;

/// Panes that follow a running machine are redrawn no more often than this.
const PANE_INTERVAL: Duration = Duration::from_millis(50);

/// A screen that stays blank for this long gets an explanation.
const WORRYING_BLANK: Duration = Duration::from_millis(1500);

/// Whatever the bars and the keyboard show that can change with no input.
#[derive(PartialEq)]
pub(super) struct Indicators {
    config: Config,
    view: View,
    lit_keys: Option<Keys>,
    badge: Option<Badge>,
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
            lit_keys: preferences.keyboard.then(|| machine.keys()),
            badge: self.badge(),
            is_choosing: self.files.is_in_window(),
            keyboard: self.layout.side.keyboard,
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
        if self.gui.is_due() || self.has_pane_changed && self.laid_out.elapsed() >= PANE_INTERVAL {
            self.lay_out(Vec::new());
        }
        self.refresh_picture();
        let is_layer_new = self.gui.rasterise(&mut self.canvas);
        self.canvas.compose(&mut self.scaler, is_layer_new);
        if !self.canvas.damage().is_empty() {
            self.desktop.present(&self.canvas)?;
            self.canvas.forget_damage();
        }
        Ok(())
    }

    pub(super) fn lay_out(&mut self, events: Vec<Event>) {
        let (size, badge) = (self.canvas.size(), self.badge());
        let mut actions = Actions::default();
        let output = self.gui.run(size, events, self.modifiers, |ui| {
            let picture = self
                .layout
                .show(ui, &self.shared, &self.services, badge, &mut actions);
            self.scaler.place(picture);
            self.files.show(ui, &mut actions);
        });
        self.shared.actions.append(actions);
        (self.laid_out, self.has_pane_changed) = (Instant::now(), false);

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

    fn badge(&self) -> Option<Badge> {
        let session = &self.shared.session;
        let is_worrying = self
            .blank_since
            .is_some_and(|since| since.elapsed() > WORRYING_BLANK);
        if session.is_paused() {
            Some(Badge::Paused)
        } else {
            (is_worrying && session.activity() == Activity::Running).then_some(Badge::Computing)
        }
    }

    fn refresh_picture(&mut self) {
        let machine = self.shared.session.machine();
        let (picture, view) = (machine.picture(), self.shared.preferences.view(machine));
        let is_shown = |shown: &(_, _)| shown.0 == *picture && shown.1 == view;
        if !self.picture.as_ref().is_some_and(is_shown) {
            let size = [view.width, view.height];
            self.scaler
                .show(size, |pixels| picture.render(view, pixels));
            self.picture = Some((picture.clone(), view));
            self.blank_since = self
                .scaler
                .is_black()
                .then(|| self.blank_since.unwrap_or_else(Instant::now));
        }
    }
}
