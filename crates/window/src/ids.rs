//! The names by which one part of the window refers to a pane or a dialog.

/// Each pane has its row in `app/parts.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PaneId {
    Board,
    BoardMemory,
    Deck,
    TypeBasic,
    Printer,
    Basic,
    Z80,
    Memory,
    Screen,
    Snapshots,
    Kept,
    Console,
    Machine,
    Sound,
    Window,
    #[cfg(feature = "gamepad")]
    Gamepad,
}

/// Each file dialog opens in the folder where it was last used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DialogId {
    Open,
    InsertTape,
    InstallRom,
    ExportGame,
    SavePaper,
    SaveSnapshot,
    OpenSnapshot,
    OpenSymbols,
}
