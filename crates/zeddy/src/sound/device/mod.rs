//! Sound devices, as streams of samples from -1 to 1. Only this module knows of cpal.

#[cfg_attr(feature = "sound", path = "system.rs")]
#[cfg_attr(not(feature = "sound"), path = "absent.rs")]
mod backend;
#[cfg(feature = "sound")]
mod health;

pub(crate) use backend::{Stream, list, play, record};

#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Output,
    Input,
}

/// A device as the user sees it.
pub(crate) struct Listed {
    /// What picks it and no other.
    pub(crate) name: String,
    pub(crate) description: String,
}

/// How a stream's samples come. Those of the channels take turns.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) rate: u32,
    pub(crate) channels: u16,
}
