//! Every service and every pane that the window has.

use crate::ids::PaneId;
use crate::layout::side::{Group, Tab};
use crate::service::Services;
use crate::services::{self, loading::Loader};
use crate::shared::Shared;
use crate::{checkers, debugger, panes};

/// They run, and add to the toolbar and the help, in this order.
pub(super) fn services(shared: &mut Shared, loader: Loader) -> Services {
    let (mut all, settings) = (Services::default(), &mut shared.settings);
    all.add(loader);
    all.add(checkers::Games::new(settings));
    all.add(debugger::Slots::default());
    all.add(debugger::Terminal::new(settings));
    all.add(debugger::Stepper::default());
    all.add(services::sound::Sound::new(settings));
    all.add(services::printer::Printer::default());
    all.add(services::capture::Capture::default());
    #[cfg(feature = "gamepad")]
    all.add(services::gamepad::Gamepad::new(settings));
    all.add(services::signals::Signals::listen());
    // Last, so that it keeps what the others have done to the machine in this tick.
    all.add(services::keeper::Keeper::new(shared));
    all
}

#[rustfmt::skip]
pub(super) fn panes() -> Vec<Group> {
    vec![
        Group::new("Checkers", vec![
            Tab::new(PaneId::Board, "Board", checkers::BoardPane::default()),
            Tab::new(PaneId::BoardMemory, "Board memory and display file", checkers::BytesPane::default()),
        ]),
        Group::new("Tape", vec![
            Tab::new(PaneId::Deck, "Deck", panes::deck::DeckPane::default()),
            Tab::new(PaneId::TypeBasic, "Type BASIC", panes::type_basic::TypeBasicPane::default()),
            Tab::new(PaneId::Kept, "Earlier machines", panes::kept::KeptPane::default()),
            Tab::new(PaneId::Printer, "Printer", panes::paper::PaperPane::default()),
        ]),
        Group::new("Debug", vec![
            Tab::new(PaneId::Basic, "BASIC", debugger::basic_pane()),
            Tab::new(PaneId::Z80, "Z80", debugger::z80_pane()),
            Tab::new(PaneId::Memory, "Memory", debugger::memory_pane()),
            Tab::new(PaneId::Screen, "Screen", debugger::screen_pane()),
            Tab::new(PaneId::Snapshots, "Snapshots", debugger::SnapshotsPane::default()),
            Tab::new(PaneId::Console, "Console", debugger::ConsolePane::default()),
        ]),
        Group::new("Settings", vec![
            Tab::new(PaneId::Machine, "Machine", panes::machine::MachinePane::default()),
            Tab::new(PaneId::Sound, "Sound", panes::sound::SoundPane),
            Tab::new(PaneId::Window, "Window", panes::window::WindowPane::default()),
            #[cfg(feature = "gamepad")]
            Tab::new(PaneId::Gamepad, "Gamepad", panes::gamepad::GamepadPane::default()),
        ]),
    ]
}
