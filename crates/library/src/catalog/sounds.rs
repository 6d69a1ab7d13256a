//! Keeps the sound around each fault in a scratch file, as a shelf of worn tapes has too much for memory.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use zeddy_host::{Files, Scratch};
use zeddy_tape::Excerpt;

/// The place of a source, the name of the recording there, and when the fault begins.
type Key = (usize, Option<OsString>, u64);

pub(super) struct Sounds(Mutex<Store>);

struct Store {
    scratch: Box<dyn Scratch>,
    /// Each excerpt without its samples, with their offset and size or why they could not be kept.
    kept: HashMap<Key, (Excerpt, io::Result<(u64, usize)>)>,
}

impl Sounds {
    pub(super) fn new(files: &dyn Files) -> Self {
        let (scratch, kept) = (files.scratch(), HashMap::new());
        Self(Mutex::new(Store { scratch, kept }))
    }

    pub(super) fn keep(&self, source: usize, file: &Path, excerpt: &Excerpt) {
        let (Store { scratch, kept }, bytes) = (&mut *self.lock(), bytes_of(excerpt));
        let place = scratch.seek(SeekFrom::End(0));
        let place = place.and_then(|at| scratch.write_all(&bytes).map(|()| (at, bytes.len())));
        let samples = Vec::new();
        let heading = Excerpt {
            samples,
            ..*excerpt
        };
        kept.insert(key(source, file, excerpt.fault_at), (heading, place));
    }

    /// The sound of the fault that begins at a time, if it has any.
    pub(super) fn get(&self, source: usize, file: &Path, at: u64) -> io::Result<Option<Excerpt>> {
        let Store { scratch, kept } = &mut *self.lock();
        let Some((heading, place)) = kept.get(&key(source, file, at)) else {
            return Ok(None);
        };
        let &(offset, size) = place.as_ref().map_err(io::Error::kind)?;
        let mut bytes = vec![0; size];
        scratch.seek(SeekFrom::Start(offset))?;
        scratch.read_exact(&mut bytes)?;
        let samples = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes));
        Ok(Some(Excerpt {
            samples,
            ..*heading
        }))
    }

    fn lock(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn key(source: usize, file: &Path, fault_at: u64) -> Key {
    (source, file.file_name().map(Into::into), fault_at)
}

fn bytes_of(excerpt: &Excerpt) -> Vec<u8> {
    Vec::from_iter(excerpt.samples.iter().flat_map(|it| it.to_le_bytes()))
}

/// An excerpt as the contents of a WAV file.
pub(super) fn wav(excerpt: &Excerpt) -> Vec<u8> {
    let bytes = bytes_of(excerpt);
    [
        zeddy_tape::wav_header(excerpt.rate, 1, bytes.len() as u32),
        bytes,
    ]
    .concat()
}
