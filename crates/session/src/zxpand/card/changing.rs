//! Makes, replaces, renames and removes a card's files. A change that fails is taken back.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use zeddy_host::Contents;

use super::Card;
use crate::Notice;
use crate::zxpand::Refusal;
use crate::zxpand::guard::check_making;
use crate::zxpand::names::{IfTaken, Place};

/// The most that a program may add to a card, so that a runaway cannot fill the disk.
pub(crate) const ALLOWANCE: u64 = 64 * 1024 * 1024;
/// What a new file or folder counts for.
const CLUSTER: u64 = 32 * 1024;

/// A new file, which a program may still be filling.
#[derive(Clone)]
pub(super) struct Writing {
    path: PathBuf,
    /// The file that it has replaced.
    old: Option<Move>,
}

#[derive(Clone)]
struct Move {
    from: PathBuf,
    to: PathBuf,
    was_its_own: bool,
}

impl Card {
    /// Makes a file with these contents, and returns its path.
    pub(crate) fn create(
        &mut self,
        file: &Place,
        contents: &[u8],
        if_taken: IfTaken,
    ) -> Result<PathBuf, Refusal> {
        self.check(|_| check_making(file.name()))?;
        self.writing = None;
        let old = match self.find_file(file) {
            Ok(_) if if_taken == IfTaken::Refuse => return Err(Refusal::Exists),
            found => found.ok(),
        };
        let path = match &old {
            Some(old) => {
                self.check(|guard| guard.check_changing(old))?;
                old.clone()
            }
            None => self.free_path(file)?,
        };
        self.spend(CLUSTER + contents.len() as u64)?;
        let backup = file.with_extension("BAK");
        let is_backed_up = if_taken == IfTaken::BackUp && backup != *file;
        let holds_same = || {
            let held = self.files.read(&path, contents.len() as u64);
            held.is_ok_and(|held| held == contents)
        };
        if !is_backed_up && !contents.is_empty() && old.is_some() && holds_same() {
            return Ok(path);
        }
        self.put_in_place(&path, &|file| file.write_all(contents), |card| match old {
            Some(old) if is_backed_up => card.back_up(old, &backup).map(Some),
            Some(old) => card.keep(old, "replaced").map(Some),
            None => Ok(None),
        })?;
        self.note(&path);
        Ok(path)
    }

    pub(crate) fn write(&mut self, file: &Place, at: u32, bytes: &[u8]) -> Result<(), Refusal> {
        let path = self.find_file(file)?;
        self.check(|guard| guard.check_changing(&path))?;
        // A snapshot or a rewind has brought back a machine that was writing to it.
        if self.writing.as_ref().is_none_or(|it| it.path != path) {
            let files = self.files.clone();
            self.spend(files.info(&path)?.size)?;
            let copy = |copy: &mut dyn Write| io::copy(&mut files.open(&path)?, copy).map(drop);
            self.put_in_place(&path, &copy, |card| {
                card.keep(path.clone(), "changed").map(Some)
            })?;
        }
        let written = self.write_in_place(&path, at, bytes);
        written.inspect_err(|_| self.put_back())?;
        if let Some(guard) = &mut self.guard {
            guard.note(&path);
        }
        Ok(())
    }

    pub(crate) fn make_folder(&mut self, folder: &Place) -> Result<(), Refusal> {
        self.check_folder_name(folder)?;
        let path = self.free_path(folder)?;
        self.spend(CLUSTER)?;
        self.files.make_folder(&path)?;
        self.note(&path);
        Ok(())
    }

    pub(crate) fn rename(&mut self, old: &Place, new: &Place) -> Result<(), Refusal> {
        let from = self.find_to_change(old)?;
        if self.files.is_folder(&from) {
            self.check_folder_name(new)?;
        } else {
            self.check(|_| check_making(new.name()))?;
        }
        let to = self.free_path(new)?;
        self.move_away(from, to, "renamed").map(drop)
    }

    /// Takes a file or an empty folder off the card.
    pub(crate) fn remove(&mut self, place: &Place) -> Result<(), Refusal> {
        let path = self.find_to_change(place)?;
        if self.files.list(&path).is_ok_and(|it| !it.is_empty()) {
            return Err(Refusal::Denied);
        }
        self.keep(path, "deleted").map(drop)
    }

