//! The keyboard on screen, with every legend. It lights the keys that are down.

use egui::{
    Align2, Color32, FontId, Painter, PointerButton, Rect, Response, Sense, Ui, Vec2,
    emath::GuiRounding, pos2, vec2,
};
use zeddy_machine::{Key, Keys, Machine, Model};
use zeddy_session::Legends;

use crate::action::{Action, Actions};
use crate::pane::{Pane, State, store_changed};
use crate::{glyphs, theme};

// Lengths are in points at a scale of 1.
const CASE: Vec2 = vec2(684.0, 208.0);
const CAP: Vec2 = vec2(56.0, 29.0);
const PITCH: Vec2 = vec2(62.0, 52.0);
/// The top left corner of each row's first key.
const ROW_STARTS: [Vec2; 4] = [
    vec2(11.0, 9.0),
    vec2(42.0, 55.0),
    vec2(58.0, 55.0 + PITCH.y),
    vec2(27.0, 55.0 + 2.0 * PITCH.y),
];
const LEGEND_HEIGHT: f32 = 10.0;
const MARGIN: f32 = 4.0;
/// Any smaller and the legends are hard to read.
const LEAST_SCALE: f32 = 0.7;
const SCALES: [f32; 2] = [0.3, 2.0];

const CASE_COLOUR: Color32 = Color32::from_rgb(0x05, 0x05, 0x06);
const CAP_COLOUR: Color32 = Color32::from_rgb(0xE2, 0xE2, 0xDE);
const ZX80_CAP_COLOUR: Color32 = Color32::from_rgb(0x9C, 0xC8, 0xF2);
const RED: Color32 = Color32::from_rgb(0xC4, 0x16, 0x10);

#[derive(Default)]
pub(crate) struct KeyboardPane {
    lit: Option<Keys>,
    /// SHIFT was clicked, and applies to the next key.
    is_shift_latched: bool,
    /// What the pointer is holding down.
    held: Option<Keys>,
}

impl Pane for KeyboardPane {
    /// It stays until a key that it holds down has been let go.
    fn is_offered(&self, state: State) -> bool {
        state.preferences.keyboard || self.held.is_some()
    }

    fn least_size(&self) -> Vec2 {
        // A little over, so that rounding does not cost a step of the scale.
        CASE * LEAST_SCALE + Vec2::splat(2.0 * MARGIN + 2.0)
    }

    fn is_framed(&self) -> bool {
        false
    }

    fn watch(&mut self, state: State) -> bool {
        store_changed(&mut self.lit, Some(state.session.machine().keys()))
    }

    fn show(&mut self, ui: &mut Ui, state: State, actions: &mut Actions) {
        if !ui.input(|input| input.pointer.any_down())
            && let Some(keys) = self.held.take()
        {
            actions.change_session(move |session| session.keyboard().release(keys));
        }
        let room = ui.max_rect();
        ui.painter().rect_filled(room, 0.0, theme::BACKDROP);
        // In steps, because every size of type takes room in the font atlas.
        let scale = ((room.shrink(MARGIN).size() / CASE).min_elem() * 10.0).floor() / 10.0;
        let scale = scale.clamp(SCALES[0], SCALES[1]);
        let corner = room.center() - CASE * scale / 2.0;
        let case = Rect::from_min_size(corner, CASE * scale);
        ui.painter().rect_filled(case, 10.0, CASE_COLOUR);
        for (row, start) in Key::rows().into_iter().zip(ROW_STARTS) {
            for (column, key) in row.into_iter().enumerate() {
                let legends = state.session.now().legends_of(key);
                let offset = start + vec2(PITCH.x * column as f32, 0.0);
                let cap = Rect::from_min_size(corner + offset * scale, CAP * scale);
                let cap = cap.round_to_pixels(ui.pixels_per_point());
                let cap = Cap {
                    cap,
                    scale,
                    legends,
                };
                self.show_key(ui, key, &cap, state.session.machine(), actions);
            }
        }
    }
}

impl KeyboardPane {
    fn show_key(&mut self, ui: &Ui, key: Key, cap: &Cap, machine: &Machine, actions: &mut Actions) {
        let id = ui.id().with(cap.legends.plain);
        let (rect, scale) = (cap.cap, cap.scale);
        let above = rect.with_min_y(rect.top() - LEGEND_HEIGHT * scale);
        let main = ui.interact(above, id, Sense::CLICK);
        self.press(&main, key, actions);

        let below = Rect::from_min_size(rect.left_bottom(), vec2(CAP.x, LEGEND_HEIGHT) * scale);
        let has_function = !cap.legends.function.is_empty();
        let function = has_function.then(|| ui.interact(below, id.with("function"), Sense::CLICK));
        if function.as_ref().is_some_and(Response::clicked) {
            tap(actions, Key::NEWLINE.shifted());
            tap(actions, key.into());
        }

        let is_down = machine.keys().contains(key) || key == Key::SHIFT && self.is_shift_latched;
        let fill = match (is_down, main.hovered()) {
            (true, _) => theme::AMBER,
            (false, true) => Color32::WHITE,
            (false, false) if machine.config().model == Model::Zx80 => ZX80_CAP_COLOUR,
            (false, false) => CAP_COLOUR,
        };
        cap.paint_cap(ui.painter(), fill, machine.config().model);
        cap.paint_surround(ui.painter(), function.is_some_and(|it| it.hovered()));
        if key == Key::SHIFT {
            main.on_hover_text("Click for the red legend of the next key, or right-click that key");
        }
    }

