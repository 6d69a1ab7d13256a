//! Holds back what SAVE writes until its frame can no longer be undone by running ahead.
//!
//! The session saves to a folder in memory, which starts as a copy of the programs in the real one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_host::{Files, MemoryFiles, describe_io_error};
use zeddy_session::{SaveFolder, Stored};
use zeddy_tape::Format;

pub(crate) const FOLDER: &str = "/zeddy-saves";
/// Far more frames than a front end runs ahead.
const FRAMES_HELD: u64 = 50;
const LARGEST_PROGRAM: u64 = 64 * 1024;

pub(crate) struct Saves {
    pub(crate) files: Arc<MemoryFiles>,
    disk: Arc<dyn Files>,
    real_folder: Option<PathBuf>,
    /// Each with the frame in which it was saved, oldest first. SAVE never replaces a file.
    held: Vec<(u64, PathBuf, Arc<Vec<u8>>)>,
}

impl Saves {
    pub(crate) fn new(disk: Arc<dyn Files>, real_folder: Option<PathBuf>) -> Self {
        let files = Arc::new(MemoryFiles::mounted(FOLDER.as_ref(), disk.clone()));
        let paths = real_folder
            .iter()
            .flat_map(|it| disk.list(it).unwrap_or_default());
        let is_program =
            |path: &PathBuf| matches!(Format::of_path(path), Some(Format::P | Format::O));
        for path in paths.filter(|it| is_program(it) && disk.is_file(it)) {
            if let (Some(name), Ok(bytes)) = (path.file_name(), disk.read(&path, LARGEST_PROGRAM)) {
                // Memory takes any write.
                let _ = <dyn Files>::write(&*files, &Path::new(FOLDER).join(name), &bytes);
            }
        }
        files.take_changes();
        Self {
            files,
            disk,
            real_folder,
            held: Vec::new(),
        }
    }

    /// Takes what has been saved in this frame.
    pub(crate) fn gather(&mut self, frame: u64) {
        let changes = self.files.take_changes().into_iter();
        self.held
            .extend(changes.filter_map(|it| Some((frame, it.path, it.bytes?))));
    }

    /// The machine has gone back to the end of this frame.
    pub(crate) fn undo_after(&mut self, frame: u64) {
        for (_, path, _) in self.held.extract_if(.., |it| it.0 > frame) {
            let _ = self.files.remove(&path);
        }
    }

    /// Writes the files that are old enough at this frame. Returns a message for each.
    pub(crate) fn write_due(&mut self, frame: u64) -> Vec<String> {
        let due = self
            .held
            .extract_if(.., |it| frame.saturating_sub(it.0) >= FRAMES_HELD);
        let write = |(_, path, bytes): (u64, PathBuf, Arc<Vec<u8>>)| {
            let name = Path::new(path.file_name().unwrap_or_default());
            let Some(folder) = &self.real_folder else {
                return format!("{} was not saved: there is no save folder", name.display());
            };
            match SaveFolder::read(&*self.disk, folder).add_once(name, &bytes) {
                Ok(Stored::New(path) | Stored::AlreadyThere(path)) => {
                    format!("Saved {}", path.display())
                }
                Err(error) => format!(
                    "{} was not saved: {}",
                    folder.join(name).display(),
                    describe_io_error(&error)
                ),
            }
        };
        due.map(write).collect()
    }
}
