//! Matches programs with the files that earlier runs have left.

use std::io;
use std::path::{Path, PathBuf};

use zeddy_basic::sysvar;
use zeddy_host::Files;
use zeddy_tape::{Computer, Program};

use super::{Likeness, SaveFolder, Stored, file_name_for};

/// The file that `LOAD "NAME"` is to take, and how well its name fits.
///
/// SAVE numbers a name that is taken, so numbered files count too, but only in its own folder.
pub(super) fn newest(
    files: &dyn Files,
    title: &str,
    tape_folder: Option<&Path>,
    save_folder: &Path,
) -> Option<(Likeness, PathBuf)> {
    let real = |folder: &Path| files.real_path(folder).ok();
    let other_folder = tape_folder.filter(|folder| real(folder) != real(save_folder));
    let (other_folder, save_folder) = (
        other_folder.map(|folder| SaveFolder::read(files, folder)),
        SaveFolder::read(files, save_folder),
    );
    let shipped = other_folder.as_ref().and_then(|it| it.unnumbered(title));
    let saved = save_folder.newest(title);
    // Between two folders there are no numbers to go by.
    let rank = |&(likeness, path): &(Likeness, &Path)| {
        (likeness, files.info(path).ok().and_then(|it| it.modified))
    };
    let best = shipped.into_iter().chain(saved).max_by_key(rank);
    best.map(|(likeness, path)| (likeness, path.to_owned()))
}

/// Writes a program's next file, unless its newest holds the same. For a SAVE that a program makes
/// at every start, an older file will do too: a new one would hide what the user has saved since.
pub(super) fn store(
    files: &dyn Files,
    folder: &Path,
    program: &Program,
    is_at_start: bool,
) -> io::Result<Stored> {
    let (mut folder, name) = (SaveFolder::read(files, folder), file_name_for(program));
    let count = if is_at_start { usize::MAX } else { 1 };
    let mut copies = folder.copies(&name).into_iter().take(count);
    match copies.find(|path| holds(files, path, program)) {
        Some(path) => Ok(Stored::AlreadyThere(path.to_owned())),
        None => folder.add(&name, program.image()).map(Stored::New),
    }
}

/// Whether a file has a program's bytes, apart from those that the display changes at each frame.
fn holds(files: &dyn Files, path: &Path, program: &Program) -> bool {
    const CHANGING: [u16; 5] = [
        sysvar::LAST_K,
        sysvar::LAST_K + 1,
        sysvar::DEBOUNCE,
        sysvar::FRAMES,
        sysvar::FRAMES + 1,
    ];
    let image = program.image();
    let may_differ = |offset: usize| {
        let is_at = |address: &u16| usize::from(address - Program::ADDRESS) == offset;
        program.computer() == Computer::Zx81 && CHANGING.iter().any(is_at)
    };
    let is_same = |file: Vec<u8>| {
        let mut pairs = image.iter().zip(&file).enumerate();
        file.len() == image.len()
            && pairs.all(|(offset, (ours, theirs))| ours == theirs || may_differ(offset))
    };
    files.read(path, image.len() as u64).is_ok_and(is_same)
}
