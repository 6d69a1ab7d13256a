//! The library's pane: a search box, and a grid of pictures.

use egui::{
    Align, Button, Id, Key, Layout, Modifiers, ProgressBar, Rect, ScrollArea, TextEdit, Ui, vec2,
};
use zeddy_library::Library;

use super::shelf::Filter;
use super::tile::{CAPTION_HEIGHT, Tile};
use super::{Browser, Command};
use crate::action::Actions;
use crate::cassette::file_name;
use crate::host::FileRequest;
use crate::pane::{Pane, State, store_changed};
use crate::thumbnails::Thumbnails;
use crate::{focus, widgets};

const NARROWEST_TILE: f32 = 132.0;
/// A wide pane gets larger pictures, which can be seen from a sofa.
const MOST_COLUMNS: usize = 6;
const GAP: f32 = 8.0;
const PICTURE_SHAPE: f32 = 3.0 / 4.0;

const INVITATION: &str = "Choose a folder of ZX81 programs, or open a zip of many. Zeddy runs each \
    for a moment to take its picture and learn what it needs. Nothing is written into the folder.";

#[derive(Default)]
pub(crate) struct LibraryPane {
    thumbnails: Thumbnails,
    /// The browser's count of moves when the grid last followed it.
    moves: u64,
}

impl Pane for LibraryPane {
    fn is_offered(&self, state: State) -> bool {
        !state.services.library.is_absent
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let browser = &state.services.library;
        let Some(library) = &browser.library else {
            if !browser.has_tried_last {
                actions.ask(Command::OpenLast);
            }
            widgets::card(ui, |ui| {
                ui.label(INVITATION);
                show_folder_button(ui, "Choose a folder…", actions);
            });
            return;
        };
        if state.has_keyboard && !focus::has_dialog(ui) {
            read_keys(ui, browser, actions);
        }
        show_search(ui, browser, state.has_keyboard, actions);
        show_filters(ui, browser, actions);
        show_progress(ui, browser, library, actions);
        if browser.shelf.shown.is_empty() {
            ui.weak(why_empty(browser, library));
        } else {
            self.show_grid(ui, state, actions);
        }
    }

    fn hide(&mut self) {
        self.thumbnails = Thumbnails::default();
    }

    fn reads_keys(&self) -> bool {
        true
    }
}

impl LibraryPane {
    fn show_grid(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let browser = &state.services.library;
        let shelf = &browser.shelf;
        let width = ui.available_width() - ui.spacing().scroll.allocated_width() + GAP;
        let columns = ((width / (NARROWEST_TILE + GAP)) as usize).clamp(1, MOST_COLUMNS);
        let tile_width = (width / columns as f32 - GAP).floor().max(1.0);
        let picture_height = (tile_width * PICTURE_SHAPE).round();
        let size = vec2(tile_width, picture_height + CAPTION_HEIGHT);
        let pitch = size + vec2(GAP, GAP);
        let area = ScrollArea::vertical().auto_shrink(false).animated(false);
        area.show_viewport(ui, |ui, viewport| {
            ui.set_height(shelf.shown.len().div_ceil(columns) as f32 * pitch.y - GAP);
            let corner = ui.max_rect().min.round();
            let rect_of = |place: usize| {
                let cell = vec2((place % columns) as f32, (place / columns) as f32);
                Rect::from_min_size(corner + cell * pitch, size)
            };
            if store_changed(&mut self.moves, browser.moves) {
                ui.scroll_to_rect(rect_of(shelf.chosen), None);
            }
            let rows = [
                viewport.top() / pitch.y,
                (viewport.bottom() / pitch.y).ceil(),
            ];
            let [first, end] = rows.map(|row| (row as usize * columns).min(shelf.shown.len()));
            if browser.in_sight != (first..end, columns) {
                actions.ask(Command::InSight(first..end, columns));
            }
            for place in first..end {
                let game = &browser.games()[shelf.shown[place]];
                let tile = Tile {
                    game,
                    record: shelf.record(game),
                    date: state.date,
                    is_chosen: state.has_keyboard && place == shelf.chosen,
                    rect: rect_of(place),
                };
                if let Some(command) = tile.show(ui, ui.id().with(place), &mut self.thumbnails) {
                    actions.ask(Command::Choose(place));
                    actions.ask(command);
                }
            }
        });
    }
}

