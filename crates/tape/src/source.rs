//! Where a file's bytes come from.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use zeddy_host::{Reader, Scratch};

/// A file, a pipe, a member of an archive or bytes in memory.
pub(crate) struct Source<'a> {
    pub(crate) input: Box<dyn Reader + 'a>,
    pub(crate) size: u64,
}

impl<'a> Source<'a> {
    pub(crate) fn new(input: impl Reader + 'a, size: u64) -> Self {
        Self {
            input: Box::new(input),
            size,
        }
    }

    /// As many bytes as there are from an offset on, up to some number.
    pub(crate) fn bytes(&mut self, offset: u64, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.input.seek(SeekFrom::Start(offset))?;
        let most = most.min(self.size.saturating_sub(offset));
        (&mut self.input).take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Some of its bytes, as if they were all.
    pub(crate) fn part(&mut self, range: Range<u64>) -> Source<'_> {
        let part = Spliced::new(Vec::new(), &mut self.input, range);
        let size = part.size();
        Source::new(part, size)
    }
}

/// Some bytes in memory, and then a stretch of an input.
pub(crate) struct Spliced<R> {
    header: Vec<u8>,
    input: R,
    range: Range<u64>,
    position: u64,
    /// Whether the input is at the place where it is next to be read.
    is_placed: bool,
}

impl<R> Spliced<R> {
    pub(crate) fn new(header: Vec<u8>, input: R, range: Range<u64>) -> Self {
        Self {
            header,
            input,
            range,
            position: 0,
            is_placed: false,
        }
    }

    pub(crate) fn size(&self) -> u64 {
        self.header.len() as u64 + (self.range.end - self.range.start)
    }
}

impl<R: Read + Seek> Read for Spliced<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.size().saturating_sub(self.position);
        let count = match self.position.checked_sub(self.header.len() as u64) {
            None => (&self.header[self.position as usize..]).read(buffer)?,
            Some(_) if left == 0 => 0,
            Some(offset) => {
                if !std::mem::replace(&mut self.is_placed, true) {
                    self.input
                        .seek(SeekFrom::Start(self.range.start + offset))?;
                }
                self.input.by_ref().take(left).read(buffer)?
            }
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl<R> Seek for Spliced<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = destination(to, self.position, self.size())?;
        self.is_placed = false;
        Ok(self.position)
    }
}

fn destination(to: SeekFrom, position: u64, size: u64) -> io::Result<u64> {
    let position = match to {
        SeekFrom::Start(offset) => Some(offset),
        SeekFrom::End(offset) => size.checked_add_signed(offset),
        SeekFrom::Current(offset) => position.checked_add_signed(offset),
    };
    Ok(position.ok_or(io::ErrorKind::InvalidInput)?)
}

/// Makes a stream a [`Reader`] by keeping what has been read of it in a scratch file. It reads no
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

/// Rations what a library reads, since its tables grow with that, and shows how far it has got.
#[derive(Default)]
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
    pub(crate) input: R,
    pub(crate) meter: Arc<Meter>,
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
