//! Says when the printer starts, since its pane may be hidden.

use crate::action::Action;
use crate::ids::PaneId;
use crate::pane::store_changed;
use crate::service::Service;
use crate::shared::Shared;

#[derive(Default)]
pub(crate) struct Printer {
    has_printed: bool,
}

impl Service for Printer {
    fn update(&mut self, shared: &mut Shared) -> bool {
        let has_printed = !shared.session.machine().paper().is_empty();
        if store_changed(&mut self.has_printed, has_printed) && has_printed {
            let news = "The printer has started: see the Printer pane".to_owned();
            shared
                .actions
                .push(Action::TellIfHidden(PaneId::Printer, news));
        }
        false
    }
}