/// Takes the keys that move and start before the search box can have them.
fn read_keys(ui: &mut Ui, browser: &Browser, actions: &mut Actions) {
    let row = browser.in_sight.1 as isize;
    let page = browser.in_sight.0.len() as isize;
    let page = (page - row).max(row);
    let meaning = |key, modifiers: Modifiers| match key {
        Key::ArrowLeft => Some(Command::Move(-1)),
        Key::ArrowRight => Some(Command::Move(1)),
        Key::ArrowUp => Some(Command::Move(-row)),
        Key::ArrowDown => Some(Command::Move(row)),
        Key::PageUp => Some(Command::Move(-page)),
        Key::PageDown => Some(Command::Move(page)),
        Key::Home => Some(Command::Move(isize::MIN)),
        Key::End => Some(Command::Move(isize::MAX)),
        Key::Tab => Some(Command::Filter(browser.shelf.filter.next())),
        Key::D if modifiers.command => Some(Command::ToggleFavourite),
        Key::Enter => Some(Command::Play),
        _ => None,
    };
    // egui would also move its focus for Tab and the arrows, until the search box has settled.
    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    let is_left_for_box = |event: &egui::Event| {
        if let Some((key, modifiers)) = focus::key_press(event)
            && let Some(command) = meaning(key, modifiers)
        {
            actions.ask(command);
            return false;
        }
        true
    };
    ui.input_mut(|input| input.events.retain(is_left_for_box));
}

fn show_search(ui: &mut Ui, browser: &Browser, has_keyboard: bool, actions: &mut Actions) {
    let (id, mut query) = (Id::new("library search"), browser.shelf.query.clone());
    if has_keyboard && !focus::has_focused_widget(ui) && !focus::has_dialog(ui) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let field = TextEdit::singleline(&mut query).id(id).lock_focus(true);
    let field = field.hint_text("Search for a title, a folder, hi-res, colour…");
    let response = ui.add(field.margin(6).desired_width(f32::INFINITY));
    if response.changed() {
        actions.ask(Command::Search(query));
    }
    if response.is_pointer_button_down_on() && !has_keyboard {
        actions.ask(Command::Browse);
    } else if !has_keyboard {
        response.surrender_focus();
    }
}

fn show_filters(ui: &mut Ui, browser: &Browser, actions: &mut Actions) {
    ui.horizontal_wrapped(|ui| {
        for (filter, name) in Filter::ALL {
            if widgets::choice(ui, name, filter == browser.shelf.filter) {
                actions.ask(Command::Filter(filter));
            }
        }
    });
}

fn show_progress(ui: &mut Ui, browser: &Browser, library: &Library, actions: &mut Actions) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            show_folder_button(ui, "🗁 Folder…", actions);
            if widgets::hinted(ui, Button::new("⟳"), "Look for new and changed files") {
                actions.ask(Command::Rescan);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let (shown, all) = (browser.shelf.shown.len(), library.games().len());
                let folder = file_name(library.root());
                if let Some((done, total)) = library.progress() {
                    let bar =
                        ProgressBar::new(done as f32 / total.max(1) as f32).desired_height(18.0);
                    ui.add(bar.text(format!("{done} of {total} tried")));
                } else if shown == all {
                    widgets::weak_line(ui, format!("{all} in {folder}"));
                } else {
                    widgets::weak_line(ui, format!("{shown} of {all} in {folder}"));
                }
            });
        });
    });
}

fn show_folder_button(ui: &mut Ui, label: &str, actions: &mut Actions) {
    if ui.button(label).clicked() {
        let request = FileRequest::folder("Choose a folder of games");
        actions.choose_file(request, |path, it| it.ask(Command::Open(path)));
    }
}

fn why_empty(browser: &Browser, library: &Library) -> &'static str {
    match browser.shelf.filter {
        _ if library.games().is_empty() && library.progress().is_some() => "Looking for programs…",
        _ if library.games().is_empty() => "There are no ZX81 programs here.",
        _ if !browser.shelf.query.is_empty() => "Nothing matches.",
        Filter::Favourites => "Click the star on a game, or press Ctrl+D, to keep it here.",
        _ => "The games that you play are kept here.",
    }
}
