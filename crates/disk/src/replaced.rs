//! The folder of replaced files, which takes whatever has no other place left.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use zeddy_host::{Moved, describe_io_error};

use crate::draft::Draft;

const MB: u64 = 1024 * 1024;
/// Within the configuration folder.
const FOLDER: &str = "replaced";
/// Room for two recordings of a cassette's side.
const MOST_BYTES: u64 = 500 * MB;
const MOST_FILES: usize = 2000;
/// The first files of a name are the likeliest to be the user's own: their `.bak`, and the file
/// itself. Later ones are builds.
const ORIGINALS: usize = 2;

struct Entry {
    number: u64,
    name: String,
    path: PathBuf,
    size: u64,
}

/// Makes a plain copy, such as `7-game.p.bak`. A link is not followed: its copy says where it led.
pub(crate) fn keep(file: &Path, config_folder: &Path) -> io::Result<Moved> {
    let folder = config_folder.join(FOLDER);
    let mut entries = entries_in(&folder);
    let last = entries.last().map_or(0, |entry| entry.number);
    let path = copy(file, &folder, last).map_err(|error| {
        let cause = describe_io_error(&error);
        io::Error::other(format!("it cannot go to {}: {cause}", folder.display()))
    })?;
    let room = MOST_BYTES.saturating_sub(path.metadata()?.len());
    let surplus = surplus(&mut entries, MOST_FILES - 1, room);
    let deleted = surplus.filter(|it| fs::remove_file(&it.path).is_ok());
    Ok(Moved {
        deleted: deleted.count(),
        path,
    })
}

fn copy(file: &Path, folder: &Path, last_number: u64) -> io::Result<PathBuf> {
    let metadata = file.symlink_metadata()?;
    if metadata.len() > MOST_BYTES {
        let why = format!("that holds {} MB at most", MOST_BYTES / MB);
        return Err(io::Error::other(why));
    }
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let path = |count: u64| folder.join(format!("{}-{name}", last_number + count));
    fs::create_dir_all(folder)?;
    let draft = Draft::beside(&path(1), &|copy| {
        if metadata.is_symlink() {
            writeln!(copy, "A link to {}", file.read_link()?.display())
        } else {
            io::copy(&mut File::open(file)?, copy).map(drop)
        }
    })?;
    if metadata.is_file() {
        draft.file().set_permissions(metadata.permissions())?;
    }
    draft.take_free_name(&path)
}

/// Oldest first. Numbers give the order, since a clock can be put back.
fn entries_in(folder: &Path) -> Vec<Entry> {
    let entry = |found: fs::DirEntry| {
        let file_name = found.file_name().into_string().ok()?;
        let (number, name) = file_name.split_once('-')?;
        Some(Entry {
            number: number.parse::<u32>().ok()?.into(),
            name: name.to_owned(),
            path: found.path(),
            size: found.metadata().ok()?.len(),
        })
    };
    let found = folder.read_dir().into_iter().flatten().flatten();
    let mut entries: Vec<Entry> = found.filter_map(entry).collect();
    entries.sort_by_key(|entry| entry.number);
    entries
}

/// What must go to leave so many files and bytes: builds before originals, and the oldest first.
fn surplus(
    oldest_first: &mut [Entry],
    most_files: usize,
    most_bytes: u64,
) -> impl Iterator<Item = &Entry> {
    let mut seen = HashMap::<String, usize>::new();
    oldest_first.sort_by_cached_key(|entry| {
        let count = seen.entry(entry.name.clone()).or_default();
        *count += 1;
        *count <= ORIGINALS
    });
    let mut files = oldest_first.len();
    let mut bytes: u64 = oldest_first.iter().map(|entry| entry.size).sum();
    oldest_first.iter().take_while(move |entry| {
        let is_over = files > most_files || bytes > most_bytes;
        (files, bytes) = (files - 1, bytes - entry.size);
        is_over
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn builds_make_room_before_originals_do() {
        let gone = |most_files, most_bytes| {
            let entry = |(number, name): (u64, &str)| Entry {
                number,
                name: name.to_owned(),
                path: PathBuf::new(),
                size: 10,
            };
            let names = ["a", "b", "b", "b", "b", "c"];
            let mut entries: Vec<_> = (1..).zip(names).map(entry).collect();
            let gone = surplus(&mut entries, most_files, most_bytes);
            gone.map(|entry| entry.number).collect::<Vec<_>>()
        };
        assert_eq!(gone(6, 60), [0; 0]);
        assert_eq!(gone(5, 60), [4]);
        assert_eq!(gone(6, 35), [4, 5, 1]);
    }
}
