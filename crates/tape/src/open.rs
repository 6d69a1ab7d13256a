//! Opens a file as a tape.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use zeddy_basic::listing::{self, Dialect};
use zeddy_host::{FileKind, Files, MemoryFiles};

use crate::allowance::Allowance;
use crate::archive::{Collection, refuse_part};
use crate::formats::{hex, images, page, tzx};
use crate::identify::{self, HEAD_SIZE, identify};
use crate::source::{Source, Spool};
use crate::{Error, Format, OpenError, Program, Selection, Tape, Z81, audio};

/// How to open a file.
#[derive(Default)]
pub struct Options<'a> {
    /// Called now and then while a recording is read, with the bytes done and the bytes in all.
    pub progress: Option<&'a dyn Fn(u64, u64)>,
    /// How to read the file if it is a listing.
    pub listing: listing::Options,
    /// Which of its programs are wanted.
    pub selection: Selection<'a>,
}

/// Opens a tape file, a recording, a listing, or a zip archive of them.
///
/// The path may also be a pipe, or a member of an archive: `games.zip/maze.p`.
pub fn open(files: &dyn Files, path: &Path, options: &Options) -> Result<Tape, OpenError> {
    open_all(files, &[path], options)
}

/// Opens several files as one tape, on which a program that is damaged in each may be whole.
pub fn open_all(
    files: &dyn Files,
    paths: &[impl AsRef<Path>],
    options: &Options,
) -> Result<Tape, OpenError> {
    let allowance = &mut Allowance::default();
    let first = paths.first().map_or(Path::new(""), AsRef::as_ref);
    if paths.len() < 2 {
        let tape = read_path(files, first, options.selection, options, allowance);
        return tape.map_err(in_file(first));
    }
    let mut spliced = Tape::default();
    for path in paths.iter().map(AsRef::as_ref) {
        let mut tape = || match open_source(files, path)? {
            Some(source) => read_whole(files, path, source, options, allowance),
            None => read_path(files, path, Selection::Everything, options, allowance),
        };
        spliced.append(tape().map_err(in_file(path))?, Some(path));
    }
    let tape = spliced.completed().without_repeats();
    options.selection.apply(tape).map_err(in_file(first))
}

/// Reads a file's contents. Its name hints at the format, and names a program that has no name.
pub fn read(name: &Path, bytes: &[u8], options: &Options) -> Result<Tape, Error> {
    let source = Source::new(Cursor::new(bytes), bytes.len() as u64);
    let allowance = &mut Allowance::default();
    let files = &MemoryFiles::default();
    read_selected(files, name, source, options.selection, options, allowance)
}

/// Reads what has just been written, to see that it is within every limit.
pub(crate) fn read_back(format: Format, bytes: &[u8]) -> Result<(), Error> {
    let source = Source::new(Cursor::new(bytes), bytes.len() as u64);
    format.check_size(source.size)?;
    let (options, allowance) = (&mut Options::default(), &mut Allowance::default());
    if let Format::Listing(dialect) = format {
        options.listing.dialect = Some(dialect);
    }
    read_as(format, Path::new(""), source, options, allowance).map(drop)
}

pub(crate) fn in_file(path: &Path) -> impl FnOnce(Error) -> OpenError {
    |cause| OpenError {
        path: path.to_owned(),
        cause,
    }
}

fn read_path(
    files: &dyn Files,
    path: &Path,
    selection: Selection,
    options: &Options,
    allowance: &mut Allowance,
) -> Result<Tape, Error> {
    if let Some(source) = open_source(files, path)? {
        return read_selected(files, path, source, selection, options, allowance);
    }
    let (archive, member) =
        in_archive(files, path).ok_or(io::Error::from(io::ErrorKind::NotFound))?;
    let mut archive = Collection::open(files, &archive)?;
    selection.apply(
        archive
            .read_member(&member, options, allowance)?
            .completed(),
    )
}

/// The file at a path, unless the path leads into another file.
fn open_source(files: &dyn Files, path: &Path) -> Result<Option<Source<'static>>, Error> {
    let info = match files.info(path) {
        Err(_) if in_archive(files, path).is_some() => return Ok(None),
        info => info?,
    };
    match info.kind {
        FileKind::File => Ok(Some(Source::new(files.open(path)?, info.size))),
        FileKind::Pipe => spooled(files, path).map(Some),
        FileKind::Folder => Err(Error::invalid("this is a folder, not a file")),
        FileKind::Device => Err(Error::invalid("this is not a regular file")),
    }
}

