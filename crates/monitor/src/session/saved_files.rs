//! Finds the file of a program that was saved in an earlier run.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use zeddy_tape::file_stem;

/// A file that may hold the wanted program. The greatest is the one to load.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    /// False for `hi-2.p` beside `hi.p` when "HI 2" is wanted, as it may be a second save of "HI".
    is_certain: bool,
    modified: Option<SystemTime>,
    /// Which save of its name it is, from 1.
    copy: u64,
    pub(super) path: PathBuf,
}

/// The newest `.p` or `.81` file of a name, in any case. SAVE numbers a name that is taken, so
/// numbered files count too, but only in its own folder.
pub(super) fn newest(
    title: &str,
    tape_folder: Option<&Path>,
    save_folder: &Path,
) -> Option<Candidate> {
    let stem = file_stem(title);
    let shipped = tape_folder.into_iter().flat_map(|it| candidates(it, &stem));
    let shipped = shipped.filter(|candidate| candidate.copy == 1);
    shipped.chain(candidates(save_folder, &stem)).max()
}

fn candidates(folder: &Path, stem: &str) -> Vec<Candidate> {
    let entries = folder.join(".").read_dir().into_iter().flatten().flatten();
    entries
        .filter_map(|entry| candidate(entry.path(), stem))
        .collect()
}

fn candidate(path: PathBuf, stem: &str) -> Option<Candidate> {
    let lower = |part: Option<&OsStr>| part.unwrap_or_default().to_string_lossy().to_lowercase();
    let (name, extension) = (lower(path.file_stem()), lower(path.extension()));
    let is_named = file_stem(&name) == stem;
    let copy = match is_named {
        true => 1,
        false => {
            let (first, copy) = name.rsplit_once('-')?;
            copy.parse().ok().filter(|_| file_stem(first) == stem)?
        }
    };
    let is_program = ["p", "81"].contains(&extension.as_str());
    let file = path
        .metadata()
        .ok()
        .filter(|it| is_program && it.is_file())?;
    Some(Candidate {
        is_certain: !is_named || !zeddy_tape::may_be_later_save(&path),
        modified: file.modified().ok(),
        copy,
        path,
    })
}
