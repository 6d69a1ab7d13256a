//! Asks the user for a file: through the host's dialog, or with a browser of our own if it has none.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::action::Actions;
use crate::file_browser::{Answer, FileBrowser};
use crate::host::{FilePurpose, FileRequest, Host, Request};
use crate::ids::DialogId;
use crate::shared::Shared;

type Chosen = Box<dyn FnOnce(PathBuf, &mut Actions)>;

/// A question to which the answer is a file.
pub(crate) struct FileDialog {
    id: DialogId,
    request: FileRequest,
    /// Called unless the user cancels.
    chosen: Chosen,
}

impl FileDialog {
    /// A dialog for saving shows the files that have the extension of the name that it suggests.
    pub(crate) fn new(
        id: DialogId,
        title: &'static str,
        purpose: FilePurpose,
        chosen: impl FnOnce(PathBuf, &mut Actions) + 'static,
    ) -> Self {
        let extensions = match purpose {
            FilePurpose::Save(name) => name.split('.').skip(1).collect(),
            _ => Vec::new(),
        };
        let request = FileRequest {
            title,
            purpose,
            extensions,
            folder: PathBuf::new(),
        };
        let chosen = Box::new(chosen);
        Self {
            id,
            request,
            chosen,
        }
    }

    /// Makes it show the files that have these extensions, which have no dots.
    pub(crate) fn showing(mut self, extensions: impl IntoIterator<Item = &'static str>) -> Self {
        self.request.extensions.extend(extensions);
        self
    }
}

/// The machine runs on while a question is open.
#[derive(Default)]
pub(crate) struct FileChooser {
    question: Option<FileDialog>,
    browser: Option<FileBrowser>,
    folders: HashMap<DialogId, PathBuf>,
    /// Where a dialog opens that has not been used yet.
    last_folder: Option<PathBuf>,
}

impl FileChooser {
    /// Replaces any question that is still open.
    pub(crate) fn ask(&mut self, dialog: FileDialog, shared: &mut Shared) {
        let known = self.folders.get(&dialog.id).or(self.last_folder.as_ref());
        let folder = known.unwrap_or(&shared.host.documents_folder).clone();
        let request = FileRequest {
            folder,
            ..dialog.request.clone()
        };
        if shared.host.has_file_dialogs {
            shared.requests.push(Request::ChooseFile(request));
        } else {
            self.browser = Some(FileBrowser::new(request, shared.host.clone()));
        }
        self.question = Some(dialog);
    }

    pub(crate) fn is_browsing(&self) -> bool {
        self.browser.is_some()
    }

    pub(crate) fn show(&mut self, context: &egui::Context, actions: &mut Actions) {
        if let Some(answer) = self.browser.as_mut().and_then(|it| it.show(context)) {
            self.browser = None;
            if let Answer::Chosen(path) = answer {
                self.answer(path, actions);
            }
            context.request_repaint();
        }
    }

    pub(crate) fn answer(&mut self, path: PathBuf, actions: &mut Actions) {
        if let Some(dialog) = self.question.take() {
            if let Some(folder) = path.parent() {
                self.folders.insert(dialog.id, folder.into());
                self.last_folder = Some(folder.into());
            }
            (dialog.chosen)(path, actions);
        }
    }
}

/// A typed path, in which `~` is the home folder, as in a shell.
pub(crate) fn expand_home(typed: &str, host: &Host) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), &host.home_folder) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}
