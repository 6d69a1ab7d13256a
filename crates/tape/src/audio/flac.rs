//! FLAC files.

use std::io::Read;

use claxon::{FlacReader, FlacReaderOptions};

use super::{Samples, Shape};
use crate::{Error, signal};

struct Flac<R: Read> {
    reader: FlacReader<R>,
    shape: Shape,
    buffer: Vec<i32>,
}

pub(crate) fn open<'a>(input: Box<dyn Read + 'a>) -> Result<Box<dyn Samples + 'a>, Error> {
    let options = FlacReaderOptions {
        metadata_only: false,
        read_vorbis_comment: false,
    };
    let reader = FlacReader::new_ext(input, options).map_err(explain)?;
    let info = reader.streaminfo();
    let shape = Shape::new(
        info.sample_rate,
        info.channels as usize,
        info.bits_per_sample,
    )?;
    signal::check_length(shape.time_of(info.samples.unwrap_or(0)))?;
    Ok(Box::new(Flac {
        reader,
        shape,
        buffer: Vec::new(),
    }))
}

impl<R: Read> Samples for Flac<R> {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn next_block(&mut self, channels: &mut [Vec<f32>]) -> Result<bool, Error> {
        let buffer = std::mem::take(&mut self.buffer);
        let Some(block) = self
            .reader
            .blocks()
            .read_next_or_eof(buffer)
            .map_err(explain)?
        else {
            return Ok(false);
        };
        if block.channels() as usize != channels.len() {
            return Err(Error::invalid("the number of channels changes"));
        }
        let scale = 0.5f32.powi(self.shape.bits as i32 - 1);
        for (index, samples) in (0..).zip(channels) {
            samples.clear();
            samples.extend(
                block
                    .channel(index)
                    .iter()
                    .map(|&sample| sample as f32 * scale),
            );
        }
        self.buffer = block.into_buffer();
        Ok(true)
    }
}

fn explain(error: claxon::Error) -> Error {
    match error {
        claxon::Error::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            Error::invalid("the FLAC file is truncated")
        }
        claxon::Error::IoError(error) => error.into(),
        claxon::Error::FormatError(why) => {
            Error::invalid(format!("the FLAC file is damaged ({why})"))
        }
        claxon::Error::Unsupported(why) => {
            Error::invalid(format!("this kind of FLAC is not supported ({why})"))
        }
    }
}
