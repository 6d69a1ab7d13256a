//! The printer's paper.

use std::ops::Range;

use egui::{
    Color32, ColorImage, Rect, ScrollArea, TextureHandle, TextureOptions, Ui, Vec2,
    emath::GuiRounding, pos2, vec2,
};
use zeddy_machine::Feature;
use zeddy_monitor::paper_png;

use crate::action::Actions;
use crate::host::FileRequest;
use crate::pane::{Pane, State, store_changed};
use crate::widgets;

const DOTS: usize = 256;
const MARGIN: f32 = 16.0;
/// The ZX Printer's paper is coated with aluminium.
const SILVER: Color32 = Color32::from_rgb(0xD6, 0xD9, 0xDC);
const INK: Color32 = Color32::from_rgb(0x16, 0x16, 0x1A);

#[derive(Default)]
pub(crate) struct PaperPane {
    length: usize,
    /// The rows in view. A roll can be far longer than any texture.
    strip: Option<(Range<usize>, TextureHandle)>,
}

impl Pane for PaperPane {
    fn watch(&mut self, state: State) -> bool {
        let has_changed = store_changed(&mut self.length, state.session.machine().paper().len());
        if has_changed {
            self.strip = None;
        }
        has_changed
    }

    fn hide(&mut self) {
        self.strip = None;
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        let paper = state.session.machine().paper();
        ui.horizontal(|ui| {
            if paper.is_empty() {
                ui.disable();
            }
            if ui.button("Save as PNG…").clicked() {
                let request = FileRequest::save("Save the paper", "paper.png");
                actions.save_as(request, |session| paper_png(session.machine().paper()));
            }
            if ui.button("Tear off and discard").clicked() {
                actions.change_session(|session| session.tear_off_paper());
            }
        });
        if !paper.is_empty() {
            return self.show_roll(ui, paper);
        }
        let hint = match state.session.setup().hardware.add_ons.get(Feature::Printer) {
            Some(false) => "The printer is switched off, in the Machine pane.",
            _ => "The paper is blank. LPRINT, LLIST and COPY print here.",
        };
        widgets::card(ui, |ui| ui.weak(hint));
    }
}

impl PaperPane {
    fn show_roll(&mut self, ui: &mut Ui, rows: &[[u8; 32]]) {
        let zoom = ui.pixels_per_point();
        let roll = ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true);
        roll.show_viewport(ui, |ui, viewport| {
            let dot = ((ui.available_width() - 2.0 * MARGIN) / DOTS as f32).max(1.0);
            let print = vec2(DOTS as f32, rows.len() as f32) * dot;
            let (_, space) = ui.allocate_space(vec2(ui.available_width(), print.y + 2.0 * MARGIN));
            let print = Rect::from_center_size(space.center(), print).round_to_pixels(zoom);
            let sheet = print.expand(MARGIN).intersect(ui.clip_rect());
            ui.painter().rect_filled(sheet, 0.0, SILVER);

            let row_at = |y: f32| (((y - MARGIN) / dot) as usize).min(rows.len());
            let seen =
                row_at(viewport.top()).min(rows.len() - 1)..row_at(viewport.bottom() + dot).max(1);
            let corner = print.min + Vec2::DOWN * seen.start as f32 * dot;
            let place = Rect::from_min_size(corner, vec2(print.width(), seen.len() as f32 * dot));
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter()
                .image(self.strip(ui, rows, seen), place, whole, Color32::WHITE);
        });
    }

    fn strip(&mut self, ui: &Ui, rows: &[[u8; 32]], seen: Range<usize>) -> egui::TextureId {
        self.strip.take_if(|(held, _)| *held != seen);
        let (_, texture) = self.strip.get_or_insert_with(|| {
            let ink = |byte: u8, dot| if byte << dot & 0x80 == 0 { SILVER } else { INK };
            let bytes = rows[seen.clone()].iter().flatten();
            let dots = bytes.flat_map(|&byte| (0..u8::BITS).map(move |dot| ink(byte, dot)));
            let image = ColorImage::new([DOTS, seen.len()], dots.collect());
            let texture = ui.load_texture("paper", image, TextureOptions::LINEAR);
            (seen, texture)
        });
        texture.id()
    }
}
