//! Lets the window close only once the user's work is somewhere, or they have let it go.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use egui::Context;
use zeddy_host::Queue;
use zeddy_session::SNAPSHOT_EXTENSION;

use super::{Command, Keeper};
use crate::action::{Action, Actions};
use crate::focus;
use crate::host::{FileRequest, Request};
use crate::shared::Shared;
use crate::shared::failure;
use crate::widgets;

/// The file for a machine that could not be kept. Text goes beside it, with another extension.
const WORK_FILE: &str = "zeddy-work.zxs";
const WIDTH: f32 = 480.0;

/// How far the window has got with closing.
#[derive(Default, PartialEq)]
pub(super) enum Quitting {
    #[default]
    No,
    /// The work could not be kept, for this reason, and the user is being asked.
    Asking(String),
    /// Nothing more is to be kept.
    Settled,
}

/// The user's answer.
pub(crate) enum Answer {
    SaveAs(PathBuf),
    QuitAnyway,
    Stay,
}

/// The contents of a file, and its extension.
type Work = (Vec<u8>, &'static str);

impl Keeper {
    /// Why the window has not closed, while the user is being asked what to do.
    pub(crate) fn why_still_open(&self) -> Option<&str> {
        match &self.quitting {
            Quitting::Asking(cause) => Some(cause),
            _ => None,
        }
    }

    pub(super) fn ask_to_quit(&mut self, shared: &mut Shared) {
        let (work, failure) = self.keep_everything(shared);
        match failure {
            Some(failure) if !work.is_empty() => self.quitting = Quitting::Asking(failure),
            _ => self.quit(shared),
        }
    }

    pub(super) fn answer(&mut self, answer: Answer, shared: &mut Shared) {
        match answer {
            Answer::Stay => {
                self.quitting = Quitting::No;
                shared.requests.push(Request::StayOpen);
            }
            Answer::QuitAnyway => self.quit(shared),
            Answer::SaveAs(path) => {
                let (work, _) = self.keep_everything(shared);
                match save_as(&path, &work, shared) {
                    Ok(()) => self.quit(shared),
                    Err(error) => self.quitting = Quitting::Asking(error.to_string()),
                }
            }
        }
    }

    /// After a signal there is nobody to ask, so what cannot be kept goes where SAVE's files go.
    /// Returns false if that fails too.
    pub(crate) fn close(&mut self, shared: &mut Shared) -> bool {
        if self.quitting == Quitting::Settled {
            return true;
        }
        // No thread can be started while a process exits. A task that is waited for runs here.
        self.writer.runner = Arc::new(Queue::default());
        let (work, _) = self.keep_everything(shared);
        let saved = save_beside(&shared.save_folder().join(WORK_FILE), &work, shared);
        shared.actions.report(saved).is_some()
    }

    pub(crate) fn keep_now(&mut self, shared: &mut Shared) {
        self.keep_everything(shared);
        self.refresh(shared);
    }

    fn quit(&mut self, shared: &mut Shared) {
        self.quitting = Quitting::Settled;
        shared.actions.push(Action::Quit);
    }

    /// Returns the work that could not be kept, the present machine first, and why not.
    fn keep_everything(&mut self, shared: &mut Shared) -> (Vec<Work>, Option<String>) {
        shared.session.keeping().keep_program_if_wrecked();
        self.keep_replaced(shared);
        shared.session.keeping().keep_running();
        self.writer.write_all(shared);
        self.writer.wait(shared);
        let machines = shared.session.keeping().unwritten().into_iter();
        let machines = machines.filter(|machine| machine.has_unsaved_work);
        let mut work: Vec<Work> = machines
            .map(|machine| (machine.state.to_snapshot(), SNAPSHOT_EXTENSION))
            .collect();
        let mut failure = self.writer.failure.take();

        let text = &mut self.text;
        if let Err(cause) = text.write(shared) {
            if !text.text.is_empty() {
                work.push((text.text.clone().into_bytes(), "bas"));
            }
            failure.get_or_insert(cause);
        }
        if let Some(failure) = &failure {
            shared.actions.warn(failure);
        }
        (work, failure)
    }
}

/// The first machine goes in the file that the user has chosen, and the rest beside it.
fn save_as(path: &Path, work: &[Work], shared: &mut Shared) -> Result<()> {
    let rest = match work {
        [(machine, SNAPSHOT_EXTENSION), rest @ ..] => {
            let written = shared.session.write_file(path, machine);
            written.map_err(|error| failure(path, &error))?;
            let notices = shared.session.take_notices();
            for notice in notices {
                shared.actions.warn(shared.session.setup().explain(&notice));
            }
            tell_place(path, &mut shared.actions);
            rest
        }
        _ => work,
    };
    save_beside(path, rest, shared)
}

fn save_beside(path: &Path, work: &[Work], shared: &mut Shared) -> Result<()> {
    for (contents, extension) in work {
        let wanted = path.with_extension(extension);
        let files = shared.files();
        let stored = files
            .make_folders(&path.with_file_name(""))
            .and_then(|()| files.write_new(&wanted, contents))
            .map_err(|error| failure(&wanted, &error))?;
        tell_place(&stored, &mut shared.actions);
    }
    Ok(())
}

/// It is a warning so that it reaches the host's log, which outlasts the window.
fn tell_place(path: &Path, actions: &mut Actions) {
    actions.warn(format_args!("Your work is saved as {}", path.display()));
}

/// Asks what is to become of the work.
pub(crate) fn show_question(context: &Context, cause: &str, actions: &mut Actions) {
    let modal = widgets::modal("quitting", context);
    let response = modal.show(context, |ui| {
        ui.set_width(WIDTH.min(context.content_rect().width() * 0.85));
        ui.heading("Your work has not been kept");
        ui.label(zeddy_basic::text::printable(cause));
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            let save = ui.button("Save it elsewhere…");
            if !focus::has_focused_widget(context) {
                save.request_focus();
            }
            if save.clicked() {
                let request = FileRequest::save("Save your work", WORK_FILE);
                actions.choose_file(request, |path, actions| {
                    actions.ask(Command::Answer(Answer::SaveAs(path)))
                });
            }
            if ui.button("Keep Zeddy open").clicked() {
                ui.close();
            }
            if ui.button("Quit and lose it").clicked() {
                actions.ask(Command::Answer(Answer::QuitAnyway));
            }
        });
    });
    if response.should_close() {
        actions.ask(Command::Answer(Answer::Stay));
    }
}
