//! Asks the user for a file.

mod browser;

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use browser::{Browser, Verdict};

/// `rfd` gives the same answer for "cancelled" and "this desktop has no dialog". Nobody cancels
/// this quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);
/// On a busy computer that time can pass in one tick, so the dialog must also have lasted this many.
const FEWEST_TICKS: u32 = 15;

/// A question for [`Host::choose_file`](super::host::Host::choose_file).
#[derive(Clone)]
pub(super) struct FileRequest {
    /// Heads the dialog, and comes back with the answer.
    pub(super) title: &'static str,
    /// Without dots. Empty for any file.
    pub(super) extensions: &'static [&'static str],
    /// The name to suggest for a new file, or None to choose one that exists.
    pub(super) save_as: Option<String>,
}

type DesktopAnswer = Pin<Box<dyn Future<Output = Option<rfd::FileHandle>>>>;

enum Dialog {
    Desktop {
        answer: DesktopAnswer,
        asked: Instant,
        ticks: u32,
    },
    InWindow(Browser),
}

/// Shows the desktop's file dialog, or a browser inside the window where there is none.
/// The machine runs on meanwhile.
pub(super) struct Chooser {
    question: Option<(FileRequest, Dialog)>,
    answer: Option<(&'static str, PathBuf)>,
    folder: PathBuf,
}

impl Chooser {
    pub(super) fn new() -> Self {
        Self {
            question: None,
            answer: None,
            folder: std::env::current_dir().unwrap_or_default(),
        }
    }

    /// Replaces any question that is still open, since a desktop's dialog may never answer.
    pub(super) fn ask(&mut self, request: FileRequest) {
        let dialog = match self.question {
            None => Dialog::Desktop {
                answer: ask_desktop(&request, &self.folder),
                asked: Instant::now(),
                ticks: 0,
            },
            Some(_) => Dialog::InWindow(Browser::new(&request, &self.folder)),
        };
        self.question = Some((request, dialog));
    }

    pub(super) fn is_in_window(&self) -> bool {
        matches!(self.question, Some((_, Dialog::InWindow(_))))
    }

    /// The title of a question that has been answered, and the file.
    pub(super) fn take_answer(&mut self) -> Option<(&'static str, PathBuf)> {
        if let Some((request, dialog)) = &mut self.question
            && let Dialog::Desktop {
                answer,
                asked,
                ticks,
            } = dialog
        {
            let mut context = Context::from_waker(Waker::noop());
            match answer.as_mut().poll(&mut context) {
                Poll::Pending => *ticks = ticks.saturating_add(1),
                Poll::Ready(None) if asked.elapsed() < QUICKEST_CANCEL || *ticks < FEWEST_TICKS => {
                    *dialog = Dialog::InWindow(Browser::new(request, &self.folder));
                }
                Poll::Ready(file) => self.close(file.map(PathBuf::from)),
            }
        }
        self.answer.take()
    }

    pub(super) fn show(&mut self, context: &egui::Context) {
        if let Some((request, Dialog::InWindow(browser))) = &mut self.question {
            match browser.show(context, request) {
                Verdict::Undecided => {}
                Verdict::Cancelled => self.close(None),
                Verdict::Chosen(path) => self.close(Some(path)),
            }
        }
    }

    fn close(&mut self, path: Option<PathBuf>) {
        if let (Some((request, _)), Some(path)) = (self.question.take(), path) {
            if let Some(folder) = path.parent() {
                self.folder = folder.into();
            }
            self.answer = Some((request.title, path));
        }
    }
}

fn ask_desktop(request: &FileRequest, folder: &Path) -> DesktopAnswer {
    let mut dialog = rfd::AsyncFileDialog::new()
        .set_title(request.title)
        .set_directory(folder);
    if !request.extensions.is_empty() {
        // Files from the 1990s are often named in capitals, and portals match case.
        let both_cases = |extension: &&str| [extension.to_string(), extension.to_uppercase()];
        let extensions: Vec<_> = request.extensions.iter().flat_map(both_cases).collect();
        dialog = dialog
            .add_filter(request.extensions.join(", "), &extensions)
            .add_filter("All files", &["*"]);
    }
    match &request.save_as {
        Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
        None => Box::pin(dialog.pick_file()),
    }
}

/// A typed path, in which `~` is the home folder, as in a shell.
pub(super) fn expand_home(typed: &str) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}
