//! The samples in any kind of audio file, a block at a time, by way of symphonia.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::sync::Arc;

use symphonia::core::io::{MediaSource, ReadOnlySource};

use super::packets::Packets;
use super::{Shape, riff};
use crate::formats::MB;
use crate::source::{Input, Meter, Metered, Source};
use crate::{Error, Format, Time};

/// The most that is read for a file's tags and tables, or for one block, as all that is kept in memory.
const MOST_AT_ONCE: u64 = 32 * MB;
/// Each byte of a CAF file's table takes forty.
const MOST_AT_ONCE_IN_CAF: u64 = 3 * MB;
const REPORT_EVERY: u64 = MB / 4;

pub(super) struct Stream<'a> {
    packets: Packets<'a>,
    shape: Shape,
    /// The block that is to be heard next, with a row for each channel.
    block: Vec<Vec<f32>>,
    meter: Arc<Meter>,
    size: u64,
    was_too_short: bool,
}

/// What reading a file has shown about it.
pub(super) struct Report {
    pub(super) format: Format,
    pub(super) note: Option<String>,
    pub(super) warning: Option<String>,
}

/// A file that can be read in any order, as an M4A's tables may be at its end.
struct Seekable<'a> {
    input: Metered<&'a mut dyn Input>,
    size: u64,
}

impl<'a> Stream<'a> {
    pub(super) fn open(format: Format, source: &'a mut Source) -> Result<Self, Error> {
        let (mended, size) = (riff::mend(format, source)?, source.size);
        let meter = Arc::new(Meter::default());
        meter.allow(if format == Format::Caf {
            MOST_AT_ONCE_IN_CAF
        } else {
            MOST_AT_ONCE
        });
        let mut input = Metered {
            input: &mut *source.input as &mut dyn Input,
            meter: Arc::clone(&meter),
        };
        input.seek(SeekFrom::Start(
            mended.as_ref().map_or(0, |it| it.samples.start),
        ))?;
        let media: Box<dyn MediaSource> = match &mended {
            Some(it) => {
                let samples = input.take(it.samples.end - it.samples.start);
                Box::new(ReadOnlySource::new(
                    Cursor::new(it.header.clone()).chain(samples),
                ))
            }
            None => Box::new(Seekable { input, size }),
        };
        let mut packets = Packets::open(format, media)?;
        // Some kinds of file say how their samples are arranged only with the first of them.
        let (mut block, mut rate) = (Vec::new(), 0);
        while block.first().is_none_or(Vec::is_empty) {
            rate = packets
                .next(&mut block)?
                .ok_or_else(|| Error::invalid("the recording has no samples"))?;
        }
        let bits = mended.as_ref().and_then(|it| it.bits).or(packets.bits());
        Ok(Self {
            shape: Shape::new(rate, block.len(), bits)?,
            packets,
            block,
            meter,
            size,
            was_too_short: mended.is_some_and(|it| it.was_too_short),
        })
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    /// How long the file says that it is.
    pub(super) fn announced_length(&self) -> Option<u64> {
        self.packets
            .track
            .num_frames
            .map(|count| self.shape.time_of(count))
    }

    /// Gives each block of samples, from -1 to 1, until the end or a break.
    pub(super) fn play(
        &mut self,
        progress: &dyn Fn(u64, u64),
        mut hear: impl FnMut(&[Vec<f32>]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut reported = 0;
        while self.fill_losses(&mut hear).is_continue() && hear(&self.block).is_continue() {
            let position = self.meter.position();
            if position.abs_diff(reported) >= REPORT_EVERY {
                reported = position;
                progress(position.min(self.size), self.size);
            }
            self.meter.allow(MOST_AT_ONCE);
            match self.packets.next(&mut self.block)? {
                None => return self.packets.check_end(),
                Some(rate)
                    if (rate, self.block.len()) == (self.shape.rate, self.shape.channels) => {}
                Some(_) => return Err(Error::invalid("its sample rate or its channels change")),
            }
        }
        Ok(())
    }

    /// Lost samples become a dropout. Left out, they could make two bits look like one.
    fn fill_losses(
        &mut self,
        hear: &mut impl FnMut(&[Vec<f32>]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        const MOST_IN_A_BLOCK: u64 = 4096;
        while self.packets.owed > 0 {
            let count = self.packets.owed.min(MOST_IN_A_BLOCK);
            self.packets.owed -= count;
            hear(&vec![vec![0.0; count as usize]; self.shape.channels])?;
        }
        ControlFlow::Continue(())
    }

    pub(super) fn into_report(self) -> Report {
        let warning = self.packets.losses.map(|(count, first)| {
            let more = if count > 1 {
                format!(" and in {} more places", count - 1)
            } else {
                String::new()
            };
            let at = Time(self.shape.time_of(first));
            format!("the file is damaged at {at}{more}, and is read as silence there")
        });
        Report {
            format: self.packets.format,
            note: self.was_too_short.then(|| {
                "its header gives too short a length, and the rest is read too".to_owned()
            }),
            warning,
        }
    }
}

impl Read for Seekable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer)
    }
}

impl Seek for Seekable<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.input.seek(to)
    }
}

impl MediaSource for Seekable<'_> {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.size)
    }
}
