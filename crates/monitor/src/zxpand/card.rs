//! A folder as a ZXpand's card. A program reaches nothing outside it, and destroys nothing in it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::Refusal;
use super::listing::{self, Entry};
use super::names::{Place, is_name};
use crate::Notice;

/// Where the files that programs replace or delete are kept. Being hidden, it is out of their reach.
const KEPT_FOLDER: &str = ".zeddy-kept";
/// The most that programs may add to a card in one session, so that a runaway cannot fill the disk.
const ALLOWANCE: u64 = 64 * 1024 * 1024;
/// What a new file or folder counts for.
const CLUSTER: u64 = 32 * 1024;

#[derive(Clone, Default)]
pub(crate) struct Card {
    root: PathBuf,
    /// The folders that have been read since the program last opened or changed anything.
    listings: HashMap<PathBuf, Arc<[Entry]>>,
    /// The file that the program made last, which alone it may write to with no copy kept.
    own_file: Option<PathBuf>,
    added: u64,
    /// The highest number in the kept folder, once that has been read.
    last_kept: Option<u64>,
    pub(crate) notices: Vec<Notice>,
}

impl Card {
    /// Makes a folder the card, unless it is already.
    pub(crate) fn insert(&mut self, folder: &Path) -> Result<(), Refusal> {
        let root = folder
            .join(".")
            .canonicalize()
            .map_err(|_| Refusal::NoCard)?;
        if root != self.root {
            *self = Self {
                root,
                ..Self::default()
            };
        }
        Ok(())
    }

    /// Takes in any change that the user has made to the folder.
    pub(super) fn refresh(&mut self) {
        self.listings.clear();
    }

    /// Whether a path, with every link followed, is on the card and not hidden.
    fn holds(&self, path: &Path) -> bool {
        let is_shown = |part: Component| !part.as_os_str().as_encoded_bytes().starts_with(b".");
        let real = path.canonicalize();
        let within = real.as_ref().ok().map(|real| real.strip_prefix(&self.root));
        within.is_some_and(|within| within.is_ok_and(|within| within.components().all(is_shown)))
    }

    fn read_folder(&mut self, folder: &Path) -> Result<Arc<[Entry]>, Refusal> {
        if let Some(entries) = self.listings.get(folder) {
            return Ok(entries.clone());
        }
        let entries: Arc<[Entry]> = listing::read(folder, |link| self.holds(link))?.into();
        self.listings.insert(folder.to_owned(), entries.clone());
        Ok(entries)
    }

    /// The path of what is at a place. It is made only of names that the folders themselves gave.
    fn find(&mut self, place: &[String]) -> Result<PathBuf, Refusal> {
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
        self.holds(&path).then_some(path).ok_or(Refusal::Denied)
    }

    fn find_folder(&mut self, place: &[String]) -> Result<PathBuf, Refusal> {
        let path = self.find(place).ok().filter(|path| path.is_dir());
        path.ok_or(Refusal::NoPath)
    }

    fn find_file(&mut self, place: &Place) -> Result<PathBuf, Refusal> {
        let path = Some(self.find(&place.0)?).filter(|path| path.is_file());
        path.ok_or(Refusal::NoFile)
    }

    /// The path for something new at a place.
    fn vacancy(&mut self, place: &Place) -> Result<PathBuf, Refusal> {
        let (name, folder) = place.0.split_last().ok_or(Refusal::BadName)?;
        let path = self.find_folder(folder)?.join(name);
        match self.find(&place.0) {
            _ if !is_name(name) => Err(Refusal::BadName),
            Ok(_) => Err(Refusal::Exists),
            // Something that the card does not show, such as a link that leads out of it.
            Err(_) if path.symlink_metadata().is_ok() => Err(Refusal::Denied),
            Err(_) => Ok(path),
        }
    }

    pub(super) fn entries(&mut self, folder: &Place) -> Result<Arc<[Entry]>, Refusal> {
        let path = self.find_folder(&folder.0)?;
        self.read_folder(&path)
    }

    pub(super) fn size(&mut self, file: &Place) -> Result<u32, Refusal> {
        let size = self.find_file(file)?.metadata()?.len();
        size.try_into().map_err(|_| Refusal::Denied)
    }

