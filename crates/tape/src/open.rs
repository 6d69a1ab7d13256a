//! Opens a file as a tape, going by what is in it before what it is called.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;

use zeddy_basic::listing::{self, Dialect};

use crate::audio::{self, flac, wav};
use crate::formats::{foreign, images, tzx, zip};
use crate::source::{Seekable, Source, Watched};
use crate::{Error, Format, OpenError, Program, Tape};

/// Enough for any signature, or for the longest name and the system variables after it.
const HEAD_SIZE: u64 = 256;

/// How to open a file.
#[derive(Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Called now and then while a recording is read, with the bytes done and the bytes in all.
    pub progress: Option<&'a dyn Fn(u64, u64)>,
    /// How to read the file if it is a listing.
    pub listing: listing::Options,
}

/// Opens a tape file, a recording, a listing, or a zip archive of them.
pub fn open(path: &Path, options: &Options) -> Result<Tape, OpenError> {
    let attempt = || {
        let metadata = fs::metadata(path)?;
        // Opening a pipe or a device could wait for ever.
        if !metadata.is_file() {
            return Err(Error::invalid(if metadata.is_dir() {
                "this is a folder, not a file"
            } else {
                "this is not a regular file"
            }));
        }
        read_seekable(
            path,
            Seekable {
                input: BufReader::new(File::open(path)?),
                size: metadata.len(),
            },
            options,
        )
    };
    attempt().map_err(|cause| OpenError {
        path: path.to_owned(),
        cause,
    })
}

/// Reads a file's contents. Its name hints at the format, and names a program that has no name.
pub fn read(name: &Path, bytes: &[u8], options: &Options) -> Result<Tape, Error> {
    read_seekable(
        name,
        Seekable {
            input: Cursor::new(bytes),
            size: bytes.len() as u64,
        },
        options,
    )
}

fn read_seekable(
    name: &Path,
    mut source: Seekable<impl Read + Seek>,
    options: &Options,
) -> Result<Tape, Error> {
    if by_signature(&contents(&mut source, HEAD_SIZE)?) != Some(Format::Zip) {
        return read_source(name, &mut source, options);
    }
    Format::Zip.check_size(source.size)?;
    let mut tape = zip::read(source.input, options)?;
    tape.format = Some(Format::Zip);
    Ok(tape)
}

pub(crate) fn read_source(
    name: &Path,
    source: &mut dyn Source,
    options: &Options,
) -> Result<Tape, Error> {
    let (format, bytes) = identify(name, source)?;
    let title = name.file_stem().unwrap_or_default().to_string_lossy();
    let mut watched = Watched {
        source,
        progress: options.progress.unwrap_or(&|_, _| {}),
    };
    let mut tape = match format {
        Format::P => Tape::of_programs([Program::untitled(&title, &bytes)?]),
        Format::P81 => images::read_p81(&bytes)?,
        Format::T81 => images::read_t81(&bytes)?,
        Format::Tzx => tzx::read(&bytes)?,
        Format::Wav => audio::read(&mut watched, wav::open)?,
        Format::Flac => audio::read(&mut watched, flac::open)?,
        Format::Zip => {
            return Err(Error::invalid(
                "this is another zip archive; unpack it first",
            ));
        }
        Format::Listing(named) => return read_listing(&title, &bytes, named, options.listing),
    };
    tape.format = Some(format);
    Ok(tape)
}

/// The format, and the contents unless they are to be streamed. Sizes are checked before any are read.
fn identify(name: &Path, source: &mut dyn Source) -> Result<(Format, Vec<u8>), Error> {
    let (size, head) = (source.size(), contents(source, HEAD_SIZE)?);
    if head.is_empty() {
        return Err(Error::Empty);
    }
    if let Some(format) = by_signature(&head).or_else(|| images::recognise(&head)) {
        format.check_size(size)?;
        let is_streamed = matches!(format, Format::Wav | Format::Flac | Format::Zip);
        return Ok((
            format,
            if is_streamed {
                head
            } else {
                contents(source, u64::MAX)?
            },
        ));
    }
    if let Some(explanation) = foreign::by_signature(&head) {
        return Err(Error::invalid(explanation));
    }
    let named = Format::of_path(name);
    let listing = named
        .filter(|named| matches!(named, Format::Listing(_)))
        .unwrap_or(Format::Listing(Dialect::Unicode));
    // Nothing without a signature is larger than a listing, but the name's own limit explains it better.
    listing.check_size(size).or_else(|_| {
        named
            .unwrap_or(Format::P)
            .check_size(size)
            .and(Err(unrecognised(named)))
    })?;
    let bytes = contents(source, u64::MAX)?;
    if listing::decode(&bytes).is_some() {
        return Ok((listing, bytes));
    }
    if let Some(explanation) = foreign::by_shape(name, &bytes) {
        return Err(Error::invalid(explanation));
    }
    let format = images::guess(&bytes, named);
    format.or(named).unwrap_or(listing).check_size(size)?;
    Ok((format.ok_or_else(|| unrecognised(named))?, bytes))
}

fn unrecognised(named: Option<Format>) -> Error {
    match named {
        Some(Format::Listing(_)) => {
            Error::invalid("this is neither text nor any kind of ZX81 tape")
        }
        Some(format) => Error::invalid(format!(
            "this is not {format}, nor any other kind of ZX81 tape"
        )),
        None => Error::invalid("this is not a ZX81 tape, recording or listing"),
    }
}

fn by_signature(head: &[u8]) -> Option<Format> {
    match head.split_at_checked(4)? {
        (b"RIFF" | b"RF64", [_, _, _, _, b'W', b'A', b'V', b'E', ..]) => Some(Format::Wav),
        (b"fLaC", _) => Some(Format::Flac),
        (b"PK\x03\x04" | b"PK\x05\x06", _) => Some(Format::Zip),
        (images::T81_SIGNATURE, _) => Some(Format::T81),
        _ => head.starts_with(tzx::SIGNATURE).then_some(Format::Tzx),
    }
}

fn contents(source: &mut dyn Source, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.reader()?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_listing(
    title: &str,
    bytes: &[u8],
    named: Dialect,
    mut options: listing::Options,
) -> Result<Tape, Error> {
    options.likely_dialect = options
        .likely_dialect
        .or(Some(named).filter(|&named| named != Dialect::default()));
    let parsed = listing::parse(&listing::decode(bytes).unwrap_or_default(), &options)
        .map_err(Error::Listing)?;
    let mut tape = Tape::of_programs([Program::untitled(title, &parsed.image)?]);
    tape.warnings
        .extend(parsed.warnings.iter().map(ToString::to_string));
    tape.format = Some(Format::Listing(parsed.dialect));
    Ok(tape)
}
