//! What there is to say of a device, with or without cpal.

/// Which way samples go.
#[derive(Clone, Copy)]
pub enum Direction {
    /// To a loudspeaker.
    Output,
    /// From a microphone or a line.
    Input,
}

/// A device as the user sees it.
pub struct Listed {
    /// What picks it and no other.
    pub name: String,
    /// What the system calls it.
    pub description: String,
}

/// How a stream's samples come.
#[derive(Clone, Copy)]
pub struct Format {
    /// Samples a second, on each channel.
    pub rate: u32,
    /// The channels' samples take turns.
    pub channels: u16,
}