    fn press(&mut self, response: &Response, key: Key, actions: &mut Actions) {
        let is_new = response.ctx.input(|input| input.pointer.any_pressed());
        let wants_shift = response.ctx.input(|input| {
            input.modifiers.shift || input.pointer.button_pressed(PointerButton::Secondary)
        });
        if !is_new || !response.is_pointer_button_down_on() {
            return;
        }
        actions.push(Action::KeyboardToMachine);
        let was_latched = std::mem::take(&mut self.is_shift_latched);
        if key == Key::SHIFT {
            self.is_shift_latched = !was_latched;
            return;
        }
        let keys = if was_latched || wants_shift {
            key.shifted()
        } else {
            key.into()
        };
        if self.held.is_none() {
            self.held = Some(keys);
            actions.change_session(move |session| session.keyboard().press(keys));
        }
    }
}

/// How a model's keyboard words a legend.
fn printed(legend: &str, model: Model) -> &str {
    let is_timex = matches!(model, Model::Ts1000 | Model::Ts1500);
    match legend {
        "NEWLINE" if is_timex => "ENTER",
        "RUBOUT" if is_timex => "DELETE",
        same => same,
    }
}

fn tap(actions: &mut Actions, keys: Keys) {
    actions.change_session(move |session| {
        session.keyboard().press(keys);
        session.keyboard().release(keys);
    });
}

/// A key in its place.
struct Cap {
    cap: Rect,
    scale: f32,
    legends: Legends,
}

impl Cap {
    fn paint_cap(&self, painter: &Painter, fill: Color32, model: Model) {
        let (cap, scale, legends) = (self.cap, self.scale, self.legends);
        let word = |legend| printed(legend, model);
        let inner = cap.shrink2(vec2(4.0, 2.0) * scale);
        painter.rect_filled(cap, 3.0 * scale, fill);

        let (name, foot) = (word(legends.plain), inner.left_bottom());
        let lower = foot + vec2(0.0, 2.0 * scale);
        let (at, anchor, size, ink) = match name {
            "SHIFT" => (cap.center(), Align2::CENTER_CENTER, 12.0, RED),
            _ if name.len() > 1 => (foot, Align2::LEFT_BOTTOM, 11.0, Color32::BLACK),
            _ => (lower, Align2::LEFT_BOTTOM, 18.0, Color32::BLACK),
        };
        painter.text(at, anchor, name, self.font(size), ink);
        let red_legend = word(legends.shifted);
        let is_word = red_legend.starts_with(|first: char| first.is_ascii_alphabetic());
        let font = self.font(if is_word { 9.0 } else { 12.0 });
        painter.text(inner.right_top(), Align2::RIGHT_TOP, red_legend, font, RED);
        if let Some(code) = legends.graphic {
            let zoom = painter.pixels_per_point();
            let side = 8.0 * (scale * zoom).round() / zoom;
            let corner = pos2(inner.right() - 1.0, inner.bottom() - 2.0);
            let square =
                Rect::from_min_max(corner - Vec2::splat(side), corner).round_to_pixels(zoom);
            painter.rect_filled(square.expand(1.0), 0.0, Color32::from_gray(0x70));
            glyphs::paint(painter, square, code, Color32::BLACK, Color32::WHITE);
        }
    }

    fn paint_surround(&self, painter: &Painter, is_function_hovered: bool) {
        let Self { cap, legends, .. } = *self;
        let inset = vec2(2.0 * self.scale, 0.0);
        let (above, below) = (cap.left_top() + inset, cap.right_bottom() - inset);
        let keyword = if legends.plain == "SPACE" {
            "BREAK"
        } else {
            legends.keyword
        };
        let font = self.font(9.5);
        let white = Color32::WHITE;
        painter.text(above, Align2::LEFT_BOTTOM, keyword, font.clone(), white);
        let colour = if is_function_hovered {
            theme::AMBER
        } else {
            theme::TEXT_WEAK
        };
        painter.text(below, Align2::RIGHT_TOP, legends.function, font, colour);
    }

    fn font(&self, size: f32) -> FontId {
        FontId::monospace(size * self.scale)
    }
}
