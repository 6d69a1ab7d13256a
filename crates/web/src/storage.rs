//! Files in memory, which the glue mirrors to the browser's database.

use std::path::Path;
use std::sync::Arc;

use wasm_bindgen::prelude::*;
use zeddy_host::{Change, Files, MemoryFiles};

/// The files of a page.
#[wasm_bindgen]
pub struct Storage {
    pub(crate) memory: Arc<MemoryFiles>,
}

/// A file that has been written or removed.
#[wasm_bindgen(getter_with_clone)]
pub struct FileChange {
    /// From the root.
    #[wasm_bindgen(readonly)]
    pub path: String,
    /// In milliseconds since 1970.
    #[wasm_bindgen(readonly)]
    pub time: f64,
    /// Whether its name was free before.
    #[wasm_bindgen(readonly, js_name = isNew)]
    pub is_new: bool,
}

#[wasm_bindgen]
impl Storage {
    /// With no files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let memory = Arc::new(MemoryFiles::default());
        memory.take_changes();
        Self { memory }
    }

    /// Takes in a file from the database, from another tab or from the user. With no bytes, it goes.
    pub fn apply(&self, path: String, bytes: Option<Vec<u8>>, time: f64) {
        self.memory.apply(Change {
            path: path.into(),
            bytes: bytes.map(Arc::new),
            time: time as u64,
            is_new: false,
        });
    }

    /// What has changed since the last call. Later changes are given the `date`.
    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&self, date: f64) -> Vec<FileChange> {
        self.memory.set_time(date as u64);
        let for_glue = |change: Change| FileChange {
            path: change.path.to_string_lossy().into_owned(),
            time: change.time as f64,
            is_new: change.is_new,
        };
        self.memory
            .take_changes()
            .into_iter()
            .map(for_glue)
            .collect()
    }

    /// A file's bytes, if it is there.
    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.files().read(Path::new(path), u64::MAX).ok()
    }
}

impl Storage {
    pub(crate) fn files(&self) -> Arc<dyn Files> {
        self.memory.clone()
    }
}
