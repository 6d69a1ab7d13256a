//! Carries out the window's own commands.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use zeddy_basic::Memory;

use super::App;
use crate::window::actions::Action;
use crate::window::capture::{self, Recorder};
use crate::window::loading::{self, Cassette, Purpose};

impl App {
    pub(super) fn perform_actions(&mut self) {
        for action in std::mem::take(&mut self.host.actions) {
            let outcome = self.perform(action);
            self.host.report(outcome);
            self.gui.wake();
        }
    }

    fn perform(&mut self, action: Action) -> Result<()> {
        let is_in_text_box = self.gui.context().text_edit_focused();
        let host = &mut self.host;
        match action {
            Action::Help => self.chrome.shows_help ^= true,
            Action::Open => host.choose_file(Purpose::Run.request()),
            Action::OpenCheckers => loading::start(host, Cassette::checkers()?)?,
            Action::Pause if host.session.is_paused() => host.session.resume(),
            Action::Pause => host.session.pause_in_program(),
            Action::Reset => {
                host.session.reset();
                host.begin();
            }
            Action::Paste if is_in_text_box => {
                let text = self.desktop.paste()?.replace("\r\n", "\n");
                self.lay_out(vec![egui::Event::Paste(text)]);
            }
            Action::Paste => {
                let text = self.desktop.paste()?;
                host.session.paste(&text).context("cannot paste")?;
            }
            Action::Copy if is_in_text_box => self.lay_out(vec![egui::Event::Copy]),
            Action::Copy => {
                let screen = Memory::new(host.session.machine().memory()).display_file();
                self.desktop.copy(screen.to_string())?;
                host.tell("Copied the screen as text");
            }
            Action::Screenshot => self.save_screenshot()?,
            Action::Record if host.recorder.is_some() => self.stop_recording(),
            Action::Record => {
                self.host.recorder = Some(Recorder::start(&self.capture_stem(), self.host.view())?);
                self.host.tell("Recording the television as a GIF");
            }
            Action::ToggleKeyboard => host.preferences.keyboard ^= true,
            Action::TogglePanes => host.preferences.panes ^= true,
            Action::Quit => self.is_quitting = true,
        }
        Ok(())
    }

    fn save_screenshot(&mut self) -> Result<()> {
        let picture = self.host.session.machine().picture();
        let path = capture::save_screenshot(&self.capture_stem(), picture, self.host.view())?;
        self.host.tell_saved(&path);
        Ok(())
    }

    /// Adds the picture, which was on screen for `time`, to any recording.
    pub(super) fn record(&mut self, time: Duration) {
        if let Some(recorder) = &mut self.host.recorder
            && !self.host.session.is_paused()
        {
            let outcome = recorder.add(self.host.session.machine().picture(), time);
            if self.host.report(outcome).is_none() {
                self.host.recorder = None;
            }
        }
    }

    pub(super) fn stop_recording(&mut self) {
        if let Some(recorder) = self.host.recorder.take()
            && let Some(path) = self.host.report(recorder.finish())
        {
            self.host.tell_saved(&path);
        }
    }

    /// Captures are named after the tape.
    fn capture_stem(&self) -> PathBuf {
        let cassette = Cassette::in_deck(&self.host);
        let name = cassette
            .as_ref()
            .and_then(|cassette| Path::new(&cassette.name).file_stem());
        let folder = self.host.preferences.save_folder();
        folder.join(name.unwrap_or("zeddy".as_ref()))
    }
}
