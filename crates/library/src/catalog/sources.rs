//! Reads the files that a catalogue describes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use zeddy_session::Setup;
use zeddy_tape::{Excerpt, Format, Options, Tape, Track};

use super::opening::{SourceFile, read_tape};
use super::parallel::{Stage, Workers};
use super::sounds::Sounds;
use super::{CatalogError, MOST_PROGRAMS, about};
use crate::finding::outer_file;

const STRAY_DATA: &str = "the data before its first whole program is left out of a catalogue";

/// A file that has been read.
pub(super) struct Side {
    pub(super) path: PathBuf,
    /// Its place among the files that were tried.
    pub(super) place: usize,
    pub(super) tape: Tape,
    /// The zip that its programs come from, or else its own path.
    outer: PathBuf,
    /// The folder that all the sources are in, which is no business of a site's visitors.
    common_folder: PathBuf,
    /// Its warnings that are about no one program.
    general_warnings: Vec<String>,
}

impl Side {
    /// The file that one of its programs came from.
    pub(super) fn source_of(&self, track: &Track) -> PathBuf {
        match track.file {
            Some(member) if self.tape.format() == Some(Format::Zip) => self.outer.join(member),
            _ => self.path.clone(),
        }
    }

    /// A path without the folders that all the sources share.
    pub(super) fn shortened<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.common_folder).unwrap_or(path)
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let warning = |path: &Path, text: &str| about(path, format_args!("warning: {text}"));
        let own = self
            .tape
            .tracks()
            .filter_map(|track| Some(warning(&self.source_of(&track), remark_on(&track)?)));
        let general = self
            .general_warnings
            .iter()
            .map(|it| warning(&self.path, it));
        own.chain(general).collect()
    }
}

/// A track's remark, without the name of its file.
pub(super) fn remark_on<'a>(track: &Track<'a>) -> Option<&'a str> {
    let rest = |file| track.remark?.strip_prefix(file)?.strip_prefix(": ");
    track.file.and_then(rest).or(track.remark)
}

/// The files that open, and why each of the others does not.
pub(super) fn read_sides(
    files: Vec<SourceFile>,
    setup: &Setup,
    workers: &Workers,
    sounds: Option<Arc<Sounds>>,
) -> Result<(Vec<Side>, Vec<String>), CatalogError> {
    let size = |file: &SourceFile| setup.files.info(&file.path).map_or(1, |it| it.size.max(1));
    let (sizes, common_folder) = (files.iter().map(size).collect(), common_folder(&files));
    let (setup, count) = (setup.clone(), AtomicUsize::new(0));
    let outcomes = workers.each(Stage::Reading, sizes, move |place, report| {
        let SourceFile { path, may_be_prose } = &files[place];
        let keep =
            |name: &Path, it: Excerpt| sounds.iter().for_each(|all| all.keep(place, name, &it));
        let calls = Options {
            progress: Some(&|done, _| report(done)),
            take_excerpt: sounds.is_some().then_some(&keep),
            ..Options::default()
        };
        let tape = match read_tape(&setup, path, calls) {
            Ok(tape) => (setup.restore)(&tape).unwrap_or(tape),
            Err(_) if *may_be_prose => return Ok(None),
            Err(error) => return Ok(Some(Err(error.to_string()))),
        };
        let programs = tape.tracks().count();
        if count.fetch_add(programs, Ordering::Relaxed) + programs > MOST_PROGRAMS {
            let cause = format!("too many programs: the limit for a catalogue is {MOST_PROGRAMS}");
            return Err(CatalogError::new(path, cause));
        } else if let (0, Err(cause)) = (programs, tape.first_program()) {
            return Ok(Some(Err(about(path, cause))));
        }
        let remarks: HashSet<&str> = tape.tracks().filter_map(|it| it.remark).collect();
        let general = tape
            .warnings()
            .iter()
            .filter(|it| !remarks.contains(it.as_str()));
        let has_stray_data = tape
            .loaders()
            .first()
            .is_some_and(|it| it.entries().is_empty());
        let stray_data = has_stray_data.then(|| STRAY_DATA.to_owned());
        Ok(Some(Ok(Side {
            general_warnings: general.cloned().chain(stray_data).collect(),
            outer: outer_file(&*setup.files, path).to_owned(),
            common_folder: common_folder.clone(),
            path: path.clone(),
            place,
            tape,
        })))
    })?;
    let (mut sides, mut failures) = (Vec::new(), Vec::new());
    for outcome in outcomes.into_iter().flatten() {
        match outcome {
            Ok(side) => sides.push(side),
            Err(failure) => failures.push(failure),
        }
    }
    let names = Vec::from_iter(sides.iter().map(|it| it.shortened(&it.path).to_owned()));
    let tapes = names.iter().zip(&mut sides);
    Tape::mend_together(&mut Vec::from_iter(
        tapes.map(|(name, it)| (&**name, &mut it.tape)),
    ));
    Ok((sides, failures))
}

fn common_folder(files: &[SourceFile]) -> PathBuf {
    let first = files.first().map_or(Path::new(""), |file| &file.path);
    let has_all = |folder: &&Path| files.iter().all(|file| file.path.starts_with(folder));
    let folder = first.ancestors().skip(1).find(has_all);
    folder.map(Path::to_owned).unwrap_or_default()
}
