//! Every service and every pane that the window has.

use crate::ids::PaneId;
use crate::service::Services;
use crate::services::{self, loading::Loader};
use crate::shared::Shared;
use crate::workbench::{PaneEntry, Section};
use crate::{checkers, debugger, games, library, panes};

/// They run, and add to the toolbar and the help, in this order.
pub(super) fn services(shared: &mut Shared, loader: Loader) -> Services {
    let (mut all, settings) = (Services::default(), &mut shared.settings);
    all.add(loader);
    all.add(checkers::Games::new(settings));
    all.add(library::Browser::default());
    all.add(services::full_screen::FullScreen::default());
    all.add(services::shuttle::Shuttle::default());
    all.add(services::advice::KeywordAdvice);
    all.add(games::KeyMap::new(settings));
    all.add(games::Slots::default());
    all.add(debugger::Terminal::new(settings));
    all.add(services::watching::Watcher::default());
    all.add(debugger::Stepper::default());
    all.add(debugger::RawBytes::default());
    all.add(services::sound::Sound::new(settings));
    all.add(services::remote::RemoteControl::default());
    all.add(services::printer::Printer::default());
    all.add(services::capture::Capture::default());
    #[cfg(feature = "gamepad")]
    all.add(crate::gamepad::Gamepad::new());
    all.add(services::signals::Signals::listen());
    // Last, so that it keeps what the others have done to the machine in this tick.
    all.add(services::keeper::Keeper::new(shared));
    all
}

/// In the order of the menu.
#[rustfmt::skip]
pub(super) fn panes() -> Vec<PaneEntry> {
    vec![
        PaneEntry::new(PaneId::Television, "Television", Section::Computer, panes::television::TelevisionPane::default()),
        PaneEntry::new(PaneId::Keyboard, "Keyboard", Section::Computer, panes::keyboard::KeyboardPane::default()),
        PaneEntry::new(PaneId::Deck, "Deck", Section::Computer, panes::deck::DeckPane::default()),
        PaneEntry::new(PaneId::TypeBasic, "Type BASIC", Section::Computer, panes::type_basic::TypeBasicPane::default()),
        PaneEntry::new(PaneId::Printer, "Printer", Section::Computer, panes::paper::PaperPane::default()),
        PaneEntry::new(PaneId::Board, "Board", Section::Games, checkers::BoardPane::default()),
        PaneEntry::new(PaneId::Library, "Library", Section::Games, library::LibraryPane::default()),
        PaneEntry::new(PaneId::Kept, "Earlier machines", Section::Games, panes::kept::KeptPane::default()),
        PaneEntry::new(PaneId::Snapshots, "Saves", Section::Games, games::SavesPane::default()),
        PaneEntry::new(PaneId::Gamepad, "Controls", Section::Games, games::ControlsPane::default()),
        PaneEntry::new(PaneId::BoardMemory, "Board bytes", Section::Memory, checkers::BytesPane::default()),
        PaneEntry::new(PaneId::DisplayFile, "Display file", Section::Memory, debugger::DisplayFilePane::default()),
        PaneEntry::new(PaneId::Memory, "Memory", Section::Memory, debugger::MemoryPane::default()),
        PaneEntry::new(PaneId::Basic, "BASIC", Section::Debug, debugger::basic_pane()),
        PaneEntry::new(PaneId::Z80, "Z80", Section::Debug, debugger::z80_pane()),
        PaneEntry::new(PaneId::Screen, "Picture so far", Section::Debug, debugger::ScreenPane::default()),
        PaneEntry::new(PaneId::Console, "Console", Section::Debug, debugger::ConsolePane::default()),
        PaneEntry::new(PaneId::Machine, "Machine", Section::Settings, panes::machine::MachinePane::default()),
        PaneEntry::new(PaneId::Sound, "Sound", Section::Settings, panes::sound::SoundPane),
        PaneEntry::new(PaneId::Window, "Window", Section::Settings, panes::window::WindowPane::default()),
    ]
}
