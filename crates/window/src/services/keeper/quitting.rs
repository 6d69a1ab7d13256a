//! Lets the window close only once the user's work is somewhere, or they have let it go.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::{Context, Frame, Id, Modal};
use zeddy_monitor::SNAPSHOT_EXTENSION;
use zeddy_tape::store_new;

use super::{Command, Keeper};
use crate::action::{Action, Actions, FileDialog};
use crate::at_exit::Finish;
use crate::files::failure;
use crate::focus;
use crate::ids::DialogId;
use crate::shared::Shared;

/// The name of the files that hold what could not be kept.
const STEM: &str = "zeddy-work";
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
    /// The window had to close, and the work is nowhere.
    Lost,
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
    pub(crate) fn obstacle(&self) -> Option<&str> {
        match &self.quitting {
            Quitting::Asking(cause) => Some(cause),
            _ => None,
        }
    }

    pub(crate) fn has_lost_work(&self) -> bool {
        self.quitting == Quitting::Lost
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
            Answer::Stay => self.quitting = Quitting::No,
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
    pub(super) fn close_unasked(&mut self, shared: &mut Shared) {
        if self.quitting != Quitting::Settled {
            let (work, _) = self.keep_everything(shared);
            let path = shared.preferences.save_folder().join(STEM);
            let saved = save_beside(&path, &work, &mut shared.actions);
            if shared.actions.report(saved).is_none() {
                self.quitting = Quitting::Lost;
            }
        }
    }

    fn quit(&mut self, shared: &mut Shared) {
        self.quitting = Quitting::Settled;
        shared.actions.push(Action::Quit);
    }

    /// Returns the work that could not be kept, the present machine first, and why not.
    fn keep_everything(&mut self, shared: &mut Shared) -> (Vec<Work>, Option<String>) {
        shared.session.set_aside_wrecked_program();
        self.keep_replaced(shared);
        let mut writer = self.writer.get_mut();
        writer.unwritten = Some(shared.session.as_left());
        writer.finish();
        let machines = writer.unwritten.iter().chain(&writer.stranded);
        let machines = machines.filter(|left| left.has_unsaved_work);
        let mut work: Vec<Work> = machines
            .map(|left| (left.checkpoint.to_bytes(), SNAPSHOT_EXTENSION))
            .collect();
        let mut failure = writer.failure.take();
        drop(writer);

        let mut text = self.text.get_mut();
        if let Err(cause) = text.write() {
            work.extend((!text.text.is_empty()).then(|| (text.text.clone().into_bytes(), "bas")));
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
            let notices = shared.session.take_notices().into_iter();
            notices.for_each(|notice| shared.actions.warn(notice));
            tell_place(path, &mut shared.actions);
            rest
        }
        _ => work,
    };
    save_beside(path, rest, &mut shared.actions)
}

fn save_beside(path: &Path, work: &[Work], actions: &mut Actions) -> Result<()> {
    for (contents, extension) in work {
        let wanted = path.with_extension(extension);
        let stored = fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| store_new(&wanted, contents))
            .map_err(|error| failure(&wanted, &error))?;
        tell_place(&stored, actions);
    }
    Ok(())
}

/// A warning reaches the terminal, which outlasts the window.
fn tell_place(path: &Path, actions: &mut Actions) {
    actions.warn(format_args!("Your work is saved as {}", path.display()));
}

/// Asks what is to become of the work.
pub(crate) fn show_question(context: &Context, obstacle: &str, actions: &mut Actions) {
    let modal = Modal::new(Id::new("quitting")).frame(Frame::window(&context.global_style()));
    let response = modal.show(context, |ui| {
        ui.set_width(WIDTH.min(context.content_rect().width() * 0.85));
        ui.heading("Your work has not been kept");
        ui.label(zeddy_basic::text::printable(obstacle));
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            let save = ui.button("Save it elsewhere…");
            if !focus::has_focused_widget(context) {
                save.request_focus();
            }
            if save.clicked() {
                actions.choose_file(FileDialog {
                    id: DialogId::SaveSnapshot,
                    title: "Save your work",
                    extensions: vec![SNAPSHOT_EXTENSION],
                    save_as: Some(format!("{STEM}.{SNAPSHOT_EXTENSION}")),
                    chosen: |path, actions| {
                        actions.ask::<Keeper>(Command::Answer(Answer::SaveAs(path)))
                    },
                });
            }
            if ui.button("Keep Zeddy open").clicked() {
                ui.close();
            }
            if ui.button("Quit and lose it").clicked() {
                actions.ask::<Keeper>(Command::Answer(Answer::QuitAnyway));
            }
        });
    });
    if response.should_close() {
        actions.ask::<Keeper>(Command::Answer(Answer::Stay));
    }
}
