//! A file browser inside the window, for desktops that have no dialog of their own.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use egui::{Align, Button, Frame, Id, Key, Label, Layout, Modal, ScrollArea, TextEdit, Ui};

use super::{FileRequest, expand_home};
use crate::window::theme;

const WIDTH: f32 = 520.0;
const LIST_HEIGHT: f32 = 300.0;
/// The height of all but the list.
const SURROUND_HEIGHT: f32 = 240.0;

pub(super) enum Verdict {
    Undecided,
    Cancelled,
    Chosen(PathBuf),
}

/// In this order, folders sort before files.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    sort_key: String,
    path: PathBuf,
}

pub(super) struct Browser {
    folder: PathBuf,
    entries: Vec<Entry>,
    /// A name in `folder`, or a whole path.
    typed: String,
    shows_all_files: bool,
    complaint: Option<String>,
    /// An existing file that the user has been warned about.
    replaceable: Option<PathBuf>,
}

impl Browser {
    pub(super) fn new(request: &FileRequest, folder: &Path) -> Self {
        let mut browser = Self {
            folder: folder.into(),
            entries: Vec::new(),
            typed: request.save_as.clone().unwrap_or_default(),
            shows_all_files: request.extensions.is_empty(),
            complaint: None,
            replaceable: None,
        };
        browser.enter(folder, request);
        browser
    }

    pub(super) fn show(&mut self, context: &egui::Context, request: &FileRequest) -> Verdict {
        let room = context.content_rect().size();
        let modal =
            Modal::new(Id::new("file browser")).frame(Frame::window(&context.global_style()));
        let response = modal.show(context, |ui| {
            ui.set_width(WIDTH.min(room.x * 0.8));
            ui.heading(request.title);
            self.show_folder(ui, request);
            let height = (room.y - SURROUND_HEIGHT).clamp(40.0, LIST_HEIGHT);
            let clicked = self.show_entries(ui, height);
            let verdict = self.show_name_and_buttons(ui, request);
            clicked.map_or(verdict, |path| self.choose(path, request))
        });
        match response.should_close() {
            true => Verdict::Cancelled,
            false => response.inner,
        }
    }

    fn show_folder(&mut self, ui: &mut Ui, request: &FileRequest) {
        ui.horizontal(|ui| {
            let parent = self.folder.parent().map(PathBuf::from);
            for (label, folder) in [("↑ Up", parent), ("Home", std::env::home_dir())] {
                if ui
                    .add_enabled(folder.is_some(), Button::new(label))
                    .clicked()
                    && let Some(folder) = folder
                {
                    self.enter(&folder, request);
                }
            }
            ui.add(Label::new(self.folder.to_string_lossy()).truncate());
        });
    }

    /// Returns the entry that was clicked.
    fn show_entries(&self, ui: &mut Ui, height: f32) -> Option<PathBuf> {
        let mut clicked = None;
        let well = Frame::new().fill(theme::BACKDROP).inner_margin(4);
        well.corner_radius(theme::CORNER).show(ui, |ui| {
            ui.set_height(height);
            ui.spacing_mut().item_spacing.y = 0.0;
            let row_height = ui.spacing().interact_size.y;
            let list = ScrollArea::vertical()
                .id_salt(&self.folder)
                .auto_shrink(false);
            list.show_rows(ui, row_height, self.entries.len(), |ui, rows| {
                if self.entries.is_empty() {
                    ui.weak("No files of this kind here.");
                }
                ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                    for entry in &self.entries[rows] {
                        let icon = if entry.is_file { "🖹" } else { "🗀" };
                        let name = entry.path.file_name().unwrap_or_default().display();
                        let row = Button::selectable(false, format!("{icon}  {name}"));
                        if ui.add(row.truncate()).clicked() {
                            clicked = Some(entry.path.clone());
                        }
                    }
                });
            });
        });
        clicked
    }

    fn show_name_and_buttons(&mut self, ui: &mut Ui, request: &FileRequest) -> Verdict {
        let field = TextEdit::singleline(&mut self.typed)
            .hint_text("Type a name or a path")
            .desired_width(f32::INFINITY)
            .margin(6);
        let field = ui.add(field);
        let mut is_confirmed =
            field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if let Some(complaint) = &self.complaint {
            ui.colored_label(theme::AMBER, complaint);
        }

        let mut verdict = Verdict::Undecided;
        ui.horizontal(|ui| {
            if ui
                .checkbox(&mut self.shows_all_files, "All files")
                .changed()
            {
                self.enter(&self.folder.clone(), request);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                is_confirmed |= ui.button(self.action(request)).clicked();
                if ui.button("Cancel").clicked() {
                    verdict = Verdict::Cancelled;
                }
            });
        });
        match is_confirmed {
            true => self.choose(self.typed_path(), request),
            false => verdict,
        }
    }

    fn action(&self, request: &FileRequest) -> &'static str {
        match request.save_as {
            None => "Open",
            Some(_) if self.replaceable == Some(self.typed_path()) => "Replace",
            Some(_) => "Save",
        }
    }

    fn typed_path(&self) -> PathBuf {
        self.folder.join(expand_home(self.typed.trim()))
    }

    fn choose(&mut self, path: PathBuf, request: &FileRequest) -> Verdict {
        let is_saving = request.save_as.is_some();
        if path.is_dir() {
            if path == self.typed_path() {
                self.typed = request.save_as.clone().unwrap_or_default();
            }
            self.enter(&path, request);
        } else if !is_saving && !path.exists() {
            self.complaint = Some(format!("There is no {}.", path.display()));
        } else if is_saving && path.exists() && self.replaceable.as_ref() != Some(&path) {
            self.complaint = Some(format!("{} exists. Replace it?", path.display()));
            let name = path.strip_prefix(&self.folder).unwrap_or(&path);
            self.typed = name.to_string_lossy().into();
            self.replaceable = Some(path);
        } else {
            return Verdict::Chosen(path);
        }
        Verdict::Undecided
    }

    fn enter(&mut self, folder: &Path, request: &FileRequest) {
        let extensions = (!self.shows_all_files).then_some(request.extensions);
        match list(folder, extensions) {
            Ok(entries) => {
                self.folder = folder.into();
                self.entries = entries;
                self.complaint = None;
            }
            Err(cause) => self.complaint = Some(format!("{}: {cause}", folder.display())),
        }
    }
}

fn list(folder: &Path, extensions: Option<&[&str]>) -> io::Result<Vec<Entry>> {
    let is_wanted = |entry: &Entry| {
        let extension = entry.sort_key.rsplit('.').next().unwrap_or_default();
        let is_listed = extensions.is_none_or(|wanted| wanted.contains(&extension));
        !entry.sort_key.starts_with('.') && (is_listed || !entry.is_file)
    };
    let mut entries: Vec<_> = fs::read_dir(folder)?
        .flatten()
        .map(|entry| Entry {
            is_file: !entry.path().is_dir(),
            sort_key: entry.file_name().to_string_lossy().to_lowercase(),
            path: entry.path(),
        })
        .filter(is_wanted)
        .collect();
    entries.sort();
    Ok(entries)
}
