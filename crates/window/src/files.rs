//! Asks the user for a file.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use egui::{Align2, Key, LayerId, Order, Vec2, vec2};
use egui_file_dialog::{DialogMode, DialogState, FileDialog as Browser, Filter};

use crate::action::{Actions, FileDialog};
use crate::desktop::System;
use crate::ids::DialogId;

const BROWSER_SIZE: Vec2 = vec2(720.0, 420.0);
/// `rfd` gives the same answer for "cancelled" and "this desktop has no dialog". Nobody cancels
/// this quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);
/// On a busy computer that time can pass in one tick, so the dialog must also have lasted this many.
const FEWEST_TICKS: u32 = 15;

type DesktopAnswer = Pin<Box<dyn Future<Output = Option<rfd::FileHandle>>>>;

enum Asker {
    Desktop {
        answer: DesktopAnswer,
        asked: Instant,
        ticks: u32,
    },
    InWindow(Box<Browser>),
}

/// Shows the desktop's file dialog, or a browser inside the window where there is none.
/// The machine runs on meanwhile.
#[derive(Default)]
pub(crate) struct FileChooser {
    question: Option<(FileDialog, Asker)>,
    folders: HashMap<DialogId, PathBuf>,
    /// Where a dialog opens that has not been used yet.
    last_folder: Option<PathBuf>,
}

impl FileChooser {
    /// Replaces any question that is still open, since a desktop's dialog may never answer.
    pub(crate) fn ask(&mut self, dialog: FileDialog) {
        let folder = self.folder_for(dialog.id);
        let asker = match self.question {
            None => Asker::Desktop {
                answer: ask_desktop(&dialog, &folder),
                asked: Instant::now(),
                ticks: 0,
            },
            Some(_) => Asker::InWindow(open_browser(&dialog, folder)),
        };
        self.question = Some((dialog, asker));
    }

    pub(crate) fn is_in_window(&self) -> bool {
        matches!(self.question, Some((_, Asker::InWindow(_))))
    }

    /// Looks for the desktop's answer.
    pub(crate) fn poll(&mut self, actions: &mut Actions) {
        let Some((
            dialog,
            Asker::Desktop {
                answer,
                asked,
                ticks,
            },
        )) = &mut self.question
        else {
            return;
        };
        let mut context = Context::from_waker(Waker::noop());
        match answer.as_mut().poll(&mut context) {
            Poll::Pending => *ticks = ticks.saturating_add(1),
            Poll::Ready(None) if is_missing(System::THIS, asked.elapsed(), *ticks) => {
                let dialog = dialog.clone();
                self.ask(dialog);
            }
            Poll::Ready(file) => self.close(file.map(PathBuf::from), actions),
        }
    }

    pub(crate) fn show(&mut self, context: &egui::Context, actions: &mut Actions) {
        let Some((_, Asker::InWindow(browser))) = &mut self.question else {
            return;
        };
        let is_entered = context.input(|input| input.key_pressed(Key::Enter));
        browser.update(context);
        let layer = LayerId::new(Order::Middle, browser.get_window_id());
        context.memory_mut(|memory| memory.set_modal_layer(layer));
        // Left to itself, the browser wants a second Enter after a name has been typed.
        let typed = browser.selected_entry().filter(|entry| {
            is_entered && entry.is_file() && browser.mode() == DialogMode::PickFile
        });
        let path = match (browser.state(), typed) {
            (DialogState::Open, None) => return,
            (DialogState::Open, Some(entry)) => Some(entry.to_path_buf()),
            _ => browser.take_picked(),
        };
        self.close(path, actions);
        context.request_repaint();
    }

    fn folder_for(&self, id: DialogId) -> PathBuf {
        let known = self.folders.get(&id).or(self.last_folder.as_ref());
        known
            .cloned()
            .unwrap_or_else(|| std::env::current_dir().unwrap_or_default())
    }

    fn close(&mut self, path: Option<PathBuf>, actions: &mut Actions) {
        if let (Some((dialog, _)), Some(path)) = (self.question.take(), path) {
            if let Some(folder) = path.parent() {
                self.folders.insert(dialog.id, folder.into());
                self.last_folder = Some(folder.into());
            }
            (dialog.chosen)(path, actions);
        }
    }
}

/// Whether no answer, after this long, means that there is no dialog. On macOS a real one holds up
/// the window, and so lasts no ticks.
fn is_missing(system: System, waited: Duration, ticks: u32) -> bool {
    system.may_lack_dialogs() && (waited < QUICKEST_CANCEL || ticks < FEWEST_TICKS)
}

fn open_browser(request: &FileDialog, folder: PathBuf) -> Box<Browser> {
    let mut browser = Browser::new()
        .id(egui::Id::new(("file dialog", request.id)))
        .title(request.title)
        .initial_directory(folder)
        .default_size(BROWSER_SIZE)
        .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
        .load_via_thread(false)
        .show_pinned_folders(false)
        .show_new_folder_button(request.save_as.is_some());
    if let Some(name) = &request.save_as {
        browser = browser.default_file_name(name);
        browser.save_file();
        return Box::new(browser);
    }
    if request.is_for_folder() {
        browser.pick_directory();
        return Box::new(browser);
    }
    if !request.extensions.is_empty() {
        let (name, extensions) = (request.extensions.join(", "), request.extensions.clone());
        let filter = Filter::new(move |path: &Path| {
            let extension = path.extension().unwrap_or_default();
            extensions
                .iter()
                .any(|it| extension.eq_ignore_ascii_case(it))
        });
        browser = browser
            .add_file_filter(&name, filter)
            .default_file_filter(&name);
    }
    browser.pick_file();
    Box::new(browser)
}

fn ask_desktop(request: &FileDialog, folder: &Path) -> DesktopAnswer {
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
        None if request.is_for_folder() => Box::pin(dialog.pick_folder()),
        None => Box::pin(dialog.pick_file()),
    }
}

/// A failure to read or write, as one line that names the file and the cause.
pub(crate) fn failure(path: &Path, error: &io::Error) -> anyhow::Error {
    let cause = zeddy_tape::describe_io_error(error);
    anyhow::anyhow!("{}: {cause}", path.display())
}

/// A typed path, in which `~` is the home folder, as in a shell.
pub(crate) fn expand_home(typed: &str) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_on_x11_is_a_quick_cancel_taken_for_a_missing_dialog() {
        let systems = [System::X11, System::Windows, System::MacOs];
        assert_eq!(
            systems.map(|it| is_missing(it, Duration::ZERO, 0)),
            [true, false, false]
        );
        assert!(!is_missing(System::X11, QUICKEST_CANCEL, FEWEST_TICKS));
    }
}
