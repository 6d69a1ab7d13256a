//! Where a file's bytes come from.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;

use zeddy_host::Reader;

/// A file, a pipe, a member of an archive or bytes in memory.
pub(crate) struct Input<'a> {
    pub(crate) reader: Box<dyn Reader + 'a>,
    pub(crate) size: u64,
}

impl<'a> Input<'a> {
    pub(crate) fn new(reader: impl Reader + 'a, size: u64) -> Self {
        Self {
            reader: Box::new(reader),
            size,
        }
    }

    pub(crate) fn of_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'a) -> Self {
        let size = bytes.as_ref().len() as u64;
        Self::new(Cursor::new(bytes), size)
    }

    /// As many bytes as there are from an offset on, up to some number.
    pub(crate) fn bytes(&mut self, offset: u64, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader.seek(SeekFrom::Start(offset))?;
        let most = most.min(self.size.saturating_sub(offset));
        (&mut self.reader).take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Some of its bytes, as if they were all.
    pub(crate) fn part(&mut self, range: Range<u64>) -> Input<'_> {
        let part = Spliced::new(Vec::new(), &mut self.reader, range);
        let size = part.size();
        Input::new(part, size)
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
                if !self.is_placed {
                    self.is_placed = true;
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

/// The position that a seek leads to.
pub(crate) fn destination(to: SeekFrom, position: u64, size: u64) -> io::Result<u64> {
    let position = match to {
        SeekFrom::Start(offset) => Some(offset),
        SeekFrom::End(offset) => size.checked_add_signed(offset),
        SeekFrom::Current(offset) => position.checked_add_signed(offset),
    };
    Ok(position.ok_or(io::ErrorKind::InvalidInput)?)
}
