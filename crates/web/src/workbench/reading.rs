//! Reads the files that take too long for the page's own thread. A worker does that.

use std::path::Path;

use wasm_bindgen::prelude::*;
use zeddy_session::{Source, pack_tape};
use zeddy_tape::Format;

use crate::refusal;
use crate::storage::Storage;

/// A file of no more bytes is read in a moment, unless it is a signal or is compressed.
const LARGEST_QUICK: f64 = 1024.0 * 1024.0;

#[wasm_bindgen(typescript_custom_section)]
const PROGRESS: &str = "export interface Progress { report(share: number): void; }";

#[wasm_bindgen]
extern "C" {
    /// Hears how much of a file has been read, from 0 to 1.
    #[wasm_bindgen(typescript_type = "Progress")]
    pub type Progress;

    #[wasm_bindgen(method)]
    fn report(this: &Progress, share: f64);
}

/// Whether a file that is to be opened as a tape should go through [`read_tape`].
#[wasm_bindgen(js_name = isSlowToRead)]
pub fn is_slow_to_read(name: &str, size: f64) -> bool {
    let is_slow = |format: Format| format.holds_any_signal() || format == Format::Zip;
    size > LARGEST_QUICK || Format::of_path(Path::new(name)).is_some_and(is_slow)
}

/// Whether a file's name is that of something to open, and not of a game's data.
#[wasm_bindgen(js_name = isTape)]
pub fn is_tape(name: &str) -> bool {
    Format::of_path(Path::new(name)).is_some()
}

/// Reads a file, and gives one that has the same tape and opens at once.
#[wasm_bindgen(js_name = readTape)]
pub fn read_tape(name: &str, bytes: Vec<u8>, progress: &Progress) -> Result<Vec<u8>, JsError> {
    let storage = Storage::new();
    storage.apply(name.into(), Some(bytes), 0.0);
    let report = |done: u64, total: u64| progress.report(done as f64 / total.max(1) as f64);
    match super::setup(&storage)
        .read(Path::new(name), &report)
        .map_err(refusal)?
    {
        Source::Tape { tape, .. } => Ok(pack_tape(&tape)),
        _ => Ok(storage.read(name).unwrap_or_default()),
    }
}
