//! Reads single files, on behalf of one call to open.

use std::path::Path;

use zeddy_basic::listing;
use zeddy_host::Files;

use crate::allowance::Allowance;
use crate::format::stem;
use crate::formats::{hex, images, text, tzx};
use crate::input::Input;
use crate::{Error, Format, Options, Program, Tape, Z81};

/// The caller's options, and how much of the limits the files so far have used.
pub(crate) struct Opening<'a> {
    pub(crate) options: &'a Options<'a>,
    pub(crate) allowance: Allowance,
}

impl<'a> Opening<'a> {
    pub(crate) fn new(options: &'a Options<'a>) -> Self {
        let allowance = Allowance::default();
        Self { options, allowance }
    }

    /// Reads a file whose format is known. The tape has yet to be completed. `files` has the
    /// file's folder, unless it is in an archive.
    pub(crate) fn read_as(
        &mut self,
        format: Format,
        name: &Path,
        mut input: Input,
        files: Option<&dyn Files>,
    ) -> Result<Tape, Error> {
        let Self { options, allowance } = self;
        let name = hex::inner_name(name).unwrap_or(name);
        let title = stem(name);
        let mut bytes = || {
            allowance.read_bytes(input.size)?;
            Ok::<_, Error>(input.bytes(0, u64::MAX)?)
        };
        let mut tape = match format {
            Format::P => Tape::of_image_file(name, &bytes()?, Program::untitled)?,
            Format::O => Tape::of_image_file(name, &bytes()?, Program::zx80)?,
            Format::Z81 => Tape::of_programs([Z81::read(&bytes()?)?.program(&title)?]),
            Format::P81 => images::read_p81(&bytes()?)?,
            Format::T81 => images::read_t81(&bytes()?)?,
            Format::Tzx => tzx::read(&bytes()?, allowance)?,
            Format::Listing(named) => {
                let contents = listing::decode(&bytes()?).unwrap_or_default();
                if let Some(take) = options.take_listing {
                    take(name, contents.clone());
                }
                let beside = |binary: &str| match (files, options.read_binary) {
                    (Some(files), Some(read)) => read(files, name, binary),
                    _ => {
                        Err("a listing in a zip cannot take in a file; unpack it first".to_owned())
                    }
                };
                let mut how = options.listing;
                if options.read_binary.is_some() {
                    how.read_binary.get_or_insert(&beside);
                }
                text::read(name, &title, &contents, named, how)?
            }
            Format::Zip if cfg!(feature = "zip") => {
                let why = "this is another zip archive; unpack it first";
                return Err(Error::invalid(why));
            }
            #[cfg(feature = "recordings")]
            _ if format.is_recording() => {
                let progress = options.progress.unwrap_or(&|_, _| {});
                let take = options.take_excerpt.map(|take| move |it| take(name, it));
                let take = take.as_ref().map(|take| take as _);
                crate::audio::read(format, &mut input, progress, take, allowance)?
            }
            _ => return Err(format.not_in_this_build()),
        };
        allowance.keep_programs(tape.entries().len() + tape.damage().len())?;
        tape.title_unnamed_programs(&title);
        tape.format.get_or_insert(format);
        Ok(tape)
    }
}
