//! Limits what a library may read of a file, since its tables in memory grow with that.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The bytes that may still be read, and the position reached. The library owns the reader, so
/// this is shared with it.
pub(crate) struct Meter {
    left: AtomicU64,
    position: AtomicU64,
}

impl Meter {
    pub(crate) fn allow(&self, bytes: u64) {
        self.left.store(bytes, Ordering::Relaxed);
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.left.load(Ordering::Relaxed) == 0
    }

    pub(crate) fn position(&self) -> u64 {
        self.position.load(Ordering::Relaxed)
    }
}

/// A reader that fails once its [`Meter`] is spent.
pub(crate) struct Metered<R> {
    input: R,
    pub(crate) meter: Arc<Meter>,
}

impl<R> Metered<R> {
    pub(crate) fn new(input: R, allowed: u64) -> Self {
        let (left, position) = (allowed.into(), 0.into());
        let meter = Arc::new(Meter { left, position });
        Self { input, meter }
    }
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.meter.is_spent() {
            return Err(io::Error::other("its tags or tables are too large"));
        }
        let count = self.input.read(buffer)?;
        let Meter { left, position } = &*self.meter;
        self.meter
            .allow(left.load(Ordering::Relaxed).saturating_sub(count as u64));
        position.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = self.input.seek(to)?;
        self.meter.position.store(position, Ordering::Relaxed);
        Ok(position)
    }
}
