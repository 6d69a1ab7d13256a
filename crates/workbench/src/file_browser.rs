//! A file dialog inside the workbench, for a host that has none of its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Button, Context, Key, Label, ModalResponse, TextEdit, Ui, Vec2, vec2};
use zeddy_basic::text::printable;
use zeddy_host::Files;

use crate::cassette::file_name;
use crate::file_chooser::expand_home;
use crate::host::{FilePurpose, FileRequest, Host};
use crate::shared::{Shared, failure};
use crate::{focus, theme, widgets};

/// The room for the list of files, if the window has that much.
const LIST_SIZE: Vec2 = vec2(680.0, 320.0);

struct Entry {
    path: PathBuf,
    name: String,
    is_folder: bool,
}

pub(crate) struct FileBrowser {
    files: Arc<dyn Files>,
    host: Host,
    /// Its folder is the one on show.
    request: FileRequest,
    /// Folders first, and then by name.
    entries: Vec<Entry>,
    /// Whether hidden files, and those with other extensions, are shown too.
    shows_all: bool,
    /// A name or a path. Unless the file is to be saved, it also narrows the list.
    typed: String,
    /// A place among the entries that are shown.
    selected: Option<usize>,
    complaint: Option<String>,
    /// The file that the user has been warned of, and may now save over.
    replaceable: Option<PathBuf>,
}

impl FileBrowser {
    pub(crate) fn new(request: FileRequest, shared: &Shared) -> Self {
        let folder = request.folder.clone();
        let mut browser = Self {
            files: shared.files(),
            host: shared.host.clone(),
            request,
            entries: Vec::new(),
            shows_all: false,
            typed: String::new(),
            selected: None,
            complaint: None,
            replaceable: None,
        };
        browser.enter(&folder);
        browser
    }

    fn enter(&mut self, folder: &Path) {
        // A name to save under stays as it is, unless it was the name of this folder.
        self.typed = match &self.request.purpose {
            FilePurpose::Save(name)
                if self.typed.is_empty() || self.files.is_folder(&self.typed_path()) =>
            {
                name.to_owned()
            }
            FilePurpose::Save(_) => self.typed.clone(),
            _ => String::new(),
        };
        let files = &self.files;
        let folder = files.real_path(folder).unwrap_or_else(|_| folder.into());
        let paths = files.list(&folder);
        let error = paths.as_ref().err();
        self.complaint = error.map(|error| failure(&folder, error).to_string());
        let entry = |path: PathBuf| Entry {
            name: file_name(&path),
            is_folder: files.is_folder(&path),
            path,
        };
        self.entries = paths.into_iter().flatten().map(entry).collect();
        self.entries
            .sort_by_cached_key(|it| (!it.is_folder, it.name.to_lowercase()));
        (self.request.folder, self.selected) = (folder, None);
    }

    fn is_saving(&self) -> bool {
        matches!(self.request.purpose, FilePurpose::Save(_))
    }

    fn shown(&self) -> Vec<&Entry> {
        let (wanted, typed) = (&self.request.extensions, self.typed.to_lowercase());
        let is_shown = |entry: &&Entry| {
            let extension = entry.path.extension().unwrap_or_default();
            let has_extension = wanted.iter().any(|it| extension.eq_ignore_ascii_case(it));
            let is_usual = !entry.name.starts_with('.')
                && (entry.is_folder || wanted.is_empty() || has_extension);
            (is_usual || self.shows_all)
                && (entry.is_folder || self.request.purpose != FilePurpose::Folder)
                && (self.is_saving() || entry.name.to_lowercase().contains(&typed))
        };
        self.entries.iter().filter(is_shown).collect()
    }

    fn typed_path(&self) -> PathBuf {
        let typed = expand_home(self.typed.trim(), &self.host);
        self.request.folder.join(typed).components().collect()
    }

    /// What Enter means: the selected entry, or the typed path, or else the first entry that matches.
    fn target(&self) -> PathBuf {
        let typed = self.typed_path();
        let place = match self.selected {
            Some(place) => place,
            None if self.is_saving() || self.files.exists(&typed) => return typed,
            None => 0,
        };
        self.shown().get(place).map_or(typed, |it| it.path.clone())
    }

    /// Goes into a folder, or returns a file that will do as the answer.
    fn open(&mut self, path: PathBuf) -> Option<PathBuf> {
        let (files, name) = (&self.files, file_name(&path));
        if files.is_folder(&path) {
            self.enter(&path);
        } else if !self.is_saving() && !files.exists(&path) {
            self.complaint = Some(format!("There is no {name} here."));
        } else if self.is_saving()
            && files.exists(&path)
            && self.replaceable.as_ref() != Some(&path)
        {
            self.complaint = Some(format!("{name} exists. Save again to replace it."));
            self.replaceable = Some(path);
        } else {
            return Some(path);
        }
        None
    }

