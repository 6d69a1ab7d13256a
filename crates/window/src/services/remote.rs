//! Lets something outside the window, such as an editor's debugger, drive its machine too.

use zeddy_monitor::{Notice, Session};

use crate::action::Action;
use crate::service::Service;
use crate::shared::Shared;

/// A second user of the window's session, which starts paused for it.
pub trait Remote {
    /// Runs once a tick, and must not wait. Returns whether the window is to stay open.
    fn serve(&mut self, session: &mut Session) -> bool;

    /// Hears what the machine's running has given the window to say.
    fn hear(&mut self, notice: &Notice);
}

pub(crate) enum Command {
    Connect(Box<dyn Remote>),
    Pass(Notice),
}

#[derive(Default)]
pub(crate) struct RemoteControl(Option<Box<dyn Remote>>);

impl Service for RemoteControl {
    type Command = Command;

    fn perform(&mut self, command: Command, _: &mut Shared) {
        match (command, &mut self.0) {
            (Command::Connect(remote), _) => self.0 = Some(remote),
            (Command::Pass(notice), Some(remote)) => remote.hear(&notice),
            (Command::Pass(_), None) => {}
        }
    }

    fn update(&mut self, shared: &mut Shared) -> bool {
        let remote = self.0.as_mut();
        if remote.is_some_and(|remote| !remote.serve(&mut shared.session)) {
            shared.actions.push(Action::Quit);
        }
        false
    }
}
