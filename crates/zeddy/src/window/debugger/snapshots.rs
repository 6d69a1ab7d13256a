//! Snapshots: four quick slots in the configuration folder, and files of the user's choosing.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use egui::{Button, Image, Key, Modifiers, ScrollArea, Sense, TextureHandle, Ui, Vec2, vec2};
use zeddy_monitor::{SNAPSHOT_EXTENSION, Session};

use super::picture;
use crate::options;
use crate::window::files::FileRequest;
use crate::window::host::Host;
use crate::window::pane::{Event, Hotkey, Pane};
use crate::window::{theme, widgets};

const SLOTS: usize = 4;
const SAVE_TITLE: &str = "Save a snapshot";
const LOAD_TITLE: &str = "Open a snapshot";
const SAVE: Hotkey = Hotkey::new(Modifiers::NONE, Key::F3, "Save to the quick slot");
const LOAD: Hotkey = Hotkey::new(Modifiers::NONE, Key::F4, "Restore from the quick slot");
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
pub(super) struct SnapshotsPane {
    /// The slot that the keys use.
    chosen: usize,
    /// Read when they are first drawn, and again after each save or absence.
    previews: [Option<Preview>; SLOTS],
}

impl SnapshotsPane {
    fn save_slot(&mut self, slot: usize, host: &mut Host) {
        let outcome = slot_path(slot).and_then(|path| {
            let folder = path.parent().unwrap_or(&path);
            std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
            Ok(host.session.save_state(&path)?)
        });
        if host.report(outcome).is_some() {
            host.tell(format!("Saved to slot {}; F4 restores it", slot + 1));
        }
        (self.chosen, self.previews[slot]) = (slot, None);
    }

    fn load_slot(&mut self, slot: usize, host: &mut Host) {
        self.chosen = slot;
        match host.report(slot_path(slot)) {
            Some(path) if path.exists() => load(&path, &format!("slot {}", slot + 1), host),
            Some(_) => host.tell(format!("Slot {} is empty; F3 saves to it", slot + 1)),
            None => {}
        }
    }

    fn show_slot(&mut self, ui: &mut Ui, slot: usize, host: &mut Host) {
        let preview = self.previews[slot].get_or_insert_with(|| preview(ui, slot, &host.session));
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
            let keys = if slot == self.chosen {
                ": F3 saves, F4 restores"
            } else {
                ""
            };
            ui.radio_value(&mut self.chosen, slot, format!("Slot {}{keys}", slot + 1));
            ui.weak(remark);
            ui.horizontal(|ui| {
                if ui.button("Save").clicked() {
                    self.save_slot(slot, host);
                }
                if ui.add_enabled(!is_empty, Button::new("Restore")).clicked() {
                    self.load_slot(slot, host);
                }
            });
        });
    }
}

impl Pane for SnapshotsPane {
    fn title(&self) -> &'static str {
        "Snapshots"
    }

    fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.horizontal_wrapped(|ui| {
            let extensions = &[SNAPSHOT_EXTENSION];
            if ui.button("Save to a file…").clicked() {
                let save_as = Some(format!("snapshot.{SNAPSHOT_EXTENSION}"));
                host.choose_file(FileRequest {
                    title: SAVE_TITLE,
                    extensions,
                    save_as,
                });
            }
            if ui.button("Restore from a file…").clicked() {
                host.choose_file(FileRequest {
                    title: LOAD_TITLE,
                    extensions,
                    save_as: None,
                });
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for slot in 0..SLOTS {
                widgets::card(ui, |ui| {
                    ui.horizontal_top(|ui| self.show_slot(ui, slot, host))
                });
            }
            ui.weak("To take back a mistake without a snapshot, hold F2: it rewinds.");
        });
    }

    fn update(&mut self, _: &mut Host, is_shown: bool) -> bool {
        if !is_shown {
            self.previews = Default::default();
        }
        is_shown && self.previews.iter().any(Option::is_none)
    }

    fn hotkeys(&self) -> &'static [Hotkey] {
        &[SAVE, LOAD]
    }

    fn handle(&mut self, event: &Event, host: &mut Host) {
        match event {
            Event::Hotkey(key) if *key == SAVE => self.save_slot(self.chosen, host),
            Event::Hotkey(key) if *key == LOAD => self.load_slot(self.chosen, host),
            Event::FileChosen {
                title: LOAD_TITLE,
                path,
            } => load(path, &path.display().to_string(), host),
            Event::FileChosen {
                title: SAVE_TITLE,
                path,
            } => {
                let outcome = host.session.save_state(path);
                if host.report(outcome).is_some() {
                    host.tell_saved(path);
                }
            }
            _ => {}
        }
    }
}

fn slot_path(slot: usize) -> Result<PathBuf> {
    let folder =
        options::config_folder().context("there is no configuration folder to keep slots in")?;
    Ok(folder
        .join("slots")
        .join(format!("{}.{SNAPSHOT_EXTENSION}", slot + 1)))
}

fn load(path: &Path, name: &str, host: &mut Host) {
    let outcome = host.session.load_state(path);
    if host.report(outcome).is_some() {
        host.console.cancel(&mut host.session);
        host.tell(format!("Restored {name}"));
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
