//! Makes SIGINT, SIGTERM and SIGHUP close the window, and keep the machine.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::action::Action;
use crate::service::Service;
use crate::shared::Shared;

static HAS_COME: AtomicBool = AtomicBool::new(false);

pub(crate) struct Signals;

impl Signals {
    pub(crate) fn listen() -> Self {
        // It fails only if the program around the window has a handler of its own.
        let _ = ctrlc::set_handler(|| HAS_COME.store(true, Ordering::Relaxed));
        Self
    }
}

impl Service for Signals {
    type Command = Infallible;

    fn perform(&mut self, command: Infallible, _: &mut Shared) {
        match command {}
    }

    fn update(&mut self, shared: &mut Shared) -> bool {
        if HAS_COME.swap(false, Ordering::Relaxed) {
            shared.actions.push(Action::Quit);
        }
        false
    }
}
