//! The list of kept machines.

use egui::{ScrollArea, Sense, Ui, Vec2, vec2};
use zeddy_basic::text::printable;
use zeddy_session::KeptLabel;

use crate::action::Actions;
use crate::pane::{Pane, State};
use crate::services::keeper::Command;
use crate::thumbnails::{self, Thumbnails};
use crate::{theme, widgets};

const PICTURE: Vec2 = vec2(128.0, 96.0);

#[derive(Default)]
pub(crate) struct KeptPane {
    thumbnails: Thumbnails,
    is_listed: bool,
}

impl KeptPane {
    fn show_one(&mut self, ui: &mut Ui, kept: &KeptLabel, state: State, actions: &mut Actions) {
        let (rect, picture) = ui.allocate_exact_size(PICTURE, Sense::click());
        if ui.is_rect_visible(rect) {
            self.thumbnails.paint(ui, rect, &kept.picture);
        }
        ui.vertical(|ui| {
            ui.strong(printable(kept.title.as_deref().unwrap_or("No tape")));
            ui.weak(format!("Left {}", thumbnails::age(kept.time, state.date)));
            if kept.has_unsaved_program {
                let remark = "A program that you typed or edited, and did not save";
                ui.colored_label(theme::AMBER, remark);
            } else if kept.has_unsaved_work {
                ui.label("Played or typed on");
            }
            if ui.button("Continue").clicked() || picture.clicked() {
                actions.ask(Command::BringBack(kept.clone()));
            }
        });
    }
}

impl Pane for KeptPane {
    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        if !self.is_listed {
            self.is_listed = true;
            actions.ask(Command::Refresh);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.weak("Zeddy saves everything by itself before a reset, before it opens another file and when it closes.");
            for kept in state.services.keeper.list() {
                widgets::card(ui, |ui| {
                    ui.horizontal_top(|ui| self.show_one(ui, kept, state, actions))
                });
            }
        });
    }

    fn hide(&mut self) {
        self.is_listed = false;
    }
}
