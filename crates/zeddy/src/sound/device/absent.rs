//! Stands in for the devices in a build without sound.

use std::time::Duration;

use anyhow::{Result, bail};

use super::{Direction, Format, Listed};

/// No stream can exist.
pub(crate) enum Stream {}

impl Stream {
    pub(crate) fn name(&self) -> &str {
        match *self {}
    }

    pub(crate) fn format(&self) -> Format {
        match *self {}
    }

    pub(crate) fn gaps(&self) -> u32 {
        match *self {}
    }

    pub(crate) fn check(&self, _: Duration) -> Result<()> {
        match *self {}
    }
}

pub(crate) fn list(_: Direction) -> Result<Vec<Listed>> {
    refuse()
}

pub(crate) fn play<F>(_: Option<&str>, _: Duration, _: impl FnOnce(u32) -> F) -> Result<Stream> {
    refuse()
}

pub(crate) fn record(_: Option<&str>, _: Duration, _: impl FnMut(Vec<f32>)) -> Result<Stream> {
    refuse()
}

fn refuse<T>() -> Result<T> {
    bail!("this zeddy was built without the `sound` feature")
}
