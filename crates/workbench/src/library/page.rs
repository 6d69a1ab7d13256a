//! The library's page: a search box, a grid of pictures, and beside that the chosen game.

use egui::{
    Align, Button, Frame, Id, Key, Layout, Modifiers, Panel, ProgressBar, Rect, ScrollArea,
    TextEdit, Ui, vec2,
};
use zeddy_library::Library;

use super::shelf::{Filter, Order};
use super::tile::{self, CAPTION_HEIGHT, Tile};
use super::{Browser, Command, details};
use crate::action::Actions;
use crate::cassette::file_name;
use crate::host::FileRequest;
use crate::pane::{State, store_changed};
use crate::thumbnails::Thumbnails;
use crate::{focus, theme, widgets};

/// The chosen game's share of the width, unless the page is narrower than this.
const DETAILS_SHARE: f32 = 0.3;
const LEAST_WIDTH_FOR_DETAILS: f32 = 600.0;
const NARROWEST_TILE: f32 = 132.0;
/// A wide page gets larger pictures, which can be seen from a sofa.
const MOST_COLUMNS: usize = 6;
const GAP: f32 = 8.0;
const PICTURE_SHAPE: f32 = 3.0 / 4.0;

const INVITATION: &str = "Choose a folder of ZX81 programs, or open a zip of many. Zeddy runs each \
    for a moment to take its picture and learn what it needs. Nothing is written into the folder.";

#[derive(Default)]
pub(crate) struct LibraryPage {
    thumbnails: Thumbnails,
    /// The browser's count of moves when the grid last followed it.
    moves: u64,
}

impl LibraryPage {
    /// Fills `ui`.
    pub(crate) fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let frame = Frame::new().fill(theme::PANEL).inner_margin(14);
        egui::CentralPanel::default()
            .frame(frame)
            .show_inside(ui, |ui| self.show_contents(ui, state, actions));
    }

    fn show_contents(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let browser = &state.services.library;
        if browser.library.is_some() && !focus::has_dialog(ui) {
            read_keys(ui, browser, actions);
        }
        ui.horizontal(|ui| {
            if ui.add(Button::new("⏴ Back").shortcut_text("Esc")).clicked() {
                actions.ask(Command::Leave);
            }
            ui.heading("Library");
            if browser.library.is_some() {
                show_search(ui, browser, actions);
            }
        });
        let Some(library) = &browser.library else {
            widgets::card(ui, |ui| {
                ui.label(INVITATION);
                show_folder_button(ui, "Choose a folder…", actions);
            });
            return;
        };
        ui.horizontal(|ui| {
            show_choices(ui, browser, actions);
            show_progress(ui, browser, library, state, actions);
        });
        let Some(game) = browser.shelf.game(browser.games()) else {
            ui.weak(why_empty(browser, library));
            return;
        };
        if ui.available_width() >= LEAST_WIDTH_FOR_DETAILS {
            let frame = Frame::new()
                .fill(theme::CARD)
                .inner_margin(12)
                .outer_margin(egui::Margin {
                    left: 8,
                    ..egui::Margin::ZERO
                });
            let side = Panel::right("chosen game")
                .resizable(false)
                .frame(frame)
                .show_separator_line(false);
            let side = side.exact_size((ui.available_width() * DETAILS_SHARE).round());
            side.show_inside(ui, |ui| details::show(ui, game, state, actions));
        }
        self.show_grid(ui, state, actions);
    }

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
                    lacks_rom: tile::lacks_rom(game, state.session.setup()),
                    is_chosen: place == shelf.chosen,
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
        Key::Tab if modifiers.shift => Some(Command::Order(browser.shelf.order.next())),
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

fn show_search(ui: &mut Ui, browser: &Browser, actions: &mut Actions) {
    let (id, mut query) = (Id::new("library search"), browser.shelf.query.clone());
    if !focus::has_focused_widget(ui) && !focus::has_dialog(ui) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let field = TextEdit::singleline(&mut query).id(id).lock_focus(true);
    let field =
        field.hint_text("Search for a title, a name on the tape, a folder, hi-res, colour…");
    let response = ui.add(field.margin(6).desired_width(f32::INFINITY));
    if response.changed() {
        actions.ask(Command::Search(query));
    }
}

fn show_choices(ui: &mut Ui, browser: &Browser, actions: &mut Actions) {
    for (filter, name) in Filter::ALL {
        if widgets::choice(ui, name, filter == browser.shelf.filter) {
            actions.ask(Command::Filter(filter));
        }
    }
    ui.add_space(10.0);
    ui.weak("Sort by");
    for (order, name) in Order::ALL {
        if widgets::choice(ui, name, order == browser.shelf.order) {
            actions.ask(Command::Order(order));
        }
    }
}

fn show_progress(
    ui: &mut Ui,
    browser: &Browser,
    library: &Library,
    state: State,
    actions: &mut Actions,
) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        show_folder_button(ui, "🗁 Folder…", actions);
        if widgets::hinted(ui, Button::new("⟳"), "Look for new and changed files") {
            actions.ask(Command::Rescan);
        }
        let bar = |done: f32, text| ProgressBar::new(done).desired_height(18.0).text(text);
        if let Some((name, done)) = state.services.loader.progress() {
            ui.add(bar(done, format!("Reading {name}")));
        } else if let Some((done, total)) = library.progress() {
            ui.add(bar(
                done as f32 / total.max(1) as f32,
                format!("{done} of {total} tried"),
            ));
        } else {
            let (shown, folder) = (browser.shelf.shown.len(), file_name(library.root()));
            widgets::weak_line(ui, format!("{shown} in {folder}"));
        }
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
