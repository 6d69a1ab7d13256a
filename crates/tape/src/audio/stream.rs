//! The samples in any kind of audio file, a block at a time, by way of symphonia.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::sync::Arc;

use symphonia::core::audio::GenericAudioBufferRef;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as Failure;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};

use super::{Shape, finite, riff, wide_flac};
use crate::formats::{MB, foreign};
use crate::source::{Input, Meter, Metered, Source};
use crate::{Error, Format, Time, identify};

/// The most that is read for a file's tags and tables, or for one block, as all that is kept in memory.
const MOST_AT_ONCE: u64 = 32 * MB;
/// Each byte of a CAF file's table takes forty.
const MOST_AT_ONCE_IN_CAF: u64 = 3 * MB;
const REPORT_EVERY: u64 = MB / 4;
/// A longer jump in a file's own count of samples is not filled with silence.
const LONGEST_JUMP_SECONDS: u64 = 10;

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

struct Packets<'a> {
    reader: Box<dyn FormatReader + 'a>,
    decoder: Box<dyn AudioDecoder>,
    track: Track,
    format: Format,
    /// The samples given so far, and the silence that is owed for those that are lost.
    given: u64,
    owed: u64,
    /// How many times samples were lost, and the number of the first that was.
    losses: Option<(usize, u64)>,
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

impl<'a> Packets<'a> {
    fn open(format: Format, media: Box<dyn MediaSource + 'a>) -> Result<Self, Error> {
        let media = MediaSourceStream::new(media, Default::default());
        let probe = symphonia::default::get_probe();
        let reader = probe.probe(&Hint::new(), media, Default::default(), Default::default());
        let reader = reader.map_err(|failure| match failure {
            Failure::Unsupported(why) if why.contains("probe") => {
                identify::unrecognised(Some(format))
            }
            failure => explain(format, failure),
        })?;
        // Any of these may be behind an ID3 tag.
        let format = match reader.format_info().short_name {
            "flac" => Format::Flac,
            "aac" => Format::Aac,
            _ => format,
        };
        let (track, decoder) = track_and_decoder(&*reader)?;
        Ok(Self {
            reader,
            decoder,
            track,
            format,
            given: 0,
            owed: 0,
            losses: None,
        })
    }

    fn bits(&self) -> Option<u32> {
        let is_lossy = matches!(self.format, Format::Mp3 | Format::Aac | Format::M4a);
        self.decoder
            .codec_params()
            .bits_per_sample
            .filter(|_| !is_lossy)
    }

    /// Puts the next samples in a block, and returns their rate. There is none at the end.
    fn next(&mut self, block: &mut Vec<Vec<f32>>) -> Result<Option<u32>, Error> {
        loop {
            let mut packet = match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track.id => packet,
                Ok(Some(_)) => continue,
                Ok(None) => return Ok(None),
                // Several of the readers know their end only by running into it.
                Err(Failure::IoError(error)) if error.kind() == io::ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                Err(Failure::ResetRequired) => {
                    (self.track, self.decoder) = track_and_decoder(&*self.reader)?;
                    continue;
                }
                Err(failure) => return Err(explain(self.format, failure)),
            };
            let rate = self.decoder.codec_params().sample_rate.unwrap_or(0);
            let longest_jump = LONGEST_JUMP_SECONDS * u64::from(rate);
            // These readers pass over what fails its checksum.
            if matches!(self.format, Format::Flac | Format::Ogg) && self.given > 0 {
                let jump = u64::try_from(packet.pts.get())
                    .unwrap_or(0)
                    .saturating_sub(self.given);
                if (1..=longest_jump).contains(&jump) {
                    self.lose(jump);
                }
            }
            let only_channel = wide_flac::narrow(&mut packet, self.decoder.codec_params());
            match self.decoder.decode(&packet) {
                Ok(samples) => {
                    samples.copy_to_vecs_planar(block);
                    if let Some(channel) = only_channel {
                        block[1 - channel] = block[channel].clone();
                    }
                    if matches!(
                        samples,
                        GenericAudioBufferRef::F32(_) | GenericAudioBufferRef::F64(_)
                    ) {
                        block
                            .iter_mut()
                            .flatten()
                            .for_each(|sample| *sample = finite(*sample));
                    }
                    self.given += samples.frames() as u64;
                    return Ok(Some(samples.spec().rate()));
                }
                Err(Failure::DecodeError(_) | Failure::IoError(_)) => {
                    self.lose(packet.dur.get().min(longest_jump))
                }
                Err(failure) => return Err(explain(self.format, failure)),
            }
        }
    }

    fn lose(&mut self, count: u64) {
        self.losses.get_or_insert((0, self.given)).0 += 1;
        self.owed += count;
        self.given += count;
    }

    /// FLAC is the one format whose count of samples is both exact and not mended.
    fn check_end(&self) -> Result<(), Error> {
        match self.format == Format::Flac && self.track.num_frames > Some(self.given) {
            true => Err(truncated(self.format)),
            false => Ok(()),
        }
    }
}

fn track_and_decoder(reader: &dyn FormatReader) -> Result<(Track, Box<dyn AudioDecoder>), Error> {
    let track = reader.default_track(TrackType::Audio);
    let track = track.ok_or_else(|| Error::invalid("this file has no sound in it"))?;
    let parameters = track.codec_params.as_ref().and_then(|it| it.audio());
    let decoder = parameters.and_then(|parameters| {
        let codecs = symphonia::default::get_codecs();
        codecs
            .make_audio_decoder(parameters, &AudioDecoderOptions::default())
            .ok()
    });
    Ok((
        track.clone(),
        decoder.ok_or_else(|| Error::invalid(foreign::OTHER_SOUND))?,
    ))
}

fn truncated(format: Format) -> Error {
    Error::Invalid(format!("truncated: this is only the start of {format}"))
}

fn explain(format: Format, failure: Failure) -> Error {
    match failure {
        Failure::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            truncated(format)
        }
        Failure::IoError(error) => error.into(),
        Failure::DecodeError(why) => Error::Invalid(format!(
            "this is {format}, but damaged or cut short ({why})"
        )),
        other => Error::Invalid(format!("this is {format} that Zeddy cannot read ({other})")),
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
