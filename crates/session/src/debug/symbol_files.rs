//! Chooses and reads the symbol files that go with a program.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use crate::symbols::{is_worth_telling, names_beside};
use crate::{DebugNotice, FileError, Notice, Setup, Source, SymbolFile, Symbols};

/// Some symbol files, and what the user should be told of them.
type Reading = (Vec<Arc<SymbolFile>>, Vec<Notice>);

/// The files that have been read before, and some more.
pub(super) fn with_more(
    earlier: &Symbols,
    paths: &[impl AsRef<Path>],
    setup: &Setup,
) -> Result<Reading, FileError> {
    let (mut files, mut notes) = (earlier.files().to_vec(), Vec::new());
    for path in paths {
        let file = SymbolFile::read(&*setup.files, path.as_ref(), false)?;
        notes.extend(warning_of(&file));
        add(&mut files, file);
    }
    Ok((files, notes))
}

/// Reads a newly opened program's symbols: those beside it or its binaries, those that were asked for before, which
/// may have been rebuilt, and those that are asked for now.
pub(crate) fn read_for_launch(earlier: &Symbols, setup: &Setup) -> Result<Reading, FileError> {
    let Some(Source::Tape {
        path: program,
        tape,
    }) = &setup.source
    else {
        // A snapshot is most likely of the program that is being debugged, so its symbols stay.
        return with_more(earlier, &setup.symbols, setup);
    };
    let read = |path: &Path, is_unasked| SymbolFile::read(&*setup.files, path, is_unasked);
    let (mut files, mut notes) = (Vec::new(), Vec::new());
    let unread = |error| Notice::debug_warning(format!("Symbols were not read from {error}"));
    let binaries = tape.source_map().into_iter().flat_map(|it| it.binaries());
    let beside: Vec<_> = program
        .iter()
        .chain(binaries)
        .flat_map(|it| names_beside(it))
        .collect();
    for path in beside.iter().filter(|path| setup.files.is_file(path)) {
        match read(path, true) {
            Ok(file) => add(&mut files, file),
            Err(error) => notes.extend(is_worth_telling(&error).then(|| unread(error))),
        }
    }
    let is_asked_again = |path: &Path| setup.symbols.iter().any(|it| it == path);
    let asked_before = earlier.files().iter().filter(|it| !it.is_unasked);
    for old in asked_before.filter(|it| !is_asked_again(it.path())) {
        match read(old.path(), false) {
            Ok(file) => add(&mut files, file),
            Err(error) => {
                notes.push(unread(error));
                files.push(old.clone());
            }
        }
    }
    for path in &setup.symbols {
        add(&mut files, read(path, false)?);
    }
    // z88dk writes its unlinked files beside its map as a matter of course.
    if files.iter().any(|file| !file.is_unlinked()) {
        files.retain(|file| !(file.is_unasked && file.is_unlinked()));
    }
    for file in &files {
        let found = || Notice::Debugger(DebugNotice::SymbolsFound(file.to_string()));
        notes.extend((file.is_unasked && !file.is_unlinked()).then(found));
        notes.extend(warning_of(file));
    }
    notes.extend(disagreement(&files));
    Ok((files, notes))
}

/// One file may go by several names, and does where case does not matter.
fn add(files: &mut Vec<Arc<SymbolFile>>, file: SymbolFile) {
    files.retain(|other| other.real_path != file.real_path);
    files.push(Arc::new(file));
}

/// Nobody chose the order of the files beside a tape, and one may be left from an older build.
fn disagreement(files: &[Arc<SymbolFile>]) -> Option<Notice> {
    let mut holding = HashMap::new();
    for file in files.iter().rev() {
        for (name, own) in file.labels() {
            // Two binaries may each have a label of one name.
            let key = (file.path().file_prefix(), name);
            let (address, other) = *holding.entry(key).or_insert((own, file));
            if address != own && file.is_unasked && other.is_unasked {
                let other = other.path().display();
                return Some(Notice::InFile {
                    file: file.path().to_owned(),
                    warning: format!(
                        "`{name}` is ${own:04X} here, but ${address:04X} in {other}, which holds; \
                        one of the two may be out of date"
                    ),
                });
            }
        }
    }
    None
}

fn warning_of(file: &SymbolFile) -> Option<Notice> {
    Some(Notice::InFile {
        file: file.path().to_owned(),
        warning: file.warning()?,
    })
}
