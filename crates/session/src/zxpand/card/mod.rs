//! A folder as a ZXpand's card. A program reaches nothing outside it, and destroys nothing in it.

mod changing;
mod kept;

use std::collections::HashMap;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use zeddy_host::Files;

use super::listing::{self, Entry};
use super::names::{Place, is_name};
use super::{Guard, Refusal};
use crate::Notice;
pub(super) use changing::ALLOWANCE;
use changing::Writing;

#[derive(Clone)]
pub(crate) struct Card {
    files: Arc<dyn Files>,
    pub(super) root: PathBuf,
    /// None if the user has named the folder as the card.
    guard: Option<Guard>,
    /// The user has since lifted the guard. It still notes what the program makes, for next time.
    is_handed_over: bool,
    /// The folders that have been read since the program last opened or changed anything.
    listings: HashMap<PathBuf, Arc<[Entry]>>,
    /// The file that the program made last, which alone it may write to with no copy kept.
    writing: Option<Writing>,
    /// The bytes of its allowance that the program has used.
    added: u64,
    /// The highest number in the folder of kept files, once that has been read.
    last_kept: Option<u64>,
    /// When the guard last refused the program something.
    pub(crate) refused_at: Option<u64>,
    pub(crate) notices: Vec<Notice>,
}

impl Card {
    /// The card whose real path is `root`. With no guard, programs may use all of it.
    pub(super) fn new(files: Arc<dyn Files>, root: PathBuf, guard: Option<Guard>) -> Self {
        Self {
            files,
            root,
            guard,
            is_handed_over: false,
            listings: HashMap::new(),
            writing: None,
            added: 0,
            last_kept: None,
            refused_at: None,
            notices: Vec::new(),
        }
    }

    /// Lets the program use every file in the folder. Returns when it was last refused one.
    pub(super) fn hand_over(&mut self) -> Option<u64> {
        self.is_handed_over = true;
        self.refresh();
        self.refused_at.take()
    }

    /// Takes in any change that the user has made to the folder.
    pub(super) fn refresh(&mut self) {
        self.listings.clear();
    }

    fn check(&self, rule: impl FnOnce(&Guard) -> Result<(), Refusal>) -> Result<(), Refusal> {
        match &self.guard {
            Some(guard) if !self.is_handed_over => rule(guard),
            _ => Ok(()),
        }
    }

    /// A path with every link followed, if that is on the card and not hidden.
    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        let is_shown = |part: Component| !part.as_os_str().as_encoded_bytes().starts_with(b".");
        let real = self.files.real_path(path).ok()?;
        let within = real.strip_prefix(&self.root).ok()?;
        within.components().all(is_shown).then_some(real)
    }

    fn shows(&mut self, path: &Path, is_folder: bool) -> bool {
        let real = if self.files.is_link(path) {
            self.real_path(path)
        } else {
            Some(path.to_owned())
        };
        match (real, &mut self.guard) {
            (None, _) => false,
            (Some(real), Some(guard)) if !self.is_handed_over => {
                guard.shows(path, is_folder) && guard.shows(&real, is_folder)
            }
            _ => true,
        }
    }

    fn read_folder(&mut self, folder: &Path) -> Result<Arc<[Entry]>, Refusal> {
        if let Some(entries) = self.listings.get(folder) {
            return Ok(entries.clone());
        }
        let files = self.files.clone();
        let is_shown = |path: &Path, is_folder| self.shows(path, is_folder);
        let entries: Arc<[Entry]> = listing::read(&*files, folder, is_shown)?.into();
        self.listings.insert(folder.to_owned(), entries.clone());
        Ok(entries)
    }

    /// The path of what is at a place. It is made only of names that the folders themselves gave.
    fn look_up(&mut self, place: &[String]) -> Result<PathBuf, Refusal> {
        let mut path = self.root.clone();
        for (depth, name) in (1..).zip(place) {
            let entries = self.read_folder(&path)?;
            let entry = entries.iter().find(|entry| entry.answers_to(name));
            path.push(match entry {
                Some(entry) => &entry.own_name,
                None if depth == place.len() => return Err(Refusal::NoFile),
                None => return Err(Refusal::NoPath),
            });
        }
        self.real_path(&path).ok_or(Refusal::Denied)?;
        Ok(path)
    }

    /// As [`Self::look_up`], but says so if it is the guard that hides what is there.
    fn find(&mut self, place: &[String]) -> Result<PathBuf, Refusal> {
        self.look_up(place).map_err(|refusal| {
            let mut whole = Self::new(self.files.clone(), self.root.clone(), None);
            if self.guard.is_some() && !self.is_handed_over && whole.look_up(place).is_ok() {
                Refusal::Unseen(refusal.number())
            } else {
                refusal
            }
        })
    }

    fn find_folder(&mut self, place: &[String]) -> Result<PathBuf, Refusal> {
        match self.find(place) {
            Ok(path) if self.files.is_folder(&path) => Ok(path),
            Err(Refusal::Unseen(_)) => Err(Refusal::Unseen(Refusal::NoPath.number())),
            _ => Err(Refusal::NoPath),
        }
    }

    fn find_file(&mut self, place: &Place) -> Result<PathBuf, Refusal> {
        let path = Some(self.find(&place.0)?).filter(|path| self.files.is_file(path));
        path.ok_or(Refusal::NoFile)
    }

    /// The path for something new at a place.
    fn free_path(&mut self, place: &Place) -> Result<PathBuf, Refusal> {
        let (name, folder) = place.0.split_last().ok_or(Refusal::BadName)?;
        let path = self.find_folder(folder)?.join(name);
        match self.find(&place.0) {
            _ if !is_name(name) => Err(Refusal::BadName),
            Ok(_) => Err(Refusal::Exists),
            Err(Refusal::Unseen(_)) => Err(Refusal::NotItsOwn),
            // Something that the card does not show, such as a link that leads out of it.
            Err(_) if self.files.is_link(&path) || self.files.exists(&path) => Err(Refusal::Denied),
            Err(_) => Ok(path),
        }
    }

    pub(super) fn entries(&mut self, folder: &Place) -> Result<Arc<[Entry]>, Refusal> {
        let path = self.find_folder(&folder.0)?;
        self.read_folder(&path)
    }

    pub(super) fn size(&mut self, file: &Place) -> Result<u32, Refusal> {
        let path = self.find_file(file)?;
        let size = self.files.info(&path)?.size;
        size.try_into().map_err(|_| Refusal::Denied)
    }

    /// Up to `count` bytes from a place in a file.
    pub(super) fn read(
        &mut self,
        file: &Place,
        from: u32,
        count: usize,
    ) -> Result<Vec<u8>, Refusal> {
        let path = self.find_file(file)?;
        let mut file = self.files.open(&path)?;
        file.seek(SeekFrom::Start(from.into()))?;
        let mut bytes = Vec::new();
        file.take(count as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
