//! What happens in the window that any service or pane may want to know.

use std::path::PathBuf;

use zeddy_session::CommandError;

use crate::mapping::Control;

/// Every service hears each of these, and then every pane.
pub(crate) enum Event {
    /// The machine starts afresh: the window opened, a file was opened, or it was reset.
    Started,
    /// What the user has opened is a folder or a zip of games.
    CollectionOpened(PathBuf),
    RomInstalled,
    /// The deck has another game's tape, or none.
    GameChanged,
    /// A save slot's file has been written.
    SlotChanged,
    /// The gamepad's Select button was pressed.
    GamepadSelect,
    /// A press on the gamepad while it is not the ZX81's.
    GamepadPress(Control),
    /// The user clicked this character cell of the television's 32 x 24.
    TelevisionClicked {
        row: usize,
        column: usize,
    },
    /// Someone wants to see the byte at this address.
    Inspect(u16),
    /// A command that the console left running has ended, with this output.
    CommandEnded(Result<String, CommandError>),
}
