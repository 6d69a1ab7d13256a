//! Lets something outside the window, such as an editor's debugger, drive its machine too.

use zeddy_session::Session;

use crate::action::Action;
use crate::service::Service;
use crate::shared::Shared;

/// A second user of the workbench's session, which starts paused for it.
pub trait Remote {
    /// Runs once a tick, and must not wait. Returns whether the window is to stay open.
    fn serve(&mut self, session: &mut Session) -> bool;

    /// Gets the text of each of the session's notices, which the workbench takes from it.
    fn hear(&mut self, notice: &str);
}

pub(crate) struct RemoteControl(pub(crate) Option<Box<dyn Remote>>);

impl RemoteControl {
    pub(crate) fn pass_on(&mut self, notice: &str) {
        if let Some(remote) = &mut self.0 {
            remote.hear(notice);
        }
    }
}

impl Service for RemoteControl {
    fn update(&mut self, shared: &mut Shared) -> bool {
        let remote = self.0.as_mut();
        if remote.is_some_and(|remote| !remote.serve(&mut shared.session)) {
            shared.actions.push(Action::Quit);
        }
        false
    }
}
