//! Services: the work that goes on whichever panes are in sight.

use std::any::{Any, TypeId, type_name};

use egui::Ui;
use zeddy_monitor::Session;

use crate::action::{Action, Actions};
use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::shared::Shared;

/// A part of the application with a state of its own, which panes read and commands change.
pub(crate) trait Service: Any {
    /// What [`Actions::ask`] can ask of it.
    type Command: Any
    where
        Self: Sized;

    fn perform(&mut self, command: Self::Command, shared: &mut Shared)
    where
        Self: Sized;

    /// Runs once a tick, after the machine has, even while that is paused. Returns whether the
    /// window must be drawn again.
    fn update(&mut self, _shared: &mut Shared) -> bool {
        false
    }

    /// Runs before every emulated frame, so it must be cheap. For as long as it returns true,
    /// the machine runs as fast as it can.
    fn wants_full_speed(&mut self, _shared: &mut Shared) -> bool {
        false
    }

    /// While this is true the machine is given no time, and the service runs it as it sees fit.
    fn holds_machine(&self) -> bool {
        false
    }

    fn handle(&mut self, _event: &Event, _shared: &mut Shared) {}

    fn hotkeys(&self) -> &'static [Hotkey] {
        &[]
    }

    /// Another byte that stands for the same thing as this one, and is marked with it.
    fn twin_of(&self, _address: u16, _session: &Session) -> Option<u16> {
        None
    }

    /// Adds controls to the toolbar.
    fn toolbar(&self, _ui: &mut Ui, _actions: &mut Actions) {}

    /// The window is closing. Settings are saved after this.
    fn close(&mut self, _shared: &mut Shared) {}
}

impl Actions {
    pub(crate) fn ask<S: Service>(&mut self, command: S::Command) {
        self.push(Action::Service(TypeId::of::<S>(), Box::new(command)));
    }

    /// The same, ahead of whatever else has been asked.
    pub(crate) fn ask_first<S: Service>(&mut self, command: S::Command) {
        self.push_first(Action::Service(TypeId::of::<S>(), Box::new(command)));
    }
}

struct Entry {
    id: TypeId,
    service: Box<dyn Service>,
    perform: fn(&mut dyn Any, Box<dyn Any>, &mut Shared),
}

/// At most one service of each type.
#[derive(Default)]
pub(crate) struct Services(Vec<Entry>);

impl Services {
    pub(crate) fn add<S: Service>(&mut self, service: S) {
        self.0.push(Entry {
            id: TypeId::of::<S>(),
            service: Box::new(service),
            perform: |service, command, shared| {
                if let (Some(service), Ok(command)) = (service.downcast_mut(), command.downcast()) {
                    S::perform(service, *command, shared);
                }
            },
        });
    }

    /// Panics if no such service was added.
    pub(crate) fn get<S: Service>(&self) -> &S {
        let service = self
            .iter()
            .find_map(|service| (service as &dyn Any).downcast_ref());
        service.unwrap_or_else(|| panic!("{} is not among the services", type_name::<S>()))
    }

    pub(crate) fn perform(&mut self, id: TypeId, command: Box<dyn Any>, shared: &mut Shared) {
        let entry = self.0.iter_mut().find(|entry| entry.id == id);
        let entry = entry.expect("every service that is asked has been added");
        (entry.perform)(entry.service.as_mut(), command, shared);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &dyn Service> {
        self.0.iter().map(|entry| entry.service.as_ref())
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut dyn Service> {
        self.0.iter_mut().map(|entry| entry.service.as_mut())
    }

    pub(crate) fn with_twins(&self, address: u16, session: &Session) -> Vec<u16> {
        let twins = self
            .iter()
            .filter_map(|service| service.twin_of(address, session));
        std::iter::once(address).chain(twins).collect()
    }

    pub(crate) fn hotkeys(&self) -> impl Iterator<Item = &'static Hotkey> {
        self.iter().flat_map(Service::hotkeys)
    }
}
