//! What the library says of the chosen game: its facts, its files and its instructions.

use egui::{Button, Label, RichText, ScrollArea, Ui};
use zeddy_basic::text::printable;
use zeddy_library::Game;

use super::{Command, shelf, tile};
use crate::action::Actions;
use crate::cassette::file_name;
use crate::games::Record;
use crate::pane::State;
use crate::services::loading;
use crate::{theme, thumbnails, widgets};

/// No more copies than this are named.
const MOST_COPIES: usize = 8;

pub(super) fn show(ui: &mut Ui, game: &Game, state: State, actions: &mut Actions) {
    let browser = &state.services.library;
    ui.heading(printable(&game.title));
    ui.horizontal_wrapped(|ui| {
        if ui.add(Button::new("▶ Play").selected(true)).clicked() {
            actions.ask(Command::Play);
        }
        if tile::lacks_rom(game, state.session.setup()) && ui.button("Choose a ROM…").clicked() {
            loading::choose_rom(actions);
        }
    });
    let area = ScrollArea::vertical()
        .id_salt(&game.path)
        .auto_shrink(false);
    area.show(ui, |ui| {
        match game.error() {
            Some(cause) => ui.colored_label(theme::ERROR, printable(cause)),
            None => ui.label(tile::tags(game).join(" · ")),
        };
        if let Some(name) = &game.name_on_tape {
            ui.label(format!("Its name on the tape is {}", printable(name)));
        }
        if let Some(time) = browser.shelf.record(game).and_then(Record::played) {
            ui.label(format!("Played {}", thumbnails::age(time, state.date)));
        }
        show_files(ui, game, state);
        if let (path, Some((name, text))) = &browser.instructions
            && *path == game.path
        {
            widgets::section(ui, &file_name(name));
            let rows = text
                .lines()
                .map(|row| printable(&row.replace('\t', "    ")));
            let text = RichText::new(Vec::from_iter(rows).join("\n")).monospace();
            ui.add(Label::new(text).wrap());
        }
    });
}

fn show_files(ui: &mut Ui, game: &Game, state: State) {
    let browser = &state.services.library;
    let copies = Vec::from_iter(browser.games().iter().filter(|it| shelf::is_same(it, game)));
    if copies.len() > 1 {
        ui.label(format!("{} identical copies:", copies.len()));
    }
    for copy in copies.iter().take(MOST_COPIES) {
        let inside = browser
            .library
            .as_ref()
            .and_then(|it| copy.path.strip_prefix(it.root()).ok());
        ui.weak(printable(&inside.unwrap_or(&copy.path).to_string_lossy()));
    }
}
