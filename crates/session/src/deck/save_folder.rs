//! A folder in which each name has numbered copies: `hi.p`, `hi-2.p` and so on.
//!
//! The highest number is the newest. A file's time cannot tell, since copying changes it.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use zeddy_host::{Files, numbered};

use super::names::{Likeness, likeness_to, split_number};

/// From here on a number is more likely a year, unless the one before it is there too.
const LEAST_YEAR: u64 = 1000;
/// A larger file holds no program, and is not read to see whether it does.
const LARGEST_IMAGE: u64 = 64 * 1024;

/// A stem and an extension, in lower case.
type Name = (String, String);

/// The files that a folder had when it was read, and those that have been added through this.
pub struct SaveFolder<'f> {
    files: &'f dyn Files,
    path: PathBuf,
    /// `hi-2.p` is both the first of its own name and the second of `hi.p`.
    copies: HashMap<Name, BTreeMap<u64, PathBuf>>,
    /// The copies of some names by their contents, as a tape may have thousands of one name.
    contents: HashMap<Name, HashMap<Vec<u8>, PathBuf>>,
}

/// The file that holds what was to be stored.
#[derive(Debug, PartialEq, Eq)]
pub enum Stored {
    /// It has been written.
    New(PathBuf),
    /// It was there before.
    AlreadyThere(PathBuf),
}

impl<'f> SaveFolder<'f> {
    /// Lists a folder. One that is not there is empty, and is made when a file is added.
    pub fn read(files: &'f dyn Files, path: &Path) -> Self {
        let mut folder = Self {
            files,
            path: path.to_owned(),
            copies: HashMap::new(),
            contents: HashMap::new(),
        };
        let mut paths = files.list(path).unwrap_or_default();
        // Of `HI.P`, `hi.81` and `hi.p`, the last is then the one that counts.
        paths.sort_unstable();
        for path in paths {
            folder.note(path);
        }
        folder
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The files of a name such as `hi.p`, newest first.
    pub(super) fn copies(&self, name: &Path) -> Vec<&Path> {
        let copies = self.numbered_copies(&name_of(name));
        copies.map(|(_, path)| path).collect()
    }

    /// The file that `LOAD "TITLE"` takes, if this is the tape's folder.
    pub fn file_for(&self, title: &str) -> Option<PathBuf> {
        Some(self.best_for(title, false)?.1)
    }

    /// The newest `.p` or `.81` file of a program, among those whose names fit best. Without
    /// `has_copies`, a number at the end of a name does not mean a later copy.
    pub(super) fn best_for(&self, title: &str, has_copies: bool) -> Option<(Likeness, PathBuf)> {
        let likeness = likeness_to(title);
        let newest = |name| {
            self.numbered_copies(name)
                .find(|&(number, _)| has_copies || number == 1)
        };
        let programs = self.copies.keys().filter(|(_, extension)| extension == "p");
        let found = programs.filter_map(|name| Some((likeness(&name.0)?, newest(name)?)));
        let (likeness, (_, path)) = found.max()?;
        Some((likeness, path.to_owned()))
    }

    /// Writes the next copy of a name, and returns its path. No file is replaced.
    pub fn add(&mut self, name: &Path, contents: &[u8]) -> io::Result<PathBuf> {
        self.files.make_folders(&self.path)?;
        let first = self.path.join(name);
        let newest = self.numbered_copies(&name_of(name)).next();
        let taken = newest.map_or(0, |(number, _)| number);
        let free_name = |number| numbered(&first, taken + number);
        let path = self
            .files
            .create(&free_name, &|file| file.write_all(contents))?;
        self.note(path.clone());
        Ok(path)
    }

    /// As [`Self::add`], unless a copy of that name has these very contents.
    pub fn add_once(&mut self, name: &Path, contents: &[u8]) -> io::Result<Stored> {
        let key = name_of(name);
        if !self.contents.contains_key(&key) {
            let largest = LARGEST_IMAGE.max(contents.len() as u64);
            let read = |path: &Path| Some((self.files.read(path, largest).ok()?, path.to_owned()));
            let known = self.copies(name).into_iter().filter_map(read).collect();
            self.contents.insert(key.clone(), known);
        }
        if let Some(path) = self.contents[&key].get(contents) {
            return Ok(Stored::AlreadyThere(path.clone()));
        }
        let path = self.add(name, contents)?;
        let known = self.contents.entry(key).or_default();
        known.insert(contents.to_vec(), path.clone());
        Ok(Stored::New(path))
    }

    fn note(&mut self, path: PathBuf) {
        let (stem, extension) = name_of(&path);
        let later = split_number(&stem);
        for (stem, number) in later.into_iter().chain([(stem.as_str(), 1)]) {
            let copies = self.copies.entry((stem.to_owned(), extension.clone()));
            copies.or_default().insert(number, path.clone());
        }
    }

    /// Newest first.
    fn numbered_copies<'a>(
        &'a self,
        name: &Name,
    ) -> impl Iterator<Item = (u64, &'a Path)> + use<'a, 'f> {
        self.copies.get(name).into_iter().flat_map(|copies| {
            let newest_first = copies.iter().rev();
            newest_first
                .filter(|&(&number, _)| number < LEAST_YEAR || copies.contains_key(&(number - 1)))
                // Opening a pipe could wait for ever.
                .filter(|(_, path)| self.files.is_file(path))
                .map(|(&number, path)| (number, path.as_path()))
        })
    }
}

fn name_of(path: &Path) -> Name {
    let [stem, extension] = [path.file_stem(), path.extension()]
        .map(|part| part.unwrap_or_default().to_string_lossy().to_lowercase());
    match extension.as_str() {
        "81" => (stem, "p".to_owned()),
        _ => (stem, extension),
    }
}