    fn make_folder(&mut self) {
        let path = self.typed_path();
        match self.files.make_folder(&path) {
            Ok(()) => self.enter(&path),
            Err(error) => self.complaint = Some(failure(&path, &error).to_string()),
        }
    }

    /// The response holds the path, once the user has chosen one.
    pub(crate) fn show(&mut self, context: &Context) -> ModalResponse<Option<PathBuf>> {
        let size = LIST_SIZE.min(context.content_rect().size() * vec2(0.85, 0.5));
        widgets::modal("file browser", context).show(context, |ui| {
            ui.set_width(size.x);
            ui.heading(self.request.title);
            ui.horizontal(|ui| self.show_places(ui));
            let double_clicked = self.show_list(ui, size.y);
            let is_entered = self.show_name(ui);
            // With nothing to go into, Enter chooses the folder that is on show.
            let is_at_answer = self.selected.is_none() && self.typed.is_empty();
            let is_confirmed = ui.horizontal_wrapped(|ui| self.show_buttons(ui)).inner;
            ui.colored_label(theme::ERROR, self.complaint.as_deref().unwrap_or_default());
            let wants_folder = self.request.purpose == FilePurpose::Folder;
            if wants_folder && (is_confirmed || is_entered && is_at_answer) {
                Some(self.target())
            } else if double_clicked || is_entered || is_confirmed {
                ui.request_repaint();
                self.open(self.target())
            } else {
                None
            }
        })
    }

    fn show_places(&mut self, ui: &mut Ui) {
        let folder = self.request.folder.clone();
        for (label, place) in [
            ("⏶ Up", folder.parent().map(Path::to_owned)),
            ("Home", self.host.home_folder.clone()),
            ("Starting folder", Some(self.host.documents_folder.clone())),
        ] {
            let button = ui.add_enabled(place.is_some(), Button::new(label));
            if button.clicked()
                && let Some(place) = place
            {
                self.enter(&place);
            }
        }
        ui.add(Label::new(printable(&folder.to_string_lossy())).truncate());
    }

    /// Returns whether the selected entry was double-clicked.
    fn show_list(&mut self, ui: &mut Ui, height: f32) -> bool {
        let (shown, mut selected) = (self.shown(), self.selected);
        let row_height = ui.spacing().interact_size.y;
        ui.spacing_mut().item_spacing.y = 2.0;
        let area = widgets::scroll_area_of_height(height).auto_shrink(false);
        let mut area = area.id_salt(&self.request.folder);
        for step in focus::take_arrow_steps(ui) {
            let place = selected.map_or(0, |it: usize| it.saturating_add_signed(step));
            let place = place.min(shown.len().saturating_sub(1));
            let top = place as f32 * (row_height + ui.spacing().item_spacing.y);
            area = area.vertical_scroll_offset((top - height / 2.0).max(0.0));
            selected = Some(place);
        }
        let mut is_double_clicked = false;
        area.show_rows(ui, row_height, shown.len(), |ui, places| {
            for place in places {
                let entry = shown[place];
                let icon = if entry.is_folder { '🗀' } else { '🗋' };
                let label = format!("{icon} {}", entry.name);
                let row = Button::selectable(selected == Some(place), label).truncate();
                let row = ui.add(row.right_text("").min_size(vec2(ui.available_width(), 0.0)));
                if row.clicked() {
                    selected = Some(place);
                }
                is_double_clicked |= row.double_clicked();
            }
        });
        self.selected = selected;
        ui.spacing_mut().item_spacing.y = 8.0;
        is_double_clicked
    }

    /// Returns whether Enter was pressed in the box.
    fn show_name(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.typed).return_key(None);
        let field = field.hint_text("A name, part of one, or a path").margin(6);
        let response = ui.add(field.desired_width(f32::INFINITY));
        if !focus::has_focused_widget(ui) {
            response.request_focus();
        }
        if response.changed() {
            (self.selected, self.complaint) = (None, None);
        }
        response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    /// Returns whether the first button, which gives the answer, was clicked.
    fn show_buttons(&mut self, ui: &mut Ui) -> bool {
        let confirm = ui.button(match self.request.purpose {
            FilePurpose::Open => "Open",
            FilePurpose::Save(_) => "Save",
            FilePurpose::Folder => "Choose this folder",
        });
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        if self.is_saving() && ui.button("Make a folder of this name").clicked() {
            self.make_folder();
        }
        if ui.checkbox(&mut self.shows_all, "All files").changed() {
            self.selected = None;
        }
        confirm.clicked()
    }
}
