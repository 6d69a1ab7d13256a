//! The printer's paper.

use std::ops::Range;

use egui::{
    Button, Color32, ColorImage, Rect, ScrollArea, TextureHandle, TextureOptions, Ui, Vec2,
    emath::GuiRounding, pos2, vec2,
};

use crate::window::files::FileRequest;
use crate::window::host::Host;
use crate::window::pane::{Event, Pane};
use crate::window::widgets;

const SAVE_TITLE: &str = "Save the paper";
const DOTS: usize = 256;
const MARGIN: f32 = 16.0;
/// The ZX Printer's paper is coated with aluminium.
const SILVER: Color32 = Color32::from_rgb(0xD6, 0xD9, 0xDC);
const INK: Color32 = Color32::from_rgb(0x16, 0x16, 0x1A);

#[derive(Default)]
pub(super) struct Paper {
    length: usize,
    /// The rows in view. A roll can be far longer than any texture.
    strip: Option<(Range<usize>, TextureHandle)>,
}

impl Pane for Paper {
    fn title(&self) -> &'static str {
        "Printer"
    }

    fn update(&mut self, host: &mut Host, is_shown: bool) -> bool {
        let length = host.session.machine().paper().len();
        let before = std::mem::replace(&mut self.length, length);
        if length != before {
            self.strip = None;
        }
        if before == 0 && length > 0 && !is_shown {
            host.tell("The printer has started: see Tape → Printer");
        }
        is_shown && length != before
    }

    fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        let is_blank = host.session.machine().paper().is_empty();
        ui.horizontal(|ui| {
            if ui
                .add_enabled(!is_blank, Button::new("Save as PNG…"))
                .clicked()
            {
                host.choose_file(FileRequest {
                    title: SAVE_TITLE,
                    extensions: &["png"],
                    save_as: Some("paper.png".into()),
                });
            }
            if ui
                .add_enabled(!is_blank, Button::new("Tear off and discard"))
                .clicked()
            {
                host.session.tear_off_paper();
            }
        });
        let machine = host.session.machine();
        if !machine.paper().is_empty() {
            return self.show_roll(ui, machine.paper());
        }
        widgets::card(ui, |ui| {
            ui.weak(match host.loader.hardware.printer != Some(false) {
                true => "The paper is blank. LPRINT, LLIST and COPY print here.",
                false => "The printer is switched off, in Settings → Machine.",
            })
        });
    }

    fn handle(&mut self, event: &Event, host: &mut Host) {
        if let Event::FileChosen {
            title: SAVE_TITLE,
            path,
        } = event
        {
            let image = zeddy_monitor::paper_png(host.session.machine().paper());
            let outcome = zeddy_tape::write_atomically(path, &image);
            let outcome = outcome.map_err(|cause| format!("{}: {cause}", path.display()));
            if host.report(outcome).is_some() {
                host.tell_saved(path);
            }
        }
    }
}

impl Paper {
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
            let dots = |byte: &u8| {
                let byte = *byte;
                (0..u8::BITS).map(move |dot| if byte << dot & 0x80 == 0 { SILVER } else { INK })
            };
            let pixels = rows[seen.clone()].iter().flatten().flat_map(dots).collect();
            let image = ColorImage::new([DOTS, seen.len()], pixels);
            (
                seen,
                ui.load_texture("paper", image, TextureOptions::LINEAR),
            )
        });
        texture.id()
    }
}
