//! Takes packets from symphonia's readers to its decoders, and counts the samples that are lost.

use std::io;

use symphonia::core::audio::GenericAudioBufferRef as Samples;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as Failure;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};

use super::shape::finite;
use super::wide_flac;
use crate::foreign;
use crate::{Error, Format};

/// A longer jump in a file's own count of samples is not filled with silence.
const LONGEST_JUMP_SECONDS: u64 = 10;

pub(super) struct Packets<'a> {
    reader: Box<dyn FormatReader + 'a>,
    decoder: Box<dyn AudioDecoder>,
    pub(super) track: Track,
    pub(super) format: Format,
    /// The samples given or lost so far.
    given: u64,
    /// Whether the file's own count of samples has been seen to agree with that.
    is_in_step: bool,
    /// The losses that have yet to be reported: how many, and their samples.
    pub(super) losses: (usize, u64),
}

impl<'a> Packets<'a> {
    /// Opens a file, which has so many samples if its frames have been counted.
    pub(super) fn open(
        format: Format,
        media: Box<dyn MediaSource + 'a>,
        samples: Option<u64>,
    ) -> Result<Self, Error> {
        let media = MediaSourceStream::new(media, Default::default());
        let probe = symphonia::default::get_probe();
        let reader = probe.probe(&Hint::new(), media, Default::default(), Default::default());
        let reader = reader.map_err(|failure| match failure {
            Failure::Unsupported(why) if why.contains("probe") => {
                Format::unrecognised(Some(format))
            }
            failure => explain(format, failure),
        })?;
        // Any of these may be behind an ID3 tag.
        let format = match reader.format_info().short_name {
            "flac" => Format::Flac,
            "aac" => Format::Aac,
            _ => format,
        };
        let (track, decoder) = track_and_decoder(&*reader, format, samples)?;
        Ok(Self {
            reader,
            decoder,
            track,
            format,
            given: 0,
            is_in_step: false,
            losses: (0, 0),
        })
    }

    pub(super) fn bits(&self) -> Option<u32> {
        let is_lossy = matches!(self.format, Format::Mp3 | Format::Aac | Format::M4a);
        let bits = self.decoder.codec_params().bits_per_sample;
        bits.filter(|&bits| bits > 0 && !is_lossy)
    }

    pub(super) fn sound_tracks(&self) -> usize {
        let is_sound = |track: &&Track| track.track_type() == Some(TrackType::Audio);
        self.reader.tracks().iter().filter(is_sound).count()
    }

    /// Puts the next samples in a block, and returns their rate. There is none at the end.
    pub(super) fn next(&mut self, block: &mut Vec<Vec<f32>>) -> Result<Option<u32>, Error> {
        loop {
            let mut packet = match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track.id => packet,
                Ok(Some(_)) => continue,
                Ok(None) => return Ok(None),
                // Several of the readers know their end only by running into it.
                Err(Failure::IoError(error)) if error.kind() == io::ErrorKind::UnexpectedEof => {
                    return Ok(None);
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
                self.is_in_step |= jump == 0;
                if jump <= longest_jump {
                    self.lose(jump);
                } else {
                    // A stream that was joined late does not count from zero.
                    let filled = if self.is_in_step { longest_jump } else { 0 };
                    self.lose(filled);
                    self.given += jump - filled;
                }
            }
            let only_channel = wide_flac::narrow(&mut packet, self.decoder.codec_params());
            match self.decoder.decode(&packet) {
                Ok(samples) => {
                    samples.copy_to_vecs_planar(block);
                    if let Some(channel) = only_channel {
                        block[1 - channel] = block[channel].clone();
                    }
                    if matches!(samples, Samples::F32(_) | Samples::F64(_)) {
                        for sample in block.iter_mut().flatten() {
                            *sample = finite(*sample);
                        }
                    }
                    self.given = self.given.saturating_add(samples.frames() as u64);
                    return Ok(Some(samples.spec().rate()));
                }
                Err(Failure::DecodeError(_) | Failure::IoError(_)) => {
                    self.lose(packet.dur.get().min(longest_jump).max(1))
                }
                Err(failure) => return Err(explain(self.format, failure)),
            }
        }
    }

    fn lose(&mut self, count: u64) {
        self.losses.0 += usize::from(count > 0);
        self.losses.1 += count;
        self.given += count;
    }

    /// Fails if a FLAC file is cut short. In the other formats, the count of samples is inexact or has been mended.
    pub(super) fn check_end(&self) -> Result<(), Error> {
        if self.format == Format::Flac && self.track.num_frames > Some(self.given) {
            Err(truncated(self.format))
        } else {
            Ok(())
        }
    }
}

fn track_and_decoder(
    reader: &dyn FormatReader,
    format: Format,
    samples: Option<u64>,
) -> Result<(Track, Box<dyn AudioDecoder>), Error> {
    let track = reader.default_track(TrackType::Audio);
    let track = track.ok_or_else(|| Error::invalid("this file has no sound in it"))?;
    // A gapless decoder drops all that is past the length in an MP3's header, which may be wrong.
    let is_gapless = format != Format::Mp3 || samples.is_some_and(|it| is_all_announced(track, it));
    let options = AudioDecoderOptions::default().gapless(is_gapless);
    let parameters = track.codec_params.as_ref().and_then(|it| it.audio());
    let decoder = parameters.and_then(|parameters| {
        let codecs = symphonia::default::get_codecs();
        codecs.make_audio_decoder(parameters, &options).ok()
    });
    let decoder = decoder.ok_or_else(|| Error::invalid(foreign::OTHER_SOUND))?;
    Ok((track.clone(), decoder))
}

fn is_all_announced(track: &Track, samples: u64) -> bool {
    /// The header is in a frame of its own, which it does not count.
    const LONGEST_FRAME: u64 = 1152;
    let trimmed: u32 = track.delay.into_iter().chain(track.padding).sum();
    let announced = track.num_frames.map(|count| count + u64::from(trimmed));
    announced.is_none_or(|count| samples <= count + LONGEST_FRAME)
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
