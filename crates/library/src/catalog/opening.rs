//! Finds the files at any path that a user gives, and every program in any file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_host::{Files, describe_io_error};
use zeddy_session::{LaunchError, Setup, Source};
use zeddy_tape::{Format, OpenError, Options, Program, Selection, Tape, in_natural_order};

use super::CatalogError;
use crate::finding::{Found, Kind, Walk, check_root, outer_file};
use crate::needs::plain_machine;
use crate::trial::Trial;

/// How snapshots and packed tapes begin.
const OWN_SIGNATURE: &[u8] = b"ZEDDY";

/// A file that is to be read.
pub struct SourceFile {
    /// It may lead into a zip.
    pub path: PathBuf,
    /// Whether it is a text in a folder, which is as likely to be instructions as a listing.
    pub may_be_prose: bool,
}

/// The file at a path or, in order of name, those of a folder and below it that may be programs.
pub fn files_at(files: &Arc<dyn Files>, path: &Path) -> Result<Vec<SourceFile>, CatalogError> {
    let file = |path: &Path, may_be_prose| SourceFile {
        path: path.to_owned(),
        may_be_prose,
    };
    if !files.is_folder(path) {
        let info = files.info(outer_file(&**files, path));
        info.map_err(|error| CatalogError::new(path, describe_io_error(&error)))?;
        return Ok(vec![file(path, false)]);
    }
    let mut found = walk(files, path)?;
    // Opening a pipe could wait for ever.
    found.retain(|it| files.is_file(outer_file(&**files, &it.path)) || files.is_folder(&it.path));
    let whole = |it: &Found| {
        file(
            outer_file(&**files, &it.path),
            matches!(it.kind, Kind::Text),
        )
    };
    let mut all: Vec<SourceFile> = found.iter().map(whole).collect();
    all.sort_by_cached_key(|it| (in_natural_order(&it.path), it.path.clone()));
    all.dedup_by(|a, b| a.path == b.path);
    Ok(all)
}

pub(super) fn walk(files: &Arc<dyn Files>, root: &Path) -> Result<Vec<Found>, CatalogError> {
    check_root(&**files, root)?;
    let mut walk = Walk::new(files.clone(), root);
    loop {
        if let Some(found) = walk.step() {
            return found;
        }
    }
}

/// Every program in any file that Zeddy opens, or the one that the setup chooses. A snapshot gives
/// the program in its memory. `calls` has the options that are called back.
pub fn read_tape(setup: &Setup, path: &Path, calls: Options) -> Result<Tape, LaunchError> {
    let files = &*setup.files;
    let head = || files.read_start(path, OWN_SIGNATURE.len() as u64);
    let read = |path| setup.read(path, &|_, _| {});
    if files.is_file(path)
        && head().is_ok_and(|head| head == OWN_SIGNATURE)
        && Format::of_path(path).is_none_or(|it| !matches!(it, Format::Listing(_)))
    {
        return tape_of(read(path)?, path, setup);
    }
    let usual = setup.tape_options();
    let chosen = setup.reading.program.as_deref();
    let mut options = Options {
        selection: chosen.map_or(Selection::Everything, Selection::Only),
        listing: usual.listing,
        read_binary: usual.read_binary,
        advice: usual.advice,
        ..calls
    };
    options.listing.dialect = setup.reading.dialect;
    Ok(zeddy_tape::open(files, path, &options)?)
}

pub(super) fn tape_of(source: Source, path: &Path, setup: &Setup) -> Result<Tape, LaunchError> {
    if let Source::Tape { tape, .. } = source {
        return Ok(tape);
    }
    let trial = Trial::start(plain_machine(setup).opening(source))?;
    let (memory, title) = (trial.now().memory(), path.file_stem().unwrap_or_default());
    let image = memory.between(memory.basic().image_start(), u16::MAX);
    let read = if memory.is_zx80() {
        Program::zx80
    } else {
        Program::untitled
    };
    let path = path.to_owned();
    let program =
        read(&title.to_string_lossy(), image).map_err(|cause| OpenError { path, cause })?;
    Ok(Tape::of_programs([program]))
}
