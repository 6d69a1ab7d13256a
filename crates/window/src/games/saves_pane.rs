//! What is in the game's slots, and buttons for them and for snapshot files.

use std::time::SystemTime;

use egui::{Button, ScrollArea, Sense, Ui, Vec2, vec2};
use zeddy_monitor::{GameId, SNAPSHOT_EXTENSION, Session, Thumbnail};

use super::KeyMap;
use super::slots::{Command, SLOTS, Slots, slot_path};
use crate::action::{Actions, FileDialog};
use crate::ids::DialogId;
use crate::pane::{Pane, State, store_changed};
use crate::thumbnails::{Thumbnails, age};
use crate::{theme, widgets};

const PICTURE: Vec2 = vec2(128.0, 96.0);

/// What is in a slot.
enum Preview {
    Empty,
    Unusable(String),
    Saved(Thumbnail, Option<SystemTime>),
}

#[derive(Default)]
pub(crate) struct SavesPane {
    /// The game and the count of saves for which the previews were read.
    read_for: (Option<GameId>, u64),
    /// The game's slots, and then the others that it may use. They are read again after each absence too.
    previews: Option<Vec<(Option<GameId>, [Preview; SLOTS])>>,
    thumbnails: Thumbnails,
}

impl Pane for SavesPane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        self.watch(state);
        let (game, chosen) = (self.read_for.0, state.service::<Slots>().chosen);
        let previews = self.previews.get_or_insert_with(|| {
            let read = |game| std::array::from_fn(|slot| preview(game, slot, state.session));
            let games = [game, game.and_then(GameId::first_part)]
                .into_iter()
                .flatten();
            let games = games.map(Some).chain([None]);
            games.map(|game| (game, read(game))).collect()
        });
        let ((_, own), others) = (&previews[0], &previews[1..]);
        show_file_buttons(ui, actions);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let cassette = state.cassette().filter(|_| game.is_some());
            let title = cassette.map(|cassette| format!("Slots for {}", cassette.name));
            widgets::section(ui, title.as_deref().unwrap_or("General slots"));
            for (slot, preview) in own.iter().enumerate() {
                show_slot(ui, preview, &mut self.thumbnails, |ui| {
                    show_controls(ui, slot, slot == chosen, preview, actions)
                });
            }
            for (other, previews) in others {
                let is_used = |(_, it): &(usize, &Preview)| !matches!(it, Preview::Empty);
                for (slot, preview) in previews.iter().enumerate().filter(is_used) {
                    show_slot(ui, preview, &mut self.thumbnails, |ui| {
                        ui.label(match other {
                            Some(_) => format!("Slot {} of a tape that begins alike", slot + 1),
                            None => format!("General slot {}", slot + 1),
                        });
                        ui.weak(remark(preview));
                        if ui.button("Restore").clicked() {
                            actions.ask::<Slots>(Command::RestoreOther(*other, slot));
                        }
                    });
                }
            }
            ui.weak("To take back a mistake without a snapshot, hold F2: it rewinds.");
        });
    }

    fn watch(&mut self, state: State) -> bool {
        let now = (
            state.service::<KeyMap>().game,
            state.service::<Slots>().saves,
        );
        let has_changed = store_changed(&mut self.read_for, now);
        if has_changed {
            self.hide();
        }
        has_changed
    }

    fn hide(&mut self) {
        self.previews = None;
    }
}

fn show_file_buttons(ui: &mut Ui, actions: &mut Actions) {
    ui.horizontal_wrapped(|ui| {
        if ui.button("Save to a file…").clicked() {
            actions.choose_file(FileDialog {
                id: DialogId::SaveSnapshot,
                title: "Save a snapshot",
                extensions: vec![SNAPSHOT_EXTENSION],
                save_as: Some(format!("snapshot.{SNAPSHOT_EXTENSION}")),
                chosen: |path, actions| actions.ask::<Slots>(Command::SaveFile(path)),
            });
        }
        if ui.button("Restore from a file…").clicked() {
            actions.choose_file(FileDialog {
                id: DialogId::OpenSnapshot,
                title: "Open a snapshot",
                extensions: vec![SNAPSHOT_EXTENSION],
                save_as: None,
                chosen: |path, actions| actions.ask::<Slots>(Command::RestoreFile(path)),
            });
        }
    });
}

/// A card with the slot's picture, and something beside it.
fn show_slot(
    ui: &mut Ui,
    preview: &Preview,
    thumbnails: &mut Thumbnails,
    beside: impl FnOnce(&mut Ui),
) {
    widgets::card(ui, |ui| {
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(PICTURE, Sense::hover());
            match preview {
                Preview::Saved(picture, _) => thumbnails.paint(ui, rect, picture),
                _ => _ = ui.painter().rect_filled(rect, 0.0, theme::BACKDROP),
            }
            ui.vertical(beside);
        })
    });
}

fn show_controls(
    ui: &mut Ui,
    slot: usize,
    is_chosen: bool,
    preview: &Preview,
    actions: &mut Actions,
) {
    let keys = if is_chosen {
        ": F3 saves, F4 restores"
    } else {
        ""
    };
    if ui
        .radio(is_chosen, format!("Slot {}{keys}", slot + 1))
        .clicked()
    {
        actions.ask::<Slots>(Command::Choose(slot));
    }
    ui.weak(remark(preview));
    ui.horizontal(|ui| {
        let is_empty = matches!(preview, Preview::Empty);
        for (label, is_enabled, command) in [
            ("Save", true, Command::Save),
            ("Restore", !is_empty, Command::Restore),
        ] {
            if ui.add_enabled(is_enabled, Button::new(label)).clicked() {
                actions.ask::<Slots>(Command::Choose(slot));
                actions.ask::<Slots>(command);
            }
        }
    });
}

fn remark(preview: &Preview) -> String {
    match preview {
        Preview::Empty => "Empty".to_owned(),
        Preview::Unusable(cause) => cause.clone(),
        Preview::Saved(_, time) => format!("Saved {}", time.map_or("earlier".to_owned(), age)),
    }
}

fn preview(game: Option<GameId>, slot: usize, session: &Session) -> Preview {
    let Some(path) = slot_path(game, slot).ok().filter(|path| path.exists()) else {
        return Preview::Empty;
    };
    match session.read_state(&path) {
        Ok(checkpoint) => {
            let machine = checkpoint.machine();
            let picture = Thumbnail::of_picture(machine.picture(), machine.config().standard);
            Preview::Saved(
                picture,
                path.metadata().and_then(|file| file.modified()).ok(),
            )
        }
        Err(error) => Preview::Unusable(error.to_string()),
    }
}
