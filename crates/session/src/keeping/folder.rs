//! The files of kept machines.
//!
//! Each is a file of its own, a CBOR label and then a snapshot, so several windows can share the
//! folder with no lock and no index.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use zeddy_host::Files;
use zeddy_tape::Program;

use crate::{FileError, Firmware, KeptId, KeptMachine, Setup, Thumbnail, snapshot};

const FOLDER: &str = "kept";
const EXTENSION: &str = "kept";
const MOST_MACHINES: usize = 20;
/// The room for them all. Most take under 30 KB, but one may hold the signal of a whole cassette.
const MOST_BYTES: u64 = 100 * 1024 * 1024;
/// So many of the newest stay even if they hold no unsaved work.
const ALWAYS_KEPT: usize = 3;

/// A folder of kept machines.
#[derive(Clone)]
pub struct KeptFolder {
    files: Arc<dyn Files>,
    folder: PathBuf,
}

/// What is known of a kept machine without reading all of it. A field may be added with a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptLabel {
    /// Its file, or nothing while it is still to be written.
    #[serde(skip)]
    pub path: PathBuf,
    /// Its number in the store, if it is this session that kept it.
    #[serde(skip)]
    pub(super) number: Option<u64>,
    /// The name of its tape, if it had one, and no other program had been typed in.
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
    /// The names of what is attached to the machine, if the label says.
    #[serde(default)]
    attachments: Option<Vec<String>>,
}

impl KeptFolder {
    /// Those in a setup's configuration folder, if it has one.
    pub fn of(setup: &Setup) -> Option<Self> {
        Some(Self {
            files: setup.files.clone(),
            folder: setup.config_folder.as_ref()?.join(FOLDER),
        })
    }

    /// Where they are.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// Newest first. A file whose label cannot be read is passed over, and never removed.
    pub fn list(&self) -> Vec<KeptLabel> {
        let mut numbered = self.numbered_files();
        numbered.sort_unstable_by(|a, b| b.cmp(a));
        let labelled = |(_, path): (u64, PathBuf)| {
            let file = self.files.open(&path).ok()?;
            let label: KeptLabel = ciborium::from_reader(file).ok()?;
            Some(KeptLabel { path, ..label })
        };
        numbered.into_iter().filter_map(labelled).collect()
    }

    /// Keeps a machine, in place of an `earlier` state of it if one is given, and returns its file.
    pub fn keep(
        &self,
        kept: &KeptMachine,
        time: SystemTime,
        earlier: Option<&Path>,
    ) -> io::Result<PathBuf> {
        let mut bytes = Vec::new();
        ciborium::into_writer(&KeptLabel::of(kept, time), &mut bytes).map_err(io::Error::other)?;
        bytes.extend(kept.state.to_snapshot());
        self.files.make_folders(&self.folder)?;
        // Numbers give the order, since a clock can be put back.
        let last = self.numbered_files().into_iter().map(|(number, _)| number);
        let number = last.max().unwrap_or(0).saturating_add(1);
        // Another window may be writing the same number, and two tabs hear of each other too late.
        let checksum = u64::from(crc32fast::hash(&bytes));
        let name = |copy: u64| {
            self.folder
                .join(format!("{number}-{}.{EXTENSION}", checksum + copy))
        };
        let path = self.files.create(&name, &|file| file.write_all(&bytes))?;
        // Another window may have removed any of these already.
        let _ = earlier.map(|earlier| self.files.remove(earlier));
        for surplus in surplus(&*self.files, self.list()) {
            let _ = self.files.remove(&surplus.path);
        }
        Ok(path)
    }

    fn numbered_files(&self) -> Vec<(u64, PathBuf)> {
        let numbered = |path: PathBuf| {
            let name = path.file_name()?.to_str()?.strip_suffix(EXTENSION)?;
            Some((name.split_once('-')?.0.parse().ok()?, path))
        };
        let paths = self.files.list(&self.folder).unwrap_or_default();
        paths.into_iter().filter_map(numbered).collect()
    }
}

/// Those that there is no room for. The newest machine with each unsaved program is never one of
/// them, and merely opening files does not push out what was played.
fn surplus(files: &dyn Files, mut newest_first: Vec<KeptLabel>) -> Vec<KeptLabel> {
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
        let size = files.info(&kept.path).map_or(0, |file| file.size);
        let fits = count == 0 || count < MOST_MACHINES && bytes + size <= MOST_BYTES;
        if fits {
            (count, bytes) = (count + 1, bytes + size);
        }
        !fits
    });
    newest_first
}

impl KeptLabel {
    pub(super) fn of(kept: &KeptMachine, time: SystemTime) -> Self {
        let machine = kept.state.machine();
        let file_name = kept.tape_file.as_deref().and_then(Path::file_name);
        let first_title = || kept.state.tape()?.programs().next().map(Program::title);
        Self {
            path: PathBuf::new(),
            number: None,
            title: file_name
                .map(|name| name.to_string_lossy().into_owned())
                .or_else(first_title)
                .filter(|_| !(kept.has_unsaved_program && kept.state.has_other_program())),
            time,
            picture: Thumbnail::of_picture(machine.picture(), machine.config().standard),
            has_unsaved_work: kept.has_unsaved_work,
            has_unsaved_program: kept.has_unsaved_program,
            lines: Some(kept.state.checksum_of_lines()),
            // The label stores a path as text, so one that is not Unicode is left out.
            tape_file: kept.tape_file.clone().filter(|it| it.to_str().is_some()),
            attachments: Some(kept.state.attachments.keys().cloned().collect()),
        }
    }

    /// False if the machine is known to have no attachment of this name.
    pub fn may_have_attachment(&self, name: &str) -> bool {
        (self.attachments.as_ref()).is_none_or(|names| names.iter().any(|it| it == name))
    }

    /// Tells it from every other.
    pub fn id(&self) -> KeptId {
        let file = || KeptId::Other(self.path.clone());
        self.number.map_or_else(file, KeptId::Own)
    }

    /// Reads its file, on the running ROM or one of the setup's if it does not carry its own.
    pub(crate) fn read(&self, running: &Firmware, setup: &Setup) -> Result<KeptMachine, FileError> {
        let file = snapshot::read_file(&*setup.files, &self.path)?;
        let mut rest = file.as_slice();
        // This only skips the label. If that is damaged, what follows is refused as a snapshot.
        let _ = ciborium::from_reader::<serde::de::IgnoredAny, _>(&mut rest);
        Ok(KeptMachine {
            state: snapshot::from_bytes(rest, &self.path, running, setup)?,
            tape_file: self.tape_file.clone(),
            has_unsaved_work: self.has_unsaved_work,
            has_unsaved_program: self.has_unsaved_program,
        })
    }
}
