//! Acts on what the host reports.

use std::mem;

use anyhow::Context;

use super::{Workbench, routing};
use crate::action::Action;
use crate::host::{HostEvent, Input, Request};
use crate::services::keeper;
use crate::services::loading::{self, Purpose};

impl Workbench {
    pub(super) fn take_input(&mut self, input: Input) {
        self.modifiers = input.modifiers;
        let preferences = &mut self.shared.preferences;
        if self.size.is_some_and(|size| size != input.size) && self.layout.full_screen.is_none() {
            preferences.size = Some(input.size);
        }
        self.size = Some(input.size);
        let zoom = preferences.zoom_for(input.zoom, input.size);
        self.drawing.fit(input.size, zoom);
        self.perform_actions();
        for event in input.events {
            self.take_event(event);
            self.perform_actions();
        }
        self.waiting_input.extend(input.keys_and_pointer);
        self.take_keys_and_pointer();
    }

    fn take_event(&mut self, event: HostEvent) {
        let is_covered = self.cover().is_some();
        let (shared, services) = (&mut self.shared, &mut self.services);
        match event {
            HostEvent::Exposed => self.drawing.canvas.damage_all(),
            HostEvent::Dropped(path) => shared
                .actions
                .ask(loading::Command::Open(path, Purpose::Run)),
            HostEvent::Linked(bundle, folder) => {
                shared.actions.ask(loading::Command::Unpack(bundle, folder))
            }
            HostEvent::LeftFullScreen if self.layout.full_screen.is_none() => {}
            HostEvent::LeftFullScreen => shared.actions.push(Action::ToggleFullScreen),
            HostEvent::FileChosen(path) => self.files.answer(path, &mut shared.actions),
            HostEvent::Pasted(text) if self.drawing.gui.context.text_edit_focused() => {
                self.lay_out(vec![egui::Event::Paste(text.replace("\r\n", "\n"))]);
            }
            HostEvent::Pasted(_) if is_covered => {}
            HostEvent::Pasted(text) => {
                let pasted = shared.session.keyboard().paste(&text);
                shared.actions.report(pasted.context("cannot paste"));
            }
            HostEvent::Gamepad(event) => {
                let mapping = services.key_map.mapping();
                services.gamepad.take(event, &mapping, is_covered, shared);
            }
            HostEvent::SoundCard(outcome) => {
                services.sound.note_card(outcome, &mut shared.actions);
                self.drawing.has_pane_changed = true;
            }
            HostEvent::CloseRequested => shared.actions.ask(keeper::Command::Quit),
            HostEvent::Failed(why) => _ = shared.actions.report::<()>(Err(why)),
        }
    }

    fn take_keys_and_pointer(&mut self) {
        let arrows = self.services.key_map.arrows;
        self.typing
            .configure(arrows, self.shared.preferences.spell_keywords);
        let events = mem::take(&mut self.waiting_input);
        for batch in routing::batches(&events) {
            if self.is_quitting || self.shared.requests.contains(&Request::Paste) {
                self.waiting_input.extend_from_slice(batch);
                continue;
            }
            let routed = self.route(batch);
            let to_machine = routed.to_machine.iter().filter_map(routing::key_event);
            self.typing.handle(to_machine, &mut self.shared.session);
            if !routed.to_gui.is_empty() {
                self.lay_out(routed.to_gui);
            }
            self.perform_actions();
        }
        let keyboard = self.layout.dock.keyboard;
        let is_shift_held =
            self.modifiers.shift && !keyboard.is_with_gui(&self.drawing.gui.context);
        self.typing
            .follow_shift(is_shift_held, &mut self.shared.session);
    }
}
