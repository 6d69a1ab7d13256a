//! Does what the panes, hotkeys and services have asked for.

use anyhow::{Context, Result};
use zeddy_basic::Memory;

use super::App;
use crate::action::{Action, Actions};
use crate::event::Event;
use crate::focus::Keyboard;
use crate::ids::PaneId;
use crate::pane::State;

impl App {
    /// Also does whatever those actions ask for in turn.
    pub(super) fn perform_actions(&mut self) {
        while let Some(action) = self.shared.actions.pop() {
            let outcome = self.perform(action);
            self.shared.actions.report(outcome);
            self.gui.wake();
        }
    }

    fn perform(&mut self, action: Action) -> Result<()> {
        let is_in_text_box = self.gui.context().text_edit_focused();
        let (shared, layout) = (&mut self.shared, &mut self.layout);
        let session = &mut shared.session;
        match action {
            Action::Session(change) => change(session, &mut shared.actions),
            Action::Service(id, command) => self.services.perform(id, command, shared),
            Action::Preferences(change) => change(&mut shared.preferences),
            Action::Announce(event) => self.announce(&event),
            Action::Notice(severity, text) => layout.notices.post(severity, text),
            Action::TellAlso(news) => layout.notices.add_to_latest(news),
            Action::Offer(text, offer) => layout.notices.post_offer(text, offer),
            Action::TellIfHidden(pane, _) if layout.workbench.is_shown(pane) => {}
            Action::TellIfHidden(_, news) => shared.actions.tell(news),
            Action::ChooseFile(dialog) => self.files.ask(dialog),
            Action::TogglePane(pane) if layout.workbench.is_shown(pane) => self.close_pane(pane),
            Action::ShowPane(pane) | Action::TogglePane(pane) => self.show_pane(pane),
            Action::ClosePane(pane) => self.close_pane(pane),
            Action::SetLayout(chosen) => {
                layout.workbench.set_layout(chosen);
                shared.preferences.panes = true;
            }
            Action::Light(address) => shared
                .marks
                .light(self.services.with_twins(address, session)),
            Action::KeyboardToPane(pane) => layout.workbench.keyboard = Keyboard::Pane(pane),
            Action::KeyboardToMachine => layout.workbench.keyboard = Keyboard::Machine,
            Action::SetSpeed(speed) => shared.speed = speed,
            Action::PauseOrResume if session.is_paused() => session.resume(),
            Action::PauseOrResume => session.pause_in_program(),
            Action::Reset => {
                session.reset();
                self.announce(&Event::Started);
            }
            Action::Paste if is_in_text_box => {
                let text = self.desktop.paste()?.replace("\r\n", "\n");
                self.lay_out(vec![egui::Event::Paste(text)]);
            }
            Action::Paste => {
                let text = self.desktop.paste()?;
                session.paste(&text).context("cannot paste")?;
            }
            Action::Copy if is_in_text_box => self.lay_out(vec![egui::Event::Copy]),
            Action::Copy => {
                let screen = Memory::new(session.machine().memory()).display_file();
                self.desktop.copy(screen.to_string())?;
                shared.actions.tell("Copied the screen as text");
            }
            Action::ToggleHelp => layout.shows_help ^= true,
            Action::Quit => self.is_quitting = true,
        }
        Ok(())
    }

    fn show_pane(&mut self, pane: PaneId) {
        let preferences = &mut self.shared.preferences;
        match pane {
            PaneId::Television => {}
            PaneId::Keyboard => preferences.keyboard = true,
            _ => preferences.panes = true,
        }
        if preferences.panes {
            self.layout.workbench.open(pane);
        }
    }

    /// The keyboard keeps its place, and stays hidden in every layout.
    fn close_pane(&mut self, pane: PaneId) {
        match pane {
            PaneId::Keyboard => self.shared.preferences.keyboard = false,
            _ => self.layout.workbench.close(pane),
        }
    }

    fn announce(&mut self, event: &Event) {
        if matches!(event, Event::Started) {
            // They were about the machine that is gone.
            self.layout.notices.dismiss_all();
        }
        for service in self.services.iter_mut() {
            service.handle(event, &mut self.shared);
        }
        let mut actions = Actions::default();
        let state = State::new(&self.shared, &self.services);
        self.layout.workbench.announce(event, state, &mut actions);
        self.shared.actions.append(actions);
    }
}
