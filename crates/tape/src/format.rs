//! The kinds of tape file.

use std::fmt;
use std::path::Path;

use zeddy_basic::listing::Dialect;

use crate::{Computer, Error, Program};

/// A kind of tape file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `.p` or `.81`: one program's image.
    P,
    /// `.p81`: programs with their names.
    P81,
    /// EightyOne's `.t81`. It is only read.
    T81,
    /// `.tzx`: programs and any other signal.
    Tzx,
    /// A `.wav` recording.
    Wav,
    /// A `.flac` recording. It is only read.
    Flac,
    /// A `.zip` archive of any of the others. It is only read.
    Zip,
    /// One program as text.
    Listing(Dialect),
    /// `.o` or `.80`: one ZX80 program's image.
    O,
    /// An `.mp3` recording. It is only read.
    Mp3,
    /// An `.ogg` recording, in Vorbis or FLAC. It is only read.
    Ogg,
    /// An `.m4a` recording, in AAC or ALAC. It is only read.
    M4a,
    /// A bare `.aac` recording. It is only read.
    Aac,
    /// An `.aiff` recording. It is only read.
    Aiff,
    /// A `.caf` recording. It is only read.
    Caf,
    /// EightyOne's `.z81` snapshot, of which a tape has only the program. It is only read.
    Z81,
}

const EXTENSIONS: &[(&str, Format)] = &[
    ("p", Format::P),
    ("81", Format::P),
    ("p81", Format::P81),
    ("o", Format::O),
    ("80", Format::O),
    ("t81", Format::T81),
    ("tzx", Format::Tzx),
    ("wav", Format::Wav),
    ("flac", Format::Flac),
    ("mp3", Format::Mp3),
    ("ogg", Format::Ogg),
    ("oga", Format::Ogg),
    ("m4a", Format::M4a),
    ("aac", Format::Aac),
    ("aiff", Format::Aiff),
    ("aif", Format::Aiff),
    ("aifc", Format::Aiff),
    ("caf", Format::Caf),
    ("zip", Format::Zip),
    ("bas", Format::Listing(Dialect::Unicode)),
    ("txt", Format::Listing(Dialect::Unicode)),
    ("b81", Format::Listing(Dialect::B81)),
    ("b80", Format::Listing(Dialect::B80)),
    ("z81", Format::Z81),
];

const KB: u64 = 1024;
pub(crate) const MB: u64 = KB * KB;
const GB: u64 = KB * MB;

/// A file's name without its folders and its extension.
pub(crate) fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// Whether a file has one of some extensions, in any case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|it| own.eq_ignore_ascii_case(it))
}

impl Format {
    /// The format that a file's extension suggests, in any case.
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::extensions().find_map(|(it, format)| has_extension(path, &[it]).then_some(format))
    }

    /// Every extension that [`of_path`](Self::of_path) knows, with its format.
    pub fn extensions() -> impl Iterator<Item = (&'static str, Self)> {
        EXTENSIONS.iter().copied()
    }

    /// The format in which to write a file, by its extension.
    pub fn for_writing(path: &Path) -> Result<Self, Error> {
        if let Some(format) = Self::of_path(path)
            && format.is_writable()
        {
            return Ok(format);
        }
        let writable = Self::extensions().filter(|(_, format)| format.is_writable());
        let extensions = Vec::from_iter(writable.map(|(extension, _)| format!(".{extension}")));
        Err(Error::invalid(format!(
            "the extension says which format to write, and must be one of {}",
            extensions.join(" ")
        )))
    }

    /// Whether [`write`](Self::write) takes it.
    fn is_writable(self) -> bool {
        self.holds_one_program() || matches!(self, Self::P81 | Self::Tzx | Self::Wav)
    }

    /// Whether a file holds sound, and so takes a while to read.
    pub fn is_recording(self) -> bool {
        use Format::{Aac, Aiff, Caf, Flac, M4a, Mp3, Ogg, Wav};
        matches!(self, Wav | Flac | Mp3 | Ogg | M4a | Aac | Aiff | Caf)
    }

    /// Whether a file holds only one program.
    pub fn holds_one_program(self) -> bool {
        matches!(self, Self::P | Self::O | Self::Listing(_))
    }

    /// Whether a file can hold signals that are not programs.
    pub fn holds_any_signal(self) -> bool {
        self == Self::Tzx || self.is_recording()
    }

    /// The extension of a file that holds a program's image: `p`, or `o` for the ZX80.
    pub fn image_extension(program: &Program) -> &'static str {
        match program.computer() {
            Computer::Zx80 => "o",
            _ => "p",
        }
    }

    /// Its name with an article, and the size of the largest file that is read.
    pub(crate) fn kind_and_limit(self) -> (&'static str, u64) {
        match self {
            Self::P => ("a .p file", 64 * KB),
            Self::P81 => ("a .p81 file", MB),
            Self::T81 => ("a .t81 file", MB),
            Self::Tzx => ("a TZX file", 32 * MB),
            Self::Wav => ("a WAV recording", 4 * GB),
            Self::Flac => ("a FLAC recording", 4 * GB),
            Self::O => ("an .o file", 64 * KB),
            Self::Mp3 => ("an MP3 recording", 4 * GB),
            Self::Ogg => ("an Ogg recording", 4 * GB),
            Self::M4a => ("an M4A recording", 4 * GB),
            Self::Aac => ("an AAC recording", 4 * GB),
            Self::Aiff => ("an AIFF recording", 4 * GB),
            Self::Caf => ("a CAF recording", 4 * GB),
            Self::Z81 => ("a .z81 snapshot", 4 * MB),
            Self::Zip => ("a zip archive", GB),
            Self::Listing(_) => ("a listing", MB),
        }
    }

    /// The error for a file that is of no known format, whatever its name suggests.
    pub(crate) fn unrecognised(named: Option<Self>) -> Error {
        Error::Invalid(match named {
            Some(Self::Listing(_)) => "this is neither text nor any kind of ZX81 tape".to_owned(),
            Some(format) => format!("this is not {format}, nor any other kind of ZX81 tape"),
            None => "this is not a ZX81 tape, recording or listing".to_owned(),
        })
    }

    /// The error for a format whose feature is off.
    pub(crate) fn not_in_this_build(self) -> Error {
        Error::Invalid(format!(
            "this is {self}, which this build of Zeddy does not read"
        ))
    }

    pub(crate) fn check_size(self, size: u64) -> Result<(), Error> {
        match self.kind_and_limit() {
            (kind, limit) if size > limit => Err(Error::TooLarge { kind, limit }),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind_and_limit().0)?;
        match self {
            Self::Listing(dialect) => write!(f, " in the {dialect} dialect"),
            _ => Ok(()),
        }
    }
}
