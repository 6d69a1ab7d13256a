//! Opens a file as a tape.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Error, OpenError, Program, Tape};

const MAX_IMAGE_FILE: u64 = 256 * 1024;

/// How to open a file.
#[derive(Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Called now and then during a long read, with the bytes done and the bytes in all.
    pub progress: Option<&'a dyn Fn(u64, u64)>,
}

/// Opens a tape file.
pub fn open(path: &Path, options: &Options) -> Result<Tape, OpenError> {
    let attempt = || {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(MAX_IMAGE_FILE + 1)
            .read_to_end(&mut bytes)?;
        read(path, &bytes, options)
    };
    attempt().map_err(|cause| OpenError {
        path: path.to_owned(),
        cause,
    })
}

/// Reads a file's contents. Its name hints at the format, and names a program that has no name.
pub fn read(name: &Path, bytes: &[u8], _: &Options) -> Result<Tape, Error> {
    if bytes.len() as u64 > MAX_IMAGE_FILE {
        return Err(Error::TooLarge {
            kind: "a .p file",
            limit: MAX_IMAGE_FILE,
        });
    }
    let title = name.file_stem().unwrap_or_default().to_string_lossy();
    Ok(Tape::of_programs([Program::untitled(&title, bytes)?]))
}
