//! Opens one piece of an audio file with symphonia.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use symphonia::core::io::MediaSource;

use super::packets::Packets;
use super::piece::{MOST_AT_ONCE, MOST_AT_ONCE_IN_CAF, Piece};
use super::riff;
use super::shape::Shape;
use crate::input::{Input, Spliced};
use crate::meter::{Meter, Metered};
use crate::{Error, Format};

pub(super) struct PieceReader<'a> {
    pub(super) packets: Packets<'a>,
    pub(super) shape: Shape,
    /// The block that is to be heard next, with a row for each channel.
    pub(super) block: Vec<Vec<f32>>,
    pub(super) meter: Arc<Meter>,
    pub(super) was_too_short: bool,
    /// How long the piece is, by a count of its frames or else by its header.
    pub(super) length: Option<u64>,
}

struct Media<'a> {
    input: Spliced<Metered<&'a mut dyn zeddy_host::Reader>>,
    is_seekable: bool,
}

impl<'a> PieceReader<'a> {
    /// A reader with its first block, unless the piece has no samples.
    pub(super) fn open(
        format: Format,
        input: &'a mut Input,
        piece: &Piece,
    ) -> Result<Option<Self>, Error> {
        let mended = riff::mend(format, &mut input.part(piece.bytes.clone()))?;
        let allowed = match format {
            Format::Caf => MOST_AT_ONCE_IN_CAF,
            _ => MOST_AT_ONCE,
        };
        let input = Metered::new(&mut *input.reader as &mut dyn zeddy_host::Reader, allowed);
        let meter = Arc::clone(&input.meter);
        let (mut header, mut rest) = (Vec::new(), piece.bytes.clone());
        if let Some(it) = &mended {
            header.clone_from(&it.header);
            rest = rest.start + it.samples.start..rest.start + it.samples.end;
        }
        let media = Media {
            input: Spliced::new(header, input, rest),
            // With its size, symphonia would guess an MP3's or AAC's length from its first frames.
            is_seekable: !matches!(format, Format::Mp3 | Format::Aac | Format::Aiff),
        };
        let mut packets = Packets::open(format, Box::new(media), piece.samples)?;
        // Some kinds of file say how their samples are arranged only with the first of them.
        let (mut block, mut rate) = (Vec::new(), 0);
        while block.first().is_none_or(Vec::is_empty) {
            let Some(next) = packets.next(&mut block)? else {
                return Ok(None);
            };
            rate = next;
        }
        let bits = mended.as_ref().and_then(|it| it.bits).or(packets.bits());
        let shape = Shape::new(rate, block.len(), bits)?;
        let samples = piece.samples.or(packets.track.num_frames);
        Ok(Some(Self {
            packets,
            shape,
            block,
            meter,
            was_too_short: mended.is_some_and(|it| it.was_too_short),
            length: samples.map(|count| shape.time_of(count)),
        }))
    }

    /// Reads the next block, and says whether there was one.
    pub(super) fn advance(&mut self) -> Result<bool, Error> {
        self.meter.allow(MOST_AT_ONCE);
        let expected = (self.shape.rate, self.shape.channels);
        match self.packets.next(&mut self.block)? {
            None => self.packets.check_end().and(Ok(false)),
            Some(rate) if (rate, self.block.len()) == expected => Ok(true),
            Some(_) => Err(Error::invalid("its sample rate or its channels change")),
        }
    }
}

impl Read for Media<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer)
    }
}

impl Seek for Media<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.input.seek(to)
    }
}

impl MediaSource for Media<'_> {
    fn is_seekable(&self) -> bool {
        self.is_seekable
    }

    fn byte_len(&self) -> Option<u64> {
        self.is_seekable.then(|| self.input.size())
    }
}
