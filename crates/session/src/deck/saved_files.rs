//! Matches programs with the files that earlier runs have left.

use std::io;
use std::path::{Path, PathBuf};

use zeddy_basic::sysvar;
use zeddy_host::Files;
use zeddy_tape::{Computer, Program};

use super::{DeckControls, Likeness, SaveFolder, Stored, file_name_for};

impl DeckControls<'_> {
    /// The file that `LOAD "NAME"` is to take, and how well its name fits.
    ///
    /// SAVE numbers a name that is taken, so numbered files count too, but only in its own folder.
    pub(super) fn newest_file(&self, title: &str) -> Option<(Likeness, PathBuf)> {
        let (files, save_folder) = (&*self.setup.files, &self.setup.save_folder);
        let is_other = |it: &&Path| files.real_path(it).ok() != files.real_path(save_folder).ok();
        let tape_folder = self.deck.tape_folder.as_deref().filter(is_other);
        let shipped = tape_folder.and_then(|it| SaveFolder::read(files, it).best_for(title, false));
        let saved = SaveFolder::read(files, save_folder).best_for(title, true);
        // Numbers give the order only within one folder, so between two the files' times decide.
        let time = |path: &Path| files.info(path).ok().and_then(|it| it.modified);
        let both = shipped.into_iter().chain(saved);
        both.max_by_key(|(likeness, path)| (*likeness, time(path)))
    }

    /// Writes a program's next file, unless its newest holds the same. For a SAVE that a program makes
    /// at every start, an older file will do too: a new one would hide what the user has saved since.
    pub(super) fn write_program(&self, folder: &Path, program: &Program) -> io::Result<Stored> {
        let (files, is_at_start) = (&*self.setup.files, self.timeline.unsaved.is_untouched());
        let (mut folder, name) = (SaveFolder::read(files, folder), file_name_for(program));
        let count = if is_at_start { usize::MAX } else { 1 };
        let mut copies = folder.copies(&name).into_iter().take(count);
        match copies.find(|path| holds(files, path, program)) {
            Some(path) => Ok(Stored::AlreadyThere(path.to_owned())),
            None => folder.add(&name, program.image()).map(Stored::New),
        }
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
