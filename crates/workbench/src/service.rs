//! Services: the work that goes on whichever panes are in sight.

use egui::Ui;
use zeddy_session::Session;

use crate::action::Actions;
use crate::event::Event;
use crate::hotkey::Hotkey;
use crate::layout::speed_menu::SkippableWait;
use crate::services::{
    advice, capture, edits, fast_forward, gamepad, keeper, loading, remote, sharing, sound,
    troubles, watching,
};
use crate::shared::Shared;
use crate::{checkers, debugger, editor, games, library};

/// A part of the workbench with a state of its own, which panes read and commands change.
pub(crate) trait Service {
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

    /// While this is true the television shows the display file, in place of the blank that FAST gives.
    fn shows_display_file(&self) -> bool {
        false
    }

    /// Whether a pane of this service's explains the report with which the program has stopped.
    fn explains_report(&self, _session: &Session) -> bool {
        false
    }

    /// A wait in the running program that this service can run through, for the speed menu to offer.
    fn skippable_wait(&self) -> Option<SkippableWait> {
        None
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

    /// Adds entries to the end of the menu of recent files.
    fn recent_menu(&self, _ui: &mut Ui, _actions: &mut Actions) {}
}

/// Something that [`Actions::ask`] can ask. Its type says which service performs it.
pub(crate) trait ServiceCommand {
    fn perform(self: Box<Self>, services: &mut Services, shared: &mut Shared);
}

/// Declares the struct, its iterators, and which field performs each type of command.
macro_rules! services {
    ($($field:ident: $service:ty $(= $command:ty)?,)*) => {
        pub(crate) struct Services {
            $(pub(crate) $field: $service,)*
        }

        impl Services {
            pub(crate) fn iter(&self) -> impl Iterator<Item = &dyn Service> {
                [$(&self.$field as &dyn Service),*].into_iter()
            }

            pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut dyn Service> {
                [$(&mut self.$field as &mut dyn Service),*].into_iter()
            }
        }

        $($(impl ServiceCommand for $command {
            fn perform(self: Box<Self>, services: &mut Services, shared: &mut Shared) {
                services.$field.perform(*self, shared);
            }
        })?)*
    };
}

// They run, and add to the toolbar and the help, in this order. The keeper is last, so that it
// keeps what the others have done to the machine in the same tick.
services! {
    loader: loading::Loader = loading::Command,
    checkers: checkers::Games = checkers::Command,
    edits: edits::Edits = edits::Command,
    library: library::Browser = library::Command,
    fast_forward: fast_forward::FastForward = fast_forward::Command,
    key_map: games::KeyMap = games::KeyMapCommand,
    slots: games::Slots = games::SlotsCommand,
    terminal: debugger::Terminal = debugger::TerminalCommand,
    watcher: Option<watching::Watcher>,
    stepper: debugger::Stepper = debugger::StepperCommand,
    sound: sound::Sound = zeddy_sound::Controls,
    remote: Option<Box<dyn remote::Remote>>,
    advice: advice::Advice,
    troubles: troubles::Troubles = troubles::Command,
    editor: editor::Editor = editor::Command,
    capture: capture::Capture = capture::Command,
    sharing: sharing::Sharing = sharing::Command,
    gamepad: gamepad::Gamepad,
    keeper: keeper::Keeper = keeper::Command,
}

impl Services {
    pub(crate) fn with_twins(&self, address: u16, session: &Session) -> Vec<u16> {
        let twins = self.iter().filter_map(|it| it.twin_of(address, session));
        std::iter::once(address).chain(twins).collect()
    }

    pub(crate) fn hotkeys(&self) -> impl Iterator<Item = &'static Hotkey> {
        self.iter().flat_map(Service::hotkeys)
    }
}
