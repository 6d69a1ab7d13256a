//! Stands in for the devices in a build without sound.

use std::time::Duration;

use anyhow::{Result, bail};

use super::description::{Direction, Format, Listed};
use crate::Chunk;

/// Has nothing to play on.
#[derive(Default)]
pub struct Speaker {}

impl Speaker {
    /// Fails if there is anything to hear.
    pub fn play(&mut self, chunk: Option<Chunk>) -> Option<Result<()>> {
        chunk?.has_sound().then(refuse)
    }
}

/// No stream can exist.
pub enum Stream {}

impl Stream {
    /// What to call the device in a message.
    pub fn name(&self) -> &str {
        match *self {}
    }

    /// How its samples come.
    pub fn format(&self) -> Format {
        match *self {}
    }

    /// How often samples have been lost.
    pub fn gaps(&self) -> u32 {
        match *self {}
    }

    /// Fails if the device has.
    pub fn check(&self, _: Duration) -> Result<()> {
        match *self {}
    }
}

/// Fails.
pub fn list(_: Direction) -> Result<Vec<Listed>> {
    refuse()
}

/// Fails.
pub fn play<F>(_: Option<&str>, _: Duration, _: impl FnOnce(u32) -> F) -> Result<Stream> {
    refuse()
}

/// Fails.
pub fn record(_: Option<&str>, _: Duration, _: impl FnMut(Vec<f32>)) -> Result<Stream> {
    refuse()
}

fn refuse<T>() -> Result<T> {
    bail!("this zeddy was built without the `sound` feature")
}
