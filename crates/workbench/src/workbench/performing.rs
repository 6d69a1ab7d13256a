//! Does what the panes, hotkeys and services have asked for.

use zeddy_basic::text::printable;

use super::Workbench;
use crate::action::{Action, Actions, Severity};
use crate::event::Event;
use crate::focus::Keyboard;
use crate::host::Request;
use crate::ids::PaneId;
use crate::layout::full_screen::FullScreenLayout;
use crate::pane::State;

impl Workbench {
    /// Also does whatever those actions ask for in turn.
    pub(super) fn perform_actions(&mut self) {
        while let Some(action) = self.shared.actions.pop() {
            self.perform(action);
            self.follow_cover();
            self.drawing.gui.wake();
        }
    }

    fn perform(&mut self, action: Action) {
        let is_in_text_box = self.drawing.gui.context.text_edit_focused();
        let (shared, layout) = (&mut self.shared, &mut self.layout);
        let session = &mut shared.session;
        match action {
            Action::Session(change) => change(session, &mut shared.actions),
            Action::Service(command) => command.perform(&mut self.services, shared),
            Action::Preferences(change) => change(&mut shared.preferences),
            Action::Announce(event) => self.announce(&event),
            Action::Notice(severity, text, offer) => {
                if severity >= Severity::Warning {
                    shared.requests.push(Request::Warn(printable(&text)));
                }
                shared.notices.post(severity, &text, offer, shared.now);
            }
            Action::Dismiss => shared.notices.dismiss_first(),
            Action::TellAlso(news) => shared.notices.add_to_latest(news, shared.now),
            Action::TellIfHidden(pane, _) if layout.dock.is_shown(pane) => {}
            Action::TellIfHidden(_, news) => shared.actions.tell(news),
            Action::ChooseFile(request, chosen) => self.files.ask(request, chosen, shared),
            Action::TogglePane(pane) if layout.dock.is_shown(pane) => self.close_pane(pane),
            Action::ShowPane(pane) | Action::TogglePane(pane) => self.show_pane(pane),
            Action::ClosePane(pane) => self.close_pane(pane),
            Action::SetLayout(chosen) => {
                layout.dock.set_layout(chosen);
                shared.preferences.panes = true;
            }
            Action::Light(at) => shared.marks.light(self.services.with_twins(at, session)),
            Action::KeyboardToPane(pane) => layout.dock.keyboard = Keyboard::Pane(pane),
            Action::KeyboardToMachine => {
                layout.dock.keyboard = Keyboard::Machine;
                self.drawing
                    .gui
                    .context
                    .memory_mut(|it| it.stop_text_input());
            }
            Action::SetSpeed(speed) => shared.speed = speed,
            Action::PauseOrResume if session.is_paused() => session.resume(),
            Action::PauseOrResume => session.debugger_mut().pause_in_program(),
            Action::Reset => {
                session.reset();
                shared.is_since_reset = true;
                self.announce(&Event::Started);
            }
            Action::Paste => shared.requests.push(Request::Paste),
            Action::Copy if is_in_text_box => self.lay_out(vec![egui::Event::Copy]),
            Action::Copy => {
                let screen = session.now().screen();
                shared.requests.push(Request::Copy(screen.to_string()));
                shared.actions.tell("Copied the screen as text");
            }
            Action::ToggleHelp => layout.shows_help ^= true,
            Action::ToggleFullScreen => {
                let is_on = layout.full_screen.is_none();
                (layout.full_screen, layout.menu) = (is_on.then(FullScreenLayout::default), None);
                shared.requests.push(Request::FullScreen(is_on));
                // A browser takes Esc to leave full screen.
                if is_on && !shared.host.is_web_page {
                    shared.actions.tell("Esc opens the menu");
                }
                self.drawing.gui.wake();
            }
            Action::ToggleMenu => self.toggle_menu(),
            Action::Press(control) => self.press_on_cover(control),
            Action::Quit => {
                self.is_quitting = true;
                shared.requests.push(Request::Quit);
            }
        }
    }

    fn show_pane(&mut self, pane: PaneId) {
        self.services.library.is_browsing = false;
        let preferences = &mut self.shared.preferences;
        match pane {
            PaneId::Television => {}
            PaneId::Keyboard => preferences.keyboard = true,
            _ => preferences.panes = true,
        }
        if preferences.panes {
            self.layout.dock.open(pane);
        }
    }

    /// The keyboard keeps its place, and stays hidden in every layout.
    fn close_pane(&mut self, pane: PaneId) {
        match pane {
            PaneId::Keyboard => self.shared.preferences.keyboard = false,
            _ => self.layout.dock.close(pane),
        }
    }

    fn announce(&mut self, event: &Event) {
        if matches!(event, Event::Started) {
            self.shared.notices.dismiss_all();
            self.layout.menu = None;
        }
        for service in self.services.iter_mut() {
            service.handle(event, &mut self.shared);
        }
        let mut actions = Actions::default();
        let state = State::new(&self.shared, &self.services);
        self.layout.dock.announce(event, state, &mut actions);
        self.shared.actions.append(actions);
    }
}
