//! What is in the quick slots, and buttons for them and for snapshot files.

use std::time::SystemTime;

use egui::{Button, Image, ScrollArea, Sense, TextureHandle, Ui, Vec2, vec2};
use zeddy_monitor::{SNAPSHOT_EXTENSION, Session};

use super::picture;
use super::slots::{Command, SLOTS, Slots, slot_path};
use crate::action::{Actions, FileDialog};
use crate::ids::DialogId;
use crate::pane::{Pane, State, store_changed};
use crate::{theme, widgets};

const THUMBNAIL: Vec2 = vec2(128.0, 96.0);

/// What is in a slot.
enum Preview {
    Empty,
    Unusable(String),
    Saved {
        picture: TextureHandle,
        time: Option<SystemTime>,
    },
}

#[derive(Default)]
pub(crate) struct SnapshotsPane {
    saves: u64,
    /// Read when they are first drawn, and again after each save or absence.
    previews: [Option<Preview>; SLOTS],
}

impl SnapshotsPane {
    fn show_slot(&mut self, ui: &mut Ui, slot: usize, state: State, actions: &mut Actions) {
        let preview = self.previews[slot].get_or_insert_with(|| preview(ui, slot, state.session));
        let remark = match preview {
            Preview::Empty => "Empty".to_owned(),
            Preview::Unusable(cause) => cause.clone(),
            Preview::Saved { time, .. } => format!("Saved {}", age(*time)),
        };
        let is_empty = matches!(preview, Preview::Empty);
        let (rect, _) = ui.allocate_exact_size(THUMBNAIL, Sense::hover());
        match preview {
            Preview::Saved { picture, .. } => Image::new(&*picture).paint_at(ui, rect),
            _ => _ = ui.painter().rect_filled(rect, 0.0, theme::BACKDROP),
        }
        ui.vertical(|ui| {
            let is_chosen = slot == state.service::<Slots>().chosen;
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
            ui.weak(remark);
            ui.horizontal(|ui| {
                if ui.button("Save").clicked() {
                    actions.ask::<Slots>(Command::Choose(slot));
                    actions.ask::<Slots>(Command::Save);
                }
                if ui.add_enabled(!is_empty, Button::new("Restore")).clicked() {
                    actions.ask::<Slots>(Command::Choose(slot));
                    actions.ask::<Slots>(Command::Restore);
                }
            });
        });
    }
}

impl Pane for SnapshotsPane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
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
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for slot in 0..SLOTS {
                widgets::card(ui, |ui| {
                    ui.horizontal_top(|ui| self.show_slot(ui, slot, state, actions))
                });
            }
            ui.weak("To take back a mistake without a snapshot, hold F2: it rewinds.");
        });
    }

    fn watch(&mut self, state: State) -> bool {
        let has_saved = store_changed(&mut self.saves, state.service::<Slots>().saves);
        if has_saved {
            self.hide();
        }
        has_saved
    }

    fn hide(&mut self) {
        self.previews = Default::default();
    }
}

fn preview(ui: &Ui, slot: usize, session: &Session) -> Preview {
    let Some(path) = slot_path(slot).ok().filter(|path| path.exists()) else {
        return Preview::Empty;
    };
    match session.read_state(&path) {
        Ok(checkpoint) => {
            let machine = checkpoint.machine();
            Preview::Saved {
                picture: picture::texture(
                    ui.ctx(),
                    picture::of_television(machine.picture(), machine),
                ),
                time: path.metadata().and_then(|file| file.modified()).ok(),
            }
        }
        Err(error) => Preview::Unusable(error.to_string()),
    }
}

fn age(time: Option<SystemTime>) -> String {
    const MINUTE: u64 = 60;
    const HOUR: u64 = 60 * MINUTE;
    const DAY: u64 = 24 * HOUR;
    let Some(age) = time.and_then(|time| time.elapsed().ok()) else {
        return "earlier".to_owned();
    };
    let mut units = [(DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")]
        .into_iter()
        .map(|(length, name)| (age.as_secs() / length, name));
    match units.find(|&(count, _)| count > 0) {
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
        None => "just now".to_owned(),
    }
}
