//! Lets a pipe, or a member of a zip, be read in any order.

use std::io::{self, Read, Seek, SeekFrom, Write};

use zeddy_host::Scratch;

use crate::input::destination;

/// Makes a stream a [`zeddy_host::Reader`] by keeping what has been read of it in a scratch file. It reads no
/// further than it is asked to.
pub(crate) struct Spool<R, S> {
    stream: R,
    /// Anything in it beyond `length` is left from an earlier use.
    kept: S,
    length: u64,
    /// The most that the stream is believed to hold.
    size: u64,
    position: u64,
    /// Why the stream could not be read further. Asked again, it might just seem to end.
    failure: Option<String>,
}

impl<R: Read, S: Scratch> Spool<R, S> {
    pub(crate) fn new(stream: R, size: u64, kept: S) -> Self {
        Self {
            stream,
            kept,
            length: 0,
            size,
            position: 0,
            failure: None,
        }
    }

    /// Reads on to an offset, or to the end. Returns how much has been read in all.
    pub(crate) fn fill_to(&mut self, end: u64) -> io::Result<u64> {
        if self.length < end.min(self.size) {
            if let Some(failure) = &self.failure {
                return Err(io::Error::other(failure.clone()));
            }
            // Reading past the end is what makes an archive test its checksum.
            let end = if end < self.size {
                end
            } else {
                self.size.saturating_add(1)
            };
            self.kept.seek(SeekFrom::Start(self.length))?;
            let mut kept = io::BufWriter::with_capacity(1 << 16, &mut self.kept);
            let copied = io::copy(&mut self.stream.by_ref().take(end - self.length), &mut kept);
            self.length += copied.inspect_err(|error| self.failure = Some(error.to_string()))?;
            kept.flush()?;
            if self.length < end {
                self.size = self.length;
            }
        }
        Ok(self.length)
    }
}

impl<R: Read, S: Scratch> Read for Spool<R, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.fill_to(self.position.saturating_add(buffer.len() as u64))? <= self.position {
            return Ok(0);
        }
        self.kept.seek(SeekFrom::Start(self.position))?;
        let left = self.length - self.position;
        let count = (&mut self.kept).take(left).read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl<R, S> Seek for Spool<R, S> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = destination(to, self.position, self.size)?;
        Ok(self.position)
    }
}