    /// Gives a path new contents. The old file is moved away only once those are safely written.
    fn put_in_place(
        &mut self,
        path: &Path,
        contents: Contents,
        move_old: impl FnOnce(&mut Self) -> Result<Option<Move>, Refusal>,
    ) -> Result<(), Refusal> {
        let hidden_name = |number| path.with_file_name(format!(".zeddy-new-{number}"));
        let new = self.files.create(&hidden_name, contents)?;
        let placed = move_old(self).and_then(|old| {
            let path = path.to_owned();
            let renamed = self.files.rename(&new, &path);
            self.writing = Some(Writing { path, old });
            Ok(renamed.inspect_err(|_| self.put_back())?)
        });
        placed.inspect_err(|_| _ = self.files.remove(&new))
    }

    fn find_to_change(&mut self, place: &Place) -> Result<PathBuf, Refusal> {
        let path = self.find(&place.0)?;
        if path == self.root {
            return Err(Refusal::Denied);
        }
        self.check(|guard| guard.check_changing(&path))?;
        Ok(path)
    }

    /// On macOS an extension can make a folder an application.
    fn check_folder_name(&self, folder: &Place) -> Result<(), Refusal> {
        self.check(|_| match folder.name().extension() {
            Some(_) => Err(Refusal::OtherKind),
            None => Ok(()),
        })
    }

    fn write_in_place(&mut self, path: &Path, at: u32, bytes: &[u8]) -> Result<(), Refusal> {
        let end = u64::from(at) + bytes.len() as u64;
        self.spend(end.saturating_sub(self.files.info(path)?.size))?;
        Ok(self.files.write_at(path, Some(at.into()), bytes)?)
    }

    fn back_up(&mut self, file: PathBuf, backup: &Place) -> Result<Move, Refusal> {
        if self.find_file(backup).is_ok() {
            let earlier = self.find_to_change(backup)?;
            self.keep(earlier, "replaced")?;
        }
        let to = self.free_path(backup)?;
        self.move_away(file, to, "renamed")
    }

    /// Moves a file to the kept folder. `verb` is what the user is told.
    fn keep(&mut self, path: PathBuf, verb: &'static str) -> Result<Move, Refusal> {
        let kept = self.kept_path(&path)?;
        self.move_away(path, kept, verb)
    }

    fn move_away(
        &mut self,
        from: PathBuf,
        to: PathBuf,
        verb: &'static str,
    ) -> Result<Move, Refusal> {
        let was_its_own = self.guard.as_ref().is_some_and(|it| it.has_made(&from));
        self.files.rename(&from, &to)?;
        self.writing = None;
        self.note(&from);
        // Renaming a file of the user's does not make it the program's.
        if was_its_own && self.real_path(&to).is_some() {
            self.note(&to);
        }
        let (path, kept) = (from.display(), to.display());
        let told = format!("The program {verb} {path}, which is kept as {kept}");
        self.notices.push(Notice::Done(told));
        Ok(Move {
            from,
            to,
            was_its_own,
        })
    }

    /// The file that is being written cannot be finished, so any that it replaced takes its place again.
    fn put_back(&mut self) {
        let Some(Writing { path, old }) = self.writing.take() else {
            return;
        };
        // If this fails too, the user has been told where the old file is.
        if let Some(old) = old
            && self.files.rename(&old.to, &old.from).is_ok()
        {
            let told = format!("The old {} is back in place", old.from.display());
            self.notices.push(Notice::Done(told));
            self.note(&old.to);
            if !old.was_its_own {
                return self.refresh();
            }
        }
        self.note(&path);
    }

    /// The program has changed what is at a path.
    fn note(&mut self, path: &Path) {
        self.refresh();
        if let Some(guard) = &mut self.guard {
            guard.note(path);
        }
    }

    fn spend(&mut self, bytes: u64) -> Result<(), Refusal> {
        if self.added + bytes > ALLOWANCE {
            return Err(Refusal::OverAllowance);
        }
        self.added += bytes;
        Ok(())
    }
}
