//! Every pane that the workbench has.

use super::entry::{PaneEntry, Section};
use crate::ids::PaneId;
use crate::{checkers, debugger, editor, games, panes};

/// In the order of the menu.
#[rustfmt::skip]
pub(super) fn all() -> Vec<PaneEntry> {
    vec![
        PaneEntry::new(PaneId::Television, "Television", Section::Computer, panes::television::TelevisionPane::default()),
        PaneEntry::new(PaneId::Keyboard, "Keyboard", Section::Computer, panes::keyboard::KeyboardPane::default()),
        PaneEntry::new(PaneId::Deck, "Deck", Section::Computer, panes::deck::DeckPane::default()),
        PaneEntry::new(PaneId::TypeBasic, "Editor", Section::Computer, editor::EditorPane::default()),
        PaneEntry::new(PaneId::Printer, "Printer", Section::Computer, panes::paper::PaperPane::default()),
        PaneEntry::new(PaneId::Board, "Board", Section::Games, checkers::BoardPane::default()),
        PaneEntry::new(PaneId::Kept, "Autosaves", Section::Games, panes::kept::KeptPane::default()),
        PaneEntry::new(PaneId::Snapshots, "Saved games", Section::Games, games::SavesPane::default()),
        PaneEntry::new(PaneId::Gamepad, "Controls", Section::Games, games::ControlsPane::default()),
        PaneEntry::new(PaneId::BoardMemory, "Board bytes", Section::Memory, checkers::BytesPane::default()),
        PaneEntry::new(PaneId::DisplayFile, "Display file", Section::Memory, debugger::DisplayFilePane::default()),
        PaneEntry::new(PaneId::Memory, "Memory", Section::Memory, debugger::MemoryPane::default()),
        PaneEntry::new(PaneId::Basic, "BASIC", Section::Debug, debugger::basic_pane()),
        PaneEntry::new(PaneId::Z80, "Z80", Section::Debug, debugger::z80_pane()),
        PaneEntry::new(PaneId::Screen, "Paused picture", Section::Debug, debugger::ScreenPane::default()),
        PaneEntry::new(PaneId::Console, "Console", Section::Debug, debugger::ConsolePane::default()),
        PaneEntry::new(PaneId::Machine, "Machine", Section::Settings, panes::machine::MachinePane::default()),
        PaneEntry::new(PaneId::Window, "Settings", Section::Settings, panes::settings::SettingsPane::default()),
    ]
}
