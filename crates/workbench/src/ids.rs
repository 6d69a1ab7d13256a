//! The names by which one part of the window refers to a pane or a layout.

use serde::{Deserialize, Serialize};

/// Each pane has its row in `dock/panes.rs`. The settings file holds these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PaneId {
    Television,
    Keyboard,
    Board,
    BoardMemory,
    Deck,
    TypeBasic,
    Printer,
    Basic,
    Z80,
    Memory,
    DisplayFile,
    Screen,
    Snapshots,
    Kept,
    Console,
    Machine,
    #[serde(alias = "sound")]
    Window,
    Gamepad,
    /// Named in the settings by another release or build.
    #[serde(other)]
    Unknown,
}

/// The layouts on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayoutId {
    /// Peek while the Board pane is on offer, and otherwise Play.
    Default,
    Play,
    Peek,
    Basic,
    Z80,
}
