//! The television's cabinet. The picture itself is put in by the [canvas](crate::render).

use egui::{Color32, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, emath::GuiRounding, pos2};

use crate::render::Area;
use crate::theme;

const BEZEL: f32 = 8.0;
const BEZEL_CORNER: f32 = 12.0;
const BEZEL_COLOUR: Color32 = Color32::from_rgb(0x2B, 0x2E, 0x35);
/// From the picture to whatever is beside the television.
const MARGIN: f32 = BEZEL + 6.0;
/// A whole multiple looks best, so it is worth a picture this much smaller.
const LEAST_FILL: f32 = 0.85;

pub(super) struct Screen {
    /// Where the picture goes.
    pub(super) area: Area,
    /// The same, in points.
    pub(super) glass: Rect,
    /// The picture's pixel that was clicked.
    pub(super) click: Option<[usize; 2]>,
}

/// Fills what is left of `ui` with a television whose picture has `size` pixels.
pub(super) fn show(ui: &mut Ui, size: [usize; 2], has_keyboard: bool) -> Screen {
    let room = ui.available_rect_before_wrap();
    let size = Vec2::from(size.map(|side| side as f32));
    let zoom = ui.pixels_per_point();
    let scale = fitting_scale((room.size() - Vec2::splat(2.0 * MARGIN)) * zoom / size);
    let extent = (size * scale).round();
    let corner = (room.center() * zoom - extent / 2.0).floor();
    let pixels = Rect::from_min_size(corner, extent);
    let glass = pixels / zoom;
    paint_cabinet(ui, room, glass, has_keyboard);

    let response = ui.interact(glass, ui.id().with("television"), Sense::CLICK);
    let pixel_at = |position: Pos2| {
        let Vec2 { x, y } = (position - glass.min) * zoom / scale;
        [x as usize, y as usize]
    };
    let position = response.interact_pointer_pos();
    Screen {
        glass,
        area: Area {
            columns: pixels.left() as usize..pixels.right() as usize,
            rows: pixels.top() as usize..pixels.bottom() as usize,
        },
        click: position.filter(|_| response.clicked()).map(pixel_at),
    }
}

fn fitting_scale(room: Vec2) -> f32 {
    let largest = room.min_elem().max(0.0);
    match largest.floor() {
        whole if whole >= largest * LEAST_FILL => whole,
        _ => largest,
    }
}

fn paint_cabinet(ui: &Ui, room: Rect, glass: Rect, has_keyboard: bool) {
    let painter = ui.painter_at(room);
    let room = room.round_to_pixels(ui.pixels_per_point());
    for surround in [
        room.with_max_y(glass.top()),
        room.with_min_y(glass.bottom()),
        Rect::from_min_max(pos2(room.left(), glass.top()), glass.left_bottom()),
        Rect::from_min_max(glass.right_top(), pos2(room.right(), glass.bottom())),
    ] {
        painter.rect_filled(surround, 0.0, theme::BACKDROP);
    }
    let cabinet = glass.expand(BEZEL);
    let bezel = Stroke::new(BEZEL, BEZEL_COLOUR);
    let corner = BEZEL_CORNER + BEZEL;
    painter.rect_stroke(cabinet, corner, bezel, StrokeKind::Inside);
    if has_keyboard {
        let ring = Stroke::new(1.5, theme::FOCUS.gamma_multiply(0.7));
        painter.rect_stroke(cabinet, corner, ring, StrokeKind::Outside);
    }
}

/// Why the picture stands still, as a label in its corner.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Badge {
    Paused,
    Computing,
}

pub(super) fn paint_badge(ui: &Ui, glass: Rect, badge: Badge) {
    let text = match badge {
        Badge::Paused => "⏸ Paused",
        Badge::Computing => "Running in FAST mode, which makes no picture",
    };
    let painter = ui.painter_at(glass);
    let text = painter.layout_no_wrap(
        text.into(),
        egui::FontId::proportional(14.0),
        Color32::WHITE,
    );
    let corner = glass.right_top() + Vec2::new(-20.0 - text.size().x, 14.0);
    let plate = Rect::from_min_size(corner, text.size()).expand2(Vec2::new(10.0, 4.0));
    painter.rect_filled(plate, theme::CORNER, theme::LINE);
    painter.galley(corner, text, Color32::WHITE);
}
