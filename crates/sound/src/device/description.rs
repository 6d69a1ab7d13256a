//! What there is to say of a device, with or without cpal.

use std::fmt;

/// Which way samples go.
#[derive(Clone, Copy)]
pub enum Direction {
    /// To a loudspeaker.
    Output,
    /// From a microphone or a line.
    Input,
}

/// A device as the user sees it.
#[non_exhaustive]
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

/// A stream has failed because the system's devices have changed. A new one may well work.
#[derive(Debug)]
#[cfg_attr(not(feature = "device"), allow(dead_code, reason = "no stream exists"))]
pub(crate) struct Changed(pub(crate) String);

impl fmt::Display for Changed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
