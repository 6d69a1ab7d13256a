//! Opens a file as a tape.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use zeddy_basic::listing::Dialect;
use zeddy_host::{FileKind, Files, MemoryFiles};

#[cfg(feature = "zip")]
use crate::archive::Collection;
use crate::format::stem;
use crate::formats::signature::{self, HEAD_SIZE};
use crate::formats::{identify, images, split_zip};
use crate::input::Input;
use crate::opening::Opening;
use crate::spool::Spool;
use crate::{Error, Format, HAS_DECODERS, OpenError, Options, Program, Selection, Tape};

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
    let opening = &mut Opening::new(options);
    let first = paths.first().map_or(Path::new(""), AsRef::as_ref);
    if !HAS_DECODERS {
        return open_image(files, first).map_err(OpenError::in_file(first));
    } else if paths.len() < 2 {
        let tape = read_path(files, first, options.selection, opening);
        return tape.map_err(OpenError::in_file(first));
    }
    let mut spliced = Tape::default();
    for path in paths.iter().map(AsRef::as_ref) {
        let mut tape = || match open_input(files, path)? {
            Some(input) => read_whole(files, path, input, opening),
            None => read_path(files, path, Selection::Everything, opening),
        };
        spliced.append(tape().map_err(OpenError::in_file(path))?, Some(path));
    }
    let tape = spliced.completed().without_repeats();
    let selected = options.selection.apply(tape);
    selected.map_err(OpenError::in_file(first))
}

/// Reads a file's contents. Its name hints at the format, and names a program that has no name.
pub fn read(name: &Path, bytes: &[u8], options: &Options) -> Result<Tape, Error> {
    let input = Input::of_bytes(bytes);
    let opening = &mut Opening::new(options);
    let files = &MemoryFiles::default();
    read_selected(files, name, input, options.selection, opening)
}

/// All that a build with no decoders opens.
fn open_image(files: &dyn Files, path: &Path) -> Result<Tape, Error> {
    let bytes = files.read_start(path, Format::P81.kind_and_limit().1 + 1)?;
    let named = Format::of_path(path);
    let format = signature::by_head(&bytes).or_else(|| images::guess(&bytes, named));
    let read = match format {
        _ if bytes.is_empty() => return Err(Error::Empty),
        Some(Format::P) => Program::untitled,
        Some(Format::O) => Program::zx80,
        Some(Format::P81) => {
            Format::P81.check_size(bytes.len() as u64)?;
            return images::read_p81(&bytes);
        }
        Some(other) => return Err(other.not_in_this_build()),
        None if let Some(listing @ Format::Listing(_)) = named => {
            return Err(listing.not_in_this_build());
        }
        None => return Err(Format::unrecognised(named)),
    };
    let mut tape = Tape::of_programs([read(&stem(path), &bytes)?]);
    tape.format = format;
    if crate::is_named_damaged(path) {
        tape.warnings
            .push("its name says that it is damaged".to_owned());
    }
    Ok(tape)
}

fn read_path(
    files: &dyn Files,
    path: &Path,
    selection: Selection,
    opening: &mut Opening,
) -> Result<Tape, Error> {
    if let Some(input) = open_input(files, path)? {
        return read_selected(files, path, input, selection, opening);
    }
    let (archive, member) =
        in_archive(files, path).ok_or(io::Error::from(io::ErrorKind::NotFound))?;
    selection.apply(read_member(files, &archive, &member, opening)?.completed())
}

#[cfg(feature = "zip")]
fn read_member(
    files: &dyn Files,
    zip: &Path,
    member: &Path,
    opening: &mut Opening,
) -> Result<Tape, Error> {
    Collection::open(files, zip)?.read_member(member, opening)
}

#[cfg(not(feature = "zip"))]
fn read_member(files: &dyn Files, zip: &Path, _: &Path, _: &mut Opening) -> Result<Tape, Error> {
    let mut input = Input::new(files.open(zip)?, files.info(zip)?.size);
    match identify(zip, &mut input) {
        Ok(Format::Zip) => Err(Format::Zip.not_in_this_build()),
        _ => Err(Error::invalid("this is not a zip archive")),
    }
}

/// The file at a path, unless the path leads into another file.
fn open_input(files: &dyn Files, path: &Path) -> Result<Option<Input<'static>>, Error> {
    let info = match files.info(path) {
        Err(_) if in_archive(files, path).is_some() => return Ok(None),
        info => info?,
    };
    match info.kind {
        FileKind::File => Ok(Some(Input::new(files.open(path)?, info.size))),
        FileKind::Pipe => spooled(files, path).map(Some),
        FileKind::Folder => Err(Error::invalid("this is a folder, not a file")),
        FileKind::Device => Err(Error::invalid("this is not a regular file")),
    }
}

/// The archive that a path leads into, and the rest of the path.
fn in_archive(files: &dyn Files, path: &Path) -> Option<(PathBuf, PathBuf)> {
    let archive = path.ancestors().skip(1).find(|it| files.is_file(it))?;
    let member = path.strip_prefix(archive).ok()?;
    Some((archive.to_owned(), member.to_owned()))
}

/// All that comes through a pipe, or just more than its first bytes allow it to be.
fn spooled(files: &dyn Files, pipe: &Path) -> Result<Input<'static>, Error> {
    let mut spool = Spool::new(files.open(pipe)?, u64::MAX, files.scratch());
    let mut head = Vec::new();
    spool.by_ref().take(HEAD_SIZE).read_to_end(&mut head)?;
    let format = signature::by_head(&head).unwrap_or(Format::Listing(Dialect::Unicode));
    let size = spool.fill_to(format.kind_and_limit().1 + 1)?;
    Ok(Input::new(spool, size))
}

fn read_selected(
    files: &dyn Files,
    name: &Path,
    mut input: Input,
    selection: Selection,
    opening: &mut Opening,
) -> Result<Tape, Error> {
    split_zip::refuse_part(name, &mut input)?;
    match identify(name, &mut input)? {
        #[cfg(feature = "zip")]
        Format::Zip => Collection::of(input, files)?.read_selected(selection, opening),
        format => selection.apply(
            opening
                .read_as(format, name, input, Some(files))?
                .completed(),
        ),
    }
}

/// All that is in a file, as a tape that has yet to be completed.
fn read_whole(
    files: &dyn Files,
    name: &Path,
    mut input: Input,
    opening: &mut Opening,
) -> Result<Tape, Error> {
    split_zip::refuse_part(name, &mut input)?;
    match identify(name, &mut input)? {
        #[cfg(feature = "zip")]
        Format::Zip => Collection::of(input, files)?.read_everything(opening),
        format => opening.read_as(format, name, input, Some(files)),
    }
}
