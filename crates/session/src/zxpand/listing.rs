//! One of the user's folders as a card shows it: capitals, eight characters and three.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::path::Path;

use zeddy_host::{FileKind, Files};

use super::names::{is_name, is_name_character};

const STEM_LENGTH: usize = 8;
const EXTENSION_LENGTH: usize = 3;

/// A file or a folder.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// Its name on the card.
    pub(super) name: String,
    /// Its name in the user's folder.
    pub(super) own_name: OsString,
    pub(super) is_folder: bool,
    pub(super) size: u32,
}

impl Entry {
    /// A program may also use the whole of a long name.
    pub(super) fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.own_name.eq_ignore_ascii_case(name)
    }
}

/// The folders and then the files, by name. `is_shown` is asked of each path, and whether it is a folder.
pub(super) fn read(
    files: &dyn Files,
    folder: &Path,
    mut is_shown: impl FnMut(&Path, bool) -> bool,
) -> io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for path in files.list(folder)? {
        let own_name = path.file_name().unwrap_or_default().to_owned();
        let name = own_name.to_string_lossy().to_uppercase();
        if !name.starts_with('.')
            && let Ok(info) = files.info(&path)
            // Opening a pipe or a device could wait for ever.
            && matches!(info.kind, FileKind::Folder | FileKind::File)
            && is_shown(&path, info.kind == FileKind::Folder)
        {
            entries.push(Entry {
                name,
                own_name,
                is_folder: info.kind == FileKind::Folder,
                size: info.size.try_into().unwrap_or(u32::MAX),
            });
        }
    }
    entries.sort_by(|a, b| a.own_name.cmp(&b.own_name));
    shorten(&mut entries);
    entries.sort_by(|a, b| (!a.is_folder, &a.name).cmp(&(!b.is_folder, &b.name)));
    Ok(entries)
}

fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

/// Gives a numbered name, such as `MONSTE-1.P`, to each entry whose own does not fit or is taken.
fn shorten(entries: &mut [Entry]) {
    let fits = |name: &str| {
        let (stem, extension) = split(name);
        is_name(name)
            && !(stem.contains('.') || name.ends_with('.'))
            && stem.len() <= STEM_LENGTH
            && extension.len() <= EXTENSION_LENGTH
    };
    let mut taken = HashSet::new();
    let misfits: Vec<&mut Entry> = entries
        .iter_mut()
        .filter(|entry| !(fits(&entry.name) && taken.insert(entry.name.clone())))
        .collect();
    let mut last = (String::new(), 0);
    for entry in misfits {
        let cut = |text: &str, length| -> String {
            let usable = text.chars().filter(|&c| is_name_character(c));
            usable.take(length).collect()
        };
        let (stem, extension) = split(&entry.name);
        let numbered = |number: u32| {
            let suffix = format!("-{number}");
            let stem = cut(stem, STEM_LENGTH.saturating_sub(suffix.len()));
            let name = format!("{stem}{suffix}.{}", cut(extension, EXTENSION_LENGTH));
            name.trim_end_matches('.').to_owned()
        };
        // Names that begin alike come together, and go on from each other's numbers.
        if last.0 != numbered(0) {
            last = (numbered(0), 0);
        }
        entry.name = loop {
            last.1 += 1;
            if taken.insert(numbered(last.1)) {
                break numbered(last.1);
            }
        };
    }
}
