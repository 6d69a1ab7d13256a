//! Where a file's bytes come from.

use std::io::{self, BufReader, Read, Seek};

/// Bytes that can be read from their start more than once.
pub(crate) trait Source {
    fn size(&self) -> u64;
    fn reader(&mut self) -> io::Result<Box<dyn Read + '_>>;
}

/// A file, or bytes in memory.
pub(crate) struct Seekable<R> {
    pub(crate) input: R,
    pub(crate) size: u64,
}

impl<R: Read + Seek> Source for Seekable<R> {
    fn size(&self) -> u64 {
        self.size
    }

    fn reader(&mut self) -> io::Result<Box<dyn Read + '_>> {
        self.input.rewind()?;
        Ok(Box::new(self.input.by_ref().take(self.size)))
    }
}

/// A source whose readers report how far they have got.
pub(crate) struct Watched<'a> {
    pub(crate) source: &'a mut dyn Source,
    pub(crate) progress: &'a dyn Fn(u64, u64),
}

impl Source for Watched<'_> {
    fn size(&self) -> u64 {
        self.source.size()
    }

    fn reader(&mut self) -> io::Result<Box<dyn Read + '_>> {
        const REPORT_EVERY: usize = 256 * 1024;
        let counter = Counter {
            total: self.size(),
            done: 0,
            progress: self.progress,
            input: self.source.reader()?,
        };
        Ok(Box::new(BufReader::with_capacity(REPORT_EVERY, counter)))
    }
}

struct Counter<'a> {
    input: Box<dyn Read + 'a>,
    done: u64,
    total: u64,
    progress: &'a dyn Fn(u64, u64),
}

impl Read for Counter<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.done += count as u64;
        (self.progress)(self.done, self.total);
        Ok(count)
    }
}