/// The archive that a path leads into, and the rest of the path.
fn in_archive(files: &dyn Files, path: &Path) -> Option<(PathBuf, PathBuf)> {
    let archive = path
        .ancestors()
        .skip(1)
        .find(|outer| files.is_file(outer))?;
    let member = path.strip_prefix(archive).ok()?;
    Some((archive.to_owned(), member.to_owned()))
}

/// All that comes through a pipe, or just more than its first bytes allow it to be.
fn spooled(files: &dyn Files, pipe: &Path) -> Result<Source<'static>, Error> {
    let mut spool = Spool::new(files.open(pipe)?, u64::MAX, files.scratch());
    let mut head = Vec::new();
    spool.by_ref().take(HEAD_SIZE).read_to_end(&mut head)?;
    let format = identify::by_head(&head).unwrap_or(Format::Listing(Dialect::Unicode));
    let size = spool.fill_to(format.kind_and_limit().1 + 1)?;
    Ok(Source::new(spool, size))
}

fn read_selected(
    files: &dyn Files,
    name: &Path,
    mut source: Source,
    selection: Selection,
    options: &Options,
    allowance: &mut Allowance,
) -> Result<Tape, Error> {
    refuse_part(name, &mut source)?;
    match identify(name, &mut source)? {
        Format::Zip => Collection::of(source, files)?.read_selected(selection, options, allowance),
        format => {
            let tape = read_as(format, name, source, options, allowance)?;
            selection.apply(tape.completed())
        }
    }
}

/// All that is in a file, as a tape that has yet to be completed.
fn read_whole(
    files: &dyn Files,
    name: &Path,
    mut source: Source,
    options: &Options,
    allowance: &mut Allowance,
) -> Result<Tape, Error> {
    refuse_part(name, &mut source)?;
    match identify(name, &mut source)? {
        Format::Zip => Collection::of(source, files)?.read_everything(options, allowance),
        format => read_as(format, name, source, options, allowance),
    }
}

/// Reads a file whose format is known. The tape has yet to be completed.
pub(crate) fn read_as(
    format: Format,
    name: &Path,
    mut source: Source,
    options: &Options,
    allowance: &mut Allowance,
) -> Result<Tape, Error> {
    let name = hex::inner_name(name).unwrap_or(name);
    let title = name.file_stem().unwrap_or_default().to_string_lossy();
    let mut bytes = || {
        allowance.read_bytes(source.size)?;
        Ok::<_, Error>(source.bytes(0, u64::MAX)?)
    };
    let mut tape = match format {
        Format::P | Format::O => images::read_image(format, name, &bytes()?)?,
        Format::Z81 => Tape::of_programs([Z81::read(&bytes()?)?.program(&title)?]),
        Format::P81 => images::read_p81(&bytes()?)?,
        Format::T81 => images::read_t81(&bytes()?)?,
        Format::Tzx => tzx::read(&bytes()?, allowance)?,
        Format::Listing(named) => {
            let text = listing::decode(&bytes()?).unwrap_or_default();
            read_listing(name, &title, &text, named, options.listing)?
        }
        Format::Zip => {
            return Err(Error::invalid(
                "this is another zip archive; unpack it first",
            ));
        }
        recording => audio::read(recording, &mut source, options, allowance)?,
    };
    allowance.keep_programs(tape.entries().len() + tape.damage().len())?;
    tape.title_the_nameless(&title);
    tape.format.get_or_insert(format);
    Ok(tape)
}

fn read_listing(
    name: &Path,
    title: &str,
    text: &str,
    named: Dialect,
    mut options: listing::Options,
) -> Result<Tape, Error> {
    options.likely_dialect = options
        .likely_dialect
        .or(Some(named).filter(|&named| named != Dialect::default()));
    options.tolerate_syntax_errors = true;
    let parsed = listing::parse(text, &options);
    if let Some(promised) = Format::of_path(name) {
        page::refuse(text, promised, &parsed)?;
    }
    let parsed = parsed.map_err(Error::Listing)?;
    let mut tape = Tape::of_programs([match parsed.dialect {
        Dialect::B80 => Program::zx80(title, &parsed.image)?,
        _ => Program::untitled(title, &parsed.image)?,
    }]);
    let remarks = parsed.syntax_errors.iter().chain(&parsed.warnings);
    tape.warnings.extend(remarks.map(ToString::to_string));
    tape.source_map = Some(parsed.source_map);
    tape.format = Some(Format::Listing(parsed.dialect));
    Ok(tape)
}
