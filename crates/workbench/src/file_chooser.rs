//! Asks the user for a file: through the host's dialog, or with a browser of our own if it has none.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::action::Actions;
use crate::file_browser::FileBrowser;
use crate::host::{FilePurpose, FileRequest, Host, Request};
use crate::shared::Shared;

/// What to do with the file, unless the user cancels.
pub(crate) type Chosen = Box<dyn FnOnce(PathBuf, &mut Actions)>;

impl FileRequest {
    /// Asks for a file that exists. The chooser fills in the folder.
    pub(crate) fn open(title: &'static str, extensions: &[&'static str]) -> Self {
        Self {
            title,
            purpose: FilePurpose::Open,
            extensions: extensions.into(),
            folder: PathBuf::new(),
        }
    }

    /// Asks for a file to write, and shows those that have the extension of the suggested name.
    pub(crate) fn save(title: &'static str, name: &'static str) -> Self {
        Self {
            purpose: FilePurpose::Save(name.into()),
            ..Self::open(title, &Vec::from_iter(name.split('.').skip(1)))
        }
    }

    pub(crate) fn folder(title: &'static str) -> Self {
        Self {
            purpose: FilePurpose::Folder,
            ..Self::open(title, &[])
        }
    }
}

/// The machine runs on while a question is open.
#[derive(Default)]
pub(crate) struct FileChooser {
    /// The title of the open dialog, and what to do with its answer.
    question: Option<(&'static str, Chosen)>,
    browser: Option<FileBrowser>,
    /// Each dialog opens in the folder where it was last used. They are known by their titles.
    folders: HashMap<&'static str, PathBuf>,
    /// Where a dialog opens that has not been used yet.
    last_folder: Option<PathBuf>,
}

impl FileChooser {
    /// Replaces any question that is still open.
    pub(crate) fn ask(&mut self, mut request: FileRequest, chosen: Chosen, shared: &mut Shared) {
        let own = self.folders.get(request.title);
        let known = own.or(self.last_folder.as_ref());
        request.folder = known.unwrap_or(&shared.host.documents_folder).clone();
        self.question = Some((request.title, chosen));
        if shared.host.has_file_dialogs {
            shared.requests.push(Request::ChooseFile(request));
        } else {
            self.browser = Some(FileBrowser::new(request, shared));
        }
    }

    pub(crate) fn is_browsing(&self) -> bool {
        self.browser.is_some()
    }

    pub(crate) fn show(&mut self, context: &egui::Context, actions: &mut Actions) {
        let Some(browser) = &mut self.browser else {
            return;
        };
        let response = browser.show(context);
        if !response.should_close() {
            let Some(path) = response.inner else { return };
            self.answer(path, actions);
        }
        self.browser = None;
        context.request_repaint();
    }

    pub(crate) fn answer(&mut self, path: PathBuf, actions: &mut Actions) {
        if let Some((title, chosen)) = self.question.take() {
            if let Some(folder) = path.parent() {
                self.folders.insert(title, folder.into());
                self.last_folder = Some(folder.into());
            }
            chosen(path, actions);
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
