//! The machines that windows have left behind, so that no step costs a user their work.
//!
//! Each is a file of its own, a CBOR label and then a snapshot, so several windows can share the
//! folder with no lock and no index.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use zeddy_tape::Program;

use crate::{LeftMachine, Session, SnapshotError, Thumbnail, basic, config_folder, snapshot};

const FOLDER: &str = "kept";
const EXTENSION: &str = "kept";
const MOST_MACHINES: usize = 20;
/// The room for them all. Most take under 30 KB, but one may hold the signal of a whole cassette.
const MOST_BYTES: u64 = 100 * 1024 * 1024;
/// So many of the newest stay even if they hold no unsaved work.
const ALWAYS_KEPT: usize = 3;

/// A folder of kept machines.
#[derive(Clone, Debug)]
pub struct KeptMachines {
    folder: PathBuf,
}

/// What is known of a kept machine without reading all of it. A field may be added with a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Kept {
    /// Its file.
    #[serde(skip)]
    pub path: PathBuf,
    /// The name of its tape, if it had one.
    pub title: Option<String>,
    /// When it was kept.
    pub time: SystemTime,
    /// What its television showed.
    pub picture: Thumbnail,
    /// Whether the user had typed or played since it was opened or saved.
    pub has_unsaved_work: bool,
    /// Whether that work includes the program's lines.
    #[serde(default)]
    pub has_unsaved_program: bool,
    /// A checksum of those lines. A label without one cannot tell typing from play.
    #[serde(default)]
    lines: Option<u32>,
    tape_file: Option<PathBuf>,
}

impl KeptMachines {
    /// Those in the user's configuration folder, if there is one.
    pub fn of_user() -> Option<Self> {
        config_folder().map(|folder| Self::in_folder(folder.join(FOLDER)))
    }

    /// Those in a folder, which need not exist yet.
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Where they are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Newest first. A file whose label cannot be read is passed over, and never removed.
    pub fn list(&self) -> Vec<Kept> {
        let mut numbered = self.numbered_files();
        numbered.sort_unstable_by(|a, b| b.cmp(a));
        let labelled = |(_, path): (u64, PathBuf)| {
            let file = BufReader::new(File::open(&path).ok()?);
            let label: Kept = ciborium::from_reader(file).ok()?;
            Some(Kept { path, ..label })
        };
        numbered.into_iter().filter_map(labelled).collect()
    }

    /// Keeps a machine, in place of an `earlier` state of it if one is given, and returns its file.
    pub fn keep(&self, left: &LeftMachine, earlier: Option<&Path>) -> io::Result<PathBuf> {
        let mut bytes = Vec::new();
        ciborium::into_writer(&Kept::label_of(left), &mut bytes).map_err(io::Error::other)?;
        bytes.extend(left.checkpoint.to_bytes());
        fs::create_dir_all(&self.folder)?;
        // Numbers give the order, since a clock can be put back.
        let last = self.numbered_files().into_iter().map(|(number, _)| number);
        let number = last.max().unwrap_or(0).saturating_add(1);
        let name = format!("{number}-{}.{EXTENSION}", std::process::id());
        let path = zeddy_tape::store_new(&self.folder.join(name), &bytes)?;
        // Another window may have removed any of these already.
        let _ = earlier.map(fs::remove_file);
        for surplus in surplus(self.list()) {
            let _ = fs::remove_file(surplus.path);
        }
        Ok(path)
    }

    fn numbered_files(&self) -> Vec<(u64, PathBuf)> {
        let numbered = |path: PathBuf| {
            let name = path.file_name()?.to_str()?.strip_suffix(EXTENSION)?;
            Some((name.split_once('-')?.0.parse().ok()?, path))
        };
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        entries.filter_map(|it| numbered(it.path())).collect()
    }
}

/// Those that there is no room for. The newest machine with each unsaved program is never one of
/// them, and merely opening files does not push out what was played.
fn surplus(mut newest_first: Vec<Kept>) -> Vec<Kept> {
    let mut programs = HashSet::new();
    newest_first.retain(|kept| {
        let stays_for_good = match kept.lines {
            Some(lines) => kept.has_unsaved_program && programs.insert(lines),
            None => kept.has_unsaved_work,
        };
        !stays_for_good
    });
    if let Some(older) = newest_first.get_mut(ALWAYS_KEPT..) {
        older.sort_by_key(|kept| !kept.has_unsaved_work);
    }
    let (mut count, mut bytes) = (0, 0);
    newest_first.retain(|kept| {
        let size = kept.path.metadata().map_or(0, |file| file.len());
        let fits = count == 0 || count < MOST_MACHINES && bytes + size <= MOST_BYTES;
        if fits {
            (count, bytes) = (count + 1, bytes + size);
        }
        !fits
    });
    newest_first
}

impl Kept {
    fn label_of(left: &LeftMachine) -> Self {
        let machine = left.checkpoint.machine();
        let file_name = left.tape_file.as_deref().and_then(Path::file_name);
        let first_title = || {
            left.checkpoint
                .tape()?
                .programs()
                .next()
                .map(Program::title)
        };
        Self {
            path: PathBuf::new(),
            title: file_name
                .map(|name| name.to_string_lossy().into_owned())
                .or_else(first_title),
            time: SystemTime::now(),
            picture: Thumbnail::of_picture(machine.picture(), machine.config().standard),
            has_unsaved_work: left.has_unsaved_work,
            has_unsaved_program: left.has_unsaved_program,
            lines: Some(crc32fast::hash(basic::memory(machine).program_area())),
            // CBOR's text is Unicode.
            tape_file: left.tape_file.clone().filter(|it| it.to_str().is_some()),
        }
    }

    /// Reads the machine, on one of a session's ROMs if it does not carry its own.
    pub fn read(&self, session: &Session) -> Result<LeftMachine, SnapshotError> {
        let file = snapshot::read_file(&self.path)?;
        let mut rest = file.as_slice();
        // A bad label leaves bytes that are refused as no snapshot.
        let _ = ciborium::from_reader::<Self, _>(&mut rest);
        let checkpoint = session.checkpoint_from_bytes(rest);
        Ok(LeftMachine {
            checkpoint: checkpoint.map_err(|error| error.in_file(&self.path))?,
            tape_file: self.tape_file.clone(),
            has_unsaved_work: self.has_unsaved_work,
            has_unsaved_program: self.has_unsaved_program,
        })
    }
}
