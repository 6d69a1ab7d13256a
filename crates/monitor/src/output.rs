//! Keeps a command from writing one format under the name of another.

use std::path::Path;

use zeddy_tape::Format;

use crate::{CommandError, arguments};
use zeddy_session::{SNAPSHOT_EXTENSION, Session};

/// Well-known formats, besides those of tapes. Any other extension promises nothing.
#[rustfmt::skip]
const FORMATS: [&str; 19] = [
    "png", "gif", "jpg", "jpeg", "bmp", "tif", "tiff", "webp", "svg", "pdf",
    "html", "json", "csv", "hex", "gz", "tap", "sna", "z80", SNAPSHOT_EXTENSION,
];

/// What a command writes.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    Picture,
    Film,
    Snapshot,
    Text,
    Bytes,
}

impl Output {
    /// The whole of the arguments as a path, unless its extension promises something else.
    pub(crate) fn path<'a>(
        self,
        session: &mut Session,
        arguments: &'a str,
    ) -> Result<&'a Path, CommandError> {
        let path = arguments::path(arguments)?;
        let spared = session.deck().refuse_own_file(path);
        spared.map_err(|error| CommandError::in_file(path, &error))?;
        let Some(extension) = path.extension() else {
            return Ok(path);
        };
        let is = |name: &str| extension.eq_ignore_ascii_case(name);
        let format = Format::of_path(path);
        let is_free = format.is_none() && !FORMATS.into_iter().any(is);
        // These two tape formats are nothing but memory.
        let is_memory = matches!(format, Some(Format::P | Format::O));
        let (what, usual, also_fits) = match self {
            Self::Picture => ("a PNG picture", "png", false),
            Self::Film => ("a GIF", "gif", false),
            Self::Snapshot => ("a Zeddy snapshot", SNAPSHOT_EXTENSION, is_free),
            Self::Text => ("plain text", "txt", is_free),
            Self::Bytes => ("raw bytes", "bin", is_free || is_memory),
        };
        if is(usual) || also_fits {
            return Ok(path);
        }
        Err(CommandError::Failed(format!(
            "{}: this command writes only {what}, so end the name with .{usual}",
            path.display()
        )))
    }
}
