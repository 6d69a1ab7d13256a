//! What happens in the window that any service or pane may want to know.

/// Every service hears each of these, and then every pane.
pub(crate) enum Event {
    /// The machine starts afresh: the window opened, a file was opened, or it was reset.
    Started,
    /// The deck has another game's tape, or none.
    GameChanged,
    /// A save slot's file has been written.
    SlotChanged,
    /// The user clicked this character cell of the television's 32 x 24.
    TelevisionClicked {
        row: usize,
        column: usize,
    },
    /// Someone wants to see the byte at this address.
    Inspect(u16),
    /// The user wants something undone or redone, and it is no change to memory.
    Undo,
    Redo,
}
