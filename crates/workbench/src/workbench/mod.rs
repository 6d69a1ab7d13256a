//! One tick: take the host's input, run the machine, and draw what has changed.

mod covering;
mod drawing;
mod input;
mod opening;
mod performing;
mod routing;
mod running;

use std::mem;
use std::time::Duration;

use anyhow::{Result, ensure};
use egui::Modifiers;
use zeddy_session::{HostKeys, Pace, Session};

use crate::file_chooser::FileChooser;
use crate::host::{Input, Output, Request};
use crate::layout::Layout;
use crate::pace::Hurry;
use crate::preferences::{self, Preferences};
use crate::service::Services;
use crate::shared::Shared;
use drawing::Drawing;
pub use opening::Options;

/// So that dragging a slider does not write the file at every step.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);

/// A session, with the panes that show it and the services that work on it.
pub struct Workbench {
    shared: Shared,
    services: Services,
    layout: Layout,
    files: FileChooser,
    /// The host's size at the last tick.
    size: Option<[usize; 2]>,
    modifiers: Modifiers,
    /// The keys and pointer events that came after a paste, and wait for the clipboard's text.
    waiting_input: Vec<egui::Event>,
    typing: HostKeys,
    pace: Pace,
    /// Present if the machine was still running flat out at the end of the last tick.
    hurry: Option<Hurry>,
    drawing: Drawing,
    /// What the settings hold, and when they are next to be saved.
    stored: Preferences,
    save_due: Duration,
    is_quitting: bool,
}

impl Workbench {
    /// Takes the input, runs the machine up to the input's time, and draws. It never waits for the
    /// host, and runs at most a second or so of emulated time.
    pub fn tick(&mut self, input: Input) -> Output {
        self.drawing
            .allow_for(self.shared.now, input.last_tick_took);
        (self.shared.now, self.shared.date) = (input.time, input.date);
        self.take_input(input);
        if !self.is_quitting {
            let is_to_draw = self.run_machine();
            self.update_services();
            if is_to_draw {
                self.draw();
            }
            if self.shared.now >= self.save_due {
                self.save_settings();
            }
        }
        let is_pasting = self.shared.requests.contains(&Request::Paste);
        let next_tick = if self.hurry.is_some() || is_pasting {
            self.shared.now
        } else {
            self.pace.next_tick()
        };
        Output {
            screen: self.drawing.canvas.take_screen(),
            sound: self.services.sound.chunk.take(),
            requests: mem::take(&mut self.shared.requests),
            next_tick,
        }
    }

    /// Keeps the machine, finishes a GIF and saves the settings, without asking the user anything.
    ///
    /// The host calls this once, after [`Request::Quit`] or whenever else it has to stop. No task is
    /// given to its runner, so the process may already be exiting. `log` gets what would have been
    /// each [`Request::Warn`]. It fails if the user's work could be kept nowhere.
    pub fn close(&mut self, mut log: impl FnMut(&str)) -> Result<()> {
        self.services.capture.stop(&mut self.shared);
        let is_work_safe = self.services.keeper.close(&mut self.shared);
        self.perform_actions();
        self.save_settings();
        // A failure to save the settings is reported through an action.
        self.perform_actions();
        for request in self.shared.requests.drain(..) {
            if let Request::Warn(line) = request {
                log(&line);
            }
        }
        ensure!(
            is_work_safe,
            "the window had to close, and your work could not be saved"
        );
        Ok(())
    }

    /// Writes the machine, the settings and any text now, for a host that may be ended with no warning.
    pub fn keep(&mut self) {
        self.services.keeper.keep_now(&mut self.shared);
        self.save_settings();
    }

    /// The session, for a host that wants to read the screen or the memory.
    pub fn session(&self) -> &Session {
        &self.shared.session
    }

    fn update_services(&mut self) {
        // A command that has just ended is announced before the next one starts.
        self.perform_actions();
        for service in self.services.iter_mut() {
            self.drawing.has_pane_changed |= service.update(&mut self.shared);
        }
        self.perform_actions();
    }

    fn save_settings(&mut self) {
        self.layout.dock.remember(&mut self.shared.settings);
        if self.stored != self.shared.preferences {
            self.stored.clone_from(&self.shared.preferences);
            self.shared.settings.set(preferences::TABLE, &self.stored);
        }
        if let Err(problem) = self.shared.settings.save() {
            self.shared.actions.warn(problem);
        }
        self.save_due = self.shared.now + SAVE_INTERVAL;
    }
}
