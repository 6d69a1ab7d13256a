//! What is in the game's slots, and buttons for them and for snapshot files.

use std::time::SystemTime;

use egui::{Button, ScrollArea, Sense, Ui, Vec2, vec2};
use zeddy_session::{SNAPSHOT_EXTENSION, Slot};

use super::slots::{Command, Preview};
use crate::action::Actions;
use crate::host::FileRequest;
use crate::pane::{Pane, State};
use crate::thumbnails::{Thumbnails, age};
use crate::{theme, widgets};

const PICTURE: Vec2 = vec2(128.0, 96.0);

#[derive(Default)]
pub(crate) struct SavesPane {
    /// False after the pane has been hidden, since another window may have saved meanwhile.
    has_asked: bool,
    thumbnails: Thumbnails,
}

impl Pane for SavesPane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let slots = &state.services.slots;
        if !self.has_asked || slots.previews.is_empty() {
            self.has_asked = true;
            actions.ask(Command::Preview);
        }
        show_file_buttons(ui, actions);
        let Some(((game, own), others)) = slots.previews.split_first() else {
            return;
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            match game.and(state.cassette()) {
                Some(cassette) => widgets::section(ui, &format!("Slots for {}", cassette.name)),
                None => widgets::section(ui, "Slots for programs with no tape"),
            }
            for (slot, preview) in own.iter().enumerate() {
                self.show_slot(ui, preview, |ui| {
                    show_controls(ui, slot, preview, state, actions)
                });
            }
            for &(game, ref previews) in others {
                let is_used = |(it, _): &(&Preview, usize)| !matches!(it, Preview::Empty);
                for (preview, number) in previews.iter().zip(1..).filter(is_used) {
                    self.show_slot(ui, preview, |ui| {
                        ui.label(match game {
                            Some(_) => {
                                format!("Slot {number} of a tape with the same first program")
                            }
                            None => format!("General slot {number}"),
                        });
                        ui.weak(remark(preview, state.date));
                        if ui.button("Restore").clicked() {
                            actions.ask(Command::RestoreOther(Slot { game, number }));
                        }
                    });
                }
            }
            ui.weak("To take back a mistake without saving, hold F2: it rewinds.");
        });
    }

    fn hide(&mut self) {
        self.has_asked = false;
    }
}

fn show_file_buttons(ui: &mut Ui, actions: &mut Actions) {
    ui.horizontal_wrapped(|ui| {
        if ui.button("Save to a file…").clicked() {
            let request = FileRequest::save("Save a snapshot", "snapshot.zxs");
            actions.save_as(request, |session| session.now().to_snapshot());
        }
        if ui.button("Restore from a file…").clicked() {
            let request = FileRequest::open("Open a snapshot", &[SNAPSHOT_EXTENSION]);
            actions.choose_file(request, |path, it| it.ask(Command::RestoreFile(path)));
        }
    });
}

fn show_controls(ui: &mut Ui, slot: usize, preview: &Preview, state: State, actions: &mut Actions) {
    let is_chosen = slot == state.services.slots.chosen;
    let mut label = format!("Slot {}", slot + 1);
    if is_chosen {
        label += ": F3 saves, F4 restores";
    }
    if ui.radio(is_chosen, label).clicked() {
        actions.ask(Command::Choose(slot));
    }
    ui.weak(remark(preview, state.date));
    ui.horizontal(|ui| {
        let is_empty = matches!(preview, Preview::Empty);
        for (label, is_enabled, command) in [
            ("Save", true, Command::Save),
            ("Restore", !is_empty, Command::Restore),
        ] {
            if ui.add_enabled(is_enabled, Button::new(label)).clicked() {
                actions.ask(Command::Choose(slot));
                actions.ask(command);
            }
        }
    });
}

fn remark(preview: &Preview, date: SystemTime) -> String {
    match preview {
        Preview::Empty => "Empty".to_owned(),
        Preview::Unusable(cause) => cause.clone(),
        Preview::Saved(_, Some(time)) => format!("Saved {}", age(*time, date)),
        Preview::Saved(_, None) => "Saved earlier".to_owned(),
    }
}

impl SavesPane {
    /// A card with the slot's picture, and something beside it.
    fn show_slot(&mut self, ui: &mut Ui, preview: &Preview, beside: impl FnOnce(&mut Ui)) {
        widgets::card(ui, |ui| {
            ui.horizontal_top(|ui| {
                let (rect, _) = ui.allocate_exact_size(PICTURE, Sense::hover());
                match preview {
                    Preview::Saved(picture, _) => self.thumbnails.paint(ui, rect, picture),
                    _ => _ = ui.painter().rect_filled(rect, 0.0, theme::BACKDROP),
                }
                ui.vertical(beside);
            })
        });
    }
}
