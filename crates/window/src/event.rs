//! What happens in the window that any service or pane may want to know.

use zeddy_monitor::CommandError;

/// Every service hears each of these, and then every pane.
pub(crate) enum Event {
    /// The machine starts afresh: the window opened, a file was opened, or it was reset.
    Started,
    /// The user clicked this character cell of the television's 32 x 24.
    TelevisionClicked { row: usize, column: usize },
    /// Someone wants to see the byte at this address.
    Inspect(u16),
    /// A command that the console left running has ended, with this output.
    CommandEnded(Result<String, CommandError>),
}
