//! Reads the programs that a user has already, which a catalogue's own are compared with.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use zeddy_session::Setup;
use zeddy_tape::{ListStyle, Track, first_few};

use super::CatalogError;
use super::opening::{SourceFile, tape_of, walk};
use super::parallel::{Stage, Workers};
use crate::comparing::Outline;
use crate::examine;
use crate::finding::{Found, Kind, outer_file};

/// The files that a message names.
const MOST_NAMED: usize = 5;

/// A program that the catalogue's own are compared with.
pub(super) struct Stranger {
    pub(super) path: PathBuf,
    /// Its path within the folder that the user named.
    pub(super) shown: PathBuf,
}

pub(super) struct Strangers {
    pub(super) programs: Vec<Stranger>,
    /// One for each program.
    pub(super) outlines: Vec<Outline>,
    /// A line about the files that do not open.
    pub(super) warning: Option<String>,
}

/// The files at some paths, each with the path that it is below. A source is no stranger to itself.
pub(super) fn find(
    roots: &[PathBuf],
    sources: &[SourceFile],
    is_own: &dyn Fn(&Path) -> bool,
    setup: &Setup,
) -> Result<Vec<(PathBuf, Found)>, CatalogError> {
    let (files, mut all) = (&*setup.files, Vec::new());
    let real = |path: &Path| {
        let outer = outer_file(files, path);
        Some(
            files
                .real_path(outer)
                .ok()?
                .join(path.strip_prefix(outer).ok()?),
        )
    };
    let sources = sources.iter().filter(|_| !roots.is_empty());
    let sources: HashSet<PathBuf> = sources.filter_map(|it| real(&it.path)).collect();
    let is_source =
        |path: &Path| real(path).is_some_and(|it| it.ancestors().any(|it| sources.contains(it)));
    for root in roots {
        let mut found = walk(&setup.files, root)?;
        found.retain(|it| !is_own(&it.path) && !is_source(&it.path));
        all.extend(found.into_iter().map(|found| (root.clone(), found)));
    }
    Ok(all)
}

pub(super) fn read(
    files: Vec<(PathBuf, Found)>,
    setup: &Setup,
    workers: &Workers,
) -> Result<Strangers, CatalogError> {
    let mut setup = setup.clone();
    setup.reading = Default::default();
    let outcomes = workers.each(Stage::Comparing, vec![1; files.len()], move |place, _| {
        let (root, found) = &files[place];
        let source = examine::read(found, &setup).ok();
        let Some(tape) = source.and_then(|it| tape_of(it, &found.path, &setup).ok()) else {
            let is_prose = matches!(found.kind, Kind::Text);
            return Ok((Vec::new(), (!is_prose).then(|| found.path.clone())));
        };
        let outer = outer_file(&*setup.files, &found.path);
        let stranger = |track: Track| {
            let path = track
                .file
                .map_or(found.path.clone(), |member| outer.join(member));
            let shown = path.strip_prefix(root.parent().unwrap_or(root));
            let shown = shown.unwrap_or(&path).to_owned();
            (Stranger { path, shown }, Outline::of(track.program))
        };
        // What is damaged there is not had already.
        let whole = tape.tracks().filter(|track| track.damage.is_none());
        Ok((whole.map(stranger).collect(), None))
    })?;
    let (programs, unread): (Vec<Vec<_>>, Vec<_>) = outcomes.into_iter().unzip();
    let unread = Vec::from_iter(unread.iter().flatten().map(|path| path.display()));
    let warning = (!unread.is_empty()).then(|| {
        let names = first_few(unread, MOST_NAMED, ListStyle::Commas);
        format!("warning: nothing is compared with these files, which do not open: {names}")
    });
    let (programs, outlines) = programs.into_iter().flatten().unzip();
    Ok(Strangers {
        programs,
        outlines,
        warning,
    })
}
