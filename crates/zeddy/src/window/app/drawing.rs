//! Decides what must be drawn again, and sends it to the desktop.

use std::time::{Duration, Instant};

use anyhow::Result;
use egui::{Event, OutputCommand};
use zeddy_machine::{Config, Keys, View};
use zeddy_monitor::Activity;

use super::App;
use crate::window::chrome::Badge;
use crate::window::host::{Host, Keyboard};
use crate::window::loading::Cassette;

/// Panes that follow a running machine are redrawn no more often than this.
const PANE_INTERVAL: Duration = Duration::from_millis(50);

/// A screen that stays blank for this long gets an explanation.
const WORRYING_BLANK: Duration = Duration::from_millis(1500);

/// Whatever the bars and the keyboard show that can change with no input.
#[derive(PartialEq)]
pub(super) struct Glance {
    config: Config,
    view: View,
    lit_keys: Option<Keys>,
    badge: Option<Badge>,
    is_choosing: bool,
    keyboard: Keyboard,
    reading: Option<(String, f32)>,
}

impl Glance {
    fn at(host: &Host, badge: Option<Badge>) -> Self {
        let machine = host.session.machine();
        Self {
            config: machine.config(),
            view: host.view(),
            lit_keys: host.preferences.keyboard.then(|| machine.keys()),
            badge,
            is_choosing: host.chooser.is_in_window(),
            keyboard: host.keyboard,
            reading: host.loader.progress(),
        }
    }
}

impl App {
    pub(super) fn fit_window(&mut self, is_exposed: bool) {
        self.gui
            .set_zoom(self.host.preferences.zoom_or(self.desktop_zoom));
        if self.canvas.resize(self.desktop.size()) {
            self.gui.start_afresh();
        } else if is_exposed {
            self.canvas.damage_all();
        }
    }

    pub(super) fn draw(&mut self) -> Result<()> {
        let glance = Some(Glance::at(&self.host, self.badge()));
        self.has_pane_changed |= self.host.notices.take_changed() || glance != self.glance;
        self.glance = glance;
        if self.gui.is_due() || self.has_pane_changed && self.laid_out.elapsed() >= PANE_INTERVAL {
            self.lay_out(Vec::new());
        }
        self.refresh_picture();
        let is_layer_new = self.gui.rasterise(&mut self.canvas);
        self.canvas.compose(&mut self.tube, is_layer_new);
        if !self.canvas.damage().is_empty() {
            self.desktop.present(&self.canvas)?;
            self.canvas.forget_damage();
        }
        Ok(())
    }

    pub(super) fn lay_out(&mut self, events: Vec<Event>) {
        let (size, badge) = (self.canvas.size(), self.badge());
        let output = self.gui.run(size, events, self.modifiers, |ui| {
            let picture = self.chrome.show(ui, &mut self.host, badge);
            self.tube.place(picture);
        });
        (self.laid_out, self.has_pane_changed) = (Instant::now(), false);

        self.desktop.set_cursor(output.cursor_icon);
        self.desktop.set_title(match Cassette::in_deck(&self.host) {
            Some(cassette) => format!("{} - Zeddy", cassette.name),
            None => "Zeddy".into(),
        });
        for command in output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.host.report(self.desktop.copy(text));
            }
        }
    }

    fn badge(&self) -> Option<Badge> {
        let session = &self.host.session;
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
        let (picture, view) = (self.host.session.machine().picture(), self.host.view());
        let is_shown = |shown: &(_, _)| shown.0 == *picture && shown.1 == view;
        if !self.picture.as_ref().is_some_and(is_shown) {
            let size = [view.width, view.height];
            self.tube.show(size, |pixels| picture.render(view, pixels));
            self.picture = Some((picture.clone(), view));
            self.blank_since = self
                .tube
                .is_black()
                .then(|| self.blank_since.unwrap_or_else(Instant::now));
        }
    }
}