    /// Up to `count` bytes from a place in a file.
    pub(super) fn read(
        &mut self,
        file: &Place,
        from: u32,
        count: usize,
    ) -> Result<Vec<u8>, Refusal> {
        let mut file = File::open(self.find_file(file)?)?;
        file.seek(SeekFrom::Start(from.into()))?;
        let mut bytes = Vec::new();
        file.take(count as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Makes a file with these contents, and returns its path.
    pub(super) fn create(&mut self, file: &Place, contents: &[u8]) -> Result<PathBuf, Refusal> {
        let path = self.vacancy(file)?;
        self.spend(CLUSTER + contents.len() as u64)?;
        zeddy_tape::write_atomically(&path, contents)?;
        self.refresh();
        self.own_file = Some(path.clone());
        Ok(path)
    }

    pub(super) fn write(&mut self, file: &Place, at: u32, bytes: &[u8]) -> Result<(), Refusal> {
        let path = self.find_file(file)?;
        let size = path.metadata()?.len();
        self.spend((u64::from(at) + bytes.len() as u64).saturating_sub(size))?;
        // A snapshot or a rewind has brought back a machine that was writing to it.
        if self.own_file.as_ref() != Some(&path) {
            self.spend(size)?;
            let contents = fs::read(&path)?;
            self.keep(&path, "changed")?;
            zeddy_tape::write_atomically(&path, &contents)?;
            self.own_file = Some(path.clone());
        }
        let mut file = File::options().write(true).open(path)?;
        file.seek(SeekFrom::Start(at.into()))?;
        Ok(file.write_all(bytes)?)
    }

    pub(super) fn make_folder(&mut self, folder: &Place) -> Result<(), Refusal> {
        let path = self.vacancy(folder)?;
        self.spend(CLUSTER)?;
        self.refresh();
        Ok(fs::create_dir(path)?)
    }

    pub(super) fn rename(&mut self, old: &Place, new: &Place) -> Result<(), Refusal> {
        let (from, to) = (self.find(&old.0)?, self.vacancy(new)?);
        if from == self.root {
            return Err(Refusal::Denied);
        }
        fs::rename(&from, &to)?;
        self.refresh();
        self.own_file = None;
        self.notices.push(Notice::CardChanged {
            deed: "renamed",
            path: from,
            kept: to,
        });
        Ok(())
    }

    /// Takes a file or an empty folder off the card. `deed` is what the user is told.
    pub(super) fn remove(&mut self, place: &Place, deed: &'static str) -> Result<(), Refusal> {
        let path = self.find(&place.0)?;
        if path == self.root
            || path
                .read_dir()
                .is_ok_and(|mut inside| inside.next().is_some())
        {
            return Err(Refusal::Denied);
        }
        self.keep(&path, deed)
    }

    /// Moves a file to the kept folder, as `7/GAMES/NAME.P` if it is the seventh to go there.
    fn keep(&mut self, path: &Path, deed: &'static str) -> Result<(), Refusal> {
        let folder = self.root.join(KEPT_FOLDER);
        if folder.is_symlink() {
            return Err(Refusal::Denied);
        }
        fs::create_dir_all(&folder)?;
        let mut number = self.last_kept.unwrap_or_else(|| highest_number_in(&folder));
        // Another Zeddy may have the same card.
        let shelf = loop {
            number = number.checked_add(1).ok_or(Refusal::Denied)?;
            let shelf = folder.join(number.to_string());
            match fs::create_dir(&shelf).map_err(Refusal::from) {
                Err(Refusal::Exists) => {}
                made => break made.map(|()| shelf)?,
            }
        };
        self.last_kept = Some(number);
        let kept = shelf.join(path.strip_prefix(&self.root).map_err(|_| Refusal::Denied)?);
        fs::create_dir_all(kept.parent().unwrap_or(&shelf))?;
        fs::rename(path, &kept)?;
        self.refresh();
        self.own_file = None;
        let path = path.to_owned();
        self.notices.push(Notice::CardChanged { deed, path, kept });
        Ok(())
    }

    fn spend(&mut self, bytes: u64) -> Result<(), Refusal> {
        let added = Some(self.added + bytes).filter(|&added| added <= ALLOWANCE);
        self.added = added.ok_or(Refusal::Denied)?;
        Ok(())
    }
}

fn highest_number_in(folder: &Path) -> u64 {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    numbers.max().unwrap_or(0)
}
