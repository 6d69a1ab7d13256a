//! Opens the files that users name, with progress and errors fit to show them.

use std::cell::OnceCell;
use std::path::Path;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zeddy_tape::{Options, Tape};

/// The flags that say how to read FILE.
#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct OpenArgs {}

impl OpenArgs {
    /// Opens a file for a command: a progress bar on a terminal, then any warnings on standard error.
    pub(crate) fn open(&self, path: &Path) -> Result<Tape> {
        let bar = OnceCell::new();
        let tape = self.open_quietly(path, &|done, total| {
            bar.get_or_init(|| progress_bar(path, total))
                .set_position(done);
        });
        drop(bar);
        let tape = tape?;
        for warning in tape.warnings() {
            eprintln!("zeddy: {}: warning: {warning}", path.display());
        }
        Ok(tape)
    }

    /// Opens a file and prints nothing. A long read reports its bytes done and in all.
    pub(crate) fn open_quietly(&self, path: &Path, progress: &dyn Fn(u64, u64)) -> Result<Tape> {
        let mut options = Options::default();
        options.progress = Some(progress);
        Ok(zeddy_tape::open(path, &options)?)
    }
}

/// A bar that draws only on a terminal, and leaves nothing behind.
fn progress_bar(path: &Path, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("Reading {msg} {wide_bar} {percent}%")
        .expect("the template is valid");
    ProgressBar::new(total)
        .with_style(style)
        .with_message(
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
        )
        .with_finish(ProgressFinish::AndClear)
}
