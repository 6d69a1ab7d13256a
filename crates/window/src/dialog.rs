//! The file dialogs of Windows and macOS. An X11 desktop may have none, so there the workbench
//! always shows its own.

use std::path::PathBuf;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use zeddy_workbench::{FilePurpose, FileRequest};

/// The dialog that is open, if one is.
#[derive(Default)]
pub(crate) struct Dialog(Option<Pin<Box<dyn Future<Output = Option<rfd::FileHandle>>>>>);

impl Dialog {
    pub(crate) fn open(&mut self, request: &FileRequest) {
        let mut dialog = rfd::AsyncFileDialog::new()
            .set_title(request.title)
            .set_directory(&request.folder);
        // macOS has no "All files", so a filter there would rule out a tape with an unusual name.
        if cfg!(windows) && !request.extensions.is_empty() {
            dialog = dialog
                .add_filter(request.extensions.join(", "), &request.extensions)
                .add_filter("All files", &["*"]);
        }
        self.0 = Some(match &request.purpose {
            FilePurpose::Open => Box::pin(dialog.pick_file()),
            FilePurpose::Save(name) => Box::pin(dialog.set_file_name(name).save_file()),
            FilePurpose::Folder => Box::pin(dialog.pick_folder()),
        });
    }

    /// The file that the user has just chosen.
    pub(crate) fn poll(&mut self) -> Option<PathBuf> {
        let mut context = Context::from_waker(Waker::noop());
        let Poll::Ready(file) = self.0.as_mut()?.as_mut().poll(&mut context) else {
            return None;
        };
        self.0 = None;
        file.map(PathBuf::from)
    }
}
