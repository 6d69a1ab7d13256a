//! Lets something outside the window, such as an editor's debugger, drive its machine too.

use zeddy_session::Session;

use crate::action::Action;
use crate::service::Service;
use crate::shared::Shared;

/// A second user of the workbench's session. The machine starts paused, for it to resume.
pub trait Remote {
    /// Runs once a tick, and must not wait. Returns whether the window is to stay open.
    fn serve(&mut self, session: &mut Session) -> bool;

    /// Gets the text of each of the session's notices, which the workbench takes from it.
    fn hear(&mut self, notice: &str);
}

impl Service for Option<Box<dyn Remote>> {
    fn update(&mut self, shared: &mut Shared) -> bool {
        if let Some(remote) = self
            && !remote.serve(&mut shared.session)
        {
            shared.actions.push(Action::Quit);
        }
        false
    }
}
